"""TF-IDF of phrases, and how each sits among the longer and shorter phrases around it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .finding import Findings
from .grammar import LONGEST_NAME, Spans

_ROWS = np.arange(LONGEST_NAME)[:, None]
_WIDTH = LONGEST_NAME + 2
_AROUND = np.array([[1 - _WIDTH], [1], [-1], [_WIDTH - 1]])


class PhraseStatistics:
    """tfidf = a candidate's count ÷ the top term's count × the sum of its terms' IDF."""

    def __init__(self, findings: Findings) -> None:
        words, found = findings.grammar.words, findings.candidates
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

        # One table answers both questions: the lowest bit says that a use is sound.
        count = found.groups.sizes
        around = _neighbours(found.uses, 2 * count.repeat(count) + found.uses.is_sound, words.size)
        # For each use, that no sound phrase is the same with one more word.
        self.is_whole = (around[0] | around[1]) & 1 == 0
        self.whole_count = found.groups.tally(self.is_whole)
        # The top counts among its phrases with a word more, and with a word less, on either side.
        counts = np.maximum.reduceat(around, found.groups.starts, axis=1) >> 1
        self.longer_counts, self.part_counts = counts[:2], counts[2:]


def _neighbours(uses: Spans, values: NDArray[Any], tokens: int) -> NDArray[Any]:
    """For each use, the values of four others, or zero where there is no such use.

    They have a word more on the left, more on the right, less on the right and less on the left.
    """
    table = np.zeros((tokens + 2) * _WIDTH, np.int32)
    slots = (uses.first + 1) * _WIDTH + np.minimum(uses.last - uses.first + 1, LONGEST_NAME)
    table[slots] = values
    around: NDArray[Any] = table.take(slots + _AROUND)
    return around
