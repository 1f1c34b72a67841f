"""A word of a text, as users get it."""

from typing import NamedTuple


class Token(NamedTuple):
    """A word, at `text[start:end]`. `pos` is its Universal Dependencies tag.

    `is_stop` says that it gives no term: it is a stopword, or its part of speech is filtered out.
    """

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    is_stop: bool
