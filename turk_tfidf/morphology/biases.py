"""Learned corrections to a reading's score: for its lemma, its tag, and its lemma in one word."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from . import tags
from .letters import Letters
from .readings import Reading, lemma_keys

_ODD = np.uint64(0x9E3779B97F4A7C15)


def bias_names(reading: Reading) -> tuple[str, ...]:
    """Such as "yüz 7", "132" and "yüzü>yüz 0"."""
    lexeme = f"{reading.lemma} {reading.tag & tags.POS}"
    return lexeme, f"{reading.tag & ~tags.REPAIRED}", f"{reading.spelling}>{lexeme}"


def _lexeme_keys(lemma_key: Any, tag: Any) -> Any:
    return lemma_key.astype(np.uint64) << 16 | tag & tags.POS


def _word_keys(plain_hash: Any, marks: Any) -> Any:
    return plain_hash + marks * _ODD


class Biases(NamedTuple):
    keys: Any  # sorted
    values: Any

    @classmethod
    def of(cls, named: Mapping[str, float]) -> "Biases":
        parts = [name.rpartition(">") for name in named]
        letters = Letters([word for word, _, _ in parts])
        lemmas, _, numbers = zip(
            ("", "", "0"), *(rest.rpartition(" ") for _, _, rest in parts), strict=True
        )
        tag = np.array(numbers, np.uint16)
        keys = _lexeme_keys(lemma_keys(lemmas), tag) | tag
        keys[1:] += _word_keys(letters.hash, letters.marks)
        keys[0] = np.iinfo(np.uint64).max  # so that every search ends on a key
        order = keys.argsort()
        return cls(keys[order], np.array([0.0, *named.values()])[order])

    def sums(self, plain_hash: Any, marks: Any, lemma_key: Any, tag: Any) -> Any:
        wanted = np.empty((3, len(tag)), np.uint64)
        wanted[0] = _lexeme_keys(lemma_key, tag)
        wanted[1] = tag & (tags.REPAIRED - 1)
        wanted[2] = wanted[0] + _word_keys(plain_hash, marks)
        places = self.keys.searchsorted(wanted)
        found = self.values.take(places) * (self.keys.take(places) == wanted)
        return found[0] + found[1] + found[2]
