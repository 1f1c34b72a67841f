"""The second step of search: what BM25 cannot see, in the few documents that lead."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...scoring.ragged import Indices
from ...scoring.weighting import Floats
from ..finder import Finder
from ..words import SENTENCE

# What each finding adds to a BM25 score. `python -m training.search` fits them.
WEIGHTS = {
    "has the lemmas": 0.00,
    "has their families": 0.34,
    "has the words as written": 0.27,
    "in one sentence": 0.49,
    "in two sentences": 0.04,
    "near each other": 0.24,
    "side by side": 0.10,
    "early": 0.19,
    "pairs as written": 0.29,
    "length": -0.29,
}
_WEIGHTS = np.array(list(WEIGHTS.values()))
# A word counts half when it is this many words from the best spot, or from the beginning.
_NEAR_REACH, _EARLY_REACH = 10, 30
# Each word of a query has one bit for its family, and one for its own lemmas.
MOST_WORDS = 16
_APART = 1e6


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
            bits[lemma] |= (1 << MOST_WORDS | 1) << number
    firsts, pasts = finder.offsets[rows], finder.offsets[rows + 1]
    texts = list(map(slice, firsts.tolist(), pasts.tolist()))
    entries = np.concatenate([finder.ids[text] for text in texts], dtype=np.intp)
    opens = np.concatenate([finder.gaps[text] for text in texts]) >= SENTENCE
    sizes = pasts - firsts
    starts = sizes.cumsum() - sizes
    masks = bits.take(finder.lemma_of.take(entries))
    idf = np.array([clue.idf for clue in clues])
    shifts = np.arange(len(clues), dtype=np.uint32)[:, None]

    def worth(masks: Indices) -> Floats:
        """The sum of the IDFs of the words whose bits are set."""
        total: Floats = idf @ (masks >> shifts & 1)
        return total

    sentence_starts = opens.nonzero()[0]
    sentences = np.bitwise_or.reduceat(masks, sentence_starts)
    first_sentences = sentence_starts.searchsorted(starts)
    before = np.concatenate([sentences[:1], sentences[:-1]])
    before[first_sentences] = 0
    whole = np.bitwise_or.reduceat(sentences, first_sentences)

    # A document's first word counts as a hit of no clue, so that each document has a hit.
    is_hit = masks != 0
    is_hit[starts] = True
    hits = is_hit.nonzero()[0]
    first_hits = hits.searchsorted(starts)
    owner = starts.searchsorted(hits, "right") - 1
    # With documents this far apart, all of them can be handled as one line of hits.
    place = hits + owner * _APART
    hit_masks = masks[hits]
    # One row for each clue, and one column for each hit.
    is_clue = (hit_masks >> shifts & 1).astype(bool)
    last = np.maximum.accumulate(np.where(is_clue, place, -np.inf), 1)
    near = idf @ (_NEAR_REACH / (place + _NEAR_REACH - last))
    early = is_clue * (_EARLY_REACH / (hits - starts[owner] + _EARLY_REACH))
    forms = np.array([clue.form for clue in clues])[:, None]
    written = (1 << shifts[:, 0]) @ (finder.form_of.take(entries[hits]) == forms)
    follows = place[1:] - place[:-1] == 1
    pairs = np.zeros((3, len(hits)), np.uint32)
    pairs[0], pairs[1, 1:] = written, (written[:-1] << 1 & written[1:]) * follows
    pairs[2, 1:] = (hit_masks[:-1] << 1 & hit_masks[1:] & (1 << MOST_WORDS) - 1) * follows
    as_written, written_pairs, side_by_side = np.bitwise_or.reduceat(pairs, first_hits, 1)
    return np.array(
        [
            worth(whole >> MOST_WORDS),
            worth(whole),
            worth(as_written),
            np.maximum.reduceat(worth(sentences), first_sentences),
            np.maximum.reduceat(worth(sentences | before), first_sentences),
            np.maximum.reduceat(near, first_hits),
            worth(side_by_side | side_by_side >> 1),
            idf @ np.maximum.reduceat(early, first_hits, 1),
            np.bitwise_count(written_pairs),
            np.log(sizes),
        ]
    )
