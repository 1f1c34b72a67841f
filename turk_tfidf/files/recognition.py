"""Which format a file has: by its first bytes where they tell, since a name can be wrong."""

import re

from . import container
from .content import Content
from .encoding import WIDE_MARKS
from .failures import RecordError, damaged
from .formats import ARCHIVE_ENDING, BY_ENDING, FORMATS, Format, inner_ending
from .readers.delimited import is_a_table
from .readers.json_lines import is_json_lines

_OTHER_DOCUMENT = "a kind of document that cannot be read. Save it as docx, PDF or plain text."


def recognize(content: Content) -> Format | None:
    """None for a zip archive of other files."""
    head, ending = content.head, inner_ending(content.source.name)
    chosen = FORMATS.get(content.options.input_format or "")
    named = chosen or BY_ENDING.get(ending)
    if head.startswith(container.MAGIC):
        raise RecordError("a saved index, table or model. Give the documents themselves here.")
    if head.startswith(b"{\\rtf") or (head.startswith(b"\xd0\xcf") and ending in (".doc", ".ppt")):
        raise RecordError(_OTHER_DOCUMENT)
    if head.startswith(b"\xd0\xcf") and named and named.name == "docx":
        return named  # Office keeps a protected file in its old container
    for each in FORMATS.values():
        if each.magic and re.match(each.magic, head, re.DOTALL):
            return each
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return named if ending == ".ods" else _zipped_format(content)
    if not head:
        return FORMATS["lines" if named and not named.whole else "text"]
    if ending == ARCHIVE_ENDING:
        raise RecordError(damaged("it does not start as a zip does"))
    if named and named.is_binary and b"\0" in head and not head.startswith(WIDE_MARKS):
        return named  # for its library to say what is wrong
    found = chosen if chosen and not chosen.is_binary else _text_format(content, named, ending)
    if found.name in ("json", "jsonl"):
        return FORMATS["jsonl" if is_json_lines(content.sample, found.name == "jsonl") else "json"]
    return found


def _zipped_format(content: Content) -> Format | None:
    names = content.archive.namelist()
    for each in FORMATS.values():
        if each.member and any(name.startswith(each.member) for name in names):
            return each
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise RecordError(_OTHER_DOCUMENT)
    return None


def _text_format(content: Content, named: Format | None, ending: str) -> Format:
    if named and named.name == "xlsx":
        # Web sites offer these as "Excel", which opens them under that name.
        return FORMATS["html-table" if content.sample.lstrip().startswith("<") else "csv"]
    if named and not named.is_binary and named.name not in ("text", "xml"):
        return named
    if content.source.listed and (not ending or named == FORMATS["text"]):
        return FORMATS["text"]  # one of many articles, whatever it starts with
    for each in FORMATS.values():
        if each.opening and re.match(each.opening, content.sample, re.DOTALL | re.IGNORECASE):
            return each
    if named and named.name == "xml":
        return named
    return FORMATS["csv" if is_a_table(content.sample, content.options) else "text"]
