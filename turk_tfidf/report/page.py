"""A corpus as one HTML page that needs no other file and no network."""

import base64
import hashlib
import os
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

import numpy as np

from ..files.paths import user_path
from ..files.saving import complete_file, refuse_to_overwrite
from ..keywords import Keyword
from ..scoring import comparison
from ..scoring.collection import Collection
from ..scoring.passages import readable
from ..scoring.tables import frequencies
from ..text.cleaning import blank_markup

if TYPE_CHECKING:
    from pandas import DataFrame

_HERE = Path(__file__).parent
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
    target = user_path(path)
    refuse_to_overwrite([target], [])
    total = len(corpus.documents)
    shown = min(total, limit or total)
    rows = (np.arange(shown) * total // max(shown, 1)).tolist()
    groups = groups or [None] * total
    names = [_text(name) for name in comparison.group_members([groups[row] for row in rows])[0]]
    script = (_HERE / "page.js").read_text(encoding="utf-8")
    page = Template((_HERE / "page.html").read_text(encoding="utf-8")).substitute(
        title=_text(title),
        summary=f"{total:,} documents · {len(corpus.encoded.ids):,} terms, "
        f"{len(corpus.encoded.vocabulary):,} of them distinct",
        terms=_top_terms(corpus),
        groups=_groups(corpus, groups),
        sample=f"An evenly spread sample: {shown:,} of {total:,}." if shown < total else "",
        options="".join(f'<option value="{name}">{name}</option>' for name in names),
        documents="\n".join(
            _document(corpus, row, groups[row], keywords)
            for row, keywords in zip(rows, keywords_of(rows), strict=True)
        ),
        script=script,
        # The page's policy lets this script run, and no other.
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with complete_file(target) as file:
        file.write(page.encode("utf-8", "replace"))


def _text(value: Any) -> str:
    return escape(str(value))


def _panel(heading: str, note: str, table: "DataFrame", value: str) -> str:
    most = max(table[value], default=0) or 1
    digits = 0 if value == "count" else 2
    rows = "".join(
        f'<tr><th lang="tr">{_text(term)}<td><span style="width:{number / most:.1%}"></span>'
        f"<td>{number:,.{digits}f}"
        for term, number in zip(table["term"], table[value], strict=True)
    )
    return (
        f"<section><h3>{_text(heading)} <small>{note}</small></h3><table>{rows}</table></section>"
    )


def _top_terms(corpus: Collection) -> str:
    panels = _panel("Most frequent", "count", frequencies(corpus, _TOP_TERMS, 0), "count")
    if corpus.weighted.is_lone:
        return panels
    best = corpus.weighted.top_terms(_TOP_TERMS)
    return _panel("Highest TF-IDF", "sum over documents", best, "score") + panels


def _groups(corpus: Collection, groups: Sequence[Any]) -> str:
    names, members = comparison.group_members(groups)
    if len(names) < 2:
        return ""
    table = comparison.compare(corpus.weighted.counts, groups, "log-odds", _GROUP_TERMS)
    sizes = np.diff(members.indptr)
    largest = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_GROUPS]).tolist()
    panels = "".join(
        _panel(names[n], f"{sizes[n]:,} documents", table[table["group"] == names[n]], "score")
        for n in largest
    )
    some = f" The {len(largest)} largest of {len(names):,}." if len(largest) < len(names) else ""
    return (
        "<h2>Groups</h2><p class=note>The terms that set each group apart, by weighted log-odds."
        f"{some}</p><div class=panels>{panels}</div>"
    )


def _document(corpus: Collection, row: int, group: Any, keywords: list[Keyword]) -> str:
    fields, (text,) = corpus.documents.fields, corpus.contents([row])
    heading = fields["title"][row] if "title" in fields else None
    name = "" if group is None else _text(group)
    phrases = "".join(f"<li>{_text(keyword.phrase)}" for keyword in keywords)
    about = " · ".join(filter(None, [_text(fields["id"][row]), name]))
    return (
        f'<details data-group="{name}" lang="tr"><summary><b>{_text(heading or _opening(text))}</b>'
        f" <small>{about}</small><ul>{phrases}</ul></summary>"
        f"<p>{_marked(text, keywords)}</p></details>"
    )


def _opening(text: str, letters: int = 100) -> str:
    line = readable(blank_markup(text).strip().partition("\n")[0])
    return line if len(line) <= letters else line[:letters].rsplit(" ", 1)[0] + " …"


def _marked(text: str, keywords: list[Keyword]) -> str:
    """The text as it was given, markup too, with each use of a keyword marked."""
    pieces, position = [], 0
    spans = sorted((start, -end) for keyword in keywords for start, end in keyword.spans)
    for start, end in ((start, -end) for start, end in spans):
        if end > position:
            start = max(start, position)
            pieces += [_shown(text[position:start]), f"<mark>{_shown(text[start:end])}</mark>"]
            position = end
    return "".join(pieces) + _shown(text[position:])


def _shown(text: str) -> str:
    return escape("\n".join(map(readable, text.replace("\r\n", "\n").split("\n"))))
