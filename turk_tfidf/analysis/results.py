# cython: boundscheck=False, wraparound=False
"""The pipeline's tokens in the shapes that the analyzer's methods give."""

from ..morphology import layout, tags
from ..morphology.layout import Int32, Int64, Rows, TokenRow
from ..morphology.reading import Gloss
from .pipeline import Pipeline
from .token import FeatureSource, Token

_new_tuple = tuple.__new__
_set_attribute = object.__setattr__


def terms(pipeline: Pipeline, text: str) -> list[str]:
    return _lemmas(pipeline, text, False)


def lemmas(pipeline: Pipeline, text: str) -> list[str]:
    return _lemmas(pipeline, text, True)


def _lemmas(pipeline: Pipeline, text: str, keeps_stopwords: bool) -> list[str]:
    pipeline.analyse_alone(text, False)
    found = []
    for at in range(pipeline.token_count):
        row = pipeline.tokens[at]
        if row.is_listed if keeps_stopwords else row.is_term:
            found.append(pipeline.cache.lemmas[row.lemma])
    return found


def tokens(pipeline: Pipeline, text: str, source: FeatureSource) -> list[Token]:
    pipeline.analyse_alone(text, True)
    found, pos_names = [], tags.POS_NAMES
    # Tokens cannot be changed, so they can share their attributes.
    by_rank = [{"_reader": source, "_rank": rank} for rank in range(layout.MOST_READINGS)]
    for at in range(pipeline.token_count):
        row = pipeline.tokens[at]
        if not row.is_listed:
            continue
        start, end = row.start, row.start + row.width
        lemma, pos = pipeline.cache.lemmas[row.lemma], pos_names[row.tag & tags.POS]
        if not row.is_word:
            pos = "NUM" if row.shape == tags.NUMBER_SHAPE else "SYM"
        token = _new_tuple(Token, (text[start:end], start, end, lemma, pos, not row.is_term))
        if row.is_word:
            attributes = by_rank[row.rank]
            if pipeline.was_repaired:
                attributes = attributes | {"_word": pipeline.text[start:end]}
            _set_attribute(token, "__dict__", attributes)
        found.append(token)
    return found


def readings(
    pipeline: Pipeline, text: str, source: FeatureSource
) -> list[tuple[Token, list[Gloss]]]:
    found = tokens(pipeline, text, source)
    glosses: list[list[Gloss]] = []
    for at in range(pipeline.token_count):
        row = pipeline.tokens[at]
        if row.is_word:
            weighed = pipeline.cache.glosses(row.form).copy()
            weighed.insert(0, weighed.pop(row.rank))
            glosses.append(weighed)
        elif row.is_listed:
            token = found[len(glosses)]
            glosses.append([Gloss(token.lemma, token.pos, "", 0.0)])
    return list(zip(found, glosses, strict=True))


def encoded(pipeline: Pipeline, texts: list[str]) -> tuple[memoryview, memoryview]:
    """The lemma number of each term, and where each document's begin and end among those."""
    numbers: Rows[Int32] = layout.new_rows(Int32, 0)
    offsets: Rows[Int64] = layout.new_rows(Int64, len(texts) + 1)
    count: int = 0
    for document in range(len(texts)):
        pipeline.analyse_alone(texts[document], False)
        while count + pipeline.token_count > len(numbers):
            numbers = layout.with_room(Int32, numbers)
        for at in range(pipeline.token_count):
            numbers[count] = pipeline.tokens[at].lemma
            count += pipeline.tokens[at].is_term
        offsets[document + 1] = count
    return layout.bytes_of(numbers), layout.bytes_of(offsets)


def annotated(pipeline: Pipeline, texts: list[str]) -> tuple[memoryview, memoryview]:
    """The row of each token, and where each document's begin and end among those."""
    offsets: Rows[Int64] = layout.new_rows(Int64, len(texts) + 1)
    pipeline.token_count = 0
    for document in range(len(texts)):
        pipeline.analyse(texts[document], True)
        offsets[document + 1] = pipeline.token_count
    rows = layout.bytes_of(pipeline.tokens)
    pipeline.tokens = layout.new_rows(TokenRow, 0)
    return rows, layout.bytes_of(offsets)
