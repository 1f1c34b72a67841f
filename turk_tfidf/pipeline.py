"""The steps from texts to chosen readings, on one table of forms. `Analyzer` is their front."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .morphology import tags
from .morphology.choice import Indices, choose
from .morphology.forms import BLANK_LOOK, NUMBER_LOOK, FormTable
from .text.casing import find_turkish_letter
from .text.cleaning import blank_markup

# Arrays for this many characters stay in the processor's cache.
_BLOCK = 500_000


class Block(NamedTuple):
    """The tokens of some whole documents; document `d` stops before token `ends[d]`."""

    ends: Indices
    form: Indices
    reading: NDArray[np.intc]
    lemma: NDArray[np.intc]
    tag: NDArray[np.uint16]
    look: NDArray[np.uint8]
    is_term: NDArray[np.bool_]
    start: NDArray[np.int64]
    end: NDArray[np.int64]

    @staticmethod
    def joined(blocks: Sequence["Block"]) -> "Block":
        if len(blocks) == 1:
            return blocks[0]
        totals = accumulate((len(block.form) for block in blocks), initial=0)
        moved = [b._replace(ends=b.ends + total) for b, total in zip(blocks, totals, strict=False)]
        return Block(*map(np.concatenate, zip(*moved, strict=True)))


def in_blocks(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    first = size = 0
    for last, text in enumerate(texts):
        if size > _BLOCK:
            yield texts[first:last]
            first, size = last, 0
        size += len(text) + 1
    yield texts[first:]


class Pipeline:
    """`stopped` maps a lemma to the parts of speech in which it gives no term, one bit each."""

    def __init__(
        self,
        table: FormTable,
        context: NDArray[np.int8],
        stopped: Mapping[str, int],
        unwanted: int,
        *,
        web: bool,
    ) -> None:
        self.table = table
        self._context = context
        self._web = web
        # Stopwords get their numbers now, so that no later lemma can be one.
        numbers = [table.number_of(lemma) for lemma in stopped]
        self._stopped = np.full(max(numbers, default=0) + 2, unwanted, np.uint16)
        self._stopped[numbers] |= np.array(list(stopped.values()), np.uint16)
        self._line_end = np.frombuffer(table["\n"], np.intc)[0]

    def run(self, texts: Sequence[str], rivalry: int, *, offsets: bool) -> Block:
        """Without `offsets`, the block's `start` and `end` are empty."""
        look_up = self.table.__getitem__
        documents: list[bytes] = []
        chunks: list[bytes] = []
        for text in texts:
            plain = blank_markup(text) if self._web else text
            packed = list(map(look_up, (plain.replace("\n", " \n ") + " \n").split(" ")))
            documents.append(b"".join(packed))
            if offsets:
                chunks += packed
        form = np.frombuffer(b"".join(documents), np.intc).astype(np.intp)
        ends = np.array(list(accumulate(map(len, documents))), np.intp) >> 2
        columns = self.table.columns()
        look = columns.look.take(form)
        start = end = form[:0]
        if offsets:
            start, end = self._offsets(columns.width.take(form), form, ends, chunks)
        if BLANK_LOOK in look:
            visible = (look != BLANK_LOOK).nonzero()[0]
            form, look, ends = form[visible], look[visible], visible.searchsorted(ends)
            if offsets:
                start, end = start[visible], end[visible]

        def has_turkish_letters(document: int) -> bool:
            return find_turkish_letter(texts[document]) is not None

        reading = choose(columns, self._context, form, ends, has_turkish_letters, rivalry)
        lemma, tag = columns.lemma.take(reading), columns.tag.take(reading)
        is_term = self._stopped.take(lemma, mode="clip") >> (tag & tags.POS) & 1 == 0
        is_term &= look < NUMBER_LOOK
        return Block(ends, form, reading, lemma, tag, look, is_term, start, end)

    def _offsets(
        self, width: NDArray[np.intc], form: Indices, ends: Indices, chunks: list[bytes]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """A token starts after the tokens and spaces before it, less the spaces that we put in."""
        sizes = np.fromiter(map(len, chunks), np.intp, len(chunks)) >> 2
        spaces = np.arange(len(chunks)).repeat(sizes)
        is_line_end = form == self._line_end
        start = (width - 2 * is_line_end).cumsum() - width + is_line_end + spaces
        # A document starts right after the line end that closes the one before.
        origins = np.concatenate([[0], start[ends[:-1] - 1] + 1])
        start -= origins[: len(ends)].repeat(np.diff(ends, prepend=0))
        return start, start + width
