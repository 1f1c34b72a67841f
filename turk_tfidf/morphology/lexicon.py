# cython: boundscheck=False
"""The stems of a dictionary, and the readings that they give a word."""

from . import hashing, layout, tags, word
from .automaton import Automaton
from .layout import Letter, NodeRow, Rows, StemRow
from .reading import Reading
from .tables import Tables
from .word import Letters

_ANY_SCORE: float = -1e30


class Lexicon:
    _automaton: Automaton
    _nodes: Rows[NodeRow]
    _stems: Rows[StemRow]
    _lemmas: str
    # Words that count as forms of another: mı is mi.
    _renamed: dict[str, str]

    def __init__(self, stems: Tables, automaton: Automaton, renamed: dict[str, str]) -> None:
        self._automaton = automaton
        self._nodes = stems.rows("nodes", NodeRow)
        self._stems = stems.rows("stems", StemRow)
        self._lemmas = stems.text("lemmas")
        self._renamed = renamed

    def parse(self, letters: Letters, casing: int, readings: list[Reading]) -> None:
        """Add every reading that spells the letters, or would with diacritics put back."""
        self._automaton.begin(letters, readings)
        node: int = 0
        length: int = 0
        for letter in letters.text:
            node = self._child(node, word.plain(letter))
            length += 1
            if node == layout.MISSING:
                break
            first = self._nodes[node].first_stem
            for number in range(first, first + self._nodes[node].stems):
                self._inflect(number, length, letters, casing, readings)

    def _child(self, node: int, letter: Letter) -> int:
        first = self._nodes[node].first_child
        for child in range(first, first + self._nodes[node].children):
            if self._nodes[child].letter == ord(letter):
                return child
        return layout.MISSING

    def _inflect(
        self, number: int, length: int, letters: Letters, casing: int, readings: list[Reading]
    ) -> None:
        stem = self._stems[number]
        score: float = stem.lower_score
        if casing != tags.LOWER:
            score = stem.upper_score if casing == tags.UPPER else stem.capitalized_score
        before = len(readings)
        self._automaton.walk(stem, length, stem.diacritics, stem.pos, score, _ANY_SCORE)
        if len(readings) == before:
            return
        lemma = self._lemmas[stem.lemma_start : stem.lemma_start + stem.lemma_length]
        key = hashing.key_of(lemma)
        for at in range(before, len(readings)):
            reading = readings[at]
            reading.stem = number
            reading.circumflex = stem.circumflex
            reading.has_inner_mark = stem.has_inner_mark != 0
            if reading.derived_length:
                self.name_derived(reading, letters)
            else:
                reading.lemma, reading.lemma_key = lemma, key

    def name_derived(self, reading: Reading, letters: Letters) -> None:
        """A derived word is a headword: savcılığ(a) is savcılık, and değiştir değiştirmek."""
        stem = letters.spelled(reading.derived_length, reading.diacritics)
        lemma = infinitive(stem) if reading.pos == tags.VERB else hardened(stem)
        lemma = self._renamed.get(lemma, lemma)
        if reading.circumflex == layout.NEEDED_CIRCUMFLEX:
            lemma = lemma.replace("kar", "kâr", 1)
        reading.name(lemma)


def infinitive(stem: str) -> str:
    for at in range(len(stem) - 1, -1, -1):
        letter: Letter = stem[at]
        if word.is_vowel(letter):
            return stem + ("mak" if letter in "aıou" else "mek")
    return stem + "mak"


def hardened(stem: str) -> str:
    """A last k softens before a vowel: savcılığ(a)."""
    return stem[:-1] + "k" if stem[-1] == "ğ" else stem
