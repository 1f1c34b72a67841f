"""Bytes to text."""

import codecs
import re
import unicodedata
from functools import lru_cache
from itertools import islice
from os import PathLike

from ..errors import InputError
from .failures import RecordError, unreadable
from .paths import user_path

SAMPLE_BYTES = 1 << 20
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1254"]
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]{1,60}")
_PRINTABLE = b"\t\n\r\x1b" + bytes(range(32, 256))


def _ask_chardet(data: bytes) -> str | None:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="cp1254")
    return found["encoding"]


@lru_cache(maxsize=4096)
def _is_utf8(letters: bytes) -> bool:
    return _ask_chardet(b"a" + letters + b" a a") == "utf-8"


def detect_encoding(sample: bytes) -> str:
    """Choose among the encodings that Turkish text is saved in.

    chardet rules UTF-8 out for a single bad byte, so it is shown each run of Turkish letters on its
    own, and the majority counts. The same few runs recur, which also makes a small file cheap.
    """
    start = sample[:256]
    controls = len(start.translate(None, _PRINTABLE))
    if controls > len(start) // 20 or start.startswith(WIDE_MARKS):  # UTF-16, or no text
        encoding = _ask_chardet(sample)
        if encoding is None and controls > 2:
            raise RecordError("not a text file. If it is one, name its --encoding.")
        if encoding and "16" in encoding:
            return encoding
    runs = islice(_BEYOND_ASCII.finditer(sample), 9 + len(sample) // 2000)
    votes = [_is_utf8(run[0]) for run in runs]
    return "utf-8" if 2 * sum(votes) >= len(votes) else "cp1254"


def bad_byte(byte: int, encoding: str) -> str:
    return (
        f"byte 0x{byte & 0xFF:02X} is not valid {encoding}. "
        "Remove it, or name the right --encoding, such as utf-8 or cp1254."
    )


def decode(data: bytes, encoding: str) -> str:
    try:
        # Files that were joined end to end have a byte-order mark in the middle too.
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RecordError(bad_byte(error.object[error.start], encoding), line) from None


def text_of(data: bytes, encoding: str | None = None) -> str:
    """A whole file's text, with every line ending as a line feed."""
    text = decode(data, encoding or detect_encoding(data))
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: str | PathLike[str]) -> str:
    """The same for a small file that takes no reading options, such as a list of words."""
    try:
        return text_of(user_path(path).read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {unreadable(error)}") from None
    except RecordError as error:
        place = f"{path}, line {error.line}" if error.line else path
        cause = error.reason.partition(". ")[0]
        raise InputError(f"{place}: {cause}. Save it as plain text or CSV, in UTF-8.") from None


def readable(name: str) -> str:
    """A file name or argument as text, also where the system's locale could not decode it."""
    if name.isascii():
        return name
    data = name.encode("utf-8", "surrogateescape")
    if data.decode("utf-8", "replace") != name:
        name = data.decode("utf-8" if _is_utf8(data) else "cp1254", "replace")
    return unicodedata.normalize("NFC", name)
