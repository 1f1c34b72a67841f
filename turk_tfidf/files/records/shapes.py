"""The other ways in which JSON holds a table, turned into a list of records."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from ..failures import RecordError
from .names import IDS, TITLES, find_column, is_familiar, names_a_text, quoted
from .nesting import holds_records

_DEEPEST = 8


def is_row(value: Any) -> bool:
    return isinstance(value, list) and not holds_records(value)


def as_records(value: Any, depth: int = 0) -> Any:
    """An object at the top of a file: as a list if it is a table, or with its tables as lists."""
    if not isinstance(value, dict) or not value or depth > _DEEPEST:
        return value
    for shape in (_split, _groups, _lists, _objects, _texts):
        if (records := shape(value)) is not None:
            return records
    if any(map(holds_records, value.values())) and not find_column(value, None, (*IDS, *TITLES)):
        # Passages beside their questions, say, are a table of their own.
        value = {key: _as_passages(inner) for key, inner in value.items()}
    return {key: as_records(inner, depth + 1) for key, inner in value.items()}


def _as_passages(value: Any) -> Any:
    is_texts = is_row(value) and all(isinstance(text, str) for text in value)
    is_prose = is_texts and sum(map(len, value)) > 50 * len(value)
    return [{"text": text} for text in value] if is_prose else value


def _split(table: dict[str, Any]) -> list[Any] | None:
    """pandas' {"columns": [names], "data": [rows]}, or Google Sheets' {"values": [rows]}."""
    rows = next((table[key] for key in ("data", "rows", "values") if key in table), None)
    if not (isinstance(rows, list) and rows and all(map(is_row, rows))):
        return None
    names = table.get("columns")
    if not is_row(names):
        return rows if "values" in table else None
    return [dict(zip(map(str, names or ()), row, strict=False)) for row in rows]


def _groups(table: dict[str, Any]) -> list[Any] | None:
    """{"train": [records], "test": [records]}"""
    lists = list(table.values())
    if len(lists) < 2 or not all(map(holds_records, lists)) or not _alike(v[0] for v in lists):
        return None
    return [
        {"group": name} | record if isinstance(record, dict) else record
        for name, records in table.items()
        for record in records
    ]


def _lists(table: dict[str, Any]) -> list[Any] | None:
    """{"id": [1, 2], "text": [texts]}. With a title or an id of its own, it is one article."""
    lists = {name: cells for name, cells in table.items() if is_row(cells) and cells}
    others = [name for name in table if name not in lists]
    if not lists or any(holds_records(table[n]) or isinstance(table[n], dict) for n in others):
        return None
    is_article = find_column(others, None, (*IDS, *TITLES)) or any(
        map(_is_long, others, map(table.get, others))
    )
    if is_article and not find_column(lists, None, IDS):
        return None
    if len({len(cells) for cells in lists.values()}) > 1:
        raise RecordError(
            f"the lists {quoted(lists)} differ in length, so they are not the columns of a table. "
            'Write each document as an object: [{"text": "..."}, ...].'
        )
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


def _is_long(name: str, value: Any) -> bool:
    return isinstance(value, str) and (names_a_text(name) or len(value) > 500)


def _objects(table: dict[str, Any]) -> list[Any] | None:
    """Records under their ids, or what pandas writes by default: cells under their rows' labels."""
    inner = list(table.values())
    if not all(isinstance(each, dict) and each for each in inner) or not _alike(inner):
        return None
    rows = list(islice(inner[0], 50))
    numbered = all(map(str.isdigit, rows))
    if numbered or (
        any(map(names_a_text, table)) and len(rows) > 1 and not any(map(is_familiar, rows))
    ):
        if any(isinstance(cell, dict) for cell in inner[0].values()) and len(table) == 1:
            return None  # a wrapper around records under their ids
        labels = dict.fromkeys(chain.from_iterable(inner))
        return [{name: cells.get(row) for name, cells in table.items()} for row in labels]
    if any(map(is_familiar, table)) or (len(table) == 1 and not any(map(names_a_text, rows))):
        return None
    return [{"id": key, **record} for key, record in table.items()]


def _texts(table: dict[str, Any]) -> list[Any] | None:
    """Texts under their ids or titles."""
    if not all(isinstance(text, str) for text in table.values()) or any(map(names_a_text, table)):
        return None
    if all(map(str.isdigit, table)) or (len(table) > 30 and not any(map(is_familiar, table))):
        return [{"id": key, "text": text} for key, text in table.items()]
    return None


def _alike(records: Iterable[Any]) -> bool:
    """Whether they share most of their keys."""
    first, *rest = [set(r) if isinstance(r, dict) else set() for r in islice(records, 20)]
    return all(2 * len(first & keys) >= max(min(len(first), len(keys)), 1) for keys in rest)
