"""Stems by their letters, and the readings that they and the automaton give words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..scoring.ragged import items_of
from . import tags
from .automaton import Automaton, Endings, Paths
from .letters import Letters
from .readings import Readings, strings

# A stem's circumflex: none, one that may be left out (kâğıt), or one that is needed (kâr).
NO_CIRCUMFLEX, OPTIONAL_CIRCUMFLEX, NEEDED_CIRCUMFLEX = range(3)


class Stem(NamedTuple):
    """One shape of a dictionary word: kitap and kitab are two stems of one lemma."""

    surface: str
    lemma: str
    tag: int
    state: int
    facts: int
    circumflex: int
    # The log probability of meeting the word in lower case, capitalized and in capitals.
    scores: Sequence[float]


class Stems(NamedTuple):
    """Many of those as columns; `hash` and `marks` stand for the surface."""

    hash: Any
    marks: Any
    tag: Any
    state: Any
    facts: Any
    circumflex: Any
    has_mark: Any  # a hyphen or an apostrophe inside its lemma
    scores: Any


class Lexicon:
    """`renamed` gives the lemma of words that count as forms of another: mı is mi."""

    def __init__(
        self, automaton: Automaton, stems: Stems, lemmas: Sequence[str], renamed: Mapping[str, str]
    ) -> None:
        self.automaton = automaton
        self.stems = stems
        self.lemmas = strings(lemmas)
        self.renamed = renamed
        self._order = stems.hash.argsort(kind="stable")
        hashes = stems.hash.take(self._order)
        self._first = np.concatenate([[True], hashes[1:] != hashes[:-1], [True]]).nonzero()[0]
        self._hashes = hashes.take(self._first[:-1])
        # Most beginnings of words are no stem, and a look at this says so sooner than a search.
        self._may_be_stem = np.zeros(1 << 20, bool)
        self._may_be_stem[(self._hashes >> 44).view(np.int64)] = True

    def parse(self, letters: Letters, shape: Any) -> Readings:
        """Every reading that spells its word, or would with Turkish letters put back."""
        at = self._may_be_stem.take((letters.hash_before >> 44).view(np.int64)).nonzero()[0]
        wanted = letters.hash_before.take(at)
        found = self._hashes.searchsorted(wanted)
        is_stem = self._hashes.take(found, mode="clip") == wanted
        places, hit, _ = items_of(self._first, found[is_stem])
        stem, at = self._order.take(places), at[is_stem].take(hit)
        word, stems = letters.word.take(at), self.stems
        ended = self.automaton.walk(
            letters,
            Paths(
                np.arange(len(at)),
                at,
                stems.state.take(stem),
                stems.facts.take(stem, 0),
                stems.marks.take(stem),
                stems.tag.take(stem),
                stems.scores.take(stem * 3 + shape.take(word)).astype(float),
            ),
        )
        stem, word = stem.take(ended.origin), word.take(ended.origin)
        lemma = self.lemmas.take(stem)
        rows = self.put_derived_lemmas(lemma, letters, word, ended)
        for row in rows[stems.circumflex.take(stem.take(rows)) == NEEDED_CIRCUMFLEX].tolist():
            lemma[row] = lemma[row].replace("kar", "kâr", 1)
        return Readings(word, ended.score, lemma, ended.tag, ended.marks, stem, ended.arcs)

    def put_derived_lemmas(self, lemma: Any, letters: Letters, word: Any, ended: Endings) -> Any:
        """A derived word is a headword: savcılığ(a) is savcılık, and değiştir değiştirmek."""
        rows = ended.derived.nonzero()[0]
        if len(rows):
            spelled = letters.spell(
                word.take(rows), ended.derived.take(rows), ended.marks.take(rows)
            )
            is_verb = (ended.tag.take(rows) & tags.POS == tags.VERB).tolist()
            headwords = list(map(headword, spelled, is_verb))
            lemma[rows] = strings(list(map(self.renamed.get, headwords, headwords)))
        return rows


def headword(stem: str, is_verb: bool) -> str:
    if is_verb:
        return stem + ("mak" if stem.rstrip("bcçdfgğhjklmnprsştvyz")[-1:] in "aıou" else "mek")
    return stem[:-1] + "k" if stem[-1] == "ğ" else stem
