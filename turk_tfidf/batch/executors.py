"""Where shards run on this machine: in the calling process, or in a pool of workers."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Protocol

from .shards import Job, Outcome, Shard, process

# Ctrl-C reaches every process of a console, and only the parent should answer it.
_START = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "from turk_tfidf.batch.worker import serve; serve()"
)
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Pending(Protocol):
    def done(self) -> bool: ...

    def result(self) -> Outcome: ...


class Executor(Protocol):
    def window(self) -> int:
        """How many shards may be under way. It is what keeps memory flat."""

    def submit(self, shard: Shard, target: Path | None) -> Pending: ...

    def close(self) -> None:
        """Stop at once, whatever is under way."""


def finished(outcome: Outcome) -> Pending:
    future: Future[Outcome] = Future()
    future.set_result(outcome)
    return future


class InProcess:
    def __init__(self, job: Job) -> None:
        self._job = job

    def window(self) -> int:
        return 1

    def submit(self, shard: Shard, target: Path | None) -> Pending:
        return finished(process(self._job, shard, target))

    def close(self) -> None:
        pass


class Pool:
    """Fresh interpreters, spoken to through their standard streams.

    The pools of multiprocessing import the caller's script again in each worker, which recurses
    in a script without a `__main__` guard. Those of loky need no guard, but its workers, like
    multiprocessing's, live on with all their memory when the parent is killed. These import
    only this package, and end when their pipe closes.
    """

    def __init__(self, job: Job, size: int) -> None:
        self._job, self._size, self._closed = pickle.dumps(job), size, False
        self._threads = ThreadPoolExecutor(size)
        self._started: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes] | None] = SimpleQueue()
        for _ in range(size):
            self._idle.put(None)  # a place for a worker, which starts when it is first needed

    def window(self) -> int:
        return 2 * self._size + 1

    def submit(self, shard: Shard, target: Path | None) -> Pending:
        return self._threads.submit(self._run, pickle.dumps((shard, target)))

    def _start(self) -> subprocess.Popen[bytes]:
        paths = os.pathsep.join(str(Path(path).absolute()) for path in sys.path)
        worker = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": paths},
        )
        self._started.append(worker)
        return worker

    def _run(self, request: bytes) -> Outcome:
        worker = self._idle.get()
        try:
            for _ in range(2):
                if self._closed:
                    break
                greeting = pickle.dumps(self._job) if worker is None else b""
                worker = worker or self._start()
                assert worker.stdin
                assert worker.stdout
                try:
                    worker.stdin.writelines([greeting, request])
                    worker.stdin.flush()
                    answer: Outcome | Exception = pickle.load(worker.stdout)
                except (OSError, EOFError, pickle.UnpicklingError):
                    worker.kill()
                    worker = None
                    continue
                if isinstance(answer, Exception):
                    raise answer
                return answer
            raise ChildProcessError(
                "A worker process was ended twice, most likely for lack of memory. "
                "Run the command again, with fewer --workers."
            )
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._closed = True
        for worker in self._started:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._started:
            with suppress(OSError), worker:  # closes the pipes and waits
                worker.kill()


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
