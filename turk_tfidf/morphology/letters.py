"""The letters of many words as arrays, so that all of them are read in step.

A letter is its plain form, as typed on a foreign keyboard, and a mark: ş is s with a mark. Words
are matched by their plain letters, so one pass also finds what "ogrenci" was meant to be.
"""

from collections.abc import Sequence
from hashlib import shake_128

import numpy as np

from ..text.casing import casefold, without_circumflex

# A word's marks must fit the bits of an integer. The limit also keeps work on any string linear.
LONGEST_WORD = 62
END = "\n"
# Suffixes and the letter model know these; one more number stands for all other characters.
ALPHABET = END + "abcdefghijklmnopqrstuvwxyzçğıöşü"
LETTER_KINDS = len(ALPHABET) + 1
LOOK_AHEAD = 8

_CAPITAL_I = "\x01"  # ı or i
_MARKED = dict(zip("cgiosu", "çğıöşü", strict=True))
_TABLE_SIZE = 0x180


def _table(letters: str, values: Sequence[int], default: object, kind: type) -> np.ndarray:
    table: np.ndarray = np.full(_TABLE_SIZE, default, kind)
    table[list(map(ord, letters))] = values
    return table


_TO_PLAIN = _table(
    "çğıöşüâîû" + _CAPITAL_I,
    [ord(a) - ord(b) for a, b in zip("cgiosuaiui", "çğıöşüâîû" + _CAPITAL_I, strict=True)],
    0,
    np.int64,
)
_IS_MARKED = _table("çğıöşü", [1], 0, np.uint64)
_NUMBERS = _table(ALPHABET, range(len(ALPHABET)), len(ALPHABET), np.intp)
_RANDOM = np.frombuffer(shake_128(b"letters").digest(8 * 64), "<u8")


class Letters:
    """Each word is followed by an `END`. An array `..._before` sums a word up to each place."""

    def __init__(self, words: Sequence[str]) -> None:
        text = END.join([word if len(word) <= LONGEST_WORD else "" for word in words])
        text = casefold(text.replace("I", _CAPITAL_I)) + END * (LOOK_AHEAD + 1)
        self._text = without_circumflex(text).replace(_CAPITAL_I, "i")
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)
        plain = points + _TO_PLAIN.take(points, mode="clip")
        self.plain_numbers = _NUMBERS.take(plain, mode="clip")

        self.ends = (points == ord(END)).nonzero()[0][: len(words)]
        self.starts = np.concatenate([[0], self.ends + 1])[:-1]
        self.word = np.arange(len(words)).repeat(self.ends - self.starts + 1)
        self._start = self.starts.take(self.word)
        self.offset = np.arange(len(self.word)) - self._start
        self._points = points = points[: len(self.word)]
        self._bit = self.offset.view(np.uint64)

        randomized = plain[: len(points)].view(np.uint64) * _RANDOM.take(self.offset, mode="clip")
        self.hash_before = self.sum_before(randomized)
        self.marks_before = self.sum_before(_IS_MARKED.take(points, mode="clip") << self._bit)
        self.hash = self.hash_before.take(self.ends)
        self.marks = self.marks_before.take(self.ends)
        self.capital_i = self._bits_of(_CAPITAL_I, text)
        self.circumflex = self._bits_of("âîû", text)

    def sum_before(self, values: np.ndarray) -> np.ndarray:
        sums = values.cumsum()
        sums -= values
        sums -= sums.take(self._start)
        return sums

    def _bits_of(self, letters: str, text: str) -> np.ndarray:
        """For each word, a bit for each place that has one of the letters."""
        bits = np.zeros(len(self.ends), np.uint64)
        for letter in filter(text.__contains__, letters):
            places = (self._points == ord(letter)).nonzero()[0]
            np.add.at(bits, self.word.take(places), np.uint64(1) << self._bit.take(places))
        return bits

    def numbers(self) -> np.ndarray:
        """Each letter's place in `ALPHABET`, with its mark."""
        return _NUMBERS.take(self._points, mode="clip")

    def spell(self, words: np.ndarray, lengths: np.ndarray, marks: np.ndarray) -> list[str]:
        """The first letters of some words, with the given marks."""
        starts = self.starts.take(words)
        spelled = [
            self._text[a:b]
            for a, b in zip(starts.tolist(), (starts + lengths).tolist(), strict=True)
        ]
        for at in (marks != self.marks.take(words)).nonzero()[0].tolist():
            bits = int(marks[at])
            spelled[at] = "".join(
                [_MARKED.get(x, x) if bits >> n & 1 else x for n, x in enumerate(spelled[at])]
            )
        return spelled


def marks_of(word: str) -> int:
    return sum(1 << place for place, letter in enumerate(word) if letter in "çğıöşü")
