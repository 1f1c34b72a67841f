"""Runs of input that one process can turn into documents on its own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from .documents import BadRecord, Item

# What a document costs beside its text, so that a run of empty ones has a size too.
DOCUMENT_OVERHEAD = 64


class Piece(Protocol):
    """Picklable. It leaves as much of the reading as it can to `items`, which a worker calls."""

    @property
    def size(self) -> int:
        """Roughly its bytes of text."""

    @property
    def carries_data(self) -> bool:
        """False if it only says where in a file the worker should read."""

    def items(self) -> Iterable[Item]: ...


@dataclass(frozen=True)
class Parsed:
    """Documents from a format that has to be read in order."""

    parsed: list[Item]
    size: int = DOCUMENT_OVERHEAD
    carries_data = True

    @property
    def ends_past_a_limit(self) -> bool:
        last = self.parsed[-1]
        return isinstance(last, BadRecord) and not last.record  # too long even to quote

    def items(self) -> list[Item]:
        return self.parsed


def in_pieces(items: Iterable[Item], step: int) -> Iterator[Piece]:
    run: list[Item] = []
    size = 0
    for item in items:
        run.append(item)
        if isinstance(item, BadRecord):
            # Handed over at once: the run may stop here, and should not first read on.
            yield Parsed(run, size + len(item.record) + DOCUMENT_OVERHEAD)
            run, size = [], 0
            continue
        size += len(item.text) + DOCUMENT_OVERHEAD
        for value in item.columns.values():
            size += len(value) if isinstance(value, str | bytes | list) else 8
        if size >= step:
            yield Parsed(run, size)
            run, size = [], 0
    if run:
        yield Parsed(run, size)
