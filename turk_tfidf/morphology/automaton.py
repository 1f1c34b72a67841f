"""The suffix automaton: which chains of suffixes spell the letters after a stem."""

from typing import Any, NamedTuple

import numpy as np

from ..scoring.ragged import items_of
from .letters import LETTER_KINDS, LOOK_AHEAD, Letters

# The start state of a noun whose sound we do not know, such as a foreign name.
LOOSE = "loose"
MOST_SUFFIXES = 16


class Arc(NamedTuple):
    """One written suffix or, with no surface, the end of the word.

    The label names the morpheme before and the morphemes passed: "A3pl>Pnon+Loc". The arc is open
    to a word that has all facts in `need` and none in `forbid`, and adds `facts` to them.
    """

    surface: str
    label: str
    need: int
    forbid: int
    facts: int
    target: int


def morphemes(label: str) -> list[str]:
    return [name for name in label.partition(">")[2].rstrip(".").split("+") if name]


class Paths(NamedTuple):
    """Ways through words, as columns."""

    origin: Any  # the caller's own number for the path's start
    at: Any  # the next letter
    state: Any
    facts: Any  # two integers a row
    marks: Any  # as the stem and the suffixes spell the word
    tag: Any
    score: Any


class Endings(NamedTuple):
    """The paths that reached the end of their word."""

    origin: Any
    marks: Any
    tag: Any
    score: Any
    derived: Any  # the length of the word that the last word-making suffix made, or 0
    arcs: Any  # a row of arc numbers, padded with zeros


class Automaton(NamedTuple):
    """Arcs as columns; arc 0 is no arc. tabulate.py makes these tables."""

    length: Any  # 0 for the end of the word
    marks: Any
    cared: Any  # need | forbid
    need: Any
    facts: Any
    target: Any
    score: Any
    keep: Any
    put: Any
    makes_word: Any
    # A trie of all suffixes' plain letters. A walk that falls off node n stays at n + `nodes`.
    trie: Any
    # The arcs out of state s that fit letters which lead to node n are list s * `nodes` + n.
    first: Any
    fitting: Any

    def walk(self, letters: Letters, paths: Paths) -> Endings:
        """Take all paths on by one suffix at a time, until each has ended or is stuck."""
        nodes = len(self.trie) // (2 * LETTER_KINDS)
        node = self._nodes_ahead(letters) % nodes
        origin, at, state, facts, marks, tag, score = paths
        derived: Any = np.zeros(len(at), np.intp)
        arcs: Any = np.zeros((len(at), MOST_SUFFIXES), np.uint16)
        offset = letters.offset.view(np.uint64)
        ended = []
        for step in range(MOST_SUFFIXES):
            places, path, _ = items_of(self.first, state * nodes + node.take(at))
            arc = self.fitting.take(places).astype(np.intp)
            facts, before = facts.take(path, 0), at.take(path)
            at = before + self.length.take(arc)
            marks = marks.take(path) | self.marks.take(arc) << offset.take(before)
            wrong = facts & self.cared.take(arc, 0) ^ self.need.take(arc, 0)
            # A mark may have been left out in typing, but none was added.
            is_open = wrong[:, 0] | wrong[:, 1] | letters.marks_before.take(at) & ~marks == 0
            is_end = at == before
            done = (is_open & is_end).nonzero()[0]
            kept = np.concatenate([done, (is_open > is_end).nonzero()[0]])

            path, arc, at, marks = path.take(kept), arc.take(kept), at.take(kept), marks.take(kept)
            origin = origin.take(path)
            tag = tag.take(path) & self.keep.take(arc) | self.put.take(arc)
            score = score.take(path) + self.score.take(arc)
            derived = np.maximum(
                derived.take(path), self.makes_word.take(arc) * letters.offset.take(at)
            )
            arcs = arcs.take(path, 0)
            arcs[:, step] = arc
            columns = (origin, marks, tag, score, derived, arcs)
            ended.append([column[: len(done)] for column in columns])
            if len(kept) == len(done):
                break
            origin, marks, tag, score, derived, arcs = (column[len(done) :] for column in columns)
            arc, at = arc[len(done) :], at[len(done) :]
            facts = facts.take(kept[len(done) :], 0) | self.facts.take(arc, 0)
            state = self.target.take(arc)
        return Endings(*map(np.concatenate, zip(*ended, strict=True)))

    def _nodes_ahead(self, letters: Letters) -> Any:
        size = len(letters.word)
        node = self.trie.take(letters.plain_numbers[:size])
        for ahead in range(1, LOOK_AHEAD):
            node += letters.plain_numbers[ahead : ahead + size]
            node = self.trie.take(node)
        return node // LETTER_KINDS
