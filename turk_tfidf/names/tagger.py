# cython: boundscheck=False, wraparound=False
"""Mark the mentions of names: a conditional random field over each stretch of capitalized words.

A token's label is a kind and a place in the name, or else "outside". Its score for each label is
the sum of its features' weights, and the best path through a stretch adds those of the steps.
"""

from ..morphology import layout
from ..morphology.layout import Byte, Int32, Rows
from . import clues, stretches
from .clues import Context
from .tokens import Article, Lookup, Numbering, Wordform

KINDS = ("person", "place", "organization", "other")
LABELS = ("outside", *(f"{k} {at}" for k in KINDS for at in ("first", "inner", "last", "only")))
# A weight is stored as a byte, with this added.
ZERO_WEIGHT = 128

_LABELS: int = len(LABELS)
_FIRST: int = 0
_INNER: int = 1
_LAST: int = 2
_ONLY: int = 3
_IMPOSSIBLE: int = -100_000_000


class Mention:  # in no cycle
    """The tokens from `first` to `last`, both included."""

    first: int
    last: int
    kind: str
    # Without its suffixes, and that in plain letters. Linking fills these in.
    name: str
    plain: str

    def __init__(self, first: int, last: int, kind: str) -> None:
        self.first, self.last, self.kind = first, last, kind
        self.name = self.plain = ""


def usual_role(word: Wordform) -> str:
    """The label that it mostly has in news, or nothing if news does not know it."""
    return role_name(word.role)


def role_name(role: int) -> str:
    return LABELS[role - 1] if role else ""


def may_follow(previous: int, label: int) -> bool:
    """A name that has begun goes on in its kind. A stretch starts and ends outside."""
    is_open: bool = previous > 0 and _position(previous) in (_FIRST, _INNER)
    goes_on: bool = label > 0 and _position(label) in (_INNER, _LAST)
    return goes_on and _kind(label) == _kind(previous) if is_open else not goes_on


def _kind(label: int) -> int:
    return (label - 1) // 4


def _position(label: int) -> int:
    return (label - 1) % 4


class Tagger:
    """It keeps its work between calls, so a thread needs one to itself."""

    _weights: Lookup
    _context: Context
    _stretches: Numbering
    _rows: Rows[Int32]
    _steps: Rows[Int32]
    # For each token of a stretch and each label: the best path's score, and its label before.
    _scores: Rows[Int32]
    _came_from: Rows[Int32]

    def __init__(self, weights: Lookup) -> None:
        self._weights = weights
        self._context, self._stretches = Context(), Numbering()
        self._rows = layout.new_rows(Int32, clues.MOST_FEATURES)
        self._scores = layout.new_rows(Int32, (stretches.LONGEST_STRETCH + 2) * _LABELS)
        self._came_from = layout.new_rows(Int32, (stretches.LONGEST_STRETCH + 2) * _LABELS)
        self._steps = layout.new_rows(Int32, _LABELS * _LABELS)
        for previous in range(_LABELS):
            self._weigh_steps_from(previous)

    def _weigh_steps_from(self, previous: int) -> None:
        row = self._weights.row(clues.step_key(previous))
        for label in range(_LABELS):
            weight: int = self._weights.cell(row, label) - ZERO_WEIGHT
            is_possible = may_follow(previous, label)
            self._steps[label * _LABELS + previous] = weight if is_possible else _IMPOSSIBLE

    def mentions(self, article: Article) -> list[Mention]:
        found: list[Mention] = []
        self._context.survey(article)
        self._stretches.clear()
        # For each distinct stretch: its mentions, counted from its first token.
        outcomes: list[list[Mention]] = []
        at: int = article.first
        while at < article.end:
            end = stretches.stretch_end(article.tokens, at)
            if end > at:
                number = self._stretches.number(clues.stretch_key(article.tokens, at, end))
                if number == len(outcomes):
                    outcomes.append(self._tag(at, end))
                for mention in outcomes[number]:
                    found.append(Mention(at + mention.first, at + mention.last, mention.kind))
            at = max(end, at + 1)
        return found

    def _tag(self, first: int, end: int) -> list[Mention]:
        found: list[Mention] = []
        for label in range(_LABELS):
            self._scores[label] = _IMPOSSIBLE if label else 0
        for at in range(first, end):
            self._step_to(at - first + 1)
            self._add_weights(at, (at - first + 1) * _LABELS)
        self._step_to(end - first + 1)
        best: int = 0
        last: int = 0
        for at in range(end - 1, first - 1, -1):
            best = self._came_from[(at - first + 2) * _LABELS + best]
            if best and _position(best) in (_LAST, _ONLY):
                last = at
            if best and _position(best) in (_FIRST, _ONLY):
                found.insert(0, Mention(at - first, last - first, KINDS[_kind(best)]))
        return found

    def _step_to(self, place: int) -> None:
        labels: int = _LABELS
        for label in range(labels):
            best: int = _IMPOSSIBLE
            came_from: int = 0
            for previous in range(labels if place > 1 else 1):
                score: int = self._scores[(place - 1) * labels + previous]
                score += self._steps[label * labels + previous]
                if score > best:
                    best, came_from = score, previous
            self._scores[place * _LABELS + label] = best
            self._came_from[place * _LABELS + label] = came_from

    def _add_weights(self, at: int, start: int) -> None:
        """The zero of the weights is added to all labels alike, so it can stay in."""
        context, weights = self._context, self._weights
        context.describe(at)
        weights.find_all(context.keys, context.count, self._rows)
        _add_rows(weights.cells, self._rows, context.count, self._scores, start)


def _add_rows(cells: Rows[Byte], rows: Rows[Int32], count: int, sums: Rows[Int32], at: int) -> None:
    labels: int = _LABELS
    for number in range(count):
        start: int = rows[number] * labels
        if start:
            for label in range(labels):
                sums[at + label] += cells[start + label]
