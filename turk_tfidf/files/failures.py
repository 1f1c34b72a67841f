"""Why a file or a record cannot be read. Each reason ends with the way out."""

import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError


class RecordError(ValueError):
    """A reason without its place, which the caller knows."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.line = reason, line


def unreadable(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        way_out = "Check the path."
    elif isinstance(error, PermissionError):
        way_out = "Close it elsewhere, or check access."
    else:
        way_out = "If it is on OneDrive or a network drive, copy it to this computer first."
    return f"cannot be read ({error.strerror or error}). {way_out}"


def damaged(error: BaseException | str) -> str:
    return f"damaged or cut short ({error}). Copy or save the file again."


@contextmanager
def explained(*damage: type[BaseException]) -> Iterator[None]:
    """Turn what reading and unpacking raise into a RecordError, and a library's `damage` too."""
    damage = (EOFError, UnicodeError, zlib.error, lzma.LZMAError, *damage)
    try:
        yield
    except (InputError, RecordError):
        raise
    except OSError as error:
        # gzip and bz2 raise it too, but only the system gives it a number.
        raise RecordError(unreadable(error) if error.errno else damaged(error)) from None
    except damage as error:
        raise RecordError(damaged(error)) from None


@contextmanager
def at(place: str, *damage: type[BaseException]) -> Iterator[None]:
    """The same for a failure that costs the whole file, and so stops the run."""
    try:
        with explained(*damage):
            yield
    except RecordError as error:
        line = f", line {error.line}" if error.line else ""
        raise InputError(f"{place}{line}: {error.reason}") from None
