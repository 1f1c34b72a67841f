"""Every distinct piece of text met so far, with its readings, as columns of integers.

Linguistic work is done once for each distinct chunk between spaces. All work for each token is
then a lookup in these columns.
"""

from array import array
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from ..text.cleaning import clean
from ..text.splitting import Kind, Splitter
from . import compiled, tags
from .lexicon import Reading
from .words import WordReader, shape_of

# Scores are whole numbers of this fraction, so that sums do not depend on the order of adding.
SCORE_UNIT = 1 / 16

# How much a form's readings differ: not at all, in their tags alone, or in the term they give.
SETTLED, RIVAL_TAGS, RIVAL_TERMS = range(3)

# The looks of forms, after the three shapes of words, each without and with an apostrophe.
NUMBER_LOOK, MARK_LOOK, SENTENCE_END_LOOK, BLANK_LOOK = range(6, 10)

# Marks that context treats alike. A space before the lemma of a non-word keeps it from any word's.
_MARK_CLASSES = (".…", "!?", "\n", ":", "\"'“”«»„", ",;", "([", ")]")
NOT_A_WORD = " "

CONTENT_POS = frozenset({tags.NOUN, tags.PROPN, tags.ADJ, tags.VERB})


class Columns(NamedTuple):
    """Form `f` has the readings from `first[f]` to `first[f + 1]`, its usual one first."""

    width: Any
    look: Any
    rivalry: Any
    first: Any
    # For each reading:
    lemma: Any
    tag: Any
    score: Any
    # For each lemma, a number that is the same in every process:
    key: Any


_TYPES = Columns("i", "B", "B", "i", "i", "H", "h", "I")


class FormTable(dict[str, bytes]):
    """Maps a chunk to the numbers of its pieces' forms, packed, so that a text is one `join`."""

    def __init__(
        self, reader: WordReader, read: Callable[[str], list[Reading]], *, web: bool
    ) -> None:
        super().__init__({"": b""})
        self._reader = reader
        self._read = read
        self._web = web
        self._split = Splitter(reader.is_suffix, reader.is_headword, web=web).split
        self._columns = Columns(*map(array, _TYPES))
        self._columns.first.append(0)
        self.texts: list[str] = []
        self.lemmas: list[str] = []
        self._lemma_numbers: dict[str, int] = {}
        self.has_frequent_forms = False
        self.letters_learned = 0

    def load_frequent_forms(self, stale: Callable[[list[str]], Iterable[str]]) -> None:
        """Start from what this class made of frequent forms at build time, less `stale` ones."""
        for name, column in zip(Columns._fields, self._columns, strict=True):
            del column[:]
            column.frombytes(compiled.load_array(f"forms_{name}").data.cast("B"))
        self.has_frequent_forms = True
        forms = self.texts = compiled.load_words("forms")
        self.update(
            zip(forms, np.arange(len(forms), dtype=np.intc).view("V4").tolist(), strict=True)
        )
        for form in stale(forms):
            del self[form]
        self.lemmas = compiled.load_words("lemmas")
        self._lemma_numbers = dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))

    def save_as_frequent_forms(self) -> None:
        compiled.save_words("forms", self.texts)
        compiled.save_words("lemmas", self.lemmas)
        for name, column in zip(Columns._fields, self.columns(), strict=True):
            compiled.save_array(f"forms_{name}", column)

    def columns(self) -> Columns:
        """Views of the columns. Drop them before the table meets new text, or it cannot grow."""
        return Columns(*map(np.frombuffer, self._columns, _TYPES))

    def number_of(self, lemma: str) -> int:
        number = self._lemma_numbers.setdefault(lemma, len(self.lemmas))
        if number == len(self.lemmas):
            self.lemmas.append(lemma)
            self._columns.key.append(crc32(lemma.encode("utf-8", "surrogatepass")))
        return number

    def __missing__(self, chunk: str) -> bytes:
        word = chunk.rstrip(".,")
        if word and word != chunk:
            # Half of all new chunks are a known word before a comma or a full stop.
            packed = self[word] + self[chunk[len(word) :]]
        elif len(pieces := self._split(chunk)) == 1:
            packed = self._add(*pieces[0])
        else:
            packed = b"".join([self._piece(text, kind) for text, kind in pieces])
        self[chunk] = packed
        self.letters_learned += len(chunk)
        return packed

    def _piece(self, text: str, kind: Kind) -> bytes:
        if kind is not Kind.BLANK:
            return self[text]
        # Blanks depend on their place (the _ of a hashtag), so they have keys of their own.
        key = " " * len(text)
        return self.get(key) or self.setdefault(key, self._add(key, kind))

    def _add(self, text: str, kind: Kind) -> bytes:
        look, readings = self._describe(text, kind)
        columns = self._columns
        best = readings[0].score
        for score, lemma, tag, *_ in readings:
            columns.lemma.append(self.number_of(lemma))
            columns.tag.append(tag)
            columns.score.append(round((score - best) / SCORE_UNIT))
        rivalry = SETTLED
        if len(readings) > 1:
            # A stopword's look-alike (yüz, the face) shares its lemma but is a content word.
            terms = {(r.lemma, r.tag & tags.POS in CONTENT_POS) for r in readings}
            rivalry = RIVAL_TERMS if len(terms) > 1 else RIVAL_TAGS
        self.texts.append(text)
        columns.width.append(len(text))
        columns.look.append(look)
        columns.rivalry.append(rivalry)
        columns.first.append(len(columns.lemma))
        return array("i", [len(columns.width) - 1]).tobytes()

    def _describe(self, text: str, kind: Kind) -> tuple[int, list[Reading]]:
        """The look of a piece, and its readings. Non-words have one, for their neighbours' sake."""
        plain = clean(text, entities=self._web)
        if kind is Kind.WORD and any(map(str.isalpha, plain)):
            base, apostrophe, _ = plain.partition("'")
            return shape_of(base or plain) + 3 * bool(apostrophe), self._read(plain)
        if kind is Kind.BLANK:
            return BLANK_LOOK, [Reading(0.0, NOT_A_WORD, tags.X, plain)]
        if kind in (Kind.MARK, Kind.LINE_END):
            mark = "\n" if kind is Kind.LINE_END else plain[:1]
            number = next((n for n, marks in enumerate(_MARK_CLASSES, 1) if mark in marks), 0)
            look = SENTENCE_END_LOOK if 1 <= number <= 5 else MARK_LOOK
            name = _MARK_CLASSES[number - 1][0] if number else "-"
            return look, [Reading(0.0, NOT_A_WORD + name, tags.PUNCT | number << 4, plain)]
        if kind is Kind.NOISE:
            return MARK_LOOK, [Reading(0.0, NOT_A_WORD + "@", tags.X, plain)]
        ending = max(self._reader.suffix_readings(plain.partition("'")[2][:20]), default=None)
        case = ending.tag & tags.CASE if ending else 0
        return NUMBER_LOOK, [Reading(0.0, NOT_A_WORD + "0", tags.NUM | case, plain)]
