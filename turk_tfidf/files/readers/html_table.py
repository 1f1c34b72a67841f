"""A table in HTML, or in Excel 2003's XML, as web sites offer them under the name .xls."""

from collections.abc import Iterator
from itertools import count

from ..content import Content
from ..documents import MEGABYTE, BadRecord
from ..failures import RecordError
from ..limits import MAX_TREE_MB
from ..markup import Element, parse_html, visible_text
from ..pieces import Piece, in_pieces
from ..records.header import Row
from ..records.layout import Layout
from ..records.table import Table

_MOST_COLUMNS = 1000


def read(content: Content, step: int) -> Iterator[Piece]:
    parts = []
    for text in content.texts():
        parts.append(text)
        if content.unpacked > MAX_TREE_MB * MEGABYTE // 2:
            raise RecordError(f"past the limit of {MAX_TREE_MB // 2} MB. Save it as CSV.")
    root = parse_html("".join(parts))
    found = [] if root is None else list(root.iter("tr", "row"))
    if not found:
        raise RecordError("holds no table. If it is a web page, add --input-format html.")
    cells = enumerate(map(_cells, found), 1)
    rows: Iterator[Row | BadRecord] = (content.flaw(row, n) or Row(n, row) for n, row in cells)
    table = Table(rows, Layout.of(content.source, content.options))
    return in_pieces(table.documents(count()), step)


def _cells(row: Element) -> list[str]:
    cells: list[str] = []
    for cell in row.iterchildren("td", "th", "cell"):
        cells += [""] * (_number(cell, "ss:index") - 1 - len(cells))
        cells += [visible_text(cell), *[""] * (_number(cell, "colspan") - 1)]
    return cells


def _number(cell: Element, attribute: str) -> int:
    value = cell.get(attribute, "")
    return min(int(value[:9]), _MOST_COLUMNS) if value.isdecimal() else 1
