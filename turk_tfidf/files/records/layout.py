"""From a file's records to documents."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from ..documents import BadRecord, Document, Item, ReadOptions
from ..failures import at
from ..sources import Source
from .columns import as_text, chosen_column, text_column
from .names import IDS, LABELS, TITLES, find_column, names_a_text, plain, quoted
from .nesting import SAMPLE_RECORDS as SAMPLE_RECORDS
from .nesting import Column, Keys, Outer, columns_of, lift, records_at

_USUAL = {"id": IDS, "title": TITLES, "label": LABELS}


class _Roles(NamedTuple):
    text: str | None
    id: str | None
    title: str | None
    label: str | None


@lru_cache(maxsize=256)
def _roles(names: tuple[str, ...], text_name: str | None, options: ReadOptions) -> _Roles:
    named = [name for name in names if names_a_text(name, options.text_column)]
    text = find_column(names, text_name) or (named[0] if len(named) == 1 else None)
    if len(named) == 1 and plain(text or "") in TITLES:
        text = named[0]  # the first records had only their titles
    others = [name for name in names if name != text]
    return _Roles(
        text,
        find_column(others, options.id_column, IDS),
        find_column(others, options.title_column, TITLES),
        find_column(others, options.label_column, LABELS),
    )


def _nested_role(columns: Sequence[Column], text: Column, usual: Keys) -> Column | None:
    """One that stands beside the text or above it. A tweet's user.id is not the tweet's id."""
    near = [
        column
        for column in columns
        if column.route == text.route
        and column is not text
        and plain(column.name) in usual
        and column.telling_keys[:-1] in ((), text.telling_keys[:-1])
    ]
    best = min(near, key=lambda c: (usual.index(plain(c.name)), c.depth), default=None)
    return best if best and len(best.own_keys) > 1 else None


@dataclass(frozen=True)
class Layout:
    """Turns one file's records into documents. It travels to the workers with the file's pieces."""

    place: str
    id_prefix: str
    label: str | None
    options: ReadOptions
    text_column: str | None = None
    route: Keys = ()  # to the list whose records are the documents, where each record has one
    lifted: tuple[Keys, ...] = ()  # the nested values that have a role

    @classmethod
    def of(cls, source: Source, options: ReadOptions) -> "Layout":
        return cls(source.place, "" if source.alone else f"{source.name}:", source.label, options)

    def fitted(self, records: Sequence[Any]) -> "Layout":
        """With the columns that the first records show."""
        columns = columns_of(record for record in records if isinstance(record, dict))
        if not columns:
            return self
        found: dict[str, Column] = {}
        with at(self.place):
            text = text_column(columns, self.options)
            for role, usual in _USUAL.items():
                chosen = getattr(self.options, f"{role}_column")
                if chosen:
                    found[role] = chosen_column(columns, chosen, role)
                elif chosen is None and (nested := _nested_role(columns, text, usual)):
                    found[role] = nested
        names: dict[str, Any] = {f"{r}_column": ".".join(c.own_keys) for r, c in found.items()}
        return replace(
            self,
            options=replace(self.options, **names) if names else self.options,
            text_column=".".join(text.own_keys),
            route=text.route,
            lifted=tuple(c.own_keys for c in (text, *found.values()) if len(c.own_keys) > 1),
        )

    def read(
        self,
        records: Iterable[tuple[int, Any]],
        flaw: Callable[[Any, int], BadRecord | None] = lambda record, line: None,
    ) -> Iterator[Item]:
        """The documents in records that come with their lines."""
        rest = iter(records)
        first = list(islice(rest, SAMPLE_RECORDS))
        layout = self if self.text_column else self.fitted([record for _, record in first])
        # A lone object only holds the records, and its title is not theirs.
        number, inherit = 0, len(first) > 1 or not (first and isinstance(first[0][1], Outer))
        for line, record in chain(first, rest):
            inner = records_at(record, layout.route, inherit=inherit) if layout.route else [record]
            for each in inner:
                yield flaw(each, line) or layout.document(each, number, line)
                number += 1

    def documents(self, record: Any, number: int, line: int) -> list[Item]:
        """The same for one record, where the number of documents before it is not known."""
        if not self.route:
            return [self.document(record, number, line)]
        inner = records_at(record, self.route, inherit=True)
        return [self.document(each, f"{number}_{n}", line) for n, each in enumerate(inner)]

    def bare(self, text: str, number: int | str) -> Document:
        """A document that is only text."""
        columns = {"label": self.label} if self.label else {}
        return Document(self._numbered(number), text, None, self.label, columns)

    def _numbered(self, number: int | str) -> int | str:
        return f"{self.id_prefix}{number}" if self.id_prefix else number

    def document(self, record: Any, number: int | str, line: int) -> Item:
        """The document in a file's record `number`, which counts from 0."""
        if isinstance(record, str):
            return self.bare(record, number)
        if not isinstance(record, dict):
            return self._bad(record, line, 'not a record. Write it as {"text": "..."}.')
        for keys in self.lifted:
            lift(record, keys)
        # Roles are found for each set of keys, because JSON records need not all have the same.
        roles = _roles(tuple(record), self.text_column, self.options)
        if roles.text is None:
            wanted = f'no "{self.text_column or "text"}" among {quoted(record) or "its keys"}.'
            return self._bad(record, line, f"{wanted} Add it, or choose another --text-column.")
        text = as_text(record[roles.text])
        if text is None:
            return self._bad(record, line, f'"{roles.text}" is not text. Check --text-column.')
        if len(text) > self.options.max_bytes:
            return BadRecord(self.place, line, self.options.too_long)
        del record[roles.text]
        key: Any = self._numbered(number)
        if roles.id is not None:
            given = record.pop(roles.id) if plain(roles.id) == "id" else record[roles.id]
            # The mark keeps a stand-in from being taken for another record's id.
            key = f"{self.id_prefix}#{number}" if given in (None, "") else given
        title = as_text(record[roles.title]) if roles.title else None
        label = (as_text(record[roles.label]) or "").strip() if roles.label else None
        if not label and self.label:
            label = self.label
            record.setdefault("label", label)
        return Document(key, text, title or None, label or None, record)

    def _bad(self, record: Any, line: int, reason: str) -> BadRecord:
        shown = json.dumps(record, ensure_ascii=False, default=str)
        return BadRecord(self.place, line, reason, shown)
