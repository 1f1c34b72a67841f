"""Choose among each word's readings by its neighbours, for many words at once.

A reading's score is its own plus a learned weight for each of its features.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..scoring.ragged import Indices, items_of
from . import tags
from .features import place_hashes
from .forms import SCORE_UNIT, Columns
from .words import REPAIR_IS_LIKELY

_AROUND = np.array([-1, 0, 1])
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
    around = columns.outlook.take(forms.take(places[:, None] + _AROUND), 0)
    of_place = place_hashes(around).T.take(rivals.token, 1)
    of_reading = columns.hashes.take(rivals.readings, 0).T.copy()
    pairs: NDArray[np.uint32] = of_reading[:, None] ^ of_place
    return pairs.reshape(-1, len(rivals.readings))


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
    scores = np.add.reduce(weights.take(slots), 0, np.int64)
    scores += columns.score.take(rivals.readings)

    is_unusual = columns.tag.take(rivals.readings) >= tags.GUESSED
    is_unusual[rivals.starts] = False
    if len(rows := is_unusual.nonzero()[0]):
        at, readings = places.take(rivals.token.take(rows)), rivals.readings.take(rows)
        scores[rows] += _by_document(columns, chosen, ends, at, readings, has_turkish_letters)
    # The low bits say which reading a score belongs to, and give a tie to the earlier one.
    chosen[places] = np.minimum.reduceat(rivals.readings - (scores << 32), rivals.starts)
    return chosen


def _by_document(
    columns: Columns,
    usual: NDArray[np.intc],
    ends: Indices,
    places: Indices,
    readings: Indices,
    has_turkish_letters: Callable[[int], bool],
) -> Indices:
    """What the rest of its document says of a guess or a repair that is not the usual reading."""
    is_repair = columns.tag.take(readings) >= tags.REPAIRED
    scores: Indices = is_repair * _RULED_OUT
    if not is_repair.all():
        scores[_is_seen(columns, usual, ends, places, readings) > is_repair] = _SEEN_IN_THE_DOCUMENT
    documents = ends.searchsorted(places, "right")
    if plain := [d for d in set(documents[is_repair].tolist()) if not has_turkish_letters(d)]:
        # A short text may lack those letters by chance, so there a repair must be far likelier.
        may_lack = is_repair & np.isin(documents, plain)
        scores[may_lack & (columns.score.take(readings) >= 0)] = 0
        mended = (columns.tag.take(usual) >= tags.REPAIRED).nonzero()[0]
        does_lack = may_lack & np.isin(documents, ends.searchsorted(mended, "right"))
        scores[does_lack] = round(REPAIR_IS_LIKELY / SCORE_UNIT)
    return scores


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
