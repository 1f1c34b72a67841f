"""Keeping users' text from acting on a terminal."""

import io
import re
import shutil
from typing import IO, Any

# Control characters but tab and line ends, and those that reverse the direction of what follows.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|\r(?!\n)"
)


def printable(text: str) -> str:
    """Control characters as visible escapes, which mean the same inside a JSON string."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def terminal_width(file: IO[bytes]) -> int | None:
    return shutil.get_terminal_size().columns if file.isatty() else None


class SafeTerminal(io.RawIOBase):
    """Takes UTF-8, whole characters at a time."""

    def __init__(self, terminal: IO[bytes]) -> None:
        self._terminal = terminal

    def isatty(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._terminal.write(printable(bytes(data).decode("utf-8")).encode("utf-8"))
        self._terminal.flush()
        return len(data)
