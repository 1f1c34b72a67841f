"""From text to the numbers of its forms.

Linguistic work is done once for each distinct chunk between spaces. Frequent chunks come with the
package, in a hash table that is searched where it lies on disk, for all chunks of a text at once.
The rest are split and read when they are first met.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain, compress
from typing import Any, NamedTuple

import numpy as np

from ..scoring.ragged import Growing, items_of
from ..text.splitting import Kind, Splitter
from .compiled import Bundle
from .forms import FormTable, Reader

# The keys cover this many bytes of a chunk and its space, so longer chunks are not shipped.
_KEYED_BYTES = 32
_MASKS = (np.tri(_KEYED_BYTES + 1, _KEYED_BYTES, -1, np.uint8) * 0xFF).view("<u8")
_ODD = np.array(
    [0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93, 0xFF51AFD7ED558CCD], np.uint64
)
_PADDING = bytes(_KEYED_BYTES)
_SLOT_BITS = 21
_MOST_EVICTIONS = 100
# As arrays, since converting a Python number takes longer than shifting a sentence's keys.
_SLOT_WIDTH, _SLOT_SHIFT, _HALF = (
    np.array(n, np.uint64) for n in (_SLOT_BITS, 64 - _SLOT_BITS, 32)
)


class KnownChunks(NamedTuple):
    """A chunk's number stands in one of the two slots for its key."""

    slots: Any
    keys: Any
    # Chunk `c` has the forms from `first[c]` to `first[c + 1]`.
    first: Any
    forms: Any


class Spotted(NamedTuple):
    """The chunks of some bytes: their numbers, which are not yet right for the missing ones."""

    numbers: Any
    ends: Any
    missing: Any
    missing_texts: list[bytes]


def _keys(data: bytes) -> tuple[Any, Any]:
    """The places of the spaces, which stand before and after every chunk, and each chunk's key."""
    spaces = (np.frombuffer(data, np.uint8) == ord(" ")).nonzero()[0]
    ahead = np.ndarray(len(data) - _KEYED_BYTES, f"V{_KEYED_BYTES}", data, 1, (1,))
    lanes = ahead[spaces[:-1]].view("<u8").reshape(-1, len(_ODD))
    lanes &= _MASKS.take(spaces[1:] - spaces[:-1], 0, mode="clip")
    # A product only carries upward, so the high bytes are folded down first.
    lanes ^= lanes >> _HALF
    return spaces, lanes @ _ODD


def _first_slots(keys: Any) -> Any:
    return (keys >> _SLOT_SHIFT).view(np.int64)


def _second_slots(keys: Any) -> Any:
    return _first_slots(keys << _SLOT_WIDTH)


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


