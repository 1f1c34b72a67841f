"""TF-IDF over a stream: one pass to count document frequencies, and one to weigh with them."""

import json
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..analysis.analyzer import Analyzer
from ..errors import InputError
from ..files.documents import Document
from ..files.sources import PathLike
from ..files.writers.base import Row, Shape, to_json
from ..scoring.counts import Counts, owners
from ..scoring.frequencies import DocumentFrequencies
from ..scoring.lookup import terms_of
from ..scoring.weighted import Weighted, best_of_each_row
from ..scoring.weighting import Weighting, check_positive
from .run import Run
from .tasks import contents, laid_out

# A table, the path of a saved one, "background" or "input".
Table = DocumentFrequencies | PathLike

_COLUMNS = ("term", "count", "max_count", "N", "df", "tf", "idf", "score")

log = logging.getLogger("turk_tfidf")


@dataclass(frozen=True)
class CountFrequencies:
    analyzer: Analyzer

    def encode(self, documents: list[Document]) -> bytes:
        table = DocumentFrequencies().add(self.analyzer.encode(contents(documents)))
        return to_json([table.documents, table.tokens, table.df])


def add_up(parts: Iterable[bytes], total: DocumentFrequencies) -> DocumentFrequencies:
    shard = DocumentFrequencies(total.settings)
    for part in parts:
        shard.documents, shard.tokens, shard.df = json.loads(part)
        total.merge(shard)
    return total


def empty_or_copy(table: Table | None, analyzer: Analyzer) -> DocumentFrequencies:
    """A table to add to. One that another analyzer counted is refused here, before any work."""
    total = DocumentFrequencies(analyzer.settings())
    return total if table is None else total.merge(_opened(table))


def _opened(table: Table) -> DocumentFrequencies:
    if isinstance(table, DocumentFrequencies):
        return table
    if table == "background":
        return DocumentFrequencies.background()
    return DocumentFrequencies.load(table)


def reference(idf: Table, run: Run, analyzer: Analyzer) -> DocumentFrequencies:
    """The table that N and df come from. For "input", this is the run's first pass."""
    if idf != "input":
        return DocumentFrequencies.of(_opened(idf), analyzer)
    table = add_up(run.preview(CountFrequencies(analyzer)), empty_or_copy(None, analyzer))
    if table.documents == 1:
        log.warning(
            "With one document, N = df = 1, so log(N / df) is 0 for every term. Add documents, "
            "or take the IDF from Turkish news with --idf background."
        )
    return table


@dataclass(frozen=True)
class Scores:
    analyzer: Analyzer
    table: DocumentFrequencies
    weighting: Weighting
    term: str | None
    top: int | None

    @classmethod
    def planned(
        cls,
        analyzer: Analyzer,
        idf: Table,
        weighting: Weighting | str | None,
        word: str | None,
        top: int | None,
    ) -> Callable[[Run], "Scores"]:
        """Checks the options now, and not after a pass over the input."""
        formula = Weighting.of(weighting)
        if top is not None:
            check_positive("top", top)

        def task(run: Run) -> Scores:
            table = reference(idf, run, analyzer)
            term = None if word is None else _term_for(word, table, analyzer)
            return cls(analyzer, table, formula, term, top)

        return task

    def results(self, documents: Sequence[Document], shape: Shape) -> list[list[Row]]:
        counts = Counts.of(self.analyzer.encode(contents(documents)))
        weighted = Weighted(counts, self.weighting, self.table)
        matrix, scores = weighted.rows, weighted.weights.data
        if self.term is None:
            places = best_of_each_row(matrix.indptr, scores, matrix.data, self.top)
        else:
            places = np.flatnonzero(matrix.indices == counts.column(self.term))
        owner, columns = owners(matrix.indptr), matrix.indices[places]
        most = np.zeros(len(documents), matrix.dtype)
        np.maximum.at(most, owner, matrix.data)
        numbers = (
            np.array(counts.vocabulary, object)[columns],
            matrix.data[places],
            most[owner[places]],
            np.full(len(places), self.table.documents),
            weighted.df[columns],
            self.weighting.term_frequencies(matrix, weighted.mean_length)[places],
            weighted.idf[columns],
            scores[places],
        )
        cells = zip(*(column.tolist() for column in numbers), strict=True)
        rows = [dict(zip(_COLUMNS, row, strict=True)) for row in cells]
        bounds = pairwise(owner[places].searchsorted(np.arange(len(documents) + 1)).tolist())
        absent = self._absent()
        return [
            laid_out(
                "scores",
                rows[start:end] or [row | {"max_count": top_count} for row in absent],
                _COLUMNS,
                shape,
            )
            for (start, end), top_count in zip(bounds, most.tolist(), strict=True)
        ]

    def _absent(self) -> list[Row]:
        """The one term's row in a document that lacks it."""
        if self.term is None:
            return []
        idf = float(self.table.idf([self.term], self.weighting)[0])
        row = (self.term, 0, 0, self.table.documents, self.table.df[self.term], 0.0, idf, 0.0)
        return [dict(zip(_COLUMNS, row, strict=True))]


def _term_for(word: str, table: DocumentFrequencies, analyzer: Analyzer) -> str:
    terms = terms_of(word, analyzer, table.df.__contains__)
    if len(terms) != 1:
        cause = f"gives {len(terms)} terms" if terms else "is a stopword, or no word at all"
        raise InputError(f'"{word}" {cause}. Give one word that is a term.')
    return terms[0]
