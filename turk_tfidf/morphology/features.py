"""What the choice sees: each pair of one thing about a reading and one thing about its place.

A pair's weight is in the slot `a ^ b` of one table, where a and b are hashes of the two things.
"""

from typing import Any

import numpy as np

from . import tags

WEIGHT_BITS = 23
_COARSE = tags.POS | tags.VERB_FORM | tags.GUESSED
# Odd constants that scatter each kind of value over the table.
_READING_SALTS = np.array([0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35], np.uint32)
_PLACE_SALTS = np.array([0x27D4EB2F, 0x165667B1, 0xD3A2646D, 0xFD7046C5, 0xB55A4F09], np.uint32)
_SHIFT = np.uint32(32 - WEIGHT_BITS)
# From the outlooks of three tokens in a row to five things about the place of the middle one.
_MIX = _PLACE_SALTS * np.array(
    [
        # tag before, tag after, lemma before, lemma after, the three looks
        [1, 0, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 256],
        [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 1],
        [0, 1, 0, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 16],
    ],
    np.uint32,
)  # fmt: skip


def outlooks(usual_tag: Any, usual_lemma_key: Any, look: Any) -> Any:
    """What the neighbours of each form see of it."""
    return np.column_stack([usual_tag & (tags.REPAIRED - 1), usual_lemma_key, look])


def reading_hashes(tag: Any, lemma_key: Any) -> Any:
    """Of each reading's whole tag, its coarse tag, and its lemma with its part of speech."""
    tag = tag.astype(np.uint32)
    things = np.column_stack(
        [tag & (tags.REPAIRED - 1), tag & _COARSE, lemma_key + (tag & tags.POS)]
    )
    return (things + 1) * _READING_SALTS >> _SHIFT


def place_hashes(three_outlooks: Any) -> Any:
    return (three_outlooks.reshape(-1, 9) @ _MIX + _PLACE_SALTS) >> _SHIFT
