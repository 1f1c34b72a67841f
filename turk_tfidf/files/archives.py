"""Zip archives."""

import copy
import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from .failures import RecordError, damaged, explained
from .limits import check_unpacking
from .sources import Source, holds_page_parts, is_litter, subfolder, wanted

# zipfile takes a damaged field for a feature that it lacks, or for a place to seek to.
ZIP_DAMAGE = (zipfile.BadZipFile, NotImplementedError, ValueError, RuntimeError, OverflowError)
_DEFLATE64 = 9


def open_archive(file: IO[bytes]) -> zipfile.ZipFile:
    with explained(*ZIP_DAMAGE):
        try:
            archive = zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            # Explorer on Turkish Windows writes names in the DOS code page.
            archive = zipfile.ZipFile(file, metadata_encoding="cp857")
    check_unpacking(file.seek(0, 2), sum(entry.file_size for entry in archive.infolist()))
    return archive


def members(archive: zipfile.ZipFile, source: Source, *, any_name: bool) -> Iterator[Source]:
    """An archive's files, as if it were the folder that it was made from."""
    entries = [(info.filename.replace("\\", "/"), info) for info in archive.infolist()]
    entries.sort(key=lambda entry: entry[0].split("/"))
    exists = {name for name, _ in entries}.__contains__
    files = (
        (name, info)
        for name, info in entries
        if not name.endswith("/")
        and not any(map(is_litter, name.removeprefix("./").split("/")))
        and not holds_page_parts(name.rpartition("/")[0], exists)
    )
    entries = list(wanted(files, source.place, any_name, quiet=False))
    tops = {subfolder(name) for name, _ in entries}
    wrapped = len(tops) == 1 and None not in tops
    for name, info in entries:
        inner = unicodedata.normalize("NFC", name.partition("/")[2] if wrapped else name)
        if info.flag_bits & 1:
            raise RecordError("protected by a password. Unpack it first.")
        yield Source(
            place=f"{source.place}/{name}",
            name=inner if source.alone else f"{source.name}/{inner}",
            size=info.file_size,
            label=subfolder(inner) or source.label,
            alone=source.alone and len(entries) == 1,
            listed=source.listed or len(entries) > 1,
            opener=partial(_open_member, archive, info),
        )


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_type == _DEFLATE64:
        return io.BufferedReader(_Deflate64(archive, info))
    try:
        return archive.open(info)
    except NotImplementedError as error:
        raise RecordError(f"packed in a way that cannot be read ({error}). Unpack it.") from None
    except ZIP_DAMAGE as error:
        raise RecordError(damaged(error)) from None


class _Deflate64(io.RawIOBase):
    """How Explorer packs files of over 2 GB, which zipfile cannot unpack."""

    def __init__(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> None:
        from inflate64 import Inflater

        as_it_lies = copy.copy(info)
        as_it_lies.compress_type, as_it_lies.file_size = zipfile.ZIP_STORED, info.compress_size
        del as_it_lies.CRC  # which is that of the unpacked bytes, and is checked below
        self._packed, self._inflater = _open_member(archive, as_it_lies), Inflater()
        self._info, self._ready, self._size, self._checksum = info, io.BytesIO(), 0, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._ready.readinto(buffer)):
            # Little at a time, as each byte may stand for 30,000.
            packed = self._packed.read(2048)
            with explained(ValueError):
                data = self._inflater.inflate(packed) if packed else b""
            self._size, self._checksum = self._size + len(data), zlib.crc32(data, self._checksum)
            if self._size > self._info.file_size or not (
                packed or self._checksum == self._info.CRC
            ):
                raise RecordError(damaged("a wrong checksum"))
            if not packed:
                break
            self._ready = io.BytesIO(data)
        return count
