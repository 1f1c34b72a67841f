"""A text file as one document."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...errors import InputError
from ..content import Content
from ..documents import BadRecord, Document, Item, ReadOptions
from ..encoding import DecodingError, decode, detect_encoding
from ..pieces import DOCUMENT_OVERHEAD, Parsed, Piece
from ..sources import Source


@dataclass(frozen=True)
class WholeFile:
    place: str
    name: str
    label: str | None
    encoding: str | None
    data: bytes | Path
    size: int

    @property
    def carries_data(self) -> bool:
        return isinstance(self.data, bytes)

    def items(self) -> list[Item]:
        try:
            data = self.data if isinstance(self.data, bytes) else self.data.read_bytes()
            text = decode(data, self.encoding or detect_encoding(data, self.place))
        except DecodingError as error:
            return [BadRecord(self.place, error.line, str(error))]
        except InputError as error:
            return [BadRecord(self.place, None, str(error).removeprefix(f"{self.place}: "))]
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        columns = {"label": self.label} if self.label else {}
        return [Document(self.name, text, None, self.label, columns)]


def whole_file(source: Source, data: bytes | Path, size: int, options: ReadOptions) -> Piece:
    if size > options.max_bytes:
        reason = f"{options.too_long} If each line is a document, add --lines."
        return Parsed([BadRecord(source.place, None, reason)])
    size += DOCUMENT_OVERHEAD
    return WholeFile(source.place, source.name, source.label, options.encoding, data, size)


def read(content: Content, step: int) -> Iterator[Piece]:
    data = bytearray()
    for chunk in content.chunks():
        data += chunk
        if len(data) > content.options.max_bytes:
            break
    source = content.source
    # An empty file among others keeps its row, but on its own it is an empty input.
    if not source.alone or len(data) > len(content.head) or content.sample.strip():
        yield whole_file(source, bytes(data), len(data), content.options)
