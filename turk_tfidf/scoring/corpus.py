"""`Corpus`: one object for everything that is asked of a collection of documents."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from scipy.sparse import csr_matrix

from ..analyzer import Analyzer, default_analyzer
from ..errors import InputError
from . import comparison, passages, storage
from .collection import Collection
from .counts import Features, check_positive
from .documents import columns_of
from .frames import frame, labelled, strings
from .frequencies import DocumentFrequencies
from .periods import Period, periods
from .search import Method, Ranking
from .weighted import Explanation, Weighted
from .weighting import Weighting

if TYPE_CHECKING:
    from pandas import DataFrame

Texts = Iterable[str | None] | Iterable[Sequence[str]]
PathLike = str | os.PathLike[str]
_OPTIONS = ("analyzer", "weighting", "idf", "ngram_range", "min_df", "max_df", "max_features")
LONE_DOCUMENT = (
    "With one document, N = df = 1, so every IDF and every score is 0. Add documents, or take "
    'the IDF from Turkish news with idf="background".'
)


class Corpus:
    """Documents, their terms and their weights. By default, score = TF × IDF, where

        TF  = the term's count ÷ the count of the document's most frequent term
        IDF = log10(N ÷ df)

    `texts` are strings, or lists of ready terms. A missing text is an empty document. `columns`
    holds anything else to compare by, such as dates. `idf` takes N and df from elsewhere: a
    `DocumentFrequencies`, or "background" for Turkish news. The last four options mean what they
    do in scikit-learn.
    """

    def __init__(
        self,
        texts: Texts,
        *,
        ids: Iterable[Any] | None = None,
        titles: Iterable[str | None] | None = None,
        labels: Iterable[Any] | None = None,
        columns: Mapping[str, Iterable[Any]] | None = None,
        analyzer: Analyzer | None = None,
        weighting: Weighting | str | None = None,
        idf: DocumentFrequencies | Literal["background"] | None = None,
        ngram_range: tuple[int, int] = (1, 1),
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
    ) -> None:
        features = Features(
            ngram_range=ngram_range, min_df=min_df, max_df=max_df, max_features=max_features
        )
        analyzer = analyzer or default_analyzer()
        self._data = Collection(analyzer, Weighting.of(weighting), features, idf)
        self.add(texts, ids=ids, titles=titles, labels=labels, columns=columns)
        self._data.weighted  # noqa: B018  (counted now, so that wrong options fail here)

    @classmethod
    def read(cls, path: PathLike | Iterable[PathLike], **options: Any) -> Self:
        """From files or folders. Takes the options of `Corpus` and those of `read_documents`."""
        from ..files import read_documents

        own = {name: options.pop(name) for name in _OPTIONS if name in options}
        return cls(**columns_of(read_documents(path, **options)), **own)

    @classmethod
    def from_dataframe(
        cls,
        table: "DataFrame",
        text: str = "text",
        *,
        id: str | None = None,
        title: str | None = None,
        label: str | None = None,
        **options: Any,
    ) -> Self:
        """From the named columns. Ids default to the index. Other columns can be compared by."""
        for name in (text, id, title, label):
            if name is not None and list(table.columns).count(name) != 1:
                known = ", ".join(map(repr, table.columns))
                raise InputError(f"The table needs one column {name!r}, but has {known}.")
        if id is None and not table.index.is_unique:
            raise InputError("The table's index repeats. Call reset_index(), or choose id=.")
        roles = ("id", "title", "label")
        return cls(
            table[text].tolist(),
            ids=table.index if id is None else table[id],
            titles=None if title is None else table[title],
            labels=None if label is None else table[label],
            columns={str(n): v for n, v in table.items() if n != text and n not in roles},
            **options,
        )

    def add(
        self,
        texts: Texts,
        *,
        ids: Iterable[Any] | None = None,
        titles: Iterable[str | None] | None = None,
        labels: Iterable[Any] | None = None,
        columns: Mapping[str, Iterable[Any]] | None = None,
    ) -> Self:
        """Add documents. Only they are analysed, and all weights follow."""
        fields = {"id": ids, "title": titles, "label": labels}
        self._data.add(texts, {**(columns or {}), **{n: v for n, v in fields.items() if v is not None}})
        return self

    def save(self, path: PathLike) -> None:
        """Write the texts, terms, search index and settings to one file."""
        storage.write(path, self._data)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Open a saved corpus by memory map.

        If it was saved under another lemma model, its texts are analysed again, with a warning,
        so that documents and queries agree.
        """
        corpus = cls.__new__(cls)
        corpus._data = storage.read(path)
        return corpus

    def __len__(self) -> int:
        return len(self._data.documents)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} documents and {len(self.vocabulary):,} terms>"
