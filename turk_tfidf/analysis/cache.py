# cython: boundscheck=False, wraparound=False
"""Every distinct word, number and mark met so far, with its readings.

It is only a cache: a form is read by the same code whether the build met it or a user's text did.
"""

from ..morphology import detached, diacritics, hashing, layout, tags, word
from ..morphology.hashing import HashTable
from ..morphology.layout import Bits, FormRow, Int32, ReadingRow, Rows
from ..morphology.reading import Gloss, Reading
from ..morphology.rules import Morphology
from ..morphology.tables import Tables
from ..text import kinds, splitting
from ..text.cleaning import clean, skeleton
from ..text.damage import looks_damaged
from ..text.splitting import Splitter
from . import nonwords
from .overrides import Overrides

_LONGEST_DETACHED: int = 6


class WordCache:
    """Starts empty, or as a copy of one that the build made. `web` is the option `clean`."""

    forms: Rows[FormRow]
    readings: Rows[ReadingRow]
    parts: Rows[Int32]
    lemmas: list[str]
    form_count: int
    form_numbers: HashTable
    # The characters of the forms that it has met since it started.
    learned: int
    _reading_count: int
    _part_count: int
    _lemma_numbers: HashTable
    _texts: list[str]
    _start: Tables | None
    _glosses: dict[int, list[Gloss]]

    morphology: Morphology
    _overrides: Overrides | None
    _splitter: Splitter
    _web: bool

    def __init__(
        self,
        morphology: Morphology,
        start: Tables | None = None,
        overrides: Overrides | None = None,
        *,
        web: bool = True,
    ) -> None:
        self.morphology = morphology
        self._overrides = overrides
        self._splitter = Splitter(
            morphology.endings.is_suffix,
            morphology.is_word,
            morphology.is_hyphenated_word,
            on_the_web=web,
        )
        self._web = web
        self._start = start
        self._texts = []
        self._glosses = {}
        self.learned = 0
        self.parts = start.rows("parts", Int32) if start else layout.new_rows(Int32, 0)
        self._part_count = len(self.parts)
        self.forms = start.rows("forms", FormRow) if start else layout.new_rows(FormRow, 0)
        self.form_count = len(self.forms)
        self.readings = (
            start.rows("readings", ReadingRow) if start else layout.new_rows(ReadingRow, 0)
        )
        self._reading_count = len(self.readings)
        self.lemmas = start.text("lemmas").split("\n") if start else []
        self.form_numbers = _by_key(start, "form keys")
        self._lemma_numbers = _by_key(start, "lemma keys")

    def as_tables(self) -> Tables:
        """For another cache to start from."""
        tables = Tables()
        tables.put_bytes("forms", layout.first_rows(self.forms, self.form_count))
        tables.put_bytes("readings", layout.first_rows(self.readings, self._reading_count))
        tables.put_bytes("parts", layout.first_rows(self.parts, self._part_count))
        tables.put_rows("form keys", _keys_of(self.texts()))
        tables.put_rows("lemma keys", _keys_of(self.lemmas))
        tables.put_text("lemmas", "\n".join(self.lemmas))
        tables.put_bytes("texts", memoryview("\n".join(self.texts()).encode("utf-8", "replace")))
        return tables

    def texts(self) -> list[str]:
        """Each form as written. Terms alone do not need these, so they load late."""
        if self._start is not None:
            self._texts[:0] = str(self._start.data("texts"), "utf-8").split("\n")
            self._start = None
        return self._texts

    def form_of(self, chunk: str) -> int:
        """The number of a string with no space in it."""
        key = hashing.key_of(chunk)
        number = self.form_numbers.get(key, layout.MISSING)
        if number == layout.MISSING:
            number = self._learn(chunk)
            self.form_numbers.put(key, number)
        return number

    def lemma_number(self, lemma: str) -> int:
        return self._numbered(lemma, hashing.key_of(lemma))

    def _numbered(self, lemma: str, key: Bits) -> int:
        number = self._lemma_numbers.get(key, layout.MISSING)
        if number == layout.MISSING:
            number = len(self.lemmas)
            self.lemmas.append(lemma)
            self._lemma_numbers.put(key, number)
        return number

    def read(self, text: str) -> list[Reading]:
        """The readings of a cleaned word."""
        readings = self.morphology.read(text)
        if self._overrides is not None:
            return self._overrides.applied(text, self.morphology.word_of(text).base, readings)
        return readings

    def glosses(self, form: int) -> list[Gloss]:
        if form not in self._glosses:
            readings = self.read(clean(self.texts()[form], self._web))
            self._glosses[form] = [reading.gloss() for reading in readings]
        return self._glosses[form]

    def _learn(self, chunk: str) -> int:
        self.learned += len(chunk)
        if splitting.is_turkish_letters(chunk):
            return self._add_letters(chunk, chunk)
        if splitting.is_plain_word(chunk):
            plain = chunk.replace("’", "'")
            return self._add_word(chunk, plain, self.read(plain))
        if splitting.is_plain_number(chunk):
            return self._add_form(chunk, tags.NUMBER_SHAPE, [self._number_reading(chunk)])
        kind = self._splitter.split(chunk)
        number = self._add_parts(chunk, kind) if isinstance(kind, list) else self._add(chunk, kind)
        self.forms[number].looks_damaged = self._web and looks_damaged(chunk) is not None
        return number

    def _add_letters(self, chunk: str, plain: str) -> int:
        """One word, or two that are written together."""
        readings: list[Reading] = self.read(plain)
        cut: int = self.morphology.end_of_first_word(plain, readings)
        if not cut or (self._overrides is not None and self._overrides.has(plain)):
            return self._add_word(chunk, plain, readings)
        letters, starts = skeleton(chunk, self._web)
        if len(letters) != len(plain):
            return self._add_word(chunk, plain, readings)
        cut = starts[cut] if starts else cut
        return self._add_parts(chunk, [chunk[:cut], chunk[cut:]])

    def _add(self, piece: str, kind: int) -> int:
        plain = clean(piece, self._web)
        if kind == kinds.WORD and plain.isalpha():
            return self._add_letters(piece, plain)
        if kind == kinds.WORD and any(map(str.isalpha, plain)):
            return self._add_word(piece, plain, self.read(plain))
        shape, reading = nonwords.describe(plain, kind, self.morphology.endings)
        number = self._add_form(piece, shape, [reading])
        self.forms[number].is_emoji = kind == kinds.EMOJI
        return number

    def _number_reading(self, number: str) -> Reading:
        ending = number[splitting.end_of_base(number) + 1 :]
        return nonwords.number_reading(ending, self.morphology.endings)

    def _add_parts(self, chunk: str, parts: list[str]) -> int:
        numbers = [self.form_of(part) for part in parts]
        number = self._new_form(chunk)
        self.forms[number].has_parts = True
        self.forms[number].first = self._part_count
        self.forms[number].count = len(numbers)
        for part in numbers:
            if self._part_count == len(self.parts):
                self.parts = layout.with_room(Int32, self.parts)
            self.parts[self._part_count] = part
            self._part_count += 1
        return number

    def _add_word(self, chunk: str, plain: str, readings: list[Reading]) -> int:
        number = self._add_form(chunk, word.shape_of(plain), readings)
        self.forms[number].is_word = True
        if len(plain) <= _LONGEST_DETACHED:
            self.forms[number].detached = detached.kind_of(plain)
        self.forms[number].shows = diacritics.kinds_in(plain)
        # A name may be spelled in a foreign way by a writer who has all the letters.
        if self.forms[number].shape == tags.LOWER or readings[0].pos != tags.PROPN:
            self.forms[number].lost = readings[0].repairs
        return number

    def _new_form(self, chunk: str) -> int:
        number = self.form_count
        if number == len(self.forms):
            self.forms = layout.with_room(FormRow, self.forms)
        self.form_count += 1
        self._texts.append(chunk)
        self.forms[number].width = len(chunk)
        return number

    def _add_form(self, chunk: str, shape: int, readings: list[Reading]) -> int:
        number, first, usual = self._new_form(chunk), self._reading_count, readings[0]
        for reading in readings:
            self._add_reading(reading, usual)
            if reading.is_negative != usual.is_negative:
                self.forms[number].has_rival_polarity = True
            if reading.lemma_key != usual.lemma_key:
                self.forms[number].has_rival_lemmas = True
        self.forms[number].shape = shape
        self.forms[number].first = first
        self.forms[number].count = len(readings)
        self.forms[number].lemma = self.readings[first].lemma
        self.forms[number].lemma_key = usual.lemma_key >> 32
        self.forms[number].tag = usual.tag()
        return number

    def _add_reading(self, reading: Reading, usual: Reading) -> None:
        number = self._reading_count
        if number == len(self.readings):
            self.readings = layout.with_room(ReadingRow, self.readings)
        self._reading_count += 1
        self.readings[number].lemma = self._numbered(reading.lemma, reading.lemma_key)
        self.readings[number].lemma_key = reading.lemma_key >> 32
        self.readings[number].tag = reading.tag()
        self.readings[number].repairs = reading.repairs if reading.needs_document else 0
        parts: int = int(((reading.score - usual.score) * 2 * layout.SCORE_PARTS + 1) // 2)
        self.readings[number].score = parts


def _by_key(start: Tables | None, name: str) -> HashTable:
    table = HashTable()
    if start:
        table.number(start.rows(name, Bits))
    return table


def _keys_of(texts: list[str]) -> Rows[Bits]:
    keys: Rows[Bits] = layout.new_rows(Bits, len(texts))
    for at in range(len(texts)):
        keys[at] = hashing.key_of(texts[at])
    return keys
