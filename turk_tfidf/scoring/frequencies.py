"""In how many documents each term occurs: all that IDF needs, without the documents."""

import os
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ..encoded import EncodedTerms
from ..errors import InputError
from ..files import saved
from .counts import count_terms
from .weighting import Floats, Weighting

BACKGROUND = Path(__file__).parent.parent / "data" / "background.df"
_KIND, _VERSION = "document-frequency table", 1


class DocumentFrequencies:
    """A table that grows batch by batch, in memory that follows the vocabulary alone.

    `settings` are those of the analyzer that made the terms (`Analyzer.settings()`).
    """

    def __init__(self, settings: dict[str, Any] | None = None) -> None:
        self.settings = settings
        self.documents = 0
        self.tokens = 0
        self.df: Counter[str] = Counter()

    def add(self, batch: EncodedTerms) -> Self:
        """Count these documents too."""
        df = np.diff(count_terms(batch).indptr)
        self.df.update(dict(zip(batch.vocabulary, df.tolist(), strict=True)))
        self.documents += len(batch.offsets) - 1
        self.tokens += len(batch.ids)
        return self

    def merge(self, other: "DocumentFrequencies") -> Self:
        """Count the documents of another table too."""
        if other.settings != self.settings:
            raise InputError(
                "These tables were counted with different analyzer settings, so their terms do "
                "not match. Count both with the same analyzer."
            )
        self.df.update(other.df)
        self.documents += other.documents
        self.tokens += other.tokens
        return self

    def lookup(self, terms: Iterable[str]) -> NDArray[np.int64]:
        """Each term's df; 0 for a term in no document."""
        return np.fromiter(map(self.df.get, terms, repeat(0)), np.int64)

    def idf(self, terms: Iterable[str], weighting: Weighting | str | None = None) -> Floats:
        return Weighting.of(weighting).inverse_frequencies(self.lookup(terms), self.documents)

    @property
    def mean_length(self) -> float:
        return self.tokens / max(self.documents, 1)

    def weigh(self, batch: EncodedTerms, weighting: Weighting | str | None = None) -> csr_matrix:
        """The batch's weights under this table's IDF. Columns follow `batch.vocabulary`."""
        idf = self.idf(batch.vocabulary, weighting)
        return Weighting.of(weighting).weigh(count_terms(batch).tocsr(), idf, self.mean_length)

    def save(self, path: str | os.PathLike[str]) -> None:
        terms = sorted(self.df)
        values = {"settings": self.settings, "documents": self.documents, "tokens": self.tokens}
        arrays = {"terms": saved.pack(terms), "df": saved.pack(self.lookup(terms).tolist())}
        saved.save(path, _KIND, _VERSION, values, arrays)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        with saved.load(path, _KIND, _VERSION) as (values, arrays):
            table = cls(values["settings"])
            table.documents, table.tokens = values["documents"], values["tokens"]
            terms, df = saved.unpack(arrays["terms"]), saved.unpack(arrays["df"])
            table.df.update(dict(zip(terms, df, strict=True)))
        return table

    @staticmethod
    def background() -> "DocumentFrequencies":
        """The shipped table, counted in Turkish news. Each call gives a copy of its own."""
        shipped = _background()
        return DocumentFrequencies(shipped.settings).merge(shipped)


@cache
def _background() -> DocumentFrequencies:
    return DocumentFrequencies.load(BACKGROUND)
