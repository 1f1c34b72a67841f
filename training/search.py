"""Fit the weights of corpus/search/evidence.py, and print them.

    python -m training.search DATA_FOLDER

The queries are the questions on XQuAD's first half, as they are and made vaguer, and for the older
news, the model-written search_questions.tsv and some headlines.
"""

import gzip
import json
import random
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import turk_tfidf as tt
from turk_tfidf.corpus.search import evidence, ranking
from turk_tfidf.corpus.search.best import Scope, best
from turk_tfidf.corpus.search.results import Search

from .sources import read_records

HEADLINES, PENALTY = 1000, 1.0
# What one query of each set is worth.
WORTH = {"XQuAD": 1.0, "vaguer": 1.0, "questions": 3.0, "headlines": 0.1}


def vaguer(question, frequencies, chance):
    """Without one or two of its rarest words, so that more passages are rivals."""
    words = question.split()
    df = {word: frequencies.lookup(tt.terms(word)).min(initial=10**9) or 10**9 for word in words}
    rarest = sorted(df, key=df.get)[: chance.choice([1, 2])]
    return " ".join(word for word in words if word not in rarest)


def cases(corpus, queries):
    """For each query, its contenders' BM25 and findings, and which of them is right."""
    data = corpus._data
    for query, gold in queries:
        plan = Search(data, query, operators=False).plan
        rows, scores = best(data.ranker.scores(plan), ranking.CONTENDERS, Scope())
        if gold in rows and len(rows) > 1 and len(plan.words) > 1:
            findings = evidence.findings(data.finder, ranking.clues_of(plan), rows)
            yield np.vstack([scores, findings]).T, rows.tolist().index(gold)


def fit(weighted_cases):
    """The weights under which the right documents are likeliest, with BM25's as 1."""
    size = len(evidence.WEIGHTS) + 1
    found = np.zeros((len(weighted_cases), ranking.CONTENDERS, size))
    absent = np.full(found.shape[:2], -1e9)
    for number, (_, (findings, _)) in enumerate(weighted_cases):
        found[number, : len(findings)], absent[number, : len(findings)] = findings, 0
    worth = np.array([weight for weight, _ in weighted_cases])
    right = np.arange(len(found)), [gold for _, (_, gold) in weighted_cases]

    def loss(weights):
        chances = log_softmax(found @ weights + absent, 1)
        expected = np.einsum("qd,qdf->qf", np.exp(chances), found)
        slope = worth @ (expected - found[right]) + 2 * PENALTY * weights
        return PENALTY * weights @ weights - worth @ chances[right], slope

    # No finding may count against a document, but its length may.
    bounds = [(0.1, None), *[(None if n == "length" else 0, None) for n in evidence.WEIGHTS]]
    weights = minimize(loss, np.ones(size) / 2, jac=True, bounds=bounds).x
    return weights[1:] / weights[0]


def query_sets(data):
    """Each set's name, its corpus, and its queries with the rows of their documents."""
    chance = random.Random(0)
    with gzip.open(data / "retrieval" / "xquad.json.gz", "rt", encoding="utf-8") as file:
        xquad = json.load(file)
    corpus, half = tt.Corpus(xquad["passages"]), len(xquad["passages"]) // 2
    asked = [(q["text"], q["passage"]) for q in xquad["queries"] if q["passage"] < half]
    yield "XQuAD", corpus, asked
    frequencies = corpus.document_frequencies()
    yield "vaguer", corpus, [(vaguer(text, frequencies, chance), gold) for text, gold in asked]
    news = read_records(data, "news")
    corpus = tt.Corpus([article["text"] for article in news])
    rows = {article["id"]: row for row, article in enumerate(news)}
    listed = Path(__file__).with_name("search_questions.tsv").read_text(encoding="utf-8")
    pairs = [line.split("\t") for line in listed.splitlines()[1:]]
    yield "questions", corpus, [(text, rows[source]) for source, text in pairs if source in rows]
    some = chance.sample(range(len(news)), min(HEADLINES, len(news)))
    yield "headlines", corpus, [(news[row]["title"], row) for row in some]


def train(data):
    sets = query_sets(data)
    weights = fit([(WORTH[name], case) for name, *given in sets for case in cases(*given)])
    return dict(zip(evidence.WEIGHTS, weights, strict=True))


if __name__ == "__main__":
    for name, weight in train(Path(sys.argv[1])).items():
        print(f'    "{name}": {weight:.2f},')
