# cython: boundscheck=False, wraparound=False
"""The commonest written words, and an index that finds those which are nearly a given one.

Two words are one slip apart only if deleting at most one letter of each makes them equal. So the
index holds each word under its plain letters, under each such deletion, and under its consonants.
"""

from . import hashing, layout, word
from .hashing import HashTable
from .layout import Bits, Int32, Rows, Slot, UInt32
from .tables import Tables

# A slot of the index is a word's number, counted from 1, and above it some bits of its key.
_NUMBERS: Bits = 0xFFFF
_CONSONANTS_ONLY: Bits = 1


def index_keys(text: str) -> set[int]:
    """Those that a word stands under."""
    plain = "".join([word.plain(letter) for letter in text])
    deletions = [plain[:at] + plain[at + 1 :] for at in range(len(plain) + 1)]
    return {hashing.key_of(letters) for letters in deletions} | {_consonants_key(text)}


def _consonants_key(text: str) -> Bits:
    key: Bits = _CONSONANTS_ONLY
    for letter in text:
        if not word.is_vowel(letter):
            key = hashing.extended(key, ord(word.plain(letter)))
    return key


def slot_of(key: Bits, size: int) -> int:
    place: int = key >> 32
    return place & (size - 1)


def entry_of(key: Bits, number: int) -> Bits:
    counted: Bits = number + 1
    return (key >> 16 & _NUMBERS) << 16 | counted


class CommonWords:
    _text: str
    _starts: Rows[Int32]
    _index: Rows[UInt32]
    _scores: HashTable
    _letters: Rows[UInt32]

    def __init__(self, tables: Tables) -> None:
        self._text = tables.text("common words")
        self._starts = tables.rows("common starts", Int32)
        self._index = tables.rows("common index", UInt32)
        self._scores = HashTable(tables.rows("common scores", Slot))
        self._letters = layout.new_rows(UInt32, layout.LONGEST_WORD)

    def score(self, plain_key: Bits) -> float:
        """The log probability of the commonest word with these plain letters, or far below any."""
        return self._scores.get(plain_key, -16_000) / layout.SCORE_PARTS

    def near(self, text: str) -> list[str]:
        """All words that may be one slip from a lower-case one, and a few more."""
        length: int = 0
        for letter in text:
            self._letters[length] = ord(word.plain(letter))
            length += 1
        found: list[str] = []
        before: Bits = hashing.empty_key()
        for deleted in range(length + 1):
            key: Bits = before
            for at in range(deleted + 1, length):
                key = hashing.extended(key, self._letters[at])
            self._add_words(key, found)
            if deleted < length:
                before = hashing.extended(before, self._letters[deleted])
        return found

    def with_consonants(self, text: str) -> list[str]:
        found: list[str] = []
        self._add_words(_consonants_key(text), found)
        return found

    def _add_words(self, key: Bits, found: list[str]) -> None:
        at = slot_of(key, len(self._index))
        while self._index[at]:
            if self._index[at] >> 16 == key >> 16 & _NUMBERS:
                number: int = (self._index[at] & _NUMBERS) - 1
                text = self._text[self._starts[number] : self._starts[number + 1]]
                if text not in found:
                    found.append(text)
            at = (at + 1) & (len(self._index) - 1)
