"""Files that appear only when complete, and never in the place of an input."""

import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from operator import attrgetter
from pathlib import Path
from typing import IO, NamedTuple

from ..errors import InputError
from .paths import user_path
from .sources import PathLike

_SIZE_AND_TIME = attrgetter("st_size", "st_mtime_ns")


@contextmanager
def complete_file(
    path: Path, scratch: Path | None = None, *, sync: bool = True
) -> Iterator[IO[bytes]]:
    """Write under another name, in `scratch` or beside `path`, and rename on success."""
    path = user_path(path).resolve()  # through a link, not over it
    draft = (scratch or path.parent) / f".{secrets.token_hex(8)}.draft"
    try:
        with draft.open("xb") as file:
            yield file
            if sync:
                file.flush()
                os.fsync(file.fileno())
        with suppress(OSError):  # a private file stays private when it is replaced
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_overwrite(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike]) -> None:
    """Check, before any work is done, that each output can be made and is none of the inputs."""
    paths = [user_path(output) for output in outputs if output is not None]
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError(f"{paths[-1]}: named for two outputs. Give each its own name.")
    for path in paths:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: not a file. Name the file to write.")
        if not path.absolute().parent.is_dir():
            raise InputError(f"{path}: its folder does not exist. Create it first.")
    existing = [_Identity.of(path) for path in paths if path.exists()]
    if not existing:
        return
    for given in _identities(inputs):
        for own in existing:
            if own.is_same(given):
                raise InputError(
                    f"{own.path}: this file is part of the input. Write somewhere else."
                )


def refuse_redirection_into(inputs: Iterable[PathLike]) -> None:
    """As in `keywords . > out.txt`, where a run would go on to read its own results."""
    try:
        own = _Identity(None, os.fstat(sys.stdout.fileno()))
    except (AttributeError, OSError, ValueError):  # a notebook's output is no file
        return
    if stat.S_ISREG(own.status.st_mode) and any(map(own.is_same, _identities(inputs))):
        raise InputError("Standard output goes to a file of the input. Write somewhere else.")


class _Identity(NamedTuple):
    path: Path | None  # None for a standard stream
    status: os.stat_result

    @classmethod
    def of(cls, path: Path) -> "_Identity":
        return cls(path, path.stat())

    def is_same(self, other: "_Identity") -> bool:
        if self.status.st_ino and other.status.st_ino:
            return os.path.samestat(self.status, other.status)
        # Some drives, such as WebDAV's, give every file the number 0.
        if _SIZE_AND_TIME(self.status) != _SIZE_AND_TIME(other.status):
            return False
        return not (self.path and other.path) or self.path.resolve() == other.path.resolve()


def _identities(inputs: Iterable[PathLike]) -> Iterator[_Identity]:
    yield from (_Identity.of(user_path(path)) for path in inputs)
    with suppress(AttributeError, OSError, ValueError):  # `< haberler.csv` is an input too
        yield _Identity(None, os.fstat(sys.stdin.fileno()))
