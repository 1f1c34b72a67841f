"""TF-IDF of phrases, and how each sits among the longer and shorter phrases around it."""

import numpy as np
from numpy.typing import NDArray

from .candidates import Candidates
from .grammar import LONGEST_NAME
from .reading import Reading

_ROWS = np.arange(LONGEST_NAME)[:, None]
_WIDTH = LONGEST_NAME + 2
_AROUND = np.array([[1 - _WIDTH], [1], [-1], [_WIDTH - 1]])


class Weights:
    """tfidf = a candidate's count ÷ the top term's count × the sum of its terms' IDF."""

    def __init__(self, reading: Reading) -> None:
        words, found = reading.grammar.words, reading.candidates
        self.first, self.last = found.first.take(found.model), found.last.take(found.model)
        # A column of tokens for each candidate, the last one repeated to make the columns equal.
        self.places = np.minimum(self.first + _ROWS, self.last)
        self.is_inside = self.first + _ROWS <= self.last

        is_term = words.found.is_term
        top_count = np.maximum.reduceat(words.term_count * is_term, words.found.offsets[:-1])
        self.tf: NDArray[np.float64] = found.uses.sizes / np.maximum(top_count, 1).take(
            found.document
        )
        # Running sums add from left to right, whatever the size of the batch.
        idf = (words.lemmas.idf * is_term).take(self.places) * self.is_inside
        self.idf: NDArray[np.float64] = idf.cumsum(0)[-1]
        self.tfidf = self.tf * self.idf

        # For each use, that no sound phrase is the same with one more word.
        left, right, _, _ = neighbours(found, found.is_sound, len(is_term))
        self.is_whole: NDArray[np.bool_] = ~(left | right)
        self.whole_count = found.uses.count(self.is_whole)


def neighbours(found: Candidates, values: NDArray[np.generic], tokens: int) -> NDArray[np.generic]:
    """For each use, the values of four others, or zero where there is no such use.

    They have a word more on the left, more on the right, less on the right and less on the left.
    """
    table = np.zeros((tokens + 2) * _WIDTH, values.dtype)
    slots = (found.first + 1) * _WIDTH + np.minimum(found.last - found.first + 1, LONGEST_NAME)
    table[slots] = values
    return table.take(slots + _AROUND)
