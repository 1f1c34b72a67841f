"""One writer at a time for each output, among all processes."""

import errno
import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import InputError
from .paths import user_path
from .saving import refuse_to_overwrite

_NO_LOCKS_HERE = (errno.ENOLCK, errno.EOPNOTSUPP)

log = logging.getLogger("turk_tfidf")


@contextmanager
def sole_writer(path: str | os.PathLike[str], *, wait: bool = False) -> Iterator[None]:
    """Hold `path` against other runs. A thread may hold it twice; a killed process lets go.

    A run that adds to the file should `wait`. One that would replace the other's work is refused.
    """
    refuse_to_overwrite([path], [])
    lock_file = _lock_file(user_path(path).resolve())
    lock = FileLock(lock_file, is_singleton=True)
    try:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            if not wait:
                raise InputError(
                    f"{path}: another run is writing this file. Wait for it, or write another."
                ) from None
            log.warning(f"Another run is writing {path}. Waiting for it.")
            lock.acquire()
    except OSError as error:
        if error.errno not in _NO_LOCKS_HERE:
            raise InputError(
                f"{path}: cannot be written ({error.strerror}). Check your access to its folder."
            ) from error
        log.warning(f"{path}: this drive has no locks, so let no other run write the same file.")
    try:
        yield
    finally:
        # Removed while it is held, so that a waiting run sees that it is gone and makes a new one.
        # Windows refuses that, and there `release` removes it.
        if lock.lock_counter <= 1:
            with suppress(OSError):
                lock_file.unlink()
        lock.release()


def _lock_file(path: Path) -> Path:
    """Hidden, so that it is no input, and short, as the output may have the longest name."""
    digest = hashlib.sha256(os.fsencode(os.path.normcase(path.name))).hexdigest()
    return path.with_name(f".{digest[:16]}.lock")
