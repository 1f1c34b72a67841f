"""A word of a text, as users get it."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol


class FeatureSource(Protocol):
    def word_features(self, word: str, rank: int, /) -> Mapping[str, str]: ...


class _Fields(NamedTuple):
    text: str
    start: int
    end: int
    lemma: str
    pos: str
    is_stop: bool


class Token(_Fields):
    """A word, at `text[start:end]`. `pos` is its Universal Dependencies tag.

    `is_stop` says that it gives no term: it is a stopword, or its part of speech is filtered out.
    """

    # Few callers ask for features, so a token holds only the way to them: who read it, which of
    # its readings won, and the word as it was read, if that is not its text.
    _reader: FeatureSource | None = None
    _rank = 0
    _word = ""

    @property
    def features(self) -> dict[str, str]:
        """Those of Universal Dependencies: {"Polarity": "Neg", "Tense": "Past", ...}."""
        if self._reader is None:
            return {}
        return dict(self._reader.word_features(self._word or self.text, self._rank))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A token cannot be changed. Use token._replace({name}=...).")
