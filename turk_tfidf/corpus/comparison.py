"""What sets a group of documents apart from the rest."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ..errors import InputError, check_choice
from ..scoring.counts import Counts
from ..scoring.ragged import owners
from ..scoring.weighted import best_of_each_row
from ..scoring.weighting import Floats
from .frames import column, frame, strings
from .groups import group_members

if TYPE_CHECKING:
    from pandas import DataFrame

Contrast = Literal["log-odds", "log-likelihood"]
Against = Literal["rest", "earlier"]
# The prior of the log-odds weighs as much as this many terms drawn from all groups together.
PRIOR_TERMS = 500


def compare(
    counts: Counts,
    groups: Sequence[Any],
    method: Contrast,
    top: int | None,
    against: Against = "rest",
) -> "DataFrame":
    """The terms that each group uses more than the others do. None is in no group."""
    check_choice("method", method, get_args(Contrast))
    check_choice("against", against, get_args(Against))
    names, members = group_members(groups)
    if len(names) < 2:
        raise InputError(
            f"A comparison needs two groups or more, but the documents fall into {len(names)}. "
            "Choose another column, or a shorter period."
        )
    table = (members @ counts.matrix).tocsr().sorted_indices()
    spread = (members @ counts.matrix.sign()).tocsr().sorted_indices()
    group, here = owners(table.indptr), table.data.astype(np.float64)
    sizes = np.bincount(group, here, len(names)).astype(np.float64)
    # Both of these count the group itself too.
    if against == "rest":
        overall = np.bincount(table.indices, here).astype(np.float64)[table.indices]
        total = np.full(len(here), sizes.sum())
    else:
        overall, total = _sums_so_far(table), sizes.cumsum()[group]
    measure = log_odds if method == "log-odds" else log_likelihood
    scores = measure(here, sizes[group], overall, total)
    best = best_of_each_row(table.indptr, scores, table.data, top)
    best = best[here[best] * total[best] > overall[best] * sizes[group[best]]]
    return frame(
        {
            "group": column(names).take(group[best]),
            "term": strings(counts.vocabulary, table.indices[best]),
            "score": scores[best],
            "count": table.data[best],
            "count_elsewhere": (overall - here)[best].astype(np.int64),
            "documents": spread.data[best],
        }
    )


def _sums_so_far(table: csr_matrix) -> Floats:
    """For each stored count, its sum with those above it in its column."""
    running, sums = np.zeros(table.shape[1]), np.zeros(table.nnz)
    for start, end in pairwise(table.indptr.tolist()):
        running[table.indices[start:end]] += table.data[start:end]
        sums[start:end] = running[table.indices[start:end]]
    return sums


def log_odds(count: Floats, size: Floats, overall: Floats, total: Floats | float) -> Floats:
    """The z-score of the log-odds ratio between a group and the rest, under a Dirichlet prior.

    A term occurs `count` times in the group's `size` terms, and `overall` in all `total` terms.
    """
    prior = PRIOR_TERMS * overall / np.maximum(total, 1)
    inside, outside = count + prior, overall - count + prior
    # The floors matter only when the whole corpus is one term, where the odds are infinite.
    odds_inside = inside / np.maximum(size + PRIOR_TERMS - inside, 1e-9)
    odds_outside = outside / np.maximum(total - size + PRIOR_TERMS - outside, 1e-9)
    scores: Floats = np.log(odds_inside / odds_outside) / np.sqrt(1 / inside + 1 / outside)
    return scores


def log_likelihood(
    both: NDArray[Any], first: NDArray[Any], second: NDArray[Any], total: Floats | float
) -> Floats:
    """G² of a 2 × 2 table from one cell and its margins; negative where the cell falls short."""
    cells = [
        (both, first, second),
        (first - both, first, total - second),
        (second - both, total - first, second),
        (total - first - second + both, total - first, total - second),
    ]
    g2 = sum(
        2 * seen * np.log(np.maximum(seen * total, 1) / np.maximum(row * col, 1))
        for seen, row, col in cells
    )
    scores: Floats = np.sign(both * total - first * second) * g2
    return scores
