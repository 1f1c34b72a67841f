"""What the report says of a corpus. report/page.py makes the HTML of it."""

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..files.saving import refuse_to_overwrite
from ..keywords import Keyword
from ..report import page
from ..report.wording import Wording
from ..scoring.counts import Counts
from ..scoring.ragged import Indices
from ..text.markup import blank_markup
from . import comparison, tables
from .collection import Collection
from .dates import Period, dates_of
from .documents import Documents
from .groups import group_members
from .passages import on_one_line
from .trends import Timeline
from .words import Flags

if TYPE_CHECKING:
    from pandas import DataFrame

_TOP_TERMS, _GROUP_TERMS, _MOST_GROUPS, _TRENDS = 20, 10, 60, 4
# More would take long, and hardly change which names lead.
_MOST_READ_FOR_NAMES = 10_000
_KINDS = {"person": "People", "place": "Places", "organization": "Organizations"}
# Trends take the first period that gives no more columns than this.
_MOST_COLUMNS = 70
_PERIOD_DAYS: dict[Period, int] = {"day": 1, "week": 7, "month": 30, "quarter": 91}
_STRAY_ONE_IN = 100
# That August's news says ağustos is no trend.
_CALENDAR = frozenset(
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık "
    "pazartesi salı çarşamba perşembe cuma cumartesi pazar".split()
)
_ABSOLUTE_PATH = re.compile(r"(?:file:|[A-Za-z]:|~)?[/\\](?:.*[/\\])?(?=.)")


class Report(NamedTuple):
    """Of more than `limit` documents, the page lists that many, evenly spread."""

    corpus: Collection
    say: Wording
    title: str | None
    groups: Sequence[Any] | None
    timeline: Timeline | None
    limit: int | None
    keywords_of: Callable[[list[int]], list[list[Keyword]]]
    # Of the documents in a mask.
    entities_of: Callable[[Flags], "DataFrame"]


def write(path: str | os.PathLike[str], report: Report) -> None:
    refuse_to_overwrite([path], [])
    corpus, say, total = report.corpus, report.say, len(report.corpus.documents)
    rows = _spread(total, report.limit).tolist()
    groups = report.groups or [None] * total
    listed, _ = group_members([groups[row] for row in rows])
    sizes = total, len(corpus.encoded.ids), len(corpus.encoded.vocabulary)
    contents = page.Page(
        title=say("Corpus report") if report.title is None else str(report.title),
        summary=say("{} documents · {} terms, {} of them distinct", *sizes),
        sections=[
            _top_terms(corpus, say),
            _names(report),
            _trends(corpus, report.timeline, say),
            _groups(corpus, groups, say),
        ],
        entries=(
            _entry(corpus, row, groups[row], keywords)
            for row, keywords in zip(rows, report.keywords_of(rows), strict=True)
        ),
        entries_note=say("Open one to read it with its keywords marked.")
        + _sampled(len(rows), total, say),
        listed_groups=list(map(_private, listed)),
    )
    page.write(path, contents, say)


def own_timeline(documents: Documents, date_format: str | None) -> Timeline | None:
    """From a column that seems to hold dates. As nobody asked for it, it may well fail."""
    for name in documents.date_columns():
        try:
            return _fitting_timeline(documents.groups(name), date_format)
        except InputError as error:
            logging.getLogger("turk_tfidf").warning(f"No trends by {name!r}: {error}")
    return None


def _fitting_timeline(values: list[Any], date_format: str | None) -> Timeline:
    days = dates_of(values, None, date_format)
    known = sorted(filter(None, days)) or [date.min]
    first, last, strays = known[0], known[-1], len(known) // _STRAY_ONE_IN
    # A few old or mistyped dates would squeeze all others into one column.
    if (
        2 * (known[-1 - strays] - known[strays]) < last - first
        and known[strays] < known[-1 - strays]
    ):
        reach = (known[-1 - strays] - known[strays]) / 4
        near = [d for d in known if known[strays] - d <= reach and d - known[-1 - strays] <= reach]
        first, last = near[0], near[-1]
    days = [day if day and first <= day <= last else None for day in days]
    for period, length in _PERIOD_DAYS.items():
        if (last - first).days <= _MOST_COLUMNS * length:
            with suppress(InputError):
                dates_of(values, period, date_format)  # they may name only their months or years
                return Timeline(days, period)
    return Timeline(days, "year")


def _spread(total: int, limit: int | None) -> Indices:
    shown = min(total, limit or total)
    return np.arange(shown) * total // max(shown, 1)


def _sampled(shown: int, total: int, say: Wording) -> str:
    return " " + say("An evenly spread sample: {0} of {1}.", shown, total) if shown < total else ""


def _private(name: object) -> str:
    """Of an absolute path, the file's name alone: the folders may name the user or a client."""
    folders = _ABSOLUTE_PATH.match(str(name))
    return str(name)[folders.end() if folders else 0 :]


def _bars(heading: str, note: str, table: "DataFrame", value: str) -> page.Bars:
    return page.Bars(heading, note, [*zip(table["term"], table[value].tolist(), strict=True)])


