"""Unfold zeyrek's suffix graph into a finite automaton whose arcs spell whole suffixes.

A state is a place in the graph, the little of its history that later edges can ask about, and the
sounds before it. Empty edges are folded into the next suffix, and equal states are merged.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from zeyrek import conditions
from zeyrek.attributes import PhoneticAttribute

from .facts import distinct_atoms, facts_of_last_step, guards
from .graph import atoms, must_go_on, price_of, private_graph, sounds_of, state_names

Sounds = frozenset[Any]

# The start state of a noun whose sound we do not know, such as a foreign name.
LOOSE = "loose"


class Arc(NamedTuple):
    """One written suffix or, with no surface, the end of the word; `label` is as in a `Suffix`.

    It is open to a word that has all facts in `need` and none in `forbid`, and adds `facts`.
    """

    surface: str
    label: str
    need: int
    forbid: int
    facts: int
    price: float  # beside its label's weight
    target: int


_UNREAD_SOUNDS = {
    PhoneticAttribute[name]
    for name in (
        "FirstLetterVowel", "FirstLetterConsonant", "HasNoVowel", "LastLetterVoicelessStop",
        "LastLetterDropped", "UnModifiedPronoun",
    )
}  # fmt: skip
_ABOUT_GROUPS = (
    conditions.LastDerivationIs,
    conditions.LastDerivationIsAny,
    conditions.CurrentGroupContainsAny,
    conditions.PreviousGroupContains,
    conditions.PreviousGroupContainsMorpheme,
    conditions.NoSurfaceAfterDerivation,
    conditions.HasAnySuffixSurface,
)
_ABOUT_SEQUENCES = (conditions.HasTailSequence, conditions.ContainsMorphemeSequence)
_ABOUT_THE_LAST_STEP = (
    conditions.PreviousMorphemeIs,
    conditions.PreviousMorphemeIsAny,
    conditions.PreviousStateIs,
    conditions.PreviousStateIsNot,
    conditions.PreviousStateIsAny,
)


def start_name(state: Any, sounds: Iterable[Any]) -> str:
    """What stems that inflect alike have in common."""
    heard = sorted(sound.name for sound in sounds if sound not in _UNREAD_SOUNDS)
    return " ".join([state_names()[state], *heard])


class _Place:
    """A graph state after some history; one path stands for all that no condition tells apart."""

    def __init__(self, path: Any) -> None:
        self.path = path
        self.state = path.current_state
        self.facts = facts_of_last_step(path)
        self.steps: list[tuple[Any, _Place]] = []


class _Chain(NamedTuple):
    """Empty edges in a row, with what they ask of the word's facts and add to them."""

    morphemes: tuple[str, ...]
    need: int
    forbid: int
    facts: int


class _Compiler:
    def __init__(self) -> None:
        self.zeyrek, _ = private_graph()
        every = distinct_atoms().values()
        self.group_atoms = [atom for atom in every if isinstance(atom, _ABOUT_GROUPS)]
        self.sequences = [atom.morphemes for atom in every if isinstance(atom, _ABOUT_SEQUENCES)]
        self.places: dict[tuple[Any, ...], _Place] = {}
        self.spell = cache(self._spell)
        self.guards = cache(self._guards)

    def root(self, state: Any) -> _Place:
        stem = self.zeyrek.SurfaceTransition("stem", SimpleNamespace(to_=state))
        return self._place(self.zeyrek.SearchPath("", state, [stem], set(), state.terminal))

    def _extend(self, path: Any, state: Any, surface: str) -> Any:
        return path.copy(self.zeyrek.SurfaceTransition(surface, SimpleNamespace(to_=state)), set())

    def _place(self, path: Any) -> _Place:
        state = path.current_state
        # What the current group holds matters again when the next derivation looks back at it.
        derived = self._extend(path, self.zeyrek.dim_S, "")
        asked = [atom for edge in state.outgoing for atom in atoms(edge.condition)]
        morphemes = tuple(step.morpheme for step in path.transitions)
        history = (
            state,
            *(atom.accept(p) for atom in self.group_atoms for p in (path, derived)),
            *(atom.accept(path) for atom in asked if isinstance(atom, _ABOUT_THE_LAST_STEP)),
            *(morphemes[-n:] == s[:n] for s in self.sequences for n in range(1, len(s) + 1)),
        )
        if history not in self.places:
            self.places[history] = _Place(path)
        return self.places[history]

    def _steps(self, place: _Place) -> list[tuple[Any, _Place]]:
        if not place.steps:
            place.steps = [
                (edge, self._place(self._extend(place.path, edge.to_, edge.surface_template)))
                for edge in place.state.outgoing
            ]
        return place.steps

    def _guards(self, place: _Place, sounds: Sounds, letters_left: bool) -> list[Any]:
        """Each way out of `place`, as (edge, next place, need, forbid)."""
        place.path.phonetic_attributes = sounds
        place.path.tail = "x" * letters_left
        return [
            (edge, target, *guard)
            for edge, target in self._steps(place)
            if letters_left or not edge.has_surface_form
            for guard in guards(edge.condition, lambda atom: atom.accept(place.path))
        ]

    def _spell(self, edge: Any, sounds: Sounds) -> tuple[str, Sounds]:
        surface = self.zeyrek.generate_surface(edge, sounds)
        after = sounds_of(surface, sounds) - _UNREAD_SOUNDS - {PhoneticAttribute.CannotTerminate}
        if edge.last_template_token.type_ == "LAST_VOICED":
            after.add(PhoneticAttribute.ExpectsConsonant)
        elif edge.last_template_token.type_ == "LAST_NOT_VOICED":
            after |= {PhoneticAttribute.ExpectsVowel, PhoneticAttribute.CannotTerminate}
        if must_go_on(edge):
            after.add(PhoneticAttribute.CannotTerminate)
        return surface, frozenset(after)

    def arcs(self, place: _Place, sounds: Sounds) -> Iterator[tuple[str, _Chain, float, Any]]:
        """Each next suffix as (surface, chain, price, state after it); the end has no surface."""
        for letters_left in (True, False):
            pending = [(place, _Chain((), 0, 0, place.facts))]
            while pending:
                here, chain = pending.pop()
                ends = here.state.terminal and PhoneticAttribute.CannotTerminate not in sounds
                if ends and not letters_left:
                    yield "", chain, 0.0, None
                    continue
                for edge, target, need, forbid in self.guards(here, sounds, letters_left):
                    if forbid & chain.facts:
                        continue
                    need, forbid = chain.need | need & ~chain.facts, chain.forbid | forbid
                    if need & forbid:
                        continue
                    morphemes = (*chain.morphemes, target.state.morpheme.id_)
                    longer = _Chain(morphemes, need, forbid, chain.facts | target.facts)
                    if not edge.has_surface_form:
                        pending.append((target, longer))
                    elif (spelled := self.spell(edge, sounds))[0]:
                        yield spelled[0], longer, price_of(edge), (target, spelled[1])


