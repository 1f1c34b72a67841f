"""Keyword quality and speed, beside YAKE and scikit-learn's TF-IDF.

    python -m benchmarks.keywords DATA_FOLDER [--only quality transfer speed]

Quality is F1@5 against publishers' and authors' own keywords. The ranker is trained afresh for each
figure and never on the articles that it is scored on. Its rules and settings were chosen by
cross-validation on these sets, though, except for the last fold of the abstracts and the blog.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
import yake
from sklearn.feature_extraction.text import TfidfVectorizer

import turk_tfidf as tt
from training.keywords.sources import PUBLISHED, Lessons, read_articles, tagged_articles
from turk_tfidf.analysis.stopwords import turkish_stopwords
from turk_tfidf.keywords.measure import f1
from turk_tfidf.text import with_title

FOLDS = 5
# YAKE is too slow for more than a sample.
YAKE_ARTICLES, TIMED_ARTICLES = 300, 600

# Each times one loop over the articles in a new process, from the import on, and then a second.
LOOP = """
import json, sys, time
articles = json.load(sys.stdin)
start = time.perf_counter()
{setup}
for _ in range({passes}):
    for title, text in articles:
        {call}
    print(time.perf_counter() - start)
    start = time.perf_counter()
"""
OUR_LOOP = LOOP.format(
    setup="import turk_tfidf as tt", passes=2, call="tt.extract_keywords(text, title)"
)
YAKE_LOOP = LOOP.format(
    setup="import yake; peer = yake.KeywordExtractor(lan='tr'); start = time.perf_counter()",
    passes=1,
    call="peer.extract_keywords(title + '\\n' + text)",
)


@cache
def news(data):
    return read_articles(data / "news.jsonl.gz")


@cache
def prepared(data):
    sources = tagged_articles(data, news(data))
    return sources, Lessons(sources)


def documents(articles):
    return [with_title(article["text"], article["title"]) for article in articles]


def scores(phrases, articles):
    return [f1(found, a["keywords"]) for found, a in zip(phrases, articles, strict=True)]


def ours(articles, **options):
    found = tt.KeywordExtractor(**options).extract(documents(articles))
    return scores([[keyword.phrase for keyword in keywords] for keywords in found], articles)


def with_yake(articles, **options):
    articles = articles[:: -(-len(articles) // YAKE_ARTICLES)]
    extract = yake.KeywordExtractor(lan="tr", **options).extract_keywords
    return scores(
        [[phrase for phrase, _ in extract(text)] for text in documents(articles)], articles
    )


def with_scikit_learn(articles, longest):
    """Given our stop list and Turkish lower case, with the IDF of the articles themselves."""
    vectorizer = TfidfVectorizer(
        preprocessor=tt.casefold,
        token_pattern=r"(?<!['’])\b[^\W\d]{2,}",
        stop_words=[word.rstrip("*") for word in turkish_stopwords()],
        ngram_range=(1, longest),
    )
    weights = vectorizer.fit_transform(documents(articles))
    names = vectorizer.get_feature_names_out()
    return scores([names[row.indices[np.argsort(-row.data)[:20]]] for row in weights], articles)


def print_row(name, sources, measure):
    print(f"{name:<46}", *(f"{100 * np.mean(measure(source)):>10.1f}" for source in sources))


def quality(data):
    sources, lessons = prepared(data)
    print(f"\n{'F1@5':<46}", *(f"{name:>10}" for name in PUBLISHED))
    models = [lessons.train(lambda _, n, fold=fold: n % FOLDS != fold) for fold in range(FOLDS)]

    def cross_validated(name, folds=range(FOLDS), change=dict):
        parts = [(list(map(change, sources[name][f::FOLDS])), models[f]) for f in folds]
        return [score for articles, model in parts for score in ours(articles, model=model)]

    rows = {
        f"turk_tfidf, {FOLDS}-fold cross-validation": cross_validated,
        "  its last fold alone": lambda name: cross_validated(name, [FOLDS - 1]),
        "  given no titles": lambda name: cross_validated(name, change=lambda a: a | {"title": ""}),
        'turk_tfidf, method="tfidf"': lambda name: ours(sources[name], method="tfidf"),
        "scikit-learn TF-IDF, words": lambda name: with_scikit_learn(sources[name], 1),
        "scikit-learn TF-IDF, words and pairs": lambda name: with_scikit_learn(sources[name], 2),
        f"YAKE, n=1 (at most {YAKE_ARTICLES} articles)": lambda name: with_yake(sources[name], n=1),
        f"YAKE, defaults (at most {YAKE_ARTICLES} articles)": lambda name: with_yake(sources[name]),
    }
    for name, measure in rows.items():
        print_row(name, PUBLISHED, measure)


def transfer(data):
    sources, lessons = prepared(data)
    print(f"\n{'F1@5 on a source left out of training':<46}", *(f"{n:>10}" for n in PUBLISHED))
    for name, also_out in (
        ("the other two", "news"),
        ("the other two and model-labelled news", ""),
    ):

        def left_out(source, also_out=also_out):
            model = lessons.train(lambda other, _: other not in (source, also_out))
            return ours(sources[source], model=model)

        print_row(f"trained on {name}", PUBLISHED, left_out)


def speed(data):
    everything = news(data)
    sample = [(a["title"], a["text"]) for a in everything[:: len(everything) // TIMED_ARTICLES]]
    (peer,), (first, second) = (
        [float(line) / len(sample) for line in run("-c", loop, given=json.dumps(sample)).split()]
        for loop in (YAKE_LOOP, OUR_LOOP)
    )
    rows = {
        "YAKE, without its import": peer,
        "extract_keywords, with its import": first,
        "extract_keywords, a second time": second,
    }
    with tempfile.TemporaryDirectory() as folder:
        for workers in (1, 2):
            paths = [data / "news.jsonl.gz", "-o", Path(folder, f"{workers}.jsonl")]
            start = time.perf_counter()
            run("-m", "turk_tfidf", "keywords", *paths, "--workers", workers)
            name = f"the command on all the news, --workers {workers}"
            rows[name] = (time.perf_counter() - start) / len(everything)
    print(f"\n{f'Speed; loops over {len(sample)} articles':<46}{'ms each':>11}{'× YAKE':>11}")
    for name, seconds in rows.items():
        print(f"{name:<46}{1000 * seconds:>11.2f}{peer / seconds:>11.1f}")


def run(*words, given=""):
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, input=given.encode(), capture_output=True, check=True).stdout


def main():
    parts = {"quality": quality, "transfer": transfer, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    args = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    for name in args.only:
        parts[name](args.data)


if __name__ == "__main__":
    main()
