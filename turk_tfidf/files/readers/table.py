"""Rows of cells, from CSV or a spreadsheet: where the header is, and what the rows below hold."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ...errors import InputError
from ..columns import SAMPLE_RECORDS, Layout, is_known, names_the_text, plain
from ..documents import BadRecord, Item, ReadOptions

CONTINUED = re.compile(r"(.+) \(continued \d+\)")
_FIGURE = re.compile(r"[-+]?\d[\d\s.,:/TZ+-]*")
_HEADER_WORDS = 4
_TOTALS = ("toplam", "geneltoplam", "aratoplam", "total", "grandtotal", "subtotal")
_UNIT = re.compile(r"\s*([-–%₺$€]|[(\[].{1,12}[)\]]|TL|adet)\s*")

log = logging.getLogger("turk_tfidf")


class Row(NamedTuple):
    line: int
    cells: list[Any]


def is_filled(cell: Any) -> bool:
    return cell != "" and not (isinstance(cell, str) and cell.isspace())


def _filled(row: Row) -> list[Any]:
    return list(filter(is_filled, row.cells))


def _is_figure(cell: Any) -> bool:
    return not isinstance(cell, str) or bool(_FIGURE.fullmatch(cell))


def _is_name(cell: Any) -> bool:
    if _is_figure(cell) or len(cell) > 60:
        return False
    words = cell.split()
    return len(words) <= _HEADER_WORDS and not (len(words) > 1 and cell.endswith((".", "!")))


def known_names(row: Row, options: ReadOptions) -> int:
    return sum(isinstance(c, str) and len(c) < 200 and is_known(c, options) for c in row.cells)


def has_text_name(row: Row, options: ReadOptions) -> bool:
    return any(
        isinstance(c, str) and len(c) < 200 and names_the_text(c, options) for c in row.cells
    )


def find_header(rows: Sequence[Row], options: ReadOptions) -> tuple[Row | None, int]:
    """Among a table's first filled rows: the header, if any, and the index of the first record."""
    if options.header_row is not None:
        above = [row for row in rows if row.line <= options.header_row]
        return above[-1] if above else None, len(above)
    if not rows:
        return None, 0
    widths = Counter(len(_filled(row)) for row in rows[len(rows) // 2 :])
    width = max(widths, key=lambda filled: (widths[filled], filled))
    # A title fills one cell, and a remark such as "Kaynak; AA" two.
    wide = [n for n, row in enumerate(rows) if len(_filled(row)) >= min(width, 2)]
    full = next(n for n in wide if len(_filled(rows[n])) >= width - (width > 3))

    def weight(n: int) -> tuple[bool, int]:
        return has_text_name(rows[n], options), known_names(rows[n], options)

    # Further down, one familiar word may be a label in a record, and the rows above it data.
    named = [
        n
        for n in wide[:20]
        if (weight(n)[1] and n <= full and (n == full or weight(n)[0] or weight(n)[1] > 1))
        or (weight(n)[0] and all(map(_is_name, _filled(rows[n]))) and (n < 6 or weight(n)[1] > 1))
    ]
    # pandas leaves the header of its index column empty, so that row may have a single name.
    if not named and has_text_name(rows[0], options):
        return rows[0], 1
    if named:
        best = max(named, key=weight)
        if any(weight(best)[:1]) or all(map(_is_name, _filled(rows[best]))) or weight(best)[1] > 1:
            return rows[best], best + 1
    if _looks_like_header(rows[full], rows[full + 1 :]):
        return rows[full], full + 1
    return None, 0


def _looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """For a row without familiar names: it is unlike the rows below in some column."""
    if not below or any(map(_is_figure, _filled(row))):
        return False
    for number, cell in enumerate(row.cells):
        column = [c for other in below for c in other.cells[number : number + 1] if is_filled(c)]
        if is_filled(cell) and column and all(map(_is_figure, column)):
            return True
        if cell in column:
            return False
    return all(map(_is_name, _filled(row))) and not all(
        _is_name(cell) or _is_figure(cell) for cell in _filled(below[0])
    )


def _is_about_the_figures(row: Row, *, first: bool) -> bool:
    """Whether a row without text holds the table's totals or units, and not an empty document."""
    cells = list(map(str, _filled(row)))
    return plain(cells[0]) in _TOTALS or (first and all(map(_UNIT.fullmatch, cells)))


def _column_names(header: Row | None, width: int) -> tuple[list[str], list[str]]:
    """A distinct name for each column, and those among them that the header did not give."""
    cells = [" ".join(str(cell).split()) for cell in header.cells] if header else []
    names: dict[str, bool] = {}
    for number, cell in enumerate(cells + [""] * (width - len(cells)), 1):
        name = cell or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = bool(cell or not header)
    return list(names), [name for name, given in names.items() if not given]


class Table:
    """Raises InputError when made, if the first rows show no text column."""

    def __init__(self, rows: Iterable[Row | BadRecord], layout: Layout, separator: str) -> None:
        rest = (r for r in rows if isinstance(r, BadRecord) or any(map(is_filled, r.cells)))
        first, size = [], 0
        for row in islice(rest, SAMPLE_RECORDS):
            first.append(row)
            size += sum(len(str(cell)) for cell in row.cells) if isinstance(row, Row) else 0
            if size > layout.options.max_bytes:
                break
        good = [row for row in first if isinstance(row, Row)]
        self.header, start = find_header(good, layout.options)
        widths = Counter(len(row.cells) for row in good[start:]).most_common(1)
        width = len(self.header.cells) if self.header else widths[0][0] if widths else 0
        self._names, self._unnamed = _column_names(self.header, width)
        self._continued = [(n, m[1]) for n in self._names if (m := CONTINUED.fullmatch(n))]
        self._layout, self._separator = layout, separator
        if good[start:]:
            try:
                self._layout = layout.fitted([self._record(row) for row in good[start:]])
            except InputError:
                # The header may be among the lines that could not be read, which is the cause.
                bad = next((row for row in first if isinstance(row, BadRecord)), None)
                if bad and (self.header is None or (bad.line or 0) < self.header.line):
                    raise InputError(str(bad)) from None
                raise
        self._guessed = bool(self.header) and not known_names(good[start - 1], layout.options)
        after = self.header.line if self.header else 0
        self._rows = chain((r for r in first if isinstance(r, BadRecord) or r.line > after), rest)

    def _record(self, row: Row) -> dict[str, Any]:
        record = dict.fromkeys(self._names, "")
        record.update(zip(self._names, row.cells, strict=False))
        for name in self._unnamed:
            if record[name] == "":
                del record[name]
        for name, start in self._continued:  # as the xlsx writer splits a long text
            record[start] = f"{record.get(start, '')}{record.pop(name)}"
        return record

    def documents(self, numbers: Iterator[int]) -> Iterator[Item]:
        layout, width = self._layout, len(self._names)
        if self.header and self._guessed and layout.options.header_row is None:
            log.warning(
                f"{layout.place}: took line {self.header.line} as the header and "
                f'"{layout.text_column}" as the text. If there is no header, add --header-row 0.'
            )
        text_at = self._names.index(layout.text_column) if layout.text_column in self._names else 0
        for index, row in enumerate(self._rows):
            if isinstance(row, BadRecord):
                next(numbers)
                yield row
            elif self.header and row.cells == self.header.cells:
                continue  # files that were joined end to end repeat their header
            elif len(row.cells) <= text_at or any(map(is_filled, row.cells[width:])):
                next(numbers)
                reason = (
                    f"{len(row.cells)} cell(s) where the table has {width} columns. Put quotes "
                    f"around a text that holds {self._separator!r} or a line break."
                )
                yield BadRecord(layout.place, row.line, reason, self._separator.join(row.cells))
            elif not is_filled(row.cells[text_at]) and _is_about_the_figures(row, first=not index):
                log.warning(f"{layout.place}: left out line {row.line}, a row of totals or units.")
            else:
                yield layout.document(self._record(row), next(numbers), row.line)
