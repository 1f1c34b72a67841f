"""What the ranker sees of each candidate: a column of bytes, none of which names a word."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Bytes
from .bits import after, before
from .finding import Findings
from .statistics import PhraseStatistics
from .usage import PHRASE_COLUMNS, WORD_COLUMNS

# The features under the headings of an explanation. `features` makes them in this order.
GROUPS = {
    "frequency": (
        "count", "whole_count", "mean_word_count", "least_word_count", "first_word_count",
        "last_word_count", "first_kin_count", "last_kin_count", "prefix_count", "suffix_count",
    ),
    "title and position": (
        "first_place", "first_in_body", "first_sentence", "in_lead", "in_second_sentence",
        "sentences", "first_share", "last_share",
        "in_headline", "whole_in_headline", "last_word_in_headline", "kin_in_headline",
        "words_in_headline", "place_in_headline", "rest_of_headline",
    ),
    "cohesion": (
        "longer_to_left", "longer_to_right", "with_first_word", "top_with_first_word",
        "with_last_word", "top_with_last_word",
    ),
    "tf-idf": ("tf", "mean_idf", "least_idf", "most_idf", "tfidf", "tfidf_of_top"),
    "use in the text": (
        "sound", "whole", "short_form", "name", "quoted", "in_brackets", "after_number",
        "after_title", "after_and", "after_stop", "after_genitive", "after_modifier",
        "apostrophe", "locative", "genitive", "nominative", "plural", "possessed",
        "before_comma", "before_bracket", "before_verb", "before_and", "before_head", "before_name",
    ),
    "form": (
        "words", "letters", "one_word", "two_words", "three_words", "starts_with_person",
        "starts_with_adjective", "ends_in_person", "ends_in_name", "acronym", "demonym",
        "ends_in_adjective", "verbal_noun", "guessed", "titles", "cases", "other_tokens", "vague",
        "new_words",
    ),
    "document": (
        "length", "headline_length", "density_of_names", "density_of_new_words",
        "density_of_numbers", "density_of_quotes", "density_of_verbs", "density_of_lines",
    ),
    "use in news": (
        *(f"phrase_{name}" for name in PHRASE_COLUMNS),
        *(f"first_word_{name}" for name in WORD_COLUMNS),
        *(f"last_word_{name}" for name in WORD_COLUMNS),
    ),
}  # fmt: skip
COLUMNS = tuple(name for names in GROUPS.values() for name in names)

# The tokens after the headline that count as the lead.
LEAD = 50
# A table, so that no processor's own logarithm can change a rank.
_LOGARITHMS = np.rint(36 * np.log1p(np.arange(1100))).astype(np.uint8)
_SIZES = np.array([[1], [2], [3]])

Rows = list[NDArray[Any]]


def features(findings: Findings, statistics: PhraseStatistics, highest_idf: float) -> Bytes:
    """A row for each of `COLUMNS`, and a column for each candidate."""
    words, found = findings.grammar.words, findings.candidates
    rows = [
        *_frequency(findings, statistics),
        *_position(findings),
        *_title(findings, statistics),
        *_cohesion(findings, statistics),
        *_tfidf(findings, statistics, highest_idf),
        *_use_in_text(findings, statistics),
        *_form(findings, statistics),
        *_document(findings),
        found.usage.T,
        words.lemmas.usage.take(found.first, axis=0).T,
        words.lemmas.usage.take(found.last, axis=0).T,
    ]
    return np.concatenate(rows, dtype=np.uint8, casting="unsafe")


def _log(*counts: NDArray[Any]) -> Bytes:
    logarithms: Bytes = _LOGARITHMS.take(counts, mode="clip")
    return logarithms


def _frequency(findings: Findings, statistics: PhraseStatistics) -> Rows:
    found = findings.candidates
    of_words = findings.grammar.words.count.take(statistics.places)
    mean = (of_words * statistics.is_inside).sum(0) // statistics.size
    own = (found.groups.sizes, statistics.whole_count)
    of_kin = findings.grammar.words.kin_count.take([found.first, found.last])
    return [
        _log(
            *own, mean, of_words.min(0), of_words[0], of_words[-1], *of_kin, *statistics.part_counts
        )
    ]


def _position(findings: Findings) -> Rows:
    words, found = findings.grammar.words, findings.candidates
    groups, starts = found.groups, found.uses.first
    in_body = words.body_position.take(starts)
    in_body[in_body < 0] = len(_LOGARITHMS)
    stops = words.flags(words.lemma.full_stop | words.lemma.line_end)[0].nonzero()[0]
    sentence = stops.searchsorted(starts)
    sentence -= stops.searchsorted(words.found.offsets).take(found.document).repeat(groups.sizes)
    is_new_sentence = sentence != np.concatenate((sentence[:1], sentence[:-1]))
    is_new_sentence[groups.starts] = True
    tallies = groups.tally(np.array([in_body < LEAD, sentence == 1, is_new_sentence]))
    ends = words.position.take(starts.take([groups.starts, groups.starts + groups.sizes - 1]))
    first_in_body = np.minimum.reduceat(in_body, groups.starts)
    return [
        _log(ends[0], first_in_body, sentence.take(groups.starts), *tallies),
        ends * 255 // words.sizes.take(found.document),
    ]


def _title(findings: Findings, statistics: PhraseStatistics) -> Rows:
    words, found = findings.grammar.words, findings.candidates
    # Counted back from the headline's end: -1 is its last word.
    place = words.body_position.take(found.uses.last.take(found.groups.starts))
    is_there, length = place < 0, words.headline_length.take(found.document)
    word_is_there = words.count_in_headline.take(statistics.places) > 0
    rows = [
        is_there,
        is_there & statistics.is_whole.take(found.groups.starts),
        word_is_there[-1],
        words.kin_in_headline.take(statistics.places).all(0),
        (word_is_there & statistics.is_inside).sum(0) * 255 // statistics.size,
        is_there * (place + length + 1) * 255 // (length + 1),
        np.where(is_there, np.minimum(-place, 20), 25),
    ]
    return [np.array(rows)]


def _cohesion(findings: Findings, statistics: PhraseStatistics) -> Rows:
    """Its share in longer phrases; how many share its first or last word, and their top count."""
    words, found = findings.grammar.words, findings.candidates
    count, rows = found.groups.sizes, []
    if_long = count * (found.first < found.last)
    for word in words.first_alike.take([found.first, found.last]):
        top = np.zeros(words.size, np.intp)
        np.maximum.at(top, word, if_long)
        rows += [np.bincount(word).take(word), top.take(word)]
    return [np.minimum(statistics.longer_counts, count) * 255 // count, _log(*rows)]


def _tfidf(findings: Findings, statistics: PhraseStatistics, highest_idf: float) -> Rows:
    words, found = findings.grammar.words, findings.candidates
    idf = words.lemmas.idf.take(statistics.places)
    mean = statistics.idf / statistics.size
    tfidf = statistics.tf * mean
    top = np.full(len(words.sizes), 1e-9)
    np.maximum.at(top, found.document, tfidf)
    rows = np.array(
        [statistics.tf, mean, idf.min(0), idf.max(0), tfidf, tfidf / top.take(found.document)]
    )
    # As shares of the highest IDF, they mean the same in a corpus of any size.
    rows[1:5] /= highest_idf or 1
    return [np.minimum(rows, 1) * 255]


def _use_in_text(findings: Findings, statistics: PhraseStatistics) -> Rows:
    """Shares of the candidate's uses."""
    words, found = findings.grammar.words, findings.candidates
    lemma, uses = words.lemma, found.uses
    on_the_left = (
        lemma.quote, lemma.bracket, words.is_number, lemma.title, lemma.is_and | lemma.comma,
        lemma.full_stop, words.is_genitive, findings.grammar.joins,
    )  # fmt: skip
    endings = (
        words.has_apostrophe, words.is_locative, words.is_genitive, ~words.has_case,
        words.is_plural, words.is_possessed,
    )  # fmt: skip
    on_the_right = (
        lemma.comma, lemma.bracket, words.is_verb, lemma.is_and, words.is_possessed, words.is_name,
    )  # fmt: skip
    flags: list[Any] = [
        [uses.is_sound, statistics.is_whole, found.is_short_form],
        words.at(uses.first, words.is_name, *map(before, on_the_left)),
        words.at(uses.last, *endings, *map(after, on_the_right)),
    ]
    return [found.groups.tally(np.concatenate(flags)) * (255 / found.groups.sizes)]


