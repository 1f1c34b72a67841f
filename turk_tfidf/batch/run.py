"""One run over an input: in order, in flat memory, and able to go on where it was stopped."""

import secrets
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..errors import InputError, check_positive
from ..files.damage import Damage
from ..files.documents import MEGABYTE, BadRecord
from ..files.reading import Reader
from ..files.rejects import rejecting, stop_at
from ..files.saving import refuse_to_overwrite
from ..files.sources import PathLike
from ..files.writing import Output
from .executors import Executor, InProcess, Pending, Pool, finished, usable_cores
from .resuming import WorkFolder, fingerprint, survey
from .shards import Job, Outcome, Shard, in_shards
from .texts import Texts

# Up to this many shards are done sooner in the calling process than workers could start.
SMALL_INPUT_SHARDS = 4

Numbered = tuple[int, Shard, int]  # its number, the shard, and how far the input had been read


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """None of these changes the result. docs/batch.md describes them."""

    workers: int | None = None
    scheduler: Any = None  # the address of a Dask scheduler, or a client
    rejects: PathLike | None = None
    progress: bool = False
    shard_mb: float = 2

    def __post_init__(self) -> None:
        if self.workers is not None:
            check_positive("workers", self.workers)
        if not 0 < self.shard_mb <= 1024:
            raise InputError(f"shard_mb={self.shard_mb} (--shard-mb) must be between 0 and 1024.")
        if self.workers and self.scheduler is not None:
            raise InputError("A cluster has its own workers. Give --workers or --scheduler.")


