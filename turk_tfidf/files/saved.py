"""Saved corpora, frequency tables and rankers: NumPy arrays in the layout of container.py."""

import json
import os
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from . import container
from .paths import user_path

_MALFORMED = (
    ArithmeticError, AttributeError, LookupError, RecursionError, SyntaxError, TypeError,
    ValueError, zlib.error,
)  # fmt: skip

_CHECKSUM_BYTES = 4

Arrays = Mapping[str, NDArray[Any]]


class Origin(NamedTuple):
    """The file that a corpus or table was loaded from, as it was then."""

    path: Path
    checksum: bytes | None
    documents: int

    @classmethod
    def of(cls, path: str | os.PathLike[str], documents: int = 0) -> "Origin":
        real = user_path(path).resolve()
        try:
            with real.open("rb") as file:
                file.seek(-_CHECKSUM_BYTES, os.SEEK_END)
                return cls(real, file.read(), documents)
        except OSError:
            return cls(real, None, documents)


def update(
    path: str | os.PathLike[str], origin: Origin | None, documents: int, write: Callable[[], None]
) -> Origin | None:
    """Call `write`, and give the origin from then on.

    Of two programs that each load a file, add documents and save, the later is refused.
    """
    from .locking import sole_writer

    with sole_writer(path):
        now = Origin.of(path)
        if origin is None or origin.path != now.path:
            write()
            return origin
        if documents != origin.documents and now.checksum not in (None, origin.checksum):
            raise InputError(
                f"{path}: has changed since it was loaded, and saving would undo that. Load it "
                "again and add your documents to that, or save under another name."
            )
        write()
        return Origin.of(path, documents)


def save(
    path: str | os.PathLike[str], kind: str, version: int, values: Mapping[str, Any], arrays: Arrays
) -> None:
    """Write one-dimensional arrays and JSON values. `path` is replaced whole or not at all."""
    from .saving import complete_file, refuse_to_overwrite  # loading has no need of the readers

    little = {n: np.ascontiguousarray(a, a.dtype.newbyteorder("<")) for n, a in arrays.items()}
    stored = {name: container.Array(array.dtype.str, array.data) for name, array in little.items()}
    path = user_path(path)
    refuse_to_overwrite([path], [])
    try:
        with complete_file(path) as file:
            file.writelines(container.blocks_of(container.Contents(kind, version, values, stored)))
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror}). Check that the disk has room and that "
            "no other program has the file open."
        ) from error


def is_saved(path: str | os.PathLike[str]) -> bool:
    """Whether `path` is a file that starts as `save` starts its files."""
    if not user_path(path).is_file():
        return False
    with user_path(path).open("rb") as file:
        return file.read(len(container.MAGIC)) == container.MAGIC


@contextmanager
def load(
    path: str | os.PathLike[str], kind: str, newest: int
) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """The values and the read-only arrays, which outlive the `with` block.

    If the block finds a part missing or malformed, the file is reported as damaged.
    """
    try:
        with user_path(path).open("rb") as file:
            if file.read(len(container.MAGIC)) != container.MAGIC:
                raise InputError(f"{path}: not a saved {kind}. Give a file that `save` wrote.")
            # Not mapped: a file copied over a mapped one kills the process, and Windows lets
            # nobody replace it. The checksum reads every byte anyway.
            file.seek(0)
            whole = np.empty(os.fstat(file.fileno()).st_size, np.uint8)
            data = whole.data[: file.readinto(whole.data)].toreadonly()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    damaged = InputError(f"{path}: the file is damaged. Restore it from a copy, or build it again.")
    if not container.is_intact(data):
        raise damaged
    try:
        found = container.contents_of(data)
        if found.kind != kind:
            raise InputError(f"holds a {found.kind}, but a {kind} is needed here.")
        if found.version > newest:
            raise InputError(
                f"saved by a newer turk_tfidf (format {found.version}; this release "
                f"reads up to {newest}). Upgrade turk_tfidf to open it."
            )
        arrays = {name: np.frombuffer(a.data, a.dtype) for name, a in found.arrays.items()}
        yield dict(found.values), arrays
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


class SavedTexts(Sequence[str]):
    """Texts that stay as the file's UTF-8 until they are asked for."""

    def __init__(self, data: NDArray[np.uint8], offsets: NDArray[np.int64]) -> None:
        self.data, self.offsets = data, offsets

    @classmethod
    def of(cls, texts: Sequence[str]) -> "SavedTexts":
        if isinstance(texts, SavedTexts):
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
