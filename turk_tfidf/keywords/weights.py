"""TF-IDF of phrases, and how each sits among the longer and shorter phrases around it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .grammar import LONGEST_NAME, Spans
from .reading import Reading

_ROWS = np.arange(LONGEST_NAME)[:, None]
_WIDTH = LONGEST_NAME + 2
_AROUND = np.array([[1 - _WIDTH], [1], [-1], [_WIDTH - 1]])


class Weights:
    """tfidf = a candidate's count ÷ the top term's count × the sum of its terms' IDF."""

    def __init__(self, reading: Reading) -> None:
        words, found = reading.grammar.words, reading.candidates
        self.size = found.last - found.first + 1
        # A column of tokens for each candidate, the last one repeated to make the columns equal.
        places = found.first + _ROWS
        self.is_inside = places <= found.last
        self.places = np.minimum(places, found.last)

        top_count = np.maximum.reduceat(words.term_count, words.found.offsets[:-1])
        self.tf = found.groups.sizes / np.maximum(top_count, 1).take(found.document)
        idf = (words.lemmas.idf * words.found.is_term).take(self.places) * self.is_inside
        # A running sum adds in the same order whatever the size of the batch.
        self.idf = idf.cumsum(0)[-1]
        self.tfidf = self.tf * self.idf

        # For each use, that no sound phrase is the same with one more word.
        left, right, _, _ = neighbours(found.uses, found.uses.is_sound, words.size)
        self.is_whole = ~(left | right)
        self.whole_count = found.groups.tally(self.is_whole)


def neighbours(uses: Spans, values: NDArray[Any], tokens: int) -> NDArray[Any]:
    """For each use, the values of four others, or zero where there is no such use.

    They have a word more on the left, more on the right, less on the right and less on the left.
    """
    table = np.zeros((tokens + 2) * _WIDTH, values.dtype)
    slots = (uses.first + 1) * _WIDTH + np.minimum(uses.last - uses.first + 1, LONGEST_NAME)
    table[slots] = values
    around: NDArray[Any] = table.take(slots + _AROUND)
    return around