class Run(ExitStack):
    """Use it in a `with` block. With a `destination`, finished shards are kept beside it."""

    def __init__(
        self,
        source: Reader | Texts,
        options: RunOptions,
        destination: Path | None = None,
    ) -> None:
        super().__init__()
        outputs = [destination, options.rejects]
        refuse_to_overwrite(outputs, source.files(outputs))
        self.source, self.options = source, options
        self.documents = self.rejected = 0
        self._survey = survey(source.sources()) if isinstance(source, Reader) else None
        self._digest = self._survey and self._survey.digest
        self._work = WorkFolder(destination) if destination else None
        self._passes = 0
        if destination:
            from ..files.locking import sole_writer

            self.enter_context(sole_writer(destination))
        self.push(self._tidy)

    def _tidy(self, failure: object, error: BaseException | None, _: object) -> None:
        # A single shard is done again in a moment, and is not worth a folder left behind.
        if self._work and error and self._digest and self._work.finished_shards() > 1:
            error.add_note("Finished shards are kept: run the same command again to resume.")
        elif self._work:
            self._work.remove()
        if isinstance(error, RecursionError):
            raise InputError(
                "A record holds lists or objects nested many hundreds deep, too deep to pass on. "
                "Take that value out of the input."
            ) from error

    @cached_property
    def _temporary(self) -> Path:
        folder = tempfile.TemporaryDirectory(prefix="turk-tfidf-", ignore_cleanup_errors=True)
        return Path(self.enter_context(folder))

    @cached_property
    def _client(self) -> Any:
        from .cluster import connected

        return self.enter_context(connected(self.options.scheduler))

    def write(self, job: Job, output: Output) -> None:
        """The last pass, into a file or standard output."""
        folder = self._open_pass(job)
        with closing(self._last_pass(job, folder)) as made:
            outcomes: Iterable[Outcome] = made
            if not (folder or output.writer.streams):
                outcomes = (o.save(self._temporary / f"{n}.part") for n, o in enumerate(made))
            output.write_parts((outcome.read for outcome in outcomes), folder)

    def results(self, job: Job) -> Iterator[bytes]:
        """The last pass: what the job makes of each shard that has documents, in input order."""
        return (outcome.read() for outcome in self._last_pass(job, self._open_pass(job)))

    def preview(self, job: Job) -> Iterator[bytes]:
        """The same for a pass that another will follow, which then sets bad records aside."""
        if not self._digest:
            self.source.allow_second_reading(self._temporary)
        reject = (lambda bad: None) if self.options.rejects else stop_at
        return (outcome.read() for outcome in self._outcomes(job, self._open_pass(job), reject))

    def _last_pass(self, job: Job, folder: Path | None) -> Generator[Outcome, None, None]:
        damage = Damage()
        with rejecting(self.options.rejects) as reject:
            for outcome in self._outcomes(job, folder, reject):
                damage.add(outcome.damaged)
                yield outcome
        damage.report()
        if not self.documents and isinstance(self.source, Reader):
            raise self.source.empty()

    def _open_pass(self, job: Job) -> Path | None:
        self._passes += 1
        if self._work is None:
            return None
        key = secrets.token_hex(16)
        if self._digest and isinstance(self.source, Reader):
            key = fingerprint(self._digest, self.source.options, self.options.shard_mb, job)
        return self._work.open_pass(self._passes, key)

    def _outcomes(
        self, job: Job, folder: Path | None, reject: Callable[[BadRecord], None]
    ) -> Iterator[Outcome]:
        self.documents = self.rejected = 0
        with self._progress() as show, ExitStack() as stack:
            for executor, shards in self._plan(job):
                stack.callback(executor.close)
                for outcome, position in _in_order(executor, shards, folder):
                    for bad in outcome.rejected:
                        reject(bad)
                    self.documents += outcome.documents
                    self.rejected += len(outcome.rejected)
                    show(position)
                    if outcome.documents:
                        yield outcome
            self._check_unchanged()

    def _check_unchanged(self) -> None:
        if self._work and self._digest and isinstance(self.source, Reader):  # noqa: SIM102
            if survey(self.source.sources()).digest != self._digest:
                self._work.remove()
                raise InputError("The input changed during the run. Run again once it is complete.")

    def _plan(self, job: Job) -> Iterator[tuple[Executor, Iterable[Numbered]]]:
        size = max(int(self.options.shard_mb * MEGABYTE), 1)
        cut = in_shards(self.source.pieces(size), size, past_limits=bool(self.options.rejects))
        shards = ((number, shard, self.source.position) for number, shard in enumerate(cut))
        if self.options.scheduler is not None:
            from .cluster import Cluster

            yield Cluster(job, self._client), shards
            return
        workers = self.options.workers or usable_cores()
        needed = SMALL_INPUT_SHARDS + 1
        if self._survey and not self._digest:
            # A pipe may be slow, so its first results should not wait for a look ahead.
            yield InProcess(job), islice(shards, SMALL_INPUT_SHARDS)
            needed = 1
        ahead = deque(islice(shards, needed if workers > 1 else 0))
        executor = Pool(job, workers) if len(ahead) == needed else InProcess(job)
        yield executor, chain((ahead.popleft() for _ in range(len(ahead))), shards)

    @contextmanager
    def _progress(self) -> Iterator[Callable[[int], None]]:
        if not self.options.progress:
            yield lambda position: None
            return
        from tqdm import tqdm

        total = self._survey.size if self._survey and self._digest else None
        name = f"pass {self._passes}" if self._passes > 1 else None
        with tqdm(
            desc=name, total=total, unit="B", unit_scale=True, delay=1, file=sys.stderr
        ) as bar:

            def show(position: int) -> None:
                bar.set_postfix_str(f"{self.documents:,} documents", refresh=False)
                bar.update(min(position, total or position) - bar.n)

            yield show


def _in_order(
    executor: Executor, shards: Iterable[Numbered], folder: Path | None
) -> Iterator[tuple[Outcome, int]]:
    waiting: deque[tuple[Pending, int]] = deque()
    for number, shard, position in shards:
        target = folder / f"{number:08}.part" if folder else None
        earlier = Outcome.load(target) if target else None
        waiting.append((finished(earlier) if earlier else executor.submit(shard, target), position))
        while waiting and (len(waiting) >= executor.window() or waiting[0][0].done()):
            pending, reached = waiting.popleft()
            yield pending.result(), reached
    for pending, reached in waiting:
        yield pending.result(), reached
