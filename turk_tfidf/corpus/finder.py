"""Where a word or a phrase stands in the documents, in any inflection.

A *sense* is a lemma with its polarity: twice the lemma's number, and one more if it is negated.
So kaldım and kalıyor have one sense, and kalmadım has the next.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from ..analysis.analyzer import Analyzer
from ..analysis.stopwords import NEGATIONS
from ..analysis.terms import negated
from ..scoring.ragged import Indices, Ints
from ..text.casing import casefold, find_turkish_letter
from .words import SENTENCE, SPACE, Flags, QueryWord, Words, words_of

_THOUSANDS = re.compile(r"(?m)^\d{1,3}(?:\.\d{3})+(?![\d.])")
_PLAIN_LETTERS = [*zip("çğıöşüâîû", "cgiosuaiu", strict=True), ("'", "")]
_CIRCUMFLEX = re.compile("[âîûÂÎÛ]")
_LAST_LETTER = "\U0010ffff"
# Negated, these negate the word before them as değil does: tavsiye etmem, memnun kalmadım.
_LIGHT_VERBS = ("etmek", "olmak", "kalmak")


def folded(text: str) -> str:
    """Without capitals, Turkish letters, apostrophes, or the dots of 1.000."""
    text = casefold(text)
    for letter, plain in _PLAIN_LETTERS:  # on a long text, much faster than `translate`
        text = text.replace(letter, plain)
    return _THOUSANDS.sub(lambda number: number[0].replace(".", ""), text) if "." in text else text


def lacks_turkish_letters(text: str) -> bool:
    return not find_turkish_letter(text) and not _CIRCUMFLEX.search(text)


def _all_folded(words: list[str]) -> list[str]:
    lines = folded("\n".join(words)).split("\n")
    return lines if len(lines) == len(words) else list(map(folded, words))


class Choices(NamedTuple):
    """What may stand for one word of a phrase: any word of some senses, and some other entries."""

    senses: list[int]
    entries: list[int]


class Uses(NamedTuple):
    """Where a phrase starts among all words, in order, and how many words it has."""

    places: Ints
    size: int


class Finder:
    def __init__(self, words: Words, analyzer: Analyzer, *, given_as_terms: bool) -> None:
        self.ids, self.offsets, self.gaps = words.tokens.ids, words.tokens.offsets, words.gaps
        self.entries = words.entries()
        self._analyzer, self._given_as_terms = analyzer, given_as_terms
        settings = analyzer.settings()
        self._has_lemmas = settings["lemmas"] and not given_as_terms
        self._terms_are_negated = self._has_lemmas and "negation" in settings
        self._keeps_case = not settings["casefold"]

        lemmas = self.entries.terms.copy()
        is_negated = self.entries.is_negated.copy()
        for entry in is_negated.nonzero()[0].tolist():
            lemmas[entry], is_negated[entry] = self._lemma(lemmas[entry], True)
        distinct = list(dict.fromkeys(lemmas))
        # In this order, lemmas that differ only in their Turkish letters or ends are neighbours.
        ordered = sorted(zip(_all_folded(distinct), distinct, strict=True))
        self.keys, self.lemmas = [key for key, _ in ordered], [lemma for _, lemma in ordered]
        self._numbers = {lemma: number for number, lemma in enumerate(self.lemmas)}
        self.lemma_of = np.fromiter(map(self._numbers.__getitem__, lemmas), np.int32, len(lemmas))
        self.sense_of = self.lemma_of * 2 + is_negated

        forms = _all_folded(self.entries.written)
        self.forms = dict(zip(forms, range(len(forms)), strict=True))
        self.form_of = np.fromiter(map(self.forms.__getitem__, forms), np.int32, len(forms))
        self._by_form = _inverted(self.form_of, len(forms))

    def _lemma(self, term: str, is_negated: bool) -> tuple[str, bool]:
        """Only a verb's infinitive has a negative of its own: değil has none."""
        is_negated = is_negated and self._has_lemmas and negated(term) != term
        return term[:-3] + "k" if is_negated and self._terms_are_negated else term, is_negated

    def name(self, sense: int) -> str:
        lemma = self.lemmas[sense // 2]
        return negated(lemma) if sense % 2 else lemma

    def read(self, text: str) -> list[QueryWord]:
        """The words of a query, with lemmas for their terms."""
        if self._given_as_terms:
            parts = [text] if text in self._numbers else text.split()
            return [word for part in parts for word in self._as_term(part)]
        return [self._verb(w) if w.is_negated else w for w in words_of(self._analyzer, text)]

    def _verb(self, word: QueryWord) -> QueryWord:
        """At the end of a query, satın alma reads as a command, but it names a subject."""
        lemma, is_negated = self._lemma(word.term, True)
        is_negated &= folded(word.written) != folded(lemma[:-1])
        return word._replace(term=lemma, is_negated=is_negated)

    def _as_term(self, part: str) -> list[QueryWord]:
        known = [term for term in (part, casefold(part)) if term in self._numbers]
        return [QueryWord(part, term) for term in known[:1] or self._analyzer.terms(part) or [part]]

    @cached_property
    def counts(self) -> Ints:
        """Of each entry."""
        return np.bincount(self.ids, minlength=len(self.sense_of))

    @cached_property
    def negates(self) -> Flags:
        """Whether each sense negates the word before it."""
        negates = np.zeros(2 * len(self.lemmas), bool)
        for names, polarity in ((NEGATIONS, 0), (_LIGHT_VERBS, 1)):
            negates[[2 * self._numbers[n] + polarity for n in names if n in self._numbers]] = True
        return negates

    @staticmethod
    def is_negation(word: QueryWord) -> bool:
        return word.term in (_LIGHT_VERBS if word.is_negated else NEGATIONS)

    def _spelling(self, written: str) -> str:
        return written if self._keeps_case else casefold(written)

    def sense(self, word: QueryWord) -> list[int]:
        """The one that the analyzer gave it, if the corpus has that lemma."""
        number = self._numbers.get(word.term)
        return [] if number is None else [2 * number + word.is_negated]

    def named_sense(self, word: QueryWord) -> list[int]:
        """A lemma stands for itself: gelir is the noun, although it may be read as gelmek."""
        number = self._numbers.get(self._spelling(word.written))
        return [] if number is None else [2 * number]

    def written_alike(self, form: str) -> list[int]:
        """The entries with this `folded` form."""
        if (number := self.forms.get(form)) is None:
            return []
        entries, starts = self._by_form
        found: list[int] = entries[starts[number] : starts[number + 1]].tolist()
        return found

    def written_as(self, word: QueryWord, alike: list[int]) -> list[int]:
        """Of the entries that are `written_alike`, those with its Turkish letters."""
        spelling, written = self._spelling(word.written), self.entries.written
        same = (word.written, spelling)
        return [e for e in alike if written[e] in same or self._spelling(written[e]) == spelling]

    def starting_with(self, prefix: str, *, whole: bool = False) -> range:
        """The lemmas whose `folded` form starts so, or is just that."""
        first = bisect_left(self.keys, prefix)
        return range(
            first, bisect_left(self.keys, prefix + ("\0" if whole else _LAST_LETTER), first)
        )

    def loose_senses(self, word: QueryWord) -> list[int]:
        """Those that it may have if Turkish letters were lost: sisli may be Şişli."""
        alike = self.sense_of[self.written_alike(folded(word.written))].tolist()
        lemmas = self.starting_with(folded(word.term), whole=True)
        return [*alike, *(2 * lemma + word.is_negated for lemma in lemmas)]

    def choices(self, word: QueryWord, *, loosely: bool = False) -> Choices:
        """A word matches wherever it is written just so, however it was read there."""
        senses = {*self.sense(word), *self.named_sense(word)}
        if word.term[:1].isdigit():  # 1.000 is 1000
            senses.update(2 * n for n in self.starting_with(folded(word.term), whole=True))
        if loosely:
            senses.update(self.loose_senses(word))
        written = self.written_as(word, self.written_alike(folded(word.written)))
        others = [e for e in written if self.sense_of.item(e) not in senses]
        return Choices(sorted(senses), others)

    def uses(self, words: Sequence[QueryWord], *, loosely: bool = False) -> Uses:
        """A phrase without Turkish letters is sought with them too, if it is not found as typed."""
        found = self._places(words, [self.choices(word, loosely=loosely) for word in words])
        if len(found) or loosely:
            return Uses(found, len(words))
        choices = [self.choices(w, loosely=lacks_turkish_letters(w.written)) for w in words]
        return Uses(self._places(words, choices), len(words))

    def counted_uses(self, words: Sequence[QueryWord]) -> Uses:
        """For counts, a lone lemma of the corpus stands for nothing but itself."""
        if len(words) == 1 and words[0].written[0].isalpha():
            found = self._places(words, [Choices(self.named_sense(words[0]), [])])
            if len(found):
                return Uses(found, 1)
        return self.uses(words)

    def rows(self, places: Ints) -> Indices:
        """The document of each place."""
        rows: Indices = self.offsets.searchsorted(places, "right") - 1
        return rows

    @cached_property
    def _by_sense(self) -> tuple[Ints, Ints]:
        return _inverted(self.sense_of[self.ids], 2 * len(self.lemmas))

    def _places(self, words: Sequence[QueryWord], choices: list[Choices]) -> Ints:
        """Start from the uses of the rarest word, and keep those with the right neighbours."""
        places, starts = self._by_sense
        stretches = []
        for senses, entries in choices:
            possible = {*senses, *map(self.sense_of.item, entries)}
            stretches.append([places[starts[sense] : starts[sense + 1]] for sense in possible])
        order = sorted(range(len(words)), key=lambda step: sum(map(len, stretches[step])))
        if not order or not (rarest := stretches[order[0]]):
            return np.zeros(0, np.intp)
        found: Ints = np.concatenate(rarest, dtype=np.intp) - order[0]
        if len(rarest) > 1:
            found.sort(kind="stable")
        found = found[slice(*found.searchsorted([0, len(self.ids) - len(words) + 1]))]
        for step in order if choices[order[0]].entries else order[1:]:
            found = found[self.are_among(self.ids.take(found + step), choices[step])]
        for step, word in enumerate(words[1:], 1):
            found = found[
                self.gaps.take(found + step) <= (SENTENCE if word.follows_mark else SPACE)
            ]
        return found

    def are_among(self, entries: Ints, choices: Choices) -> Flags:
        fits, senses = np.zeros(len(entries), bool), self.sense_of.take(entries)
        for sense in choices.senses:
            fits |= senses == sense
        for entry in choices.entries:
            fits |= entries == entry
        return fits


def _inverted(numbers: Ints, width: int) -> tuple[Ints, Ints]:
    """The places of each number in order, and where each number's begin. A counting sort."""
    ones, each = np.ones(len(numbers), bool), np.arange(len(numbers) + 1, dtype=np.uint32)
    matrix = csr_matrix((ones, numbers, each), (len(numbers), width)).tocsc()
    return matrix.indices, matrix.indptr
