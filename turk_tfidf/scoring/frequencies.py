"""In how many documents each term occurs: all that IDF needs, without the documents."""

import logging
import os
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from itertools import repeat
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ..analysis.encoded import EncodedTerms
from ..data import model_version
from ..errors import InputError
from ..files import saved
from .weighting import Floats, Weighting

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

BACKGROUND = Path(__file__).parent.parent / "data" / "background.df"
_KIND, _VERSION = "document-frequency table", 1
_VALUES = ("settings", "model", "documents", "tokens")


class DocumentFrequencies:
    """A table that grows batch by batch, in memory that follows the vocabulary alone.

    `settings` are those of the analyzer that made the terms (`Analyzer.settings()`).
    """

    _origin: saved.Origin | None = None

    def __init__(self, settings: dict[str, Any] | None = None) -> None:
        self.settings = settings
        self.model = model_version()
        self.documents = 0
        self.tokens = 0
        self.df: Counter[str] = Counter()

    def add(self, batch: EncodedTerms) -> Self:
        """Count these documents too."""
        df = np.diff(_counts(batch).indptr)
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

    def weigh(self, batch: EncodedTerms, weighting: Weighting | str | None = None) -> "csr_matrix":
        """The batch's weights under this table's IDF. Columns follow `batch.vocabulary`."""
        idf = self.idf(batch.vocabulary, weighting)
        return Weighting.of(weighting).weigh(_counts(batch).tocsr(), idf, self.mean_length)

    def parts(self) -> tuple[dict[str, Any], saved.Arrays]:
        """The table as a saved file holds it."""
        terms = sorted(self.df)
        values = {name: getattr(self, name) for name in _VALUES}
        return values, {"table": saved.pack([terms, self.lookup(terms).tolist()])}

    @classmethod
    def from_parts(cls, values: dict[str, Any], arrays: saved.Arrays) -> Self:
        table = cls(values["settings"] and dict(values["settings"]))
        table.model = values["model"]
        table.documents, table.tokens = index(values["documents"]), index(values["tokens"])
        terms, df = saved.unpack(arrays["table"])
        least, most = min(df, default=0), max(df, default=0)
        if set(map(type, df)) - {int} or not 0 <= least <= most <= table.documents < 2**63:
            raise ValueError("a df is out of range")
        table.df.update(dict(zip(terms, df, strict=True)))
        return table

    def save(self, path: str | os.PathLike[str]) -> None:
        save = partial(saved.save, path, _KIND, _VERSION, *self.parts())
        if origin := saved.update(path, self._origin, self.documents, save):
            self._origin = origin

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        origin = saved.Origin.of(path)
        with saved.load(path, _KIND, _VERSION) as parts:
            table = cls.from_parts(*parts)
        table._origin = origin._replace(documents=table.documents)
        if table.model != model_version():
            logging.getLogger("turk_tfidf").warning(
                f"{path}: counted with another lemma model, so a few terms may not match. "
                "Count it again for exact weights."
            )
        return table

    @staticmethod
    def background() -> "DocumentFrequencies":
        """The shipped table, counted in Turkish news. Each call gives a copy of its own."""
        shipped = _background()
        return DocumentFrequencies(shipped.settings).merge(shipped)


def _counts(batch: EncodedTerms) -> Any:
    # Imported here: looking terms up, as keywords do, should not wait for SciPy.
    from .counts import count_terms

    return count_terms(batch)


@cache
def _background() -> DocumentFrequencies:
    with saved.load(BACKGROUND, _KIND, _VERSION) as parts:
        return DocumentFrequencies.from_parts(*parts)
