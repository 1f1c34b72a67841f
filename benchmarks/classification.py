"""News categories learned from 50 articles each (LinearSVC, macro F1), beside scikit-learn.

    python -m benchmarks.classification DATA_FOLDER

The folder holds news.jsonl.gz. Each draw trains and tests on other articles, and all vectorizers
get the same draws. The lemma tables have seen these articles' words, but not their categories.
"""

import gzip
import json
import random
import re
import sys
from collections import defaultdict
from functools import cache, partial
from pathlib import Path
from statistics import mean, stdev

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import turk_tfidf as tt
from turk_tfidf.text import with_title

from .search import lemma, lemmas

TRAIN, TEST, DRAWS = 50, 200, 10
# Sections of a news site that name no subject, so that no model can tell them apart.
CATCH_ALLS = {"genel", "guncel", "planet", "turkiye", "yasam"}


def all_lemmas(text):
    return [lemma(word) for word in re.findall(r"\w\w+", tt.casefold(text))]


VECTORIZERS = {
    "TurkishVectorizer": tt.TurkishVectorizer,
    "TurkishVectorizer, stopwords kept": partial(tt.TurkishVectorizer, stop_words=None),
    "scikit-learn, simplemma": partial(TfidfVectorizer, analyzer=cache(all_lemmas)),
    "scikit-learn, simplemma, stop list": partial(TfidfVectorizer, analyzer=cache(lemmas)),
    "scikit-learn": TfidfVectorizer,
}


def draw(categories, seed):
    """(texts, labels) to train on, and to test on."""
    chance, train, test = random.Random(seed), [], []
    for label, texts in categories.items():
        some = [(text, label) for text in chance.sample(texts, min(TRAIN + TEST, len(texts)))]
        train += some[:TRAIN]
        test += some[TRAIN:]
    return tuple(zip(*train, strict=True)), tuple(zip(*test, strict=True))


def macro_f1(vectorizer, train, test):
    model = make_pipeline(vectorizer, LinearSVC(random_state=0)).fit(*train)
    return 100 * f1_score(test[1], model.predict(test[0]), average="macro")


def main(data):
    categories = defaultdict(list)
    with gzip.open(data / "news.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if row["category"] not in CATCH_ALLS:
                categories[row["category"]].append(with_title(row["text"], row["title"]))
    draws = [draw(categories, seed) for seed in range(DRAWS)]
    print(f"Macro F1 over {len(categories)} categories: mean and deviation of {DRAWS} draws")
    for sublinear_tf in (False, True):
        for name, make in VECTORIZERS.items():
            scores = [macro_f1(make(sublinear_tf=sublinear_tf), *each) for each in draws]
            print(f"{name:36}{sublinear_tf=!s:8}{mean(scores):5.1f} ± {stdev(scores):.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
