"""Copies of one text that were cut, retitled or lightly edited.

A document is a set of shingles, its runs of three words. A sketch of each set names a few longer
documents that may hold it, and only those are compared in full. So the time grows with the corpus.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..scoring.ragged import Indices, Ints, owners
from .finder import Finder

Hashes = NDArray[np.uint64]

_SHINGLE = 3
# A sketch has the least hash in each of this many bins.
_BIN_BITS = 5
_BINS, _EMPTY = 1 << _BIN_BITS, np.iinfo(np.uint64).max
# Among documents that share a hash, each meets only the next longer few, so that a footer on
# every page costs no more than any other shingle.
_NEIGHBOURS, _MOST_TRIALS = 3, 6
# A text that is a smaller part of another is a quotation.
_LEAST_PART = 0.3
# In shorter texts one word may change the meaning, so only the same words make a copy.
_LEAST_SHARED = 12
_LONGEST_HEADLINE = 20
# Daily market and weather reports differ in nothing but their numbers.
_FEW_NUMBERS, _SHARED_NUMBERS = 3, 0.7
_WORDS_AT_ONCE = 1_000_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def originals(finder: Finder, threshold: float) -> Indices:
    """For each document, the longest of its group: itself, if it is no copy."""
    if not isinstance(threshold, int | float) or not 0.3 <= threshold <= 1:
        raise InputError(f"threshold={threshold!r}: give a share from 0.3 to 1, such as 0.7.")
    texts = _Texts(finder)
    # A document's rank is its place in this order, so a copy always ranks after its original.
    order = np.argsort(-texts.sizes, kind="stable")
    found = list(range(len(order)))
    last, trials = -1, 0
    for copy, longer in order[_candidates(texts.sketches()[order], texts.sizes[order])].tolist():
        last, trials = copy, trials + 1 if copy == last else 1
        is_open = found[copy] == copy and trials <= _MOST_TRIALS
        if is_open and texts.is_copy(copy, longer, threshold):
            found[copy] = found[longer]
    return np.array(found, np.intp)


def _candidates(sketches: Hashes, sizes: Ints) -> Indices:
    """Pairs of ranks, a document's and a longer one's: in order, and the likeliest first."""
    keys = [np.zeros(0, np.int64)]
    for hashes in sketches.T:
        ranks = (hashes != _EMPTY).nonzero()[0]
        ranks = ranks[hashes[ranks].argsort(kind="stable")]
        ordered = hashes[ranks]
        for step in range(1, _NEIGHBOURS + 1):
            same = ordered[step:] == ordered[:-step]
            keys.append(ranks[step:][same].astype(np.int64) * len(sizes) + ranks[:-step][same])
    pairs, shared = np.unique(np.concatenate(keys), return_counts=True)
    copy, longer = np.divmod(pairs, max(len(sizes), 1))
    part = sizes[copy] / sizes[longer]
    # A copy of equal length shares half of its filled bins or more. This allows for bad luck.
    filled = (sketches != _EMPTY).sum(1)[copy]
    kept = (part >= _LEAST_PART) & (shared >= np.maximum(filled * part / 8, np.minimum(filled, 2)))
    order = np.lexsort((-shared[kept], copy[kept]))
    return np.stack([copy[kept], longer[kept]], 1)[order]


def _shingles(words: Ints, left: Ints) -> Hashes:
    """The hash of the run that starts at each word, which has `left` words after it in its text."""
    hashes = np.zeros(len(words), np.uint64)
    padded = np.append(words + 1, [0] * _SHINGLE).astype(np.uint64)
    for step in range(_SHINGLE):
        hashes += padded[step : step + len(words)] * (left >= step)
        hashes *= _MIXER
        hashes ^= hashes >> np.uint64(29)
    return hashes


class _Texts:
    """Documents as their words, whatever their capitals, Turkish letters and punctuation."""

    def __init__(self, finder: Finder) -> None:
        self._finder, self.sizes = finder, np.diff(finder.offsets)
        self._is_number = np.zeros(len(finder.form_of), bool)
        self._is_number[[n for form, n in finder.forms.items() if form[:1].isdigit()]] = True
        self._sets = lru_cache(64)(self._sets_of)

    def _words(self, first: int, past: int) -> Ints:
        offsets = self._finder.offsets
        return self._finder.form_of.take(self._finder.ids[offsets[first] : offsets[past]])

    def sketches(self) -> Hashes:
        offsets = self._finder.offsets
        sketches = np.full(len(self.sizes) * _BINS, _EMPTY, np.uint64)
        first = 0
        while first < len(self.sizes):
            past = int(offsets[:-1].searchsorted(offsets[first] + _WORDS_AT_ONCE))
            rows = owners(offsets[first : past + 1]) + np.intp(first)
            left = offsets[rows + 1] - 1 - np.arange(offsets[first], offsets[past])
            hashes = _shingles(self._words(first, past), left)
            bins = (hashes >> np.uint64(64 - _BIN_BITS)).astype(np.intp)
            np.minimum.at(sketches, rows * _BINS + bins, hashes)
            first = past
        return sketches.reshape(-1, _BINS)

    def _sets_of(self, row: int) -> tuple[Ints, dict[Any, None], set[int]]:
        """The words, their distinct shingles in order, and the numbers among them."""
        words = self._words(row, row + 1)
        listed = words.tolist()
        shingles = dict.fromkeys(zip(*(listed[step:] for step in range(_SHINGLE)), strict=False))
        return words, shingles, set(words[self._is_number[words]].tolist())

    def is_copy(self, row: int, longer: int, threshold: float) -> bool:
        words, shingles, numbers = self._sets(row)
        other_words, other_shingles, other_numbers = self._sets(longer)
        are_shared = [*map(other_shingles.__contains__, shingles)]
        if (shared := sum(are_shared)) < _LEAST_SHARED:
            return np.array_equal(words, other_words)
        # A new headline does not count against a copy.
        headline = min(are_shared.index(True), _LONGEST_HEADLINE, len(shingles) // 3)
        if shared < threshold * (len(shingles) - headline):
            return False
        changed = min(len(numbers - other_numbers), len(other_numbers - numbers))
        return changed < _FEW_NUMBERS or changed <= (1 - _SHARED_NUMBERS) * len(numbers)


def groups(found: Indices) -> tuple[Indices, Ints]:
    """The documents that have a copy, each group with its original first, and their groups."""
    rows = (np.bincount(found, minlength=len(found))[found] > 1).nonzero()[0]
    _, first, inverse = np.unique(found[rows], return_index=True, return_inverse=True)
    numbers = first.argsort().argsort()[inverse]
    order = np.lexsort((found[rows] != rows, numbers))
    return rows[order], numbers[order].astype(np.int64)
