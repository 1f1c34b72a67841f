"""CSV as Turkish Excel expects it: a byte-order mark, semicolons and decimal commas."""

import codecs
import csv
import io
import json
import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import IO, Any, ClassVar

from .base import CELL_LIMIT, Part, Row, Shape, as_text, columns_of, to_utf8

# Excel runs a cell that starts with one of these, also after white space, unless it is a number.
_FORMULA = re.compile(r"(?!-\d+([.,]\d+)?\Z)\s*[=+\-@]|[\t\r]")

log = logging.getLogger("turk_tfidf")


@dataclass(frozen=True)
class Delimited:
    separator: str = ";"
    shape: ClassVar[Shape] = "flat"
    streams: ClassVar[bool] = False

    def encode(self, rows: list[Row], header: Iterable[str] = ()) -> bytes:
        columns = columns_of([header, *rows])
        cells = [[_cell(row.get(name)) for name in columns] for row in rows]
        too_long = sum(len(cell) > CELL_LIMIT for row in cells for cell in row)
        return json.dumps([columns, too_long]).encode() + b"\n" + self._lines(cells)

    def _lines(self, rows: Iterable[list[str]]) -> bytes:
        # Five times as fast as the csv module, which looks at each character in turn.
        separator = self.separator

        def quoted(cell: str) -> str:
            # Commas too: where Excel splits at them, the rest of a cell could start a formula.
            if '"' in cell or "," in cell or ";" in cell or not cell.isprintable():
                return '"' + cell.replace('"', '""') + '"'
            return cell

        return to_utf8("".join([separator.join(map(quoted, row)) + "\r\n" for row in rows]))

    def join(self, parts: Iterable[Part], file: IO[bytes]) -> None:
        parts = list(parts)
        heads = [json.loads(part().partition(b"\n")[0]) for part in parts]
        columns = columns_of(own for own, _ in heads)
        file.write(codecs.BOM_UTF8 + self._lines([list(map(_cell, columns))]))
        for part, (own, _) in zip(parts, heads, strict=True):
            data = part().partition(b"\n")[2]
            file.write(data if own == columns else self._widened(data, own, columns))
        if too_long := sum(count for _, count in heads):
            log.warning(
                f"{too_long:,} cell(s) are longer than Excel's {CELL_LIMIT:,} characters. They are "
                "written whole, but Excel will break them. To open them there, write .xlsx."
            )

    def _widened(self, data: bytes, own: list[str], columns: list[str]) -> bytes:
        csv.field_size_limit(max(csv.field_size_limit(), len(data)))
        rows = csv.reader(io.StringIO(data.decode(), newline=""), delimiter=self.separator)
        records = (dict(zip(own, row, strict=False)) for row in rows)
        return self._lines([record.get(name, "") for name in columns] for record in records)


def _cell(value: Any) -> str:
    text = as_text(value)
    if isinstance(value, float | Decimal):
        return text.replace(".", ",")
    return f"'{text}" if _FORMULA.match(text) else text
