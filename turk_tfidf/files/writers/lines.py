"""Formats whose parts are simply written one after another."""

import gzip
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO, ClassVar

from .base import Part, Row, Shape, as_text, to_json, to_utf8


@dataclass(frozen=True)
class JsonLines:
    packed: bool = False
    shape: ClassVar[Shape] = "nested"
    streams: ClassVar[bool] = True

    def line(self, row: Row) -> bytes:
        return to_json(row)

    def encode(self, rows: list[Row], header: Iterable[str] = ()) -> bytes:
        data = b"\n".join([*map(self.line, rows), b""])
        # Gzip members may follow one another, so each worker packs its own part.
        return gzip.compress(data, compresslevel=3, mtime=0) if self.packed else data

    def join(self, parts: Iterable[Part], file: IO[bytes]) -> None:
        for part in parts:
            file.write(part())


class PlainLines(JsonLines):
    """A line for each row, also an empty one, so that lines and documents stay in step."""

    shape: ClassVar[Shape] = "bare"
    separator: ClassVar[str] = "\t"

    def line(self, row: Row) -> bytes:
        cells = (" ".join(as_text(value).replace("\t", " ").splitlines()) for value in row.values())
        return to_utf8(self.separator.join(cells))


class FastText(PlainLines):
    shape: ClassVar[Shape] = "labelled"
    separator: ClassVar[str] = " "


@dataclass(frozen=True)
class JsonArray:
    shape: ClassVar[Shape] = "nested"
    streams: ClassVar[bool] = True

    def encode(self, rows: list[Row], header: Iterable[str] = ()) -> bytes:
        return b",\n".join(map(to_json, rows))

    def join(self, parts: Iterable[Part], file: IO[bytes]) -> None:
        opened = False
        for data in filter(None, (part() for part in parts)):
            file.writelines([b",\n" if opened else b"[\n", data])
            opened = True
        file.write(b"\n]\n" if opened else b"[]\n")
