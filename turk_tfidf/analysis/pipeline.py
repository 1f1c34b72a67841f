# cython: boundscheck=False, wraparound=False
"""One document to its tokens: split it, look each form up, choose a reading, drop stopwords.

A sentence and a corpus take this same loop. `Analyzer` is its front.
"""

from collections.abc import Callable, Collection, Mapping

from ..morphology import layout, tags
from ..morphology.choice import Choice
from ..morphology.hashing import Chunks
from ..morphology.layout import Byte, FormRow, Int32, Int64, Rows, TokenRow
from ..morphology.reading import Gloss
from ..text import splitting
from ..text.cleaning import blank_markup, clean
from .cache import WordCache
from .token import Token

# How a lemma is stopped.
_NEVER: int = 0
_AS_FUNCTION_WORD: int = 1
_ALWAYS: int = 2
_new_tuple = tuple.__new__


def _is_content_word(pos: int) -> bool:
    return pos in (tags.NOUN, tags.PROPN, tags.ADJ, tags.VERB)


class Pipeline:
    cache: WordCache
    tokens: Rows[TokenRow]
    token_count: int
    _chunks: Chunks
    _choice: Choice
    _line_end: int
    _web: bool
    _stopped: Rows[Byte]
    _is_wanted: Rows[Byte]
    _filters_pos: bool
    # From a cleaned word and its lemma to its term, if terms are not plain lemmas.
    _spell: Callable[[str, str], str] | None
    _spelled: dict[int, int]
    _glosses: dict[int, list[Gloss]]

    def __init__(
        self,
        cache: WordCache,
        choice: Choice,
        stopped: Mapping[str, bool],
        wanted: Collection[str] = tags.POS_NAMES,
        spell: Callable[[str, str], str] | None = None,
        *,
        web: bool = True,
    ) -> None:
        """`stopped` is what `stopped_lemmas` gives, and `wanted` the parts of speech of terms."""
        self.cache = cache
        self.tokens = layout.new_rows(TokenRow, 0)
        self.token_count = 0
        self._chunks = Chunks()
        self._choice = choice
        self._line_end = cache.form_of("\n")
        self._web = web
        # Stopwords get their numbers now, so that no later lemma can be one.
        self._stopped = layout.new_rows(Byte, len(cache.lemmas) + len(stopped))
        for lemma, is_always in stopped.items():
            self._stop(lemma, is_always)
        self._is_wanted = layout.new_rows(Byte, len(tags.POS_NAMES))
        for name in wanted:
            self._want(tags.POS_NAMES.index(name))
        self._filters_pos = len(wanted) < len(tags.POS_NAMES)
        self._spell = spell
        self._spelled = {}
        self._glosses = {}

    def _stop(self, lemma: str, is_always: bool) -> None:
        self._stopped[self.cache.lemma_number(lemma)] = _ALWAYS if is_always else _AS_FUNCTION_WORD

    def _want(self, pos: int) -> None:
        self._is_wanted[pos] = True

    def analyse(self, text: str, needs_tags: bool) -> None:
        """Add the tokens of a document, and a line end that closes it.

        Without `needs_tags`, a word whose readings all give one term keeps its usual reading.
        """
        first = self.token_count
        self._split(blank_markup(text) if self._web and "<" in text else text)
        self._choice.begin(len(self.cache.lemmas))
        for at in range(first, self.token_count):
            self._choice.notice(self.cache.forms[self.tokens[at].form])
        for at in range(first, self.token_count):
            self._decide(at, first, needs_tags or self._filters_pos)

    def _split(self, text: str) -> None:
        self._chunks.find_in(text)
        self.cache.form_numbers.get_all(self._chunks)
        for at in range(self._chunks.count):
            chunk = self._chunks.rows[at]
            if chunk.form == layout.MISSING:
                self._add_new(text[chunk.start : chunk.start + chunk.width], chunk.start)
            else:
                self._add(chunk.form, chunk.start)
        self._add(self._line_end, len(text))

    def _add_new(self, chunk: str, start: int) -> None:
        """The marks around a word are looked up apart from it, so the cache holds it just once."""
        inner_start = splitting.inner_start(chunk)
        inner_end = splitting.inner_end(chunk, inner_start)
        if inner_start:
            self._add(self.cache.form_of(chunk[:inner_start]), start)
        if inner_start < inner_end:
            self._add(self.cache.form_of(chunk[inner_start:inner_end]), start + inner_start)
        if inner_end < len(chunk):
            self._add(self.cache.form_of(chunk[inner_end:]), start + inner_end)

    def _add(self, number: int, start: int) -> None:
        if self.cache.forms[number].has_parts:
            self._add_parts(self.cache.forms[number], start)
        elif self.cache.forms[number].shape != tags.BLANK_SHAPE:
            if self.token_count == len(self.tokens):
                self._make_room()
            self.tokens[self.token_count].form = number
            self.tokens[self.token_count].start = start
            self.token_count += 1

    def _add_parts(self, form: FormRow, start: int) -> None:
        for at in range(form.first, form.first + form.count):
            self._add(self.cache.parts[at], start)
            start += self.cache.forms[self.cache.parts[at]].width

    def _make_room(self) -> None:
        self.tokens = layout.with_room(TokenRow, self.tokens)

    def _decide(self, at: int, first: int, needs_tags: bool) -> None:
        form = self.cache.forms[self.tokens[at].form]
        reading: int = form.first
        lemma: int = form.lemma
        tag: int = form.tag
        if form.count > 1 and (needs_tags or self._choice_matters(form)):
            reading = self._best_reading(at, first)
            lemma, tag = self.cache.readings[reading].lemma, self.cache.readings[reading].tag
        self.tokens[at].is_term = form.is_word and self._gives_term(lemma, tag & tags.POS)
        if self._spell is not None and form.is_word:
            lemma = self._spelled_term(self.tokens[at].form, reading)
        self.tokens[at].reading = reading
        self.tokens[at].lemma = lemma
        self.tokens[at].tag = tag
        self.tokens[at].width = form.width
        self.tokens[at].shape = form.shape
        self.tokens[at].is_word = form.is_word

    def _choice_matters(self, form: FormRow) -> bool:
        """yüz is a term as the face, but not as the number."""
        return bool(form.has_rival_lemmas) or self._how_stopped(form.lemma) == _AS_FUNCTION_WORD

    def _see_place(self, at: int, first: int) -> None:
        before = self.tokens[at - 1].form if at > first else self._line_end
        self._choice.see_place(
            self.cache.forms[before],
            self.cache.forms[self.tokens[at].form],
            self.cache.forms[self.tokens[at + 1].form],
        )

    def _best_reading(self, at: int, first: int) -> int:
        form = self.cache.forms[self.tokens[at].form]
        self._see_place(at, first)
        best: int = form.first
        best_score = self._choice.score(form, self.cache.readings[best], True)
        for reading in range(form.first + 1, form.first + form.count):
            score = self._choice.score(form, self.cache.readings[reading], False)
            if score > best_score:
                best, best_score = reading, score
        return best

    def _how_stopped(self, lemma: int) -> int:
        return self._stopped[lemma] if lemma < len(self._stopped) else _NEVER

    def _gives_term(self, lemma: int, pos: int) -> bool:
        stopped = self._how_stopped(lemma)
        is_stopword: bool = stopped == _ALWAYS or (stopped != _NEVER and not _is_content_word(pos))
        return not is_stopword and self._is_wanted[pos] != 0

    def _spelled_term(self, form: int, reading: int) -> int:
        if reading not in self._spelled and self._spell is not None:
            lemma = self.cache.lemmas[self.cache.readings[reading].lemma]
            term = self._spell(self._cleaned(form), lemma)
            self._spelled[reading] = self.cache.lemma_number(term)
        return self._spelled[reading]

    def _cleaned(self, form: int) -> str:
        return clean(self.cache.texts()[form], entities=self._web)

    # What the analyzer's methods give.

    def terms(self, text: str) -> list[str]:
        return self._lemmas(text, False)

    def lemmatize(self, text: str) -> list[str]:
        return self._lemmas(text, True)

    def _lemmas(self, text: str, with_stopwords: bool) -> list[str]:
        self.token_count = 0
        self.analyse(text, False)
        found = []
        for at in range(self.token_count):
            if self.tokens[at].is_word if with_stopwords else self.tokens[at].is_term:
                found.append(self.cache.lemmas[self.tokens[at].lemma])
        return found

    def words(self, text: str) -> list[Token]:
        self.token_count = 0
        self.analyse(text, True)
        found, pos_names = [], tags.POS_NAMES
        for at in range(self.token_count):
            token = self.tokens[at]
            if token.is_word:
                start, end = token.start, token.start + token.width
                lemma, pos = self.cache.lemmas[token.lemma], pos_names[token.tag & tags.POS]
                fields = text[start:end], start, end, lemma, pos, not token.is_term
                found.append(_new_tuple(Token, fields))
        return found

    def readings(self, text: str) -> list[tuple[Token, list[Gloss]]]:
        words = self.words(text)
        glosses = []
        for at in range(self.token_count):
            token = self.tokens[at]
            if token.is_word:
                if token.form not in self._glosses:
                    found = self.cache.read(self._cleaned(token.form))
                    self._glosses[token.form] = [reading.gloss() for reading in found]
                weighed = self._glosses[token.form].copy()
                weighed.insert(0, weighed.pop(token.reading - self.cache.forms[token.form].first))
                glosses.append(weighed)
        return list(zip(words, glosses, strict=True))

    def encode(self, texts: list[str]) -> tuple[memoryview, memoryview]:
        """The lemma number of each term, and where each document's begin and end among those."""
        numbers: Rows[Int32] = layout.new_rows(Int32, 0)
        offsets: Rows[Int64] = layout.new_rows(Int64, len(texts) + 1)
        count = 0
        for document, text in enumerate(texts):
            self.token_count = 0
            self.analyse(text, False)
            while count + self.token_count > len(numbers):
                numbers = layout.with_room(Int32, numbers)
            for at in range(self.token_count):
                numbers[count] = self.tokens[at].lemma
                count += self.tokens[at].is_term
            offsets[document + 1] = count
        return layout.bytes_of(numbers), layout.bytes_of(offsets)

    def annotate(self, texts: list[str]) -> tuple[memoryview, memoryview]:
        """The row of each token, and where each document's begin and end among those."""
        offsets: Rows[Int64] = layout.new_rows(Int64, len(texts) + 1)
        self.token_count = 0
        for document, text in enumerate(texts):
            self.analyse(text, True)
            offsets[document + 1] = self.token_count
        rows = layout.bytes_of(self.tokens)
        self.tokens = layout.new_rows(TokenRow, 0)
        return rows, layout.bytes_of(offsets)
