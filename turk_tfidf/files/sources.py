"""From the paths that a user names to the files behind them: folders and patterns.

Paths are strings here, since making a `Path` costs more than reading a small file.
"""

import glob
import logging
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from operator import attrgetter
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, TypeVar

from ..errors import InputError
from .encoding import readable
from .formats import ENDINGS, has_known_name
from .paths import user_path

PathLike = str | os.PathLike[str]
STANDARD_INPUT = "-"
WORK_FOLDER_SUFFIX = ".partial"
_LONGEST_PATH = 4096
_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "_success"}
# A browser saves a page's pictures, scripts and advertisements in such a folder beside it.
_PAGE_PARTS = re.compile(r"(.+)_(?:files|dosyalar)")
_Entry = TypeVar("_Entry")

log = logging.getLogger("turk_tfidf")


class Source(NamedTuple):
    """One file to read."""

    place: str  # in messages
    name: str  # in ids
    path: str | None = None  # set where any process can open the file again and seek in it
    size: int = 0
    times: tuple[int, int] = (0, 0)  # when it was written, and when anything about it changed
    label: str | None = None
    alone: bool = True  # the whole input, so its record numbers are ids enough
    listed: bool = False  # found in a folder or archive, not named by the user
    opener: Callable[[], AbstractContextManager[IO[bytes]]] | None = None  # where it has no path

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return self.opener() if self.opener else open_file(Path(self.path or self.place))


def expand(paths: PathLike | Iterable[PathLike]) -> list[str]:
    """Check that each path exists, and match patterns, which Windows shells leave to programs."""
    if hasattr(paths, "columns"):
        raise InputError("A table is no path. Use Corpus.from_dataframe, or pass one column.")
    found = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        name = os.fspath(path)
        name = str(user_path(name)) if name.startswith("~") else name
        if name == STANDARD_INPUT or os.path.exists(name):  # noqa: PTH110
            found.append(name)
        elif len(name) < _LONGEST_PATH and (matches := sorted(glob.glob(name, recursive=True))):  # noqa: PTH207
            found += matches
        else:
            raise InputError(f"{readable(name[:200])}: no such file or folder. {_advice(name)}")
    if not found:
        raise InputError("No input was given. Name a file or a folder.")
    # A pattern also matches the lock file that Office keeps beside an open document.
    return [name for name in found if not Path(name).name.startswith("~$")] or found


def _advice(name: str) -> str:
    """For the usual ways in which a path goes wrong on Windows."""
    if re.match(r"[A-Za-z]:.*[\a\b\f\n\r\t\v]", name) and len(name) < _LONGEST_PATH:
        return 'Python took a backslash in it for an escape. Write it as r"C:\\...", or with /.'
    # "Copy as path" adds quotes, and Explorer hides the ending, so people leave it out or add it.
    bare = name.strip("\"' ")
    for meant in (bare, *(bare + ending for ending in ENDINGS), bare + PurePosixPath(bare).suffix):
        if os.path.exists(meant):  # noqa: PTH110
            return f"Did you mean {readable(meant)}?"
    return "Check the path."


def find_sources(paths: list[str], *, any_name: bool, quiet: bool = False) -> Iterator[Source]:
    """The files behind `paths`, in a fixed order. A folder may hold millions, so none is kept."""
    alone = len(paths) == 1
    for given in paths:
        path, place = Path(given).absolute(), readable(given)
        name = readable(path.name if alone else Path(given).as_posix())
        if given == STANDARD_INPUT:
            yield Source("standard input", "stdin", alone=alone, opener=_standard_input)
        elif path.is_dir():
            # In `keywords spor ekonomi`, the two folders themselves are the labels.
            own_label = None if alone else readable(path.resolve().name)
            above, prefix = place.rstrip("/") + "/", "" if alone else f"{name}/"
            for inner, entry in wanted(_walk(path, "", ()), place, any_name, quiet):
                status, label = entry.stat(), subfolder(inner) or own_label
                facts = entry.path, status.st_size, (status.st_mtime_ns, status.st_ctime_ns)
                yield Source(above + inner, prefix + inner, *facts, label, False, True)
        elif path.is_file() and not given.startswith("/dev/"):
            status = path.stat()
            times = (status.st_mtime_ns, status.st_ctime_ns)
            yield Source(place, name, str(path), status.st_size, times, alone=alone)
        else:
            yield Source(place, name, alone=alone, opener=partial(open_file, path))


def files_like(paths: list[str], others: list[PathLike], any_name: bool) -> Iterator[str]:
    """The files behind `paths` that may be one of `others`, found without a look at each."""
    names = {user_path(other).resolve().name.casefold() for other in others}
    for given in paths:
        if Path(given).is_dir():
            entries = _walk(Path(given).absolute(), "", ())
            alike = (e for e in entries if e[1].name.casefold() in names or e[1].is_symlink())
            yield from (entry.path for _, entry in wanted(alike, given, any_name, quiet=True))
        elif given != STANDARD_INPUT and Path(given).is_file():
            yield given


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _standard_input() -> AbstractContextManager[IO[bytes]]:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Name a file or a folder.")
    return nullcontext(sys.stdin.buffer)


def subfolder(name: str) -> str | None:
    return name.partition("/")[0] if "/" in name else None


def is_litter(name: str) -> bool:
    """What systems, Office and unfinished runs leave beside the user's files."""
    hidden = name.startswith((".", "~$")) and name != ".."
    return hidden or name.lower() in _LITTER or name.endswith(WORK_FOLDER_SUFFIX)


def holds_page_parts(folder: str, exists: Callable[[str], bool]) -> bool:
    page = _PAGE_PARTS.fullmatch(folder)
    return bool(page and (exists(f"{page[1]}.html") or exists(f"{page[1]}.htm")))


def _walk(
    folder: Path, prefix: str, above: tuple[Path, ...]
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    real = folder.resolve()
    if real in above:  # a link back to a folder that is being read
        return
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=attrgetter("name"), reverse=True)
    while entries:
        entry = entries.pop()  # and so let go of, with the status that it will hold
        if is_litter(entry.name):
            continue
        if not entry.is_dir():
            yield prefix + readable(entry.name), entry
        elif not holds_page_parts(entry.path, os.path.exists):
            yield from _walk(Path(entry), f"{prefix}{readable(entry.name)}/", (*above, real))


def wanted(
    entries: Iterable[tuple[str, _Entry]], place: str, any_name: bool, quiet: bool
) -> Iterator[tuple[str, _Entry]]:
    left_out, example = 0, ""
    for entry in entries:
        if any_name or has_known_name(entry[0]):
            yield entry
        else:
            left_out, example = left_out + 1, example or entry[0]
    if left_out and not quiet:
        log.warning(
            f"{place}: left out {left_out:,} file(s) of an unknown kind, such as {example}. "
            "If they are text, add --input-format text."
        )
