"""Files that are one document each. The workers open, decode and extract them."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .documents import MEGABYTE, BadRecord, Document, Item, ReadOptions, WholeDocument
from .failures import RecordError, unreadable
from .formats import FORMATS, Format
from .limits import MAX_WHOLE_MB
from .pieces import DOCUMENT_OVERHEAD, Parsed, Piece
from .sources import Source

log = logging.getLogger("turk_tfidf")


class WholeFile(NamedTuple):
    format: str
    place: str
    name: str
    label: str | None
    data: bytes | str  # its bytes, or its path


@dataclass(frozen=True)
class WholeFiles:
    files: list[WholeFile]
    options: ReadOptions
    size: int

    @property
    def carries_data(self) -> bool:
        return any(isinstance(file.data, bytes) for file in self.files)

    def items(self) -> Iterator[Item]:
        places = {file.format: file.place for file in self.files}
        readers = {name: FORMATS[name].reader(place) for name, place in places.items()}
        for kind, place, name, label, data in self.files:
            try:
                if isinstance(data, str):
                    with open(data, "rb", buffering=0) as file:  # noqa: PTH123
                        data = file.read()
                article = readers[kind].extract(data, self.options)
            except RecordError as error:
                yield BadRecord(place, error.line, error.reason)
            except OSError as error:
                yield BadRecord(place, None, unreadable(error))
            else:
                if article.notice:
                    log.warning(f"{place}: {article.notice}")
                yield _document(article, name, label)


def _document(article: WholeDocument, name: str, label: str | None) -> Document:
    text, title, date, link, _ = article
    columns = {"label": label} if label else {}
    if title or date or link:
        about = {"title": title, "date": date, "link": link}
        columns |= {key: value for key, value in about.items() if value}
    return Document(name, text, title, label, columns)


def file_limit(kind: Format, options: ReadOptions) -> int:
    """Pictures make up most of a PDF or a Word file, so their readers count the text itself."""
    return MAX_WHOLE_MB * MEGABYTE if kind.is_binary else options.max_bytes


class Gathering:
    """Puts small files together, since a piece for each would cost more than reading them."""

    def __init__(self, options: ReadOptions, step: int) -> None:
        self._options, self._step = options, step
        self._files: list[WholeFile] = []
        self._size = 0
        self._checked: set[str] = set()

    def add(self, kind: Format, source: Source, data: bytes | str) -> list[Piece]:
        """The pieces that are now ready."""
        if kind.name not in self._checked:
            kind.reader(source.place)  # a library that is missing is told before the work
            self._checked.add(kind.name)
        size = source.size if isinstance(data, str) else len(data)
        if size > file_limit(kind, self._options):
            reason = self._options.too_long
            if kind.is_binary:
                reason = f"past the limit of {MAX_WHOLE_MB} MB for such a file. Split it."
            elif kind.name == "text":
                reason += " If each line is a document, add --lines."
            return [*self.flush(), Parsed([BadRecord(source.place, None, reason)])]
        self._files.append(WholeFile(kind.name, source.place, source.name, source.label, data))
        self._size += size + DOCUMENT_OVERHEAD
        return self.flush() if self._size * 4 >= self._step else []

    def flush(self) -> list[Piece]:
        files, size = self._files, self._size
        self._files, self._size = [], 0
        return [WholeFiles(files, self._options, size)] if files else []
