"""From written words to their likely readings, before any context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..text.casing import (
    casefold,
    casefold_foreign,
    with_foreign_i,
    without_circumflex,
    without_turkish_letters,
)
from . import tags
from .apostrophes import Suffixes
from .biases import Biases
from .letters import Letters
from .lexicon import NEEDED_CIRCUMFLEX, Lexicon
from .readings import NO_SCORE, Reading, Readings, among_first, lemma_keys
from .unknown import Guesser

MOST_READINGS = 6

# All of these are log probabilities; the arrays are by shape.
_WORTH_KEEPING = 9.0  # how far behind the best a reading may be, for context to lift it
_DOUBTFUL = -13.0  # below this, a word may well be no dictionary word at all
_FAR_LIKELIER = -2.5  # the price of a repair, when the word also reads as typed
REPAIR_IS_LIKELY = 3.0  # taken off that price, where other words are surely repaired
_REPAIR = np.array([-1.5, -2.5, -1.0])  # and when it does not, against an unknown word
_LOOK_ALIKE = np.array([-6.0, -2.5, -3.5])  # an unknown word that is spelled like a known one
_OTHER_MARKS = -4.0
_LIKELY_LETTER = -1.8
_PLURAL_IN_A_NAME = -1.0
_PROVEN_POSSESSIVE = 3.0


def shape_of(word: str) -> int:
    if word[:1].islower():
        return tags.LOWER
    return tags.UPPER if word.isupper() and len(word) > 1 else tags.CAPITALIZED


class _Words:
    """Cleaned words, each as its base and the suffixes after its apostrophe."""

    def __init__(self, words: Sequence[str], suffixes: Suffixes) -> None:
        self.count = len(words)
        self.bases, self.suffixes = list(words), [""] * len(words)
        bare = list(words)
        # has a suffix, its inflection, may follow a possessive, proves one, has a mark inside
        self.facts = np.zeros((len(words), 5), np.uint16)
        marked = [number for number, word in enumerate(words) if not word.isalnum()]
        facts = []
        for number in marked:
            base, suffix = self.bases[number], self.suffixes[number] = suffixes.split(words[number])
            bare[number] = base.replace("-", "").replace("'", "")
            meaning = suffixes.meaning(suffix)
            after_possessive = meaning.may_follow_possessive, meaning.proves_possessive
            facts.append(
                (bool(suffix), meaning.inflection, *after_possessive, bare[number] != base)
            )
        if marked:
            self.facts[marked] = facts
        self.shape = np.fromiter(map(shape_of, self.bases), np.intp, len(words))
        self.letters = Letters(bare)


@dataclass(frozen=True)
class WordReader:
    lexicon: Lexicon
    guesser: Guesser
    suffixes: Suffixes
    biases: Biases
    # The plain stems of hyphenated headwords, by their first part.
    hyphenated: Mapping[str, Sequence[str]]
    # Each arc's surface and label.
    arc_names: Sequence[str]

    def is_headword(self, word: str) -> bool:
        """Whether a hyphenated word is a form of one dictionary word."""
        head, _, rest = without_turkish_letters(
            without_circumflex(casefold_foreign(word))
        ).partition("-")
        return (head + rest.replace("-", "")).startswith(tuple(self.hyphenated.get(head, ())))

    def read(self, words: Sequence[str]) -> Readings:
        """The likely readings of cleaned words, word by word. A word's first is its usual one."""
        split = _Words(words, self.suffixes)
        found = self._candidates(split)
        key = lemma_keys(found.lemma.tolist())
        found.score[:] += self.biases.sums(
            split.letters.hash.take(found.word), found.marks, key, found.tag
        )
        found = found.take(_shortlist(found, key, len(words)))
        usual = found.word.searchsorted(np.arange(len(words)))
        is_mended = found.marks.take(usual) & ~(split.letters.marks | split.letters.capital_i) > 0
        found.tag[usual[is_mended]] |= tags.REPAIRED
        return found

    def candidates(self, words: Sequence[str]) -> Readings:
        """All readings of cleaned words, in no order; each word has one."""
        return self._candidates(_Words(words, self.suffixes))

    def listed(self, words: Sequence[str], found: Readings) -> list[list[Reading]]:
        """The readings of each word, as objects."""
        split = _Words(words, self.suffixes)
        lengths = (split.letters.ends - split.letters.starts).take(found.word)
        spellings = split.letters.spell(found.word, lengths, found.marks)
        lists: list[list[Reading]] = [[] for _ in words]
        for spelling, word, score, lemma, tag, _, stem, arcs in zip(
            spellings, *(column.tolist() for column in found), strict=True
        ):
            named = [self.arc_names[arc].partition(" ")[::2] for arc in arcs if arc]
            suffix = split.suffixes[word]
            if suffix and (label := self.suffixes.meaning(suffix).label):
                named.append((suffix, label))
            lists[word].append(Reading(score, lemma, tag, spelling, stem, tuple(named)))
        return lists

    def _candidates(self, words: _Words) -> Readings:
        has_suffix, inflection = words.facts[:, 0], words.facts[:, 1]
        found = self._by_circumflex(self.lexicon.parse(words.letters, words.shape), words)
        found = self._by_inner_marks(found, words)
        if has_suffix.any():
            found = _before_suffixes(found, words)
        found, is_known = _by_spelling(found, words)

        # A long word that reads as typed is far likelier than its letters in a row by chance.
        lengths = words.letters.ends - words.letters.starts
        by_chance = np.minimum(_LOOK_ALIKE.take(words.shape) + _LIKELY_LETTER * lengths, _DOUBTFUL)
        is_known &= has_suffix == 0
        doubtful = (found.best(words.count) < np.where(is_known, by_chance, _DOUBTFUL)).nonzero()[0]
        if len(doubtful):
            text = "\n".join([with_foreign_i(words.bases[number]) for number in doubtful.tolist()])
            is_name, is_known = has_suffix.take(doubtful) > 0, is_known.take(doubtful)
            shape = np.maximum(words.shape.take(doubtful), is_name * tags.CAPITALIZED)
            unknown = without_circumflex(casefold(text)).split("\n")
            guessed = self.guesser.guess(unknown, shape, ~(is_known | is_name))
            guessed.score[:] += (_LOOK_ALIKE.take(shape) * is_known).take(guessed.word)
            found = Readings.joined([found, guessed._replace(word=doubtful.take(guessed.word))])
        found.tag[:] |= inflection.take(found.word)
        return found

    def _by_inner_marks(self, found: Readings, words: _Words) -> Readings:
        """eposta is e-posta, but a name keeps the mark that it was written with: F-16, O'Connor."""
        is_written = words.facts[:, 4].take(found.word) > 0
        differs = is_written != self.lexicon.stems.has_mark.take(found.stem)
        if not differs.any():
            return found
        found.score[differs] += _OTHER_MARKS
        return found.where(~(differs & is_written & (found.tag & tags.POS == tags.PROPN)))

    def _by_circumflex(self, found: Readings, words: _Words) -> Readings:
        """A written circumflex asks for a stem that has one, and kâr is never kar."""
        circumflex = self.lexicon.stems.circumflex.take(found.stem)
        if not circumflex.any():
            return found
        is_written = words.letters.circumflex.take(found.word) > 0
        fits = is_written & (circumflex > 0)
        return found.where(
            np.where(found.word_has(words.count, fits), fits, circumflex != NEEDED_CIRCUMFLEX)
        )


