"""A text file with a document on each line."""

from collections.abc import Iterator

from ..content import Content
from ..documents import Item
from ..line_pieces import in_lines
from ..pieces import Piece
from ..records.layout import Layout


def read(content: Content, step: int) -> Iterator[Piece]:
    return in_lines(content, _parse)


def _parse(layout: Layout, text: str, number: int, line: int) -> list[Item]:
    return [layout.bare(text, line)]
