"""What the readers take and give."""

import math
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..errors import InputError
from .formats import FORMATS

OutputFormat = Literal["table", "jsonl", "json", "csv", "tsv", "xlsx", "parquet", "txt", "fasttext"]
MEGABYTE = 1 << 20


class Document(NamedTuple):
    """`columns` holds the rest of the record under the user's own names, title and label too."""

    id: Any
    text: str
    title: str | None
    label: str | None
    columns: dict[str, Any]


class BadRecord(NamedTuple):
    """A part of the input that is no document. It stops the run or goes to the rejects file."""

    file: str
    line: int | None
    reason: str
    record: str = ""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.reason}"


Item = Document | BadRecord


class WholeDocument(NamedTuple):
    """What a file that is one document holds."""

    text: str
    title: str | None = None
    date: str | None = None
    link: str | None = None
    notice: str | None = None  # of what could not be read


# Compared by identity, which is quick: it is part of a cache key for every record.
@dataclass(frozen=True, kw_only=True, eq=False)
class ReadOptions:
    """Whatever is left as None is found from the file. docs/files.md describes each option."""

    input_format: str | None = None
    lines: bool = False
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    text_column: str | None = None
    id_column: str | None = None
    title_column: str | None = None
    label_column: str | None = None
    max_document_mb: float = 10  # three very long novels; its keywords need under 2 GB of memory

    def __post_init__(self) -> None:
        if self.input_format not in (None, *FORMATS):
            choices = ", ".join(FORMATS)
            raise InputError(f'No input format is called "{self.input_format}". Use {choices}.')
        if self.lines:
            if self.input_format not in (None, "text", "lines"):
                raise InputError(f"--lines reads plain text, not {self.input_format}. Give one.")
            object.__setattr__(self, "input_format", "lines")
        if self.separator and self.separator.lower() in ("tab", "\\t"):
            object.__setattr__(self, "separator", "\t")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise InputError(f'"{self.separator}" cannot be a separator. Give one such as ";".')
        if not 0 < self.max_document_mb < math.inf or (self.header_row or 0) < 0:
            raise InputError(
                "--max-document-mb must be finite and above 0, --header-row 0 or more."
            )
        for option in ("sheet", "text_column", "id_column", "title_column", "label_column"):
            if not isinstance(name := getattr(self, option), str | None):
                raise InputError(f"{option}={name!r}: give the name as a string, not a position.")
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError:
            raise InputError(
                f'No encoding is called "{self.encoding}". Try utf-8, cp1254, cp857 or utf-16.'
            ) from None

    @property
    def max_bytes(self) -> int:
        return int(self.max_document_mb * MEGABYTE)

    @property
    def too_long(self) -> str:
        return (
            f"longer than the limit of {self.max_document_mb:g} MB for one document. "
            "Split it, or raise --max-document-mb."
        )
