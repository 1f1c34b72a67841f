"""XML that is no feed, read as the JSON that it could have been."""

from collections.abc import Iterator
from typing import Any

from ..content import Content
from ..documents import MEGABYTE
from ..failures import RecordError
from ..limits import MAX_TREE_MB
from ..markup import Element, closed_elements, local_name, tidy
from ..pieces import Piece, in_pieces
from ..records.layout import Layout
from ..records.nesting import Outer


def read(content: Content, step: int) -> Iterator[Piece]:
    root = None
    for root in closed_elements(content):  # noqa: B007  (the last to end)
        if content.unpacked > MAX_TREE_MB * MEGABYTE // 2:
            raise RecordError(
                f"past the limit of {MAX_TREE_MB // 2} MB for XML that is no feed. "
                "Split it, or save it as JSON Lines."
            )
    try:
        value = _value(root)
    except RecursionError:
        raise RecordError("its elements are nested too deeply. Save it as JSON Lines.") from None
    records = [Outer(value) if isinstance(value, dict) else value]
    if isinstance(value, dict):
        lists = [inner for inner in value.values() if isinstance(inner, list)]
        if len(lists) == len(value) == 1:
            records = lists[0]
    layout = Layout.of(content.source, content.options)
    return in_pieces(layout.read(enumerate(records, 1), content.flaw), step)


def _value(element: Element) -> Any:
    mixed = (element.text or "").strip() or any((child.tail or "").strip() for child in element)
    attributes = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    if mixed or not (len(element) or attributes):
        text = tidy("".join(element.itertext()))
        # <yorum id="7">...</yorum> among its like is a record.
        is_record = attributes and element.tag in _neighbours(element)
        return attributes | {"text": text} if is_record else text
    if all(local_name(child) == "p" for child in element) and len(element):
        return "\n".join(tidy("".join(child.itertext())) for child in element)
    children: dict[str, list[Any]] = {}
    for child in element:
        children.setdefault(local_name(child), []).append(_value(child))
    return attributes | {name: v if len(v) > 1 else v[0] for name, v in children.items()}


def _neighbours(element: Element) -> list[Any]:
    beside = (element.getprevious(), element.getnext())
    return [other.tag for other in beside if other is not None]
