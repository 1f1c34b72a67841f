"""An opened source: unpacked within limits, and cut into blocks of whole lines."""

import bz2
import codecs
import gzip
import json
import lzma
import re
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from typing import IO, Any, NamedTuple, cast

from .archives import open_archive
from .documents import BadRecord, ReadOptions
from .encoding import SAMPLE_BYTES, bad_byte, detect_encoding
from .failures import RecordError, at
from .limits import MAX_UNPACKING_RATIO, check_tree, check_unpacking
from .sources import Source

_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    **{b"BZh%d1AY" % level: bz2.open for level in range(1, 10)},
}
# Characters for private use, since XML cannot hold what "surrogateescape" leaves for a bad byte.
_MARKS = {0xDC00 + byte: 0x10FE00 + byte for byte in range(0x80, 0x100)}
_MARK = re.compile("[\U0010fe80-\U0010feff]")


class Block(NamedTuple):
    """Whole lines. `offset` counts bytes from the start of the content."""

    data: bytes
    offset: int
    first_line: int


class Content(ExitStack):
    """Use it in a `with` block. It reads forward only, so a pipe serves as well as a file."""

    def __init__(self, source: Source, file: IO[bytes], options: ReadOptions, step: int) -> None:
        super().__init__()
        self.source, self.options, self._step = source, options, step
        self._file, self.bytes_read, self.unpacked = file, 0, 0
        self._is_marked = False
        magic = cast(Any, file).peek(8)
        unpack = next((f for start, f in _UNPACKERS.items() if magic.startswith(start)), None)
        if unpack and source.path:
            _refuse_early(source, unpack)
        self._stream = unpack(cast(IO[bytes], self)) if unpack else self
        self.plain_path = None if unpack else source.path
        self.head = self._next(SAMPLE_BYTES)

    def read(self, size: int = -1) -> bytes:
        """The file's own bytes, counted for the unpacking limit and the progress bar."""
        data = self._file.read(size)
        self.bytes_read += len(data)
        return data

    def _next(self, size: int) -> bytes:
        with at(self.source.place, zipfile.BadZipFile):
            data = self._stream.read(size)
            self.unpacked += len(data)
            check_unpacking(self.bytes_read, self.unpacked)
        return data

    def chunks(self) -> Iterator[bytes]:
        for start in range(0, len(self.head), self._step):
            yield self.head[start : start + self._step]
        # A terminal would wait for a second end-of-file key if asked again.
        while len(self.head) == SAMPLE_BYTES and (data := self._next(self._step)):
            yield data

    @cached_property
    def seekable(self) -> IO[bytes]:
        """For the formats that keep their index at the end."""
        if self.plain_path:
            return self._file
        copy = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        copy.writelines(self.chunks())
        return copy

    @cached_property
    def archive(self) -> zipfile.ZipFile:
        return open_archive(self.seekable)

    def whole(self, limit: int) -> bytes:
        """All the bytes, or just over `limit` of them."""
        if "seekable" in vars(self):
            self.seekable.seek(0)
            return self.seekable.read(min(limit + 1, self.source.size or limit + 1))
        data = bytearray()
        for chunk in self.chunks():
            data += chunk
            if len(data) > limit:
                break
        return bytes(data)

    @cached_property
    def encoding(self) -> str:
        return self.options.encoding or detect_encoding(self.head)

    @cached_property
    def sample(self) -> str:
        """The start of the text, for telling its format."""
        return self.head.decode(self.encoding, "replace").removeprefix("\ufeff")

    @cached_property
    def is_wide(self) -> bool:
        """Whether a byte that looks like a line break may be half of a letter."""
        return b"\r\n".decode(self.encoding, "replace") != "\r\n"

    @property
    def block_encoding(self) -> str:
        return "utf-8" if self.is_wide or self.encoding.lower() == "utf-8-sig" else self.encoding

    def texts(self) -> Iterator[str]:
        """The text a part at a time. A bad byte stays in it as a mark, for `flaw` to find."""
        decoder = codecs.getincrementaldecoder(self.block_encoding)("surrogateescape")
        for chunk in chain(self._narrow_chunks(), [b""]):
            check_tree(self.bytes_read, self.unpacked)
            text = decoder.decode(chunk, final=not chunk)
            try:
                text.encode()
            except UnicodeEncodeError:
                text, self._is_marked = text.translate(_MARKS), True
            if text:
                yield text

    def flaw(self, record: Any, line: int) -> BadRecord | None:
        """What a record that was parsed from `texts` is, if it holds a bad byte."""
        if self._is_marked and (
            mark := _MARK.search(text := json.dumps(record, ensure_ascii=False))
        ):
            shown = _MARK.sub(lambda byte: f"\\x{ord(byte[0]) & 0xFF:02x}", text)
            return BadRecord(self.source.place, line, bad_byte(ord(mark[0]), self.encoding), shown)
        return None

    def blocks(self) -> Iterator[Block | BadRecord]:
        """Blocks in `block_encoding`, and a bad record in place of a line past the limit."""
        rest, offset, line, skipping = b"", 0, 1, False
        for chunk in self._narrow_chunks():
            data = rest + chunk
            if skipping or len(data) > self.options.max_bytes:
                end = len(data.partition(b"\n")[0].partition(b"\r")[0])
                if not skipping and end > self.options.max_bytes:
                    yield BadRecord(self.source.place, line, self.options.too_long)
                    skipping = True
                if skipping:
                    skipping, offset, data = end == len(data), offset + end, data[end:]
            # A carriage return at the very end may be half of a line break.
            cut = data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -1) + 1
            whole, rest = data[:cut], data[cut:]
            if whole:
                yield Block(whole, offset, line)
                offset, line = offset + cut, line + _count_lines(whole)
        if rest:
            yield Block(rest, offset, line)

    def _narrow_chunks(self) -> Iterator[bytes]:
        if not self.is_wide:
            yield from self.chunks()
            return
        # Half a surrogate pair passes here, and is then reported with its line.
        decoder = codecs.getincrementaldecoder(self.encoding)("surrogatepass")
        try:
            for chunk in self.chunks():
                if text := decoder.decode(chunk):
                    yield text.encode("utf-8", "surrogatepass")
        except UnicodeError as error:
            raise RecordError(
                f"not valid {self.encoding} ({error}). Name the right --encoding."
            ) from None
        if decoder.getstate()[0]:
            yield b"\xff"  # the file ends in half a letter, which spoils only its last record


def _refuse_early(source: Source, unpack: Callable[[IO[bytes]], Any]) -> None:
    """Unpack ahead while a file looks made to explode, which is far quicker than reading it."""
    with source.open() as file, unpack(file) as stream:
        unpacked = 0
        while data := stream.read(SAMPLE_BYTES):
            unpacked += len(data)
            check_unpacking(file.tell(), unpacked)
            if 4 * SAMPLE_BYTES <= unpacked < file.tell() * MAX_UNPACKING_RATIO // 10:
                return


def _count_lines(data: bytes) -> int:
    lone_returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    return data.count(b"\n") + lone_returns
