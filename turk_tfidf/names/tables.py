"""Learned numbers under 64-bit keys, and the files that hold them."""

import os
import zlib
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..data import PACKAGE
from ..files import saved
from .tokens import Lookup

DATA = PACKAGE / "data" / "names"
HABITS, WEIGHTS = DATA / "habits.table", DATA / "weights.table"
_KIND, _VERSION = "table of learned numbers", 1


class KeyedTable(NamedTuple):
    """A row of bytes for each key, under named columns."""

    columns: tuple[str, ...]
    keys: NDArray[np.uint64]
    rows: NDArray[np.uint8]

    @classmethod
    def of(cls, keys: ArrayLike, columns: Mapping[str, ArrayLike]) -> "KeyedTable":
        rows = np.array(list(columns.values()), float).T.round().clip(0, 255).astype(np.uint8)
        own = np.array(keys, np.uint64)
        order = own.argsort()
        return cls(tuple(columns), own[order], rows[order])

    def save(self, path: str | os.PathLike[str]) -> None:
        packed = np.frombuffer(zlib.compress(self.rows.tobytes(), 9), np.uint8)
        values = {"columns": self.columns}
        saved.save(path, _KIND, _VERSION, values, {"keys": self.keys, "rows": packed})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "KeyedTable":
        with saved.load(path, _KIND, _VERSION) as (values, arrays):
            columns = tuple(values["columns"])
            rows = np.frombuffer(zlib.decompress(arrays["rows"].data), np.uint8)
            return cls(columns, arrays["keys"], rows.reshape(-1, len(columns)))

    def rows_of(self, keys: NDArray[np.uint64]) -> NDArray[np.uint8]:
        """With zeros for the keys that it lacks."""
        places = self.keys.searchsorted(keys)
        is_there = np.append(self.keys, np.uint64(0))[places] == keys
        return np.pad(self.rows, [(0, 1), (0, 0)])[np.where(is_there, places, -1)]

    def lookup(self) -> Lookup:
        return Lookup(list(self.columns), self.keys.tobytes(), self.rows.tobytes())


@cache
def shipped(path: os.PathLike[str]) -> Lookup:
    return KeyedTable.load(path).lookup()
