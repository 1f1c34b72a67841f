"""What becomes of a bad record."""

import json
import logging
from contextlib import ExitStack
from pathlib import Path

from ..errors import InputError
from .documents import BadRecord
from .saving import complete_file
from .sources import PathLike

log = logging.getLogger("turk_tfidf")


class Rejects(ExitStack):
    """Stops at the first bad record or, given a path, writes them all there as JSON Lines."""

    def __init__(self, path: PathLike | None) -> None:
        super().__init__()
        self.count = 0
        self._path = path
        self.push(self._report)
        self._file = None if path is None else self.enter_context(complete_file(Path(path)))

    def add(self, bad: BadRecord) -> None:
        if self._file is None:
            raise InputError(f"{bad} To set bad records aside, add --rejects FILE.")
        line = json.dumps(bad._asdict(), ensure_ascii=False) + "\n"
        self._file.write(line.encode("utf-8", "backslashreplace"))
        self.count += 1

    def _report(self, failure: object, *_: object) -> None:
        if self.count and failure is None:
            log.warning(f"Set aside {self.count:,} bad record(s) in {self._path}.")
