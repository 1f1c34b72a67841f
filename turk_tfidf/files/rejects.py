"""What becomes of a bad record."""

import json
import logging
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError
from .documents import BadRecord
from .saving import complete_file
from .sources import PathLike

log = logging.getLogger("turk_tfidf")


def stop_at(bad: BadRecord) -> None:
    raise InputError(f"{bad} To set bad records aside, add --rejects FILE.")


@contextmanager
def rejecting(path: PathLike | None) -> Iterator[Callable[[BadRecord], None]]:
    """A handler that stops at a bad record or, given a path, writes them there as JSON Lines."""
    if path is None:
        yield stop_at
        return
    count = 0
    # A file without a name, so that a killed run leaves nothing of it behind.
    with tempfile.TemporaryFile() as collected:

        def set_aside(bad: BadRecord) -> None:
            nonlocal count
            count += 1
            line = json.dumps(bad._asdict(), ensure_ascii=False) + "\n"
            collected.write(line.encode("utf-8", "backslashreplace"))

        yield set_aside
        collected.seek(0)
        with complete_file(Path(path)) as file:
            shutil.copyfileobj(collected, file)
    if count:
        log.warning(f"Set aside {count:,} bad record(s) in {path}.")
