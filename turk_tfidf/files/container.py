"""The one layout of all that the package saves: users' indexes and tables, and its own.

    magic | header size (8 bytes) | header (JSON) | arrays | CRC-32 of all before it (4 bytes)

Numbers are little-endian. The header holds the kind of file, that kind's version, its plain
values, and each array's type, length and place. Arrays start at multiples of 64 bytes, so that
they can be used where they lie. Nothing here needs NumPy, as `terms` starts without it.
"""

import json
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

MAGIC = b"\x89TTFIDF\n"
_ALIGNMENT = 64
_HEADER_START = len(MAGIC) + 8


class Array(NamedTuple):
    """`dtype` is in NumPy's notation, whose digits are the bytes of one item: "<i4"."""

    dtype: str
    data: memoryview


class Contents(NamedTuple):
    kind: str
    version: int
    values: Mapping[str, Any]
    arrays: Mapping[str, Array]


def blocks_of(contents: Contents) -> Iterator[bytes | memoryview]:
    """The bytes of the file, piece by piece."""
    places, position = {}, 0
    blocks: list[bytes | memoryview] = []
    for name, (dtype, data) in contents.arrays.items():
        places[name] = [dtype, data.nbytes // _item_size(dtype), position]
        padding = bytes(-data.nbytes % _ALIGNMENT)
        blocks += [data, padding]
        position += data.nbytes + len(padding)
    header = json.dumps({**contents._asdict(), "arrays": places})
    header += " " * (-(_HEADER_START + len(header)) % _ALIGNMENT)
    checksum = 0
    for block in [MAGIC + len(header).to_bytes(8, "little") + header.encode("ascii"), *blocks]:
        yield block
        checksum = zlib.crc32(block, checksum)
    yield checksum.to_bytes(4, "little")


def is_intact(file: memoryview) -> bool:
    return zlib.crc32(file[:-4]) == int.from_bytes(file[-4:], "little")


def contents_of(file: memoryview) -> Contents:
    """The arrays are views of `file`."""
    start = _HEADER_START + int.from_bytes(file[len(MAGIC) : _HEADER_START], "little")
    header = json.loads(bytes(file[_HEADER_START:start]))
    arrays = {}
    for name, (dtype, count, position) in header["arrays"].items():
        size = count * _item_size(dtype)
        arrays[name] = Array(dtype, file[start + position :][:size])
        if arrays[name].data.nbytes != size:
            raise ValueError(f"the array {name} is cut short")
    return Contents(header["kind"], header["version"], header["values"], arrays)


def _item_size(dtype: str) -> int:
    return int(dtype[2:])
