"""xlsx."""

import datetime
import json
import logging
import math
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import IO, Any, ClassVar

from ...errors import InputError
from .base import CELL_LIMIT, Part, Row, Shape, as_text, columns_of, encodable, to_json

SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
_EXACT_DIGITS = 15

log = logging.getLogger("turk_tfidf")


@dataclass(frozen=True)
class Excel:
    shape: ClassVar[Shape] = "flat"
    streams: ClassVar[bool] = False

    def encode(self, rows: list[Row], header: Iterable[str] = ()) -> bytes:
        records = [dict(_cells(row)) for row in rows]
        split = sum(len(record) > len(row) for record, row in zip(records, rows, strict=True))
        return to_json([columns_of([header, *records]), split]) + b"\n" + to_json(records)

    def join(self, parts: Iterable[Part], file: IO[bytes]) -> None:
        import xlsxwriter

        parts = list(parts)
        heads = [json.loads(part().partition(b"\n")[0]) for part in parts]
        columns = {name: n for n, name in enumerate(columns_of(own for own, _ in heads))}
        if len(columns) > SHEET_COLUMNS:
            raise InputError(f"{len(columns):,} columns do not fit in a sheet. Write .jsonl.")
        records = (r for part in parts for r in json.loads(part().partition(b"\n")[2]))
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
            book = xlsxwriter.Workbook(file, options)
            # A fixed date, so that the same rows give the same bytes.
            book.set_properties({"created": datetime.datetime(2000, 1, 1)})
            _fill(book, columns, records)
            try:
                book.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                raise error.args[0] from None
        if split := sum(count for _, count in heads):
            log.warning(
                f"{split:,} row(s) have a text longer than Excel's {CELL_LIMIT:,} characters. "
                'It goes on in the columns marked "continued".'
            )


def _fill(book: Any, columns: dict[str, int], records: Iterable[Row]) -> None:
    bold = book.add_format({"bold": True})
    # The Text format keeps a cell from turning into a formula or a number when it is edited.
    as_typed = book.add_format({"num_format": "@"})
    day = book.add_format({"num_format": "dd.mm.yyyy"})
    moment = book.add_format({"num_format": "dd.mm.yyyy hh:mm:ss"})

    def new_sheet() -> Any:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, max(len(columns) - 1, 0), 20)
        for name, column in columns.items():
            sheet.write_string(0, column, encodable(name), bold)
        return sheet

    sheet, row = new_sheet(), 0
    for record in records:
        row += 1
        if row == SHEET_ROWS:
            sheet, row = new_sheet(), 1
        for name, value in record.items():
            if isinstance(value, str):
                # Older Excels show a long cell of the Text format as ####.
                sheet.write_string(
                    row, columns[name], value, as_typed if len(value) < 256 else None
                )
            elif isinstance(value, list):
                when = datetime.datetime.fromisoformat(value[0])
                sheet.write_datetime(row, columns[name], when, moment if "T" in value[0] else day)
            else:
                sheet.write(row, columns[name], value)


def _cells(row: Row) -> Iterator[tuple[str, Any]]:
    """Values as JSON can carry them: text, numbers that Excel keeps exactly, and [date]."""
    for name, value in row.items():
        if isinstance(value, int) and abs(value) < 10**_EXACT_DIGITS:
            yield name, value
        elif isinstance(value, float | Decimal) and math.isfinite(value):
            yield name, float(value)
        elif (
            isinstance(value, datetime.date)
            and value.year > 1900
            and not getattr(value, "tzinfo", 0)
        ):
            yield name, [value.isoformat()]
        else:
            first, *rest = _stretches(encodable(as_text(value)))
            yield name, first or None
            yield from ((f"{name} (continued {n})", text) for n, text in enumerate(rest, 2))


def _stretches(text: str) -> Iterator[str]:
    """Cell-sized stretches that end between words, and that joined give the text again."""
    start = 0
    while True:
        stretch = text[start : start + CELL_LIMIT]
        # Excel counts an emoji as two characters.
        if len(stretch) > CELL_LIMIT // 2 and len(stretch.encode("utf-16-le")) > 2 * CELL_LIMIT:
            stretch = stretch[: CELL_LIMIT // 2]
        if start + len(stretch) == len(text):
            yield stretch
            return
        stretch = stretch[: stretch.rfind(" ", len(stretch) // 2) + 1 or None]
        yield stretch
        start += len(stretch)
