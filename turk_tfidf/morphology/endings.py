"""What the letters after a name's or a number's apostrophe mean, whatever the name's sound."""

import re

from ..text.casing import casefold, without_circumflex, without_turkish_letters
from . import hashing, layout, tags
from .automaton import Automaton
from .hashing import HashTable
from .layout import Slot
from .tables import Tables
from .word import Ending

_ORDINAL = re.compile("[iu]?nc[iu]")
# Only a possessive is followed by this n: Bakanlığı'na, but Kadıköy'e and Ayvalı'ya.
_ONLY_AFTER_POSSESSIVE = re.compile("n(?:[ae]|[dc][ae]|[iu]$)")
_MAY_FOLLOW_POSSESSIVE = re.compile("n|y[dlms]|yken|d[iu]r")
_MOST_KEPT = 10_000


class Endings(dict[str, Ending]):
    """A dictionary that fills itself."""

    def __init__(self, tables: Tables, automaton: Automaton) -> None:
        self._automaton = automaton
        # The likely chains of suffixes, by their plain letters.
        self._tags = HashTable(tables.rows("ending tags", Slot))
        self._last_suffixes = HashTable(tables.rows("ending suffixes", Slot))

    def __missing__(self, text: str) -> Ending:
        typed = chain = without_turkish_letters(without_circumflex(casefold(text)))
        ending = Ending()
        ending.text = text
        ending.may_follow_possessive = bool(_MAY_FOLLOW_POSSESSIVE.match(typed))
        ending.proves_possessive = bool(_ONLY_AFTER_POSSESSIVE.match(typed))
        if ordinal := _ORDINAL.match(typed):
            chain = typed[ordinal.end() :]
        elif ending.proves_possessive:
            chain = ("u" if typed == "nu" else "i") + typed
        key = hashing.key_of(chain)
        ending.is_known = self._tags.get(key, layout.MISSING) != layout.MISSING
        ending.tag = self._tags.get(key, 0) & tags.INFLECTION & ~tags.POSSESSIVE
        ending.label = self._automaton.suffix(self._last_suffixes.get(key, 0)).label
        if len(self) == _MOST_KEPT:
            self.clear()
        self[text] = ending
        return ending

    def is_suffix(self, text: str) -> bool:
        return len(text) < layout.LONGEST_WORD and self[text].is_known
