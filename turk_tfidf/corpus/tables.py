"""The tables that a corpus gives: scores and frequencies."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import check_positive
from ..scoring.weighted import ScoreRows, Weighted, settled
from .collection import Collection
from .frames import frame, strings
from .usage import forms_of_terms

if TYPE_CHECKING:
    from pandas import DataFrame


def score_columns(rows: ScoreRows) -> dict[str, Any]:
    numbers = {"count": rows.term_count, "df": rows.df, "tf": rows.tf, "idf": rows.idf}
    return {"term": strings(rows.terms, rows.term), **numbers, "score": rows.score}


def top_terms(weighted: Weighted, top: int | None) -> "DataFrame":
    """By the sum of their scores over all documents."""
    weights, vocabulary = weighted.weights, weighted.counts.vocabulary
    scores = np.bincount(weights.indices, weights.data, len(vocabulary)).astype(np.float64)
    totals = weighted.counts.totals
    best = np.lexsort((-totals, -settled(scores)))[:top]
    numbers = {"score": scores[best], "count": totals[best], "df": weighted.df[best]}
    return frame({"term": strings(vocabulary, best), **numbers})


def frequencies(corpus: Collection, top: int | None, forms: int) -> "DataFrame":
    counts = corpus.weighted.counts
    totals = counts.totals
    best = np.argsort(-totals, kind="stable")[:top]
    columns = {"term": strings(counts.vocabulary, best), "count": totals[best]}
    columns["df"] = counts.df[best]
    if forms:
        check_positive("forms", forms)
        found = forms_of_terms(corpus, forms)
        terms = map(counts.vocabulary.__getitem__, best.tolist())
        columns["forms"] = strings([", ".join(found.get(term, ())) for term in terms])
    return frame(columns)
