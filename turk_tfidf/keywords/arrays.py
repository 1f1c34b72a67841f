"""Small array tools that the steps of keyword extraction share."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..scoring.ragged import Indices as Indices

Flags = NDArray[np.bool_]
Keys = NDArray[np.uint64]
Bytes = NDArray[np.uint8]

# A block of texts has fewer documents than this many bits can count.
DOCUMENT_BITS = np.uint64(20)
_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 1 << 64)


def keys_of(words: Iterable[str]) -> Keys:
    """64 bits for each word, the same in every process. With fewer, two names would share a key."""
    digests = [
        blake2b(word.encode("utf-8", "surrogatepass"), digest_size=8).digest() for word in words
    ]
    return np.frombuffer(b"".join(digests), "<u8").astype(np.uint64)


class SpanKeys:
    """A key for any span of words that depends on the words alone: a rolling hash."""

    def __init__(self, keys: Keys) -> None:
        powers = np.empty((2, len(keys)), np.uint64)
        powers[0], powers[1] = _BASE, _INVERSE
        powers.cumprod(axis=1, out=powers)
        self._undo = powers[1]
        self._sums = np.zeros(len(keys) + 1, np.uint64)
        (keys * powers[0]).cumsum(out=self._sums[1:])

    def __call__(self, first: Indices, last: Indices) -> Keys:
        keys: Keys = (self._sums.take(last + 1) - self._sums.take(first)) * self._undo.take(first)
        return keys


def in_document(document: Indices, keys: Keys) -> Keys:
    """Keys that are equal only within a document, and sort by document."""
    return document.astype(np.uint64) << (64 - DOCUMENT_BITS) | keys >> DOCUMENT_BITS


class Groups(NamedTuple):
    """Items sorted by key. Group `g` is `order[starts[g]:starts[g] + sizes[g]]`, in given order."""

    order: Indices
    starts: Indices
    sizes: Indices

    @classmethod
    def by(cls, keys: NDArray[Any]) -> "Groups":
        order = keys.argsort(kind="stable")
        return cls.of_sorted(order, keys.take(order))

    @classmethod
    def of_sorted(cls, order: Indices, ordered: NDArray[Any]) -> "Groups":
        is_edge = np.empty(len(order) + 1, bool)
        is_edge[0] = is_edge[-1] = True
        is_edge[1:-1] = ordered[1:] != ordered[:-1]
        edges = is_edge.nonzero()[0]
        return cls(order, edges[:-1], edges[1:] - edges[:-1])

    def tally(self, flags: Flags) -> Indices:
        """How many in each group have the flag, given rows of flags in sorted order."""
        # Groups are many and small, so running sums are several times faster than `reduceat`.
        counts: Indices = flags.cumsum(-1).take(self.starts + self.sizes - 1, axis=-1)
        counts[..., 1:] -= counts[..., :-1].copy()
        return counts


def find(table: NDArray[Any], keys: NDArray[Any]) -> tuple[Indices, Flags]:
    """Each key's place in a sorted table that is not empty, and whether it is there."""
    places = np.minimum(table.searchsorted(keys), len(table) - 1)
    return places, table.take(places) == keys
