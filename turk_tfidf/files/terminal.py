"""Keeping users' text from acting on a terminal."""

import io
import re
import shutil
import sys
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


class StandardOutput(io.RawIOBase):
    """Takes bytes, so that the result is UTF-8 under any locale or Windows code page."""

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return sys.stdout.isatty()

    def write(self, data: Any) -> int:
        rest = memoryview(printable(str(data, "utf-8")).encode() if self.isatty() else data)
        while rest:  # under `python -u`, one call may write only a part
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
        return len(data)
