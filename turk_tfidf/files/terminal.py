"""The standard streams: what their other end can decode, and what must not act on a terminal."""

import codecs
import errno
import io
import json
import locale
import logging
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, Literal

from ..errors import InputError

# Control characters but tab and line ends, and those that reverse the direction of what follows.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|\r(?!\n)"
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
# As in "Ba?kan" and "?ehir", but not in "watch?v=1".
_LOST_LETTER = re.compile(rb"\?[A-Za-z]++(?![\w-]*=)")
_TURKISH_LETTERS = "çğıöşüÇĞİÖŞÜ"
# By ipykernel, for all that a cell starts, also where Jupyter did not start the kernel itself.
_SET_BY_A_KERNEL = {"TERM": "xterm-color", "PAGER": "cat", "GIT_PAGER": "cat"}
_ON_WINDOWS = sys.platform == "win32"

# What is written: a table for people, JSON, other text that programs read, or no text.
Payload = Literal["screen", "json", "text", "binary"]

log = logging.getLogger("turk_tfidf")


def printable(text: str) -> str:
    """Control characters as visible escapes, which mean the same inside a JSON string."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def terminal_width(file: IO[bytes]) -> int | None:
    return shutil.get_terminal_size().columns if file.isatty() else None


def prepare_streams() -> None:
    """UTF-8 also under the C locale, and when Windows redirects in its ANSI code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            page = _code_page_behind(stream)
            encoding = page if page and _has_turkish_letters(page) else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def refuse_lost_letters() -> None:
    """Windows PowerShell pipes text as ASCII, with a question mark for every other letter."""
    if not (
        _ON_WINDOWS and _is_pipe(sys.stdin) and isinstance(sys.stdin.buffer, io.BufferedReader)
    ):
        return
    sample = sys.stdin.buffer.peek()
    # About a third of Turkish words show it, and hardly any in text that is whole.
    if sample.isascii() and len(_LOST_LETTER.findall(sample)) > len(sample.split()) / 20:
        raise InputError(
            'standard input: its Turkish letters have become "?", as in a pipe of Windows '
            "PowerShell. Name the file instead of piping it, or give a text with --text."
        )


def _code_page_behind(stream: IO[str]) -> str | None:
    """The encoding in which a notebook or a shell on Windows will decode it, unless UTF-8."""
    if not (_ON_WINDOWS and _is_pipe(stream)):
        return None
    page = None
    if "JPY_PARENT_PID" in os.environ or _SET_BY_A_KERNEL.items() <= os.environ.items():
        # IPython decodes as Python would encode.
        chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
        page = chosen or locale.getpreferredencoding(False)
    elif _shows_messages_in_a_console():
        # Somebody typed | or, in PowerShell, >. The shell decodes in its console's code page.
        page = os.device_encoding(2)
    return None if page is None or codecs.lookup(page).name == "utf-8" else page


def _shows_messages_in_a_console() -> bool:
    try:
        os.get_terminal_size(2)  # `isatty` is true of NUL too
    except OSError:
        return False
    return True


def _is_pipe(stream: IO[str]) -> bool:
    try:
        return stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    except (AttributeError, OSError, ValueError):  # closed, or a notebook's own
        return False


def _has_turkish_letters(page: str) -> bool:
    return b"?" not in _TURKISH_LETTERS.encode(page, "replace")


@contextmanager
def noticing_closed_pipe() -> Iterator[None]:
    """Around writes to standard output. Windows reports a closed pipe as an invalid argument."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL and _is_pipe(sys.stdout):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
        raise


class StandardOutput(io.RawIOBase):
    """Takes UTF-8, and writes that under any locale, unless it would be decoded otherwise.

    Then JSON gets escapes, and a table the code page. Other formats have no way but a file.
    """

    def __init__(self, payload: Payload) -> None:
        self._payload, self._page = payload, _code_page_behind(sys.stdout)
        # In a notebook's own process, the stream takes only text.
        self._buffer: IO[bytes] | None = getattr(sys.stdout, "buffer", None)
        if self._buffer is None and payload == "binary":
            raise InputError("This format is no text, and cannot be shown. Write a file, with -o.")
        if self._page and not (
            payload == "json" or (payload == "screen" and _has_turkish_letters(self._page))
        ):
            log.warning(
                f"PowerShell and a notebook's ! take this output for {self._page}, and garble it. "
                "Write a file with -o or, in a notebook, use %run -m turk_tfidf."
            )
            self._page = None

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return sys.stdout.isatty()

    def write(self, data: Any) -> int:
        if self._buffer is None:
            sys.stdout.write(printable(str(data, "utf-8")))
            return len(data)
        rest = memoryview(self._encoded(data))
        with noticing_closed_pipe():
            while rest:  # under `python -u`, one call may write only a part
                rest = rest[self._buffer.write(rest) :]
            self._buffer.flush()
        return len(data)

    def _encoded(self, data: bytes) -> bytes:
        if self.isatty():
            return printable(str(data, "utf-8")).encode()
        if self._page is None:
            return data
        text = str(data, "utf-8")
        if self._payload == "json":
            text = _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)
        return text.encode(self._page, "backslashreplace")
