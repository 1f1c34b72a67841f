"""Named arrays and plain values, as the build makes them and as they are mapped from its files."""

import mmap
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..data import built_table
from ..files import container
from .layout import Row, Rows, bytes_of, rows_in


class Tables:
    def __init__(self) -> None:
        self._arrays: dict[str, memoryview] = {}

    def copy(self) -> "Tables":
        tables = Tables()
        tables._arrays = self._arrays.copy()
        return tables

    def put_bytes(self, name: str, data: memoryview) -> None:
        self._arrays[name] = data

    def put_rows(self, name: str, rows: Rows[Row]) -> None:
        self._arrays[name] = bytes_of(rows)

    def put_text(self, name: str, text: str) -> None:
        # UTF-16 turns into a Turkish string several times faster than UTF-8 does.
        self._arrays[name] = memoryview(text.encode("utf-16-le", "surrogatepass"))

    def put_pairs(self, name: str, pairs: Iterable[tuple[str, str]]) -> None:
        self.put_text(name, "\n".join(map("\t".join, pairs)))

    def data(self, name: str) -> memoryview:
        return self._arrays[name]

    def rows(self, name: str, kind: object) -> Rows[Row]:
        return rows_in(kind, self._arrays[name])

    def text(self, name: str) -> str:
        return str(self._arrays[name], "utf-16-le", "surrogatepass")

    def pairs(self, name: str) -> list[tuple[str, str]]:
        return [line.partition("\t")[::2] for line in self.text(name).split("\n") if line]

    def save(self, path: Path) -> None:
        arrays = {name: container.Array("|u1", data) for name, data in self._arrays.items()}
        draft = path.with_suffix(f".{os.getpid()}.draft")
        with draft.open("wb") as file:
            file.writelines(container.blocks_of(container.Contents("tables", 1, {}, arrays)))
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Tables":
        with path.open("rb") as file:
            # ctypes asks for memory that it could write to, though nothing does.
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        tables = cls()
        for name, array in container.contents_of(memoryview(mapped)).arrays.items():
            tables._arrays[name] = array.data
        return tables


@cache
def shipped(name: str) -> Tables:
    """The "lexicon", or the frequent "words" with their readings."""
    return Tables.load(built_table(name))
