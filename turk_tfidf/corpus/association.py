"""Which terms keep each other's company: side by side, or in one document or sentence."""

from typing import TYPE_CHECKING, Literal, get_args

import numpy as np
from scipy.sparse import csr_matrix, triu

from ..errors import check_choice
from ..scoring.counts import Counts
from ..scoring.ragged import Ints
from ..scoring.weighted import settled
from ..scoring.weighting import Floats
from .comparison import log_likelihood
from .finder import Finder
from .frames import frame, strings
from .words import SENTENCE, SPACE, Flags

if TYPE_CHECKING:
    from pandas import DataFrame

Association = Literal["log-likelihood", "pmi", "log-dice"]
Within = Literal["document", "sentence"]


def _strength(method: Association, both: Ints, first: Ints, second: Ints, total: float) -> Floats:
    check_choice("method", method, get_args(Association))
    a, b = first.astype(np.float64), second.astype(np.float64)
    if method == "log-likelihood":
        return log_likelihood(both.astype(np.float64), a, b, total)
    scores: Floats = (
        np.log2(both * total / (a * b)) if method == "pmi" else 14 + np.log2(2 * both / (a + b))
    )
    return scores


def _senses(finder: Finder) -> tuple[Ints, Flags]:
    """Each word's sense, and whether it counts: as a term, or as the negation of one."""
    counts = finder.entries.is_term | finder.negates[finder.sense_of]
    return finder.sense_of[finder.ids], counts[finder.ids]


def collocations(
    finder: Finder, method: Association, min_count: int, top: int | None
) -> "DataFrame":
    """Pairs that stand as a phrase does, more often than chance would have it."""
    (senses, counted), width = _senses(finder), max(2 * len(finder.lemmas), 1)
    # A negation closes its phrase, so it starts no pair.
    opens = finder.entries.is_term[finder.ids[:-1]]
    at = np.flatnonzero(opens & counted[1:] & (finder.gaps[1:] == SPACE))
    keys = senses[at].astype(np.int64) * width + senses[at + 1]
    pairs, counts = np.unique(keys, return_counts=True)
    left, right = np.divmod(pairs, width)
    uses = np.bincount(senses[counted], minlength=width)
    total = float(uses.sum())
    kept = (counts >= min_count) & (counts * total > uses[left] * uses[right]) & (left != right)
    pairs, counts, left, right = pairs[kept], counts[kept], left[kept], right[kept]
    scores = _strength(method, counts, uses[left], uses[right], total)
    best = np.lexsort((-counts, -settled(scores)))[:top]
    shown = np.isin(keys, pairs[best])
    usual = _usual_spellings(finder, keys[shown], at[shown])
    return frame(
        {
            "phrase": strings([usual[pair] for pair in pairs[best].tolist()]),
            "first": strings([*map(finder.name, left[best].tolist())]),
            "second": strings([*map(finder.name, right[best].tolist())]),
            "count": counts[best].astype(np.int64),
            "score": scores[best],
        }
    )


def _usual_spellings(finder: Finder, pairs: Ints, places: Ints) -> dict[int, str]:
    """How each pair is written most often; the first seen of equals."""
    written = finder.entries.written
    spellings = finder.ids[places].astype(np.int64) * len(written) + finder.ids[places + 1]
    _, first, counts = np.unique(spellings, return_index=True, return_counts=True)
    order = first[np.lexsort((-first, counts))]
    usual = dict(zip(pairs[order].tolist(), spellings[order].tolist(), strict=True))
    return {
        pair: " ".join(written[entry] for entry in divmod(spelling, len(written)))
        for pair, spelling in usual.items()
    }


def terms_in(finder: Finder, within: Within) -> Counts:
    """A row for each document or sentence. A negated verb is a term of its own."""
    check_choice("within", within, get_args(Within))
    starts = finder.offsets
    if within == "sentence":
        starts = np.append((finder.gaps >= SENTENCE).nonzero()[0], len(finder.ids))
    at = finder.entries.is_term[finder.ids].nonzero()[0]
    shape = len(starts) - 1, 2 * len(finder.lemmas)
    parts = np.ones(len(at), np.int32), finder.sense_of[finder.ids[at]], at.searchsorted(starts)
    counts = Counts.named(csr_matrix(parts, shape), [*map(finder.name, range(shape[1]))])
    return counts.select(counts.df.nonzero()[0])


def cooccurrences(
    counts: Counts, nodes: int, method: Association, min_count: int, top: int | None
) -> "DataFrame":
    """Edges between the `nodes` most widespread columns, weighted by the rows that have both."""
    counts = counts.select(np.sort(np.argsort(-counts.df, kind="stable")[:nodes]))
    present, df = counts.matrix.sign().astype(np.int64), counts.df
    edges = triu(present.T @ present, 1).tocoo()
    kept = edges.data >= min_count
    source, target, weight = edges.row[kept], edges.col[kept], edges.data[kept]
    scores = _strength(method, weight, df[source], df[target], float(present.shape[0]))
    best = np.lexsort((target, source, -weight, -settled(scores)))[:top]
    return frame(
        {
            "Source": strings(counts.vocabulary, source[best]),
            "Target": strings(counts.vocabulary, target[best]),
            "Type": strings(["Undirected"] * len(best)),
            "Weight": weight[best],
            "score": scores[best],
        }
    )
