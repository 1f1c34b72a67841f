"""RSS, Atom and WordPress exports: a document for each item."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from typing import Any

from lxml import etree

from ..content import Content
from ..markup import Element, closed_elements, local_name, without_html
from ..pieces import Piece, in_pieces
from ..records.layout import Layout

# An item may have both a summary and the whole text, and the longest is taken.
_BODIES = ("encoded", "content", "full-text", "description", "summary")
_DATES = ("pubDate", "published", "date", "post_date", "updated")
# WordPress exports its pictures, menus and settings as items too.
_NO_ARTICLES = re.compile(
    r"attachment|nav_menu_item|revision|custom_css|customize_changeset|oembed_cache|wp_\w+|acf-.+"
    r"|wpcf7_\w+|elementor_library|trash|auto-draft"
)
_SHORTCODE = re.compile(r"\[/?(?:caption|gallery|embed|video|audio|playlist|[a-z]+_\w+)\b[^][]*\]")

log = logging.getLogger("turk_tfidf")


def read(content: Content, step: int) -> Iterator[Piece]:
    layout = Layout.of(content.source, content.options)
    if not content.options.text_column:
        layout = replace(layout, text_column="text")
    return in_pieces(layout.read(_records(content), content.flaw), step)


def _records(content: Content) -> Iterator[tuple[int, dict[str, Any]]]:
    left_out: Counter[str] = Counter()
    for item in closed_elements(content, ("{*}item", "{*}entry")):
        parent = item.getparent()
        if parent is None or local_name(parent) not in ("channel", "feed", "RDF", "rss"):
            continue
        fields: dict[str, list[Element]] = {}
        for child in item:
            fields.setdefault(local_name(child), []).append(child)
        kinds = (_first(fields, "post_type"), _first(fields, "status"))
        if kind := next((kind for kind in kinds if kind and _NO_ARTICLES.fullmatch(kind)), None):
            left_out[kind] += 1
        else:
            yield item.sourceline, _record(fields)
        item.clear()
        del parent[: parent.index(item)]
    if left_out:
        kinds_shown = ", ".join(f"{count:,} {kind}" for kind, count in left_out.most_common())
        log.warning(f"{content.source.place}: left out items that are no articles: {kinds_shown}.")


def _inside(element: Element) -> str:
    """Its HTML, whether that is escaped or stands there as elements."""
    inner = (etree.tostring(child, encoding="unicode") for child in element)
    return "".join([element.text or "", *inner]).strip()


def _first(fields: dict[str, list[Element]], *names: str) -> str | None:
    texts = (_inside(element) for name in names for element in fields.get(name, ()))
    return next(filter(None, texts), None)


def _record(fields: dict[str, list[Element]]) -> dict[str, Any]:
    bodies = [_inside(element) for name in _BODIES for element in fields.get(name, ())]
    texts = (without_html(_SHORTCODE.sub(" ", body)) for body in bodies)
    links = (e.get("href") for e in fields.get("link", ()) if e.get("rel") in (None, "alternate"))
    record = {
        "title": " ".join(without_html(_first(fields, "title") or "").split()),
        "date": _iso_date(_first(fields, *_DATES)),
        "link": _first(fields, "link") or next(filter(None, links), None),
        "text": max(texts, key=len, default=""),
    }
    topics: dict[bool, list[str]] = {True: [], False: []}
    for element in fields.get("category", ()):
        name = element.get("label") or element.get("term") or _inside(element)
        topics[element.get("domain") == "post_tag"].append(without_html(name))
    if topics[False]:
        record["category"] = topics[False][0]
    if tags := topics[True] or topics[False][1:]:
        record["tags"] = ", ".join(tags)
    return record


def _iso_date(date: str | None) -> str | None:
    """RSS dates its items as e-mail does. Any other date stays as it is written."""
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(date or "").isoformat()
    return date
