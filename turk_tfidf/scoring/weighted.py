"""Counts under one weighting: the numbers behind every score, and the tables of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from .counts import Counts, Ints, owners
from .frames import frame, strings
from .frequencies import DocumentFrequencies
from .weighting import Floats, Weighting

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Explanation:
    """Each number behind one score: score = tf × idf ÷ norm."""

    term: str
    count: int
    max_count: int
    documents: int
    df: int
    tf: float
    idf: float
    norm: float
    score: float
    note: str = ""

    def __str__(self) -> str:
        product = "TF × IDF" if self.norm == 1 else f"TF × IDF ÷ {self.norm:.6g} (the norm)"
        lines = [
            f"term       {self.term}",
            f"count      {self.count}",
            f"max count  {self.max_count}",
            f"N          {self.documents}",
            f"df         {self.df}",
            f"TF         {self.tf:.6g}",
            f"IDF        {self.idf:.6g}",
            f"score      {self.score:.6g} = {product}",
            self.note,
        ]
        return "\n".join(lines).rstrip()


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

    def _place(self, column: int | None, row: int) -> int | None:
        """Where in `rows.data` and `weights.data` a document's term is."""
        if column is None:
            return None
        start, end = self.rows.indptr[row : row + 2].tolist()
        place = start + int(self.rows.indices[start:end].searchsorted(column))
        return place if place < end and self.rows.indices[place] == column else None

    def score(self, term: str, row: int) -> float:
        place = self._place(self.counts.column(term), row)
        return 0.0 if place is None else float(self.weights.data[place])

    def explain(self, term: str, row: int, note: str) -> Explanation:
        column, document = self.counts.column(term), self.rows[row]
        place = self._place(column, row)
        if self.reference:
            df = self.reference.df[term]
        else:
            df = 0 if column is None else int(self.df[column])
        if df == 0 and not note and self.weighting.idf in ("plain", "plain_plus_one"):
            note = "No document counted for the IDF has this term, so its IDF takes df = 1."
        idf = float(self.weighting.inverse_frequencies(df, self.documents))
        count, tf, score = 0, 0.0, self.score(term, row)
        if place is not None:
            within = place - self.rows.indptr[row]
            count = int(document.data[within])
            tf = float(self.weighting.term_frequencies(document, self.mean_length)[within])
        norm = tf * idf / score if self.weighting.norm and score else 1.0
        most = int(document.data.max(initial=0))
        return Explanation(term, count, most, self.documents, df, tf, idf, norm, score, note)

    def top_terms(self, top: int | None) -> "DataFrame":
        columns = len(self.counts.vocabulary)
        scores = np.bincount(self.weights.indices, self.weights.data, columns).astype(np.float64)
        totals = self.counts.totals
        best = np.lexsort((-totals, -settled(scores)))[:top]
        return frame(
            {
                "term": strings(self.counts.vocabulary, best),
                "score": scores[best],
                "count": totals[best],
                "df": self.df[best],
            }
        )

    def ranked(self, rows: Ints | None, top: int | None) -> tuple[Ints, dict[str, Any]]:
        """The best terms of each of the `rows` (or of all): the row of each, and its columns."""
        counts = self.rows if rows is None else self.rows[rows]
        scores = self.weighting.weigh(counts, self.idf, self.mean_length).data
        best = best_of_each_row(counts.indptr, scores, counts.data, top)
        within, columns = owners(counts.indptr)[best], counts.indices[best]
        return within if rows is None else rows[within], {
            "term": strings(self.counts.vocabulary, columns),
            "count": counts.data[best].astype(np.int64),
            "df": self.df[columns],
            "tf": self.weighting.term_frequencies(counts, self.mean_length)[best],
            "idf": self.idf[columns],
            "score": scores[best],
        }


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
