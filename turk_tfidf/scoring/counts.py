"""From encoded terms to a documents × terms matrix of counts, with n-grams and pruning."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_matrix, csr_matrix, hstack

from ..analysis.encoded import EncodedTerms
from ..errors import InputError, check_positive
from .ragged import Indices, Ints, items_of, owners


def tally(columns: Ints, offsets: Ints, width: int) -> csc_matrix:
    """How often each column is named in each row's stretch of `columns`."""
    ones = np.ones(len(columns), np.int32)
    # Transposing is a counting sort that puts repeats side by side: three times as fast as
    # sorting each row, and the result is the inverted index that search needs.
    counts = csr_matrix((ones, columns, offsets), (len(offsets) - 1, width)).tocsc()
    counts.sum_duplicates()
    return counts


def count_terms(encoded: EncodedTerms) -> csc_matrix:
    """Counts whose columns follow `encoded.vocabulary`."""
    return tally(encoded.ids, encoded.offsets, len(encoded.vocabulary))


def renumber(names: Sequence[str]) -> tuple[NDArray[np.int32], list[str]]:
    """Each name's place among the distinct names, and those names in code-point order."""
    distinct = sorted(dict.fromkeys(names))
    places = dict(zip(distinct, range(len(distinct)), strict=True))
    return np.fromiter(map(places.__getitem__, names), np.int32, len(names)), distinct


def concatenate(batches: Sequence[EncodedTerms]) -> EncodedTerms:
    """The documents of all batches, over one vocabulary."""
    if len(batches) == 1:
        return batches[0]
    places, vocabulary = renumber(list(chain.from_iterable(b.vocabulary for b in batches)))
    firsts = np.cumsum([0, *(len(batch.vocabulary) for batch in batches[:-1])])
    ids = [places[first:][batch.ids] for first, batch in zip(firsts, batches, strict=True)]
    lengths = np.concatenate([[0], *(np.diff(batch.offsets) for batch in batches)])
    return EncodedTerms(np.concatenate(ids), np.cumsum(lengths, dtype=np.int64), vocabulary)


def select_documents(encoded: EncodedTerms, rows: Indices) -> EncodedTerms:
    sizes = encoded.offsets[rows + 1] - encoded.offsets[rows]
    offsets = np.concatenate([[0], sizes.cumsum()], dtype=np.int64)
    ids = encoded.ids[items_of(encoded.offsets, rows)]
    return EncodedTerms.from_numbers(ids, offsets, encoded.vocabulary)


def rename(encoded: EncodedTerms, new_name: Callable[[str], str]) -> EncodedTerms:
    """Terms that get the same name become one, and those that get an empty name go."""
    places, vocabulary = renumber(["", *map(new_name, encoded.vocabulary)])
    ids = places[1:][encoded.ids] - 1
    kept = np.flatnonzero(ids >= 0)
    return EncodedTerms(ids[kept], kept.searchsorted(encoded.offsets), vocabulary[1:])


@dataclass(frozen=True)
class Counts:
    """A documents × terms matrix, stored by column, and its terms in code-point order."""

    matrix: csc_matrix
    vocabulary: list[str]

    @classmethod
    def of(cls, encoded: EncodedTerms) -> "Counts":
        return cls(count_terms(encoded), encoded.vocabulary)

    @classmethod
    def named(cls, matrix: csc_matrix, names: Sequence[str]) -> "Counts":
        """Sort the columns by name, and add up those that have the same name."""
        places, vocabulary = renumber(names)
        return cls(move_columns(matrix.tocsr(), places, len(vocabulary)).tocsc(), vocabulary)

    @classmethod
    def of_pairs(cls, rows: Ints, names: Sequence[str], documents: int) -> "Counts":
        """1 for each row and name that come together, however often."""
        columns, vocabulary = renumber(names)
        ones, shape = np.ones(len(rows), np.int32), (documents, len(vocabulary))
        return cls(csc_matrix((ones, (rows, columns)), shape).sign(), vocabulary)

    @property
    def df(self) -> NDArray[np.int64]:
        return np.asarray(np.diff(self.matrix.indptr), np.int64)

    @property
    def totals(self) -> NDArray[np.int64]:
        return np.asarray(self.matrix.sum(axis=0, dtype=np.int64)).ravel()

    def column(self, term: str) -> int | None:
        at = bisect_left(self.vocabulary, term)
        return at if at < len(self.vocabulary) and self.vocabulary[at] == term else None

    def postings(self, column: int) -> tuple[Ints, Ints]:
        """The documents that have a term, in order, and its count in each."""
        start, end = self.matrix.indptr[column : column + 2].tolist()
        return self.matrix.indices[start:end], self.matrix.data[start:end]

    def select(self, columns: Ints) -> "Counts":
        return Counts(self.matrix[:, columns], [self.vocabulary[c] for c in columns.tolist()])


