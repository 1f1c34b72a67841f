"""Turn arcs, stems and learned weights into the arrays that words are read with."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from heapq import nlargest
from itertools import pairwise
from typing import Any

import numpy as np

from ..scoring.ragged import firsts_of
from ..text.casing import without_turkish_letters
from . import tags
from .automaton import Arc, Automaton, morphemes
from .letters import ALPHABET, END, LETTER_KINDS, LOOK_AHEAD, Letters, marks_of
from .lexicon import Stem, Stems

UNSEEN_ARC = -12.0
_UNSEEN_LETTER = -6.0
_LONGEST_CHAIN = 6
_CHAINS_OF_A_LENGTH = 4000


def numbered_arcs(states: Sequence[Sequence[Arc]]) -> list[Arc]:
    return [Arc("", "", 0, 0, 0, 0), *(arc for arcs in states for arc in arcs)]


@cache
def _meaning(label: str) -> tuple[int, int, bool]:
    passed = morphemes(label)
    return *tags.effect(passed), bool(passed) and passed[-1] in tags.WORD_MAKING


def _facts(masks: Iterable[int]) -> Any:
    return np.frombuffer(b"".join(mask.to_bytes(16, "little") for mask in masks), "<u8").reshape(
        -1, 2
    )


def tabulate_arcs(states: Sequence[Sequence[Arc]], weights: Mapping[str, float]) -> Automaton:
    arcs = numbered_arcs(states)
    assert len(arcs) < 1 << 16
    plain = [without_turkish_letters(arc.surface) or END for arc in arcs]
    assert max(map(len, plain)) <= LOOK_AHEAD
    nodes = sorted({surface[:n] for surface in set(plain) for n in range(len(surface) + 1)})
    number = {node: n for n, node in enumerate(nodes)}
    trie = np.tile(np.arange(len(nodes), 2 * len(nodes)), 2)[:, None].repeat(LETTER_KINDS, 1)
    for node in nodes[1:]:
        trie[number[node[:-1]], ALPHABET.index(node[-1])] = number[node]

    begins_with = np.array([[node.startswith(other) for other in nodes] for node in nodes])
    node_of = np.array([number[surface] for surface in plain])
    bounds = firsts_of(list(map(len, states))) + 1
    fits = [begins_with[:, node_of[a:b]] for a, b in pairwise(bounds)]
    keep, put, makes_word = zip(*(_meaning(arc.label) for arc in arcs), strict=True)
    return Automaton(
        length=np.array([len(arc.surface) for arc in arcs]),
        marks=np.array([marks_of(arc.surface) for arc in arcs], np.uint64),
        cared=_facts(arc.need | arc.forbid for arc in arcs),
        need=_facts(arc.need for arc in arcs),
        facts=_facts(arc.facts for arc in arcs),
        target=np.array([arc.target for arc in arcs]),
        score=np.array([weights.get(arc.label, UNSEEN_ARC) for arc in arcs]),
        keep=np.array(keep, np.uint16),
        put=np.array(put, np.uint16),
        makes_word=np.array(makes_word),
        trie=trie.ravel() * LETTER_KINDS,
        first=firsts_of(np.concatenate([fit.sum(1) for fit in fits])),
        fitting=np.concatenate(
            [fit.nonzero()[1] + start for fit, start in zip(fits, bounds, strict=False)]
        ).astype(np.uint16),
    )


def tabulate_stems(stems: Sequence[Stem]) -> Stems:
    surface, lemmas, tag, state, facts, circumflex, scores = zip(*stems, strict=True)
    letters = Letters(surface)
    return Stems(
        letters.hash,
        letters.marks,
        np.array(tag, np.uint16),
        np.array(state, np.intc),
        _facts(facts),
        np.array(circumflex, np.uint8),
        np.array(["-" in lemma or "'" in lemma for lemma in lemmas]),
        np.array(scores, np.float32),
    )


def hyphenated_stems(stems: Iterable[Stem]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for stem in stems:
        if "-" in stem.lemma:
            head = without_turkish_letters(stem.lemma.partition("-")[0])
            found.setdefault(head, []).append(without_turkish_letters(stem.surface))
    return found


def tabulate_letters(scores: Mapping[str, float]) -> Any:
    """`scores` has triples and pairs of letters; "^" pads a headword's start and "$" is its end."""
    before, last = "^" + ALPHABET[1:] + "?", "$" + ALPHABET[1:] + "?"
    table = [
        scores.get(a + b + c) or scores.get(b + c, _UNSEEN_LETTER)
        for a in before
        for b in before
        for c in last
    ]
    # Sums of such fractions are exact, so a word's score does not depend on the words before it.
    return np.round(np.array(table) * 64) / 64


def likely_chains(
    states: Sequence[Sequence[Arc]], start: int, weights: Mapping[str, float]
) -> dict[str, tuple[int, str]]:
    """The tag and last label of the likeliest chains of suffixes from a state, by plain letters."""
    plain = cache(without_turkish_letters)
    paths = {(start, ""): (0.0, 0, 0, "")}
    ended: dict[str, tuple[float, int, str]] = {}
    for _ in range(_LONGEST_CHAIN):
        longer: dict[tuple[int, str], tuple[float, int, int, str]] = {}
        for (state, letters), (score, tag, facts, label) in paths.items():
            for arc in states[state]:
                if arc.need & ~facts or arc.forbid & facts:
                    continue
                keep, put, _ = _meaning(arc.label)
                so_far = score + weights.get(arc.label, UNSEEN_ARC), tag & keep | put
                if arc.surface:
                    place, path = (
                        (arc.target, letters + plain(arc.surface)),
                        (*so_far, facts | arc.facts, arc.label),
                    )
                    longer[place] = max(path, longer.get(place, path))
                else:
                    ended[letters] = max((*so_far, label), ended.get(letters, (*so_far, label)))
        paths = dict(nlargest(_CHAINS_OF_A_LENGTH, longer.items(), key=lambda item: item[1]))
    return {letters: (tag, label) for letters, (_, tag, label) in ended.items()}
