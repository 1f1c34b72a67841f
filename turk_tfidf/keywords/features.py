"""What the ranker sees of each candidate: a column of bytes, none of which names a word."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Bytes
from .bits import after, before
from .reading import Reading
from .usage import PHRASE_COLUMNS, WORD_COLUMNS
from .weights import Weights, neighbours

# The features under the headings of an explanation. Each list is in the order of its function.
GROUPS = {
    "frequency": (
        "count", "whole_count", "mean_word_count", "least_word_count", "first_word_count",
        "last_word_count", "prefix_count", "suffix_count",
    ),
    "position": ("first_place", "first_in_body", "in_lead", "first_share", "last_share"),
    "title": ("in_headline", "whole_in_headline", "words_in_headline", "last_word_in_headline"),
    "cohesion": ("longer_to_left", "longer_to_right"),
    "tf-idf": ("tf", "mean_idf", "least_idf", "most_idf", "tfidf", "tfidf_of_top"),
    "use in the text": (
        "sound", "whole", "short_form", "name", "quoted", "in_brackets", "after_number",
        "after_title", "apostrophe", "locative", "genitive", "nominative", "plural", "possessed",
        "before_comma", "before_bracket", "before_verb",
    ),
    "form": (
        "words", "letters", "one_word", "two_words", "three_words", "starts_with_person",
        "starts_with_adjective", "ends_in_person", "ends_in_name", "acronym", "demonym",
        "ends_in_adjective", "verbal_noun", "guessed", "titles", "cases", "other_tokens", "vague",
        "new_words",
    ),
    "document": ("length", "headline_length", "density_of_names"),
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


def features(reading: Reading, weights: Weights, highest_idf: float) -> Bytes:
    """A row for each of `COLUMNS`, and a column for each candidate."""
    words, found = reading.grammar.words, reading.candidates
    count = found.groups.sizes
    capped = np.minimum(count, len(_LOGARITHMS)).astype(np.int16).repeat(count)
    around = np.maximum.reduceat(neighbours(found.uses, capped, words.size), found.groups.starts, 1)
    rows = [
        *_frequency(reading, weights, around[2:]),
        *_position_and_title(reading, weights),
        np.minimum(around[:2], count) * 255 // count,
        *_tfidf(reading, weights, highest_idf),
        *_use_in_text(reading, weights),
        *_form(reading, weights),
        *_document(reading),
        found.usage.T,
        words.lemmas.usage.take(found.first, axis=0).T,
        words.lemmas.usage.take(found.last, axis=0).T,
    ]
    return np.concatenate(rows, dtype=np.uint8, casting="unsafe")


def _log(*counts: NDArray[Any]) -> Bytes:
    logarithms: Bytes = _LOGARITHMS.take(counts, mode="clip")
    return logarithms


def _frequency(reading: Reading, weights: Weights, of_parts: NDArray[Any]) -> Rows:
    found = reading.candidates
    of_words = reading.grammar.words.count.take(weights.places)
    mean = (of_words * weights.is_inside).sum(0) // (found.last - found.first + 1)
    own = (found.groups.sizes, weights.whole_count)
    return [_log(*own, mean, of_words.min(0), of_words[0], of_words[-1], *of_parts)]


def _position_and_title(reading: Reading, weights: Weights) -> Rows:
    words, found = reading.grammar.words, reading.candidates
    groups, starts = found.groups, found.uses.first
    in_body = words.body_position.take(starts)
    in_headline = in_body < 0
    in_body[in_headline] = len(_LOGARITHMS)
    tallies = groups.tally(np.array([in_body < LEAD, in_headline, in_headline & weights.is_whole]))
    ends = words.position.take(starts.take([groups.starts, groups.starts + groups.sizes - 1]))
    word_is_there = (words.count_in_headline > 0).take(weights.places)
    share_there = (word_is_there & weights.is_inside).sum(0) * 255 // (found.last - found.first + 1)
    return [
        _log(ends[0], np.minimum.reduceat(in_body, groups.starts), tallies[0]),
        ends * 255 // words.sizes.take(found.document),
        tallies[1:] > 0,
        share_there[None],
        word_is_there[-1:],
    ]


def _tfidf(reading: Reading, weights: Weights, highest_idf: float) -> Rows:
    words, found = reading.grammar.words, reading.candidates
    idf = words.lemmas.idf.take(weights.places)
    mean = weights.idf / (found.last - found.first + 1)
    tfidf = weights.tf * mean
    top = np.full(len(words.sizes), 1e-9)
    np.maximum.at(top, found.document, tfidf)
    rows = np.array(
        [weights.tf, mean, idf.min(0), idf.max(0), tfidf, tfidf / top.take(found.document)]
    )
    # As shares of the highest IDF, they mean the same in a corpus of any size.
    rows[1:5] /= highest_idf or 1
    return [np.minimum(rows, 1) * 255]


def _use_in_text(reading: Reading, weights: Weights) -> Rows:
    """Shares of the candidate's uses."""
    words, found = reading.grammar.words, reading.candidates
    lemma, uses = words.lemma, found.uses
    to_the_left = map(before, (lemma.quote, lemma.bracket, words.is_number, lemma.title))
    endings = (words.has_apostrophe, words.is_locative, words.is_genitive, ~words.has_case)
    to_the_right = map(after, (lemma.comma, lemma.bracket, words.is_verb))
    flags = np.concatenate(
        [
            [uses.is_sound, weights.is_whole, found.is_short_form],
            words.at(uses.first, words.is_name, *to_the_left),
            words.at(uses.last, *endings, words.is_plural, words.is_possessed, *to_the_right),
        ]
    )
    return [found.groups.tally(flags) * (255 / found.groups.sizes)]


def _form(reading: Reading, weights: Weights) -> Rows:
    words, found, in_person = (
        reading.grammar.words,
        reading.candidates,
        reading.grammar.names.in_person,
    )
    lemma, size = words.lemma, found.last - found.first + 1
    kinds = (words.is_name, words.is_acronym, lemma.demonym, words.is_adj, words.is_verb)
    inner_case = words.has_case & (reading.grammar.joins | reading.grammar.of_names.joins)
    inside = (lemma.title, inner_case, ~words.is_term, words.is_vague, ~lemma.known)
    return [
        np.array([size, np.minimum(words.lemmas.letters.take(found.last), 20)]),
        size == _SIZES,
        words.at(found.first, in_person, words.is_adj),
        words.at(found.last, in_person, *kinds, words.is_guessed),
        words.at(weights.places, *inside).any(1),
    ]


def _document(reading: Reading) -> Rows:
    words = reading.grammar.words
    is_name = words.flags(words.is_name & words.is_sure)[0]
    names = np.add.reduceat(is_name, words.found.offsets[:-1], dtype=np.intp)
    rows = np.array([_log(words.sizes >> 2)[0], words.headline_length, names * 255 // words.sizes])
    return [rows.take(reading.candidates.document, axis=1)]
