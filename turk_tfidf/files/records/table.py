"""Rows of cells, from CSV or a spreadsheet, as documents. Each row that is left out is reported."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from typing import Any

from ...errors import InputError
from ..documents import BadRecord, Item
from ..failures import at
from ..pieces import DOCUMENT_OVERHEAD
from .header import Row, familiar_names, find_header, holds_totals, holds_units, is_filled, is_value
from .layout import SAMPLE_RECORDS, Layout

_CONTINUED = re.compile(r"(.+) \(continued \d+\)")
_LINES_SHOWN = 10

log = logging.getLogger("turk_tfidf")


def _column_names(header: Row | None, width: int) -> tuple[list[str], list[str]]:
    """A distinct name for each column, and those among them that the header did not give."""
    cells = (
        [" ".join(str(c).split()) if is_filled(c) else "" for c in header.cells] if header else []
    )
    names: dict[str, bool] = {}
    for number, cell in enumerate(cells + [""] * (width - len(cells)), 1):
        name = cell or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = bool(cell or not header)
    return list(names), [name for name, given in names.items() if not given]


class Table:
    """Raises InputError when made, if the first rows show no header or no text column."""

    def __init__(
        self, rows: Iterable[Row | BadRecord], layout: Layout, separator: str = "\t"
    ) -> None:
        rest = (r for r in rows if isinstance(r, BadRecord) or any(map(is_filled, r.cells)))
        first, size = [], 0
        for row in islice(rest, SAMPLE_RECORDS):
            first.append(row)
            size += (
                sum(len(str(cell)) + DOCUMENT_OVERHEAD for cell in row.cells)
                if isinstance(row, Row)
                else 0
            )
            if size > layout.options.max_bytes:
                break
        self._layout, self._separator = layout, separator
        self.header: Row | None = None
        try:
            self._fit([row for row in first if isinstance(row, Row)])
        except InputError:
            # The header may be among the lines that could not be read, which is the cause.
            bad = next((row for row in first if isinstance(row, BadRecord)), None)
            if bad and (self.header is None or (bad.line or 0) < self.header.line):
                raise InputError(str(bad)) from None
            raise
        after = self.header.line if self.header else 0
        self._rows = chain((r for r in first if isinstance(r, BadRecord) or r.line > after), rest)

    def _fit(self, rows: list[Row]) -> None:
        with at(self._layout.place):
            index = find_header(rows, self._layout.options)
        self.header = None if index is None else rows[index]
        self._above, body = rows[: index or 0], rows if index is None else rows[index + 1 :]
        widths = Counter(len(row.cells) for row in body).most_common(1)
        width = len(self.header.cells) if self.header else widths[0][0] if widths else 0
        self._names, self._unnamed = _column_names(self.header, width)
        self._continued = [(n, m[1]) for n in self._names if (m := _CONTINUED.fullmatch(n))]
        self._layout = self._layout.fitted([self._record(row) for row in body])

    @property
    def text_column(self) -> str | None:
        return self._layout.text_column

    def _record(self, row: Row) -> dict[str, Any]:
        record = dict(zip(self._names, chain(row.cells, repeat("")), strict=False))
        for name in self._unnamed:
            if not is_filled(record[name]) and name != self._layout.text_column:
                del record[name]
        for name, start in self._continued:  # as the xlsx writer splits a long text
            record[start] = f"{record.get(start) or ''}{record.pop(name) or ''}"
        return record

    def documents(self, numbers: Iterator[int]) -> Iterator[Item]:
        layout, header, width = self._layout, self.header, len(self._names)
        if header and layout.options.header_row is None:  # noqa: SIM102
            if not familiar_names(header, layout.options):
                log.warning(
                    f"{layout.place}: took line {header.line} as the header and "
                    f'"{layout.text_column}" as the text. If there is none, add --header-row 0.'
                )
        self._report("above the header", [row.line for row in self._above])
        text_at = self._names.index(layout.text_column) if layout.text_column in self._names else 0
        left_out: dict[str, list[int]] = {}
        for index, row in enumerate(self._rows):
            if isinstance(row, BadRecord):
                next(numbers)
                yield row
            elif what := self._is_no_record(row, text_at, first=not index):
                left_out.setdefault(what, []).append(row.line)
            elif len(row.cells) <= text_at or any(map(is_filled, row.cells[width:])):
                next(numbers)
                reason = (
                    f"{len(row.cells)} cell(s) where the table has {width} columns. Put quotes "
                    f"around a text that holds {self._separator!r} or a line break."
                )
                shown = self._separator.join(map(str, row.cells))
                yield BadRecord(layout.place, row.line, reason, shown)
            else:
                yield layout.document(self._record(row), next(numbers), row.line)
        for what, lines in left_out.items():
            self._report(what, lines)

    def _is_no_record(self, row: Row, text_at: int, *, first: bool) -> str | None:
        text = row.cells[text_at] if text_at < len(row.cells) else None
        if isinstance(text, str) and len(text) > 200:
            return None
        if len(row.cells) == 1 and row.cells[0] == "```":
            return "the end of a code block"
        # In a table of one column, the word "metin" may as well be a text.
        if self.header and row.cells == self.header.cells and len(row.filled) > 1:
            return "the header again"
        if first and holds_units(row) and (len(row.filled) > 1 or not is_filled(text)):
            return "units"
        if holds_totals(row):
            # Where the word stands in the place of the text, only sums beside it tell.
            labelled = is_filled(text) and not is_value(text)
            return "totals" if len(row.filled) > 1 or not labelled else None
        return None

    def _report(self, what: str, lines: list[int]) -> None:
        if lines:
            more = f" and {len(lines) - _LINES_SHOWN:,} more" if len(lines) > _LINES_SHOWN else ""
            shown = ", ".join(map(str, lines[:_LINES_SHOWN]))
            log.warning(f"{self._layout.place}: left out line {shown}{more} ({what}).")
