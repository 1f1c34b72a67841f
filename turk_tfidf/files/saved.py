"""The file format of saved corpora and document-frequency tables.

    magic | header size (8 bytes) | header (JSON) | arrays | CRC-32 of all before it (4 bytes)

Numbers are little-endian. The header holds the kind of file, that kind's version, its plain
values, and each array's type and place. Arrays start at multiples of 64 bytes, so that they can
be used straight from a memory map.
"""

import json
import mmap
import os
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..folders import user_path
from .documents import SAVED_MAGIC

_ALIGNMENT = 64
_HEADER_START = len(SAVED_MAGIC) + 8
_MALFORMED = (
    ArithmeticError, AttributeError, LookupError, RecursionError, SyntaxError, TypeError,
    ValueError, zlib.error,
)  # fmt: skip

Arrays = Mapping[str, NDArray[Any]]


def save(
    path: str | os.PathLike[str], kind: str, version: int, values: Mapping[str, Any], arrays: Arrays
) -> None:
    """Write one-dimensional arrays and JSON values. `path` is replaced whole or not at all."""
    from .saving import complete_file, refuse_to_overwrite  # loading has no need of the readers

    places, blocks, position = {}, [], 0
    for name, array in arrays.items():
        little = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
        places[name] = [little.dtype.str, len(little), position]
        padding = bytes(-little.nbytes % _ALIGNMENT)
        blocks += [little.data, memoryview(padding)]
        position += little.nbytes + len(padding)
    header = json.dumps({"kind": kind, "version": version, "values": values, "arrays": places})
    header += " " * (-(_HEADER_START + len(header)) % _ALIGNMENT)
    start = SAVED_MAGIC + len(header).to_bytes(8, "little") + header.encode("ascii")

    path = user_path(path)
    refuse_to_overwrite([path], [])
    try:
        with complete_file(path) as file:
            checksum = 0
            for block in [memoryview(start), *blocks]:
                file.write(block)
                checksum = zlib.crc32(block, checksum)
            file.write(checksum.to_bytes(4, "little"))
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror}). Check that the disk has room and that "
            "no other program has the file open."
        ) from error


def is_saved(path: str | os.PathLike[str]) -> bool:
    """Whether `path` is a file that starts as `save` starts its files."""
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        return file.read(len(SAVED_MAGIC)) == SAVED_MAGIC


@contextmanager
def load(
    path: str | os.PathLike[str], kind: str, newest: int
) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """The values and the read-only, memory-mapped arrays, which outlive the `with` block.

    If the block finds a part missing or malformed, the file is reported as damaged.
    """
    try:
        with user_path(path).open("rb") as file:
            if file.read(len(SAVED_MAGIC)) != SAVED_MAGIC:
                raise InputError(f"{path}: not a saved {kind}. Give a file that `save` wrote.")
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    damaged = InputError(f"{path}: the file is damaged. Restore it from a copy, or build it again.")
    if zlib.crc32(data[:-4]) != int.from_bytes(data[-4:], "little"):
        raise damaged
    try:
        start = _HEADER_START + int.from_bytes(data[len(SAVED_MAGIC) : _HEADER_START], "little")
        header = json.loads(bytes(data[_HEADER_START:start]))
        if header["kind"] != kind:
            raise InputError(f"holds a {header['kind']}, but a {kind} is needed here.")
        if header["version"] > newest:
            raise InputError(
                f"saved by a newer turk_tfidf (format {header['version']}; this release "
                f"reads up to {newest}). Upgrade turk_tfidf to open it."
            )
        arrays = {
            name: np.frombuffer(data, dtype, count, start + position)
            for name, (dtype, count, position) in header["arrays"].items()
        }
        yield header["values"], arrays
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except _MALFORMED as error:
        raise damaged from error


def pack(value: Any) -> NDArray[np.uint8]:
    """A long JSON value, such as a vocabulary, as a compressed array. It holds no dicts."""
    text = json.dumps(value, separators=(",", ":"), default=_tag_date)
    return np.frombuffer(zlib.compress(text.encode("ascii"), 3), np.uint8)


def unpack(array: NDArray[np.uint8]) -> Any:
    return json.loads(zlib.decompress(array.data), object_hook=_untag_date)


def _tag_date(value: date) -> dict[str, str]:
    return {"time" if isinstance(value, datetime) else "day": value.isoformat()}


def _untag_date(tagged: dict[str, str]) -> date:
    if "day" in tagged:
        return date.fromisoformat(tagged["day"])
    return datetime.fromisoformat(tagged["time"])


class Texts(Sequence[str]):
    """Texts that stay in the file, as UTF-8, until they are asked for."""

    def __init__(self, data: NDArray[np.uint8], offsets: NDArray[np.int64]) -> None:
        self.data, self.offsets = data, offsets

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Texts":
        if isinstance(texts, Texts):
            return texts
        encoded = [text.encode("utf-8", "surrogatepass") for text in texts]
        offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: Any) -> Any:
        start, end = self.offsets[row], self.offsets[row + 1]
        try:
            return str(self.data[start:end].data, "utf-8", "surrogatepass")
        except UnicodeDecodeError:
            raise InputError(f"Text {row} of the saved file is damaged. Build it again.") from None
