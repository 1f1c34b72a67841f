"""JSON that is not one record a line: an array of any length, or objects one after another."""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from ...errors import InputError
from ..columns import SAMPLE_RECORDS, Layout, names_the_text
from ..content import Content
from ..documents import MEGABYTE, BadRecord, Item, ReadOptions
from ..encoding import DecodingError
from ..pieces import Piece, in_pieces
from .lines import DECODER, not_json

# An object at the top may hold all of the records, and is parsed whole.
MAX_OUTER_MB = 200

_GAP = re.compile(r"[\s,\ufeff]*")


def read(content: Content, step: int) -> Iterator[Piece]:
    return in_pieces(_documents(content), step)


def _documents(content: Content) -> Iterator[Item]:
    records = _Scanner(content).records()
    first = list(islice(records, SAMPLE_RECORDS))
    layout = Layout.of(content.source, content.options).fitted([record for _, record in first])
    for number, (line, record) in enumerate(chain(first, records)):
        yield layout.document(record, number, line)


def unwrap(value: Any, options: ReadOptions) -> list[Any]:
    """The records in an object at the top of a file, which is most often one record itself."""
    if not isinstance(value, dict) or not value:
        return [value]
    if all(isinstance(inner, dict) for inner in value.values()):
        if not any(names_the_text(name, options) for name in value):
            return [{"id": key, **record} for key, record in value.items()]
        # What pandas writes by default: each column maps row numbers to cells.
        rows = dict.fromkeys(chain.from_iterable(value.values()))
        return [{name: cells.get(row) for name, cells in value.items()} for row in rows]
    tables = {
        name: inner
        for name, inner in value.items()
        if isinstance(inner, list) and inner and all(isinstance(row, dict) for row in inner)
    }
    if len(tables) == 1 and not any(names_the_text(n, options) for n in value if n not in tables):
        return next(iter(tables.values()))  # {"haberler": [...]}
    return [value]


class _Scanner:
    """Holds only the value that is being parsed, so that an array may be larger than memory."""

    def __init__(self, content: Content) -> None:
        self._content, self._chunks = content, content.chunks()
        self._decoder = codecs.getincrementaldecoder(content.encoding)()
        self._text, self._at, self._line = "", 0, 1

    def records(self) -> Iterator[tuple[int, Any]]:
        in_array = False
        while start := self._next_character():
            if start == "[]"[in_array]:
                in_array, self._at = not in_array, self._at + 1
                continue
            line, value = self._line, self._value(outer=not in_array)
            for record in [value] if in_array else unwrap(value, self._content.options):
                yield line, record
        if in_array:
            raise self._error("the array is never closed. The file may be cut short.")

    def _next_character(self) -> str:
        while True:
            gap = _GAP.match(self._text, self._at)
            self._move(gap.end() if gap else self._at)
            if self._at < len(self._text) or not self._more():
                return self._text[self._at : self._at + 1]

    def _value(self, *, outer: bool) -> Any:
        limit, too_long = self._content.options.max_bytes, self._content.options.too_long
        if outer and limit < MAX_OUTER_MB * MEGABYTE:
            limit = MAX_OUTER_MB * MEGABYTE
            too_long = f"past the limit of {MAX_OUTER_MB} MB for one object. Save it as JSON Lines."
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
        chunk = bytearray()
        while len(chunk) <= len(self._text) - self._at and (data := next(self._chunks, b"")):
            chunk += data
        try:
            more = self._decoder.decode(chunk, final=not chunk)
        except UnicodeDecodeError as error:
            cause = DecodingError(error, self._content.encoding)
            line = self._line + self._text.count("\n", self._at) + cause.line - 1
            raise self._error(str(cause), line) from None
        self._text, self._at = self._text[self._at :] + more, 0
        return bool(chunk)

    def _error(self, reason: str, line: int | None = None) -> InputError:
        # Past a break in the brackets nothing tells where the next record starts, so this stops.
        return InputError(str(BadRecord(self._content.source.place, line or self._line, reason)))
