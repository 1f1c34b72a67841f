"""What keywords need to know of each lemma, worked out once and then gathered for each token."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis.annotation import Annotation
from ..analysis.locks import ForkSafe
from ..text import casefold
from .arrays import Bytes, Indices, Keys, keys_of
from .bits import Bits, pack
from .usage import DATA, WORD, WORD_COLUMNS, UsageTable


class Traits(NamedTuple):
    """The tokens whose lemma has each trait."""

    # From its usage in news: see `_HABITS`.
    known: Bits
    frequent: Bits
    at_times_capitalized: Bits
    often_capitalized: Bits
    mostly_capitalized: Bits
    proper: Bits
    upper_case: Bits
    given_name: Bits
    opens_names: Bits
    at_times_with_apostrophe: Bits
    often_with_apostrophe: Bits
    inflected: Bits
    # From word_classes.toml.
    title: Bits
    month: Bits
    nationality: Bits
    locality: Bits
    particle: Bits
    never: Bits
    relational: Bits
    oblique: Bits
    weak: Bits
    faint: Bits
    # See `_SINGLE`.
    is_and: Bits
    most: Bits
    light_verb: Bits
    line_end: Bits
    full_stop: Bits
    quote: Bits
    comma: Bits
    bracket: Bits
    dash: Bits
    # From its letters.
    one_letter: Bits
    short: Bits
    dotted: Bits
    like_adjective: Bits
    demonym: Bits


# A column of the usage table, and the share of its range that the lemma must pass.
_HABITS = {
    "known": ("documents", 0), "frequent": ("documents", 0.45),
    "at_times_capitalized": ("capitalized", 0.1), "often_capitalized": ("capitalized", 0.35),
    "mostly_capitalized": ("capitalized", 0.55), "proper": ("capitalized", 0.8),
    "upper_case": ("upper_case", 0.5), "given_name": ("given_name", 0.04),
    "opens_names": ("stands_alone", 0.7), "at_times_with_apostrophe": ("apostrophe", 0.04),
    "often_with_apostrophe": ("apostrophe", 0.12), "inflected": ("inflected", 0.13),
}  # fmt: skip
_SINGLE = {
    "ve": "is_and", "en": "most", "etmek": "light_verb", " \n": "line_end", " .": "full_stop",
    ' "': "quote", " ,": "comma", " (": "bracket", " -": "dash",
}  # fmt: skip
_BIT = {name: 1 << place for place, name in enumerate(Traits._fields)}
_HABIT_COLUMNS = [WORD[column] for column, _ in _HABITS.values()]
_HABIT_BOUNDS = np.array([255 * share for _, share in _HABITS.values()]).astype(np.uint8)
_HABIT_BITS = np.array([_BIT[name] for name in _HABITS])
_PLACE = _BIT["proper"] | _BIT["opens_names"] | _BIT["often_with_apostrophe"]
_BYTES = (len(_BIT) + 7) // 8
_BITS_OF_A_BYTE = (1 << np.arange(8, dtype=np.uint8))[:, None]

# Describing a lemma takes many times the memory of its row.
_DESCRIBED_AT_ONCE = 20_000

KIN_BITS = 22
_FROM = ("lı", "li", "lu", "lü")
_ADJECTIVE_ENDINGS = ("ik", "al", "el", "if", "ar", "er", "id", "ör", "ze", "jen", *_FROM)
_DERIVED = re.compile("(?<=....)(?:[cç][ıiuü])?(?:l[ıiuü]k?)?$|(?<=m[ae])k$")


@cache
def word_lists() -> dict[str, str]:
    return tomllib.loads((DATA / "word_classes.toml").read_text(encoding="utf-8"))


@cache
def _listed_traits() -> dict[str, int]:
    traits = {lemma: _BIT[name] for lemma, name in _SINGLE.items()}
    for name in _BIT.keys() & word_lists().keys():
        for lemma in word_lists()[name].split():
            traits[lemma] = traits.get(lemma, 0) | _BIT[name]
    return traits


class Lemmas(NamedTuple):
    """A row for each lemma, or for each token."""

    key: Keys
    # The same for işsiz and işsizlik, and for taramak and tarama.
    family: Keys
    # Sorts next to the lemmas that start with the same five letters: ekoloji and ekolojik.
    kin: Keys
    letters: Indices
    idf: NDArray[np.float64]
    usage: Bytes
    trait_bytes: Bytes

    def traits(self) -> Traits:
        planes = np.ascontiguousarray(self.trait_bytes.T)[:, None] & _BITS_OF_A_BYTE
        return Traits._make(pack(planes.reshape(8 * _BYTES, -1)[: len(_BIT)]))


class Vocabulary:
    """`idf` gives the IDF of some lemmas."""

    def __init__(self, usage: UsageTable, idf: Callable[[list[str]], NDArray[np.float64]]) -> None:
        self._usage = usage
        self._idf = idf
        self._guard = ForkSafe()
        self._names: list[str] | None = None
        self._columns: list[NDArray[Any]] = []

    def of_tokens(self, found: Annotation) -> Lemmas:
        numbers = found.lemma.astype(np.intp)
        with self._guard.lock:
            # The analyzer starts a new list now and then, and numbers its lemmas afresh.
            if found.lemmas is not self._names or len(found.lemmas) > len(self._columns[0]):
                self._columns = _blank(2 * len(found.lemmas) + 1000)
                self._names = found.lemmas
            unknown = np.unique(numbers[self._columns[0].take(numbers) == 0])
            for start in range(0, len(unknown), _DESCRIBED_AT_ONCE):
                new = unknown[start : start + _DESCRIBED_AT_ONCE]
                rows = self._describe([found.lemmas[number] for number in new.tolist()])
                # The key shows that a row is filled, so it goes in last.
                for column, values in zip(self._columns[::-1], rows[::-1], strict=True):
                    column[new] = values
            return Lemmas._make([column.take(numbers, axis=0) for column in self._columns])

    def _describe(self, terms: list[str]) -> Lemmas:
        lower = [term if term.islower() else casefold(term) for term in terms]
        places = [term[:-2] if term.endswith(_FROM) else term for term in lower]
        families = [_DERIVED.sub("", term) for term in lower]
        keys = keys_of(lower + places + families + [term[:5] for term in lower]).reshape(4, -1)
        usage = self._usage.look_up(keys[:2])
        own, of_place = (usage[..., _HABIT_COLUMNS] > _HABIT_BOUNDS) @ _HABIT_BITS
        # Brezilyalı is a mention of Brezilya, but Denizli takes apostrophes of its own.
        is_demonym = (of_place & _PLACE == _PLACE) & (own & _BIT["at_times_with_apostrophe"] == 0)
        traits = own | is_demonym * _BIT["demonym"] | np.array(list(map(_spelled_traits, lower)))
        key = np.where(is_demonym, keys[1], keys[0])
        return Lemmas(
            key,
            np.where(is_demonym, key, keys[2]),
            keys[3] << np.uint64(64 - KIN_BITS) | key >> np.uint64(KIN_BITS),
            np.array(list(map(len, terms))),
            self._idf(terms),
            np.where(is_demonym[:, None], usage[1], usage[0]),
            traits.astype("<u8")[:, None].view(np.uint8)[:, :_BYTES],
        )


def _spelled_traits(lemma: str) -> int:
    return (
        _listed_traits().get(lemma, 0)
        | _BIT["one_letter"] * (len(lemma) == 1)
        | _BIT["short"] * (len(lemma) <= 3)
        | _BIT["dotted"] * ("." in lemma[1:])
        | _BIT["like_adjective"] * lemma.endswith(_ADJECTIVE_ENDINGS)
    )


def _blank(size: int) -> list[NDArray[Any]]:
    return [
        np.zeros(size, np.uint64),
        np.zeros(size, np.uint64),
        np.zeros(size, np.uint64),
        np.zeros(size, np.intp),
        np.zeros(size),
        np.zeros((size, len(WORD_COLUMNS)), np.uint8),
        np.zeros((size, _BYTES), np.uint8),
    ]