def compile_automaton(start_names: Iterable[str]) -> tuple[list[list[Arc]], dict[str, int]]:
    """The arcs out of each state, and the state for each start name and for `LOOSE`."""
    compiler = _Compiler()
    states = {name: state for state, name in state_names().items()}

    def start(name: str) -> tuple[_Place, Sounds]:
        state, *sounds = name.split()
        return compiler.root(states[state]), frozenset(PhoneticAttribute[s] for s in sounds)

    starts = {name: start(name) for name in sorted({*start_names, *_loose_starts(states)})}
    pending = list(dict.fromkeys(starts.values()))
    numbers = {state: number for number, state in enumerate(pending)}
    table: list[list[Arc]] = []
    for place, sounds in pending:  # grows as new states turn up
        name = state_names()[place.state]
        source = "Prop" if name in ("nounProper_S", "nounAbbrv_S") else place.state.morpheme.id_
        table.append([])
        for surface, (morphemes, need, forbid, facts), price, target in compiler.arcs(
            place, sounds
        ):
            if target and target not in numbers:
                numbers[target] = len(pending)
                pending.append(target)
            label = f"{source}>{'+'.join(morphemes)}{'' if surface else '.'}"
            table[-1].append(
                Arc(surface, label, need, forbid, facts, price, numbers[target] if target else 0)
            )
    numbered = {name: numbers[state] for name, state in starts.items()}
    table.append([arc for name in _loose_starts(states) for arc in table[numbered[name]]])
    return _merge_equal_states(table, numbered | {LOOSE: len(table) - 1})


def _loose_starts(states: dict[str, Any]) -> list[str]:
    """A noun of unknown sound: after each kind of vowel, and each kind of last letter."""
    words = [vowel + last for vowel in "aeoö" for last in ("", "l", "s")]
    return [start_name(states["noun_S"], sounds_of(word)) for word in words]


def _merge_equal_states(
    table: list[list[Arc]], starts: dict[str, int]
) -> tuple[list[list[Arc]], dict[str, int]]:
    """Split the states into classes until all in a class have the same arcs into classes."""
    kinds: dict[tuple[Any, ...], int] = {}
    brief = [[(kinds.setdefault(a[:-1], len(kinds)), a.target) for a in arcs] for arcs in table]
    classes = [0] * len(table)
    while True:
        found: dict[frozenset[tuple[int, int]], int] = {}
        finer = [
            found.setdefault(frozenset((kind, classes[to]) for kind, to in arcs), len(found))
            for arcs in brief
        ]
        if finer == classes:
            break
        classes = finer
    members = dict(zip(classes, table, strict=True))
    merged = [
        sorted({arc._replace(target=classes[arc.target]) for arc in members[number]})
        for number in range(len(members))
    ]
    return merged, {name: classes[state] for name, state in starts.items()}
