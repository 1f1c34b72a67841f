"""From a written word to its likely readings, before any context.

All scores and prices are log probabilities: a price of -2.3 makes a reading ten times less likely.
"""

from ..text import splitting
from ..text.apostrophes import split_ending
from ..text.casing import casefold_foreign, without_circumflex, without_turkish_letters
from . import hashing, layout, reading, tags, word
from .automaton import Automaton
from .endings import Endings
from .guessing import Guesser
from .hashing import HashTable
from .layout import Bits, Slot
from .lexicon import Lexicon
from .reading import Reading, Suffix
from .tables import Tables
from .word import Ending, Word

_WORTH_KEEPING: float = 9.0  # how far behind the best a reading may be, for context to lift it
_DOUBTFUL: float = -13.0  # below this, a word may well be no dictionary word at all
_ANY_WORD: float = -100.0
_LIKELY_LETTER: float = -1.8
_FAR_LIKELIER: float = -2.5  # the price of a repair, when the word also reads as typed
_REPAIR_IS_LIKELY: float = 3.0  # the most that a document can take off that price
_OTHER_INNER_MARK: float = -4.0
_PLURAL_IN_A_NAME: float = -1.0
_PROVEN_POSSESSIVE: float = 3.0


class Morphology:
    """It reads one word at a time, so a thread needs one to itself."""

    endings: Endings
    lexicons: list[Lexicon]
    guesser: Guesser
    _biases: HashTable
    # The plain stems of hyphenated headwords, with the part before the hyphen.
    _hyphenated: dict[int, list[str]]

    def __init__(self, tables: Tables, users_stems: Tables | None = None) -> None:
        automaton = Automaton(tables)
        dictionaries = [tables] if users_stems is None else [tables, users_stems]
        renamed = dict(tables.pairs("renamed"))
        self.endings = Endings(tables, automaton)
        self.lexicons = [Lexicon(stems, automaton, renamed) for stems in dictionaries]
        self.guesser = Guesser(tables, automaton, self.lexicons[0])
        self._biases = HashTable(tables.rows("biases", Slot))
        self._hyphenated = {}
        for stems in dictionaries:
            for head, stem in stems.pairs("hyphenated"):
                self._hyphenated.setdefault(word.letters_of(head).plain_key, []).append(stem)

    def read(self, text: str) -> list[Reading]:
        """The likely readings of a cleaned word, its usual one first."""
        written = self.word_of(text)
        readings: list[Reading] = self.candidates(written)
        for candidate in readings:
            candidate.score += self._bias(written, candidate)
        readings = best_few(readings)
        readings[0].is_repaired = adds_diacritics(written, readings[0])
        return readings

    def word_of(self, text: str) -> Word:
        if text.isalnum():
            return Word(text, None)
        at = splitting.end_of_base(text)
        if 3 < at < len(text) and text[:at].isalpha():
            return Word(text[:at], self.endings[text[at + 1 : at + layout.LONGEST_WORD]])
        base, ending = split_ending(text, self.endings.is_suffix)
        return Word(base, self.endings[ending] if ending else None)

    def candidates(self, written: Word) -> list[Reading]:
        """All readings, in no order. There is always one."""
        readings: list[Reading] = self.parse(written)
        readings = fitting_circumflex(written, readings)
        readings = fitting_inner_marks(written, readings)
        if written.ending is not None:
            readings = before_apostrophe(written, written.ending, readings)
        is_known = reads_as_typed(written, readings)
        readings = with_repairs_priced(written, readings)
        if is_doubtful(written, readings, is_known):
            readings += self.guess(written, is_known)
        if written.ending is not None:
            for candidate in readings:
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

    def _bias(self, written: Word, candidate: Reading) -> float:
        """Learned corrections: for the lemma, for the tag, and for the lemma in this very word."""
        of_lemma = lemma_bias_key(candidate.lemma_key, candidate.pos)
        of_word = word_bias_key(of_lemma, written.letters.plain_key, candidate.diacritics)
        tenths = self._biases.get(of_lemma, 0) + self._biases.get(of_word, 0)
        return (tenths + self._biases.get(tag_bias_key(candidate.tag() & ~tags.NEGATIVE), 0)) / 10

    def score_as_typed(self, text: str) -> float:
        """Of its best reading in the dictionaries, with no letter changed."""
        written = self.word_of(text)
        readings: list[Reading] = self.parse(written)
        meant = meant_diacritics(written, readings)
        return reading.best_score([r for r in readings if r.diacritics == meant])

    def is_word(self, text: str) -> bool:
        return self.score_as_typed(text) > _ANY_WORD

    def is_hyphenated_word(self, text: str) -> bool:
        """Whether it is a form of one dictionary word."""
        stems = self._hyphenated.get(word.letters_of(text.partition("-")[0]).plain_key)
        if not stems:
            return False
        plain = without_turkish_letters(word.letters_of(text.replace("-", "")).text)
        return bool(plain.startswith(tuple(stems)))


