"""Spreadsheets."""

import logging
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time
from itertools import count, islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...errors import InputError
from ..archives import ZIP_DAMAGE
from ..content import Content
from ..documents import Item
from ..failures import RecordError, damaged, explained
from ..pieces import Piece, in_pieces
from ..records.header import Row
from ..records.layout import SAMPLE_RECORDS, Layout
from ..records.names import may_name_a_text, names_a_text, plain
from ..records.table import Table
from ..workbook_size import check_workbook

log = logging.getLogger("turk_tfidf")


def read(content: Content, step: int) -> Iterator[Piece]:
    file = content.seekable
    if zipfile.is_zipfile(file):
        with explained(*ZIP_DAMAGE):
            check_workbook(file)
    file.seek(0)
    try:
        with CalamineWorkbook.from_filelike(file) as book:
            yield from in_pieces(_documents(book, content), step)
    except CalamineError as error:
        if "password" in str(error).lower():
            raise RecordError("protected by a password. Save a copy without one.") from None
        raise RecordError(damaged(error)) from None


def _documents(book: CalamineWorkbook, content: Content) -> Iterator[Item]:
    place, options = content.source.place, content.options
    layout = Layout.of(content.source, options)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    listing = ", ".join(f'"{sheet.name}"' for sheet in sheets)
    if options.sheet is not None:
        names = [sheet.name for sheet in sheets if plain(sheet.name) == plain(options.sheet)]
        if not names:
            raise InputError(f'{place}: no sheet "{options.sheet}" among {listing}. Check --sheet.')

    tables: dict[str, Table] = {}
    errors: dict[str, InputError] = {}
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height:
            where = f'{place}, sheet "{name}"' if len(sheets) > 1 else place
            try:
                tables[name] = Table(_rows(sheet), replace(layout, place=where))
            except InputError as error:
                errors[name] = error

    # Every sheet with a text column is read, as when each month has its own. The rest are notes.
    headers = {name: table.header or Row(0, []) for name, table in tables.items()}
    chosen = [
        name
        for name, header in headers.items()
        if any(names_a_text(str(cell), options.text_column) for cell in header.cells)
    ]
    # A note is a column of a few lines, whatever it is called.
    chosen = chosen or [
        name
        for name, header in headers.items()
        if len(header.filled) > 1 and any(may_name_a_text(str(cell)) for cell in header.cells)
    ]
    if options.text_column is None and len({tables[name].text_column for name in chosen}) > 1:
        chosen = [n for n in chosen if names_a_text(tables[n].text_column or "")]
    if not chosen:
        if errors and not tables:
            raise next(iter(errors.values()))
        if errors or len({tuple(header.cells) for header in headers.values()}) > 1:
            raise InputError(f"{place}: the text could be in any of {listing}. Choose a --sheet.")
        chosen = list(tables)
    for name in [*tables, *errors]:
        if name not in chosen:
            log.warning(f'{place}: left out the sheet "{name}". To read it, name it with --sheet.')
    numbers = count()
    for name in chosen:
        yield from tables[name].documents(numbers)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    timed = _columns_with_times(sheet)
    for line, row in enumerate(sheet.iter_rows(empty_as_none=True), 1):
        # Excel has only one kind of number, and an id of 7 is not 7.0.
        cells = [int(c) if isinstance(c, float) and c.is_integer() else c for c in row]
        for at in timed:
            if isinstance(day := cells[at], date) and not isinstance(day, datetime):
                cells[at] = datetime.combine(day, time())
        yield Row(line, cells)


def _columns_with_times(sheet: CalamineSheet) -> set[int]:
    """The library gives midnight as a bare date, which would leave a column with two types."""
    top = islice(sheet.iter_rows(), SAMPLE_RECORDS)
    dated = {at for row in top for at, cell in enumerate(row) if isinstance(cell, date)}
    rows = sheet.iter_rows() if dated else ()
    return {at for row in rows for at in dated if isinstance(row[at], datetime)}
