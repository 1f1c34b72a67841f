"""What the ranker sees of each candidate: a row of bytes, none of which names a word."""

import numpy as np

from ..morphology import tags
from . import vocabulary
from .arrays import Bytes, Indices, after, before, counts_between
from .reading import Reading
from .usage import PHRASE_COLUMNS, WORD_COLUMNS
from .weights import Weights, neighbours

# A table, so that no processor's own logarithm can change a rank.
_LOGARITHMS = np.rint(36 * np.log1p(np.arange(1100))).astype(np.uint8)

_SHARES = (
    "name", "sound", "whole", "apostrophe", "locative", "genitive", "nominative", "plural",
    "possessed", "quoted", "in_brackets", "before_comma", "before_bracket", "before_verb",
    "after_number", "after_title", "short_form",
)  # fmt: skip
# The features under the headings of an explanation, in the order of their columns.
GROUPS = {
    "frequency": (
        "count", "whole_count", "share_of_top", "mean_word_count", "least_word_count",
        "first_word_count", "last_word_count",
    ),
    "tf-idf": ("mean_idf", "least_idf", "most_idf", "tfidf", "tfidf_of_top"),
    "position": ("first_place", "first_in_body", "first_share", "last_share", "in_lead"),
    "title": (
        "in_headline", "whole_in_headline", "words_in_headline", "last_word_in_headline",
    ),
    "cohesion": ("longer_to_left", "longer_to_right", "prefix_count", "suffix_count"),
    "form": (
        "words", "one_word", "two_words", "three_words", "letters", "person", "ends_in_person",
        "has_title", "acronym", "ends_in_name", "starts_with_adjective", "ends_in_adjective",
        "verbal_noun", "guessed", "has_case_inside", "has_other_tokens", "vague", "new_words",
    ),
    "use in the text": _SHARES,
    "use in news": (
        *(f"phrase_{name}" for name in PHRASE_COLUMNS),
        *(f"first_word_{name}" for name in WORD_COLUMNS),
        *(f"last_word_{name}" for name in WORD_COLUMNS),
    ),
    "document": ("length", "headline_length", "density_of_names"),
}  # fmt: skip
NAMES = tuple(name for names in GROUPS.values() for name in names)
_COMPUTED = tuple(name for name in NAMES if name not in GROUPS["use in news"] + _SHARES)
COLUMNS = _COMPUTED + _SHARES + GROUPS["use in news"]


def _log(counts: Indices) -> Bytes:
    return _LOGARITHMS.take(counts, mode="clip")


