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

_HERE = Path(__file__).parent


class Panel(NamedTuple):
    """Terms with bars. Counts are whole numbers, and scores floats."""

    heading: str
    note: str
    bars: Iterable[tuple[str, float]]


class Entry(NamedTuple):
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
    terms: Sequence[Panel]
    groups: Sequence[Panel]
    groups_note: str
    entries: Iterable[Entry]
    entries_note: str
    # What the list can be filtered by.
    listed_groups: Sequence[str]


def write(path: str | os.PathLike[str], page: Page) -> None:
    script = (_HERE / "page.js").read_text(encoding="utf-8")
    names = map(escape, page.listed_groups)
    html = Template((_HERE / "page.html").read_text(encoding="utf-8")).substitute(
        title=escape(page.title),
        summary=escape(page.summary),
        terms="".join(map(_panel, page.terms)),
        groups=_groups(page) if page.groups else "",
        sample=escape(page.entries_note),
        options="".join(f'<option value="{name}">{name}</option>' for name in names),
        documents="\n".join(map(_entry, page.entries)),
        script=script,
        # The page's policy lets this script run, and no other.
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with complete_file(user_path(path)) as file:
        file.write(html.encode("utf-8", "replace"))


def _panel(panel: Panel) -> str:
    bars = list(panel.bars)
    most = max((number for _, number in bars), default=0) or 1
    rows = "".join(
        f'<tr><th lang="tr">{escape(term)}<td><span style="width:{number / most:.1%}"></span>'
        f"<td>{number:,.{0 if isinstance(number, int) else 2}f}"
        for term, number in bars
    )
    heading = f"<h3>{escape(panel.heading)} <small>{escape(panel.note)}</small></h3>"
    return f"<section>{heading}<table>{rows}</table></section>"


def _groups(page: Page) -> str:
    panels = "".join(map(_panel, page.groups))
    note = f"<p class=note>{escape(page.groups_note)}</p>"
    return f"<h2>Groups</h2>{note}<div class=panels>{panels}</div>"


def _entry(entry: Entry) -> str:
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
