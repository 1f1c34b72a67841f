"""TF-IDF over a stream: one pass to count document frequencies, and one to weigh with them."""

import json
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..analysis.analyzer import Analyzer
from ..corpus.lookup import terms_of
from ..errors import InputError, check_positive
from ..files.documents import Document
from ..files.writers.base import Row, Shape, to_json
from ..scoring.counts import Counts
from ..scoring.frequencies import DocumentFrequencies
from ..scoring.idf import LONE_DOCUMENT, IdfSource, reference, table_of
from ..scoring.weighted import Weighted
from ..scoring.weighting import Weighting
from .run import Run
from .tasks import contents, laid_out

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


def empty_or_copy(table: IdfSource | None, analyzer: Analyzer) -> DocumentFrequencies:
    """A table to add to. One that another analyzer counted is refused here, before any work."""
    total = DocumentFrequencies(analyzer.settings())
    return total if table is None else total.merge(table_of(table, "add_to"))


def count_input(run: Run, analyzer: Analyzer) -> DocumentFrequencies:
    """The run's first pass."""
    table = add_up(run.preview(CountFrequencies(analyzer)), empty_or_copy(None, analyzer))
    if table.documents == 1:
        log.warning(LONE_DOCUMENT)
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
        idf: IdfSource,
        weighting: Weighting | str | None,
        word: str | None,
        top: int | None,
    ) -> Callable[[Run], "Scores"]:
        """Checks the options now, and not after a pass over the input."""
        formula = Weighting.of(weighting)
        if top is not None:
            check_positive("top", top)

        def task(run: Run) -> Scores:
            table = reference(idf, analyzer) or count_input(run, analyzer)
            term = None if word is None else _term_for(word, table, analyzer)
            return cls(analyzer, table, formula, term, top)

        return task

    def results(self, documents: Sequence[Document], shape: Shape) -> list[list[Row]]:
        counts = Counts.of(self.analyzer.encode(contents(documents)))
        weighted = Weighted(counts, self.weighting, self.table)
        found = weighted.best(self.top) if self.term is None else weighted.of_term(self.term)
        numbers = (
            np.array(found.terms, object)[found.term],
            found.term_count,
            found.max_count,
            np.full(len(found.term), weighted.documents),
            found.df,
            found.tf,
            found.idf,
            found.score,
        )
        cells = zip(*(column.tolist() for column in numbers), strict=True)
        rows = [dict(zip(_COLUMNS, row, strict=True)) for row in cells]
        bounds = pairwise(found.document.searchsorted(np.arange(len(documents) + 1)).tolist())
        return [laid_out("scores", rows[start:end], _COLUMNS, shape) for start, end in bounds]


def _term_for(word: str, table: DocumentFrequencies, analyzer: Analyzer) -> str:
    terms = terms_of(word, analyzer, table.df.__contains__)
    if len(terms) != 1:
        cause = f"gives {len(terms)} terms" if terms else "is a stopword, or no word at all"
        raise InputError(f'"{word}" {cause}. Give one word that is a term.')
    return terms[0]
