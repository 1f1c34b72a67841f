"""Numbers, marks and noise give no terms, but have a reading for their neighbours' sake."""

from functools import cache

from ..morphology import tags
from ..morphology.endings import Endings
from ..morphology.reading import Reading
from ..text import kinds

# Before the lemma of what is no word, which keeps it from any word's.
NOT_A_WORD = " "

# Marks that context treats alike.
_SENTENCE_ENDS = (".…", "!?", "\n", ":", "\"'“”«»„")
_MARK_CLASSES = (*_SENTENCE_ENDS, ",;", "([", ")]")
_CLASS_OF = {mark: marks for marks in _MARK_CLASSES for mark in marks}


def describe(plain: str, kind: int, endings: Endings) -> tuple[int, Reading]:
    """The shape and the one reading of a cleaned piece."""
    if kind in (kinds.NUMBER, kinds.WORD):
        return tags.NUMBER_SHAPE, number_reading(plain.partition("'")[2], endings)
    if kind == kinds.BLANK:
        return tags.BLANK_SHAPE, _reading("", tags.X)
    if kind == kinds.NOISE:
        return tags.MARK_SHAPE, _reading("@", tags.X)
    # An emoji stands where an exclamation mark would.
    marks = _CLASS_OF.get({kinds.LINE_END: "\n", kinds.EMOJI: "!"}.get(kind, plain[:1]))
    if marks is None:
        return tags.MARK_SHAPE, _reading("-", tags.PUNCT)
    # Each class gets a tag of its own, from the fields that a mark has no use for.
    tag = tags.PUNCT | (_MARK_CLASSES.index(marks) + 1) * tags.FINITE
    shape = tags.SENTENCE_END_SHAPE if marks in _SENTENCE_ENDS else tags.MARK_SHAPE
    return shape, _reading(marks[0], tag)


def number_reading(ending: str, endings: Endings) -> Reading:
    return _reading("0", tags.NUM | endings[ending[:20]].tag & tags.CASE)


@cache
def _reading(name: str, tag: int) -> Reading:
    reading = Reading()
    reading.take_tag(tag)
    reading.name(NOT_A_WORD + name)
    return reading
