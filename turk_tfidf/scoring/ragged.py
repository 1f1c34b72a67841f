"""Lists of lists as flat arrays: list `n` is the items from `offsets[n]` to `offsets[n + 1]`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Ints = NDArray[np.integer[Any]]


def owners(offsets: Ints) -> NDArray[np.int32]:
    """For each item, the number of its list."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def ranges(firsts: Indices, sizes: Indices) -> Indices:
    """Firsts 5 and 20, with sizes 2 and 3, give 5, 6, 20, 21, 22."""
    shifts = (firsts + sizes - sizes.cumsum()).repeat(sizes)
    places: Indices = np.arange(len(shifts)) + shifts
    return places


def items_of(first: NDArray[Any], lists: NDArray[Any]) -> tuple[Indices, Indices, Indices]:
    """The items of some lists in a row: their places, whose each is, and where each list begins."""
    places = first.take(lists).astype(np.intp)
    sizes = first[1:].take(lists) - places
    return ranges(places, sizes), np.arange(len(lists)).repeat(sizes), sizes.cumsum() - sizes


def firsts_of(sizes: Any) -> NDArray[np.intc]:
    """The `first` array for lists of these sizes."""
    first = np.zeros(len(sizes) + 1, np.intc)
    np.cumsum(sizes, out=first[1:])
    return first


class Growing:
    """An array that can be added to at its end, in constant time for each item."""

    def __init__(self, start: Any) -> None:
        self.values = self._room = start

    def extend(self, more: Any) -> None:
        size, new_size = len(self.values), len(self.values) + len(more)
        if new_size > len(self._room) or not self._room.flags.writeable:
            self._room = np.empty_like(
                self.values, shape=(new_size * 3 // 2, *self.values.shape[1:])
            )
            self._room[:size] = self.values
        self._room[size:new_size] = more
        self.values = self._room[:new_size]
