"""Each document's best candidates, without near-duplicates."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Indices
from .finding import Findings
from .statistics import PhraseStatistics
from .tag_list import AS_NAME


def select(
    findings: Findings,
    statistics: PhraseStatistics,
    scores: NDArray[Any],
    allowed: Flags,
    top: int | None,
) -> tuple[Indices, list[int]]:
    """The winners, best first in each document, and the bounds of each document's winners."""
    words, found = findings.grammar.words, findings.candidates
    # Candidates are in an order that the document alone decides, so ties fall the same way.
    order = np.lexsort((-scores, found.document))
    order = order[allowed.take(order)]
    bounds = found.document.take(order).searchsorted(np.arange(len(words.sizes) + 1))
    families = _families(findings)
    firsts, ends = found.first.take(order).tolist(), (found.last.take(order) + 1).tolist()
    has_own_life = _has_own_life(findings, statistics).take(order).tolist()

    winners: list[int] = []
    winner_bounds = [0]
    for start, stop in pairwise(bounds.tolist()):
        taken: list[tuple[set[int], bool]] = []
        seen: set[int] = set()
        for at in range(start, stop):
            phrase = set(families[firsts[at] : ends[at]]), has_own_life[at]
            if seen.isdisjoint(phrase[0]) or not _repeats(*phrase, taken):
                winners.append(at)
                taken.append(phrase)
                if len(taken) == top:
                    break
                seen |= phrase[0]
        winner_bounds.append(len(winners))
    return order.take(winners), winner_bounds


def is_fragment(findings: Findings, statistics: PhraseStatistics) -> Flags:
    """A word that is only ever inside one phrase: the faiz of "faiz oranı"."""
    words, found = findings.grammar.words, findings.candidates
    count = found.groups.sizes
    is_inside: Flags = statistics.longer_counts.max(0) >= count
    is_place = words.at(found.last, findings.grammar.names.stands_alone)[0]
    is_inside &= (statistics.size == 1) & ~(is_place | findings.is_listed)
    return is_inside


def _families(findings: Findings) -> list[int]:
    """Equal for words that say the same, and apart for Ordu, the city, and ordu, the army."""
    words = findings.grammar.words
    lemma = words.lemma
    is_homograph = (
        words.is_name & lemma.at_times_with_apostrophe & ~(lemma.proper | words.is_possessed)
    )
    families: list[int] = (
        words.lemmas.family + AS_NAME * words.flags(is_homograph)[0, : words.size]
    ).tolist()
    return families


def _has_own_life(findings: Findings, statistics: PhraseStatistics) -> Flags:
    """Whether a word still says something beside a phrase that holds it.

    A place does once it stands on its own (Van, Van Gölü), and a common word if it keeps doing so.
    Any other part of a name never does, unless it is one of the newsroom's tags.
    """
    words, names, found = findings.grammar.words, findings.grammar.names, findings.candidates
    is_place, is_name = words.at(found.last, names.stands_alone | words.is_acronym, words.is_name)
    is_own = np.where(is_place, statistics.whole_count > 0, (statistics.whole_count > 1) & ~is_name)
    has_own_life: Flags = is_own & (statistics.size == 1) | findings.is_listed
    return has_own_life


def _repeats(words: set[int], has_own_life: bool, taken: list[tuple[set[int], bool]]) -> bool:
    for others, other_has_own_life in taken:
        shared = len(words & others)
        if shared == len(words):
            if shared == len(others) or not has_own_life:
                return True
        elif shared == len(others):
            if not other_has_own_life:
                return True
        elif shared > 1 and 3 * shared >= 2 * min(len(words), len(others)):
            return True
    return False
