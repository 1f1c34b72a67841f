# cython: boundscheck=False, wraparound=False
"""What the ranker sees of each candidate: named numbers from 0 to 255.

A saved ranker knows its weights by these names. So a name keeps its meaning and its scale, and a
feature that changes either takes a new name.
"""

import math

from ..morphology import hashing, layout, tags
from ..morphology.layout import Bits, Byte, Float32, Int32, Rows
from ..names.tokens import Article, Lookup, Numbering
from .candidates import Candidate
from .grammar import PhraseToken, Use, Vocabulary

# The tokens after the headline that count as the lead.
LEAD = 50
_LEAD: int = LEAD
_MOST_FEATURES: int = 256
_LARGEST_COUNT: int = 1099


class Tally:  # in no cycle
    """How one lemma is used in an article."""

    count: int
    in_headline: int
    # Among the candidates that start with it, and those that end with it: how many there are, and
    # the top count of those with several words.
    starting: int
    top_starting: int
    ending: int
    top_ending: int
    # The same for all lemmas that start with its five letters.
    kin: "Tally | None"

    def add(self, is_in_headline: bool) -> None:
        self.count += 1
        self.in_headline += is_in_headline
        if self.kin is not None:
            self.kin.add(is_in_headline)


def _new_tally() -> Tally:
    tally: Tally = Tally.__new__(Tally)
    tally.count = tally.in_headline = 0
    tally.starting = tally.top_starting = tally.ending = tally.top_ending = 0
    tally.kin = None
    return tally


_NO_TALLY = _new_tally()


def weigh(
    line: list[PhraseToken], candidates: list[Candidate], vocabulary: Vocabulary, numbers: Numbering
) -> None:
    """tf is a candidate's count ÷ the top term's count, and idf the sum of its terms' IDF."""
    numbers.clear()
    counts: list[int] = [0] * len(line)
    top: int = 1
    for here in line:
        if here.form.is_term:
            number: int = numbers.number(here.form.term_key)
            count: int = counts[number]
            counts[number], top = count + 1, max(top, count + 1)
    for candidate in candidates:
        candidate.tf, candidate.idf = len(candidate.uses) / top, 0.0
        for at in range(candidate.clearest.first, candidate.clearest.last + 1):
            candidate.idf += vocabulary.idf(line[at].word)


