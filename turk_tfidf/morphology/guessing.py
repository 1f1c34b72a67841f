"""Readings for words that no dictionary has: a made-up stem, and the suffixes of a real word."""

from . import lexicon, tags, word
from .automaton import Automaton
from .layout import Float32, Letter, Rows, StemRow
from .lexicon import Lexicon
from .reading import Reading
from .tables import Tables
from .word import Letters

# A made-up stem inflects like a pattern: a noun like the one with its last vowel and its kind of
# last letter, and a verb like the one with its last vowel, as all new verbs are made with -lA.
# The table has one more: a noun that takes suffixes with any vowel.
PATTERNS = [
    *[f"xxxxx{vowel}{last}" for vowel in "aeoö" for last in ("", "m", "s")],
    *["xxxalamak", "xxxelemek", "xxxolamak", "xxxölemek"],
]
_FIRST_VERB_PATTERN: int = 12
_LOOSE_PATTERN: int = 16
# The letter model knows these, after the edge of a word and before one for all other characters.
ALPHABET = "abcdefghijklmnopqrstuvwxyzçğıöşü"
_EDGE: int = 0
_LETTER_KINDS: int = len(ALPHABET) + 2

_SHORTEST_STEM: int = 3
_LONGEST_SUFFIXES: int = 16
# Log probabilities.
_AGAINST_HARMONY: float = -3.0
_NEW_VERB: float = -1.0
_HOPELESS: float = -8.0  # beside the best guess


def _unknown_price(casing: int) -> float:
    return -5.5 if casing == tags.LOWER else -4.0 if casing == tags.CAPITALIZED else -6.0


def _cutting_price(casing: int) -> float:
    """A capitalized word is likely to be a whole name."""
    return -0.5 if casing == tags.LOWER else -4.5 if casing == tags.CAPITALIZED else -3.5


def _letter_number(letter: Letter) -> int:
    if "a" <= letter <= "z":
        return ord(letter) - ord("a") + 1
    number = 27
    for turkish in "çğıöşü":
        if letter == turkish:
            break
        number += 1
    return number


def _vowel_class(text: str, end: int) -> int:
    """Of the last vowel before `end`: its place in "aeoö", as ı, i, u and ü harmonize like those.

    A word without one is read letter by letter, with e.
    """
    for at in range(end - 1, -1, -1):
        letter: Letter = text[at]
        if word.is_vowel(letter):
            return 0 if letter in "aı" else 1 if letter in "ei" else 2 if letter in "ou" else 3
    return 1


def _noun_pattern(text: str, end: int) -> int:
    last: Letter = text[end - 1]
    kind = 0 if word.is_vowel(last) else 2 if last in "çfhkpsştx" else 1
    return 3 * _vowel_class(text, end) + kind


def _ends_like_new_verb(text: str, end: int) -> bool:
    """stalkla-, tweetle-"""
    if end <= 4 or text[end - 2] != "l":
        return False
    is_front: bool = _vowel_class(text, end - 2) % 2 == 1
    return text[end - 1] == "e" if is_front else text[end - 1] == "a"


class Guesser:
    _automaton: Automaton
    _lexicon: Lexicon
    _patterns: Rows[StemRow]
    # The log probability that a headword goes on with a letter, after the two before it.
    _letter_scores: Rows[Float32]

    def __init__(self, tables: Tables, automaton: Automaton, known: Lexicon) -> None:
        self._automaton = automaton
        self._lexicon = known
        self._patterns = tables.rows("patterns", StemRow)
        self._letter_scores = tables.rows("letters", Float32)

    def _letter_score(self, second_last: int, last: int, letter: int) -> float:
        return self._letter_scores[(second_last * _LETTER_KINDS + last) * _LETTER_KINDS + letter]

    def beginning_score(self, text: str) -> float:
        """How likely a word is to begin so."""
        score = 0.0
        second_last = last = _EDGE
        for letter in word.letters_of(text).text:
            score += self._letter_score(second_last, last, _letter_number(letter))
            second_last, last = last, _letter_number(letter)
        return score

    def whole(self, lower: str, letters: Letters, casing: int) -> Reading:
        """The word as it stands."""
        reading = Reading()
        reading.take_tag(_noun_tag(casing))
        reading.name(lower)
        reading.diacritics = letters.diacritics
        reading.score = _unknown_price(casing)
        second_last = last = _EDGE
        for letter in letters.text:
            reading.score += self._letter_score(second_last, last, _letter_number(letter))
            second_last, last = last, _letter_number(letter)
        reading.score += self._letter_score(second_last, last, _EDGE)
        return reading

    def uninflected(self, letters: Letters, casing: int, whole_score: float) -> list[Reading]:
        """Each likely way to cut the word into a stem and suffixes."""
        text = letters.text
        found: list[Reading] = []
        guesses: list[Reading] = []
        self._automaton.begin(letters, found)
        stem_score = _unknown_price(casing) + _cutting_price(casing)
        best = whole_score
        second_last = last = _EDGE
        for end in range(1, len(text)):
            letter = _letter_number(text[end - 1])
            stem_score += self._letter_score(second_last, last, letter)
            second_last, last = last, letter
            if end < _SHORTEST_STEM or len(text) - end > _LONGEST_SUFFIXES:
                continue
            is_softened: bool = (
                casing == tags.LOWER and text[end - 1] == "ğ" and word.is_vowel(text[end])
            )
            final = _letter_number("k") if is_softened else last
            score = stem_score + self._letter_score(second_last, final, _EDGE)
            least = best + _HOPELESS
            before = len(found)
            self._walk(_noun_pattern(text, end), letters, end, _noun_tag(casing), score, least)
            # Foreign words harmonize by sound, not by spelling: tweeti.
            score += _AGAINST_HARMONY
            self._walk(_LOOSE_PATTERN, letters, end, _noun_tag(casing), score, least)
            nouns = len(found)
            if _ends_like_new_verb(text, end):
                pattern = _FIRST_VERB_PATTERN + _vowel_class(text, end - 2)
                tag = tags.VERB | tags.GUESSED
                self._walk(pattern, letters, end, tag, stem_score + _NEW_VERB, least)
            for at in range(before, len(found)):
                guess = found[at]
                # A word typed without Turkish letters may lack them in its suffixes too.
                if guess.diacritics == letters.diacritics or not letters.diacritics:
                    self._name(guess, letters, end, at >= nouns, is_softened)
                    guesses.append(guess)
                    best = max(best, guess.score)
        return [guess for guess in guesses if guess.score > best + _HOPELESS]

    def _walk(
        self, pattern: int, letters: Letters, end: int, tag: int, score: float, least: float
    ) -> None:
        typed = letters.diacritics & (word.bit(end) - 1)
        self._automaton.walk(self._patterns[pattern], end, typed, tag, score, least)

    def _name(
        self, guess: Reading, letters: Letters, end: int, is_verb: bool, is_softened: bool
    ) -> None:
        if guess.derived_length:
            self._lexicon.name_derived(guess, letters)
        else:
            stem = letters.text[:end]
            if is_verb:
                stem = lexicon.infinitive(stem)
            elif is_softened:
                stem = lexicon.hardened(stem)
            guess.name(stem)
        guess.diacritics = letters.diacritics


def _noun_tag(casing: int) -> int:
    return (tags.NOUN if casing == tags.LOWER else tags.PROPN) | tags.GUESSED