def _by_spelling(found: Readings, words: _Words) -> tuple[Readings, Any]:
    """Price the readings that need Turkish letters put back, and say which words need none."""
    typed = words.letters.marks.take(found.word)
    # A capital I is Turkish if the word then has a reading, and foreign otherwise.
    is_exact = found.marks == typed | words.letters.capital_i.take(found.word)
    is_exact |= (found.marks == typed) & ~found.word_has(words.count, is_exact)
    best = found.best(words.count, is_exact)
    rival = best.take(found.word)
    is_alone = rival == NO_SCORE
    price = np.where(is_alone, _REPAIR.take(words.shape.take(found.word)), _FAR_LIKELIER)
    found.score[:] += price * ~is_exact
    is_repair = ~is_exact & ~is_alone & (typed == 0) & (found.score + REPAIR_IS_LIKELY > rival)
    found.tag[is_repair] |= tags.REPAIRED
    return found.where(is_exact | is_alone | is_repair), best > NO_SCORE


def _before_suffixes(found: Readings, words: _Words) -> Readings:
    """Before an apostrophe stands a whole name, or the last noun of one: Bakanlığı'na."""
    has_suffix, _, may_follow, proves, _ = words.facts.take(found.word, 0).T
    is_possessed = found.tag & tags.POSSESSIVE > 0
    is_plural = found.tag & tags.PLURAL > 0
    # The n proves the possessive; otherwise a name that ends alike is as good.
    moved = np.where(is_possessed, proves * _PROVEN_POSSESSIVE, is_plural * _PLURAL_IN_A_NAME)
    found.score[:] += has_suffix * moved
    allowed = tags.PLURAL | may_follow * tags.THIRD_PERSON_POSSESSIVE
    fits = (found.tag & tags.INFLECTION & ~allowed == 0) & (found.tag & tags.POS != tags.VERB)
    is_whole = (has_suffix > 0) & ((found.tag == tags.NOUN) | (found.tag == tags.ADJ))
    found.tag[is_whole & (words.shape.take(found.word) != tags.LOWER)] = tags.PROPN  # Ordu'da
    return found.where(fits | (has_suffix == 0))


def _shortlist(found: Readings, key: Any, words: int) -> Any:
    """The rows of the best few: at most two tags of a lemma, to leave room for other lemmas."""
    is_repair = found.tag >= tags.REPAIRED
    behind = found.best(words, ~is_repair).take(found.word) - found.score
    rows = (behind < _WORTH_KEEPING).nonzero()[0]
    # A repair is never the usual reading, but comes right after it.
    rank = np.where(is_repair, 1, np.ceil(behind * 64) * 2).astype(np.int64)
    rows = rows.take((found.word << 44 | rank << 32 | key).take(rows).argsort(kind="stable"))
    reading = found.word << 44 | (key & 0xFFFFFFF).astype(np.int64) << 16 | found.tag
    rows = rows[among_first(reading.take(rows), 1)]
    rows = rows[among_first(reading.take(rows) & ~0xFFF0, 2)]
    return rows[among_first(found.word.take(rows), MOST_READINGS)]
