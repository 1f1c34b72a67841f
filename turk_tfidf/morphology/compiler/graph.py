"""A private, repaired copy of zeyrek's suffix graph."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec, module_from_spec
from itertools import product
from types import SimpleNamespace
from typing import Any

from zeyrek import conditions, tr
from zeyrek.attributes import PhoneticAttribute, calculate_phonetic_attributes

from . import spoken

# zeyrek caches these sets and then changes them, so that one word spoils the next.
sounds_of = calculate_phonetic_attributes.__wrapped__


class _LexiconOfIds:
    """The graph asks a lexicon for a few items, only to compare their ids with a stem's."""

    items = ()

    def get_item_by_id(self, id_: str) -> SimpleNamespace:
        return SimpleNamespace(id_=id_, lemma=id_.partition("_")[0], index=0)


def _require_a_fitting_stem(edge: Any) -> None:
    """kitab- needs a vowel next, and kitap- a consonant.

    zeyrek takes every optional consonant for the start of a vowel, so that it accepts "kitabla"
    and refuses "kitapla".
    """
    edge.own_condition = edge.condition
    if edge.surface_template:
        template = edge.surface_template
        first = template[2] if template[0] == "+" else template[0]
        wanted = "ExpectsConsonant" if tr.is_vowel(first) else "ExpectsVowel"
        fits = conditions.not_have(PhoneticAttribute[wanted])
        edge.condition = fits.and_(edge.condition) if edge.condition is not None else fits


def _with_running_harmony(spell: Any) -> Any:
    """zeyrek fits all vowels of a suffix to the stem, and so spells "olmalu" and "gözlerü"."""

    def generate_surface(edge: Any, sounds: Any) -> str:
        surface = ""
        for token in edge.token_list:
            heard = sounds_of(surface, frozenset(sounds)) if surface else sounds
            surface += spell(SimpleNamespace(token_list=[token]), heard)
        return surface

    return generate_surface


@cache
def private_graph() -> tuple[Any, Any]:
    """zeyrek's `morphotactics` module, run anew, and its connected `TurkishMorphotactics`.

    The graph's states are module globals, so connecting or repairing the imported ones would
    change zeyrek for all other code in the process.
    """
    spec = find_spec("zeyrek.morphotactics")
    assert spec is not None
    assert spec.loader is not None
    module: Any = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calculate_phonetic_attributes = sounds_of
    module.SuffixTransition.parse_conditions_from_template = _require_a_fitting_stem
    module.generate_surface = _with_running_harmony(module.generate_surface)
    graph = module.TurkishMorphotactics(_LexiconOfIds())
    # Missing from the irregular demek and yemek: deyip, deyince, yiyince.
    module.vDeYeRoot_S.add(module.vAfterDoing_S, "yip", conditions.RootSurfaceIs("de"))
    module.vDeYeRoot_S.add(module.vWhen_S, "yince")
    _add_spoken_edges(module)
    return module, graph


def _add_spoken_edges(module: Any) -> None:
    states = [state for state in vars(module).values() if isinstance(state, module.MorphemeState)]
    # States share edges, so an edge's own `from_` may be another's.
    edges = [(state, edge) for state in states for edge in state.outgoing]

    def add(source: Any, like: Any, shape: str) -> None:
        edge = module.SuffixTransition(source, like.to_, shape.rstrip("-"), like.own_condition)
        edge.is_spoken, edge.must_go_on = True, shape.endswith("-")
        source.outgoing.append(edge)

    for morpheme, standard, shapes in spoken.SPOKEN_SHAPES:
        of_morpheme = [(state, edge) for state, edge in edges if edge.to_.morpheme.id_ == morpheme]
        known = sorted({edge.surface_template for _, edge in of_morpheme})
        if standard not in known:
            raise ValueError(f"spoken.py: {morpheme} has no shape {standard}. It has {known}.")
        for (state, edge), shape in product(of_morpheme, shapes.split()):
            if edge.surface_template == standard:
                add(state, edge, shape)

    # zeyrek has states for a verb without its last vowel, to which it adds only -Iyor.
    narrowed = {
        module.verbRoot_S: module.verbRoot_VowelDrop_S,
        module.vNeg_S: module.vNegProg1_S,
        module.vUnable_S: module.vUnableProg1_S,
    }
    for state, edge in edges:
        morpheme, standard = edge.to_.morpheme.id_, edge.surface_template.removeprefix("+")
        narrows = morpheme in spoken.NARROWING_MORPHEMES.split() and standard.startswith("y")
        if narrows and state in narrowed:
            is_future = morpheme == "Fut" and standard.endswith("k")
            shapes = f"{standard} {spoken.NARROWED_FUTURES if is_future else ''}"
            # People write the narrowed vowel with rounding and without: olmuycak, olmıycak.
            for vowel, shape in product("Iıi", shapes.split()):
                add(narrowed[state], edge, vowel + shape)


def price_of(edge: Any) -> float:
    return spoken.SPOKEN_PRICE if hasattr(edge, "is_spoken") else 0.0


def must_go_on(edge: Any) -> bool:
    return getattr(edge, "must_go_on", False)


@cache
def state_names() -> dict[Any, str]:
    """States by their variable's name, because their own ids repeat."""
    module, _ = private_graph()
    return {
        state: name
        for name, state in vars(module).items()
        if isinstance(state, module.MorphemeState)
    }


def atoms(condition: Any) -> Iterator[Any]:
    """The simple tests that a condition combines."""
    if isinstance(condition, conditions.NotCondition):
        yield from atoms(condition.condition)
    elif isinstance(condition, conditions.CombinedCondition):
        for part in condition.conditions:
            yield from atoms(part)
    elif condition is not None:
        yield condition
