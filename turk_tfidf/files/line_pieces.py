"""Runs of lines that are a record each. The workers decode and parse them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .content import Content
from .documents import BadRecord, Item
from .encoding import decode
from .failures import RecordError, at
from .pieces import DOCUMENT_OVERHEAD, Parsed, Piece
from .records.layout import Layout

# From the layout, a line's text, its number among the records and its number in the file.
Parse = Callable[[Layout, str, int, int], Iterable[Item]]

_BLANK = b" \t\r\n\x0b\x0c\x1a"
_BOM = b"\xef\xbb\xbf"


@dataclass(frozen=True)
class Lines:
    layout: Layout
    parse: Parse
    encoding: str
    data: bytes | tuple[str, int, int]  # the lines, or their file, offset and length
    first_line: int
    first_number: int
    size: int

    @property
    def carries_data(self) -> bool:
        return isinstance(self.data, bytes)

    def items(self) -> Iterator[Item]:
        if isinstance(self.data, bytes):
            data = self.data
        else:
            path, offset, length = self.data
            with at(self.layout.place), Path(path).open("rb") as file:
                file.seek(offset)
                data = file.read(length)
        lines = enumerate(_split(data), self.first_line)
        filled = ((line, raw) for line, raw in lines if raw and _is_filled(raw))
        for number, (line, raw) in enumerate(filled, self.first_number):
            try:
                yield from self.parse(self.layout, decode(raw, self.encoding), number, line)
            except RecordError as error:
                record = raw.decode(self.encoding, "backslashreplace")
                yield BadRecord(self.layout.place, line, error.reason, record)


def _split(data: bytes) -> list[bytes]:
    # `split` is several times faster, and `splitlines` knows the other two kinds of line break.
    return data.splitlines() if b"\r" in data else data.split(b"\n")


def _is_filled(line: bytes) -> bool:
    return bool(line.removeprefix(_BOM).strip(_BLANK))


def in_lines(
    content: Content, parse: Parse, fit: Callable[[Layout, list[bytes]], Layout] | None = None
) -> Iterator[Piece]:
    """`fit` is shown the lines of each block, until it has found the text's column."""
    layout, number = Layout.of(content.source, content.options), 0
    path = None if content.is_wide else content.plain_path
    for block in content.blocks():
        if isinstance(block, BadRecord):
            yield Parsed([block])
            number += 1
        elif not block.data.isspace():
            lines = list(filter(_is_filled, filter(None, _split(block.data))))
            if fit and layout.text_column is None:
                layout = fit(layout, lines)
            data = (path, block.offset, len(block.data)) if path else block.data
            size = len(block.data) + DOCUMENT_OVERHEAD * len(lines)
            yield Lines(layout, parse, content.block_encoding, data, block.first_line, number, size)
            number += len(lines)
