"""Every token of many documents as arrays: what keywords, snippets and concordances work on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..morphology.forms import NUMBER_LOOK
from .encoded import EncodedTerms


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
    # See morphology/tags.py, and the looks in morphology/forms.py.
    tag: NDArray[np.uint16]
    look: NDArray[np.uint8]
    # False for stopwords, for parts of speech that are filtered out, and for all but words.
    is_term: NDArray[np.bool_]
    # These two are the analyzer's own lists: they hold more than this text, in no fixed order.
    forms: list[str]
    lemmas: list[str]

    @property
    def is_word(self) -> NDArray[np.bool_]:
        return self.look < NUMBER_LOOK

    def terms(self) -> EncodedTerms:
        """Its ids stand for the tokens that are `is_term`, in order."""
        places = self.is_term.nonzero()[0]
        return EncodedTerms.from_numbers(
            self.lemma[places], places.searchsorted(self.offsets), self.lemmas
        )
