"""Keyword quality and speed, beside YAKE and scikit-learn's TF-IDF.

    python -m benchmarks.keywords DATA_FOLDER [--only quality transfer recent speed]

Quality is F1@5 against publishers' and authors' own keywords. The ranker is trained afresh for each
figure and never on the articles that it is scored on. Its rules and settings were chosen by
cross-validation on these sets, though. The shipped ranker is scored on held-out recent articles,
whose model-labelled tags took no part in any choice.
"""

import argparse
import sys
from functools import cache
from pathlib import Path

import numpy as np
import yake
from sklearn.feature_extraction.text import TfidfVectorizer

import turk_tfidf as tt
from training.articles import labelled
from training.keywords.sources import PUBLISHED, Lessons, tagged_articles
from training.sources import text_of
from turk_tfidf.analysis.stopwords import turkish_stopwords
from turk_tfidf.keywords.finding import PhraseFinder
from turk_tfidf.keywords.measure import f1
from turk_tfidf.keywords.usage import DATA
from turk_tfidf.names.tables import KeyedTable

from .yake_race import race

FOLDS = 5
# YAKE is too slow for more than a sample.
YAKE_ARTICLES = 300


@cache
def prepared(data):
    sources = tagged_articles(data)
    usage = (KeyedTable.load(DATA / f"{name}.table") for name in ("words", "phrases"))
    return sources, Lessons(sources, *usage)


def documents(articles):
    return list(map(text_of, articles))


def scores(phrases, articles):
    return [f1(found, a["keywords"]) for found, a in zip(phrases, articles, strict=True)]


def trained(lessons, wanted):
    """With the tags that it has counted in the `wanted` articles alone."""
    model, tags = lessons.train(wanted)
    extractor = tt.KeywordExtractor(model=model)
    extractor.finder = PhraseFinder(usage=lessons.usage._replace(tags=tags.lookup()))
    return extractor


def ours(articles, extractor):
    found = extractor.extract(documents(articles))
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
    models = [trained(lessons, lambda _, n, fold=fold: n % FOLDS != fold) for fold in range(FOLDS)]

    def cross_validated(name, change=dict):
        parts = [(list(map(change, sources[name][f::FOLDS])), models[f]) for f in range(FOLDS)]
        return [score for articles, model in parts for score in ours(articles, model)]

    formula = tt.KeywordExtractor(method="tfidf")
    rows = {
        f"turk_tfidf, {FOLDS}-fold cross-validation": cross_validated,
        "  given no titles": lambda name: cross_validated(name, change=lambda a: a | {"title": ""}),
        'turk_tfidf, method="tfidf"': lambda name: ours(sources[name], formula),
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

    def left_out(source):
        return ours(sources[source], trained(lessons, lambda other, _: other != source))

    print_row("trained on all the others", PUBLISHED, left_out)


def on_recent_news(data):
    articles = labelled(data, "test")
    print(f"\nF1@5 on {len(articles)} held-out recent articles, model-labelled")
    print_row("turk_tfidf", [articles], lambda some: ours(some, tt.KeywordExtractor()))
    print_row("YAKE, n=1", [articles], lambda some: with_yake(some, n=1))


def speed(data):
    race(data, "extract_keywords", "keywords")


def main():
    parts = {"quality": quality, "transfer": transfer, "recent": on_recent_news, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    args = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    for name in args.only:
        parts[name](args.data)


if __name__ == "__main__":
    main()
