"""What a workbook will take in memory, found before the library that loads it can run out.

That library holds a sheet as one rectangle, with its own copy of a text in each cell that has it.
"""

import re
from collections.abc import Iterator
from math import prod
from typing import IO
from zipfile import ZipFile

from .archives import open_archive
from .documents import MEGABYTE
from .failures import RecordError
from .limits import MAX_WHOLE_MB, check_unpacking

_FREE_CELLS = 10_000_000
_MOST_CELLS_FOR_A_FILLED_ONE = 20
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>/]*>(?!</)')
_SHARED_TEXT = re.compile(rb' t="s"[^>/]*>\s*<(?:\w+:)?v>(\d+)')
_TEXT_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")
_ODS_REPEATS = re.compile(rb'number-(?:rows|columns)-repeated="(\d+)"[^>/]*>')


def check_workbook(file: IO[bytes]) -> None:
    archive, packed = open_archive(file), file.seek(0, 2)
    size = sum(entry.file_size for entry in archive.infolist())
    if size <= MAX_WHOLE_MB * MEGABYTE:
        size = max(size, sum(_sizes_of_texts(archive)))
    check_unpacking(packed, size, "save it as CSV")
    if size > MAX_WHOLE_MB * MEGABYTE:
        raise RecordError(
            f"past the limit of {MAX_WHOLE_MB} MB for an unpacked workbook. "
            "Save it as CSV, which has no limit."
        )


def _parts(archive: ZipFile, name: str, end: bytes) -> Iterator[bytes]:
    rest = b""
    with archive.open(name) as file:
        while data := file.read(max(MEGABYTE, len(rest))):
            whole, found, rest = (rest + data).rpartition(end)
            yield whole + found
    yield rest


def _sizes_of_texts(archive: ZipFile) -> Iterator[int]:
    names = archive.namelist()
    lengths: list[int] = []
    for name in names:
        if name.lower() == "xl/sharedstrings.xml":
            for part in _parts(archive, name, b"si>"):
                lengths += map(len, _TEXT_END.split(part)[:-1])
    for name in names:
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            yield _measure_sheet(archive, name, lengths)
        elif name == "content.xml":
            yield from map(_ods_size, _parts(archive, name, b"</table:table-row>"))


def _measure_sheet(archive: ZipFile, name: str, lengths: list[int]) -> int:
    size, filled, last_row, last_column = 0, 0, 0, b""
    for part in _parts(archive, name, b"row>"):
        size += sum(lengths[n] for n in map(int, _SHARED_TEXT.findall(part)) if n < len(lengths))
        if cells := _FILLED_CELL.findall(part):
            columns, rows = zip(*cells, strict=True)
            filled, last_row = filled + len(cells), max(last_row, *map(int, set(rows)))
            last_column = max(last_column, *set(columns), key=_column_number)
    if last_row * _column_number(last_column) > max(
        _FREE_CELLS, filled * _MOST_CELLS_FOR_A_FILLED_ONE
    ):
        raise RecordError(
            f"a sheet reaches to {last_column.decode()}{last_row} with only {filled:,} filled "
            "cells, which is past the limit for empty ones. Delete the cells far from the table "
            "(Ctrl+End leads there), or copy the table to a new workbook."
        )
    return size


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1][:4]))


def _ods_size(part: bytes) -> int:
    """At most: OpenDocument writes a run of equal rows or cells once, with a count."""
    size = 0
    for row in part.split(b"</table:table-row>"):
        if b"office:value-type" in row:
            row = row[row.rfind(b"<table:table-row") :]
            size += len(row) * prod(sorted(map(int, _ODS_REPEATS.findall(row)))[-2:])
    return size
