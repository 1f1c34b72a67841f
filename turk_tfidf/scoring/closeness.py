"""The second step of search: how closely a few documents follow the query's terms.

Four things count. Terms that share runs of four letters with the query's: these catch derived
words, compounds, other spellings of a name and wrong lemmas. The query's terms standing near each
other; standing side by side in the query's order; and standing early in the document.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..encoded import EncodedTerms
from ..text.casing import without_circumflex, without_turkish_letters
from .counts import Ints
from .weighting import Floats, Weighting

# On the scale of the weights in search.py, and from the same fit.
_GRAM, _NEAR, _PAIR, _EARLY = 0.13, 0.45, 0.1, 0.25
# A term counts half when it is this many terms from the best spot, or from the beginning.
_NEAR_REACH, _EARLY_REACH = 12, 20
# For position, terms that start with the same five letters are one: başkan, başkanlık.
_PREFIX = 5
# Of a long query, only the rarest are followed. Each gram has one bit of a 64-bit mask.
_MOST_GRAMS, _MOST_TERMS = 64, 24
_BITS = np.uint64(1) << np.arange(_MOST_GRAMS, dtype=np.uint64)
_APART = 1e9


class Closeness:
    def __init__(self, encoded: EncodedTerms, df: Ints, bm25: Weighting) -> None:
        self._encoded, self._bm25 = encoded, bm25
        self._documents = len(encoded.offsets) - 1
        # Under independence, these add up to the log of the chance that a document has none of
        # several terms. That gives a df to a gram or a prefix with no postings of its own.
        absence = np.log1p(-df / (self._documents + 0.5))
        self._absence_before = np.concatenate([[0], absence.cumsum()])
        grams, terms = _grams(encoded.vocabulary)
        order = np.argsort(grams)
        self._gram_terms = terms[order]
        self._grams, starts = np.unique(grams[order], return_index=True)
        self._gram_offsets = np.append(starts, len(grams))
        self._gram_idf = self._idf(np.add.reduceat(absence[self._gram_terms], starts))

    def _idf(self, absence: Floats) -> Floats:
        return self._bm25.inverse_frequencies(-np.expm1(absence) * self._documents, self._documents)

    def gains(self, query: list[str], rows: Ints, relative_lengths: Floats) -> Floats:
        starts, ends = self._encoded.offsets[rows], self._encoded.offsets[rows + 1]
        spans = zip(starts.tolist(), ends.tolist(), strict=True)
        text = np.concatenate([self._encoded.ids[start:end] for start, end in spans], dtype=np.intp)
        bounds = np.zeros(len(rows) + 1, np.intp)
        (ends - starts).cumsum(out=bounds[1:])
        letters = self._shared_letters(query, text, bounds, relative_lengths)
        return letters + self._positions(query, text, bounds)

    def _shared_letters(
        self, query: list[str], text: Ints, bounds: Ints, relative_lengths: Floats
    ) -> Floats:
        """BM25 over grams."""
        gains = np.zeros(len(relative_lengths))
        if not len(self._grams):
            return gains
        sought = _grams(list(dict.fromkeys(query)))[0]
        at = self._grams[:-1].searchsorted(sought)
        at = np.array(sorted(set(at[self._grams[at] == sought].tolist())), np.intp)
        if len(at) > _MOST_GRAMS:
            at = at[np.argsort(-self._gram_idf[at], kind="stable")[:_MOST_GRAMS]]
        if not len(at):
            return gains
        starts, ends = self._gram_offsets[at], self._gram_offsets[at + 1]
        spans = zip(starts.tolist(), ends.tolist(), strict=True)
        having = np.concatenate([self._gram_terms[start:end] for start, end in spans])
        masks = np.zeros(len(self._encoded.vocabulary), "<u8")
        np.bitwise_or.at(masks, having, _BITS[: len(at)].repeat(ends - starts))

        masks = masks.take(text)
        hits = (masks != 0).nonzero()[0]
        firsts = hits.searchsorted(bounds)
        filled = firsts[:-1] < firsts[1:]
        bits = np.unpackbits(masks[hits, None].view(np.uint8), 1, len(at), "little")
        counts = np.add.reduceat(bits, firsts[:-1][filled], dtype=np.int32)
        tf = self._bm25.saturate(counts, relative_lengths[filled, None])
        gains[filled] = _GRAM * (tf @ self._gram_idf[at])
        return gains

    def _families(self, query: list[str]) -> tuple[dict[str, tuple[int, int]], Floats]:
        """The stretch of the sorted vocabulary that each query term stands for, and its IDF."""
        vocabulary, stretches = self._encoded.vocabulary, {}
        for prefix in dict.fromkeys(term[:_PREFIX] for term in query):
            first = bisect_left(vocabulary, prefix)
            past = prefix + ("\U0010ffff" if len(prefix) == _PREFIX else "\0")
            if first < (end := bisect_left(vocabulary, past, first)):
                stretches[prefix] = first, end
        before = self._absence_before[np.array([*stretches.values()], np.intp).reshape(-1, 2)]
        idf = self._idf(before[:, 1] - before[:, 0])
        if len(idf) > _MOST_TERMS:
            rarest, items = np.argsort(-idf, kind="stable")[:_MOST_TERMS], [*stretches.items()]
            return dict(items[number] for number in rarest), idf[rarest]
        return stretches, idf

    def _positions(self, query: list[str], text: Ints, bounds: Ints) -> Floats:
        gains = np.zeros(len(bounds) - 1)
        stretches, idf = self._families(query)
        slots = np.zeros(len(self._encoded.vocabulary), np.uint8)
        for slot, (first, end) in enumerate(stretches.values(), 1):
            slots[first:end] = slot
        slots = slots.take(text)
        hits = (slots != 0).nonzero()[0]
        if not len(hits):
            return gains
        which, owner = slots[hits] - 1, bounds[1:].searchsorted(hits, "right")
        filled = np.bincount(owner).nonzero()[0]
        firsts = owner.searchsorted(filled)
        # With documents this far apart, all of them can be handled as one line of hits.
        place = hits + owner * _APART

        # One row for each query term: its last place up to each hit, and its next from there on.
        is_term = which == np.arange(len(idf), dtype=np.uint8)[:, None]
        last = np.maximum.accumulate(np.where(is_term, place, -np.inf), 1)
        following = np.minimum.accumulate(np.where(is_term, place, np.inf)[:, ::-1], 1)[:, ::-1]
        distance = np.minimum(place - last, following - place)
        near = np.maximum.reduceat(idf @ (_NEAR_REACH / (_NEAR_REACH + distance)), firsts)
        depth = following[:, firsts] - (bounds[filled] + filled * _APART)
        gains[filled] = _NEAR * near + _EARLY * (idf @ (_EARLY_REACH / (_EARLY_REACH + depth)))

        numbers = {prefix: number for number, prefix in enumerate(stretches)}
        worth = np.zeros((len(idf), len(idf)))
        for left, right in pairwise(numbers.get(term[:_PREFIX]) for term in query):
            if left is not None and right is not None:
                worth[left, right] = max(idf[left], idf[right])
        touching = (place[1:] - place[:-1] == 1).nonzero()[0]
        seen = np.zeros((len(gains), len(idf), len(idf)), bool)
        seen[owner[touching], which[touching], which[touching + 1]] = True
        gains += _PAIR * (seen.reshape(len(gains), -1) @ worth.ravel())
        return gains


def _grams(terms: Sequence[str]) -> tuple[NDArray[np.uint64], Ints]:
    """Each run of four letters in " term ", as a number, and the term that it is from."""
    # Each term has its own two spaces, so a run that spans two terms holds the line break.
    text = without_turkish_letters(without_circumflex(" " + " \n ".join(terms) + " "))
    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.uint64)
    pairs = letters[:-1] << 16 | letters[1:] & 0xFFFF
    breaks = (letters == 10).cumsum()
    whole = (breaks[3:] == breaks[:-3]) & (letters[:-3] != 10)
    return (pairs[:-2] << 32 | pairs[2:])[whole], breaks[3:][whole]
