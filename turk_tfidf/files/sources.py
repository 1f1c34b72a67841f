"""From the paths that a user names to the files behind them: folders, patterns, zip archives."""

import glob
import logging
import os
import re
import sys
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from ..errors import InputError
from .encoding import readable

PathLike = str | os.PathLike[str]
STANDARD_INPUT = "-"
WORK_FOLDER_SUFFIX = ".partial"
FORMATS = {
    **dict.fromkeys(["", ".txt", ".text", ".md", ".htm", ".html"], "text"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], "xlsx"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".tsv", ".tab"], "tsv"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    ".csv": "csv",
    ".json": "json",
    ".zip": "zip",
}
_LONGEST_PATH = 4096
_PACKED = (".gz", ".bz2", ".xz")
_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "_success"}

log = logging.getLogger("turk_tfidf")


@dataclass(frozen=True)
class Source:
    """One file to read."""

    place: str  # in messages
    name: str  # in ids
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    size: int = 0
    path: Path | None = None  # set where any process can open the file again and seek in it
    label: str | None = None
    alone: bool = True  # the whole input, so its record numbers are ids enough
    listed: bool = False  # found in a folder or archive, not named by the user


def format_of(name: str) -> str | None:
    """The format that a file's name promises."""
    name = name.rpartition("/")[2].lower().replace("ı", "i").replace("i̇", "i")
    if name.endswith(_PACKED):
        name = name.rpartition(".")[0]
    suffix = name[name.rfind(".") :] if "." in name else ""
    # Numbered parts, such as haber.001, are text as well.
    return "text" if suffix[1:].isdigit() else FORMATS.get(suffix)


def expand(paths: PathLike | Iterable[PathLike]) -> list[str]:
    """Check that each path exists, and match patterns, which Windows shells leave to programs."""
    if hasattr(paths, "columns"):
        raise InputError("A table is no path. Use Corpus.from_dataframe, or pass one column.")
    found = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        name = os.path.expanduser(path)  # noqa: PTH111
        if name == STANDARD_INPUT or os.path.exists(name):  # noqa: PTH110
            found.append(name)
        elif len(name) < _LONGEST_PATH and (matches := sorted(glob.glob(name, recursive=True))):  # noqa: PTH207
            found += matches
        else:
            raise InputError(f"{readable(name[:200])}: no such file or folder. {_advice(name)}")
    if not found:
        raise InputError("No input was given. Name a file or a folder.")
    return found


def _advice(name: str) -> str:
    """For the usual ways in which a path goes wrong on Windows."""
    if re.match(r"[A-Za-z]:.*[\a\b\f\n\r\t\v]", name) and len(name) < _LONGEST_PATH:
        return 'Python took a backslash in it for an escape. Write it as r"C:\\...", or with /.'
    # "Copy as path" adds quotes, and Explorer hides the ending, so people leave it out or add it.
    bare = name.strip("\"' ")
    for meant in (bare, *(bare + ending for ending in FORMATS), bare + PurePosixPath(bare).suffix):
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
            yield Source("standard input", "stdin", _standard_input, alone=alone)
        elif path.is_dir():
            # In `keywords spor ekonomi`, the two folders themselves are the labels.
            own_label = None if alone else readable(path.resolve().name)
            for inner in _wanted(_walk(path, ()), place, any_name, quiet):
                file, shown = path / inner, readable(inner)
                yield Source(
                    place=f"{place.rstrip('/')}/{shown}",
                    name=shown if alone else f"{name}/{shown}",
                    open=partial(open_file, file),
                    size=file.stat().st_size,
                    path=file,
                    label=_subfolder(shown) or own_label,
                    alone=False,
                    listed=True,
                )
        else:
            size, regular = path.stat().st_size, path.is_file() and not given.startswith("/dev/")
            opener = partial(open_file, path)
            yield Source(place, name, opener, size, path if regular else None, alone=alone)


def open_archive(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        # Explorer on Turkish Windows writes names in the DOS code page.
        return zipfile.ZipFile(file, metadata_encoding="cp857")


def members(archive: zipfile.ZipFile, source: Source, *, any_name: bool) -> Iterator[Source]:
    """An archive's files, as if it were the folder that it was made from."""
    entries = [(info.filename.replace("\\", "/"), info) for info in archive.infolist()]
    entries = [
        (name, info)
        for name, info in sorted(entries, key=lambda entry: entry[0].split("/"))
        if not name.endswith("/") and not any(map(_is_litter, PurePosixPath(name).parts))
    ]
    wanted = set(_wanted((name for name, _ in entries), source.place, any_name, quiet=False))
    tops = {_subfolder(name) for name in wanted}
    wrapped = len(tops) == 1 and None not in tops
    for name, info in entries:
        if name not in wanted:
            continue
        inner = unicodedata.normalize("NFC", name.partition("/")[2] if wrapped else name)
        if info.flag_bits & 1:
            raise InputError(f"{source.place}: protected by a password. Unpack it first.")
        yield Source(
            place=f"{source.place}/{name}",
            name=inner if source.alone else f"{source.name}/{inner}",
            open=partial(archive.open, info),
            size=info.file_size,
            label=_subfolder(inner) or source.label,
            alone=source.alone and len(wanted) == 1,
            listed=source.listed or len(wanted) > 1,
        )


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _standard_input() -> AbstractContextManager[IO[bytes]]:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Name a file or a folder.")
    return nullcontext(sys.stdin.buffer)


def _subfolder(name: str) -> str | None:
    return name.partition("/")[0] if "/" in name else None


def _is_litter(name: str) -> bool:
    """What systems, Office and unfinished runs leave beside the user's files."""
    hidden = name.startswith((".", "~$")) and name != ".."
    return hidden or name.lower() in _LITTER or name.endswith(WORK_FOLDER_SUFFIX)


def _walk(folder: Path, above: tuple[Path, ...]) -> Iterator[str]:
    real = folder.resolve()
    if real in above:  # a link back to a folder that is being read
        return
    with os.scandir(folder) as scan:
        entries = sorted((entry.name, entry.is_dir()) for entry in scan)
    for name, is_folder in entries:
        if _is_litter(name):
            continue
        if is_folder:
            yield from (f"{name}/{inner}" for inner in _walk(folder / name, (*above, real)))
        else:
            yield name


def _wanted(names: Iterable[str], place: str, any_name: bool, quiet: bool) -> Iterator[str]:
    left_out, example = 0, ""
    for name in names:
        if any_name or format_of(name):
            yield name
        else:
            left_out, example = left_out + 1, example or name
    if left_out and not quiet:
        log.warning(
            f"{place}: left out {left_out:,} file(s) of an unknown kind, such as "
            f"{readable(example)}. If they are text, add --input-format text."
        )
