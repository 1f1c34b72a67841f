"""Readings for words that no dictionary has: a made-up stem, and the suffixes of a real word."""

from collections.abc import Mapping
from itertools import accumulate

from ..text.casing import without_turkish_letters
from . import tags
from .lexicon import Lexicon, Reading, Stem, last_vowel

# An unknown noun inflects like the pattern with its last vowel and its kind of last letter.
NOUN_PATTERNS = [f"xxxxx{vowel}{last}" for vowel in "aeoö" for last in ("", "m", "s")]
# New verbs are all made with -lA: tweetlemek, stalklamak.
VERB_PATTERNS = ["xxxalamak", "xxxolamak", "xxxelemek", "xxxölemek"]

_LIKE = dict(zip("aıeiouöü", "aaeeooöö", strict=True))
_SHORTEST_STEM = 3
_LONGEST_SUFFIXES = 16
_UNSEEN_LETTER = -6.0
# Log probabilities. Cutting costs more for a capitalized word, which is likely a whole name.
_UNKNOWN = (-5.5, -4.0, -6.0)
_CUT = (-0.5, -4.5, -3.5)
_AGAINST_HARMONY = -3.0
_NEW_VERB = -1.0


def letter_triples(word: str) -> list[str]:
    """Each letter with the two before it; "^" pads the start."""
    padded = "^^" + word
    return [padded[at : at + 3] for at in range(len(word))]


class Guesser:
    """`letters` scores a triple of `letter_triples`, or its last two; "$" is a headword's end."""

    def __init__(
        self, lexicon: Lexicon, patterns: Mapping[str, Stem], letters: Mapping[str, float]
    ) -> None:
        self._lexicon = lexicon
        self._patterns = patterns
        self._letters = letters
        self.loose = patterns["loose"]

    def _letter(self, triple: str) -> float:
        return self._letters.get(triple) or self._letters.get(triple[1:], _UNSEEN_LETTER)

    def whole(self, word: str, shape: int) -> Reading:
        score = _UNKNOWN[shape] + sum(map(self._letter, letter_triples(word + "$")))
        return Reading(score, word, _noun_tag(shape), word)

    def guesses(self, word: str, shape: int) -> list[Reading]:
        """The word as it stands, and each way to take inflection off it."""
        so_far = list(accumulate(map(self._letter, letter_triples(word)), initial=_UNKNOWN[shape]))
        whole = so_far[-1] + self._letter(word[-2:] + "$")
        guesses = [Reading(whole, word, _noun_tag(shape), word)]
        typed = without_turkish_letters(word)
        endings = self._lexicon.automaton.endings
        for cut in range(max(_SHORTEST_STEM, len(word) - _LONGEST_SUFFIXES), len(word)):
            is_noun = endings(self.loose.state, typed[cut:])
            is_verb = cut > 4 and "l" in word[cut - 2 : cut]
            if not is_noun and not is_verb:
                continue
            surface = word[:cut]
            stems = self._nouns(surface, word[cut], shape) if is_noun else []
            if is_verb:
                stems += self._verbs(surface)
            found: list[Reading] = []
            self._lexicon.inflect(stems, typed[cut:], 0, found)
            # A word typed without Turkish letters may lack them in its suffixes too.
            guesses += [
                reading._replace(score=reading.score + so_far[cut] + _CUT[shape], spelling=word)
                for reading in found
                if reading.spelling == word or word.isascii()
            ]
        return guesses

    def _nouns(self, surface: str, next_letter: str, shape: int) -> list[Stem]:
        lemma = surface
        if surface[-1] == "ğ" and next_letter in _LIKE and shape == tags.LOWER:
            lemma = surface[:-1] + "k"
        last = "" if surface[-1] in _LIKE else "s" if surface[-1] in "çfhkpsştx" else "m"
        regular = self._patterns[f"xxxxx{_LIKE[last_vowel(surface)]}{last}"]
        end, tag = self._letter(lemma[-2:] + "$"), _noun_tag(shape)
        # Foreign words harmonize by sound, not by spelling: iPhone'u, tweeti.
        return [
            Stem(surface, lemma, tag, like.state, like.facts, False, (end + cost,))
            for like, cost in ((regular, 0.0), (self.loose, _AGAINST_HARMONY))
        ]

    def _verbs(self, surface: str) -> list[Stem]:
        root, _, vowel = surface.rpartition("l")
        harmony = _LIKE[last_vowel(root)]
        like = self._patterns.get(f"xxx{harmony}l{vowel}")
        if like is None:
            return []
        lemma = root + like.lemma[4:]
        return [
            like._replace(
                surface=surface, lemma=lemma, tag=tags.VERB | tags.GUESSED, scores=(_NEW_VERB,)
            )
        ]


def _noun_tag(shape: int) -> int:
    return (tags.NOUN if shape == tags.LOWER else tags.PROPN) | tags.GUESSED
