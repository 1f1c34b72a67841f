"""Terms as they are written: their places in the text, and their spellings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..analysis.analyzer import Analyzer
from ..analysis.encoded import EncodedTerms
from ..scoring.counts import concatenate, renumber
from ..scoring.ragged import Ints, owners
from ..scoring.weighted import best_of_each_row
from ..text.cleaning import clean

# A full annotation takes several times the memory of what is kept from it.
_DOCUMENTS_AT_ONCE = 2000


@dataclass(frozen=True)
class WrittenTerms:
    """Each array has one item for each of `terms.ids`."""

    terms: EncodedTerms
    written: EncodedTerms
    start: Ints
    end: Ints
    # Whether only spaces stand between this term and the one before.
    follows: NDArray[np.bool_]

    @classmethod
    def of_texts(cls, analyzer: Analyzer, texts: Sequence[str]) -> "WrittenTerms":
        parts = [
            cls._annotated(analyzer, texts[first : first + _DOCUMENTS_AT_ONCE])
            for first in range(0, max(len(texts), 1), _DOCUMENTS_AT_ONCE)
        ]
        return cls(
            concatenate([part.terms for part in parts]),
            concatenate([part.written for part in parts]),
            np.concatenate([part.start for part in parts]),
            np.concatenate([part.end for part in parts]),
            np.concatenate([part.follows for part in parts]),
        )

    @classmethod
    def _annotated(cls, analyzer: Analyzer, texts: Sequence[str]) -> "WrittenTerms":
        found = analyzer.annotate(texts)
        terms, places = found.terms(), found.is_term.nonzero()[0]
        forms = found.form[places].astype(np.int32)
        return cls(
            terms,
            EncodedTerms.from_numbers(forms, terms.offsets, found.forms),
            found.start[places].astype(np.int32),
            found.end[places].astype(np.int32),
            np.diff(places, prepend=-2) == 1,
        )

    @classmethod
    def of_terms(cls, encoded: EncodedTerms, rows: Sequence[int]) -> "WrittenTerms":
        """For documents that were given as terms, whose text is those terms with spaces between."""
        terms = EncodedTerms.from_lists(
            map(encoded.vocabulary.__getitem__, encoded.ids[start:end].tolist())
            for start, end in (encoded.offsets[row : row + 2] for row in rows)
        )
        widths = np.array([len(term) for term in terms.vocabulary], np.int64)[terms.ids]
        start = (widths + 1).cumsum() - widths - 1
        start -= start[terms.offsets[owners(terms.offsets)]]
        return cls(terms, terms, start, start + widths, start > 0)

    def spellings(self) -> tuple[Ints, list[str]]:
        """Each word as a reader sees it, with one kind of apostrophe and no invisible letters."""
        numbers, names = renumber([clean(form, entities=True) for form in self.written.vocabulary])
        return numbers[self.written.ids], names

    def forms(self, top: int | None) -> dict[str, dict[str, int]]:
        """For each term, its `top` spellings and their counts, the most frequent first."""
        numbers, names = self.spellings()
        width = max(len(names), 1)
        pairs, counts = np.unique(self.terms.ids * np.int64(width) + numbers, return_counts=True)
        terms, spellings = np.divmod(pairs, width)
        offsets = terms.searchsorted(np.arange(len(self.terms.vocabulary) + 1))
        best = best_of_each_row(offsets, counts.astype(np.float64), counts, top)
        found: dict[str, dict[str, int]] = {term: {} for term in self.terms.vocabulary}
        for term, spelling, count in np.stack([terms, spellings, counts], 1)[best].tolist():
            found[self.terms.vocabulary[term]][names[spelling]] = count
        return found
