"""Ranking documents for a query.

The default method has two steps. BM25 over terms, written forms and numbers finds the documents
that have a word of the query. The best of them then gain for what a bag of words cannot see:
see `closeness.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csc_matrix

from ..encoded import EncodedTerms
from .closeness import Closeness
from .counts import Counts, Ints
from .weighted import Weighted, settled
from .weighting import Floats, Weighting

Method = Literal["bm25", "plain-bm25", "cosine"]
BM25 = Weighting.bm25()

# How much a match counts beside one of the term. Rounded from a fit to development queries.
_FORM, _NUMBER, _STOPWORD, _TERM = 0.3, 1.5, 0.5, 0.4
_RERANKED = 20


class Ranking(NamedTuple):
    rows: Ints
    scores: Floats


@dataclass(frozen=True)
class Index:
    """Works on counts, not on stored weights, so a saved corpus is searched as it lies on disk."""

    encoded: EncodedTerms
    terms: Counts

    @cached_property
    def _lengths(self) -> Floats:
        lengths = np.diff(self.encoded.offsets)
        relative: Floats = lengths * len(lengths) / max(len(self.encoded.ids), 1)
        return relative

    @cached_property
    def _closeness(self) -> Closeness:
        return Closeness(self.encoded, self.terms.df, BM25)

    def _scores(self, matches: Sequence[tuple[Counts, Sequence[str], float]]) -> Floats:
        """Each document's BM25 for some words of some fields, with a weight for each field."""
        found = [
            (*field.postings(column), weight)
            for field, words, weight in matches
            for column in map(field.column, words)
            if column is not None
        ]
        if not found:
            return np.zeros(len(self._lengths))
        documents, counts, weights = zip(*found, strict=True)
        df = np.array([len(posting) for posting in documents])
        rows = np.concatenate(documents, dtype=np.intp)
        scores = BM25.saturate(np.concatenate(counts), self._lengths.take(rows))
        scores *= (BM25.inverse_frequencies(df, len(self._lengths)) * weights).repeat(df)
        return np.asarray(np.bincount(rows, scores, len(self._lengths)), np.float64)

    def plain_bm25(self, terms: list[str], top: int) -> Ranking:
        return _best(self._scores([(self.terms, terms, 1.0)]), top)

    def bm25(self, terms: list[str], top: int) -> Ranking:
        fields = [(self.terms, list(dict.fromkeys(terms)), _TERM)]
        rows, scores = _best(self._scores(fields), max(top, _RERANKED))
        if len(rows):
            # Gains are never negative and the number of documents that can gain is fixed, so
            # asking for more results never changes the first ones.
            best, lengths = rows[:_RERANKED], self._lengths[rows[:_RERANKED]]
            scores[:_RERANKED] += self._closeness.gains(terms, best, lengths)
        order = np.lexsort((rows, -settled(scores)))[:top]
        return Ranking(rows[order], scores[order])

    @cached_property
    def _tfidf(self) -> Weighted:
        return Weighted(self.terms, Weighting.scikit_learn())

    @cached_property
    def _unit_vectors(self) -> csc_matrix:
        return self._tfidf.weights.tocsc()

    def cosine(self, terms: list[str], top: int) -> Ranking:
        known = [column for column in map(self.terms.column, terms) if column is not None]
        columns, counts = np.unique(np.array(known, np.intp), return_counts=True)
        weights = counts * self._tfidf.idf[columns]
        return _best(self._unit_vectors[:, columns] @ (weights / np.linalg.norm(weights)), top)

    def similar(self, row: int, top: int) -> Ranking:
        vector = self._tfidf.weights[row]
        scores = self._unit_vectors[:, vector.indices] @ vector.data
        scores[row] = 0
        return _best(scores, top)


def _best(scores: Floats, top: int) -> Ranking:
    """The highest scores above zero. Of equal ones, the earlier document comes first."""
    # Selection is slow on an array of mostly zeros, and the winners are usually near the highest.
    highest = scores.max(initial=0)
    rows = (scores > highest / 3).nonzero()[0]
    if len(rows) < top:
        rows = (scores > 0).nonzero()[0]
    found = settled(scores[rows])
    if len(rows) > 4 * top:
        kept = found >= np.partition(found, -top)[-top]
        rows, found = rows[kept], found[kept]
    rows = rows[(-found).argsort(kind="stable")[:top]]
    return Ranking(rows, scores[rows])
