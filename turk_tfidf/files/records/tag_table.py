"""A list of tags that was exported as a table, with a header, counts or other columns."""

import re

from .header import Row, holds_totals, is_value
from .names import plain

_TAG = re.compile(r"(etiket|tag|keyword|anahtar(kelime|sozcuk)|terim|term)(s|l[ae]r|adi|name)?")
_NAME = re.compile(r"ad|adi|isim|name")
_ALIAS = re.compile(r"(alias|synonym|takmaad|esanlam|esanlamli|digerad|kisaltma)(e?s|l[ae]r|i)?\d*")


def tag_columns(rows: list[list[str]]) -> list[list[str]]:
    """Each row's aliases and then its tag. A row that holds no tag is left empty."""
    rows = [[cell.strip(' "') for cell in row] for row in rows]
    filled = [n for n, row in enumerate(rows) if any(row)]
    for n in filled[:3]:  # a title may stand above the header
        names = list(map(plain, rows[n]))
        tags = [at for at, name in enumerate(names) if _TAG.fullmatch(name)]
        if sum(map(bool, names)) > 1:
            tags = tags or [at for at, name in enumerate(names) if _NAME.fullmatch(name)]
        if tags and (n == filled[0] or any(names[1:])):
            kept = [at for at, name in enumerate(names) if _ALIAS.fullmatch(name)] + tags[:1]
            return [_cells(row, kept) if m > n else [] for m, row in enumerate(rows)]
        if any(names[1:]):
            break
    # Without a header, a column of numbers holds counts. On its own, 1915 is a tag.
    wide = [rows[n] for n in filled if sum(map(bool, rows[n])) > 1]
    width = max(map(len, wide), default=0)
    numbers = _columns_of_numbers(wide, width)
    if not numbers and len(wide) > 2 and (numbers := _columns_of_numbers(wide[1:], width)):
        wide[0].clear()  # a header in words of its own
    if len(numbers) in (0, width):
        return rows
    return [_cells(row, [at for at in range(width) if at not in numbers]) for row in rows]


def _columns_of_numbers(rows: list[list[str]], width: int) -> list[int]:
    columns = [[cell for row in rows for cell in row[at : at + 1] if cell] for at in range(width)]
    return [at for at, cells in enumerate(columns) if cells and all(map(is_value, cells))]


def _cells(row: list[str], kept: list[int]) -> list[str]:
    if not any(row) or (any(row[1:]) and holds_totals(Row(0, row))):
        return []
    return [row[at] for at in kept if at < len(row)]
