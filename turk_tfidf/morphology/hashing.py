# cython: boundscheck=False, wraparound=False
"""Hashes that are the same in every process, and a table from them to numbers."""

from ..text import splitting
from . import layout
from .layout import Bits, ChunkRow, Letter, Rows, Slot

_ODD: Bits = 0x9E3779B97F4A7C15
# Python's integers do not wrap around, as C's do.
_ALL_BITS: Bits = 0xFFFFFFFFFFFFFFFF


def empty_key() -> Bits:
    return _ODD


def extended(key: Bits, value: Bits) -> Bits:
    """The key of what `key` stands for, with one more letter or number after it."""
    return (key ^ key >> 29 ^ value) * _ODD & _ALL_BITS


def key_of(text: str) -> Bits:
    key: Bits = _ODD
    for letter in text:
        key = extended(key, ord(letter))
    return key


class Chunks:
    """The stretches between the spaces of a text, with their keys.

    A line feed is one too, and so is a comma or full stop that ends one after a small letter.
    Splitting would part those anyway, but this spares it a fifth of all words.
    """

    rows: Rows[ChunkRow]
    count: int

    def __init__(self) -> None:
        self.rows = layout.new_rows(ChunkRow, 0)
        self.count = 0

    def find_in(self, text: str) -> None:
        self.count = 0
        start: int = 0
        end: int = 0
        key: Bits = _ODD
        key_before_last: Bits = _ODD
        last: Letter = " "
        for letter in text:
            if letter > " " or letter not in " \n":
                key_before_last, key = key, extended(key, ord(letter))
            else:
                if last in ".," and end - start > 2 and splitting.is_small_letter(text[end - 2]):
                    self._add(key_before_last, start, end - 1)
                    start, key = end - 1, extended(_ODD, ord(last))
                self._add(key, start, end)
                if letter == "\n":
                    self._add(extended(_ODD, ord(letter)), end, end + 1)
                start, key = end + 1, _ODD
            last = letter
            end += 1
        self._add(key, start, end)

    def _add(self, key: Bits, start: int, end: int) -> None:
        if self.count == len(self.rows):
            self._make_room()
        self.rows[self.count].key = key
        self.rows[self.count].start = start
        self.rows[self.count].width = end - start
        if end > start:
            self.count += 1

    def _make_room(self) -> None:
        self.rows = layout.with_room(ChunkRow, self.rows)


class HashTable:
    """A key stands for its string: with 64 bits, no two of any corpus's words will share one."""

    slots: Rows[Slot]
    count: int
    _last: int
    _fetched: Bits

    def __init__(self, slots: Rows[Slot] | None = None) -> None:
        """Empty, or for looking up in the slots of a saved one."""
        self.slots = layout.new_rows(Slot, 64) if slots is None else slots
        self.count = 0
        self._fetched = 0
        self._last = len(self.slots) - 1

    def _place(self, key: Bits) -> int:
        at: int = key >> 32
        at &= self._last
        while self.slots[at].key != key and self.slots[at].key != 0:
            at = (at + 1) & self._last
        return at

    def get_all(self, chunks: Chunks) -> None:
        """Put each chunk's value, or MISSING, in its `form`."""
        # This loop waits for no slot, so that many are on their way from memory at once.
        fetched: Bits = 0
        for chunk in range(chunks.count):
            at: int = chunks.rows[chunk].key >> 32
            fetched |= self.slots[at & self._last].key
        self._fetched = fetched
        for chunk in range(chunks.count):
            chunks.rows[chunk].form = self.get(chunks.rows[chunk].key, layout.MISSING)

    def get(self, key: Bits, default: int) -> int:
        at = self._place(key)
        return self.slots[at].value if self.slots[at].key else default

    def put(self, key: Bits, value: int) -> None:
        if 3 * self.count > 2 * self._last:
            self._grow(2 * len(self.slots))
        at = self._place(key)
        if not self.slots[at].key:
            self.count += 1
        self.slots[at].key = key
        self.slots[at].value = value

    def number(self, keys: Rows[Bits]) -> None:
        """Give each key its place among them as its value."""
        size = len(self.slots)
        while size < 2 * len(keys):
            size *= 2
        self._grow(size)
        for at in range(len(keys)):
            self.put(keys[at], at)

    def _grow(self, size: int) -> None:
        old = self.slots
        self.slots = layout.new_rows(Slot, size)
        self._last = len(self.slots) - 1
        for at in range(len(old)):
            if old[at].key:
                self.slots[self._place(old[at].key)] = old[at]

    def as_bytes(self) -> memoryview:
        return layout.bytes_of(self.slots)
