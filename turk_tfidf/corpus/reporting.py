"""What the report says of a corpus. report/page.py makes the HTML of it."""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..files.saving import refuse_to_overwrite
from ..keywords import Keyword
from ..report import page
from ..text.markup import blank_markup
from . import comparison, tables
from .collection import Collection
from .groups import group_members
from .passages import on_one_line

if TYPE_CHECKING:
    from pandas import DataFrame

_TOP_TERMS, _GROUP_TERMS, _MOST_GROUPS = 20, 10, 60


def write(
    path: str | os.PathLike[str],
    corpus: Collection,
    title: str,
    groups: Sequence[Any] | None,
    limit: int | None,
    keywords_of: Callable[[list[int]], list[list[Keyword]]],
) -> None:
    """Of more than `limit` documents, the page lists that many, evenly spread."""
    refuse_to_overwrite([path], [])
    total = len(corpus.documents)
    shown = min(total, limit or total)
    rows = (np.arange(shown) * total // max(shown, 1)).tolist()
    groups = groups or [None] * total
    listed, _ = group_members([groups[row] for row in rows])
    panels, note = _groups(corpus, groups)
    contents = page.Page(
        title=str(title),
        summary=f"{total:,} documents · {len(corpus.encoded.ids):,} terms, "
        f"{len(corpus.encoded.vocabulary):,} of them distinct",
        terms=_top_terms(corpus),
        groups=panels,
        groups_note=note,
        entries=(
            _entry(corpus, row, groups[row], keywords)
            for row, keywords in zip(rows, keywords_of(rows), strict=True)
        ),
        entries_note=f"An evenly spread sample: {shown:,} of {total:,}." if shown < total else "",
        listed_groups=list(map(str, listed)),
    )
    page.write(path, contents)


def _panel(heading: str, note: str, table: "DataFrame", value: str) -> page.Panel:
    return page.Panel(heading, note, zip(table["term"], table[value].tolist(), strict=True))


def _top_terms(corpus: Collection) -> list[page.Panel]:
    frequent = _panel("Most frequent", "count", tables.frequencies(corpus, _TOP_TERMS, 0), "count")
    if corpus.weighted.is_lone:
        return [frequent]
    best = tables.top_terms(corpus.weighted, _TOP_TERMS)
    return [_panel("Highest TF-IDF", "sum over documents", best, "score"), frequent]


def _groups(corpus: Collection, groups: Sequence[Any]) -> tuple[list[page.Panel], str]:
    names, members = group_members(groups)
    if len(names) < 2:
        return [], ""
    # By their numbers, since a table may not hold a group's name exactly.
    numbers = {name: number for number, name in enumerate(names)}
    numbered = list(map(numbers.get, groups))
    table = comparison.compare(corpus.weighted.counts, numbered, "log-odds", _GROUP_TERMS)
    sizes = np.diff(members.indptr)
    largest = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_GROUPS]).tolist()
    panels = [
        _panel(str(names[n]), f"{sizes[n]:,} documents", table[table["group"] == n], "score")
        for n in largest
    ]
    some = f" The {len(largest)} largest of {len(names):,}." if len(largest) < len(names) else ""
    return panels, f"The terms that set each group apart, by weighted log-odds.{some}"


def _entry(corpus: Collection, row: int, group: Any, keywords: list[Keyword]) -> page.Entry:
    fields, (text,) = corpus.documents.fields, corpus.contents([row])
    title = fields["title"][row] if "title" in fields else None
    return page.Entry(
        id=str(fields["id"][row]),
        heading=title or _opening(text),
        group="" if group is None else str(group),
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
