"""One HTML page that needs no other file and no network. All that it is given stays text."""

import base64
import hashlib
import os
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from ..files.paths import user_path
from ..files.saving import complete_file
from .wording import Wording

_HERE = Path(__file__).parent


class Bars(NamedTuple):
    """A panel of terms. Counts are whole numbers, and scores floats."""

    heading: str
    note: str
    values: Sequence[tuple[str, float]]


class Columns(NamedTuple):
    """A panel of periods. Counts are whole numbers, and shares floats."""

    heading: str
    values: Sequence[tuple[str, float]]


class Section(NamedTuple):
    heading: str
    note: str
    panels: Sequence[Bars | Columns]
    # If so, panels of one kind are drawn to one scale.
    shares_scale: bool = True


class ListedDocument(NamedTuple):
    """A document in the list."""

    id: str
    heading: str
    group: str
    keywords: Sequence[str]
    # The text in pieces, each with whether it is a use of a keyword.
    pieces: Sequence[tuple[str, bool]]


class Page(NamedTuple):
    title: str
    summary: str
    sections: Sequence[Section]
    entries: Iterable[ListedDocument]
    entries_note: str
    # What the list can be filtered by.
    listed_groups: Sequence[str]


def write(path: str | os.PathLike[str], page: Page, say: Wording) -> None:
    script = (_HERE / "page.js").read_text(encoding="utf-8")
    names = map(escape, page.listed_groups)
    html = Template((_HERE / "page.html").read_text(encoding="utf-8")).substitute(
        title=escape(page.title),
        summary=escape(page.summary),
        language=say.language,
        sections="\n".join(_section(section, say) for section in page.sections if section.panels),
        documents_heading=say("Documents"),
        documents_note=escape(page.entries_note),
        filter=say("Filter by words"),
        group=say("Group"),
        all_groups=say("All groups"),
        shown=say("shown"),
        options="".join(f'<option value="{name}">{name}</option>' for name in names),
        documents="\n".join(map(_entry, page.entries)),
        script=script,
        # The page's policy lets this script run, and no other.
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with complete_file(user_path(path)) as file:
        file.write(html.encode("utf-8", "replace"))


def _section(section: Section, say: Wording) -> str:
    def kind(panel: Bars | Columns) -> object:
        return type(panel), [type(number) for _, number in panel.values[:1]]

    panels = ""
    for panel in section.panels:
        alike = [p for p in section.panels if section.shares_scale and kind(p) == kind(panel)]
        most = _highest(panel, *alike)
        panels += _bars(panel, most, say) if isinstance(panel, Bars) else _columns(panel, most, say)
    note = f"<p class=note>{escape(section.note)}</p>" if section.note else ""
    return f"<h2>{escape(section.heading)}</h2>{note}<div class=panels>{panels}</div>"


def _highest(*panels: Bars | Columns) -> float:
    return max((number for panel in panels for _, number in panel.values), default=0)


def _panel(heading: str, note: str, body: str) -> str:
    return f"<section><h3>{escape(heading)} <small>{escape(note)}</small></h3>{body}</section>"


def _bars(panel: Bars, most: float, say: Wording) -> str:
    rows = "".join(
        f'<tr><th lang="tr">{escape(term)}'
        f'<td><span style="width:{number / (most or 1):.1%}"></span><td>{say.number(number)}'
        for term, number in panel.values
    )
    return _panel(panel.heading, panel.note, f"<table>{rows}</table>")


def _columns(panel: Columns, most: float, say: Wording) -> str:
    def shown(number: float) -> str:
        return say.number(number) if isinstance(number, int) else say.percent(number)

    columns = "".join(
        f'<i style="height:{number / (most or 1):.1%}" title="{escape(period)}: {shown(number)}">'
        "</i>"
        for period, number in panel.values
    )
    first, last = (escape(panel.values[end][0]) for end in (0, -1))
    body = f"<figure>{columns}</figure><footer><small>{first}</small><small>{last}</small></footer>"
    return _panel(panel.heading, say("highest: {}", shown(_highest(panel))), body)


def _entry(entry: ListedDocument) -> str:
    phrases = "".join(f"<li>{escape(phrase)}" for phrase in entry.keywords)
    about = escape(" · ".join(filter(None, [entry.id, entry.group])))
    text = "".join(
        f"<mark>{escape(piece)}</mark>" if is_keyword else escape(piece)
        for piece, is_keyword in entry.pieces
    )
    return (
        f'<details data-group="{escape(entry.group)}" lang="tr"><summary>'
        f"<b>{escape(entry.heading)}</b> <small>{about}</small><ul>{phrases}</ul></summary>"
        f"<p>{text}</p></details>"
    )
