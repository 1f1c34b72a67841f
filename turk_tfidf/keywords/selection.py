"""Each document's best candidates, without near-duplicates."""

import os
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Indices
from .reading import Reading
from .weights import Weights

MODE = os.environ.get("MODE", "")


def select(
    reading: Reading, weights: Weights, scores: NDArray[np.float64], allowed: Flags, top: int
) -> tuple[Indices, list[int]]:
    """The winners, best first in each document, and the bounds of each document's winners."""
    words, found = reading.grammar.words, reading.candidates
    # Candidates are in an order that the document alone decides, so ties fall the same way.
    order = np.lexsort((-scores, found.document))
    order = order[allowed.take(order)]
    bounds = found.document.take(order).searchsorted(np.arange(len(words.sizes) + 1))
    families = words.lemmas.family.tolist()
    firsts, ends = weights.first.take(order).tolist(), (weights.last.take(order) + 1).tolist()
    alone = (
        (
            np.minimum(weights.whole_count, 3) * 2
            + (reading.grammar.names.stands_alone | words.is_acronym).take(weights.last)
            * (weights.first == weights.last)
        )
        .take(order)
        .tolist()
    )

    winners: list[int] = []
    document_ends = [0]
    for start, stop in pairwise(bounds.tolist()):
        taken: list[tuple[set[int], int]] = []
        seen: set[int] = set()
        for at in range(start, stop):
            own = set(families[firsts[at] : ends[at]])
            if seen.isdisjoint(own) or not any(_repeats(own, alone[at], *other) for other in taken):
                winners.append(at)
                taken.append((own, alone[at]))
                if len(taken) == top:
                    break
                seen |= own
        document_ends.append(len(winners))
    return order.take(winners), document_ends


def _repeats(one, one_alone, other, other_alone) -> bool:
    if len(one) > len(other):
        one, other, one_alone, other_alone = other, one, other_alone, one_alone
    if MODE == "none":
        return one == other
    shared = len(one & other)
    if shared == len(one):
        if MODE == "strict":
            return True
        if len(other) == shared:
            return True
        if MODE == "own1":
            return one_alone < 2
        if MODE == "own2s":
            return one_alone < 3 or len(one) > 1
        if MODE == "own3":
            return one_alone < 6 and one_alone not in (3, 5)
        return one_alone < 3
    return shared >= 2 and shared * 3 >= 2 * len(one)
