"""JSON that is not one record a line: an array of any length, or objects one after another."""

import json
import re
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import Any

from ..content import Content
from ..documents import MEGABYTE, Item
from ..failures import RecordError
from ..limits import MAX_TREE_MB
from ..pieces import Piece, in_pieces
from ..records.header import Row
from ..records.layout import Layout
from ..records.nesting import Outer, holds_records
from ..records.shapes import as_records, is_row
from ..records.table import Table
from .json_lines import DECODER, not_json

_GAP = re.compile(r"[\s,\ufeff]*")
_ARRAY_LINES = re.compile(r"\s*+\[[^\r\n[][^\r\n]*\][ \t]*[\r\n]+\[")


def read(content: Content, step: int) -> Iterator[Piece]:
    return in_pieces(_documents(content), step)


def _documents(content: Content) -> Iterator[Item]:
    layout, rest = Layout.of(content.source, content.options), _Scanner(content).records()
    first = list(islice(rest, 1))
    records = chain(first, rest)
    if not (first and is_row(first[0][1])):
        return layout.read(records, content.flaw)
    rows = (
        content.flaw(cells, n) or Row(n, cells if isinstance(cells, list) else [cells])
        for n, (_, cells) in enumerate(records, 1)
    )
    return Table(rows, layout, ",").documents(count())


class _Scanner:
    """Holds only the value that is being parsed, so that an array may be larger than memory."""

    def __init__(self, content: Content) -> None:
        self._content, self._texts = content, content.texts()
        self._text, self._at, self._line = "", 0, 1

    def records(self) -> Iterator[tuple[int, Any]]:
        # Arrays on lines of their own are rows or pages, and not each a file's worth of records.
        in_array = in_lines = bool(_ARRAY_LINES.match(self._content.sample))
        while start := self._next_character():
            if start == "[]"[in_array] and not in_lines:
                in_array, self._at = not in_array, self._at + 1
                continue
            line, value = self._line, self._value(outer=not in_array)
            if not in_array:
                value = as_records(value)
                if isinstance(value, dict):
                    value = Outer(value)
            # A list of objects inside the array is a page of results.
            spread = holds_records(value) or (isinstance(value, list) and not in_array)
            for record in value if spread else [value]:
                yield line, record
        if in_array and not in_lines:
            raise self._error("the array is never closed. The file may be cut short.")

    def _next_character(self) -> str:
        while True:
            gap = _GAP.match(self._text, self._at)
            self._move(gap.end() if gap else self._at)
            if self._at < len(self._text) or not self._more():
                return self._text[self._at : self._at + 1]

    def _value(self, *, outer: bool) -> Any:
        limit, too_long = self._content.options.max_bytes, self._content.options.too_long
        if outer and limit < MAX_TREE_MB * MEGABYTE:
            limit = MAX_TREE_MB * MEGABYTE
            too_long = f"past the limit of {MAX_TREE_MB} MB for one object. Save it as JSON Lines."
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                # An error well before the end of what is at hand is not for lack of more.
                cut = "Unterminated" in error.msg or error.pos > len(self._text) - 16
                line = self._line + self._text.count("\n", self._at, error.pos)
                if cut and len(self._text) - self._at > limit:
                    raise self._error(too_long) from None
                if not cut or not self._more():
                    raise self._error(not_json(error), line) from None
            except (ValueError, RecursionError) as error:
                raise self._error(not_json(error)) from None
            else:
                self._move(end)
                return value

    def _move(self, end: int) -> None:
        self._line, self._at = self._line + self._text.count("\n", self._at, end), end

    def _more(self) -> bool:
        # Twice what is at hand, so that a long value is not parsed anew for every chunk.
        parts, wanted = [self._text[self._at :]], len(self._text) - self._at
        while wanted >= 0 and (text := next(self._texts, "")):
            parts.append(text)
            wanted -= len(text)
        self._text, self._at = "".join(parts), 0
        return len(parts) > 1

    def _error(self, reason: str, line: int | None = None) -> RecordError:
        # Past a break in the brackets nothing tells where the next record starts, so this stops.
        return RecordError(reason, line or self._line)
