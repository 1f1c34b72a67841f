"""Classifying with LinearSVC beside scikit-learn, in macro F1.

    python -m benchmarks.classification DATA_FOLDER

Opinions are those that training leaves out: from 500 texts, and by 5-fold cross-validation on all.
News categories are learned from 50 articles each; the lemma tables have seen those articles' words,
but not their categories. All vectorizers get the same draws.
"""

import random
import re
import sys
import time
from collections import defaultdict
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

import simplemma
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

import turk_tfidf as tt
from training.sources import part_of, read_records, text_of

TRAIN, TEST, DRAWS = 50, 200, 5
# Sections of a news site that name no subject, so that no model can tell them apart.
CATCH_ALLS = {"genel", "guncel", "planet", "turkiye", "yasam"}


lemma = cache(partial(simplemma.lemmatize, lang="tr"))


def lemmas(text):
    return [lemma(word) for word in re.findall(r"\w\w+", tt.casefold(text))]


def pairs_and_letters():
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5))
    return make_union(TfidfVectorizer(ngram_range=(1, 2)), letters)


VECTORIZERS = {
    "`TurkishVectorizer()`": tt.TurkishVectorizer,
    'With `features="rich"`': partial(tt.TurkishVectorizer, features="rich"),
    "With `analyzer=tt.Analyzer()`": partial(tt.TurkishVectorizer, analyzer=tt.Analyzer()),
    "`TfidfVectorizer()`": TfidfVectorizer,
    "With simplemma": partial(TfidfVectorizer, analyzer=lemmas),
    "With word pairs, and `char_wb` 2 to 5": pairs_and_letters,
}


def news_draws(data):
    """Each is (text, label) pairs to train on, and to test on."""
    categories = defaultdict(list)
    for record in read_records(data, "news"):
        if record["category"] not in CATCH_ALLS:
            categories[record["category"]].append((text_of(record), record["category"]))
    for seed in range(DRAWS):
        chance = random.Random(seed)
        drawn = [chance.sample(x, min(TRAIN + TEST, len(x))) for x in categories.values()]
        yield (
            [x for some in drawn for x in some[:TRAIN]],
            [x for some in drawn for x in some[TRAIN:]],
        )


def opinions(data, name):
    records = part_of(data, f"opinions/{name}", held_out=True)
    pairs = list({record["text"]: record["label"] for record in records}.items())
    return random.Random(0).sample(pairs, len(pairs))


def few(pairs):
    for seed in range(DRAWS):
        drawn = random.Random(seed).sample(pairs, len(pairs))
        yield drawn[:500], drawn[500:]


def folds(pairs):
    for fold in range(5):
        yield [x for n, x in enumerate(pairs) if n % 5 != fold], pairs[fold::5]


def macro_f1(make, train, test):
    model = make_pipeline(make(), LinearSVC(random_state=0)).fit(*zip(*train, strict=True))
    texts, labels = zip(*test, strict=True)
    return 100 * f1_score(labels, model.predict(texts), average="macro")


def seconds_to_vectorize(name, pairs):
    make = VECTORIZERS[name]
    make().fit(["ilk çağrı"])
    start = time.perf_counter()
    make().fit_transform([text for text, _ in pairs])
    return time.perf_counter() - start


def main(data):
    products, emotions = opinions(data, "products"), opinions(data, "emotions")
    tasks = {
        "Reviews, 500": list(few(products)),
        "Reviews, all": list(folds(products)),
        "Tweets, 500": list(few(emotions)),
        "Tweets, all": list(folds(emotions)),
        "News": list(news_draws(data)),
    }
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    print("| |", *(f"{task} |" for task in tasks), "Seconds to vectorize |")
    print("|---" * (len(tasks) + 2) + "|")
    for name, make in VECTORIZERS.items():
        # In a new process, as vectorizers with equal analyzers share a cache of words.
        with get_context("spawn").Pool(1) as pool:
            seconds = pool.apply(seconds_to_vectorize, (name, products + emotions))
        scores = [mean(macro_f1(make, *draw) for draw in draws) for draws in tasks.values()]
        print(f"| {name} |", *(f"{score:.1f} |" for score in scores), f"{seconds:.2f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
