"""A table for people to read."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import IO, Any, ClassVar

from ..terminal import printable, terminal_width
from .base import Part, Row, Shape, as_text, columns_of, to_json, to_utf8

_GAP = "  "
_NARROWEST = 16
# Without a terminal nothing is wrapped, and one long cell should not widen every row.
_WIDEST_PADDING = 60


@dataclass(frozen=True)
class ScreenTable:
    """Wraps to a terminal's width and never cuts. Later parts can only widen the columns."""

    shape: ClassVar[Shape] = "screen"
    streams: ClassVar[bool] = True

    def encode(self, rows: list[Row], header: Iterable[str] = ()) -> bytes:
        columns = columns_of([header, *rows])
        cells = [[_cell(row.get(name)) for name in columns] for row in rows]
        numeric = [any(_is_number(row.get(name)) for row in rows) for name in columns]
        return to_json([list(map(_cell, columns)), numeric, cells])

    def join(self, parts: Iterable[Part], file: IO[bytes]) -> None:
        room = terminal_width(file)
        shown: list[str] = []
        needed: list[int] = []
        for part in parts:
            columns, numeric, rows = json.loads(part())
            if not rows:
                continue
            if columns != shown:
                needed = list(map(len, columns))
            needed = [max(n, *map(len, cells)) for n, *cells in zip(needed, *rows, strict=True)]
            widths = _fit(needed, room) if room else [min(n, _WIDEST_PADDING) for n in needed]
            if columns != shown:
                shown, rows = columns, [columns, ["-" * width for width in widths], *rows]
            lines = (line for row in rows for line in _lines(row, widths, numeric, wrap=bool(room)))
            file.write(to_utf8("".join(lines)))


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _cell(value: Any) -> str:
    if isinstance(value, float) and value == value:
        return f"{value:.4f}"
    return printable(" ".join(as_text(value).split()))


def _fit(needed: list[int], room: int) -> list[int]:
    """Narrow the widest columns first."""
    room -= len(_GAP) * (len(needed) - 1) + 1
    cap = min(max(needed), room)
    while cap > _NARROWEST and sum(min(width, cap) for width in needed) > room:
        cap -= 1
    return [min(width, max(cap, _NARROWEST)) for width in needed]


def _wrapped(cell: str, width: int) -> list[str]:
    """A list breaks between its items, so that a phrase stays on one line where it fits."""
    items = re.split(r"(?<=[,;]) ", cell)
    # No cell holds a NUL, since `printable` has escaped it.
    tied = " ".join(item.replace(" ", "\0") if len(item) <= width else item for item in items)
    return [line.replace("\0", " ") for line in textwrap.wrap(tied, width, break_on_hyphens=False)]


def _lines(row: list[str], widths: list[int], numeric: list[bool], *, wrap: bool) -> Iterator[str]:
    stacks = [
        _wrapped(cell, width) if wrap and len(cell) > width else [cell]
        for cell, width in zip(row, widths, strict=True)
    ]
    for cells in zip_longest(*stacks, fillvalue=""):
        padded = (
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(cells, widths, numeric, strict=True)
        )
        yield _GAP.join(padded).rstrip() + "\n"
