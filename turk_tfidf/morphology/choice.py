"""Choose among each word's readings by its neighbours, for many words at once.

A reading's score is its own plus a learned weight for each pair of one thing about the reading and
one thing about its place. Pairs are hashed into one table of weights.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..ragged import Indices, items_of
from . import tags
from .forms import SCORE_UNIT, Columns
from .words import REPAIR_IS_LIKELY

WEIGHT_BITS = 23
_COARSE = tags.POS | tags.VERB_FORM | tags.GUESSED
# Odd constants that scatter each kind of value over the table.
_READING_SALTS = np.array([0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35], np.uint32)[:, None]
_PLACE_SALTS = np.array([0x27D4EB2F, 0x165667B1, 0xD3A2646D, 0xFD7046C5, 0xB55A4F09], np.uint32)[
    :, None
]
_AROUND = np.array([[-1], [1]])
_SEEN_IN_THE_DOCUMENT = round(7 / SCORE_UNIT)
_RULED_OUT = -(1 << 20)


class Contest(NamedTuple):
    """The readings of some tokens, one after another; a token's begin at its entry in `starts`."""

    readings: Indices
    token: Indices  # for each reading, which of those tokens it belongs to
    starts: Indices


def contest(columns: Columns, forms: Indices) -> Contest:
    return Contest(*items_of(columns.first, forms))


def weight_slots(
    columns: Columns, forms: Indices, places: Indices, rivals: Contest
) -> NDArray[np.uint32]:
    """Where each reading's weights are: a row for each of three keys of it by five of its place.

    `forms` must end in a line end, which then also stands before the first token.
    """
    neighbours = forms.take(places + _AROUND)
    usual = columns.first.take(neighbours)
    looks = columns.look.take(neighbours)
    place = np.empty((5, len(places)), np.uint32)
    place[:2] = columns.tag.take(usual) & (tags.REPAIRED - 1)
    place[2:4] = columns.key.take(columns.lemma.take(usual))
    place[4] = looks[0] * np.uint32(256) + looks[1] * 16 + columns.look.take(forms.take(places))

    reading = np.empty((3, len(rivals.readings)), np.uint32)
    reading[0] = columns.tag.take(rivals.readings) & (tags.REPAIRED - 1)
    reading[1] = reading[0] & _COARSE
    reading[2] = columns.key.take(columns.lemma.take(rivals.readings)) + (reading[0] & tags.POS)
    pairs = _scatter(reading, _READING_SALTS)[:, None] ^ _scatter(place, _PLACE_SALTS).take(
        rivals.token, 1
    )
    return pairs.reshape(-1, len(rivals.readings))


def _scatter(values: NDArray[np.uint32], salts: NDArray[np.uint32]) -> NDArray[np.uint32]:
    values += 1
    values *= salts
    values >>= 32 - WEIGHT_BITS
    return values


def choose(
    columns: Columns,
    weights: NDArray[np.int8],
    forms: Indices,
    ends: Indices,
    has_turkish_letters: Callable[[int], bool],
    rivalry: int,
) -> NDArray[np.intc]:
    """The reading of each token. Document `d` stops before token `ends[d]`.

    Forms whose readings differ less than `rivalry` keep their usual one.
    """
    chosen: NDArray[np.intc] = columns.first.take(forms)
    places = (columns.rivalry.take(forms) >= rivalry).nonzero()[0]
    if not len(places):
        return chosen
    rivals = contest(columns, forms.take(places))
    slots = weight_slots(columns, forms, places, rivals)
    scores = weights.take(slots).sum(0, np.int32) + columns.score.take(rivals.readings)

    tag = columns.tag.take(rivals.readings)
    rank = np.arange(len(scores)) - rivals.starts.take(rivals.token)
    # A repair that is not the usual reading is of a word that also reads as typed.
    if len(repairs := ((tag >= tags.REPAIRED) & (rank > 0)).nonzero()[0]):
        documents = ends.searchsorted(places[rivals.token[repairs]], "right")
        asked = list(set(documents.tolist()))
        is_turkish = np.zeros(len(ends), bool)
        is_turkish[asked] = list(map(has_turkish_letters, asked))
        is_ruled_out = is_turkish[documents]
        if not is_ruled_out.all():
            mended = (columns.tag.take(chosen) >= tags.REPAIRED).nonzero()[0]
            is_likely = np.isin(documents, ends.searchsorted(mended, "right"))
            scores[repairs] += is_likely * round(REPAIR_IS_LIKELY / SCORE_UNIT)
            is_ruled_out |= ~is_likely & (columns.score[rivals.readings[repairs]] < 0)
        scores[repairs[is_ruled_out]] = _RULED_OUT
    if len(guesses := (tag & tags.GUESSED).nonzero()[0]):
        guesses = guesses[rank[guesses] > 0]
        scores[guesses] += _SEEN_IN_THE_DOCUMENT * _is_seen(
            columns, chosen, ends, places[rivals.token[guesses]], rivals.readings[guesses]
        )
    # The lowest bits say which reading a score belongs to, and give a tie to the earlier one.
    chosen[places] += -np.maximum.reduceat(scores * 8 - rank, rivals.starts) & 7
    return chosen


def _is_seen(
    columns: Columns, usual: NDArray[np.intc], ends: Indices, places: Indices, readings: Indices
) -> NDArray[np.bool_]:
    """Whether another word of the document has this guessed lemma: Soma'da vouches for Somada."""
    witnesses = (columns.tag.take(usual) & tags.GUESSED).nonzero()[0]
    if not len(witnesses):
        return np.zeros(len(places), bool)
    seen = ends.searchsorted(witnesses, "right") << 32 | columns.lemma.take(usual[witnesses])
    seen.sort()
    lemmas = columns.lemma.take(readings)
    wanted = ends.searchsorted(places, "right") << 32 | lemmas
    is_other: NDArray[np.bool_] = lemmas != columns.lemma.take(usual[places])
    is_other &= seen.take(seen.searchsorted(wanted), mode="clip") == wanted
    return is_other
