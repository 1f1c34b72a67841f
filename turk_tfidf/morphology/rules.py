"""From a written word to its likely readings, before any context.

All scores and prices are log probabilities: a price of -2.3 makes a reading ten times less likely.
"""

from ..text import splitting
from ..text.apostrophes import split_ending
from ..text.casing import casefold_foreign, without_circumflex, without_turkish_letters
from . import biases, careless, diacritics, layout, reading, tags, word
from .automaton import Automaton
from .careless import Cut, Respelling
from .common import CommonWords
from .endings import Endings
from .guessing import Guesser
from .hashing import HashTable
from .layout import Slot
from .lexicon import Lexicon
from .reading import Reading, Suffix
from .tables import Tables
from .word import Ending, Word

_ANY_WORD: float = -100.0
_DOUBTFUL: float = -13.0  # below this, a word may well be no dictionary word at all
_MAY_BE_TWO_WORDS: float = -15.0
_MAY_BE_TWO_KNOWN_WORDS: float = -18.0  # though it reads as one
# Below these, a word that has a reading may still be a slip.
_FAR_FETCHED: float = -22.0
_FAR_FETCHED_NAME: float = -20.0
_FAR_FETCHED_REPAIR: float = -18.0
_RARE_SECOND_WORD: float = -13.5  # normal-ize, süper-vizör
_LIKELY_LETTER: float = -1.8
_OTHER_INNER_MARK: float = -4.0
_PLURAL_IN_A_NAME: float = -1.0
_PROVEN_POSSESSIVE: float = 3.0
_PERSON_ON_A_NAME: float = -6.0
_LISTED_VARIANT: float = -1.0
_LOST_LETTERS: float = -1.5


