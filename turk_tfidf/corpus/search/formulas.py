"""The textbook rankings, over the corpus's own terms: bare BM25, and the cosine of TF-IDF."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csc_matrix

from ...scoring.counts import Counts
from ...scoring.weighted import Weighted
from ...scoring.weighting import Floats, Weighting


@dataclass(frozen=True)
class Formulas:
    """Each method gives a score for every document."""

    terms: Counts

    @cached_property
    def _bm25(self) -> csc_matrix:
        return Weighted(self.terms, Weighting.bm25()).weights.tocsc()

    @cached_property
    def _tfidf(self) -> Weighted:
        return Weighted(self.terms, Weighting.scikit_learn())

    @cached_property
    def _unit_vectors(self) -> csc_matrix:
        return self._tfidf.weights.tocsc()

    def _columns(self, terms: list[str]) -> list[int]:
        return [column for column in map(self.terms.column, terms) if column is not None]

    def bm25(self, terms: list[str]) -> Floats:
        matrix = self._bm25
        scores = np.zeros(matrix.shape[0])
        for column in self._columns(terms):
            posting = slice(matrix.indptr[column], matrix.indptr[column + 1])
            np.add.at(scores, matrix.indices[posting], matrix.data[posting])
        return scores

    def cosine(self, terms: list[str]) -> Floats:
        columns, counts = np.unique(np.array(self._columns(terms), np.intp), return_counts=True)
        weights = counts * self._tfidf.idf[columns]
        scores: Floats = self._unit_vectors[:, columns] @ (weights / np.linalg.norm(weights))
        return scores

    def likeness(self, row: int) -> Floats:
        """To one document, which itself gets 0."""
        vector = self._tfidf.weights[row]
        scores: Floats = self._unit_vectors[:, vector.indices] @ vector.data
        scores[row] = 0
        return scores