def features(reading: Reading, weights: Weights, highest_idf: float) -> Bytes:
    """A column for each candidate, and a row for each of `COLUMNS`."""
    grammar, found = reading.grammar, reading.candidates
    words, names, uses = grammar.words, grammar.names, found.uses
    first, last, count = weights.first, weights.last, uses.sizes
    size = last - first + 1
    whole = weights.is_whole
    in_headline = words.in_headline.take(found.first)
    body_place = words.body_position.take(found.first)

    classes = words.lemmas.classes
    previous, following = before(classes).take(found.first), after(classes).take(found.last)
    case = words.case.take(found.last)
    flags = np.array(
        [
            words.is_name.take(found.first),
            found.is_sound,
            whole,
            words.has_apostrophe.take(found.last),
            case == tags.LOCATIVE,
            case == tags.GENITIVE,
            case == 0,
            words.is_plural.take(found.last),
            words.is_possessed.take(found.last),
            previous & vocabulary.QUOTE != 0,
            previous & vocabulary.BRACKET != 0,
            following & vocabulary.COMMA != 0,
            following & vocabulary.BRACKET != 0,
            words.is_verb.take(found.last + 1),
            words.is_number.take(found.first - 1),
            previous & vocabulary.TITLE != 0,
            found.is_short_form,
            in_headline,
            in_headline & whole,
            ~in_headline & (body_place < 50),
        ]
    )
    sums = np.add.reduceat(flags, uses.starts, axis=1, dtype=np.int32)
    around = np.maximum.reduceat(
        neighbours(found, np.minimum(count, 1000).astype(np.int16).repeat(count), len(classes)),
        uses.starts,
        axis=1,
    )

    length = words.sizes.take(found.document)
    first_place = words.position.take(found.first.take(uses.starts))
    last_place = words.position.take(found.first.take(uses.starts + count - 1))
    word_counts = words.count.take(weights.places)
    scale = 255 / max(highest_idf, 1e-9)
    idf = words.lemmas.idf.take(weights.places)
    mean_idf = weights.idf / size
    tfidf = weights.tf * mean_idf
    top_tfidf = np.zeros(len(words.sizes)) + 1e-9
    np.maximum.at(top_tfidf, found.document, tfidf)
    name_count = np.add.reduceat(
        words.is_name & words.is_sure, words.found.offsets[:-1], dtype=np.intp
    )
    inside = (
        names.is_title,
        words.has_case,
        ~words.found.is_term,
        words.count_in_headline > 0,
        words.has(vocabulary.VAGUE),
        ~words.is_known,
    )
    titles, cases, others, in_title, vague, unknown = counts_between(
        inside, first, last + 1
    ).astype(np.intp)

    computed = {
        "count": _log(count),
        "whole_count": _log(sums[2]),
        "share_of_top": np.minimum(weights.tf, 1) * 255,
        "mean_word_count": _log((word_counts * weights.is_inside).sum(0) // size),
        "least_word_count": _log(word_counts.min(0)),
        "first_word_count": _log(word_counts[0]),
        "last_word_count": _log(word_counts[-1]),
        "mean_idf": mean_idf * scale,
        "least_idf": idf.min(0) * scale,
        "most_idf": idf.max(0) * scale,
        "tfidf": np.minimum(tfidf * scale, 255),
        "tfidf_of_top": tfidf / top_tfidf.take(found.document) * 255,
        "first_place": _log(first_place),
        "first_in_body": _log(
            np.minimum.reduceat(
                np.where(in_headline, length.repeat(count), body_place), uses.starts
            )
        ),
        "first_share": first_place * 255 // length,
        "last_share": last_place * 255 // length,
        "in_lead": _log(sums[-1]),
        "in_headline": sums[-3] > 0,
        "whole_in_headline": sums[-2] > 0,
        "words_in_headline": in_title * 255 // size,
        "last_word_in_headline": words.count_in_headline.take(last) > 0,
        "longer_to_left": np.minimum(around[0] / count, 1) * 255,
        "longer_to_right": np.minimum(around[1] / count, 1) * 255,
        "prefix_count": _log(around[2]),
        "suffix_count": _log(around[3]),
        "words": size,
        "one_word": size == 1,
        "two_words": size == 2,
        "three_words": size == 3,
        "letters": _log(words.lemmas.letters.take(last)),
        "person": names.in_person.take(first) & names.in_person.take(last),
        "ends_in_person": names.in_person.take(last),
        "has_title": titles > 0,
        "acronym": words.is_acronym.take(last),
        "ends_in_name": words.is_name.take(last),
        "starts_with_adjective": words.pos.take(first) == tags.ADJ,
        "ends_in_adjective": words.pos.take(last) == tags.ADJ,
        "verbal_noun": words.is_verb.take(last),
        "guessed": words.found.tag.take(last) & tags.GUESSED != 0,
        "has_case_inside": cases > words.has_case.take(last),
        "has_other_tokens": others > 0,
        "vague": vague > 0,
        "new_words": unknown * 255 // size,
        "length": _log(length >> 2),
        "headline_length": words.headline_length.take(found.document),
        "density_of_names": (name_count * 255 // words.sizes).take(found.document),
    }
    usage = words.lemmas.usage
    return np.concatenate(
        [
            np.array([computed[name] for name in _COMPUTED], np.float32),
            sums[: len(_SHARES)] * 255 // count,
            found.usage.T,
            usage.take(first, axis=0).T,
            usage.take(last, axis=0).T,
        ],
        dtype=np.uint8,
        casting="unsafe",
    )
