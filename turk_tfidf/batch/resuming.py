"""The folder where finished shards wait for the rest, and the test of whether they still hold."""

import dataclasses
import hashlib
import json
import logging
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..analysis.stopwords import turkish_stopwords
from ..data import model_version
from ..files.sources import WORK_FOLDER_SUFFIX, Source

_PASS_FOLDER = re.compile(r"pass(\d+)-[0-9a-f]{32}")

log = logging.getLogger("turk_tfidf")


class Survey(NamedTuple):
    size: int
    digest: str | None  # None for a pipe, which may bring anything the next time


def survey(sources: Iterable[Source]) -> Survey:
    """Sizes and times stand for the content, as hashing terabytes would take as long as the job."""
    digest, size, repeatable = hashlib.sha256(), 0, True
    for source in sources:
        size += source.size
        if source.path is None:
            repeatable = False
            continue
        # The second of the times also moves when a tool puts the first back.
        digest.update(ascii(source[:]).encode())
    return Survey(size, digest.hexdigest() if repeatable else None)


@cache
def versions() -> list[str]:
    """Of the code and its data. The same in a checkout and in a wheel for any platform."""
    return [digest_of(Path(__file__).parent.parent), model_version()]


def digest_of(package: Path) -> str:
    digest = hashlib.sha256(" ".join(turkish_stopwords()).encode())
    data = (path for path in package.glob("data/**/[!.]*") if _decides_results(path, package))
    for path in sorted({*package.rglob("*.py"), *data}, key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r", b""))
    return digest.hexdigest()


def _decides_results(data: Path, package: Path) -> bool:
    # What is compiled differs by platform, and the lemma model has a digest of its own.
    folders = data.relative_to(package).parts[:-1]
    is_built = data.suffix in (".so", ".pyd") or {"compiled", "__pycache__"}.intersection(folders)
    return data.is_file() and not (is_built or "lemmas" in folders or data.suffix == ".md")


def fingerprint(*facts: Any) -> str:
    text = json.dumps([versions(), facts], default=_describe, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _describe(value: Any) -> Any:
    """What a copy in a worker is made from. Pickles themselves differ from one run to the next."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    if dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return [type(value).__name__, fields]
    if "__reduce__" not in vars(type(value)):
        return vars(value)
    make, arguments = value.__reduce__()
    return [arguments, getattr(make, "keywords", None)]


class WorkFolder:
    """`OUTPUT.partial`, with a folder for each pass that is named by the pass's fingerprint."""

    def __init__(self, output: Path) -> None:
        real = output.resolve()
        self.path = real.with_name(real.name + WORK_FOLDER_SUFFIX)

    def _passes(self) -> list[Path]:
        found = self.path.iterdir() if self.path.is_dir() else ()
        return [folder for folder in found if _PASS_FOLDER.fullmatch(folder.name)]

    def open_pass(self, number: int, key: str) -> Path:
        folder = self.path / f"pass{number}-{key}"
        for other in self._passes():
            if other != folder and other.name.startswith(f"pass{number}-"):
                log.warning("Starting afresh: the unfinished run had other input or options.")
                shutil.rmtree(other, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        for leftover in [*folder.glob(".*.draft"), *folder.glob("*.in")]:
            leftover.unlink(missing_ok=True)
        if done := sum(1 for _ in folder.glob("*.part")):
            log.warning(f"Resuming: {done:,} shard(s) are already done.")
        return folder

    def finished_shards(self) -> int:
        return sum(1 for folder in self._passes() for _ in folder.glob("*.part"))

    def remove(self) -> None:
        """Only what a run put there: a folder of the user's own may have the same name."""
        for folder in self._passes():
            shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):
            self.path.rmdir()
