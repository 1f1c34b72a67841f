"""Readings for words that no dictionary has: a made-up stem, and the suffixes of a real word."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import tags
from .automaton import MOST_SUFFIXES, Paths
from .letters import ALPHABET, END, LETTER_KINDS, Letters
from .lexicon import Lexicon, Stems, headword
from .readings import GUESS, Readings, strings

# A made-up stem inflects like a pattern: a noun like the one with its last vowel and its kind of
# last letter, and a verb like the one with its last vowel, as all new verbs are made with -lA.
PATTERNS = [
    *(f"xxxxx{vowel}{last}" for vowel in "aeoö" for last in ("", "m", "s")),
    *("xxxalamak", "xxxelemek", "xxxolamak", "xxxölemek"),
]
_FIRST_VERB = 12
_LOOSE = len(PATTERNS)

_VOWEL_PATTERN = np.array([*("aeoöıiuü".find(x) for x in ALPHABET), -1])
_IS_VOWEL = _VOWEL_PATTERN >= 0
_VOWEL_PATTERN = np.where(_IS_VOWEL, _VOWEL_PATTERN % 4, 1)
_LAST_PATTERN = np.array(
    [*(0 if x in "aeoöıiuü" else 2 if x in "çfhkpsştx" else 1 for x in ALPHABET), 1]
)
_L, _SOFT_G, _K, _END = map(ALPHABET.index, "lğk" + END)

_SHORTEST_STEM = 3
_LONGEST_SUFFIXES = 16
# Log probabilities, by shape. Cutting costs more for a capitalized word, likely a whole name.
_UNKNOWN = np.array([-5.5, -4.0, -6.0])
_CUT = np.array([-0.5, -4.5, -3.5])
_NOUN_TAG = np.array([tags.NOUN, tags.PROPN, tags.PROPN], np.uint16) | tags.GUESSED
_AGAINST_HARMONY = -3.0
_NEW_VERB = -1.0
_HOPELESS = 8.0


class Guesser:
    """`patterns` are the stems of `PATTERNS` and then the loose one.

    `letter_scores[a, b, c]` is the log probability that a headword goes on with c after a and b.
    """

    def __init__(self, lexicon: Lexicon, patterns: Stems, letter_scores: Any) -> None:
        self._lexicon = lexicon
        self.patterns = patterns
        self.letter_scores = letter_scores

    def guess(self, words: Sequence[str], shape: Any, may_cut: Any) -> Readings:
        """Each lower-case word as it stands and, if it may be cut, each way to uninflect it."""
        letters = Letters(words)
        number = letters.numbers()
        # The two letters before each place. The end of the word before pads a word's start.
        last = np.concatenate([[_END], number[:-1]])
        second_last = np.concatenate([[_END], last[:-1]]) * (last != _END)
        pair = (second_last * LETTER_KINDS + last) * LETTER_KINDS
        so_far = letters.sum_before(self.letter_scores.take(pair + number))
        so_far += _UNKNOWN.take(shape).take(letters.word)

        whole = Readings(
            np.arange(len(words)),
            so_far.take(letters.ends) + self.letter_scores.take(pair.take(letters.ends) + _END),
            strings(words),
            _NOUN_TAG.take(shape),
            letters.marks,
            np.full(len(words), GUESS),
            np.zeros((len(words), MOST_SUFFIXES), np.uint16),
        )
        if not may_cut.any():
            return whole
        left = letters.ends.take(letters.word) - np.arange(len(number))
        cuts = may_cut.take(letters.word) & (letters.offset >= _SHORTEST_STEM)
        cuts = (cuts & (left > 0) & (left <= _LONGEST_SUFFIXES)).nonzero()[0]
        cut = self._cut(
            letters, number, cuts, shape, pair.take(cuts), so_far.take(cuts), whole.score
        )
        return Readings.joined([whole, cut])

    def _cut(
        self,
        letters: Letters,
        number: Any,
        cuts: Any,
        shape: Any,
        pair: Any,
        so_far: Any,
        uncut: Any,
    ) -> Readings:
        word, last = letters.word.take(cuts), number.take(cuts - 1)
        shape = shape.take(word)
        # The last vowel before each place; a word with none is read letter by letter, with e.
        vowels = (_IS_VOWEL.take(number) | (number == _END)) * np.arange(len(number))
        vowel_at = _VOWEL_PATTERN.take(number.take(np.maximum.accumulate(vowels)))
        softened = (last == _SOFT_G) & _IS_VOWEL.take(number.take(cuts)) & (shape == tags.LOWER)
        as_noun = so_far + _CUT.take(shape)
        as_verb = as_noun + _NEW_VERB
        as_noun += self.letter_scores.take(pair + softened * (_K - _SOFT_G) * LETTER_KINDS + _END)

        nouns = np.arange(len(cuts))
        is_verb = (number.take(cuts - 2) == _L) & (letters.offset.take(cuts) > 4)
        verb_vowel = vowel_at.take(cuts - 3)
        is_verb &= last == np.where(verb_vowel % 2, ALPHABET.index("e"), ALPHABET.index("a"))
        verbs = is_verb.nonzero()[0]
        # Foreign words harmonize by sound, not by spelling, so a noun may also be loose: tweeti.
        origin = np.concatenate([nouns, nouns, verbs])
        pattern = np.concatenate([
            vowel_at.take(cuts - 1) * 3 + _LAST_PATTERN.take(last),
            np.full(len(cuts), _LOOSE),
            verb_vowel.take(verbs) + _FIRST_VERB,
        ])  # fmt: skip
        noun_tag, at = _NOUN_TAG.take(shape), cuts.take(origin)
        tag = np.concatenate(
            [noun_tag, noun_tag, np.full(len(verbs), tags.VERB | tags.GUESSED, np.uint16)]
        )
        score = np.concatenate([as_noun, as_noun + _AGAINST_HARMONY, as_verb.take(verbs)])
        state, facts = self.patterns.state.take(pattern), self.patterns.facts.take(pattern, 0)
        start = Paths(
            np.arange(len(at)), at, state, facts, letters.marks_before.take(at), tag, score
        )
        ended = self._lexicon.automaton.walk(letters, start)

        word = word.take(origin.take(ended.origin))
        typed = letters.marks.take(word)
        best = uncut.copy()
        # A word typed without Turkish letters may lack them in its suffixes too.
        is_spelled = (ended.marks == typed) | (typed == 0)
        np.maximum.at(best, word[is_spelled], ended.score[is_spelled])
        rows = (is_spelled & (ended.score > best.take(word) - _HOPELESS)).nonzero()[0]
        ended, word = type(ended)(*[column.take(rows, 0) for column in ended]), word.take(rows)

        typed = letters.marks.take(word)
        stems = letters.spell(word, letters.offset.take(at.take(ended.origin)), typed)
        lemma = strings(stems)
        is_verb = ended.origin >= 2 * len(cuts)
        for row in (is_verb | softened.take(origin.take(ended.origin))).nonzero()[0].tolist():
            lemma[row] = headword(stems[row], is_verb[row])
        self._lexicon.put_derived_lemmas(lemma, letters, word, ended)
        return Readings(
            word, ended.score, lemma, ended.tag, typed, np.full(len(word), GUESS), ended.arcs
        )
