"""Spreadsheets."""

import logging
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import IO, Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...errors import InputError
from ..columns import Layout, plain
from ..content import Content, check_unpacking, damaged
from ..documents import MEGABYTE, Item
from ..pieces import Piece, in_pieces
from .table import Row, Table, has_text_name

# A workbook keeps its strings in one table, so it cannot be read a part at a time.
MAX_UNPACKED_MB = 1024

log = logging.getLogger("turk_tfidf")


def read(content: Content, step: int) -> Iterator[Piece]:
    with content.seekable() as file:
        try:
            _check_size(file, content.source.place)
            with CalamineWorkbook.from_filelike(file) as book:
                yield from in_pieces(_documents(book, content), step)
        except (CalamineError, zipfile.BadZipFile) as error:
            if "password" in str(error).lower():
                cause = "protected by a password. Save a copy without one."
                raise InputError(f"{content.source.place}: {cause}") from None
            raise damaged(content.source.place, error) from None


def _check_size(file: IO[bytes], place: str) -> None:
    if zipfile.is_zipfile(file):
        entries = zipfile.ZipFile(file).infolist()
        unpacked = sum(entry.file_size for entry in entries)
        check_unpacking(place, sum(entry.compress_size for entry in entries), unpacked)
        if unpacked > MAX_UNPACKED_MB * MEGABYTE:
            raise InputError(
                f"{place}: past the limit of {MAX_UNPACKED_MB} MB for an unpacked workbook. "
                "Save it as CSV, which has no limit."
            )
    file.seek(0)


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
            rows = (Row(n, list(map(_cell, row))) for n, row in enumerate(sheet.iter_rows(), 1))
            try:
                tables[name] = Table(rows, replace(layout, place=where), "\t")
            except InputError as error:
                errors[name] = error

    # Every sheet with a text column is read, as when each month has its own. The rest are notes.
    headers = {name: table.header or Row(0, []) for name, table in tables.items()}
    chosen = [name for name, header in headers.items() if has_text_name(header, options)]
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


def _cell(value: Any) -> Any:
    # Excel has only one kind of number, and an id of 7 is not 7.0.
    return int(value) if isinstance(value, float) and value.is_integer() else value
