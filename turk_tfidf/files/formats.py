"""The formats that can be read. A new one takes a module in `readers` and a line here."""

import re
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from ..errors import InputError


class Format(NamedTuple):
    """The module has `read(content, step)`, or for a `whole` format `extract(data, options)`."""

    name: str
    module: str
    endings: tuple[str, ...] = ()
    whole: bool = False  # the file is one document
    extra: bool = False  # its library comes with the "documents" extra
    # How it is told without a name, from the start of:
    magic: bytes | None = None  # its bytes
    member: str | None = None  # the name of a file inside it, where it is a zip
    opening: str | None = None  # its text

    @property
    def is_binary(self) -> bool:
        return bool(self.magic or self.member)

    def reader(self, place: str) -> ModuleType:
        """Loaded when used, since several bring large libraries."""
        try:
            return import_module(f".readers.{self.module}", __package__)
        except ImportError:
            if not self.extra:
                raise
            command = 'pip install "turk-tfidf[documents]"'
            raise InputError(
                f"{place}: reading {self.name} needs more libraries: {command}"
            ) from None


_WORKBOOK = rb"\xd0\xcf\x11\xe0|PK.{28}mimetypeapplication/vnd.oasis.opendocument.spreadsheet"
_JSON = r'\s*(\{\s*"|\[\s*(\{|\[\s*["\d{]|\]\s*$|"(\\.|[^"\\])*+"\s*(,|\]\s*$)))'
_PROLOGUE = r"\s*+(?><[?!](?!doctype html|--)[^>]*>\s*|<!--.*?-->\s*)*+"
_PAGE = rf"{_PROLOGUE}<(!doctype html|html)\b|From: <Saved by "
_FEED = rf"{_PROLOGUE}<(rss|(\w+:)?feed|rdf:RDF)\b"
_CUE = r"\s*(WEBVTT\b|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->)"

# Where two would fit a file, the earlier one is taken.
_ALL = (
    Format("text", "text", (".txt", ".text", ".md"), whole=True),
    Format("lines", "text_lines"),
    Format("csv", "delimited", (".csv",)),
    Format("tsv", "delimited", (".tsv", ".tab")),
    Format("xlsx", "excel", (".xlsx", ".xlsm", ".xls", ".ods"), magic=_WORKBOOK, member="xl/work"),
    Format("html-table", "html_table"),
    Format("json", "json_values", (".json",), opening=_JSON),
    Format("jsonl", "json_lines", (".jsonl", ".ndjson")),
    Format("parquet", "parquet", (".parquet", ".pq"), magic=b"PAR1"),
    Format("feed", "feed", (".rss", ".atom"), opening=_FEED),
    Format("html", "page", (".html", ".htm", ".mhtml"), whole=True, extra=True, opening=_PAGE),
    Format("xml", "xml_records", (".xml",), opening=r"\s*<\?xml"),
    Format("docx", "word", (".docx", ".docm"), whole=True, member="word/document"),
    Format("pdf", "pdf", (".pdf",), whole=True, extra=True, magic=rb"\s*%PDF-"),
    Format("subtitles", "subtitles", (".srt", ".vtt"), whole=True, opening=_CUE),
)
FORMATS = {each.name: each for each in _ALL}
BY_ENDING = {ending: each for each in _ALL for ending in each.endings}
ARCHIVE_ENDING = ".zip"
ENDINGS = (*BY_ENDING, ARCHIVE_ENDING)
_PACKED = (".gz", ".bz2", ".xz")
_DOTLESS = re.compile("ı|i̇")


def ending_of(name: str) -> str:
    """In lower case, also where a Turkish program made it capital: HABER.ZİP."""
    _, dot, ending = name.rpartition(".")
    if not dot or "/" in ending:
        return ""
    return "." + (ending.lower() if ending.isascii() else _DOTLESS.sub("i", ending.lower()))


def inner_ending(name: str) -> str:
    """The ending under any packing. Numbered parts, such as haber.001, have none."""
    if (ending := ending_of(name)) in _PACKED:
        ending = ending_of(name.rpartition(".")[0])
    return "" if ending[1:].isdigit() else ending


def has_known_name(name: str) -> bool:
    return (ending := inner_ending(name)) in BY_ENDING or ending in ("", ARCHIVE_ENDING)
