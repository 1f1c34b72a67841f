"""Shards on a Dask cluster."""

import hashlib
import logging
import pickle
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from .executors import Pending
from .resuming import versions
from .shards import Job, Outcome, Shard, process, unpickled

_RECOUNT_SECONDS = 5

log = logging.getLogger("turk_tfidf")


@contextmanager
def connected(scheduler: Any) -> Iterator[Any]:
    """A client for an address, or the caller's own client, which stays open."""
    if not isinstance(scheduler, str):
        yield scheduler
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError('A scheduler needs Dask: pip install "turk-tfidf[dask]"') from None
    try:
        client: Any = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{scheduler}: no Dask scheduler answers ({error}). Start one with `dask scheduler`, "
            "and give the address that it prints."
        ) from None
    with client:
        yield client


@dataclass(frozen=True)
class _Spooled:
    """A shard of an input that cannot be split, put where its worker can read it."""

    path: Path
    digest: bytes

    @classmethod
    def write(cls, shard: Shard, path: Path) -> "_Spooled":
        data = pickle.dumps(shard)
        path.write_bytes(data)
        return cls(path, hashlib.sha256(data).digest())

    def read(self) -> Shard:
        # Others may be able to write to a shared disk, so only this run's own bytes are loaded.
        data = self.path.read_bytes()
        if hashlib.sha256(data).digest() != self.digest:
            raise InputError(f"{self.path}: changed during the run. Run the command again.")
        shard: Shard = pickle.loads(data)
        return shard


def _process(job: bytes, shard: bytes | _Spooled, target: Path | None, own: list[str]) -> Outcome:
    if versions() != own:
        raise InputError("A Dask worker has another release of turk_tfidf. Install the same one.")
    try:
        pieces = shard.read() if isinstance(shard, _Spooled) else pickle.loads(shard)
        return process(unpickled(job), pieces, target)
    except FileNotFoundError as error:
        raise InputError(
            f"{error.filename}: a Dask worker cannot find this. Put the input and the output on "
            "a disk that every worker sees under the same path."
        ) from None


@dataclass(frozen=True)
class _Task:
    future: Any
    spooled: Path | None

    def done(self) -> bool:
        return bool(self.future.done())

    def result(self) -> Outcome:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        try:
            outcome: Outcome = self.future.result()
        except (KilledWorker, CancelledError) as error:
            raise ChildProcessError(
                f"The cluster lost a shard ({type(error).__name__}). Check the scheduler and the "
                "workers' memory, then run the command again."
            ) from None
        if self.spooled:
            self.spooled.unlink()
        return outcome


class Cluster:
    """Dask gives the shard of a worker that dies to another."""

    def __init__(self, job: Job, client: Any) -> None:
        self._client, self._versions = client, versions()
        # A task rather than scattered data, which would be lost with the worker that holds it.
        self._job = client.submit(bytes, pickle.dumps(job), pure=False)
        self._count_threads()
        if not self._threads:
            log.warning("The scheduler has no workers yet. Waiting: start some with `dask worker`.")

    def _count_threads(self) -> None:
        self._threads: int = sum(self._client.nthreads().values())
        self._counted = time.monotonic()

    def window(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:  # workers come and go
            self._count_threads()
        return 4 * max(self._threads, 1)

    def submit(self, shard: Shard, target: Path | None) -> Pending:
        spool = target and any(piece.carries_data for piece in shard) and target.with_suffix(".in")
        sent = _Spooled.write(shard, spool) if spool else pickle.dumps(shard)
        future = self._client.submit(_process, self._job, sent, target, self._versions, pure=False)
        return _Task(future, spool or None)

    def close(self) -> None:
        self._client.cancel(self._job)  # and with it every shard, as they all depend on it
