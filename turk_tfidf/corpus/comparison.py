"""What sets a group of documents apart from the rest, and which terms keep each other's company."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from ..errors import InputError, check_choice
from ..scoring.counts import Counts
from ..scoring.ragged import owners
from ..scoring.weighted import best_of_each_row, settled
from ..scoring.weighting import Floats
from ..text.casing import casefold
from ..text.cleaning import clean
from .frames import column, frame, strings
from .written import WrittenTerms

if TYPE_CHECKING:
    from pandas import DataFrame

Contrast = Literal["log-odds", "log-likelihood"]
Association = Literal["log-likelihood", "pmi", "log-dice"]
# The prior of the log-odds weighs as much as this many terms drawn from all groups together.
PRIOR_TERMS = 500


def compare(
    counts: Counts, groups: Sequence[Any], method: Contrast, top: int | None
) -> "DataFrame":
    """The terms that each group uses more than the others do. None is in no group."""
    check_choice("method", method, get_args(Contrast))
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
    overall = np.bincount(table.indices, here).astype(np.float64)[table.indices]
    measure = log_odds if method == "log-odds" else log_likelihood
    scores = measure(here, sizes[group], overall, sizes.sum())
    best = best_of_each_row(table.indptr, scores, table.data, top)
    best = best[here[best] * sizes.sum() > overall[best] * sizes[group[best]]]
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


def unified(groups: Sequence[Any]) -> list[Any]:
    """One group for "Spor", "spor" and "spor ", under its commonest spelling; so for 1 and "1"."""
    spellings: dict[str, Counter[Any]] = defaultdict(Counter)
    for name, count in Counter(groups).items():
        spellings[_group_key(name)][" ".join(name.split()) if isinstance(name, str) else name] += (
            count
        )
    usual = {key: counts.most_common(1)[0][0] for key, counts in spellings.items() if key}
    names = {name: usual.get(_group_key(name)) for name in set(groups)}
    return [names[name] for name in groups]


def _group_key(name: Any) -> str:
    return "" if name is None else casefold(" ".join(clean(str(name)).split()))


def group_members(groups: Sequence[Any]) -> tuple[list[Any], csr_matrix]:
    """The groups in order, and a groups × documents matrix of who belongs where."""
    distinct = [name for name in dict.fromkeys(groups) if name not in (None, "")]
    names = sorted(distinct, key=None if len(set(map(type, distinct))) == 1 else str)
    numbers = {name: number for number, name in enumerate(names)}
    number = np.array([numbers.get(name, -1) for name in groups], np.int64)
    rows = np.flatnonzero(number >= 0)
    ones = np.ones(len(rows), np.int64)
    return names, csr_matrix((ones, (number[rows], rows)), (len(names), len(groups)))


def log_odds(count: Floats, size: Floats, overall: Floats, total: float) -> Floats:
    """The z-score of the log-odds ratio between a group and the rest, under a Dirichlet prior.

    A term occurs `count` times in the group's `size` terms, and `overall` in all `total` terms.
    """
    prior = PRIOR_TERMS * overall / max(total, 1)
    inside, outside = count + prior, overall - count + prior
    # The floors matter only when the whole corpus is one term, where the odds are infinite.
    odds_inside = inside / np.maximum(size + PRIOR_TERMS - inside, 1e-9)
    odds_outside = outside / np.maximum(total - size + PRIOR_TERMS - outside, 1e-9)
    scores: Floats = np.log(odds_inside / odds_outside) / np.sqrt(1 / inside + 1 / outside)
    return scores


def log_likelihood(
    both: NDArray[Any], first: NDArray[Any], second: NDArray[Any], total: float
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


def collocations(
    words: WrittenTerms, method: Association, min_count: int, top: int | None
) -> "DataFrame":
    """Pairs of terms with nothing but spaces between them, more often than chance would have it."""
    check_choice("method", method, get_args(Association))
    ids, vocabulary = words.terms.ids, words.terms.vocabulary
    at, width = np.flatnonzero(words.follows[1:]), max(len(vocabulary), 1)
    keys = ids[at].astype(np.int64) * width + ids[at + 1]
    pairs, counts = np.unique(keys, return_counts=True)
    left, right = np.divmod(pairs, width)
    uses = np.bincount(ids, minlength=width).astype(np.float64)
    total = uses.sum()
    kept = (counts >= min_count) & (counts * total > uses[left] * uses[right]) & (left != right)
    pairs, counts, left, right = pairs[kept], counts[kept], left[kept], right[kept]
    if method == "pmi":
        scores = np.log2(counts * total / (uses[left] * uses[right]))
    elif method == "log-dice":
        scores = 14 + np.log2(2 * counts / (uses[left] + uses[right]))
    else:
        scores = log_likelihood(counts, uses[left], uses[right], total)
    best = np.lexsort((-counts, -settled(scores)))[:top]

    shown = np.isin(keys, pairs[best])
    numbers, spellings = words.spellings()
    written = numbers[at[shown]].astype(np.int64) * len(spellings) + numbers[at[shown] + 1]
    usual = _most_common(keys[shown], written)
    phrases = [
        " ".join(spellings[part] for part in divmod(usual[pair], len(spellings)))
        for pair in pairs[best].tolist()
    ]
    return frame(
        {
            "phrase": strings(phrases),
            "first": strings(vocabulary, left[best]),
            "second": strings(vocabulary, right[best]),
            "count": counts[best].astype(np.int64),
            "score": scores[best],
        }
    )


def _most_common(keys: NDArray[Any], values: NDArray[Any]) -> dict[int, int]:
    """The value that goes with each key most often; the first seen of equals."""
    pairs, first, counts = np.unique(
        np.stack([keys, values], axis=1), axis=0, return_index=True, return_counts=True
    )
    return dict(pairs[np.lexsort((-first, counts))].tolist())