def _form(findings: Findings, statistics: PhraseStatistics) -> Rows:
    words, found, in_person = (
        findings.grammar.words,
        findings.candidates,
        findings.grammar.names.in_person,
    )
    lemma, size = words.lemma, statistics.size
    kinds = (words.is_name, words.is_acronym, lemma.demonym, words.is_adj, words.is_verb)
    inner_case = words.has_case & (findings.grammar.joins | findings.grammar.of_names.joins)
    inside = (lemma.title, inner_case, ~words.is_term, words.is_vague, ~lemma.known)
    return [
        np.array([size, np.minimum(words.lemmas.letters.take(found.last), 20)]),
        size == _SIZES,
        words.at(found.first, in_person, words.is_adj),
        words.at(found.last, in_person, *kinds, words.is_guessed),
        np.logical_or.reduce(words.at(statistics.places, *inside), axis=1),
    ]


def _document(findings: Findings) -> Rows:
    words = findings.grammar.words
    lemma, is_new = words.lemma, words.is_term & ~words.lemma.known
    kinds = words.flags(
        words.is_name & words.is_sure,
        is_new,
        words.is_number,
        lemma.quote,
        words.is_verb,
        lemma.line_end,
    )
    counts = np.add.reduceat(kinds, words.found.offsets[:-1], axis=1, dtype=np.intp)
    densities = np.minimum(counts * 600 // words.sizes, 255)
    rows = np.concatenate([_log(words.sizes >> 2), [words.headline_length], densities])
    return [rows.take(findings.candidates.document, axis=1)]
