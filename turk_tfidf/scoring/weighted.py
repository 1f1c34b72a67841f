"""Counts under one weighting: the numbers behind every score."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from .counts import Counts
from .frequencies import DocumentFrequencies
from .ragged import Ints, owners
from .weighting import Floats, Weighting


class ScoreRows(NamedTuple):
    """The numbers behind some scores: an item of each array for one term in one document."""

    # Numbered among the documents that were asked for.
    document: Ints
    # Indexes `terms`.
    term: Ints
    term_count: Ints
    max_count: Ints
    df: Ints
    tf: Floats
    idf: Floats
    score: Floats
    terms: Sequence[str]


@dataclass(frozen=True)
class Weighted:
    """The IDF comes from the `reference` table if there is one, and else from the counts."""

    counts: Counts
    weighting: Weighting
    reference: DocumentFrequencies | None = None

    @cached_property
    def rows(self) -> csr_matrix:
        return self.counts.matrix.tocsr()

    @property
    def documents(self) -> int:
        return self.reference.documents if self.reference else int(self.counts.matrix.shape[0])

    @property
    def is_lone(self) -> bool:
        """Whether all IDFs are zero for want of a second document."""
        return self.documents == 1 and self.weighting.idf in ("plain", "df_plus_one")

    @cached_property
    def mean_length(self) -> float:
        if self.reference:
            return self.reference.mean_length
        return float(self.counts.matrix.data.sum() / max(self.documents, 1))

    @cached_property
    def df(self) -> NDArray[np.int64]:
        return self.reference.lookup(self.counts.vocabulary) if self.reference else self.counts.df

    @cached_property
    def idf(self) -> Floats:
        return self.weighting.inverse_frequencies(self.df, self.documents)

    @cached_property
    def weights(self) -> csr_matrix:
        return self.weighting.weigh(self.rows, self.idf, self.mean_length)

    def score(self, term: str, row: int) -> float:
        column = self.counts.column(term)
        if column is None:
            return 0.0
        start, end = self.rows.indptr[row : row + 2].tolist()
        place = start + int(self.rows.indices[start:end].searchsorted(column))
        is_there = place < end and self.rows.indices[place] == column
        return float(self.weights.data[place]) if is_there else 0.0

    def best(self, top: int | None, row: int | None = None) -> ScoreRows:
        """The `top` terms of each document, or of one, the best first."""
        counts, tf, scores = self._numbers(row)
        places = best_of_each_row(counts.indptr, scores, counts.data, top)
        document, term = owners(counts.indptr)[places], counts.indices[places]
        return ScoreRows(
            document=document,
            term=term,
            term_count=counts.data[places].astype(np.int64),
            max_count=_max_counts(counts)[document],
            df=self.df[term],
            tf=tf[places],
            idf=self.idf[term],
            score=scores[places],
            terms=self.counts.vocabulary,
        )

    def of_term(self, term: str, row: int | None = None) -> ScoreRows:
        """One term in each document, or in one. Where it is absent, count, TF and score are 0."""
        counts, tf, scores = self._numbers(row)
        size, column = counts.shape[0], self.counts.column(term)
        places = np.flatnonzero(counts.indices == column)
        having = owners(counts.indptr)[places]
        if self.reference:
            df = np.full(size, self.reference.df[term])
        else:
            df = np.full(size, 0 if column is None else self.df[column])

        def in_each_document(values: NDArray[Any]) -> NDArray[Any]:
            spread = np.zeros(size, values.dtype)
            spread[having] = values[places]
            return spread

        return ScoreRows(
            document=np.arange(size),
            term=np.zeros(size, np.intp),
            term_count=in_each_document(counts.data),
            max_count=_max_counts(counts),
            df=df,
            tf=in_each_document(tf),
            idf=self.weighting.inverse_frequencies(df, self.documents),
            score=in_each_document(scores),
            terms=[term],
        )

    def _numbers(self, row: int | None) -> tuple[csr_matrix, Floats, Floats]:
        """The counts of one document or of all, and the TF and score of each."""
        counts = self.rows if row is None else self.rows[row]
        tf = self.weighting.term_frequencies(counts, self.mean_length)
        return counts, tf, self.weighting.weigh(counts, self.idf, self.mean_length).data


def _max_counts(counts: csr_matrix) -> Ints:
    most = np.zeros(counts.shape[0], counts.dtype)
    filled = np.diff(counts.indptr) > 0
    most[filled] = np.maximum.reduceat(counts.data, counts.indptr[:-1][filled])
    return most


def settled(scores: Floats) -> Floats:
    """Without the last bits, which differ between processors and would break ties at random."""
    return scores.round(10)


def best_of_each_row(offsets: Ints, scores: Floats, counts: Ints, top: int | None) -> Ints:
    """The places of each row's `top` scores: higher score, then higher count, then first place."""
    scores, rows = settled(scores), owners(offsets)
    places = np.arange(len(scores))
    if top is not None:
        # Sorting bare numbers is many times faster than sorting places by three keys, so find
        # each row's cut-off first. Non-negative floats sort as their bit patterns do.
        bits = np.maximum(scores, 0).astype(np.float32).view(np.int32)
        keys = (rows.astype(np.int64) << 32) - bits
        lasts = np.minimum(offsets[:-1].astype(np.int64) + min(top, len(scores)), offsets[1:]) - 1
        places = np.flatnonzero(keys <= np.sort(keys)[lasts[rows]])
    places = places[np.lexsort((-counts[places], -scores[places], rows[places]))]
    if top is None:
        return places
    ranks = np.arange(len(places)) - np.searchsorted(rows[places], rows[places])
    return places[ranks < top]
