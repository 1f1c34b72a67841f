"""From a word of a query to all that it may mean in this corpus."""

import re
from collections import defaultdict
from functools import cached_property
from string import ascii_lowercase
from typing import NamedTuple

from ..finder import Finder, folded
from ..words import QueryWord

# What a match is worth if the word is spelt with other Turkish letters, or only much alike.
_OTHER_LETTERS, _ALIKE = 0.8, 0.6
# A written word stands for each reading that has this share of its uses in the corpus.
_USUAL_READING = 0.25
# Lemmas that start with the same letters are a family: başkan, başkanlık. Families catch derived
# words, and names whose lemma was guessed one way in the query and another in the text.
_PREFIX, _SHORTEST_PREFIX = 5, 4
_TYPO_LETTERS = range(5, 30)
_JOINERS = re.compile(r"[-/]")


class Meaning(NamedTuple):
    """`senses` has the worth of each. `guesses` serve if there are none and other words have."""

    senses: dict[int, float]
    guesses: dict[int, float]
    family: range
    form: int


class Expander:
    def __init__(self, finder: Finder) -> None:
        self._finder = finder

    @cached_property
    def _compounds(self) -> dict[str, list[int]]:
        """For each part of a lemma such as 1914-1918 or covid-19, those lemmas."""
        compounds = defaultdict(list)
        for lemma, key in enumerate(self._finder.keys):
            if "-" in key or "/" in key:
                for part in _JOINERS.split(key):
                    compounds[part].append(lemma)
        return dict(compounds)

    def meaning(self, word: QueryWord, *, loosely: bool, is_alone: bool) -> Meaning:
        finder, form = self._finder, folded(word.written)
        alike = finder.written_alike(form)
        own = finder.sense(word)
        key = finder.keys[own[0] // 2] if own else folded(word.term)
        # Most words are read in one way wherever they stand.
        has_rivals = any(finder.sense_of.item(entry) not in own for entry in alike)
        if has_rivals:
            own += self._usual(finder.written_as(word, alike))
        if is_alone:
            own += finder.named_sense(word)
        senses: dict[int, float] = {}
        if len(key) > 2:
            senses |= {2 * lemma: _ALIKE for lemma in self._compounds.get(key, ())}
        if loosely or not own or key[:1].isdigit():
            lemmas = finder.starting_with(key, whole=True)
            senses |= {2 * lemma + word.is_negated: _OTHER_LETTERS for lemma in lemmas}
            senses |= dict.fromkeys(self._usual(alike) if has_rivals else (), _OTHER_LETTERS)
        senses |= dict.fromkeys(own, 1.0)
        family = self._family(key)
        guesses = {} if senses else dict.fromkeys(self._guesses(form, key, family), _ALIKE)
        return Meaning(senses, guesses, family, finder.forms.get(form, -1))

    def _usual(self, entries: list[int]) -> list[int]:
        uses: dict[int, int] = defaultdict(int)
        for entry in entries:
            uses[self._finder.sense_of.item(entry)] += self._finder.counts.item(entry)
        least = _USUAL_READING * sum(uses.values())
        return [sense for sense, count in uses.items() if count >= least]

    def _family(self, key: str) -> range:
        stem = key[:-3] if key.endswith(("mak", "mek")) else key
        if len(stem) < _SHORTEST_PREFIX or not stem[0].isalpha():
            return self._finder.starting_with(key, whole=True)
        return self._finder.starting_with(stem[:_PREFIX])

    def _guesses(self, form: str, key: str, family: range) -> list[int]:
        """For a word that no document has: its parts, a word one slip away, or its family."""
        finder = self._finder
        parts = [part for part in _JOINERS.split(key) if len(part) > 2 and part != key]
        found = [2 * lemma for part in parts for lemma in finder.starting_with(part, whole=True)]
        if not found and len(form) in _TYPO_LETTERS and form.isalpha():
            for near in finder.forms.keys() & _one_slip_away(form):
                found += self._usual(finder.written_alike(near))
        return sorted(found) or [2 * lemma for lemma in family]


def _one_slip_away(word: str) -> list[str]:
    """With a letter lost, added or changed, or two swapped."""
    near = []
    for at in range(1, len(word) + 1):
        head, tail = word[:at], word[at:]
        near += [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        near += [head + letter + rest for rest in (tail, tail[1:]) for letter in ascii_lowercase]
    return near
