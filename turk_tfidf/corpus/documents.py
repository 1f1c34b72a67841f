"""What a corpus knows about its documents besides their terms: ids, texts, titles and labels."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..files.values import as_list, as_text, plain
from ..text import with_title
from ..text.casing import casefold, without_turkish_letters
from .frames import quick_column

if TYPE_CHECKING:
    from ..files.documents import Document


def columns_of(documents: Iterable["Document"]) -> dict[str, Any]:
    """What was read from files, as the arguments of `Corpus`."""
    rows = list(documents)
    names = dict.fromkeys(name for row in rows for name in row.columns)
    titles, labels = [row.title for row in rows], [row.label for row in rows]
    return {
        "texts": [row.text for row in rows],
        "ids": [row.id for row in rows],
        "titles": titles if any(titles) else None,
        "labels": labels if any(label is not None for label in labels) else None,
        "columns": {name: [row.columns.get(name) for row in rows] for name in names},
    }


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
        return {doc_id: row for row, doc_id in enumerate(self.fields["id"])}

    def row(self, doc_id: Any) -> int:
        row = self._rows.get(plain(doc_id))
        if row is None:
            known = ", ".join(map(repr, self.fields["id"][:3])) or "nothing"
            raise InputError(f"No document has the id {doc_id!r}. The ids start with {known}.")
        return row

    @cached_property
    def _columns(self) -> dict[str, Any]:
        return {}

    def take(self, name: str, rows: Any) -> Any:
        """A table column of one field, whose dtype does not depend on the rows chosen."""
        if name not in self._columns:
            self._columns[name] = quick_column(self.fields[name])
        return self._columns[name][rows]

    def describe(self, rows: Any) -> dict[str, Any]:
        """The columns that tell a reader which documents these are."""
        return {n: self.take(n, rows) for n in ("id", "title", "label") if n in self.fields}

    def groups(self, by: str | Iterable[Any]) -> list[Any]:
        """The column of that name, in any letter case, or the values themselves."""
        if not isinstance(by, str):
            return _checked_column(by, "by", len(self))
        alike = [name for name in self.fields if _loosely(name) == _loosely(by)]
        if by not in self.fields and len(alike) != 1:
            known = ", ".join(map(repr, self.fields))
            raise InputError(f"The documents have no column {by!r}. Choose from {known}.")
        return self.fields[by if by in self.fields else alike[0]]

    def following(self, texts: list[str], given: Mapping[str, Iterable[Any]]) -> "Documents":
        """Checked documents that `extend` can take. Ids default to their places in the corpus."""
        fields = {"id": list(range(len(self), len(self) + len(texts)))}
        for name, values in given.items():
            fields[name] = _checked_column(values, name, len(texts))
        if "title" in fields:
            fields["title"] = [as_text(title, 0) or None for title in fields["title"]]  # type: ignore[misc]
        added = Documents(texts, fields)
        for row, doc_id in enumerate(fields["id"]):
            if doc_id is None:
                raise InputError(f"Document {row} (counted from 0) has no id. Give each one an id.")
            if doc_id in self._rows or added._rows[doc_id] != row:
                raise InputError(
                    f"Two documents have the id {doc_id!r}. Give each an id of its own, or have "
                    'them numbered: leave out ids=, or read files with --id-column "".'
                )
        return added

    def extend(self, added: "Documents") -> None:
        """A field that only some documents have is None for the others."""
        before = len(self)
        self._rows.update((doc_id, before + row) for doc_id, row in added._rows.items())
        for name in added.fields:
            if name not in self.fields:
                self.fields[name] = [None] * before
        for name, values in self.fields.items():
            values += added.fields.get(name) or [None] * len(added)
        texts = self.texts if isinstance(self.texts, list) else list(self.texts)
        texts.extend(added.texts)
        self.texts = texts
        self._columns.clear()


def _checked_column(values: Iterable[Any], name: str, documents: int) -> list[Any]:
    found = [plain(value) for value in as_list(values, f"The {name} column")]
    if len(found) != documents:
        raise InputError(
            f"There are {documents} texts but {len(found)} values for {name!r}. Give one for each."
        )
    return found


def _loosely(name: str) -> str:
    return without_turkish_letters(casefold(name.strip()))
