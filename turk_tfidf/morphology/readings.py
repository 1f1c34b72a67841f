"""The ways to understand words: as columns for work, and as objects for people."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from . import tags
from .automaton import morphemes

NO_SCORE = -1000.0
GUESS = -1  # in place of a stem's number


class Reading(NamedTuple):
    """One way to understand a word. The score is a log probability, before context."""

    score: float
    lemma: str
    tag: int
    spelling: str
    stem: int = GUESS
    arcs: tuple[tuple[str, str], ...] = ()

    @property
    def pos(self) -> str:
        return tags.POS_NAMES[self.tag & tags.POS]

    @property
    def suffixes(self) -> str:
        """The written suffixes with zeyrek's names for them: "lar:A3pl da:Loc"."""
        return " ".join(f"{text}:{morphemes(label)[-1]}" for text, label in self.arcs if text)


class Readings(NamedTuple):
    """The readings of many words; `word` says whose each is."""

    word: Any
    score: Any
    lemma: Any
    tag: Any
    marks: Any
    stem: Any
    arcs: Any

    def take(self, rows: Any) -> "Readings":
        return Readings(*[column.take(rows, 0) for column in self])

    def where(self, is_kept: Any) -> "Readings":
        return self if is_kept.all() else self.take(is_kept.nonzero()[0])

    def best(self, words: int, among: Any = True) -> Any:
        """Each word's highest score."""
        best = np.full(words, NO_SCORE)
        np.maximum.at(best, self.word, np.where(among, self.score, NO_SCORE))
        return best

    def word_has(self, words: int, flags: Any) -> Any:
        """For each reading, whether any reading of its word is flagged."""
        has = np.zeros(words, bool)
        has[self.word[flags]] = True
        return has.take(self.word)

    @staticmethod
    def joined(parts: Sequence["Readings"]) -> "Readings":
        return Readings(*map(np.concatenate, zip(*parts, strict=True)))


def strings(texts: Sequence[str]) -> Any:
    return np.fromiter(texts, object, len(texts))


def lemma_keys(lemmas: Sequence[str]) -> Any:
    """A number for each lemma that is the same in every process."""
    encoded = [lemma.encode("utf-8", "surrogatepass") for lemma in lemmas]
    return np.fromiter(map(crc32, encoded), np.uint32, len(lemmas))


def among_first(groups: Any, most: int) -> Any:
    """Whether each row is among the first `most` with its value in `groups`."""
    order = groups.argsort(kind="stable")
    ordered = groups.take(order)
    is_first = np.ones(len(groups), bool)
    is_first[order[most:]] = ordered[most:] != ordered[:-most]
    return is_first
