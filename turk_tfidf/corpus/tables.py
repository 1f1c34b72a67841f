"""The tables that a corpus gives: scores, frequencies, forms, concordance and search results."""

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from ..errors import InputError, check_choice, check_positive
from ..scoring.ragged import Ints
from ..scoring.weighted import ScoreRows, Weighted, settled
from . import passages
from .collection import Collection
from .frames import frame, strings
from .search import Method

if TYPE_CHECKING:
    from pandas import DataFrame

_DOCUMENTS_AT_ONCE = 500


def score_columns(rows: ScoreRows) -> dict[str, Any]:
    numbers = {"count": rows.term_count, "df": rows.df, "tf": rows.tf, "idf": rows.idf}
    return {"term": strings(rows.terms, rows.term), **numbers, "score": rows.score}


def top_terms(weighted: Weighted, top: int | None) -> "DataFrame":
    """By the sum of their scores over all documents."""
    weights, vocabulary = weighted.weights, weighted.counts.vocabulary
    scores = np.bincount(weights.indices, weights.data, len(vocabulary)).astype(np.float64)
    totals = weighted.counts.totals
    best = np.lexsort((-totals, -settled(scores)))[:top]
    numbers = {"score": scores[best], "count": totals[best], "df": weighted.df[best]}
    return frame({"term": strings(vocabulary, best), **numbers})


def frequencies(corpus: Collection, top: int | None, forms: int) -> "DataFrame":
    counts = corpus.weighted.counts
    totals = counts.totals
    best = np.argsort(-totals, kind="stable")[:top]
    columns = {"term": strings(counts.vocabulary, best), "count": totals[best]}
    columns["df"] = counts.df[best]
    if forms:
        check_positive("forms", forms)
        found = corpus.all_words.forms(forms)
        terms = map(counts.vocabulary.__getitem__, best.tolist())
        columns["forms"] = strings([", ".join(found.get(term, ())) for term in terms])
    return frame(columns)


def forms(corpus: Collection, word: str) -> "DataFrame":
    term = corpus.lookup.feature(word, (1, 1))
    found = corpus.words(_having(corpus, [term]).tolist()).forms(None).get(term, {})
    return frame({"form": strings([*found]), "count": np.array([*found.values()], np.int64)})


def concordance(corpus: Collection, phrase: str, width: int, top: int | None) -> "DataFrame":
    terms = corpus.lookup.terms_of(phrase)
    if not terms:
        raise InputError(
            f"{phrase!r} gives no term: it is a stopword, a number or no word. To find "
            "stopwords, make the corpus with Analyzer(stopwords=None)."
        )
    candidates = _having(corpus, terms)
    rows: list[int] = []
    lines: dict[str, list[str]] = {"left": [], "word": [], "right": []}
    for first in range(0, len(candidates), _DOCUMENTS_AT_ONCE):
        some = candidates[first : first + _DOCUMENTS_AT_ONCE].tolist()
        for number, *parts in passages.concordance(
            corpus.contents(some), corpus.words(some), terms, width
        ):
            rows.append(some[number])
            for column, part in zip(lines.values(), parts, strict=True):
                column.append(part)
        if top is not None and len(rows) >= top:
            break
    ids = corpus.documents.take("id", np.array(rows[:top], np.intp))
    return frame({"id": ids, **{name: strings(parts[:top]) for name, parts in lines.items()}})


def search(
    corpus: Collection, query: str | Sequence[str], top: int, method: Method, snippets: bool
) -> "DataFrame":
    check_choice("method", method, get_args(Method))
    terms, index = corpus.lookup.query(query), corpus.index
    if method == "bm25":
        written = query if isinstance(query, str) else " ".join(query)
        rows, scores = index.bm25(terms, top, written)
    else:
        rows, scores = (index.cosine if method == "cosine" else index.plain_bm25)(terms, top)
    columns: dict[str, Any] = {**corpus.documents.describe(rows), "score": scores}
    if snippets:
        some = rows.tolist()
        found = passages.snippets(corpus.contents(some), corpus.words(some), set(terms))
        columns["snippet"] = strings(found)
    return frame(columns)


def _having(corpus: Collection, terms: list[str]) -> Ints:
    """The documents that have all of the terms."""
    columns = [column for column in map(corpus.terms.column, terms) if column is not None]
    if len(columns) < len(terms):
        return np.empty(0, np.intp)
    return reduce(np.intersect1d, (corpus.terms.postings(column)[0] for column in columns))
