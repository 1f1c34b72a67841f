"""The second step of search: what BM25 cannot see, in the few documents that lead."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from ..scoring.ragged import Ints
from ..scoring.weighting import Floats
from ..text.casing import casefold, without_circumflex
from ..text.cleaning import clean

# What each finding adds to a BM25 score. Rounded from a fit to half of the XQuAD questions, and to
# headlines and titles as queries for their own texts.
_NEAR, _EARLY = 1.6, 0.4
_WORD, _NUMBER, _PAIR = 1.0, 6.0, 1.0
# A term counts half when it is this many terms from the best spot, or from the beginning.
_NEAR_REACH, _EARLY_REACH = 10, 20
_MOST_WORDS = 32
_APART = 1e9

# Windows-1254 has one byte for each Turkish letter, so this table lower-cases a whole text and
# blanks its punctuation in one pass, several times as fast as `casefold`.
_LETTERS = without_circumflex(casefold(bytes(range(256)).decode("cp1254", "replace")))
_FOLD = "".join(c if c.isalnum() else " " for c in _LETTERS).encode("cp1254", "replace")


def position_gains(slots: Ints, starts: Ints, idf: Floats) -> Floats:
    """For the query's terms standing near each other, and near the beginning.

    `slots` has the documents' terms end to end, as 0 or as the query term's number from 1 on.
    Each document begins at one of `starts`.
    """
    # A document's first term counts as a hit of no query term, so that each document has a hit.
    is_hit = slots != 0
    is_hit[starts] = True
    hits = is_hit.nonzero()[0]
    owner = starts.searchsorted(hits, "right") - 1
    # With documents this far apart, all of them can be handled as one line of hits.
    place = hits + owner * _APART
    firsts = hits.searchsorted(starts)
    # One row for each query term, and one column for each hit.
    is_term = slots[hits] == np.arange(1, len(idf) + 1, dtype=np.uint8)[:, None]
    last = np.maximum.accumulate(np.where(is_term, place, -np.inf), 1)
    near = np.maximum.reduceat(idf @ (_NEAR_REACH / (place + _NEAR_REACH - last)), firsts)
    fading = is_term * (_EARLY_REACH / (hits - starts[owner] + _EARLY_REACH))
    gains: Floats = _NEAR * near + _EARLY * (idf @ np.maximum.reduceat(fading, firsts, 1))
    return gains


def wording_gains(query: str, texts: Iterable[bytes]) -> list[float]:
    """For having the query's words, numbers and word pairs just as they are written.

    Suffixes, stopwords and numbers are in no term, yet they tell like documents apart. The
    `texts` are `folded`.
    """
    words = folded(clean(query)).split()[:_MOST_WORDS]
    worth = {b" %b " % word: _WORD + _NUMBER * word.isdigit() for word in words}
    pairs = {(b" %b " % a, b" %b " % b, b" %b %b " % (a, b)) for a, b in pairwise(words)}
    gains = []
    for text in texts:
        found = set(filter(text.__contains__, worth))
        together = [a in found and b in found and both in text for a, b, both in pairs]
        gains.append(sum(map(worth.__getitem__, found)) + _PAIR * sum(together))
    return gains


def folded(text: str) -> bytes:
    return f" {text} ".encode("cp1254", "replace").translate(_FOLD)
