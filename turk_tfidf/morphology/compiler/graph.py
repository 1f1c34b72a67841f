"""A private, repaired copy of zeyrek's suffix graph."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec, module_from_spec
from types import SimpleNamespace
from typing import Any

from zeyrek import conditions, tr
from zeyrek.attributes import PhoneticAttribute, calculate_phonetic_attributes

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
    return module, graph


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
