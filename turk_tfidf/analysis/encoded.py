"""The terms of many documents as integers: what the analyzer hands to the scorers."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class EncodedTerms:
    """Document `d` is `ids[offsets[d]:offsets[d + 1]]`, in text order.

    The ids index `vocabulary`, which holds just the terms that occur, in code-point order.
    """

    ids: NDArray[np.int32]
    offsets: NDArray[np.int64]
    vocabulary: list[str]

    @classmethod
    def from_lists(cls, documents: Iterable[Iterable[str]]) -> "EncodedTerms":
        lists = [list(terms) for terms in documents]
        vocabulary = sorted(set(chain.from_iterable(lists)))
        index = {term: number for number, term in enumerate(vocabulary)}
        ids = np.fromiter(map(index.__getitem__, chain.from_iterable(lists)), np.int32)
        return cls(ids, np.cumsum([0, *map(len, lists)], dtype=np.int64), vocabulary)

    @classmethod
    def from_numbers(
        cls, numbers: NDArray[np.int32], offsets: NDArray[np.int64], names: list[str]
    ) -> "EncodedTerms":
        """`numbers` index `names`, which may be in any order and hold more."""
        occurs = np.zeros(len(names), bool)
        occurs[numbers] = True
        used = sorted(occurs.nonzero()[0].tolist(), key=names.__getitem__)
        renumbered = np.empty(len(names), np.int32)
        renumbered[used] = np.arange(len(used))
        return cls(renumbered[numbers], offsets, list(map(names.__getitem__, used)))

    @classmethod
    def from_buffers(
        cls, numbers: memoryview, offsets: memoryview, names: list[str]
    ) -> "EncodedTerms":
        bounds = np.frombuffer(offsets, np.int64)
        return cls.from_numbers(np.frombuffer(numbers, np.int32, bounds[-1]), bounds, names)

    def to_lists(self) -> list[list[str]]:
        terms = np.array(self.vocabulary, dtype=object)[self.ids].tolist()
        return [terms[start:end] for start, end in pairwise(self.offsets.tolist())]
