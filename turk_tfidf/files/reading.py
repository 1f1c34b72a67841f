"""The one way in: any paths to pieces, and pieces to documents."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import InputError
from . import container
from .content import DAMAGE, Content, check_unpacking, damaged
from .damage import Damage, damaged_ids
from .documents import MEGABYTE, BadRecord, Document, ReadOptions
from .encoding import readable
from .pieces import Piece
from .readers.delimited import starts_with_header
from .readers.json_values import unwrap
from .readers.lines import DECODER
from .readers.text import whole_file
from .rejects import rejecting
from .saving import refuse_to_overwrite
from .sources import (
    PathLike,
    Source,
    expand,
    find_sources,
    format_of,
    members,
    open_archive,
    open_file,
)

# Module and function. They load when used, since two of them bring large libraries.
_READERS = {
    "text": "text.read",
    "lines": "lines.read_text_lines",
    "jsonl": "lines.read_json_lines",
    "json": "json_values.read",
    "csv": "delimited.read",
    "tsv": "delimited.read",
    "xlsx": "excel.read",
    "parquet": "parquet.read",
}
_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*(\{|\]\s*$|"(\\.|[^"\\])*"\s*(,|\]\s*$)))')


def read_documents(
    paths: PathLike | Iterable[PathLike], *, rejects: PathLike | None = None, **options: Any
) -> Iterator[Document]:
    """The documents in files, folders or archives, in order, a few at a time. "-" is stdin.

    A bad record raises InputError, or goes to the JSON Lines file `rejects` if that is given.
    `options` are the fields of `ReadOptions`, such as `text_column="Haber"`.
    """
    reader = Reader(paths, ReadOptions(**options))
    refuse_to_overwrite([rejects], reader.files())
    return reader.documents(rejects)


class Reader:
    """An input. Reading it again gives the same pieces, unless it comes through a pipe."""

    def __init__(self, paths: PathLike | Iterable[PathLike], options: ReadOptions) -> None:
        self.paths, self.options = expand(paths), options
        self._any_name = options.input_format is not None
        self._finished_bytes = 0
        self._content: Content | None = None
        self._copies: dict[str, Path] = {}

    def sources(self, *, quiet: bool = True) -> Iterator[Source]:
        try:
            for source in find_sources(self.paths, any_name=self._any_name, quiet=quiet):
                copy = self._copies.get(source.place)
                yield replace(source, open=partial(open_file, copy)) if copy else source
        except OSError as error:
            raise _unreadable(readable(str(error.filename)), error) from None

    def allow_second_reading(self, folder: Path) -> None:
        """Keep what comes through pipes, for work that reads its input twice."""
        for source in self.sources():
            if source.path is None and source.place not in self._copies:
                copy = folder / f"pipe{len(self._copies)}"
                with source.open() as pipe, copy.open("wb") as file:
                    shutil.copyfileobj(pipe, file)
                self._copies[source.place] = copy

    def files(self) -> Iterator[PathLike]:
        return (source.path for source in self.sources() if source.path)

    @property
    def position(self) -> int:
        """How many bytes of the files, as they lie on disk, have been read."""
        return self._finished_bytes + (self._content.bytes_read if self._content else 0)

    def empty(self) -> InputError:
        names = ", ".join("standard input" if p == "-" else readable(p) for p in self.paths[:3])
        return InputError(f"{names}: no documents found. Check that the input is not empty.")

    def documents(self, rejects: PathLike | None = None) -> Iterator[Document]:
        found, damage = False, Damage()
        with rejecting(rejects) as reject:
            for piece in self.pieces(MEGABYTE):
                items = list(piece.items())
                damage.add(damaged_ids(items))
                for item in items:
                    if isinstance(item, BadRecord):
                        reject(item)
                    else:
                        found = True
                        yield item
        damage.report()
        if not found:
            raise self.empty()

    def pieces(self, step: int) -> Iterator[Piece]:
        """Pieces of at most about `step` bytes, but never a part of a document."""
        self._finished_bytes = 0
        for source in self.sources(quiet=False):
            yield from self._read(source, step, in_archive=False)
            self._finished_bytes, self._content = self._finished_bytes + source.size, None

    def _read(self, source: Source, step: int, *, in_archive: bool) -> Iterator[Piece]:
        as_text = self.options.input_format in (None, "text")
        if source.listed and source.path and as_text and source.name.lower().endswith(".txt"):
            # The usual folder of articles: left for the workers to open.
            yield whole_file(source, source.path, source.size, self.options)
            return
        try:
            opened = source.open()
        except DAMAGE as error:
            raise _unreadable(source.place, error) from None
        with opened as file:
            content = Content(source, file, self.options, step)
            self._content = self._content or content
            kind = _format(content)
            if kind == "zip":
                yield from self._read_archive(content, step, in_archive)
            else:
                yield from _reader(kind)(content, step)

    def _read_archive(self, content: Content, step: int, in_archive: bool) -> Iterator[Piece]:
        source = content.source
        with content.seekable() as file:
            try:
                archive = open_archive(file)
            except DAMAGE as error:
                raise damaged(source.place, error) from None
            if in_archive:
                raise InputError(f"{source.place}: an archive in an archive. Unpack the outer one.")
            if "[Content_Types].xml" in archive.namelist():
                raise InputError(f"{source.place}: an Office document. Save it as plain text.")
            unpacked = sum(entry.file_size for entry in archive.infolist())
            check_unpacking(source.place, file.seek(0, 2), unpacked)
            for member in members(archive, source, any_name=self._any_name):
                for piece in self._read(member, step, in_archive=True):
                    content.bytes_read = file.tell()
                    yield piece


def _reader(kind: str) -> Callable[[Content, int], Iterator[Piece]]:
    module, function = _READERS[kind].split(".")
    return getattr(import_module(f".readers.{module}", __package__), function)  # type: ignore[no-any-return]


def _unreadable(place: str, error: BaseException) -> InputError:
    cause = getattr(error, "strerror", None) or error
    return InputError(f"{place}: cannot be read ({cause}). Close it elsewhere, or check access.")


def _format(content: Content) -> str:
    """By the first bytes where they tell, since a pipe has no name and a name can be wrong."""
    source, options, head = content.source, content.options, content.head
    named = format_of(source.name)
    kind = options.input_format or named
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        is_workbook = named != "zip" and (kind == "xlsx" or b"xl/workbook." in head)
        return "xlsx" if is_workbook else "zip"
    if head.startswith(b"PAR1"):
        return "parquet"
    if head.startswith(container.MAGIC):
        raise InputError(
            f"{source.place}: a saved index, table or model. Give the documents themselves here."
        )
    if not head:
        return "text" if kind in ("text", None) else "lines"
    if head.startswith(b"%PDF-"):
        raise InputError(f"{source.place}: a PDF. Save its text as a text file first.")
    if kind in ("text", None) and not options.input_format and not (source.listed and kind):
        if _JSON_START.match(content.sample):
            kind = "jsonl"
        elif starts_with_header(content.sample, options):
            kind = "csv"
    if kind in ("json", "jsonl"):
        return "jsonl" if _is_json_lines(content, kind) else "json"
    return kind or "text"


def _is_json_lines(content: Content, kind: str) -> bool:
    first, _, rest = content.sample.lstrip().partition("\n")
    if first.strip() == "{" or (
        first.startswith("[") and not (first.strip().endswith("]") and rest.strip())
    ):
        return False
    with suppress(ValueError, RecursionError):
        value = DECODER.decode(first)
        return bool(rest.strip()) or unwrap(value, content.options) == [value]
    # A broken first line, or one that is longer than the sample.
    return kind == "jsonl"
