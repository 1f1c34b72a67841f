"""The suffix automaton: which chains of suffixes spell the letters after a stem."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..text.casing import without_turkish_letters
from . import tags

# The start state of a noun whose sound we do not know, such as a foreign name.
LOOSE = "loose"
UNSEEN_ARC = -12.0


class Arc(NamedTuple):
    """One written suffix or, with no surface, the end of the word.

    The label names the morpheme before and the morphemes passed: "A3pl>Pnon+Loc". The arc is open
    to a word that has all facts in `need` and none in `forbid`, and adds `facts` to them.
    """

    surface: str
    label: str
    need: int
    forbid: int
    facts: int
    target: int


# A chain of arcs to the end of a word. A plain tuple, because a corpus makes many thousands:
#   need, forbid  the facts that the stem must and must not have
#   score         the log probability of the suffixes
#   keep, put     their effect on the stem's tag
#   spelling      their letters, with the Turkish ones
#   after_word    how many letters follow the last derivation that makes a word, or -1
#   arcs          (surface, label) pairs
Ending = tuple[int, int, float, int, int, str, int, tuple[tuple[str, str], ...]]


def morphemes(label: str) -> list[str]:
    return [name for name in label.partition(">")[2].rstrip(".").split("+") if name]


@cache
def _meaning(label: str) -> tuple[int, int, bool]:
    passed = morphemes(label)
    return *tags.effect(passed), bool(passed) and passed[-1] in tags.WORD_MAKING


class Automaton:
    """Reads letters as typed on a foreign keyboard, so that one walk also finds the repairs."""

    def __init__(
        self,
        arcs_of: Callable[[int], Sequence[Any]],
        starts: Mapping[str, int],
        weights: Mapping[str, float],
    ) -> None:
        self.starts = starts
        self._arcs_of = arcs_of
        self._weights = weights
        self._arcs_by_letter = cache(self._unpack)
        # Bounded, as each unknown word of a stream brings a tail for each of its letters.
        self.endings = lru_cache(1 << 16)(self._walk)

    def _unpack(self, state: int) -> dict[str, list[tuple[str, list[Any]]]]:
        by_surface: dict[str, list[Any]] = {}
        for arc in self._arcs_of(state):
            weighted = (*arc, self._weights.get(arc[1], UNSEEN_ARC), *_meaning(arc[1]))
            by_surface.setdefault(without_turkish_letters(arc[0]), []).append(weighted)
        by_letter: dict[str, list[tuple[str, list[Any]]]] = {}
        for typed, arcs in by_surface.items():
            by_letter.setdefault(typed[:1], []).append((typed, arcs))
        return by_letter

    def _walk(self, state: int, tail: str) -> tuple[Ending, ...]:
        """Every way from `state` to the end of a word over `tail`. Call it as `endings`."""
        found: list[Ending] = []
        for typed, arcs in self._arcs_by_letter(state).get(tail[:1], ()):
            if not tail.startswith(typed):
                continue
            rest = tail[len(typed) :]
            for surface, label, need, forbid, facts, target, score, keep, put, makes_word in arcs:
                if not surface:
                    found.append((need, forbid, score, keep, put, "", -1, (("", label),)))
                    continue
                for need2, forbid2, score2, keep2, put2, spelling, after, chain in self.endings(
                    target, rest
                ):
                    if not forbid2 & facts:
                        found.append((
                            need | need2 & ~facts,
                            forbid | forbid2,
                            score + score2,
                            keep & keep2,
                            put & keep2 | put2,
                            surface + spelling,
                            len(rest) if makes_word and after < 0 else after,
                            ((surface, label), *chain),
                        ))  # fmt: skip
        return tuple(found)
