"""A document on each line, as text or as JSON. The workers do the parsing."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..columns import SAMPLE_RECORDS, Layout
from ..content import Content
from ..documents import BadRecord, Item
from ..encoding import DecodingError, decode
from ..pieces import DOCUMENT_OVERHEAD, Parsed, Piece

# Not strict, so that a raw tab inside a text is no error.
DECODER = json.JSONDecoder(strict=False)
_BLANK = b" \t\r\n\x0b\x0c\x1a"
_BOM = b"\xef\xbb\xbf"


@dataclass(frozen=True)
class Lines:
    layout: Layout
    is_json: bool
    encoding: str
    data: bytes | tuple[Path, int, int]  # the lines, or their file, offset and length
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
            with path.open("rb") as file:
                file.seek(offset)
                data = file.read(length)
        filled = (pair for pair in enumerate(_split(data), self.first_line) if _is_filled(pair[1]))
        for number, (line, raw) in enumerate(filled, self.first_number):
            try:
                text = decode(raw, self.encoding)
                if self.is_json:
                    yield self.layout.document(DECODER.decode(text), number, line)
                else:
                    yield self.layout.bare(text, line)
            except (ValueError, RecursionError) as error:
                reason = str(error) if isinstance(error, DecodingError) else not_json(error)
                record = raw.decode(self.encoding, "backslashreplace")
                yield BadRecord(self.layout.place, line, reason, record)


def not_json(error: Exception) -> str:
    detail = str(error)
    if isinstance(error, json.JSONDecodeError):
        detail = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return f"not valid JSON ({detail}). Mend the record."


def _split(data: bytes) -> list[bytes]:
    # `split` is several times faster, and `splitlines` knows the other two kinds of line break.
    return data.splitlines() if b"\r" in data else data.split(b"\n")


def _is_filled(line: bytes) -> bool:
    return bool(line.removeprefix(_BOM).strip(_BLANK))


def read_text_lines(content: Content, step: int) -> Iterator[Piece]:
    return _read(content, is_json=False)


def read_json_lines(content: Content, step: int) -> Iterator[Piece]:
    return _read(content, is_json=True)


def _read(content: Content, *, is_json: bool) -> Iterator[Piece]:
    layout, number = Layout.of(content.source, content.options), 0
    if is_json:
        layout = layout.fitted(_records(content.sample.split("\n", SAMPLE_RECORDS)[:-1]))
    path = None if content.is_wide else content.plain_path
    for block in content.blocks():
        if isinstance(block, BadRecord):
            yield Parsed([block])
            number += 1
        elif not block.data.isspace():
            lines = list(filter(_is_filled, _split(block.data)))
            if is_json and layout.text_column is None:  # the sample held no whole record
                first = [line.decode(content.block_encoding, "replace") for line in lines[:9]]
                layout = layout.fitted(_records(first))
            data = (path, block.offset, len(block.data)) if path else block.data
            size = len(block.data) + DOCUMENT_OVERHEAD * len(lines)
            yield Lines(
                layout, is_json, content.block_encoding, data, block.first_line, number, size
            )
            number += len(lines)


def _records(lines: list[str]) -> list[object]:
    records = []
    for line in lines:
        # A bad line is reported when its turn comes.
        with suppress(ValueError, RecursionError):
            records.append(DECODER.decode(line.removeprefix("\ufeff")))
    return records