class ChunkTable:
    def __init__(self, reader: Reader, shipped: Bundle | None, *, web: bool) -> None:
        self.forms = FormTable(reader, shipped, web=web)
        self._reader = reader
        self._web = web
        # Chunk 0 fills the empty slots. No key is 0, since each has a space in it.
        nothing = KnownChunks(
            np.zeros(1, "i"), np.zeros(1, "u8"), np.zeros(2, "i"), np.zeros(0, "i")
        )
        self._known = shipped.table("chunks", KnownChunks) if shipped else nothing
        self._first, self._forms = Growing(self._known.first), Growing(self._known.forms)
        self._new: dict[bytes, int] = {}
        self.bytes_learned = 0

    def forget(self, forms: list[int]) -> None:
        """Read anew the shipped chunks that hold one of these forms."""
        is_stale = np.zeros(len(self.forms.columns.look), bool)
        is_stale[forms] = True
        places = is_stale.take(self._known.forms).nonzero()[0]
        keys = self._known.keys.copy()
        keys[self._known.first.searchsorted(places, "right") - 1] = 0
        self._known = self._known._replace(keys=keys)

    def spot(self, pieces: list[bytes]) -> Spotted:
        """Each piece is chunks that each end in a space. Threads may call this side by side."""
        data = b"".join([b" ", *pieces, _PADDING])
        spaces, keys = _keys(data)
        slots, known = self._known.slots, self._known.keys
        numbers = slots.take(_first_slots(keys), mode="clip")
        missing = (known.take(numbers) != keys).nonzero()[0]
        texts = []
        if len(missing):
            keys = keys.take(missing)
            numbers[missing] = second = slots.take(_second_slots(keys), mode="clip")
            missing = missing[known.take(second) != keys]
        if len(missing):
            bounds = zip(
                spaces.take(missing).tolist(), spaces.take(missing + 1).tolist(), strict=True
            )
            texts = [data[before + 1 : after] for before, after in bounds]
        ends = spaces.searchsorted(list(accumulate(map(len, pieces))))
        return Spotted(numbers, ends, missing, texts)

    def complete(self, spotted: Sequence[Spotted]) -> None:
        """Learn the missing chunks, and put their numbers in."""
        if any(some.missing_texts for some in spotted):
            self._number_missing(spotted)
            self.forms.read_new()

    def forms_in(self, numbers: Any) -> tuple[Any, Any, Any]:
        """The forms of some chunks in a row, whose each is, and where each chunk's begin."""
        places, owners, begins = items_of(self._first.values, numbers)
        return self._forms.values.take(places).astype(np.intp), owners, begins

    @cached_property
    def _splitter(self) -> Splitter:
        reader = self._reader
        return Splitter(reader.suffixes.is_suffix, reader.is_headword, web=self._web)

    def _number_missing(self, spotted: Sequence[Spotted]) -> None:
        every = dict.fromkeys(chain.from_iterable(some.missing_texts for some in spotted))
        if new := [chunk for chunk in every if chunk not in self._new]:
            self._learn(new)
        for some in spotted:
            if some.missing_texts:
                some.numbers[some.missing] = list(map(self._new.__getitem__, some.missing_texts))

    def _learn(self, chunks: list[bytes]) -> None:
        """A chunk is one form, or smaller chunks in a row."""
        data = b" ".join(chunks)
        self.bytes_learned += len(data)
        texts = data.decode("utf-8", "surrogatepass").split(" ")
        # Parts are joined at once, as so many lists would keep the garbage collector busy.
        results: list[Any] = [
            encode(" ".join([*result, ""])) if isinstance(result, list) else result
            for result in map(self._splitter.split, texts)
        ]
        is_whole = [type(result) is Kind for result in results]
        forms = self.forms.add(list(compress(texts, is_whole)), list(compress(results, is_whole)))
        self._add(list(compress(chunks, is_whole)), np.arange(len(forms)) + 1, forms)
        if len(forms) < len(chunks):
            is_split = [not flag for flag in is_whole]
            spotted = self.spot(list(compress(results, is_split)))
            self._number_missing([spotted])
            forms, _, begins = self.forms_in(spotted.numbers)
            ends = np.append(begins, len(forms)).take(spotted.ends)
            self._add(list(compress(chunks, is_split)), ends, forms)

    def _add(self, chunks: list[bytes], ends: Any, forms: Any) -> None:
        count = len(self._first.values) - 1
        self._new.update(zip(chunks, range(count, count + len(chunks)), strict=True))
        self._first.extend(ends + len(self._forms.values))
        self._forms.extend(forms)

    def as_known(self) -> KnownChunks:
        """The table to ship. Chunks that were learned earlier tend to get their first slot."""
        spaces, own_keys = _keys(b" ".join([b"", *self._new, _PADDING]))
        numbers = np.array(list(self._new.values()))
        keys = np.zeros(len(self._first.values) - 1, np.uint64)
        keys[numbers] = own_keys
        slots = np.zeros(1 << _SLOT_BITS, np.intc)
        homeless = np.sort(numbers[np.diff(spaces) <= _KEYED_BYTES])
        choices = np.stack([_first_slots(keys), _second_slots(keys)])
        choice = np.zeros(len(keys), np.intp)
        # Cuckoo hashing: a chunk takes a slot, and whoever loses it tries its other one.
        for _ in range(_MOST_EVICTIONS):
            wanted, earliest = np.unique(choices[choice[homeless], homeless], return_index=True)
            evicted = slots[wanted]
            slots[wanted] = homeless[earliest]
            homeless = np.union1d(np.delete(homeless, earliest), evicted[evicted > 0])
            choice[homeless] ^= 1
        return KnownChunks(slots, keys, self._first.values, self._forms.values)