class Describer:
    """It keeps its work between calls, so a thread needs one to itself."""

    # Of the features, and of their groups in an explanation. The first candidate fills them in.
    names: list[str]
    headings: list[str]
    _heading: str
    _words: Lookup
    _phrases: Lookup
    _tags: Lookup
    # A table, so that no processor's own logarithm can change a rank.
    _logarithms: Rows[Byte]
    _values: Rows[Float32]
    _named: int
    _slot: int
    _share: float
    _rows: Rows[Byte]

    # Of the article at hand.
    _line: list[PhraseToken]
    _tallies: list[Tally]
    _numbers: Numbering
    _first: int
    _body: int
    _length: int
    _top_tfidf: float
    _top_count: int
    _highest_idf: float
    _of_document: Rows[Float32]

    def __init__(self, words: Lookup, phrases: Lookup, tagged: Lookup, highest_idf: float) -> None:
        self.names, self.headings, self._heading = [], [], ""
        self._words, self._phrases, self._tags = words, phrases, tagged
        self._highest_idf = highest_idf or 1.0
        logarithms = bytes([round(36 * math.log1p(count)) for count in range(_LARGEST_COUNT + 1)])
        self._logarithms = layout.new_rows(Byte, len(logarithms), logarithms)
        self._values = layout.new_rows(Float32, _MOST_FEATURES)
        self._of_document = layout.new_rows(Float32, _MOST_FEATURES)
        self._rows = layout.new_rows(Byte, 0)
        self._numbers, self._named = Numbering(), 0

    def describe(
        self, article: Article, line: list[PhraseToken], candidates: list[Candidate]
    ) -> bytes:
        """A row for each candidate, with a byte for each of `names`."""
        self._survey(article, line, candidates)
        self._clear()
        self._document()
        shared: int = self._slot
        for slot in range(shared):
            self._of_document[slot] = self._values[slot]
        while len(self._rows) < len(candidates) * _MOST_FEATURES:
            self._rows = layout.with_room(Byte, self._rows)
        end: int = 0
        for candidate in candidates:
            self._clear()
            for slot in range(shared):
                self._values[slot] = self._of_document[slot]
            self._slot = shared
            self._candidate(candidate)
            _store(self._values, self._slot, self._rows, end)
            end += self._slot
        self._line, self._tallies = [], []
        return bytes(layout.bytes_of(self._rows)[:end])

    def _clear(self) -> None:
        self._slot, self._share = 0, 1.0
        for slot in range(_MOST_FEATURES):
            self._values[slot] = 0

    def _put(self, name: str, value: float) -> None:
        """Every candidate gets the same features in the same order."""
        if self._slot == self._named:
            self._name(name)
        self._values[self._slot] += value * self._share
        self._slot += 1

    def _name(self, name: str) -> None:
        self._named += 1
        self.names.append(name)
        self.headings.append(self._heading)

    def _put_log(self, name: str, count: int) -> None:
        self._put(name, self._logarithms[min(count, _LARGEST_COUNT)])

    def _put_row(self, prefix: str, table: Lookup, row: int) -> None:
        slot, width = self._slot, table.width
        while self._named < slot + width:
            self._name(f"{prefix}_{table.columns[self._named - slot]}")
        for column in range(width):
            self._values[slot + column] = table.cells[row * width + column]
        self._slot += width

    def _survey(self, article: Article, line: list[PhraseToken], found: list[Candidate]) -> None:
        self._line, self._first, self._body = line, article.first, article.body
        self._length = article.end - article.first + 1
        self._tallies = _tallies(line, article.body, self._numbers)
        self._top_tfidf, self._top_count = 1e-9, 1
        for candidate in found:
            count: int = len(candidate.uses)
            self._top_tfidf = max(self._top_tfidf, candidate.tf * candidate.idf / candidate.size())
            self._top_count = max(self._top_count, count)
            first = self._tallies[candidate.clearest.first]
            last = self._tallies[candidate.clearest.last]
            if first is not _NO_TALLY:
                first.starting += 1
                first.top_starting = max(first.top_starting, count * (candidate.size() > 1))
            if last is not _NO_TALLY:
                last.ending += 1
                last.top_ending = max(last.top_ending, count * (candidate.size() > 1))

    def _document(self) -> None:
        self._heading = "document"
        self._put_log("length", self._length // 4)
        self._put("headline_length", max(self._body - self._first - 1, 0))
        capitals: int = 0
        new_words: int = 0
        numbers: int = 0
        quotes: int = 0
        verbs: int = 0
        lines: int = 0
        in_names: int = 0
        for at in range(self._first, self._first + self._length):
            here = self._line[at]
            capitals += here.form.has_capital and here.token.is_casing_sure()
            new_words += here.form.is_term and not here.word.is_known
            numbers += here.form.is_number
            quotes += here.form.is_stop and here.form.lemma == ' "'
            verbs += here.form.pos == tags.VERB
            lines += here.form.is_line_end
            in_names += here.mention is not None
        self._share = 600 / self._length
        self._put("density_of_names", capitals)
        self._put("density_of_new_words", new_words)
        self._put("density_of_numbers", numbers)
        self._put("density_of_quotes", quotes)
        self._put("density_of_verbs", verbs)
        self._put("density_of_lines", lines)
        self._put("density_of_mentions", in_names)

    def _candidate(self, candidate: Candidate) -> None:
        first, last = candidate.clearest.first, candidate.clearest.last
        self._frequency(candidate, first, last)
        self._position(candidate)
        self._title(candidate, first, last)
        self._cohesion(candidate, self._tallies[first], self._tallies[last])
        self._tfidf(candidate, first, last)
        self._heading, self._share = "use in the text", 255 / len(candidate.uses)
        start: int = self._slot
        for use in candidate.uses:
            self._slot = start
            self._use(use, self._line[use.first - 1], self._line[use.last])
        self._share = 1.0
        self._form(candidate, self._line[first], self._line[last])
        self._kind(candidate)
        self._heading = "use in news"
        self._put_row("phrase", self._phrases, candidate.usage)
        self._put_row("first_word", self._words, self._line[first].word.usage)
        self._put_row("last_word", self._words, self._line[last].word.usage)
        self._heading = "use as a tag"
        self._put_row("phrase", self._tags, self._tags.row(candidate.key))
        self._put_row("head", self._tags, self._tags.row(head_key(self._line, candidate)))

    def _frequency(self, candidate: Candidate, first: int, last: int) -> None:
        total: int = 0
        least: int = _LARGEST_COUNT
        for at in range(first, last + 1):
            total, least = total + self._tallies[at].count, min(least, self._tallies[at].count)
        self._heading = "frequency"
        self._put_log("count", len(candidate.uses))
        self._put("count_of_top", 255 * len(candidate.uses) / self._top_count)
        self._put_log("whole_count", candidate.whole_count())
        self._put_log("mean_word_count", total // candidate.size())
        self._put_log("least_word_count", least)
        self._put_log("first_word_count", self._tallies[first].count)
        self._put_log("last_word_count", self._tallies[last].count)
        self._put_log("first_kin_count", _kin(self._tallies[first]).count)
        self._put_log("last_kin_count", _kin(self._tallies[last]).count)
        self._put_log("prefix_count", candidate.prefix_count)
        self._put_log("suffix_count", candidate.suffix_count)
        self._put_log("nationality_count", candidate.nationality_count)

    def _position(self, candidate: Candidate) -> None:
        first_in_body: int = _LARGEST_COUNT
        in_lead: int = 0
        in_second: int = 0
        sentences: int = 0
        sentence: int = -1
        for use in candidate.uses:
            if use.first >= self._body:
                first_in_body = min(first_in_body, use.first - self._body + 1)
                in_lead += use.first - self._body < _LEAD
            sentences += self._line[use.first].token.sentence != sentence
            sentence = self._line[use.first].token.sentence
            in_second += sentence == 1
        earliest, latest = candidate.uses[0], candidate.uses[len(candidate.uses) - 1]
        self._heading = "title and position"
        self._put_log("first_place", earliest.first - self._first)
        self._put_log("first_in_body", first_in_body)
        self._put_log("first_sentence", self._line[earliest.first].token.sentence)
        self._put_log("in_lead", in_lead)
        self._put_log("in_second_sentence", in_second)
        self._put_log("sentences", sentences)
        self._put("first_share", 255 * (earliest.first - self._first) / self._length)
        self._put("last_share", 255 * (latest.first - self._first) / self._length)

    def _title(self, candidate: Candidate, first: int, last: int) -> None:
        earliest = candidate.uses[0]
        is_there: bool = earliest.last < self._body
        words: int = 0
        kin: int = 0
        for at in range(first, last + 1):
            words += self._tallies[at].in_headline > 0
            kin += _kin(self._tallies[at]).in_headline > 0
        place: float = (earliest.last - self._first + 1) / max(self._body - self._first, 1)
        self._put("in_headline", is_there)
        self._put("whole_in_headline", is_there and earliest.is_whole)
        self._put("so_named_in_headline", is_there and not earliest.is_short_form)
        self._put("ends_in_headline", self._tallies[last].in_headline > 0)
        self._put("kin_in_headline", kin == candidate.size())
        self._put("words_in_headline", 255 * words / candidate.size())
        self._put("place_in_headline", 255 * place if is_there else 0)
        self._put("rest_of_headline", min(self._body - 1 - earliest.last, 20) if is_there else 25)

    def _cohesion(self, candidate: Candidate, first: Tally, last: Tally) -> None:
        count: int = len(candidate.uses)
        self._heading = "cohesion"
        self._put("longer_to_left", 255 * candidate.longer_to_left / count)
        self._put("longer_to_right", 255 * candidate.longer_to_right / count)
        self._put_log("with_first_word", first.starting)
        self._put_log("top_with_first_word", first.top_starting)
        self._put_log("with_last_word", last.ending)
        self._put_log("top_with_last_word", last.top_ending)

    def _tfidf(self, candidate: Candidate, first: int, last: int) -> None:
        # As shares of the highest IDF, they mean the same in a corpus of any size.
        unit: float = 255 / self._highest_idf
        mean: float = candidate.idf / candidate.size()
        least: float = self._highest_idf
        most: float = 0.0
        for at in range(first, last + 1):
            least, most = min(least, self._line[at].word.idf), max(most, self._line[at].word.idf)
        self._heading = "tf-idf"
        self._put("tf", 255 * candidate.tf)
        self._put("mean_idf", mean * unit)
        self._put("least_idf", least * unit)
        self._put("most_idf", most * unit)
        self._put("tfidf", candidate.tf * mean * unit)
        self._put("tfidf_of_top", 255 * candidate.tf * mean / self._top_tfidf)

    def _use(self, use: Use, before: PhraseToken, end: PhraseToken) -> None:
        """Each is a share of the candidate's uses."""
        start, after, form = self._line[use.first], self._line[use.last + 1], end.form
        left, right = before.form.lemma, after.form.lemma
        self._put("sound", use.is_sound)
        self._put("whole", use.is_whole)
        self._put("short_form", use.is_short_form)
        self._put("name", start.mention is not None)
        self._put("quoted", left == ' "')
        self._put("in_quotation", start.token.is_quoted)
        self._put("in_brackets", left == " (")
        self._put("after_number", before.form.is_number)
        self._put("after_title", before.form.group == "title")
        self._put("after_and", left in ("ve", " ,"))
        self._put("after_stop", left == " .")
        self._put("after_genitive", before.form.case == tags.GENITIVE)
        self._put("after_modifier", before.joins)
        self._put("after_name", before.mention is not None)
        self._put("opens_sentence", start.token.opens_sentence)
        self._put("apostrophe", form.has_apostrophe)
        self._put("locative", form.case == tags.LOCATIVE)
        self._put("genitive", form.case == tags.GENITIVE)
        self._put("nominative", form.case == tags.NOMINATIVE and not form.is_relative)
        self._put("plural", form.is_plural)
        self._put("possessed", form.possessive != 0)
        self._put("before_comma", right == " ,")
        self._put("before_bracket", right == " (")
        self._put("before_colon", right == " :")
        self._put("before_verb", after.form.pos == tags.VERB)
        self._put("before_and", right == "ve")
        self._put("before_head", after.form.possessive != 0)
        self._put("before_name", after.form.has_capital and after.token.is_casing_sure())
        self._put("before_office", after.form.has_capital and not (after.is_free or after.mention))

    def _form(self, candidate: Candidate, start: PhraseToken, end: PhraseToken) -> None:
        self._heading = "form"
        self._put("words", candidate.size())
        self._put("letters", min(len(end.form.lemma), 20))
        self._put("one_word", candidate.size() == 1)
        self._put("two_words", candidate.size() == 2)
        self._put("three_words", candidate.size() == 3)
        self._put("starts_with_adjective", start.form.pos == tags.ADJ)
        self._put("starts_with_name", start.mention is not None and not candidate.kind)
        self._put("acronym", end.form.casing == tags.UPPER and not end.token.is_shouted)
        self._put("demonym", candidate.kind == "place" and candidate.thing is None)
        self._put("ends_in_adjective", end.form.pos == tags.ADJ)
        self._put("verbal_noun", end.form.pos == tags.VERB)
        self._put("guessed", end.form.is_guessed)
        self._put("vague_head", end.word.is_vague)
        self._put("set_term", start.is_tied and not candidate.kind)
        has_title: bool = False
        has_case: bool = False
        has_other: bool = False
        has_vague: bool = False
        has_new: bool = False
        for at in range(candidate.clearest.first, candidate.clearest.last + 1):
            here = self._line[at]
            has_title |= here.form.group == "title"
            has_case |= here.form.case != 0 and here is not end
            has_other |= not here.form.is_term
            has_vague |= here.word.is_vague
            has_new |= not here.word.is_known
        self._put("titles", has_title)
        self._put("cases", has_case)
        self._put("other_tokens", has_other)
        self._put("vague", has_vague)
        self._put("new_words", has_new)

    def _kind(self, candidate: Candidate) -> None:
        is_full_person: bool = candidate.kind == "person" and candidate.size() > 1
        thing = candidate.thing
        self._put("starts_with_person", is_full_person)
        self._put("ends_in_person", is_full_person)
        self._put("ends_in_name", candidate.kind != "")
        self._put("lone_person", candidate.kind == "person" and not is_full_person)
        self._put("place", candidate.kind == "place")
        self._put("organization", candidate.kind == "organization")
        self._put("other_name", candidate.kind == "other")
        self._put(
            "shortened", thing is not None and thing.fullest.first != candidate.clearest.first
        )


def _store(values: Rows[Float32], count: int, rows: Rows[Byte], start: int) -> None:
    for slot in range(count):
        value: float = values[slot] + 0.01
        whole: Int32 = int(value)
        rows[start + slot] = whole if whole < 255 else 255


def head_key(line: list[PhraseToken], candidate: Candidate) -> Bits:
    """The same for phrases that end in one noun, and for names that do."""
    is_one_word: bool = candidate.size() == 1
    key = hashing.extended(hashing.key_of(candidate.kind), is_one_word)
    return hashing.extended(key, 0 if is_one_word else line[candidate.clearest.last].word.key)


def _tallies(line: list[PhraseToken], body: int, numbers: Numbering) -> list[Tally]:
    """For each token, that of its lemma."""
    numbers.clear()
    distinct: list[Tally] = []
    tallies: list[Tally] = []
    none: Tally = _NO_TALLY
    for at in range(len(line)):
        here, tally = line[at], none
        if here.form.is_term or here.form.has_capital:
            tally = _tally(distinct, numbers.number(here.word.key))
            if tally.kin is None:
                tally.kin = _tally(distinct, numbers.number(hashing.extended(here.word.kin, 0)))
            tally.add(at < body)
        tallies.append(tally)
    return tallies


def _tally(distinct: list[Tally], number: int) -> Tally:
    if number == len(distinct):
        distinct.append(_new_tally())
    return distinct[number]


def _kin(tally: Tally) -> Tally:
    return tally if tally.kin is None else tally.kin
