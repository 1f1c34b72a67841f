"""Every token of many documents as arrays: what keywords, snippets and concordances work on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..morphology.layout import TokenRow
from .encoded import EncodedTerms

_TOKEN_ROW = np.dtype(TokenRow)


@dataclass(frozen=True)
class Annotation:
    """Words, numbers and marks in text order. Document `d` is `offsets[d]:offsets[d + 1]`.

    Each document ends in a line end of its own, so a word's neighbours never leave its document.
    """

    offsets: NDArray[np.int64]
    # Where the token stands in its document's text.
    start: NDArray[np.int64]
    end: NDArray[np.int64]
    # An index into `forms`: the token as written.
    form: NDArray[np.intp]
    # An index into `lemmas`. Those of non-words start with a space: " 0", " .", " ,", " \n".
    lemma: NDArray[np.intc]
    # See morphology/tags.py for both.
    tag: NDArray[np.uint16]
    shape: NDArray[np.uint8]
    is_word: NDArray[np.bool_]
    # False for stopwords, for parts of speech that are filtered out, and for all but words
    # and the numbers and emoji that the analyzer keeps.
    is_term: NDArray[np.bool_]
    # These two are the analyzer's own lists: they hold more than this text, in no fixed order.
    forms: list[str]
    lemmas: list[str]

    @classmethod
    def from_rows(
        cls, tokens: memoryview, offsets: memoryview, forms: list[str], lemmas: list[str]
    ) -> "Annotation":
        bounds = np.frombuffer(offsets, np.int64)
        rows = np.frombuffer(tokens, _TOKEN_ROW, bounds[-1])
        return cls(
            bounds,
            rows["start"].copy(),
            rows["start"] + rows["width"],
            rows["form"].astype(np.intp),
            rows["lemma"].copy(),
            rows["tag"].copy(),
            rows["shape"].astype(np.uint8),
            rows["is_word"].astype(bool),
            rows["is_term"].astype(bool),
            forms,
            lemmas,
        )

    def terms(self) -> EncodedTerms:
        """Its ids stand for the tokens that are `is_term`, in order."""
        places = self.is_term.nonzero()[0]
        return EncodedTerms.from_numbers(
            self.lemma[places], places.searchsorted(self.offsets), self.lemmas
        )
