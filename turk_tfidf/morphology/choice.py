# cython: boundscheck=False, wraparound=False
"""Choose among a word's readings by its neighbours and by its document.

A reading's score is its own plus a learned weight for each pair of one thing about the reading
and one thing about its place.
"""

from . import diacritics, layout, tags
from .layout import Bits, FormRow, Int8, Int32, ReadingRow, Rows, TokenRow, UInt32
from .tables import Tables

# Each feature has an odd number of its own, which scatters its values over the weights.
_TAG: Bits = 0x9E3779B1
_COARSE_TAG: Bits = 0x85EBCA6B
_LEMMA: Bits = 0xC2B2AE35
_TAG_BEFORE: Bits = 0x27D4EB2F
_TAG_AFTER: Bits = 0x165667B1
_LEMMA_BEFORE: Bits = 0xD3A2646D
_LEMMA_AFTER: Bits = 0xFD7046C5
_SHAPES: Bits = 0xB55A4F09
_LOW_HALF: Bits = 0xFFFFFFFF

# Log probabilities, in the whole numbers of a cache.
_SEEN_IN_THE_DOCUMENT: int = 7 * layout.SCORE_PARTS
_HOPELESS: int = -9 * layout.SCORE_PARTS
_RULED_OUT: int = -1_000_000


def _feature(name: Bits, value: Bits) -> UInt32:
    """The weight of a pair of features is in the slot `one ^ other`."""
    return ((value + 1) * name & _LOW_HALF) >> 32 - layout.WEIGHT_BITS


def _count(by_kinds: Rows[Int32], wanted: int) -> int:
    count: int = 0
    for kinds in range(len(by_kinds)):
        if kinds & wanted:
            count += by_kinds[kinds]
    return count


class Choice:
    """It is shown one document at a time: `begin`, `survey` its tokens, then `score` readings."""

    _weights: Rows[Int8]
    _of_place: Rows[UInt32]
    _of_reading: Rows[UInt32]

    _document: int
    # For each set of kinds of letters: the words that show just those, and that have lost them.
    _shown: Rows[Int32]
    _lost: Rows[Int32]
    # For each lemma, the last document that had it as the usual guess for a word.
    _guessed_in: Rows[Int32]

    def __init__(self, tables: Tables) -> None:
        self._weights = tables.rows("context", Int8)
        self._of_place = layout.new_rows(UInt32, layout.PLACE_FEATURES)
        self._of_reading = layout.new_rows(UInt32, layout.READING_FEATURES)
        self._guessed_in = layout.new_rows(Int32, 0)
        self._shown = layout.new_rows(Int32, 1 << layout.LETTER_KINDS)
        self._lost = layout.new_rows(Int32, 1 << layout.LETTER_KINDS)
        self._document = 0

    def see_place(self, before: FormRow, form: FormRow, after: FormRow) -> None:
        """Neighbours are seen in their usual readings, so no choice depends on another."""
        self._of_place[0] = _feature(_TAG_BEFORE, before.tag)
        self._of_place[1] = _feature(_TAG_AFTER, after.tag)
        self._of_place[2] = _feature(_LEMMA_BEFORE, before.lemma_key)
        self._of_place[3] = _feature(_LEMMA_AFTER, after.lemma_key)
        self._of_place[4] = _feature(_SHAPES, (before.shape * 16 + after.shape) * 16 + form.shape)

    def _see_reading(self, reading: ReadingRow) -> None:
        coarse_tag = reading.tag & (tags.POS | tags.VERB_FORM | tags.GUESSED)
        lemma: Bits = reading.lemma_key
        self._of_reading[0] = _feature(_TAG, reading.tag)
        self._of_reading[1] = _feature(_COARSE_TAG, coarse_tag)
        self._of_reading[2] = _feature(_LEMMA, lemma + (reading.tag & tags.POS))

    def begin(self, lemmas: int) -> None:
        """`lemmas` is how many have a number so far."""
        self._document = self._document % 0x7FFFFFFF + 1
        for kinds in range(1 << layout.LETTER_KINDS):
            self._shown[kinds] = self._lost[kinds] = 0
        if len(self._guessed_in) < lemmas:
            self._guessed_in = layout.new_rows(Int32, 2 * lemmas)

    def survey(self, forms: Rows[FormRow], tokens: Rows[TokenRow], first: int, past: int) -> None:
        for at in range(first, past):
            form = forms[tokens[at].form]
            self._shown[form.shows] += 1
            self._lost[form.lost] += 1
            if form.tag & tags.GUESSED:
                self._guessed_in[form.lemma] = self._document

    def score(self, form: FormRow, reading: ReadingRow, is_usual: bool) -> int:
        """Of a reading of `form`, at the place that was seen last."""
        score: int = reading.score
        if not is_usual:
            score += self._by_document(form, reading)
            if score < _HOPELESS:
                return _RULED_OUT
        self._see_reading(reading)
        for one in range(layout.READING_FEATURES):
            for other in range(layout.PLACE_FEATURES):
                score += self._weights[self._of_reading[one] ^ self._of_place[other]]
        return score

    def _by_document(self, form: FormRow, reading: ReadingRow) -> int:
        """What the rest of the document says of a repair or a guess."""
        if reading.repairs:
            return self._price_of_repairs(reading.repairs)
        # Soma'da vouches for Soma in Somada.
        is_other_guess: bool = reading.tag & tags.GUESSED != 0 and reading.lemma != form.lemma
        if is_other_guess and self._guessed_in[reading.lemma] == self._document:
            return _SEEN_IN_THE_DOCUMENT
        return 0

    def _price_of_repairs(self, kinds: int) -> int:
        price = 0.0
        for place in range(layout.LETTER_KINDS):
            kind: int = 1 << place
            if kinds & kind:
                other: int = (layout.TURKISH_ONLY | layout.WESTERN) & ~kind
                shown, lost = _count(self._shown, kind), _count(self._lost, kind)
                others_shown, others_lost = _count(self._shown, other), _count(self._lost, other)
                own = diacritics.price_in_document(kind, shown, lost, others_shown, others_lost)
                price = min(price, own)
        return int(price * layout.SCORE_PARTS)

    # Training gets the features from the same code, for whole arrays.

    def features_of_places(self, form_rows: memoryview, sequence: memoryview) -> memoryview:
        """For each of a sequence of forms. It ends in a line end, which also stands before it."""
        forms: Rows[FormRow] = layout.rows_in(FormRow, form_rows)
        numbers: Rows[Int32] = layout.rows_in(Int32, sequence)
        count = len(numbers)
        features: Rows[UInt32] = layout.new_rows(UInt32, count * layout.PLACE_FEATURES)
        for at in range(count):
            before, after = numbers[(at - 1) % count], numbers[(at + 1) % count]
            self.see_place(forms[before], forms[numbers[at]], forms[after])
            for feature in range(layout.PLACE_FEATURES):
                features[at * layout.PLACE_FEATURES + feature] = self._of_place[feature]
        return layout.bytes_of(features)

    def features_of_readings(self, reading_rows: memoryview) -> memoryview:
        readings: Rows[ReadingRow] = layout.rows_in(ReadingRow, reading_rows)
        features: Rows[UInt32] = layout.new_rows(UInt32, len(readings) * layout.READING_FEATURES)
        for at in range(len(readings)):
            self._see_reading(readings[at])
            for feature in range(layout.READING_FEATURES):
                features[at * layout.READING_FEATURES + feature] = self._of_reading[feature]
        return layout.bytes_of(features)
