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


def items_of(offsets: Ints, lists: Indices) -> Indices:
    """The places of the items of some lists."""
    firsts = offsets[lists].astype(np.intp)
    return ranges(firsts, offsets[lists + 1].astype(np.intp) - firsts)
