"""Take a word's suffixes off, or give it a compound's ending, as its reading shows."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import Literal

from ..morphology import tags
from ..morphology.reading import Reading
from ..morphology.word import HIGH_VOWEL
from ..text.apostrophes import JOINT
from ..text.casing import casefold, with_case_of, without_circumflex

# What stays: nothing (kart), the plural (kartlar), or that and a compound's ending (kartları).
Keep = Literal["stem", "plural", "compound"]

_SMALL, _CAPITAL = "[a-zçğıöşü]", "[A-ZÇĞİÖŞÜ]"
# kaybettiGazze, satışları157, açıkladıhttps, TEMELŞahsım, ErdoğanANKARA
_DEBRIS = re.compile(
    rf"^{_SMALL}{{4,}}{_CAPITAL}|^{_SMALL}{{6,}}\d|.(?:https?|www)$"
    rf"|{_CAPITAL}{{5}}{_SMALL}{{4}}|{_SMALL}{{6}}{_CAPITAL}{{5}}|{_SMALL}(?:Prof|Doç|Dr)$"
)
_VOWEL = re.compile("[aeıioöuü]")
_NOUN_MAKING = {"Inf2", "Inf3", "ActOf", *tags.WORD_MAKING}
_OWNERS = {"P1sg", "P2sg", "P1pl", "P2pl"}


def is_debris(base: str) -> bool:
    return _DEBRIS.search(base) is not None


def base_of(word: str, lemma: str) -> str:
    """What stands before the suffixes' apostrophe. The lemma has those inside a name: O'Neill."""
    for joint in JOINT.finditer(word, 1):
        if not lemma.startswith("'", joint.start()) and not word[joint.end() :].istitle():
            return word[: joint.start() + joint[0].startswith(".")]  # A.Ş. keeps its dot
    return word


class Uninflector:
    """`read` gives the readings of a word."""

    def __init__(self, read: Callable[[str], list[Reading]]) -> None:
        self._read = read
        self.cut = lru_cache(50_000)(self._cut)

    def _cut(self, word: str, lemma: str, case: int, keep: Keep) -> str:
        """("Bankamızın", "banka", GENITIVE, "compound") gives "Bankası"."""
        readings = [reading for reading in self._read(word) if reading.lemma == lemma]
        if not readings:
            return word
        # Oranı and oranını may be read with no owner, or with "your". In a compound it is "its".
        owner = tags.THIRD_PERSON_POSSESSIVE if keep == "compound" else None
        reading = max(readings, key=lambda r: (r.possessive == owner, r.case == case))
        end = len(word)
        for suffix in reversed(reading.suffixes):
            if not suffix.surface:
                continue
            morphemes, start = set(suffix.morphemes), end - len(suffix.surface)
            if keep == "compound":
                if suffix.surface in "nN" and casefold(word[start - 1]) in "ıiuü":
                    return word[:start]  # the n of Gözlemevi-n-de follows an ending already
                is_its = "Acc" in morphemes and not reading.possessive and len(suffix.surface) == 1
                if is_its or morphemes & _OWNERS:
                    return _with_compound_ending(word[:start], suffix.surface)
                if morphemes & {"P3sg", "P3pl"}:
                    return word[:end]
            if keep != "stem" and "A3pl" in morphemes and reading.verb_form != tags.FINITE:
                return word[: start + len("lar")] if suffix.surface[0] == "l" else word[:end]
            if reading.pos == tags.VERB and morphemes & _NOUN_MAKING:
                return word[:end]
            end = start
        return word if reading.pos == tags.VERB else like(word, lemma)


def _with_compound_ending(stem: str, suffix: str) -> str:
    """The suffix that it replaces shows the harmony, also of saat-imiz and rol-ümüz."""
    lower = casefold(stem)
    vowels = _VOWEL.findall(suffix)[:1] or _VOWEL.findall(without_circumflex(lower))[-1:] or ["i"]
    ending = ("s" if _VOWEL.match(lower[-1:]) else "") + HIGH_VOWEL[vowels[0]]
    return with_case_of(stem, lower + ending) if stem.isupper() else stem + ending


def like(word: str, lemma: str) -> str:
    """The lemma in the letters of the written word, which may have capitals and circumflexes."""
    plain = without_circumflex(casefold(word))
    if plain.startswith(lemma):
        return word[: len(lemma)]
    letters = zip_longest(with_case_of(word, lemma), lemma, word[: len(lemma)], plain[: len(lemma)])
    return "".join(written if meant == bare else own for own, meant, written, bare in letters)


@lru_cache(50_000)
def lowered(word: str, lemma: str) -> str:
    """The lemma knows whether a capital I is Turkish, and suffixes follow its last vowel."""
    vowels = _VOWEL.findall(lemma)
    suffix_vowel = "i" if vowels and vowels[-1] in "eiöü" else "ı"
    pairs = zip(word, lemma.ljust(len(word), suffix_vowel), strict=False)
    return casefold("".join("i" if pair == ("I", "i") else pair[0] for pair in pairs))
