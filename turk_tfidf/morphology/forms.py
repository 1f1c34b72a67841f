"""Every distinct word, number and mark met so far, with its readings, as columns of integers."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..scoring.ragged import Growing
from ..text.cleaning import clean
from ..text.splitting import NUMBER, WORD, Kind
from ..text.stopwords import STAR, turkish_stopwords
from ..threads import map_in_threads
from . import tags
from .apostrophes import Suffixes
from .compiled import Bundle
from .features import outlooks, reading_hashes
from .readings import Readings, lemma_keys, strings
from .words import shape_of

# Scores are whole numbers of this fraction, so that sums do not depend on the order of adding.
SCORE_UNIT = 1 / 16

# How much a form's readings differ: not at all, in their tags alone, or in the term they give.
SETTLED, RIVAL_TAGS, RIVAL_TERMS = range(3)

# The looks of forms, after the three shapes of words, each without and with an apostrophe.
NUMBER_LOOK, MARK_LOOK, SENTENCE_END_LOOK, BLANK_LOOK = range(6, 10)

# Marks that context treats alike. A space before the lemma of a non-word keeps it from any word's.
_MARK_CLASSES = (".…", "!?", "\n", ":", "\"'“”«»„", ",;", "([", ")]")
NOT_A_WORD = " "

# The arrays for this many forms stay in the processor's cache.
_FORMS_AT_ONCE = 4096

CONTENT_POS = frozenset({tags.NOUN, tags.PROPN, tags.ADJ, tags.VERB})
_IS_CONTENT = np.array([pos in CONTENT_POS for pos in range(16)])


class Reader(Protocol):
    """A `WordReader`, perhaps with a user's words on top."""

    @property
    def suffixes(self) -> Suffixes: ...

    def is_headword(self, word: str) -> bool: ...

    def read(self, words: Sequence[str]) -> Readings: ...


class Columns(NamedTuple):
    """Form `f` has the readings from `first[f]` to `first[f + 1]`, its usual one first."""

    width: Any
    look: Any
    rivalry: Any
    outlook: Any
    first: Any
    # For each reading:
    lemma: Any
    tag: Any
    score: Any
    hashes: Any
    # For each lemma, a number that is the same in every process:
    key: Any


_TYPES = Columns("i", "B", "B", "(3,)I", "i", "i", "H", "h", "(3,)I", "I")


@cache
def _starred_keys() -> Any:
    return lemma_keys([word[:-1] for word in turkish_stopwords() if word.endswith(STAR)])


