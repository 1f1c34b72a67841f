"""The second step of search: what BM25 cannot see, in the few documents that lead."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...scoring.ragged import Indices
from ...scoring.weighting import Floats
from ..finder import Finder
from ..words import SENTENCE
from .scanning import MOST_CLUES, Scanner

# What each finding adds to a BM25 score. `python -m training.search` fits them.
WEIGHTS = {
    "has the lemmas": 0.62,
    "uses of their families": 1.57,
    "has the words as written": 0.84,
    "in the densest sentence": 1.13,
    "in one sentence and the first": 1.20,
    "words in one sentence": 0.97,
    "near each other": 0.82,
    "pairs in order": 0.60,
    "pairs as written": 0.08,
    "early": 0.28,
    "length": -2.84,
}
_WEIGHTS = np.array(list(WEIGHTS.values()))


class Clue(NamedTuple):
    """A word of the query. Stopwords are clues too, as they tell like documents apart."""

    idf: float
    lemmas: list[int]
    family: range
    form: int


def gains(finder: Finder, clues: Sequence[Clue], rows: Indices) -> Floats:
    found = _WEIGHTS @ findings(finder, clues, rows)
    gained: Floats = found - min(found.min(), 0)
    return gained


def findings(finder: Finder, clues: Sequence[Clue], rows: Indices) -> Floats:
    """A row for each of `WEIGHTS`, and a column for each document. None may be empty."""
    bits = np.zeros(len(finder.lemmas), np.uint32)
    for number, clue in enumerate(clues):
        bits[clue.family.start : clue.family.stop] |= 1 << number
        for lemma in clue.lemmas:
            bits[lemma] |= (1 << MOST_CLUES | 1) << number
    firsts, pasts = finder.offsets[rows], finder.offsets[rows + 1]
    texts = list(map(slice, firsts.tolist(), pasts.tolist()))
    arrays: dict[str, NDArray[Any]] = {
        "entries": np.concatenate([finder.ids[text] for text in texts], dtype=np.int32),
        "opens a sentence": (
            np.concatenate([finder.gaps[text] for text in texts]) >= SENTENCE
        ).view(np.uint8),
        "lemma of entry": finder.lemma_of,
        "form of entry": finder.form_of,
        "bits": bits,
        "idf": np.array([clue.idf for clue in clues]),
        "forms": np.array([clue.form for clue in clues], np.int32),
        "uses": np.empty(len(clues)),
        "last": np.empty(len(clues)),
    }
    scanner = Scanner({name: array.data for name, array in arrays.items()})
    bounds = pairwise(accumulate((text.stop - text.start for text in texts), initial=0))
    return np.array([[*scanner.findings(a, b), log(b - a)] for a, b in bounds]).T
