"""The steps from texts to chosen readings, on one table of forms. `Analyzer` is their front."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..morphology import tags
from ..morphology.choice import choose
from ..morphology.chunks import ChunkTable, Spotted, encode
from ..morphology.forms import BLANK_LOOK, NUMBER_LOOK
from ..scoring.ragged import Indices
from ..text.casing import find_turkish_letter
from ..text.cleaning import blank_markup
from ..threads import map_in_threads

# Arrays for this many characters stay in the processor's cache.
_BLOCK = 1_000_000

_POS_BIT = (1 << (np.arange(1 << 16) & tags.POS)).astype(np.uint16)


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

    def of_terms(self) -> "Block":
        """Only the terms' `ends` and `lemma`: all that counting needs, in far less memory."""
        places = self.is_term.nonzero()[0]
        empty = Block._make(np.empty(0, column.dtype) for column in self)
        return empty._replace(ends=places.searchsorted(self.ends), lemma=self.lemma.take(places))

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
        chunks: ChunkTable,
        context: NDArray[np.int8],
        stopped: Mapping[str, int],
        unwanted: int,
        *,
        web: bool,
    ) -> None:
        self.chunks = chunks
        self.forms = chunks.forms
        self._context = context
        self._web = web
        # Stopwords get their numbers now, so that no later lemma can be one.
        numbers = self.forms.numbers_of(list(stopped))
        self._gives_term = np.full(numbers.max(initial=0) + 2, 0xFFFF ^ unwanted, np.uint16)
        self._gives_term[numbers] &= ~np.array(list(stopped.values()), np.uint16)

    def run(
        self,
        texts: Sequence[str],
        rivalry: int,
        reduce: Callable[[Block], Block],
        *,
        offsets: bool,
    ) -> list[Block]:
        """What `reduce` makes of each block. Without `offsets`, `start` and `end` are empty."""
        blocks = list(in_blocks(texts))
        spotted = map_in_threads(self._spot, blocks)
        self.chunks.complete(spotted)
        return map_in_threads(
            lambda pair: reduce(self._choose(*pair, rivalry, offsets)),
            list(zip(blocks, spotted, strict=True)),
        )

    def _spot(self, texts: Sequence[str]) -> Spotted:
        """A line end is a chunk, and one closes each document."""
        plain = map(blank_markup, texts) if self._web else texts
        return self.chunks.spot([encode(text).replace(b"\n", b" \n ") + b" \n " for text in plain])

    def _choose(self, texts: Sequence[str], spotted: Spotted, rivalry: int, offsets: bool) -> Block:
        form, chunk, begins = self.chunks.forms_in(spotted.numbers)
        ends = begins.take(spotted.ends - 1) + 1
        columns = self.forms.columns
        look = columns.look.take(form)
        start = end = form[:0]
        if offsets and len(form):
            start, end = _offsets(columns.width.take(form), form == form[-1], chunk, ends)
        visible = (look != BLANK_LOOK).nonzero()[0]
        if len(visible) < len(look):
            form, look, ends = form.take(visible), look.take(visible), visible.searchsorted(ends)
            if offsets:
                start, end = start.take(visible), end.take(visible)

        def has_turkish_letters(document: int) -> bool:
            return find_turkish_letter(texts[document]) is not None

        reading = choose(columns, self._context, form, ends, has_turkish_letters, rivalry)
        lemma, tag = columns.lemma.take(reading), columns.tag.take(reading)
        gives_term = self._gives_term.take(lemma, mode="clip") & _POS_BIT.take(tag)
        is_term = np.logical_and(gives_term, look < NUMBER_LOOK)
        return Block(ends, form, reading, lemma, tag, look, is_term, start, end)


def _offsets(
    width: NDArray[np.intc], is_line_end: NDArray[np.bool_], chunk: Indices, ends: Indices
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A token starts after the tokens and spaces before it, less the spaces that we put in."""
    start = (width - 2 * is_line_end).cumsum() - width + is_line_end + chunk
    # A document starts right after the line end that closes the one before.
    origins = np.concatenate([[0], start[ends[:-1] - 1] + 1])
    start -= origins.repeat(np.diff(ends, prepend=0))
    return start, start + width