class Morphology:
    """It reads one word at a time, so a thread needs one to itself."""

    endings: Endings
    lexicons: list[Lexicon]
    guesser: Guesser
    common: CommonWords
    _biases: HashTable
    # Standard words, by the plain letters of a form that stands for them: olm is oğlum.
    _variants: dict[int, str]
    # The plain stems of hyphenated headwords, by the plain letters before the hyphen.
    _hyphenated: dict[int, list[str]]

    def __init__(self, tables: Tables, users_stems: Tables | None = None) -> None:
        automaton = Automaton(tables)
        dictionaries = [tables] if users_stems is None else [tables, users_stems]
        renamed = dict(tables.pairs("renamed"))
        self.endings = Endings(tables, automaton)
        self.lexicons = [Lexicon(stems, automaton, renamed) for stems in dictionaries]
        self.guesser = Guesser(tables, automaton, self.lexicons[0])
        self.common = CommonWords(tables)
        self._biases = HashTable(tables.rows("biases", Slot))
        self._variants = {word.plain_key(form): meant for form, meant in tables.pairs("variants")}
        self._hyphenated = {}
        for stems in dictionaries:
            for head, stem in stems.pairs("hyphenated"):
                self._hyphenated.setdefault(word.plain_key(head), []).append(stem)

    def read(self, text: str) -> list[Reading]:
        """The likely readings of a cleaned word, its usual one first."""
        written = self.word_of(text)
        readings: list[Reading] = reading.best_few(self.as_spelled(written))
        respellings: list[Respelling] = self.respellings(written, readings)
        for respelling in respellings:
            readings += self.as_respelled(written, respelling)
        return reading.best_few(readings) if respellings else readings

    def word_of(self, text: str) -> Word:
        if splitting.is_turkish_letters(text) or text.isalnum():
            return Word(text, None)
        at = splitting.end_of_base(text)
        if 3 < at < len(text) and text[:at].isalpha():
            return Word(text[:at], self.endings[text[at + 1 : at + layout.LONGEST_WORD]])
        base, ending = split_ending(text, self.endings.is_suffix)
        return Word(base, self.endings[ending] if ending else None)

    def as_spelled(self, written: Word) -> list[Reading]:
        readings: list[Reading] = self.candidates(written)
        for candidate in readings:
            candidate.score += biases.bias_of(written, candidate, self._biases)
        return readings

    def candidates(self, written: Word) -> list[Reading]:
        """All readings of the word's letters, in no order. There is always one."""
        readings: list[Reading] = self.parse(written)
        readings = fitting_circumflex(written, readings)
        readings = fitting_inner_marks(written, readings)
        if written.ending is not None:
            readings = before_apostrophe(written, written.ending, readings)
        typed: list[Reading] = diacritics.as_typed(written, readings)
        if typed:
            readings = diacritics.with_rival_repairs(written, readings, typed)
        else:
            diacritics.price_repairs(written, readings)
        may_be_name: bool = written.casing != tags.LOWER
        if is_doubtful(written, readings, len(typed) > 0) or (may_be_name and not typed):
            guesses: list[Reading] = self.guess(written, len(typed) > 0)
            if may_be_name and not typed:
                diacritics.spare_name(readings, guesses[0])
            readings += guesses
        for candidate in readings:
            if may_be_name and has_person_on_a_name(candidate):
                candidate.score += _PERSON_ON_A_NAME
            if written.ending is not None:
                add_ending(candidate, written.ending)
        return readings

    def parse(self, written: Word) -> list[Reading]:
        """What the dictionaries and the grammar make of the word's plain letters."""
        readings: list[Reading] = []
        for lexicon in self.lexicons:
            lexicon.parse(written.letters, written.casing, readings)
        return readings

    def guess(self, written: Word, is_known: bool) -> list[Reading]:
        """The word as a new one and, unless its apostrophe shows where it ends, as inflected."""
        letters = written.letters
        lower: str = letters.text
        if written.has_inner_mark or letters.capital_i or not lower:
            lower = without_circumflex(casefold_foreign(written.base))
            letters = word.letters_of(lower)
        is_name: bool = written.ending is not None
        casing = tags.CAPITALIZED if is_name and written.casing == tags.LOWER else written.casing
        whole = self.guesser.whole(lower, letters, casing)
        guesses: list[Reading] = [whole]
        if is_known and not is_name:
            whole.score += look_alike_price(casing)
        elif not is_name:
            guesses += self.guesser.uninflected(letters, casing, whole.score)
        if written.has_inner_mark:
            for guess in guesses:
                guess.diacritics = written.letters.diacritics
        return guesses

    def respellings(self, written: Word, readings: list[Reading]) -> list[Respelling]:
        """The words that a writer may have meant by one that is unlikely as it stands."""
        if readings[0].score > _DOUBTFUL or written.has_inner_mark or not written.letters.text:
            return []
        if careless.is_styled(written):
            return []
        if meant := self._variants.get(written.letters.plain_key):
            return [Respelling(meant, _LISTED_VARIANT)]
        if careless.longest_run(written.letters.text) < 3 and is_likely_enough(written, readings):
            return []
        respellings: list[Respelling] = careless.unstretched(written, self.common)
        # An apostrophe shows a name.
        if written.ending is None:
            respellings += careless.corrected(written, self.common)
            respellings += careless.with_last_vowel(written)
        return respellings

    def as_respelled(self, written: Word, respelling: Respelling) -> list[Reading]:
        meant = Word(respelling.text, written.ending)
        meant.casing = written.casing
        is_stretched: bool = careless.longest_run(written.letters.text) > 2
        readings: list[Reading] = []
        for candidate in self.as_spelled(meant):
            if not candidate.needs_document and (is_stretched or not candidate.is_guessed):
                candidate.score += respelling.price
                candidate.is_respelled = True
                readings.append(candidate)
        return readings

    def end_of_first_word(self, text: str, readings: list[Reading]) -> int:
        """Where a word that is unlikely as one is two written together (okadar), or else 0."""
        best_score = reading.best_score(readings)
        is_standard: bool = not (readings[0].is_guessed or readings[0].is_respelled)
        least = _MAY_BE_TWO_KNOWN_WORDS if is_standard else _MAY_BE_TWO_WORDS
        if best_score > least or len(text) > layout.LONGEST_WORD:
            return 0
        best_place: int = 0
        for cut in careless.cuts_of(Word(text, None), self.common):
            if cut.price > best_score:
                score = cut.price + self._score_of_other_part(text, cut)
                if score > best_score:
                    best_place, best_score = cut.place, score
        return best_place

    def _score_of_other_part(self, text: str, cut: Cut) -> float:
        part = Word(text[cut.place :] if cut.is_left_known else text[: cut.place], None)
        best = _ANY_WORD
        for candidate in self.parse(part):
            is_noun: bool = candidate.pos == tags.NOUN and not candidate.is_inflected()
            if candidate.pos != tags.PROPN and not (cut.spares_nouns and is_noun):
                is_repair: bool = diacritics.kinds_changed(part, candidate) != 0
                best = max(best, candidate.score + (_LOST_LETTERS if is_repair else 0.0))
        # An unknown word with a suffix is not two words, though its suffix may spell one: ler.
        if cut.is_unusual and (best < _RARE_SECOND_WORD or self.endings.is_suffix(part.base)):
            return _ANY_WORD
        return best

    def score_as_typed(self, text: str) -> float:
        """Of its best reading in the dictionaries, with no letter changed."""
        written = self.word_of(text)
        return reading.best_score(diacritics.as_typed(written, self.parse(written)))

    def is_word(self, text: str) -> bool:
        return self.score_as_typed(text) > _ANY_WORD

    def is_hyphenated_word(self, text: str) -> bool:
        """Whether it is a form of one dictionary word."""
        stems = self._hyphenated.get(word.letters_of(text.partition("-")[0]).plain_key)
        if not stems:
            return False
        plain = without_turkish_letters(word.letters_of(text.replace("-", "")).text)
        return bool(plain.startswith(tuple(stems)))


