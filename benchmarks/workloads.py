"""One piece of work in this new process, for speed.py. It prints the seconds that the work took.

    python -m benchmarks.workloads NAME INPUT.jsonl

The clock starts when the texts are in memory, and so runs through all imports and loading.
"""

import json
import sys
import time
from pathlib import Path


def ours():
    import turk_tfidf

    return turk_tfidf


def scikit_learn(texts):
    from sklearn.feature_extraction.text import TfidfVectorizer

    TfidfVectorizer().fit_transform(texts)


def simplemma(texts):
    from .simplemma_script import WORD, term

    for text in texts:
        list(filter(None, map(term, WORD.findall(text))))


def yake(texts):
    import yake

    each(yake.KeywordExtractor(lan="tr").extract_keywords, texts)


def accessor(texts):
    import pandas as pd

    import turk_tfidf.pandas  # noqa: F401

    pd.Series(texts).turkish.terms()


def each(function, texts):
    for text in texts:
        function(text)


def on_a_corpus(call):
    """The time of one method, after the corpus is built and pandas is imported."""

    def work(texts):
        import pandas  # noqa: F401

        corpus = ours().Corpus(texts, labels=[number % 2 for number in range(len(texts))])
        start = time.perf_counter()
        call(corpus)
        return start

    return work


def save_and_load(corpus):
    corpus.save(path := Path(sys.argv[2]).with_suffix(".index"))
    type(corpus).load(path)


WORKLOADS = {
    "TfidfVectorizer": scikit_learn,
    "simplemma": simplemma,
    "YAKE": yake,
    "TurkishVectorizer": lambda texts: ours().TurkishVectorizer().fit_transform(texts),
    "Corpus": lambda texts: ours().Corpus(texts).weights,
    "Series accessor": accessor,
    "casefold": lambda texts: each(ours().casefold, texts),
    "terms": lambda texts: each(ours().terms, texts),
    "lemmatize": lambda texts: each(ours().lemmatize, texts),
    "tokens": lambda texts: each(ours().tokens, texts),
    "extract_keywords": lambda texts: each(ours().extract_keywords, texts),
    "KeywordExtractor.extract": lambda texts: ours().KeywordExtractor().extract(texts),
    "Corpus.explain": on_a_corpus(lambda corpus: corpus.explain("ekonomi", 0)),
    "Corpus.top_terms": on_a_corpus(lambda corpus: corpus.top_terms()),
    "Corpus.tidy": on_a_corpus(lambda corpus: corpus.tidy(top=10)),
    "Corpus.frequencies": on_a_corpus(lambda corpus: corpus.frequencies()),
    "Corpus.concordance": on_a_corpus(lambda corpus: corpus.concordance("ekonomi")),
    "Corpus.search, the first": on_a_corpus(lambda corpus: corpus.search("faiz kararı")),
    "Corpus.similar": on_a_corpus(lambda corpus: corpus.similar(0)),
    "Corpus.collocations": on_a_corpus(lambda corpus: corpus.collocations()),
    "Corpus.save and load": on_a_corpus(save_and_load),
}


def main(name, path):
    with path.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    start = time.perf_counter()
    result = WORKLOADS[name](texts)
    print(time.perf_counter() - (result if type(result) is float else start))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
