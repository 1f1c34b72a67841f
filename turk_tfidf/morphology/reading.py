"""One way to understand a word."""

from typing import NamedTuple

from . import hashing, layout, tags
from .layout import Bits

_NO_SCORE: float = -1e30
_WORTH_KEEPING: float = 9.0  # how far behind the best a reading may be, for context to lift it


class Suffix(NamedTuple):
    """As the grammar spells it. The label names the morpheme before it and those that it passes,
    with zeyrek's names: "A3pl>Pnon+Loc". The last of a word has no letters, and ends in a dot."""

    surface: str
    label: str

    @property
    def morphemes(self) -> list[str]:
        return [name for name in self.label.partition(">")[2].rstrip(".").split("+") if name]


class Reading:  # in no cycle
    lemma: str
    lemma_key: Bits
    # A log probability, before context.
    score: float
    suffixes: list[Suffix]
    # Each of these is one of its constants in tags.py.
    pos: int
    verb_form: int
    case: int
    possessive: int
    is_plural: bool
    is_relative: bool
    is_negative: bool
    # Its lemma is in no dictionary.
    is_guessed: bool
    # The kinds of Turkish letters that it puts back, and whether the document must speak for that.
    repairs: int
    needs_document: bool
    # It is the reading of another word, which the writer is taken to have meant.
    is_respelled: bool
    # As its stem and suffixes spell the word.
    diacritics: Bits
    # Of its stem: the number in the lexicon, and how the headword is written.
    stem: int
    circumflex: int
    has_inner_mark: bool
    # The letters of the word that its last word-making suffix made (savcılığ-a), or 0.
    derived_length: int

    def __init__(self) -> None:
        self.lemma = ""
        self.lemma_key = self.diacritics = 0
        self.score = 0.0
        self.suffixes = []
        self.pos = self.verb_form = self.case = self.possessive = self.derived_length = 0
        self.is_plural = self.is_relative = self.is_guessed = False
        self.repairs = 0
        self.needs_document = self.is_respelled = False
        self.stem = layout.MISSING
        self.circumflex = layout.NO_CIRCUMFLEX
        self.has_inner_mark = self.is_negative = False

    def name(self, lemma: str) -> None:
        self.lemma = lemma
        self.lemma_key = hashing.key_of(lemma)

    def take_tag(self, tag: int) -> None:
        """Take on all that a tag from a table says."""
        self.pos |= tag & tags.POS
        self.verb_form |= tag & tags.VERB_FORM
        self.case |= tag & tags.CASE
        self.possessive |= tag & tags.POSSESSIVE
        self.is_plural |= tag & tags.PLURAL != 0
        self.is_relative |= tag & tags.RELATIVE != 0
        self.is_negative |= tag & tags.NEGATIVE != 0
        self.is_guessed |= tag & tags.GUESSED != 0

    def tag(self) -> int:
        tag = self.pos | self.verb_form | self.case | self.possessive
        if self.is_plural:
            tag |= tags.PLURAL
        if self.is_relative:
            tag |= tags.RELATIVE
        if self.is_negative:
            tag |= tags.NEGATIVE
        if self.is_guessed:
            tag |= tags.GUESSED
        return tag

    def is_inflected(self) -> bool:
        return self.tag() & tags.INFLECTION != 0

    def gloss(self) -> "Gloss":
        named = [f"{s.surface}:{s.morphemes[-1]}" for s in self.suffixes if s.surface]
        return Gloss(self.lemma, tags.POS_NAMES[self.pos], " ".join(named), self.score)

    def __repr__(self) -> str:
        lemma, pos, suffixes, score = self.gloss()
        return f"<Reading {lemma} {pos} {suffixes} {score:.1f}>"


class Gloss(NamedTuple):
    """A reading as it is shown: `suffixes` is such as "lar:A3pl da:Loc"."""

    lemma: str
    pos: str
    suffixes: str
    score: float


def best_score(readings: list[Reading]) -> float:
    best = _NO_SCORE
    for reading in readings:
        best = max(best, reading.score)
    return best


def best_few(readings: list[Reading]) -> list[Reading]:
    """The best first, and at most two tags of a lemma, to leave room for other lemmas."""
    if len(readings) == 1:
        return readings
    best = best_score([r for r in readings if not r.needs_document])
    ranked: list[Reading] = []
    for candidate in readings:
        if best - candidate.score < _WORTH_KEEPING:
            place = len(ranked)
            while place and _ranks_before(candidate, ranked[place - 1], best):
                place -= 1
            ranked.insert(place, candidate)
    kept: list[Reading] = []
    for candidate in ranked:
        if len(kept) < layout.MOST_READINGS and _adds_to(kept, candidate):
            kept.append(candidate)
    return kept


def _ranks_before(one: Reading, other: Reading, best: float) -> bool:
    behind, other_behind = _distance(one, best), _distance(other, best)
    if behind != other_behind:
        return behind < other_behind
    if one.lemma_key != other.lemma_key:
        return one.lemma < other.lemma
    return len(one.suffixes) < len(other.suffixes)


def _distance(candidate: Reading, best: float) -> float:
    """A repair that needs its document is never the usual reading, but comes right after it."""
    return 0.001 if candidate.needs_document else best - candidate.score


def _adds_to(kept: list[Reading], candidate: Reading) -> bool:
    alike = 0
    for other in kept:
        if other.lemma_key == candidate.lemma_key and other.pos == candidate.pos:
            if other.tag() == candidate.tag() and other.repairs == candidate.repairs:
                return False
            alike += 1
    return alike < 2