def fitting_circumflex(written: Word, readings: list[Reading]) -> list[Reading]:
    """A written circumflex asks for a stem that has one, and kar is never kâr."""
    if written.letters.has_circumflex:
        fitting = [r for r in readings if r.circumflex != layout.NO_CIRCUMFLEX]
        if fitting:
            return fitting
    for candidate in readings:
        if candidate.circumflex == layout.NEEDED_CIRCUMFLEX:
            return [r for r in readings if r.circumflex != layout.NEEDED_CIRCUMFLEX]
    return readings


def fitting_inner_marks(written: Word, readings: list[Reading]) -> list[Reading]:
    """eposta is e-posta, but a name keeps the mark that it was written with: F-16, O'Connor."""
    for candidate in readings:
        if candidate.has_inner_mark != written.has_inner_mark:
            candidate.score += _OTHER_INNER_MARK
    if written.has_inner_mark:
        return [r for r in readings if r.has_inner_mark or r.pos != tags.PROPN]
    return readings


def before_apostrophe(written: Word, ending: Ending, readings: list[Reading]) -> list[Reading]:
    readings = [r for r in readings if may_precede_apostrophe(r, ending)]
    for candidate in readings:
        if candidate.possessive != tags.NO_POSSESSIVE:
            # The n proves the possessive; otherwise a name that ends alike is as good.
            if ending.proves_possessive:
                candidate.score += _PROVEN_POSSESSIVE
        elif candidate.is_plural:
            candidate.score += _PLURAL_IN_A_NAME
        # A bare noun or adjective with a capital is a name there: Ordu'da.
        is_bare = candidate.pos in (tags.NOUN, tags.ADJ) and not candidate.is_inflected()
        if is_bare and written.casing != tags.LOWER:
            candidate.pos = tags.PROPN
    return readings


def may_precede_apostrophe(candidate: Reading, ending: Ending) -> bool:
    """A whole name does, or the last noun of one: Bakanlığı'na."""
    if candidate.pos == tags.VERB or candidate.verb_form != tags.NO_VERB_FORM:
        return False
    if candidate.case != tags.NOMINATIVE or candidate.is_relative:
        return False
    if candidate.possessive == tags.THIRD_PERSON_POSSESSIVE:
        return ending.may_follow_possessive
    return candidate.possessive == tags.NO_POSSESSIVE


def add_ending(candidate: Reading, ending: Ending) -> None:
    candidate.take_tag(ending.tag)
    if ending.label:
        candidate.suffixes.append(Suffix(ending.text, ending.label))


def has_person_on_a_name(candidate: Reading) -> bool:
    """Few say "my Maxim" or "I am Quant": Maximum and Quantum are names of their own."""
    has_person: bool = candidate.possessive == tags.OTHER_POSSESSIVE
    return candidate.pos == tags.PROPN and (has_person or candidate.verb_form == tags.FINITE)


def is_likely_enough(written: Word, readings: list[Reading]) -> bool:
    """Whether the dictionaries read the word well enough to look for no slip in it."""
    for candidate in readings:
        is_small_name: bool = candidate.pos == tags.PROPN and written.casing == tags.LOWER
        least = _FAR_FETCHED_NAME if is_small_name else _FAR_FETCHED
        least = _FAR_FETCHED_REPAIR if candidate.repairs else least
        if candidate.score > least and not candidate.is_guessed:
            return True
    return False


def look_alike_price(casing: int) -> float:
    """Of an unknown word that is spelled like a known one."""
    return -6.0 if casing == tags.LOWER else -2.5 if casing == tags.CAPITALIZED else -3.5


def is_doubtful(written: Word, readings: list[Reading], is_known: bool) -> bool:
    """Whether the word may be none of its readings."""
    least = _DOUBTFUL
    if is_known and written.ending is None:
        # A long word that reads as typed is far likelier than its letters in a row by chance.
        by_chance = look_alike_price(written.casing) + _LIKELY_LETTER * len(written.letters.text)
        least = min(least, by_chance)
    for candidate in readings:
        if candidate.score >= least and not candidate.needs_document:
            return False
    return True
