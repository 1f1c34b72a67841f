"""Stems by their letters, and the readings that they and the automaton give a word."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from ..text.casing import without_turkish_letters
from . import tags
from .automaton import Automaton, morphemes


class Stem(NamedTuple):
    """One shape of a dictionary word: kitap and kitab are two stems of one lemma."""

    surface: str
    lemma: str
    tag: int
    state: int
    facts: int
    circumflex: bool
    # The log probability of meeting the word in lower case, capitalized and in capitals.
    scores: Sequence[float]


class Reading(NamedTuple):
    """One way to understand a word. The score is a log probability, before context."""

    score: float
    lemma: str
    tag: int
    spelling: str
    stem: Stem | None = None
    arcs: tuple[tuple[str, str], ...] = ()

    @property
    def pos(self) -> str:
        return tags.POS_NAMES[self.tag & tags.POS]

    @property
    def suffixes(self) -> str:
        """The written suffixes with zeyrek's names for them: "lar:A3pl da:Loc"."""
        return " ".join(f"{text}:{morphemes(label)[-1]}" for text, label in self.arcs if text)


def stem_key(surface: str) -> str:
    return without_turkish_letters(surface)


class Lexicon:
    def __init__(
        self,
        automaton: Automaton,
        numbers: Mapping[str, int],
        rows: Callable[[int], Any],
        renamed: Mapping[str, str],
    ) -> None:
        """`numbers` maps a `stem_key` to a number above zero, and `rows` that to its stems.

        `renamed` gives the lemma of words that count as forms of another: mı is mi.
        """
        self._renamed = renamed
        self.automaton = automaton
        self._numbers = numbers
        self._rows = rows
        self._stems: dict[int, list[Stem]] = {}

    def extended(self, stems: Iterable[Stem]) -> "Lexicon":
        numbers = dict(self._numbers)
        lexicon = Lexicon(self.automaton, numbers, self._rows, self._renamed)
        for stem in stems:
            key = stem_key(stem.surface)
            if key not in numbers:
                numbers[key] = len(numbers) + 1
                lexicon._stems[numbers[key]] = []
            lexicon.stems(key).append(stem)
        return lexicon

    def stems(self, key: str) -> list[Stem]:
        number = self._numbers.get(key)
        return self._unpack(number) if number else []

    def _unpack(self, number: int) -> list[Stem]:
        if number not in self._stems:
            self._stems[number] = list(map(Stem._make, self._rows(number)))
        return self._stems[number]

    def parse(self, typed: str, shape: int) -> list[Reading]:
        """Every reading whose spelling gives `typed` on a keyboard without Turkish letters."""
        readings: list[Reading] = []
        for number in filter(None, map(self._numbers.get, accumulate(typed))):
            stems = self._stems.get(number) or self._unpack(number)
            self.inflect(stems, typed[len(stems[0].surface) :], shape, readings)
        return readings

    def inflect(self, stems: list[Stem], tail: str, shape: int, readings: list[Reading]) -> None:
        """Add the readings in which `tail` is the suffixes of one of `stems`."""
        endings = self.automaton.endings
        for stem in stems:
            for need, forbid, score, keep, put, suffixes, after, arcs in endings(stem.state, tail):
                if need & ~stem.facts or forbid & stem.facts:
                    continue
                spelling, tag = stem.surface + suffixes, stem.tag & keep | put
                lemma = stem.lemma
                if after >= 0:
                    lemma = _derived_lemma(stem, spelling[: len(spelling) - after], tag)
                lemma = self._renamed.get(lemma, lemma)
                readings.append(
                    Reading(stem.scores[shape] + score, lemma, tag, spelling, stem, arcs)
                )


def _derived_lemma(stem: Stem, word: str, tag: int) -> str:
    """A derived word is a headword of its own: savcılığ(a) is savcılık, değiştir değiştirmek."""
    if stem.circumflex and stem.lemma.startswith("kâr"):
        word = "kâ" + word[2:]
    if tag & tags.POS == tags.VERB:
        return word + ("mak" if last_vowel(word) in "aıou" else "mek")
    return word[:-1] + "k" if word[-1] == "ğ" else word


def last_vowel(word: str) -> str:
    """With none, "e": such a word is read letter by letter."""
    for letter in reversed(word):
        if letter in "aeıioöuü":
            return letter
    return "e"