def move_columns(counts: csr_matrix, places: Ints, width: int) -> csr_matrix:
    """Column `c` goes to `places[c]`, or is dropped if that is -1. Columns that meet add up."""
    columns = places[counts.indices]
    kept = columns >= 0
    offsets = np.concatenate([[0], np.cumsum(kept)])[counts.indptr]
    moved = csr_matrix((counts.data[kept], columns[kept], offsets), (counts.shape[0], width))
    moved.sum_duplicates()
    return moved


@dataclass(frozen=True, kw_only=True)
class Features:
    """Which terms and n-grams get a column. The options mean what they do in scikit-learn.

    An int for `min_df` or `max_df` is a number of documents, and a float a share of them.
    `max_features` keeps the most frequent terms; of equally frequent ones, the first in
    code-point order.
    """

    ngram_range: tuple[int, int] = (1, 1)
    min_df: float = 1
    max_df: float = 1.0
    max_features: int | None = None

    def __post_init__(self) -> None:
        sizes: Any = self.ngram_range
        if not (
            isinstance(sizes, tuple | list)
            and len(sizes) == 2
            and all(isinstance(size, Integral) for size in sizes)
            and 1 <= sizes[0] <= sizes[1]
        ):
            raise InputError(f"ngram_range={sizes!r}: give the least and most terms, as in (1, 2).")
        object.__setattr__(self, "ngram_range", tuple(sizes))
        bounds: dict[str, Any] = {"min_df": self.min_df, "max_df": self.max_df}
        for option, bound in bounds.items():
            if not (
                isinstance(bound, Real) and float(bound) >= 0 and _documents(bound, 0) is not None
            ):
                raise InputError(
                    f"{option}={bound!r}: give a whole number of documents, or a share of them "
                    "from 0.0 to 1.0."
                )
        if self.max_features is not None:
            check_positive("max_features", self.max_features)

    def count(self, encoded: EncodedTerms, *, binary: bool = False) -> Counts:
        least, _ = self._bounds(len(encoded.offsets) - 1)
        return self.pruned(_count_ngrams(encoded, *self.ngram_range, least), binary=binary)

    def _bounds(self, documents: int) -> tuple[float, float]:
        least, most = (_documents(b, documents) or 0 for b in (self.min_df, self.max_df))
        if documents and most < least:
            raise InputError(
                f"Of {documents} documents, max_df={self.max_df} allows fewer than "
                f"min_df={self.min_df} requires. Lower min_df or raise max_df."
            )
        return least, most

    def pruned(self, counts: Counts, *, binary: bool = False) -> Counts:
        """With `binary`, `max_features` ranks by df rather than by total count."""
        least, most = self._bounds(counts.matrix.shape[0])
        df = counts.df
        kept = np.flatnonzero((least <= df) & (df <= most))
        if self.max_features is not None and len(kept) > self.max_features:
            frequency = (df if binary else counts.totals)[kept]
            kept = np.sort(kept[np.argsort(-frequency, kind="stable")[: self.max_features]])
        return counts if len(kept) == len(df) else counts.select(kept)


def _documents(bound: Any, documents: int) -> float | None:
    if isinstance(bound, Integral):
        return int(bound)
    return bound * documents if bound <= 1 else None


def _count_ngrams(encoded: EncodedTerms, shortest: int, longest: int, min_df: float) -> Counts:
    """N-grams are found as integers. Only those in `min_df` documents are spelled out."""
    if longest == 1:
        return Counts.of(encoded)
    terms, width = np.array(encoded.vocabulary, dtype=object), len(encoded.vocabulary)
    ends = encoded.offsets[1:][owners(encoded.offsets)]
    matrices, spelled = ([count_terms(encoded)], [*terms]) if shortest == 1 else ([], [])
    starts, ids, names = np.arange(len(encoded.ids)), encoded.ids.astype(np.int64), terms
    for size in range(2, longest + 1):
        fits = starts + size <= ends[starts]
        starts = starts[fits]
        keys, ids = np.unique(
            ids[fits] * width + encoded.ids[starts + size - 1], return_inverse=True
        )
        matrix = tally(ids, np.searchsorted(starts, encoded.offsets), len(keys))
        # An n-gram that is too rare cannot start a longer one that is common enough.
        common = np.diff(matrix.indptr) >= min_df
        heads, lasts = np.divmod(keys[common], max(width, 1))
        names = names[heads] + " " + terms[lasts]
        starts, ids = starts[common[ids]], (np.cumsum(common) - 1)[ids[common[ids]]]
        if size >= shortest:
            matrices.append(matrix[:, np.flatnonzero(common)])
            spelled += names.tolist()
    return Counts.named(hstack(matrices, format="csc"), spelled)
