# cython: boundscheck=False, wraparound=False
"""One document to its tokens: split it, look each form up, choose a reading, drop stopwords.

A sentence and a corpus take this same loop. `Analyzer` is its front.
"""

from collections.abc import Collection, Mapping

from ..morphology import detached, layout, tags
from ..morphology.choice import Choice
from ..morphology.hashing import Chunks
from ..morphology.layout import Byte, FormRow, Int32, Rows, TokenRow
from ..text import splitting
from ..text.markup import blank_markup
from .cache import WordCache
from .repairs import Repairer
from .terms import TermOptions


def _is_content_word(pos: int) -> bool:
    return pos in (tags.NOUN, tags.PROPN, tags.ADJ, tags.VERB)


class Pipeline:
    cache: WordCache
    tokens: Rows[TokenRow]
    token_count: int
    # The last document, as it was read.
    text: str
    was_repaired: bool
    _first_token: int
    _looks_damaged: bool

    _chunks: Chunks
    _choice: Choice
    _repairer: Repairer
    _line_end: int
    _stopped: Rows[Byte]
    _is_wanted: Rows[Byte]
    _filters_pos: bool
    _options: TermOptions
    _is_on_the_web: bool
    _respells: bool
    _keeps_negation: bool
    _keeps_numbers: bool
    _keeps_emoji: bool
    # For a form's usual reading and each after it, one more than its term's number, if known.
    _terms: Rows[Int32]

    def __init__(
        self,
        cache: WordCache,
        choice: Choice,
        options: TermOptions,
        stopped: Mapping[str, int],
        wanted: Collection[str] = tags.POS_NAMES,
    ) -> None:
        """`stopped` is what `stopped_lemmas` gives, and `wanted` the parts of speech of terms."""
        self.cache = cache
        self.tokens = layout.new_rows(TokenRow, 0)
        self.token_count = 0
        self._chunks = Chunks()
        self._choice = choice
        self._repairer = Repairer(cache.morphology)
        self._line_end = cache.form_of("\n")
        self._options = options
        self._is_on_the_web = options.web
        self._respells = not (options.lemmas and options.lower_case)
        self._keeps_negation = options.negation
        self._keeps_numbers = options.numbers
        self._keeps_emoji = options.emoji
        self._terms = layout.new_rows(Int32, 0)
        # Stopwords get their numbers now, so that no later lemma can be one.
        self._stopped = layout.new_rows(Byte, len(cache.lemmas) + len(stopped))
        for lemma, when in stopped.items():
            self._stop(lemma, when)
        self._is_wanted = layout.new_rows(Byte, len(tags.POS_NAMES))
        for name in wanted:
            self._want(tags.POS_NAMES.index(name))
        self._filters_pos = len(wanted) < len(tags.POS_NAMES)

    def _stop(self, lemma: str, when: int) -> None:
        self._stopped[self.cache.lemma_number(lemma)] = when

    def _want(self, pos: int) -> None:
        self._is_wanted[pos] = True

    def analyse_alone(self, text: str, needs_tags: bool) -> None:
        self.token_count = 0
        self.analyse(text, needs_tags)

    def analyse(self, text: str, needs_tags: bool) -> None:
        """Add the tokens of a document, and a line end that closes it.

        Without `needs_tags`, a word whose readings all give one term keeps its usual reading.
        """
        self._first_token = self.token_count
        self._split(blank_markup(text) if self._is_on_the_web and "<" in text else text)
        self.was_repaired = False
        if self._looks_damaged:
            repaired: str = self._repairer.repaired(text)
            if repaired != text:
                self.was_repaired = True
                self._split(blank_markup(repaired))
        self._choice.begin(len(self.cache.lemmas))
        self._choice.survey(self.cache.forms, self.tokens, self._first_token, self.token_count)
        for at in range(self._first_token, self.token_count):
            self._decide(at, needs_tags or self._filters_pos)

    # Splitting

    def _split(self, text: str) -> None:
        self.text, self.token_count, self._looks_damaged = text, self._first_token, False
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
        before: int
        after: int
        before, after = splitting.inner_word(chunk)
        if before:
            self._add(self.cache.form_of(chunk[:before]), start)
        self._add(self.cache.form_of(chunk[before:after]), start + before)
        if after < len(chunk):
            self._add(self.cache.form_of(chunk[after:]), start + after)

    def _add(self, number: int, start: int) -> None:
        form = self.cache.forms[number]
        if form.looks_damaged:
            self._looks_damaged = True
        if form.has_parts:
            self._add_parts(form, start)
        elif form.shape != tags.BLANK_SHAPE and not (
            form.detached and self._is_suffix(form, start)
        ):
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

    def _is_suffix(self, form: FormRow, start: int) -> bool:
        """Whether a word is only the suffix of the token before it: Trendyol dan, 200 TL ye."""
        if self.token_count == self._first_token:
            return False
        last = self.tokens[self.token_count - 1]
        host = self.cache.forms[last.form]
        if not (host.is_word or host.shape == tags.NUMBER_SHAPE):
            return form.detached == layout.SURE_SUFFIX and last.start + host.width + 1 == start
        if form.detached == layout.SURE_SUFFIX:
            return True
        is_name: bool = host.tag & tags.POS == tags.PROPN or host.tag & tags.GUESSED != 0
        if host.tag & tags.CASE or not (is_name or host.shape in (tags.UPPER, tags.NUMBER_SHAPE)):
            return False
        end = start + form.width
        name, suffix = self.text[last.start : last.start + host.width], self.text[start:end]
        return detached.fits_name(name, suffix, self.text[end : end + 4])

    # Choosing

    def _decide(self, at: int, needs_tags: bool) -> None:
        form = self.cache.forms[self.tokens[at].form]
        rank: int = 0
        lemma: int = form.lemma
        tag: int = form.tag
        if form.count > 1 and (needs_tags or self._choice_matters(form)):
            rank = self._best_rank(at)
            reading = self.cache.readings[form.first + rank]
            lemma, tag = reading.lemma, reading.tag
        is_listed: bool = form.is_word != 0 or self._is_kept_nonword(form)
        self.tokens[at].is_term = is_listed and self._gives_term(lemma, tag, form)
        is_negated: bool = self._keeps_negation and tag & tags.NEGATIVE != 0
        if is_listed and (self._respells or is_negated or not form.is_word):
            lemma = self._term(at, form.first + rank)
        self.tokens[at].rank = rank
        self.tokens[at].lemma = lemma
        self.tokens[at].tag = tag
        self.tokens[at].width = form.width
        self.tokens[at].shape = form.shape
        self.tokens[at].is_word = form.is_word
        self.tokens[at].is_listed = is_listed

    def _choice_matters(self, form: FormRow) -> bool:
        if form.has_rival_lemmas or (form.has_rival_polarity and self._keeps_negation):
            return True
        # yüz is a term as the face, but not as the number.
        return self._when_stopped(form.lemma) == layout.STOPPED_AS_FUNCTION_WORD

    def _best_rank(self, at: int) -> int:
        form = self.cache.forms[self.tokens[at].form]
        before = self.tokens[at - 1].form if at > self._first_token else self._line_end
        after = self.tokens[at + 1].form
        self._choice.see_place(self.cache.forms[before], form, self.cache.forms[after])
        best: int = 0
        best_score = self._choice.score(form, self.cache.readings[form.first], True)
        for rank in range(1, form.count):
            score = self._choice.score(form, self.cache.readings[form.first + rank], False)
            if score > best_score:
                best, best_score = rank, score
        return best

    # Terms

    def _is_kept_nonword(self, form: FormRow) -> bool:
        if form.shape == tags.NUMBER_SHAPE:
            return self._keeps_numbers
        return self._keeps_emoji and form.is_emoji != 0

    def _when_stopped(self, lemma: int) -> int:
        return self._stopped[lemma] if lemma < len(self._stopped) else layout.NEVER_STOPPED

    def _gives_term(self, lemma: int, tag: int, form: FormRow) -> bool:
        """Numbers and emoji that were asked for do, whatever parts of speech are wanted."""
        when, pos = self._when_stopped(lemma), tag & tags.POS
        if form.is_word and not self._is_wanted[pos]:
            return False
        if when == layout.STOPPED_AS_FUNCTION_WORD:
            return _is_content_word(pos)
        if when == layout.STOPPED_UNLESS_NEGATED:
            return tag & tags.NEGATIVE != 0
        return when == layout.NEVER_STOPPED

    def _term(self, at: int, reading: int) -> int:
        while reading >= len(self._terms):
            self._terms = layout.with_room(Int32, self._terms)
        if not self._terms[reading]:
            form, row = self.cache.forms[self.tokens[at].form], self.cache.readings[reading]
            written = self.text[self.tokens[at].start : self.tokens[at].start + form.width]
            if form.is_word:
                term = self._options.of_word(written, self.cache.lemmas[row.lemma], row.tag)
            elif form.is_emoji:
                term = self._options.of_emoji(written)
            else:
                term = self._options.of_number(written)
            self._terms[reading] = self.cache.lemma_number(term) + 1
        return self._terms[reading] - 1
