"""The other end of the local pool's pipes."""

import os
import pickle
import sys
import traceback
from contextlib import suppress

from .shards import Outcome, collect_seldom, process, unpickled


def serve() -> None:
    collect_seldom()
    # Buffered whatever PYTHONUNBUFFERED says, as a raw write may stop halfway.
    requests, answers = sys.stdin.buffer, os.fdopen(sys.stdout.fileno(), "wb")
    sys.stdout = sys.stderr  # a stray print must not land among the answers
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # the parent has gone
        job = pickle.load(requests)
        while True:
            shard, target = pickle.load(requests)
            answer: Outcome | Exception
            try:
                answer = process(unpickled(job), shard, target)
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                answer = error
            answers.write(pickle.dumps(answer))
            answers.flush()
    os._exit(0)  # without another try at flushing the broken pipe
