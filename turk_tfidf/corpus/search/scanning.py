# cython: boundscheck=False, wraparound=False, cdivision=True
"""One pass over the words of a document, for all that `evidence.py` weighs.

The query's words are *clues*. A set of them is a number, with a bit for each.
"""

from typing import Any

from ...morphology.layout import Byte, Int32, Rows, UInt32

# A lemma's bits: one for each clue whose family it is in, and above those, one for each that it is.
MOST_CLUES = 16
_MOST_CLUES: int = MOST_CLUES
# A word counts half when it is this many words from the best spot, or from the beginning.
_NEAR_REACH: float = 10.0
_EARLY_REACH: float = 30.0
# How far apart the words of a pair may stand, and the length of a sentence.
_PAIR_REACH: float = 3.0
_USUAL_SENTENCE: float = 18.0
_NEVER: float = -1e12


def _count(clues: int) -> int:
    count: int = 0
    while clues:
        clues &= clues - 1
        count += 1
    return count


class Scanner:
    _entries: Rows[Int32]
    _opens: Rows[Byte]
    _lemma_of: Rows[Int32]
    _form_of: Rows[Int32]
    _bits: Rows[UInt32]
    # For each clue: its IDF and written form, and in this document its uses and its last place.
    _idf: Rows[float]
    _forms: Rows[Int32]
    _uses: Rows[float]
    _last: Rows[float]
    _clues: int

    _written: int
    _written_pairs: int
    _ordered_pairs: int
    _near: float
    _early: float
    _densest: float
    _with_opening: float
    _most_in_sentence: int

    def __init__(self, arrays: dict[str, Any]) -> None:
        self._entries, self._opens = arrays["entries"], arrays["opens a sentence"]
        self._lemma_of, self._form_of = arrays["lemma of entry"], arrays["form of entry"]
        self._bits, self._idf, self._forms = arrays["bits"], arrays["idf"], arrays["forms"]
        self._uses, self._last = arrays["uses"], arrays["last"]
        self._clues = len(self._idf)

    def findings(self, first: int, past: int) -> list[float]:
        """Of the document that has these words, in the order of `evidence.WEIGHTS`."""
        self._begin()
        whole: int = 0
        opening: int = 0
        sentence: int = 0
        start: int = first
        written: int = 0
        for at in range(first, past):
            bits: int = self._bits[self._lemma_of[self._entries[at]]]
            written = self._see(at, at - first, bits, written) if bits else 0
            sentence |= bits
            if at + 1 == past or self._opens[at + 1]:
                if start == first:
                    opening = sentence
                self._end_sentence(sentence, opening, at + 1 - start)
                whole |= sentence
                sentence, start = 0, at + 1
        uses: float = 0.0
        pairs: float = 0.0
        for clue in range(self._clues):
            uses += self._idf[clue] * self._uses[clue] / (self._uses[clue] + 1)
            if self._ordered_pairs >> clue & 1:
                pairs += min(self._idf[clue], self._idf[clue - 1])
        return [
            self._worth(whole >> _MOST_CLUES),
            uses,
            self._worth(self._written),
            self._densest,
            self._with_opening,
            self._most_in_sentence,
            self._near,
            pairs,
            _count(self._written_pairs),
            self._early,
        ]

    def _begin(self) -> None:
        self._written = self._written_pairs = self._ordered_pairs = self._most_in_sentence = 0
        self._near = self._early = self._densest = self._with_opening = 0.0
        for clue in range(self._clues):
            self._uses[clue], self._last[clue] = 0.0, _NEVER

    def _worth(self, clues: int) -> float:
        worth: float = 0.0
        for clue in range(self._clues):
            if clues >> clue & 1:
                worth += self._idf[clue]
        return worth

    def _see(self, at: int, place: int, bits: int, written_before: int) -> int:
        """Take note of a word that has bits, and give the clues that are written just as it is."""
        form: int = self._form_of[self._entries[at]]
        written: int = 0
        bit: int = 1
        near: float = 0.0
        for clue in range(self._clues):
            if bits & bit:
                if not self._uses[clue]:
                    self._early += self._idf[clue] * _EARLY_REACH / (place + _EARLY_REACH)
                if clue and place - self._last[clue - 1] <= _PAIR_REACH:
                    self._ordered_pairs |= bit
                self._uses[clue] += 1
                self._last[clue] = place
            if form == self._forms[clue]:
                written |= bit
            near += self._idf[clue] * _NEAR_REACH / (place - self._last[clue] + _NEAR_REACH)
            bit <<= 1
        self._near = max(self._near, near)
        self._written |= written
        self._written_pairs |= written_before << 1 & written
        return written

    def _end_sentence(self, bits: int, opening: int, words: int) -> None:
        """The first sentence is often the title, and names what the others are about."""
        if bits:
            dense: float = self._worth(bits) / (0.7 + 0.3 * words / _USUAL_SENTENCE)
            self._densest = max(self._densest, dense)
            self._with_opening = max(self._with_opening, self._worth(bits | opening))
            self._most_in_sentence = max(self._most_in_sentence, _count(bits >> _MOST_CLUES))
