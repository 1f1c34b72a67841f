"""Suffixes that are set off from their word: Şadi'nin, "Çalıkuşu"nu, 3'üncü."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..text.casing import casefold, without_circumflex, without_turkish_letters
from ..text.splitting import PERSIAN_LINKS
from . import tags
from .letters import LONGEST_WORD

_JOINT = re.compile(r"""[.!?]?['"”»)]+|\.(?=[a-zçğıöşü])""")
_ORDINAL = re.compile("[iu]?nc[iu]")
# Only a possessive is followed by this n: Bakanlığı'na, but Kadıköy'e and Ayvalı'ya.
_ONLY_AFTER_POSSESSIVE = re.compile("n(?:[ae]|[dc][ae]|[iu]$)")
_MAY_FOLLOW_POSSESSIVE = re.compile("n|y[dlms]|yken|d[iu]r")


class Suffix(NamedTuple):
    """What some letters mean after a name or a number, whatever its sound."""

    is_suffix: bool
    inflection: int
    may_follow_possessive: bool
    proves_possessive: bool
    label: str


class Suffixes:
    """`chains` has the tag and last label of each likely chain of suffixes, in plain letters."""

    def __init__(self, chains: Mapping[str, Sequence[Any]]) -> None:
        self.chains = chains
        self.meaning = lru_cache(10_000)(self._meaning)

    def _meaning(self, letters: str) -> Suffix:
        typed = chain = without_turkish_letters(without_circumflex(casefold(letters)))
        proves = bool(_ONLY_AFTER_POSSESSIVE.match(typed))
        if ordinal := _ORDINAL.match(typed):
            chain = typed[ordinal.end() :]
        elif proves:
            chain = ("u" if typed == "nu" else "i") + typed
        tag, label = self.chains.get(chain, (0, ""))
        inflection = tag & tags.INFLECTION & ~tags.POSSESSIVE
        may_follow = bool(_MAY_FOLLOW_POSSESSIVE.match(typed))
        return Suffix(chain in self.chains, inflection, may_follow, proves, label)

    def is_suffix(self, letters: str) -> bool:
        return len(letters) < LONGEST_WORD and self.meaning(letters).is_suffix

    def split(self, word: str) -> tuple[str, str]:
        """Şadi'nin is ("Şadi", "nin"), O'Neill'in ("O'Neill", "in") and Kur'an ("Kur'an", "")."""
        if word.isalnum():
            return word, ""
        base, _, suffix = word.partition("'")
        if len(base) > 3 and base.isalpha() and suffix.isalpha():
            return base, suffix[:LONGEST_WORD]
        stem, hyphen, link = word.rpartition("-")
        if hyphen and link in PERSIAN_LINKS and len(stem) > 1:
            word = stem
        base, suffix = word, ""
        for joint in _JOINT.finditer(word, 1):
            before, after = word[: joint.start()], word[joint.end() : joint.end() + LONGEST_WORD]
            after = after if after.isalpha() else _JOINT.sub("", after)
            is_inner = (
                joint[0] == "'" and len(before) <= 3 and not (before[1:] and before.isupper())
            )
            if not is_inner or self.is_suffix(after):
                base, suffix = before, after
                break
        # A.B.D. is ABD, but A.Ş. must not be aş.
        return base.replace(".", "") if base.count(".") > 1 else base, suffix
