# cython: boundscheck=False, wraparound=False
"""An article as tokens with named fields: what the rules for names and phrases look at."""

import sys

from ..analysis.pipeline import Pipeline
from ..morphology import hashing, layout, tags, word
from ..morphology.hashing import HashTable
from ..morphology.layout import Bits, Byte, Int32, Rows, Slot, TokenRow
from ..text.cleaning import clean
from .endings import base_of, is_debris

# Line ends before the first token and after the last, so that each has two neighbours a side.
_MARGIN: int = 2
_MOST_KEPT: int = 200_000
_USUAL_SLOTS: int = 512


class Lookup:
    """A table's bytes by key. Row 0 is all zeros, and stands for every key that it lacks."""

    columns: list[str]
    width: int
    cells: Rows[Byte]
    _rows: HashTable
    _fetched: Bits
    _column_of: dict[str, int]

    def __init__(self, columns: list[str], keys: bytes, cells: bytes) -> None:
        self.columns = columns
        self._column_of = {sys.intern(name): at for at, name in enumerate(columns)}
        self.width = len(columns)
        self.cells = layout.new_rows(Byte, self.width + len(cells), bytes(self.width) + cells)
        self._index(layout.new_rows(Bits, len(keys) // 8, keys))

    def _index(self, keys: Rows[Bits]) -> None:
        self._rows = HashTable(layout.new_rows(Slot, 2 ** (len(keys) * 3 // 2 + 64).bit_length()))
        for at in range(len(keys)):
            self._rows.put(keys[at], at + 1)

    def row(self, key: Bits) -> int:
        return self._rows.get(key, 0)

    def find_all(self, keys: Rows[Bits], count: int, rows: Rows[Int32]) -> None:
        """Neither fetching loop waits for memory, so that much is on its way at once."""
        fetched: Bits = 0
        last: int = len(self._rows.slots) - 1
        for at in range(count):
            place: int = keys[at] >> 32
            fetched |= self._rows.slots[place & last].key
        for at in range(count):
            rows[at] = self._rows.get(keys[at], 0) if keys[at] else 0
            fetched |= self.cells[rows[at] * self.width]
        self._fetched = fetched

    def cell(self, row: int, column: int) -> int:
        return self.cells[row * self.width + column]

    def value(self, row: int, name: str) -> int:
        return self.cell(row, self._column_of[name]) if row else 0


class Numbering:
    """Numbers from 0 for the keys of one article, in the order that they come."""

    _table: HashTable

    def __init__(self) -> None:
        self._table = HashTable(layout.new_rows(Slot, _USUAL_SLOTS))

    def clear(self) -> None:
        if len(self._table.slots) > 4 * _USUAL_SLOTS:
            self._table = HashTable(layout.new_rows(Slot, _USUAL_SLOTS))
        self._table.count = 0
        for at in range(len(self._table.slots)):
            self._table.slots[at].key = 0

    def find(self, key: Bits) -> int:
        return self._table.get(key, layout.MISSING)

    def number(self, key: Bits) -> int:
        number: int = self._table.get(key, self._table.count)
        if number == self._table.count:
            self._table.put(key, number)
        return number


class Wordform:  # in no cycle
    """A word, number or mark as it is written, in one of its readings."""

    # A mark's text, and empty for a word or a number.
    symbol: str
    # Its lemma's list in word_classes.toml, such as "title", or else empty.
    group: str
    # Among those that its reader has met.
    number: Int32
    is_term: bool
    # Each of these is one of its constants in morphology/tags.py.
    pos: Int32
    verb_form: Int32
    case: Int32
    possessive: Int32
    casing: Int32
    is_plural: bool
    is_relative: bool
    is_guessed: bool
    is_word: bool
    is_number: bool
    is_line_end: bool
    # A full stop, a colon or a quotation mark, after which a capital says nothing.
    is_stop: bool
    has_apostrophe: bool
    has_capital: bool
    is_upper: bool
    has_digit: bool
    # Two words that scraping has run together: kaybettiGazze.
    is_debris: bool
    # How news writes it: the documents that give it a capital, as a logarithm; tenths of its uses
    # inside sentences that have one; its usual part in names, and tenths of its uses that are so.
    familiarity: Byte
    capitals: Byte
    role: Byte
    certainty: Byte
    takes_apostrophe: Byte
    is_usually_upper: Byte
    lemma_key: Bits
    term_key: Bits
    key: Bits
    lemma: str
    # What the analyzer's options make of it.
    term: str
    text: str
    # Before its apostrophe; and that in lower case, with i for ı, as capitals cannot tell them.
    base: str
    plain: str


class TextToken:  # in no cycle
    word: Wordform
    before: Wordform
    after: Wordform
    start: int
    end: int
    sentence: Int32
    opens_sentence: bool
    touches_next: bool
    is_quoted: bool
    # Its line is in capitals, in Title Case or all in lower case, so its casing says little.
    is_shouted: bool
    is_titled: bool
    is_whispered: bool

    def is_casing_sure(self) -> bool:
        return not (self.opens_sentence or self.is_shouted or self.is_titled or self.is_whispered)


class Article:
    """`body` is the first token under the headline, or the first of all if there is none."""

    tokens: list[TextToken]
    first: int
    end: int
    body: int

    def __init__(self, tokens: list[TextToken]) -> None:
        self.tokens = tokens
        self.first = _MARGIN
        self.end = len(tokens) - _MARGIN
        self.body = _end_of_headline(tokens, self.first, self.end)


class ArticleReader:
    """Describes each distinct word once, for as long as the analyzer keeps its pipeline."""

    _habits: Lookup
    _groups: dict[str, str]
    _pipeline: Pipeline | None
    # By the number of their reading in the pipeline.
    _words: list[Wordform]
    _count: int

    def __init__(self, habits: Lookup, groups: dict[str, str]) -> None:
        self._habits = habits
        self._groups = groups
        self._pipeline = None
        self._words, self._count = [], 0

    def read(self, pipeline: Pipeline, text: str) -> Article:
        if pipeline is not self._pipeline or self._count > _MOST_KEPT:
            self._pipeline, self._words, self._count = pipeline, [], 0
        pipeline.analyse_alone(text, True)
        self._words += [_UNREAD] * (len(pipeline.cache.readings) - len(self._words))
        # A short loop of its own lets many words be on their way from memory at once.
        words: list[Wordform] = []
        for at in range(pipeline.token_count):
            words.append(self._word(pipeline, pipeline.tokens[at]))
        last: int = pipeline.token_count - 1
        tokens: list[TextToken] = []
        for place in range(-_MARGIN, last + _MARGIN):
            at = place if 0 <= place < last else last
            tokens.append(_token(words[at], pipeline.tokens[at]))
        _place(tokens)
        _mark_casing(tokens)
        return Article(tokens)

    def _word(self, pipeline: Pipeline, row: TokenRow) -> Wordform:
        reading: int = pipeline.cache.forms[row.form].first + row.rank
        if self._words[reading] is _UNREAD:
            # Any damage is mended in this text, with no offset moved.
            written: str = pipeline.text[row.start : row.start + row.width]
            self._words[reading] = self._describe(pipeline, row, reading, written)
        return self._words[reading]

    def _describe(self, pipeline: Pipeline, row: TokenRow, reading: int, written: str) -> Wordform:
        form: Wordform = Wordform()
        form.number = self._count
        self._count += 1
        lemma: str = pipeline.cache.lemmas[pipeline.cache.readings[reading].lemma]
        form.lemma, form.lemma_key = lemma, hashing.key_of(lemma)
        form.group = self._groups.get(lemma, "")
        form.term = pipeline.cache.lemmas[row.lemma]
        form.term_key = form.lemma_key if form.term is lemma else hashing.key_of(form.term)
        form.is_term = row.is_term != 0 and row.is_word != 0
        form.is_word, form.is_number = row.is_word != 0, row.shape == tags.NUMBER_SHAPE
        form.is_line_end, form.is_stop = lemma == " \n", row.shape == tags.SENTENCE_END_SHAPE
        _take_tag(form, row.tag if form.is_word or form.is_number else tags.PUNCT)
        _take_letters(form, "\n" if form.is_line_end else written)
        habit = self._habits.row(form.key)
        form.familiarity = self._habits.value(habit, "familiarity")
        form.capitals = self._habits.value(habit, "capitals")
        form.role = self._habits.value(habit, "role")
        form.certainty = self._habits.value(habit, "certainty")
        form.takes_apostrophe = self._habits.value(habit, "takes_apostrophe")
        form.is_usually_upper = self._habits.value(habit, "is_usually_upper")
        return form


_UNREAD = Wordform()


def _token(word: Wordform, row: TokenRow) -> TextToken:
    token: TextToken = TextToken.__new__(TextToken)
    token.start, token.end, token.sentence = row.start, row.start + row.width, 0
    token.word = token.before = token.after = word
    token.opens_sentence = token.touches_next = token.is_quoted = False
    token.is_shouted = token.is_titled = token.is_whispered = False
    return token


def _take_tag(form: Wordform, tag: int) -> None:
    form.pos = tag & tags.POS
    form.verb_form = tag & tags.VERB_FORM
    form.case = tag & tags.CASE
    form.possessive = tag & tags.POSSESSIVE
    form.is_plural = tag & tags.PLURAL != 0
    form.is_relative = tag & tags.RELATIVE != 0
    form.is_guessed = tag & tags.GUESSED != 0


def _take_letters(form: Wordform, written: str) -> None:
    form.text = form.base = written
    if not written.isalnum():
        form.text = form.base = clean(written) or written
        if form.is_word or form.is_number:
            form.base = base_of(form.text, form.lemma)
    form.has_apostrophe = len(form.base) < len(form.text)
    form.plain = plain_of(form.base) if form.is_word else form.base
    form.key = hashing.key_of(form.plain)
    form.symbol = "" if form.is_word or form.is_number else form.text
    form.has_capital = form.has_digit = False
    for letter in form.base:
        if letter.isupper():
            form.has_capital = True
        elif letter.isdigit():
            form.has_digit = True
    form.is_upper = form.has_capital and form.text.isupper()
    form.casing = word.casing_of(form.base) if form.has_capital else tags.LOWER
    is_odd: bool = form.is_guessed or form.has_digit
    form.is_debris = is_odd and len(form.base) > 6 and is_debris(form.base)


def _is_plain(written: str) -> bool:
    for letter in written:
        if not ("a" <= letter <= "z" or letter in "çğöşü"):
            return False
    return True


def plain_of(written: str) -> str:
    """The same for Türkiye, TÜRKİYE and TÜRKIYE."""
    if _is_plain(written):
        return written
    lower: str = word.letters_of(written).text or written.lower()
    return lower.replace("ı", "i")


def _place(tokens: list[TextToken]) -> None:
    sentence: int = 0
    is_quoted: bool = False
    opens: bool = True
    for at in range(_MARGIN, len(tokens) - 1):
        token, previous, following = tokens[at], tokens[at - 1], tokens[at + 1]
        token.before, token.after = previous.word, following.word
        token.touches_next = token.end == following.start and not following.word.is_line_end
        token.sentence, token.opens_sentence, token.is_quoted = sentence, opens, is_quoted
        if token.word.is_word or token.word.is_number:
            opens = False
        elif token.word.is_stop and not is_abbreviation_dot(token):
            opens = True
            if token.word.lemma == ' "':
                is_quoted = token.touches_next and not (is_quoted and previous.touches_next)
            elif token.word.lemma != " :" and not previous.word.is_stop:
                sentence += 1
            is_quoted &= not token.word.is_line_end


def is_abbreviation_dot(token: TextToken) -> bool:
    """Prof. Dr. Ali, M. Kemal, 1. Lig"""
    before = token.before
    if token.word.symbol != "." or before.has_apostrophe:
        return False
    if before.is_number:
        return len(before.text) <= 3 and before.text.isdigit()
    is_short_title: bool = before.group == "title" and len(before.text) <= 4
    return before.has_capital and (len(before.text) == 1 or "." in before.text or is_short_title)


def _mark_casing(tokens: list[TextToken]) -> None:
    start: int = _MARGIN
    has_capital: bool = False
    for at in range(_MARGIN, len(tokens) - 1):
        has_capital |= tokens[at].word.has_capital
        if tokens[at].word.is_line_end:
            _mark_title_case(tokens, start, at)
            _mark_shouting(tokens, start, at)
            start = at + 1
    if not has_capital:
        for token in tokens:
            token.is_whispered = True


def _mark_title_case(tokens: list[TextToken], start: int, end: int) -> None:
    capitalized: int = 0
    for at in range(start, end):
        form = tokens[at].word
        if form.has_capital:
            capitalized += 1
        elif form.is_word and len(form.text) > 4:
            return
    for at in range(start, end):
        tokens[at].is_titled = capitalized >= 3


def _mark_shouting(tokens: list[TextToken], start: int, end: int) -> None:
    """A heading in capitals may share its line with the text under it. ABD, AB ve NATO is none."""
    first: int = start
    words: int = 0
    longest: int = 0
    for at in range(start, end + 1):
        form = tokens[at].word
        if form.is_word and form.is_upper:
            words += 1
            longest = max(longest, len(form.text))
        elif form.is_word or at == end:
            is_whole_line: bool = first == start and at == end
            if words >= (2 if is_whole_line else 3) and longest > 4:
                for inner in range(first, at):
                    tokens[inner].is_shouted = True
            first, words, longest = at + 1, 0, 0


def _end_of_headline(tokens: list[TextToken], first: int, end: int) -> int:
    """A short first line that is no sentence."""
    for at in range(first, min(end, first + 40) + 1):
        if tokens[at].word.is_line_end and at > first:
            is_sentence: bool = tokens[at].before.symbol == "."
            return first if is_sentence else min(at + 1, end)
    return first
