"""From each document's score to the first results."""

from typing import NamedTuple

import numpy as np

from ...scoring.ragged import Indices
from ...scoring.weighted import settled
from ...scoring.weighting import Floats
from ..words import Flags


class Ranking(NamedTuple):
    rows: Indices
    scores: Floats


class Scope(NamedTuple):
    """The documents that may be results, and whether one needs a score above zero as well."""

    allowed: Flags | None = None
    needs_score: bool = True


def best(scores: Floats, top: int, scope: Scope) -> Ranking:
    """The highest scores. Of equal ones, the earlier document comes first."""
    if scope.allowed is not None:
        rows = (scope.allowed & (scores > 0) if scope.needs_score else scope.allowed).nonzero()[0]
    else:
        # Selection is slow on many small scores, and the winners are usually near the highest.
        rows = (scores > scores.max(initial=0) / 3).nonzero()[0]
        if len(rows) < top:
            rows = (scores > 0).nonzero()[0]
    found = settled(scores[rows])
    if len(rows) > 4 * top:
        kept = found >= np.partition(found, -top)[-top]
        rows, found = rows[kept], found[kept]
    rows = rows[(-found).argsort(kind="stable")[:top]]
    return Ranking(rows, scores[rows])
