"""An opened source: unpacked within limits, and cut into blocks of whole lines."""

import bz2
import codecs
import gzip
import lzma
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import IO, Any, NamedTuple, cast

from ..errors import InputError
from .documents import MEGABYTE, BadRecord, ReadOptions
from .encoding import SAMPLE_BYTES, detect_encoding
from .sources import Source

# Text packs to a third or a tenth of its size, so only a file made to explode passes both of these.
FREELY_UNPACKED_BYTES = 256 * MEGABYTE
MAX_UNPACKING_RATIO = 200

_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    **{b"BZh%d1AY" % level: bz2.open for level in range(1, 10)},
}
DAMAGE = (
    *(EOFError, OSError, UnicodeError, NotImplementedError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile),
)


class Block(NamedTuple):
    """Whole lines. `offset` counts bytes from the start of the content."""

    data: bytes
    offset: int
    first_line: int


def check_unpacking(place: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREELY_UNPACKED_BYTES, packed * MAX_UNPACKING_RATIO):
        raise InputError(
            f"{place}: unpacks to over {MAX_UNPACKING_RATIO} times its size, which is past the "
            "limit. If you trust the file, unpack it first."
        )


def damaged(place: str, error: BaseException) -> InputError:
    return InputError(f"{place}: damaged or cut short ({error}). Copy or save the file again.")


class Content:
    """Reads forward only, so a pipe serves as well as a file."""

    def __init__(self, source: Source, file: IO[bytes], options: ReadOptions, step: int) -> None:
        self.source, self.options, self._step = source, options, step
        self._file, self.bytes_read, self._unpacked = file, 0, 0
        try:
            magic = cast(Any, file).peek(8)
        except DAMAGE as error:
            raise damaged(source.place, error) from None
        unpack = next((f for start, f in _UNPACKERS.items() if magic.startswith(start)), None)
        self._stream = unpack(cast(IO[bytes], self)) if unpack else self
        self.plain_path = None if unpack else source.path
        self.head = self._next(SAMPLE_BYTES)

    def read(self, size: int = -1) -> bytes:
        """The file's own bytes, counted for the unpacking limit and the progress bar."""
        data = self._file.read(size)
        self.bytes_read += len(data)
        return data

    def _next(self, size: int) -> bytes:
        try:
            data = self._stream.read(size)
        except DAMAGE as error:
            raise damaged(self.source.place, error) from None
        self._unpacked += len(data)
        check_unpacking(self.source.place, self.bytes_read, self._unpacked)
        return data

    def chunks(self) -> Iterator[bytes]:
        for start in range(0, len(self.head), self._step):
            yield self.head[start : start + self._step]
        # A terminal would wait for a second end-of-file key if asked again.
        while len(self.head) == SAMPLE_BYTES and (data := self._next(self._step)):
            yield data

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For the formats that keep their index at the end."""
        if self.plain_path:
            self._file.seek(0)
            yield self._file
        else:
            with tempfile.TemporaryFile() as copy:
                copy.writelines(self.chunks())
                copy.seek(0)
                yield copy

    @cached_property
    def encoding(self) -> str:
        return self.options.encoding or detect_encoding(self.head, self.source.place)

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

    def blocks(self) -> Iterator[Block | BadRecord]:
        """Blocks in `block_encoding`, and a bad record in place of a line past the limit."""
        rest, offset, line, skipping = b"", 0, 1, False
        for chunk in self._recoded() if self.is_wide else self.chunks():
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

    def _recoded(self) -> Iterator[bytes]:
        # Half a surrogate pair passes here, and is then reported with its line.
        decoder = codecs.getincrementaldecoder(self.encoding)("surrogatepass")
        try:
            for chunk in self.chunks():
                yield decoder.decode(chunk).encode("utf-8", "surrogatepass")
            decoder.decode(b"", final=True)
        except UnicodeError as error:
            raise InputError(
                f"{self.source.place}: not valid {self.encoding} ({error}). "
                "Name the right --encoding."
            ) from None


def _count_lines(data: bytes) -> int:
    lone_returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    return data.count(b"\n") + lone_returns
