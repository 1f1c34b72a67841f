"""Ranking documents for a query.

The default method has two steps. BM25 over terms finds the documents. Those that lead then gain
for what a bag of terms cannot see: see `closeness.py`.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csc_matrix

from ..analysis.encoded import EncodedTerms
from ..scoring.counts import Counts
from ..scoring.ragged import Ints
from ..scoring.weighted import Weighted, settled
from ..scoring.weighting import Floats, Weighting
from .closeness import folded, position_gains, wording_gains
from .documents import Documents

Method = Literal["bm25", "plain-bm25", "cosine"]
BM25 = Weighting.bm25()

# How many documents may gain, and the share of the best score that they need: others almost never
# go on to win. The contenders' terms are followed, and then the finalists' texts are read.
_CONTENDERS, _FINALISTS = (16, 0.55), (6, 0.7)
# Terms that start with the same five letters are a family: başkan, başkanlık. Families catch
# derived words, and names whose lemma was guessed one way in the query and another in the text.
_PREFIX = 5
# Of a long query, only the rarest families are followed through the text.
_MOST_FAMILIES = 24

Columns = tuple[int, int]


class Ranking(NamedTuple):
    rows: Ints
    scores: Floats


@dataclass(frozen=True)
class Index:
    """Works on counts, not on stored weights, so a saved corpus is searched as it lies on disk."""

    encoded: EncodedTerms
    terms: Counts
    documents: Documents

    @cached_property
    def _lengths(self) -> Floats:
        lengths = np.diff(self.encoded.offsets)
        relative: Floats = lengths * len(lengths) / max(len(self.encoded.ids), 1)
        return relative

    def plain_bm25(self, terms: list[str], top: int) -> Ranking:
        known = [column for column in map(self.terms.column, terms) if column is not None]
        return _best(self._scores([(column, column + 1) for column in known]), top)

    def bm25(self, terms: list[str], top: int, query: str) -> Ranking:
        """`query` is what was written to give the `terms`."""
        columns = {term: self.terms.column(term) for term in terms}
        if len(columns) < 2 or all(column is None for column in columns.values()):
            return self.plain_bm25(list(columns), top)
        families = [self._family(term) for term in columns]
        sought = [
            family if column is None else (column, column + 1)
            for column, family in zip(columns.values(), families, strict=True)
        ]
        rows, scores = _best(self._scores(sought), max(top, _CONTENDERS[0]))
        # Gains are never negative, and who gets them does not depend on `top`. So asking for more
        # results never changes the first ones.
        ranked = list(zip(scores.tolist(), rows.tolist(), strict=True))
        if leaders := _leaders(ranked, *_CONTENDERS):
            ranked = _promoted(ranked, self._position_gains(leaders, families).tolist())
        if leaders := _leaders(ranked, *_FINALISTS):
            ranked = _promoted(ranked, wording_gains(query, map(self._folded, leaders)))
        del ranked[top:]
        return Ranking(np.array([r for _, r in ranked], np.intp), np.array([s for s, _ in ranked]))

    @cached_property
    def _texts(self) -> dict[int, bytes]:
        return {}

    def _folded(self, row: int) -> bytes:
        if (text := self._texts.get(row)) is None:
            text = self._texts[row] = folded(self.documents.content(row))
        return text

    def _family(self, term: str) -> Columns:
        vocabulary, prefix = self.terms.vocabulary, term[:_PREFIX]
        first = bisect_left(vocabulary, prefix)
        past = prefix + ("\U0010ffff" if len(prefix) == _PREFIX else "\0")
        return first, bisect_left(vocabulary, past, first)

    def _idf(self, df: Sequence[int]) -> Floats:
        """A family's df is the sum of its terms', which may pass the number of documents."""
        documents = len(self._lengths)
        return BM25.inverse_frequencies([min(each, documents) for each in df], documents)

    def _scores(self, sought: list[Columns]) -> Floats:
        """Each document's BM25. Neighbouring columns have their postings side by side."""
        if not sought:
            return np.zeros(0)
        matrix = self.terms.matrix
        postings = [slice(matrix.indptr.item(a), matrix.indptr.item(b)) for a, b in sought]
        df = [posting.stop - posting.start for posting in postings]
        rows = np.concatenate([matrix.indices[posting] for posting in postings], dtype=np.intp)
        counts = np.concatenate([matrix.data[posting] for posting in postings], dtype=np.float64)
        scores = BM25.saturate(counts, self._lengths.take(rows))
        scores *= self._idf(df).repeat(df)
        return np.asarray(np.bincount(rows, scores), np.float64)

    def _position_gains(self, rows: list[int], families: list[Columns]) -> Floats:
        postings = self.terms.matrix.indptr
        df = {(a, b): postings.item(b) - postings.item(a) for a, b in families if a < b}
        rarest = sorted(df, key=df.__getitem__)
        slots = np.zeros(len(self.terms.vocabulary), np.uint8)
        for slot, (first, past) in enumerate(rarest[:_MOST_FAMILIES], 1):
            slots[first:past] = slot
        ids, offsets = self.encoded.ids, self.encoded.offsets
        texts = [ids[offsets.item(row) : offsets.item(row + 1)] for row in rows]
        starts = np.array([0, *accumulate(map(len, texts[:-1]))])
        idf = self._idf([df[family] for family in rarest[:_MOST_FAMILIES]])
        return position_gains(slots.take(np.concatenate(texts, dtype=np.intp)), starts, idf)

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


def _leaders(ranked: list[tuple[float, int]], most: int, share: float) -> list[int]:
    """The first rows, unless one leads alone."""
    rows = [row for score, row in ranked[:most] if score >= share * ranked[0][0]]
    return rows if len(rows) > 1 else []


def _promoted(ranked: list[tuple[float, int]], gains: list[float]) -> list[tuple[float, int]]:
    """The ranking after its first documents have gained."""
    raised = [(score + gain, row) for (score, row), gain in zip(ranked, gains, strict=False)]
    # Sums differ in their last bits from one processor to another.
    raised.sort(key=lambda item: (-int(item[0] * 1e9 + 0.5), item[1]))
    return raised + ranked[len(gains) :]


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
