"""What a corpus knows about its documents besides their terms: ids, texts, titles and labels."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError
from ..files.values import as_list, as_text, plain
from ..text import with_title
from ..text.casing import casefold, without_turkish_letters
from .dates import dates_of
from .frames import quick_column

if TYPE_CHECKING:
    from ..files.documents import Document

# In the place of a row, for an id that repeats.
_SEVERAL = -1
ROLES = ("id", "title", "label")
_DATE_NAME = re.compile(
    r"(?<![a-z])(tarihi?|(pub)?date(time)?|published|created|timestamp)(?![a-z])"
)


def columns_of(documents: Iterable["Document"]) -> tuple[list[str], dict[str, Iterable[Any]]]:
    """The texts and the fields of what was read from files."""
    rows = list(documents)
    names = dict.fromkeys(name for row in rows for name in row.columns)
    titles, labels = [row.title for row in rows], [row.label for row in rows]
    return [row.text for row in rows], fields_of(
        [row.id for row in rows],
        titles if any(titles) else None,
        labels if any(label is not None for label in labels) else None,
        {name: [row.columns.get(name) for row in rows] for name in names},
    )


def fields_of(
    ids: Iterable[Any] | None,
    titles: Iterable[Any] | None,
    labels: Iterable[Any] | None,
    columns: Mapping[str, Iterable[Any]] | None,
) -> dict[str, Iterable[Any]]:
    """The names "id", "title" and "label" are kept for those roles."""
    roles = {"id": ids, "title": titles, "label": labels}
    others = {} if columns is None else columns
    fields = {str(name): values for name, values in others.items() if name not in roles}
    return fields | {name: values for name, values in roles.items() if values is not None}


@dataclass
class Documents:
    """`fields` has one value for each document under "id", and may have "title" and "label"."""

    texts: Sequence[str] = field(default_factory=list)
    fields: dict[str, list[Any]] = field(default_factory=lambda: {"id": []})

    def __len__(self) -> int:
        return len(self.texts)

    def content(self, row: int) -> str:
        """The text that is analysed, with the title as its first line."""
        titles = self.fields.get("title")
        return with_title(self.texts[row], titles and titles[row])  # type: ignore[arg-type]

    def contents(self, rows: Iterable[int]) -> list[str]:
        return [self.content(row) for row in rows]

    @cached_property
    def _rows(self) -> dict[Any, int]:
        rows: dict[Any, int] = {}
        for row, doc_id in enumerate(self.fields["id"]):
            rows[doc_id] = _SEVERAL if doc_id in rows else row
        return rows

    def row(self, doc_id: Any) -> int:
        row = self._rows.get(plain(doc_id))
        if row is None:
            known = ", ".join(map(repr, self.fields["id"][:3])) or "nothing"
            raise InputError(f"No document has the id {doc_id!r}. The ids start with {known}.")
        if row == _SEVERAL:
            raise InputError(
                f"Several documents have the id {doc_id!r}. To tell them apart, have them "
                'numbered, with id_column="" (--id-column "").'
            )
        return row

    @cached_property
    def _columns(self) -> dict[str, Any]:
        return {}

    def take(self, name: str, rows: Any) -> Any:
        """A table column of one field, whose dtype does not depend on the rows chosen."""
        if name not in self._columns:
            self._columns[name] = quick_column(self.fields[name])
        return self._columns[name][rows]

    def describe(self, rows: Any, own: dict[str, Any]) -> dict[str, Any]:
        """The columns that say which documents these are, a table's `own`, and the user's.

        One of the user's that has the name of another gets an underscore: score_.
        """
        columns = {name: self.take(name, rows) for name in ROLES if name in self.fields} | own
        for name in self.fields:
            if name not in ROLES:
                shown = name
                while shown in columns or (shown != name and shown in self.fields):
                    shown += "_"
                columns[shown] = self.take(name, rows)
        return columns

    def select(self, rows: list[int]) -> "Documents":
        fields = {name: [values[row] for row in rows] for name, values in self.fields.items()}
        return Documents([self.texts[row] for row in rows], fields)

    def date_columns(self) -> list[str]:
        """Those that are named as dates are, or else those that hold Python's dates."""
        filled = {
            n: next((x for x in v if x not in (None, "")), None) for n, v in self.fields.items()
        }
        named = [n for n, v in filled.items() if v is not None and _DATE_NAME.search(_loosely(n))]
        plain = [name for name in named if _loosely(name) in ("tarih", "date")]
        return plain or named or [name for name, v in filled.items() if isinstance(v, date)]

    def date_column(self) -> str:
        if len(found := self.date_columns()) != 1:
            problem = "Several columns seem" if found else "No column seems"
            known = ", ".join(map(repr, found or self.fields))
            raise InputError(
                f"{problem} to hold the dates. Name one of {known}: with by= (--by) for periods, "
                "or with date_column= (--date-column) for since and until."
            )
        return found[0]

    @cached_property
    def _days(self) -> dict[tuple[str | None, str | None], Any]:
        return {}

    def days(self, name: str | None, date_format: str | None) -> Any:
        """Each document's date as an ordinal, or 0. A month alone counts as its first day."""
        if (name, date_format) not in self._days:
            days = dates_of(self.groups(name or self.date_column()), None, date_format)
            self._days[name, date_format] = np.array([d.toordinal() if d else 0 for d in days])
        return self._days[name, date_format]

    def groups(self, by: str | Iterable[Any]) -> list[Any]:
        """The column of that name, in any letter case, or the values themselves."""
        if not isinstance(by, str):
            return _checked_column(by, "by", len(self))
        name = column_named(by, list(self.fields))
        if name is None:
            known = ", ".join(map(repr, self.fields))
            raise InputError(f"The documents have no column {by!r}. Choose from {known}.")
        return self.fields[name]

    def following(
        self, texts: list[str], given: Mapping[str, Iterable[Any]], *, ids_may_repeat: bool
    ) -> "Documents":
        """Checked documents that `extend` can take. Ids default to their places in the corpus.

        No id may be that of an earlier document, so that a file is not added twice by mistake.
        """
        first = len(self)
        # The ids of a subset have gaps, and so reach past its length.
        if "id" not in given and any(row in self._rows for row in range(first, first + len(texts))):
            first = int(max(known for known in self._rows if isinstance(known, int | float))) + 1
        fields = {"id": list(range(first, first + len(texts)))}
        for name, values in given.items():
            fields[name] = _checked_column(values, name, len(texts))
        if "title" in fields:
            fields["title"] = [as_text(title, 0) or None for title in fields["title"]]  # type: ignore[misc]
        added = Documents(texts, fields)
        for row, doc_id in enumerate(fields["id"]):
            if doc_id is None:
                raise InputError(f"Document {row} (counted from 0) has no id. Give each one an id.")
            if doc_id in self._rows or (added._rows[doc_id] == _SEVERAL and not ids_may_repeat):
                raise InputError(
                    f"Two documents have the id {doc_id!r}. Give each an id of its own, or have "
                    'them numbered: leave out ids=, or read files with --id-column "".'
                )
        return added

    def extend(self, added: "Documents") -> None:
        """A field that only some documents have is None for the others."""
        before = len(self)
        for doc_id, row in added._rows.items():
            self._rows[doc_id] = row if row == _SEVERAL else before + row
        for name in added.fields:
            if name not in self.fields:
                self.fields[name] = [None] * before
        for name, values in self.fields.items():
            values += added.fields.get(name) or [None] * len(added)
        texts = self.texts if isinstance(self.texts, list) else list(self.texts)
        texts.extend(added.texts)
        self.texts = texts
        self._columns.clear()
        self._days.clear()


def _checked_column(values: Iterable[Any], name: str, documents: int) -> list[Any]:
    found = [plain(value) for value in as_list(values, f"The {name} column")]
    if len(found) != documents:
        raise InputError(
            f"There are {documents} texts but {len(found)} values for {name!r}. Give one for each."
        )
    return found


def column_named(wanted: Any, names: list[Any]) -> Any:
    """The one column of that name, or else of that name in another letter case; or None."""
    alike = [name for name in names if name == wanted]
    alike = alike or [name for name in names if _loosely(name) == _loosely(wanted)]
    return alike[0] if len(alike) == 1 else None


def _loosely(name: object) -> str:
    return without_turkish_letters(casefold(str(name).strip()))
