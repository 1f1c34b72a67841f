"""`Series.turkish`: a whole column at once, with its index and its missing values kept."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

import numpy as np
import pandas as pd

from ..analysis.analyzer import Analyzer
from ..corpus.frames import strings
from ..errors import InputError, check_choice
from ..files.values import as_texts
from ..keywords import KeywordExtractor
from ..names.finder import Kind, finder_for
from ..scoring.idf import analyzer_for


class TurkishAccessor:
    def __init__(self, series: pd.Series) -> None:
        self._series = series

    def terms(self, *, analyzer: Analyzer | None = None) -> pd.Series:
        """Each text's terms, as a list."""
        return self._like_input(_objects(self._terms(analyzer)))

    def clean(self, *, analyzer: Analyzer | None = None) -> pd.Series:
        """Each text's terms, with spaces between."""
        return self._like_input(strings(list(map(" ".join, self._terms(analyzer)))))

    def keywords(
        self, top: int | None = 10, *, titles: Iterable[str | None] | None = None, **options: Any
    ) -> pd.Series:
        """Each text's keywords, as a list of phrases. Takes the options of `KeywordExtractor`.

        A Series of `titles` is matched by its index.
        """
        extractor = KeywordExtractor(top, **options)
        found = extractor.extract(as_texts(self._series), self._aligned(titles))
        phrases = [[keyword.phrase for keyword in keywords] for keywords in found]
        return self._like_input(_objects(phrases))

    def entities(
        self,
        kind: Kind | None = None,
        *,
        titles: Iterable[str | None] | None = None,
        analyzer: Analyzer | None = None,
    ) -> pd.Series:
        """Each text's names, as a list: all of them, or those of one `kind`."""
        if kind is not None:
            check_choice("kind", kind, get_args(Kind))
        found = finder_for(analyzer).find(as_texts(self._series), self._aligned(titles))
        names = [[it.name for it in entities if kind in (None, it.kind)] for entities in found]
        return self._like_input(_objects(names))

    def _aligned(self, titles: Iterable[str | None] | None) -> Iterable[str | None] | None:
        if isinstance(titles, pd.Series) and not titles.index.equals(self._series.index):
            if not (titles.index.is_unique and self._series.index.isin(titles.index).all()):
                raise InputError("titles has another index. Take both columns from one table.")
            titles = titles.reindex(self._series.index)
        return titles

    def _terms(self, analyzer: Analyzer | None) -> list[list[str]]:
        return analyzer_for(None, analyzer).encode(as_texts(self._series)).to_lists()

    def _like_input(self, values: Any) -> pd.Series:
        result = pd.Series(values, self._series.index, name=self._series.name)
        return result.where(self._series.notna().to_numpy())


def _objects(lists: Sequence[list[str]]) -> Any:
    """One list a cell, even when all have the same length."""
    return np.fromiter(lists, object, len(lists))