def bias_names(written: Word, candidate: Reading) -> tuple[str, str, str]:
    """What training calls a reading's three biases: "yüz NOUN", "1024" and "yüzü>yüz NOUN"."""
    lemma = f"{candidate.lemma} {tags.POS_NAMES[candidate.pos]}"
    spelling = written.letters.spelled(len(written.letters.text), candidate.diacritics)
    return lemma, str(candidate.tag()), f"{spelling}>{lemma}"


def lemma_bias_key(lemma_key: Bits, pos: int) -> Bits:
    return hashing.extended(hashing.extended(1, lemma_key), pos)


def tag_bias_key(tag: int) -> Bits:
    return hashing.extended(hashing.empty_key(), tag)


def word_bias_key(of_lemma: Bits, plain_key: Bits, diacritics: Bits) -> Bits:
    return hashing.extended(hashing.extended(of_lemma, plain_key), diacritics)


def fitting_circumflex(written: Word, readings: list[Reading]) -> list[Reading]:
    """A written circumflex asks for a stem that has one, and kar is never kâr."""
    if written.letters.has_circumflex:
        fitting = [r for r in readings if r.circumflex != layout.NO_CIRCUMFLEX]
        if fitting:
            return fitting
    return [r for r in readings if r.circumflex != layout.NEEDED_CIRCUMFLEX]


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


def meant_diacritics(written: Word, readings: list[Reading]) -> Bits:
    """A capital I is Turkish if the word then has a reading, and foreign otherwise."""
    turkish = written.letters.diacritics | written.letters.capital_i
    for candidate in readings:
        if candidate.diacritics == turkish:
            return turkish
    return written.letters.diacritics


def reads_as_typed(written: Word, readings: list[Reading]) -> bool:
    meant = meant_diacritics(written, readings)
    for candidate in readings:
        if candidate.diacritics == meant:
            return True
    return False


def adds_diacritics(written: Word, candidate: Reading) -> bool:
    return candidate.diacritics & ~(written.letters.diacritics | written.letters.capital_i) != 0


def with_repairs_priced(written: Word, readings: list[Reading]) -> list[Reading]:
    """Turkish letters are put back if the word has no reading as typed. If it has one, a far
    likelier repair is kept for documents that lack those letters: urun may be ürün."""
    meant = meant_diacritics(written, readings)
    as_typed: list[Reading] = [r for r in readings if r.diacritics == meant]
    if not as_typed:
        for candidate in readings:
            candidate.score += repair_price(written.casing)
        return readings
    if written.letters.diacritics or len(as_typed) == len(readings):
        return as_typed
    rival = reading.best_score(as_typed)
    for candidate in readings:
        if candidate.diacritics != meant:
            candidate.score += _FAR_LIKELIER
            candidate.is_repaired = True
    return [r for r in readings if not r.is_repaired or r.score + _REPAIR_IS_LIKELY > rival]


def repair_price(casing: int) -> float:
    """Against an unknown word, which a capitalized one often is."""
    return -1.5 if casing == tags.LOWER else -2.5 if casing == tags.CAPITALIZED else -1.0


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
    return reading.best_score(readings) < least


def best_few(readings: list[Reading]) -> list[Reading]:
    """The best first, and at most two tags of a lemma, to leave room for other lemmas."""
    if len(readings) == 1:
        return readings
    best = reading.best_score([r for r in readings if not r.is_repaired])
    ranked: list[Reading] = []
    for candidate in readings:
        if best - candidate.score < _WORTH_KEEPING:
            place = len(ranked)
            while place and ranks_before(candidate, ranked[place - 1], best):
                place -= 1
            ranked.insert(place, candidate)
    kept: list[Reading] = []
    for candidate in ranked:
        if len(kept) < layout.MOST_READINGS and adds_to(kept, candidate):
            kept.append(candidate)
    return kept


def ranks_before(one: Reading, other: Reading, best: float) -> bool:
    behind, other_behind = distance(one, best), distance(other, best)
    if behind != other_behind:
        return behind < other_behind
    if one.lemma_key != other.lemma_key:
        return one.lemma_key < other.lemma_key
    return len(one.suffixes) < len(other.suffixes)


def distance(candidate: Reading, best: float) -> float:
    """A repair is never the usual reading, but comes right after it."""
    return 0.001 if candidate.is_repaired else best - candidate.score


def adds_to(kept: list[Reading], candidate: Reading) -> bool:
    alike = 0
    for other in kept:
        if other.lemma_key == candidate.lemma_key and other.pos == candidate.pos:
            if other.tag() == candidate.tag() and other.is_repaired == candidate.is_repaired:
                return False
            alike += 1
    return alike < 2
