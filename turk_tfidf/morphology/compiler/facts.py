"""zeyrek's conditions as bit masks.

A *fact* is a test that holds for a whole word: something about its stem, or that some suffix has
been seen. Facts would multiply the automaton's states by thousands, so they travel as bits.
"""

from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

from zeyrek import conditions

from .graph import atoms, state_names

ABOUT_THE_STEM = (
    conditions.HasRootAttribute,
    conditions.DictionaryItemIs,
    conditions.DictionaryItemIsAny,
    conditions.SecondaryPosIs,
    conditions.RootSurfaceIs,
    conditions.RootSurfaceIsAny,
)
ONCE_SEEN = (conditions.ContainsMorpheme, conditions.ContainsMorphemeSequence)

# The facts that must hold, and those that must not.
Guard = tuple[int, int]


@cache
def distinct_atoms() -> dict[str, Any]:
    return {
        identity(atom): atom
        for state in state_names()
        for edge in state.outgoing
        for atom in atoms(edge.condition)
    }


@cache
def identity(atom: Any) -> str:
    """The same for two atoms that make the same test."""
    return f"{type(atom).__name__}{vars(atom)}"


@cache
def fact_bits() -> dict[str, int]:
    facts = [
        n for n, atom in distinct_atoms().items() if isinstance(atom, ABOUT_THE_STEM + ONCE_SEEN)
    ]
    return {name: 1 << place for place, name in enumerate(facts)}


@cache
def _facts_of_kind(kinds: tuple[type, ...]) -> list[tuple[Any, int]]:
    every = distinct_atoms()
    return [(every[n], bit) for n, bit in fact_bits().items() if isinstance(every[n], kinds)]


def facts_of_stem(stem: Any) -> int:
    path = SimpleNamespace(dict_item=stem.dict_item, stem_transition=stem)
    return sum(bit for atom, bit in _facts_of_kind(ABOUT_THE_STEM) if atom.accept(path))


def facts_of_last_step(path: Any) -> int:
    """What becomes true with the last morpheme of `path`."""
    found = 0
    for atom, bit in _facts_of_kind(ONCE_SEEN):
        reach = len(atom.morphemes) if isinstance(atom, conditions.ContainsMorphemeSequence) else 1
        if atom.accept(SimpleNamespace(transitions=path.transitions[-reach:])):
            found |= bit
    return found


def guards(condition: Any, holds: Callable[[Any], bool], wanted: bool = True) -> list[Guard]:
    """The ways in which `condition` can come out as `wanted`; `holds` decides all but facts."""
    if condition is None:
        return [(0, 0)]
    if isinstance(condition, conditions.NotCondition):
        return guards(condition.condition, holds, not wanted)
    if isinstance(condition, conditions.CombinedCondition):
        parts = [guards(part, holds, wanted) for part in condition.conditions]
        if (condition.operator == "AND") != wanted:
            either = [guard for part in parts for guard in part]
            return [(0, 0)] if (0, 0) in either else either
        both = [(0, 0)]
        for part in parts:
            both = [(a | c, b | d) for a, b in both for c, d in part if not (a | c) & (b | d)]
        return both
    if bit := fact_bits().get(identity(condition)):
        return [(bit, 0) if wanted else (0, bit)]
    return [(0, 0)] if holds(condition) == wanted else []