class FormTable:
    """Starts empty, or from the forms that the build read with this same class."""

    def __init__(self, reader: Reader, shipped: Bundle | None, *, web: bool) -> None:
        self._reader = reader
        self._shipped = shipped
        self._web = web
        if shipped:
            self.columns = shipped.table("forms", Columns)
        else:
            self.columns = Columns(*(np.zeros(0, kind) for kind in _TYPES))._replace(
                first=np.zeros(1, "i")
            )
        self._growing = Columns(*map(Growing, self.columns))
        self._new_texts: list[str] = []
        self._unread: list[str] = []
        self._unread_kinds: list[Kind] = []
        self.lemmas = shipped.words("lemmas") if shipped else []

    @cached_property
    def texts(self) -> list[str]:
        """Each form as written. Terms alone do not need these, so they load late."""
        if self._shipped:
            self._new_texts[:0] = self._shipped.words("texts")
        return self._new_texts

    @cached_property
    def _lemma_numbers(self) -> dict[str, int]:
        return dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))

    def numbers_of(self, lemmas: list[str]) -> Any:
        numbers = self._lemma_numbers
        if new := [lemma for lemma in dict.fromkeys(lemmas) if lemma not in numbers]:
            numbers.update(zip(new, range(len(numbers), len(numbers) + len(new)), strict=True))
            self.lemmas += new
            self._extend(key=lemma_keys(new))
        return np.fromiter(map(numbers.__getitem__, lemmas), np.intc, len(lemmas))

    def add(self, texts: list[str], kinds: list[Kind]) -> Any:
        """Number new forms. They get their columns from `read_new`, as reading many is faster."""
        first = len(self.columns.look) + len(self._unread)
        self._unread += texts
        self._unread_kinds += kinds
        return np.arange(first, first + len(texts))

    def read_new(self) -> None:
        every, kinds = self._unread, self._unread_kinds
        self._unread, self._unread_kinds = [], []
        parts = [slice(at, at + _FORMS_AT_ONCE) for at in range(0, len(every), _FORMS_AT_ONCE)]
        results = map_in_threads(lambda part: self._read(every[part], kinds[part]), parts)
        for part, (look, form, lemmas, tag, score) in zip(parts, results, strict=True):
            texts = every[part]
            first = form.searchsorted(np.arange(len(texts) + 1))
            usual = first.take(form)
            lemma = self.numbers_of(lemmas.tolist())
            key = self.columns.key.take(lemma)
            # A stopword's look-alike (yüz, the face) shares its lemma but is a content word.
            is_starred = (key[:, None] == _starred_keys()).any(1)
            term = lemma * 2 + (is_starred & _IS_CONTENT.take(tag & tags.POS))
            rivalry = (first[1:] - first[:-1] > 1) * RIVAL_TAGS
            rivalry[form[term != term.take(usual)]] = RIVAL_TERMS
            self._new_texts += texts
            self._extend(
                width=list(map(len, texts)),
                look=look,
                rivalry=rivalry,
                first=first[1:] + len(self.columns.tag),
                lemma=lemma,
                tag=tag,
                outlook=outlooks(tag.take(first[:-1]), key.take(first[:-1]), look),
                hashes=reading_hashes(tag, key),
                score=np.rint((score - score.take(usual)) / SCORE_UNIT),
            )

    def _read(self, texts: list[str], kinds: list[Kind]) -> tuple[Any, ...]:
        """Each form's look, and each reading's form, lemma, tag and score."""
        looks, words, word_places, others = [], [], [], []
        for place, (text, kind) in enumerate(zip(texts, kinds, strict=True)):
            plain = clean(text, entities=self._web)
            if kind is WORD and (plain[:1].isalpha() or any(map(str.isalpha, plain))):
                looks.append(
                    shape_of(plain.partition("'")[0]) + 3 if "'" in plain else shape_of(plain)
                )
                words.append(plain)
                word_places.append(place)
            else:
                look, name, tag = self._describe(plain, kind)
                looks.append(look)
                others.append((place, NOT_A_WORD + name, tag))
        parts = []
        if others:
            places, names, tags_of_others = zip(*others, strict=True)
            parts.append((places, strings(names), tags_of_others, np.zeros(len(others))))
        if words:
            found = self._reader.read(words)
            parts.append(
                (np.array(word_places).take(found.word), found.lemma, found.tag, found.score)
            )
        joined = [np.concatenate(column) for column in zip(*parts, strict=True)]
        order = joined[0].argsort(kind="stable")
        return looks, *(column.take(order) for column in joined)

    def _extend(self, **more: Any) -> None:
        for name, values in more.items():
            getattr(self._growing, name).extend(values)
        self.columns = Columns(*[column.values for column in self._growing])

    def _describe(self, plain: str, kind: Kind) -> tuple[int, str, int]:
        """The look, lemma and tag of what is no word. It has them for its neighbours' sake."""
        if kind in (NUMBER, WORD):
            suffix = self._reader.suffixes.meaning(plain.partition("'")[2][:20])
            return NUMBER_LOOK, "0", tags.NUM | suffix.inflection & tags.CASE
        if kind is Kind.BLANK:
            return BLANK_LOOK, "", tags.X
        if kind in (Kind.MARK, Kind.LINE_END):
            mark = "\n" if kind is Kind.LINE_END else plain[:1]
            number = next((n for n, marks in enumerate(_MARK_CLASSES, 1) if mark in marks), 0)
            look = SENTENCE_END_LOOK if 1 <= number <= 5 else MARK_LOOK
            return look, _MARK_CLASSES[number - 1][0] if number else "-", tags.PUNCT | number << 4
        return MARK_LOOK, "@", tags.X
