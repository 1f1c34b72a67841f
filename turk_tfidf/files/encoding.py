"""Bytes to text."""

import unicodedata
from os import PathLike

from ..errors import InputError
from .paths import user_path

SAMPLE_BYTES = 1 << 20


def detect_encoding(
    sample: bytes, place: str, way_out: str = "If it is one, name its --encoding."
) -> str:
    """Choose among the encodings that Turkish text is saved in."""
    import chardet

    encoding = chardet.detect(
        sample,
        max_bytes=SAMPLE_BYTES,
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1254"],
        no_match_encoding="cp1254",
    )["encoding"]
    if encoding is None:
        raise InputError(f"{place}: not a text file. {way_out}")
    return encoding


def read_text(path: str | PathLike[str]) -> str:
    """The whole of a small text file, with every line ending as a line feed."""
    try:
        data = user_path(path).read_bytes()
        text = data.decode(detect_encoding(data, str(path), "Save it as plain text or CSV."))
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not valid text. Save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


class DecodingError(ValueError):
    """The cause and the way out, for the caller to add the place to."""

    def __init__(self, error: UnicodeDecodeError, encoding: str) -> None:
        self.line = error.object.count(b"\n", 0, error.start) + 1
        super().__init__(
            f"byte 0x{error.object[error.start]:02X} is not valid {encoding}. "
            "Name the right --encoding, such as utf-8 or cp1254."
        )


def decode(data: bytes, encoding: str) -> str:
    try:
        # Files that were joined end to end have a byte-order mark in the middle too.
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise DecodingError(error, encoding) from None


def readable(name: str) -> str:
    """A file name or argument as text, also where the system's locale could not decode it."""
    if name.isascii():
        return name
    data = name.encode("utf-8", "surrogateescape")
    if data.decode("utf-8", "replace") != name:
        name = data.decode(detect_encoding(data, ascii(name)), "replace")
    return unicodedata.normalize("NFC", name)
