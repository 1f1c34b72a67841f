"""The one way in: any paths to pieces, and pieces to documents."""

import logging
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import InputError
from .archives import ZIP_DAMAGE, members
from .content import Content
from .damage import Damage, damaged_ids
from .documents import MEGABYTE, BadRecord, Document, ReadOptions
from .encoding import readable
from .failures import RecordError, at, unreadable
from .formats import BY_ENDING, Format, ending_of
from .pieces import Piece
from .readers.text import has_a_document_a_line
from .recognition import recognize
from .rejects import rejecting
from .saving import refuse_to_overwrite
from .sources import PathLike, Source, expand, files_like, find_sources, open_file
from .whole_files import Gathering, file_limit

# A longer text file in a folder may be a list of texts, and gets a look before it is handed on.
_LONG_ARTICLE_BYTES = 50_000

log = logging.getLogger("turk_tfidf")


def read_documents(
    paths: PathLike | Iterable[PathLike], *, rejects: PathLike | None = None, **options: Any
) -> Iterator[Document]:
    """The documents in files, folders or archives, in order, a few at a time. "-" is stdin.

    A bad record raises InputError, or goes to the JSON Lines file `rejects` if that is given.
    `options` are the command's, such as `text_column="Haber"` or `lines=True`.
    """
    reader = Reader(paths, ReadOptions(**options))
    refuse_to_overwrite([rejects], reader.files([rejects]))
    return reader.documents(rejects)


class Reader:
    """An input. Reading it again gives the same pieces, unless it comes through a pipe."""

    def __init__(self, paths: PathLike | Iterable[PathLike], options: ReadOptions) -> None:
        self.paths, self.options = expand(paths), options
        self._any_name = options.input_format is not None
        self._finished_bytes, self._advised = 0, False
        self._content: Content | None = None
        self._copies: dict[str, Path] = {}

    def sources(self, *, quiet: bool = True) -> Iterator[Source]:
        try:
            for source in find_sources(self.paths, any_name=self._any_name, quiet=quiet):
                copy = self._copies.get(source.place)
                yield source._replace(opener=partial(open_file, copy)) if copy else source
        except OSError as error:
            raise InputError(f"{readable(str(error.filename))}: {unreadable(error)}") from None

    def allow_second_reading(self, folder: Path) -> None:
        """Keep what comes through pipes, for work that reads its input twice."""
        for source in self.sources():
            if source.path is None and source.place not in self._copies:
                copy = folder / f"pipe{len(self._copies)}"
                with source.open() as pipe, copy.open("wb") as file:
                    shutil.copyfileobj(pipe, file)
                self._copies[source.place] = copy

    def files(self, outputs: Iterable[PathLike | None] | None = None) -> Iterator[PathLike]:
        """Given `outputs`, a folder gives only the files that could be one of them."""
        if outputs is None:
            return (source.path for source in self.sources() if source.path)
        return files_like(self.paths, [output for output in outputs if output], self._any_name)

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
        self._finished_bytes, self._advised = 0, False
        gathering = Gathering(self.options, step)
        for source in self.sources(quiet=False):
            if source.path and (kind := self._plainly_whole(source)):
                yield from gathering.add(kind, source, source.path)
            else:
                yield from self._read(source, step, gathering, in_archive=False)
            self._finished_bytes, self._content = self._finished_bytes + source.size, None
        yield from gathering.flush()

    def _plainly_whole(self, source: Source) -> Format | None:
        """The format of one article among many, which its name alone tells."""
        kind = BY_ENDING.get(ending_of(source.name)) if source.listed else None
        if not (kind and kind.whole and self.options.input_format in (None, kind.name)):
            return None
        return None if kind.name == "text" and source.size > _LONG_ARTICLE_BYTES else kind

    def _read(
        self, source: Source, step: int, gathering: Gathering, *, in_archive: bool
    ) -> Iterator[Piece]:
        with (
            at(source.place, zipfile.BadZipFile),
            source.open() as file,
            Content(source, file, self.options, step) as content,
        ):
            self._content = self._content or content
            kind = recognize(content)
            if kind is None:
                if in_archive:
                    raise RecordError("an archive in an archive. Unpack the outer one.")
                yield from self._read_archive(content, step, gathering)
            elif not kind.whole:
                yield from gathering.flush()
                yield from kind.reader(source.place).read(content, step)
            else:
                data = content.whole(file_limit(kind, self.options))
                if kind.name == "text":
                    # An empty file among others keeps its row, but on its own it is no input.
                    if source.alone and data == content.head and not content.sample.strip():
                        return
                    self._advise_lines(source, data)
                yield from gathering.add(kind, source, data)

    def _advise_lines(self, source: Source, data: bytes) -> None:
        if self._advised or self.options.input_format or len(data) > self.options.max_bytes:
            return
        if has_a_document_a_line(data, among_others=not source.alone):
            self._advised = True
            log.warning(
                f"{source.place}: read as one document. If each line is a document, add --lines."
            )

    def _read_archive(self, content: Content, step: int, gathering: Gathering) -> Iterator[Piece]:
        for member in members(content.archive, content.source, any_name=self._any_name):
            if kind := self._plainly_whole(member):
                with at(member.place, *ZIP_DAMAGE), member.open() as file:
                    data = file.read(min(member.size, file_limit(kind, self.options)) + 1)
                pieces: Iterable[Piece] = gathering.add(kind, member, data)
            else:
                pieces = self._read(member, step, gathering, in_archive=True)
            for piece in pieces:
                content.bytes_read = content.seekable.tell()
                yield piece
