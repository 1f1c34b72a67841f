"""The user's last word: dictionary entries that inflect, protected words, and overrides."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from ..text.casing import casefold, casefold_foreign, without_circumflex, without_turkish_letters
from ..text.cleaning import clean
from . import compiled, shipped, tags
from .apostrophes import Suffixes
from .lexicon import Lexicon, Stem, Stems
from .readings import Readings
from .tabulate import hyphenated_stems, tabulate_stems
from .words import WordReader


def spellings(word: str) -> tuple[str, str]:
    """Both lower cases of a word, as its I may be Turkish or foreign."""
    return casefold(word), casefold_foreign(word)


def outline(text: str) -> str:
    """Equal for all spellings that can share a reading."""
    plain = without_turkish_letters(without_circumflex(casefold(text)))
    return re.sub(r"\W", "", plain)


class CustomReader:
    """The shipped reader with a user's words on top."""

    def __init__(
        self,
        dictionary: list[str],
        source: str,
        protected: Iterable[str],
        overrides: Mapping[str, str],
    ) -> None:
        # A protected word has no term here, as it is its own.
        self._terms = {form: "" for word in protected for form in spellings(clean(word))} | {
            form: " ".join(casefold_foreign(term).split())
            for word, term in overrides.items()
            for form in spellings(clean(word))
        }
        self._stems: list[Stem] = []
        if any(dictionary):
            from .assembly import users_stems  # slow, as it imports zeyrek

            self._stems = users_stems(dictionary, source, compiled.load("words").json("starts"))
        # Up to a hyphen too, since an entry may join what was two words.
        heads = [stem.lemma.partition("-")[0] for stem in self._stems]
        self.beginnings = set(
            map(outline, [*self._terms, *heads, *(s.surface for s in self._stems)])
        )

    @cached_property
    def reader(self) -> WordReader:
        reader = shipped.word_reader()
        if not self._stems:
            return reader
        known = reader.lexicon
        stems = Stems(
            *map(np.concatenate, zip(known.stems, tabulate_stems(self._stems), strict=True))
        )
        lemmas = [*known.lemmas, *(stem.lemma for stem in self._stems)]
        hyphenated = dict(reader.hyphenated)
        for head, surfaces in hyphenated_stems(self._stems).items():
            hyphenated[head] = [*hyphenated.get(head, ()), *surfaces]
        lexicon = Lexicon(known.automaton, stems, lemmas, known.renamed)
        return replace(reader, lexicon=lexicon, hyphenated=hyphenated)

    @property
    def suffixes(self) -> Suffixes:
        return self.reader.suffixes

    def is_headword(self, word: str) -> bool:
        return self.reader.is_headword(word)

    def read(self, words: Sequence[str]) -> Readings:
        found = self.reader.read(words)
        if not self._terms:
            return found
        is_kept = np.ones(len(found.word), bool)
        first = found.word.searchsorted(np.arange(len(words) + 1)).tolist()
        for number, word in enumerate(words):
            if term := self._term_of(word, found.lemma[first[number]]):
                found.lemma[first[number]] = term
                found.tag[first[number]] &= tags.GUESSED - 1
                is_kept[first[number] + 1 : first[number + 1]] = False
        return found.where(is_kept)

    def _term_of(self, word: str, lemma: str) -> str | None:
        for written in (word, self.reader.suffixes.split(word)[0]):
            turkish, foreign = spellings(written)
            if turkish in self._terms or foreign in self._terms:
                own = foreign if lemma[:2] == foreign[:2] and "ı" not in lemma else turkish
                return self._terms.get(turkish) or self._terms.get(foreign) or own
        return None

    def affected(self, forms: list[str], order: Any) -> list[int]:
        """The forms that the user's words may read otherwise. `order` sorts them by `outline`."""
        found: list[int] = []
        key = cache(lambda number: outline(forms[number]))
        for beginning in self.beginnings:
            first = bisect_left(order, beginning, key=key)
            found += order[
                first : bisect_left(order, beginning + "\U0010ffff", first, key=key)
            ].tolist()
        return found
