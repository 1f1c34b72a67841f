"""Records inside records, as JSON, XML and Parquet have them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from .names import IDS, TITLES, plain

Keys = tuple[str, ...]

SAMPLE_RECORDS = 200
_DEEPEST = 30
# Keys that only say how a value is stored: WordPress's content.rendered, Firestore's stringValue.
_WRAPPERS = {"rendered", "raw", "stringvalue", "integervalue", "value", "s", "t", "tr", "html"}


class Outer(dict[str, Any]):
    """An object at the top of a file."""


@dataclass
class Column:
    """The values that some records have under one path."""

    keys: Keys
    route: Keys  # the start of `keys` that leads to the innermost list of records
    values: list[Any] = field(default_factory=list)
    rows: set[int] = field(default_factory=set)  # the outermost records that have it

    @property
    def path(self) -> str:
        return ".".join(self.keys)

    @property
    def own_keys(self) -> Keys:
        return self.keys[len(self.route) :]

    @property
    def telling_keys(self) -> Keys:
        keys = self.own_keys
        while len(keys) > 1 and (plain(keys[-1]) in _WRAPPERS or plain(keys[-2]) in TITLES):
            keys = keys[:-1]
        return keys

    @property
    def name(self) -> str:
        return self.telling_keys[-1]

    @property
    def depth(self) -> tuple[int, int]:
        return len(self.route), len(self.telling_keys)


def holds_records(value: Any) -> bool:
    # A list that mixes strings with objects is a text with marked spans, as Telegram exports it.
    return (
        isinstance(value, list)
        and any(isinstance(inner, dict) for inner in value[:SAMPLE_RECORDS])
        and not any(isinstance(inner, str) for inner in value[:SAMPLE_RECORDS])
    )


def columns_of(records: Iterable[dict[str, Any]]) -> list[Column]:
    found: dict[Keys, Column] = {}

    def visit(record: dict[str, Any], above: Keys, route: Keys, row: int) -> None:
        for key, value in record.items():
            keys = (*above, key)
            if isinstance(value, dict) and len(keys) < _DEEPEST:
                visit(value, keys, route, row)
            elif holds_records(value) and len(keys) < _DEEPEST:
                for inner in value[:SAMPLE_RECORDS]:
                    if isinstance(inner, dict):
                        visit(inner, keys, keys, row)
            else:
                column = found.get(keys) or found.setdefault(keys, Column(keys, route))
                column.route = max(column.route, route, key=len)
                column.values.append(value)
                column.rows.add(row)

    for row, record in enumerate(records):
        visit(record, (), (), row)
    # An empty list or a null stands where other records have more levels.
    parents = {keys[:end] for keys in found for end in range(1, len(keys))}
    return [c for keys, c in found.items() if keys not in parents or any(c.values)]


def records_at(value: Any, route: Keys, *, inherit: bool) -> Iterator[Any]:
    """The records at the end of `route`, or the one that lacks the way there.

    Each gets the plain values of the records around it, so a paragraph keeps its article's title.
    """
    if isinstance(value, list):
        for inner in value:
            yield from records_at(inner, route, inherit=True)
    elif not route or not isinstance(value, dict) or route[0] not in value:
        yield value
    elif value[route[0]] is not None:
        around = {
            f"parent_{key}" if plain(key) in IDS else key: inner
            for key, inner in value.items()
            if inherit and not isinstance(inner, dict | list)
        }
        for record in records_at(value[route[0]], route[1:], inherit=inherit):
            yield around | record if isinstance(record, dict) else record


def lift(record: dict[str, Any], keys: Keys) -> None:
    """Move a nested value to the top of its record, under its dotted path."""
    inner: Any = record
    for key in keys:
        if not isinstance(inner, dict) or key not in inner:
            return
        inner = inner[key]
        if inner is None:
            break
    _drop(record, keys)
    record[".".join(keys)] = inner


def _drop(record: dict[str, Any], keys: Keys) -> None:
    inner = record[keys[0]]
    if len(keys) > 1 and inner:
        record[keys[0]] = inner = dict(inner)  # the original may be a Python caller's
        _drop(inner, keys[1:])
    if len(keys) == 1 or not inner:
        del record[keys[0]]
