"""How often some words are used in each period."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError
from ..scoring.ragged import Ints
from ..scoring.weighting import Floats
from .dates import Period, bounds_of, period_name, periods_between
from .frames import frame, strings

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_PERIODS = 50_000


class Timeline:
    """Every period from the first document's to the last one's, and each document's number."""

    def __init__(self, days: Sequence[date | None], period: Period) -> None:
        known = {day for day in days if day}
        if not known:
            raise InputError("No document has a date in that column. Choose another column.")
        self.periods = periods_between(min(known), max(known), period, _MOST_PERIODS)
        places = {name: number for number, name in enumerate(self.periods)}
        numbers = {day: places[period_name(day, period)] for day in known}
        self.numbers = np.array([numbers[day] if day else -1 for day in days], np.intp)

    def tally(self, rows: Ints, weights: Ints | None = None) -> Ints:
        """Undated documents count nowhere."""
        found = np.bincount(self.numbers[rows] + 1, weights, len(self.periods) + 1)
        return found[1:].astype(np.int64)


def trend(timeline: Timeline, uses: Iterable[tuple[str, Ints]], lengths: Ints) -> "DataFrame":
    """`uses` has the document of each use of each phrase, and `lengths` each document's words."""
    all_rows = np.arange(len(lengths))
    totals, words = timeline.tally(all_rows), timeline.tally(all_rows, lengths)
    tallies = {name: (timeline.tally(r), timeline.tally(np.unique(r))) for name, r in uses}
    counts, documents = map(np.concatenate, zip(*tallies.values(), strict=True))
    term, period = np.divmod(np.arange(len(counts)), len(timeline.periods))
    columns: dict[str, Any] = {
        "period": strings(timeline.periods, period),
        "term": strings([*tallies], term),
        "count": counts,
        "per_million": _rate(counts, words[period]) * 1e6,
        "documents": documents,
        "all_documents": totals[period],
        "share": _rate(documents, totals[period]),
    }
    return frame(columns)


def period_at(
    day: object, periods: Sequence[str | None], period: Period, date_format: str | None
) -> str:
    """Of the documents' `periods`, the last, or the one that has this name or holds this day."""
    known = sorted(set(filter(None, periods)))
    name = day if day is not None else known[-1] if known else ""
    if day is not None and day not in known:
        name = period_name(bounds_of(day, date_format)[1], period)
    if name not in known[1:]:
        span = f"They run from {known[0]} to {known[-1]}." if known else "None has a date."
        raise InputError(
            f"The {period} {name} needs documents of its own and earlier ones. {span} Choose "
            "another day or period."
        )
    return str(name)


def _rate(part: Ints, whole: Ints) -> Floats:
    """A period without documents has no rate, rather than a rate of 0."""
    rates: Floats = np.divide(part, whole, out=np.full(len(part), np.nan), where=whole > 0)
    return rates