def _top_terms(corpus: Collection, say: Wording) -> page.Section:
    frequent = tables.frequencies(corpus, _TOP_TERMS, 0)
    panels = [_bars(say("Most frequent"), say("count"), frequent, "count")]
    if not corpus.weighted.is_lone:
        best = tables.top_terms(corpus.weighted, _TOP_TERMS)
        panels.insert(0, _bars(say("Highest TF-IDF"), say("sum over documents"), best, "score"))
    return page.Section(say("Top terms"), "", panels, shares_scale=False)


def _names(report: Report) -> page.Section:
    say, panels = report.say, []
    is_read = np.zeros(len(report.corpus.documents), bool)
    is_read[_spread(len(is_read), _MOST_READ_FOR_NAMES)] = True
    if not report.corpus.given_as_terms:
        found = report.entities_of(is_read).drop_duplicates(["id", "name", "kind"])
        for kind, heading in _KINDS.items():
            if names := Counter(found["name"][found["kind"] == kind].tolist()):
                panels.append(page.Bars(say(heading), "", names.most_common(_GROUP_TERMS)))
    sample = _sampled(int(is_read.sum()), len(is_read), say)
    return page.Section(
        say("Names"), say("The number of documents that name each.") + sample, panels
    )


def _trends(corpus: Collection, timeline: Timeline | None, say: Wording) -> page.Section:
    note = say("The terms that vary most over time, as a share of each period's documents.")
    if timeline is None or len(timeline.periods) < 2:
        return page.Section(say("Trends"), note, [])
    periods, totals = timeline.periods, timeline.tally(np.arange(len(corpus.documents)))
    # By documents and not by uses, so that one long article makes no trend.
    present = Counts(corpus.terms.matrix.sign(), corpus.terms.vocabulary)
    present = present.select(np.flatnonzero([t not in _CALENDAR for t in present.vocabulary]))
    if outside := int((timeline.numbers < 0).sum()):
        note += " " + say("Undated, or outside these periods: {} documents.", outside)
    numbers = [number if number >= 0 else None for number in timeline.numbers.tolist()]
    # One term a period comes before any second one, so that one event does not take every panel.
    table = comparison.compare(present, numbers, "log-likelihood", _TRENDS)
    table["rank"] = table.groupby("group").cumcount()
    table = table.sort_values(["rank", "score"], ascending=[True, False], kind="stable")
    panels: list[page.Bars | page.Columns] = [
        page.Columns(say("All documents"), [*zip(periods, totals.tolist(), strict=True)])
    ]
    for term in table["term"].unique()[:_TRENDS]:
        if (column := present.column(term)) is not None:
            shares = timeline.tally(present.postings(column)[0]) / np.maximum(totals, 1)
            panels.append(page.Columns(term, [*zip(periods, shares.tolist(), strict=True)]))
    rising = comparison.compare(present, numbers, "log-odds", _GROUP_TERMS, "earlier")
    if len(rising := rising[rising["group"] == len(periods) - 1]):
        heading = say("Rising in {}", periods[-1])
        panels.append(_bars(heading, say("log-odds against earlier periods"), rising, "score"))
    return page.Section(say("Trends"), note, panels)


def _groups(corpus: Collection, groups: Sequence[Any], say: Wording) -> page.Section:
    names, members = group_members(groups)
    note = say("The terms that set each group apart, by weighted log-odds.")
    if len(names) < 2:
        return page.Section(say("Groups"), note, [])
    # By their numbers, since a table may not hold a group's name exactly.
    numbers = {name: number for number, name in enumerate(names)}
    numbered = list(map(numbers.get, groups))
    table = comparison.compare(corpus.weighted.counts, numbered, "log-odds", _GROUP_TERMS)
    sizes = np.diff(members.indptr)
    largest = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_GROUPS]).tolist()
    panels = [
        _bars(
            _private(names[n]),
            say("{} documents", int(sizes[n])),
            table[table["group"] == n],
            "score",
        )
        for n in largest
    ]
    if len(largest) < len(names):
        note += " " + say("The {0} largest of {1}.", len(largest), len(names))
    return page.Section(say("Groups"), note, panels)


def _entry(
    corpus: Collection, row: int, group: Any, keywords: list[Keyword]
) -> page.ListedDocument:
    fields, (text,) = corpus.documents.fields, corpus.contents([row])
    title = fields["title"][row] if "title" in fields else None
    return page.ListedDocument(
        id=_private(fields["id"][row]),
        heading=title or _opening(text),
        group="" if group is None else _private(group),
        keywords=[keyword.phrase for keyword in keywords],
        pieces=_pieces(text, keywords),
    )


def _opening(text: str, letters: int = 100) -> str:
    line = on_one_line(blank_markup(text).strip().partition("\n")[0])
    return line if len(line) <= letters else line[:letters].rsplit(" ", 1)[0] + " …"


def _pieces(text: str, keywords: list[Keyword]) -> list[tuple[str, bool]]:
    """The text as it was given, markup too, cut around each use of a keyword."""
    pieces, position = [], 0
    spans = sorted((start, -end) for keyword in keywords for start, end in keyword.spans)
    for start, end in ((start, -end) for start, end in spans):
        if end > position:
            start = max(start, position)
            pieces += [(_shown(text[position:start]), False), (_shown(text[start:end]), True)]
            position = end
    return [*pieces, (_shown(text[position:]), False)]


def _shown(text: str) -> str:
    return "\n".join(map(on_one_line, text.replace("\r\n", "\n").split("\n")))
