"""A yes or no for every token, held as the bits of one Python integer. Token 0 is the lowest bit.

The grammar is some hundreds of ands, ors and shifts. On an article, NumPy would spend a microsecond
starting each; integers take a twentieth of that, and on a batch they are no slower.
"""

from collections.abc import Sequence
from itertools import repeat
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags

Bits = int
_LOWEST_FIRST: Literal["little"] = "little"


def before(bits: Bits) -> Bits:
    """The tokens whose previous token has it."""
    return bits << 1


def after(bits: Bits) -> Bits:
    """The tokens whose next token has it."""
    return bits >> 1


def where(condition: Bits, then: Bits, otherwise: Bits) -> Bits:
    return condition & then | ~condition & otherwise


def pack(rows: NDArray[Any] | Sequence[NDArray[Any]]) -> list[Bits]:
    """For each row, the places where it is not zero."""
    packed = np.packbits(rows, axis=1, bitorder="little")
    strings = packed.view(f"V{packed.shape[1]}").ravel().tolist()
    return list(map(int.from_bytes, strings, repeat(_LOWEST_FIRST)))


def unpack(tokens: int, *rows: Bits) -> Flags:
    """A row of flags for each. Rows are padded with False to a multiple of eight."""
    size, everything = (tokens + 7) // 8, (1 << tokens) - 1
    data = b"".join([(row & everything).to_bytes(size, "little") for row in rows])
    packed = np.ndarray((len(rows), size), np.uint8, data)
    return np.unpackbits(packed, axis=1, bitorder="little").view(bool)
