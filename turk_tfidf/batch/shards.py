"""The unit of work, and the one function that every kind of worker runs on it."""

import gc
import json
import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from ..files.damage import damaged_ids
from ..files.documents import BadRecord, Document
from ..files.pieces import Parsed, Piece
from ..files.saving import complete_file

Shard = list[Piece]


class Job(Protocol):
    """A picklable dataclass whose fields decide the result, and so whether a run may resume."""

    def encode(self, documents: list[Document]) -> bytes: ...


@dataclass(frozen=True)
class Outcome:
    """One shard's result: the bytes, or the file whose second line they start on."""

    documents: int
    rejected: list[BadRecord]
    damaged: list[str]
    data: bytes | Path

    def read(self) -> bytes:
        if isinstance(self.data, bytes):
            return self.data
        with self.data.open("rb") as file:
            file.readline()
            return file.read()

    def save(self, path: Path) -> "Outcome":
        data = self.read()
        head = json.dumps([self.documents, self.rejected, self.damaged, zlib.crc32(data)])
        # Not forced to the disk: after a power cut the checksum tells which parts to do again.
        with complete_file(path, sync=False) as file:
            file.writelines([head.encode("ascii"), b"\n", data])
        return replace(self, data=path)

    @classmethod
    def load(cls, path: Path) -> "Outcome | None":
        """What an earlier run saved at `path`, if it is there and whole."""
        try:
            head, _, data = path.read_bytes().partition(b"\n")
            documents, rejected, damaged, checksum = json.loads(head)
        except (FileNotFoundError, ValueError):
            return None
        if checksum != zlib.crc32(data):
            return None
        return cls(documents, [BadRecord(*bad) for bad in rejected], damaged, path)


def collect_seldom() -> None:
    """For a process of our own. A shard makes many containers and no cycles among them."""
    gc.set_threshold(100_000)


def process(job: Job, shard: Shard, target: Path | None) -> Outcome:
    """Read a shard, do the job on it, and write the result to `target` if there is one."""
    items = [item for piece in shard for item in piece.items()]
    documents = [item for item in items if isinstance(item, Document)]
    rejected = [item for item in items if isinstance(item, BadRecord)]
    data = job.encode(documents) if documents else b""
    outcome = Outcome(len(documents), rejected, damaged_ids(documents), data)
    return outcome.save(target) if target else outcome


@lru_cache(maxsize=1)
def unpickled(job: bytes) -> Job:
    """One copy of the job for all of a worker's shards, so that its caches stay warm."""
    loaded: Job = pickle.loads(job)
    return loaded


def in_shards(pieces: Iterable[Piece], size: int, *, past_limits: bool) -> Iterator[Shard]:
    """The cuts depend on the input alone, so that another run finds the same shards."""
    shard: Shard = []
    filled = 0
    for piece in pieces:
        shard.append(piece)
        filled += piece.size
        refused = isinstance(piece, Parsed) and piece.ends_past_a_limit
        # Pieces come a little under or over the size, and two of them would make a double shard.
        if filled >= size * 0.75 or refused:
            yield shard
            shard, filled = [], 0
        if refused and not past_limits:
            return  # without reading to the end of a line of many gigabytes
    if shard:
        yield shard
