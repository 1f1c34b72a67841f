"""Messages, errors and exit codes."""

import argparse
import errno
import logging
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from ..errors import InputError
from ..files.terminal import noticing_closed_pipe, printable

FAILED, INTERRUPTED, PIPE_CLOSED = 1, 130, 141


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None, examples: str) -> None:
        super().__init__(
            prog,
            description=description,
            epilog=f"examples:\n{examples}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # an option added later would break scripts that abbreviate
        )

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}. See {self.prog} --help.\n")


def say(message: str) -> None:
    """One line on standard error. It may quote users' text and file names."""
    start = "\r" if sys.stderr.isatty() else ""  # over a progress bar
    print(f"{start}turk-tfidf: {printable(' '.join(message.splitlines()))}", file=sys.stderr)


class _Notices(logging.Handler):
    """Each once, although a second pass over the input meets the same things again."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            say(message)


def guarded(work: Callable[[], None]) -> int:
    """Do the work, and turn whatever a user can mend into one message and an exit code."""
    log, notices = logging.getLogger("turk_tfidf"), _Notices()
    log.addHandler(notices)
    try:
        work()
        with noticing_closed_pipe():
            sys.stdout.flush()
    except KeyboardInterrupt as error:
        return _fail("Interrupted.", error, INTERRUPTED)
    except (InputError, ChildProcessError) as error:
        return _fail(str(error), error)
    except MemoryError as error:
        return _fail("Out of memory. Try fewer --workers.", error)
    except OSError as error:
        if error.filename is None:
            _discard_output()
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        return _fail(_explain(error), error)
    finally:
        log.removeHandler(notices)
    return 0


def _explain(error: OSError) -> str:
    name = error.filename2 or error.filename
    cause = f"{name}: {error.strerror}." if name else f"{error.strerror or error}."
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        return f"{cause} Make room on the disk."
    if isinstance(error, PermissionError):
        return f"{cause} Close the file in other programs, such as Excel, or check your access."
    if error.errno == errno.EINVAL:
        return f"{cause} If a file is kept only online, as OneDrive does, download it first."
    return cause


def _fail(message: str, error: BaseException, code: int = FAILED) -> int:
    notes = [note for note in getattr(error, "__notes__", ()) if "Traceback" not in note]
    say(" ".join([message, *notes]))
    return code


def _discard_output() -> None:
    """What could not be written would fail again, with a traceback, as Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
