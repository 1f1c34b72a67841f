"""Files that appear only when complete, and never in the place of an input."""

import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ..errors import InputError
from .paths import user_path
from .sources import PathLike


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
    existing = {path: path.stat() for path in paths if path.exists()}
    if not existing:
        return
    for status in _statuses(inputs):
        for path, own in existing.items():
            if os.path.samestat(own, status):
                raise InputError(f"{path}: this file is part of the input. Write somewhere else.")


def refuse_redirection_into(inputs: Iterable[PathLike]) -> None:
    """As in `keywords . > out.txt`, where a run would go on to read its own results."""
    try:
        own = os.fstat(sys.stdout.fileno())
    except (AttributeError, OSError, ValueError):  # a notebook's output is no file
        return
    if stat.S_ISREG(own.st_mode) and any(os.path.samestat(own, s) for s in _statuses(inputs)):
        raise InputError("Standard output goes to a file of the input. Write somewhere else.")


def _statuses(inputs: Iterable[PathLike]) -> Iterator[os.stat_result]:
    yield from (user_path(path).stat() for path in inputs)
    with suppress(AttributeError, OSError, ValueError):  # `< haberler.csv` is an input too
        yield os.fstat(sys.stdin.fileno())
