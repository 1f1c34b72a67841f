# cython: boundscheck=False, wraparound=False
"""The suffix automaton: which chains of suffixes spell the letters after a stem.

Its arcs are made by compiler/. A *fact* is something that holds for a whole word, such as that its
stem drops a vowel. Facts travel beside the state as bits, since as states they would be too many.
"""

from . import layout, word
from .layout import ArcRow, Bits, GuardRow, Int32, Rows, StemRow
from .reading import Reading, Suffix
from .tables import Tables
from .word import Letters

_ALL_BITS: Bits = 0xFFFFFFFFFFFFFFFF


class Automaton:
    """It reads one word at a time: `begin` names the word, and `walk` goes on from each stem."""

    _arcs: Rows[ArcRow]
    _guards: Rows[GuardRow]
    # Where the arcs out of each state begin, for each plain letter that they start with.
    _first_arc: Rows[Int32]
    _suffix_names: list[str]
    _suffixes: list[Suffix | None]

    _diacritics: Bits
    # For each place in the word, the next plain letters, packed as an arc's are.
    _ahead: Rows[Bits]
    _path: Rows[Int32]
    _least_score: float
    _found: list[Reading]

    def __init__(self, tables: Tables) -> None:
        self._arcs = tables.rows("arcs", ArcRow)
        self._guards = tables.rows("guards", GuardRow)
        self._first_arc = tables.rows("first arcs", Int32)
        self._suffix_names = tables.text("suffixes").split("\n")
        self._suffixes = [None] * len(self._suffix_names)
        self._ahead = layout.new_rows(Bits, layout.LONGEST_WORD + 1)
        self._path = layout.new_rows(Int32, layout.MOST_SUFFIXES)

    def suffix(self, number: int) -> Suffix:
        found = self._suffixes[number]
        if found is None:
            found = self._suffixes[number] = Suffix(*self._suffix_names[number].split("\t"))
        return found

    def begin(self, letters: Letters, found: list[Reading]) -> None:
        """The walks add their readings to `found`, as yet without lemmas."""
        self._diacritics = letters.diacritics & ~letters.dotless
        self._found = found
        end: int = 0
        for letter in letters.text:
            self._ahead[end] = word.plain_number(letter)
            end += 1
        self._ahead[end] = 0
        for at in range(end - 1, -1, -1):
            self._ahead[at] |= self._ahead[at + 1] << 8 & _ALL_BITS

    def walk(
        self, stem: StemRow, length: int, diacritics: Bits, tag: int, score: float, least: float
    ) -> None:
        """From a stem that spells the first `length` letters. Paths that fall below the score
        `least` are given up."""
        if score >= least and self._may_spell(length, diacritics):
            self._least_score = least
            self._follow(
                stem.state, length, stem.facts_low, stem.facts_high, diacritics, tag, score, 0, 0
            )

    def _may_spell(self, length: int, diacritics: Bits) -> bool:
        """A diacritic may have been left out in typing, but none was added, except in ı for i."""
        one: Bits = 1
        return self._diacritics & ((one << length) - 1) & ~diacritics == 0

    def _follow(
        self,
        state: int,
        at: int,
        facts_low: Bits,
        facts_high: Bits,
        diacritics: Bits,
        tag: int,
        score: float,
        derived_length: int,
        depth: int,
    ) -> None:
        ahead = self._ahead[at]
        next_letter: int = ahead & 0xFF
        place = state * layout.PLAIN_LETTERS + next_letter
        for number in range(self._first_arc[place], self._first_arc[place + 1]):
            if ahead & self._arcs[number].mask != self._arcs[number].letters:
                continue
            arc = self._arcs[number]
            guard = self._guards[arc.guard]
            lacks_a_fact = guard.needs_low & ~facts_low or guard.needs_high & ~facts_high
            if lacks_a_fact or guard.forbids_low & facts_low or guard.forbids_high & facts_high:
                continue
            end = at + arc.length
            spelled: Bits = arc.diacritics
            spelled = diacritics | spelled << at
            if score + arc.score < self._least_score or not self._may_spell(end, spelled):
                continue
            self._path[depth] = arc.suffix
            tagged: int = tag & arc.keep | arc.put
            derived = end if arc.makes_word else derived_length
            if not arc.length:
                self._add_reading(spelled, tagged, score + arc.score, derived, depth + 1)
            elif depth + 1 < layout.MOST_SUFFIXES:
                low, high = facts_low | guard.adds_low, facts_high | guard.adds_high
                self._follow(
                    arc.target,
                    end,
                    low,
                    high,
                    spelled,
                    tagged,
                    score + arc.score,
                    derived,
                    depth + 1,
                )

    def _add_reading(
        self, diacritics: Bits, tag: int, score: float, derived_length: int, steps: int
    ) -> None:
        reading = Reading()
        reading.take_tag(tag)
        reading.score = score
        reading.diacritics = diacritics
        reading.derived_length = derived_length
        for step in range(steps):
            reading.suffixes.append(self.suffix(self._path[step]))
        self._found.append(reading)
