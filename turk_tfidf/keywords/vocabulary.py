"""What keywords need to know of each lemma, worked out once and then gathered for each token."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..annotation import Annotation
from ..text import casefold
from .arrays import Bytes, Indices, Keys, keys_of
from .usage import DATA, WORD_COLUMNS, Table

TITLE, MONTH, PARTICLE, NEVER, RELATIONAL, OBLIQUE, WEAK, LIKE_ADJECTIVE = (
    1 << b for b in range(8)
)
AND, LIGHT_VERB, LINE_END, FULL_STOP, QUOTE, COMMA, BRACKET, DASH = (1 << b for b in range(8, 16))
VAGUE = RELATIONAL | OBLIQUE | WEAK
_LISTED = {
    "title": TITLE, "month": MONTH, "particle": PARTICLE, "never": NEVER, "relational": RELATIONAL,
    "oblique": OBLIQUE, "weak": WEAK,
}  # fmt: skip
_ADJECTIVE_ENDINGS = (
    "ik",
    "al",
    "el",
    "if",
    "ar",
    "er",
    "id",
    "ör",
    "ze",
    "jen",
    "lı",
    "li",
    "lu",
    "lü",
)
_SINGLE = {
    "ve": AND, "etmek": LIGHT_VERB, " \n": LINE_END, " .": FULL_STOP, ' "': QUOTE, " ,": COMMA,
    " (": BRACKET, " -": DASH,
}  # fmt: skip
_DERIVED = re.compile("(?<=....)(?:[cç][ıiuü])?(?:l[ıiuü]k?)?$")


@cache
def word_lists() -> dict[str, str]:
    return tomllib.loads((DATA / "word_classes.toml").read_text(encoding="utf-8"))


class Lemmas(NamedTuple):
    """A row for each lemma, or for each token."""

    key: Keys
    # The same for Filistin and Filistinli, and for işsiz and işsizlik.
    family: Keys
    classes: NDArray[np.uint16]
    letters: Indices
    idf: NDArray[np.float64]
    usage: Bytes


class Vocabulary:
    """`idf` gives the IDF of some lemmas."""

    def __init__(
        self,
        usage: Table,
        idf: Callable[[list[str]], NDArray[np.float64]],
    ) -> None:
        self._usage = usage
        self._idf = idf
        self._classes = dict(_SINGLE)
        for name, bit in _LISTED.items():
            for word in word_lists()[name].split():
                self._classes[word] = self._classes.get(word, 0) | bit
        self._lock = Lock()
        self._names: list[str] | None = None
        self._known = _blank(0)

    def of_tokens(self, found: Annotation) -> Lemmas:
        numbers = found.lemma.astype(np.intp)
        with self._lock:
            # The analyzer starts a new list now and then, and numbers its lemmas afresh.
            if found.lemmas is not self._names or len(found.lemmas) > len(self._known.key):
                self._names, self._known = found.lemmas, _blank(2 * len(found.lemmas) + 1000)
            if len(new := numbers[self._known.key.take(numbers) == 0]):
                self._learn(list(set(new.tolist())), found.lemmas)
            return Lemmas(*[column.take(numbers, axis=0) for column in self._known])

    def _learn(self, numbers: list[int], names: list[str]) -> None:
        terms = [names[number] for number in numbers]
        lower = [term if term.islower() else casefold(term) for term in terms]
        keys = keys_of(lower)
        classes = [
            self._classes.get(term, 0) | LIKE_ADJECTIVE * term.endswith(_ADJECTIVE_ENDINGS)
            for term in lower
        ]
        families = keys_of([_DERIVED.sub("", term) for term in lower])
        values = (
            keys,
            families,
            classes,
            list(map(len, terms)),
            self._idf(terms),
            self._usage.look_up(keys),
        )
        places = np.array(numbers)
        for column, value in zip(self._known, values, strict=True):
            column[places] = value


def _blank(size: int) -> Lemmas:
    return Lemmas(
        np.zeros(size, np.uint64),
        np.zeros(size, np.uint64),
        np.zeros(size, np.uint16),
        np.zeros(size, np.intp),
        np.zeros(size),
        np.zeros((size, len(WORD_COLUMNS)), np.uint8),
    )
