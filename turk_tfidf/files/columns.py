"""Which column holds the text, the id, the title and the label."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import InputError
from .documents import BadRecord, Document, Item, ReadOptions
from .sources import Source

SAMPLE_RECORDS = 200

# Names are compared as `plain` leaves them. An earlier name wins over a later one.
_IDS = (
    *("id", "docid", "documentid", "haberid", "haberno", "belgeid", "belgeno", "kimlik"),
    *("kayitno", "no", "numara", "sirano", "sira"),
)
_TITLES = ("title", "baslik", "haberbasligi", "haberbaslik", "basligi", "headline", "manset")
_LABELS = ("label", "etiket", "category", "kategori", "haberkategorisi", "sinif", "class", "topic")
_TEXT = re.compile(
    r"(haber|tam|full|raw|ham|article|news|body)?(text|metin|icerik|content|body)(s|ler)?"
    r"|\w{0,16}(metni|icerigi)"
)
# These name the text in one table and a remark beside it in another, so the cells decide.
_MAYBE_TEXT = re.compile(
    r"(haber|yorum|tweet|yazi|makale|mesaj|cumle|belge|dokuman|paragraf|ozet|aciklama|govde|entry"
    r"|article|review|comment|message|sentence|document|abstract|summary|description)(s|l[ae]r)?"
)
_PROSE_WORDS = 3


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A header without case, accents, spaces or punctuation: "Haber İÇERİĞİ" is "habericerigi"."""
    letters = unicodedata.normalize("NFKD", name).lower().replace("ı", "i")
    return "".join(filter(str.isalnum, letters))


def names_the_text(name: str, options: ReadOptions) -> bool:
    if options.text_column:
        return plain(name) == plain(options.text_column)
    return bool(_TEXT.fullmatch(plain(name)))


def is_known(name: str, options: ReadOptions) -> bool:
    key = plain(name)
    usual = key in (*_IDS, *_TITLES, *_LABELS) or _TEXT.fullmatch(key) or _MAYBE_TEXT.fullmatch(key)
    return bool(usual) or names_the_text(name, options)


class _Roles(NamedTuple):
    text: str | None
    id: str | None
    title: str | None
    label: str | None


def find_column(names: Sequence[str], chosen: str | None, usual: Sequence[str] = ()) -> str | None:
    if chosen == "":
        return None
    if chosen in names:
        return chosen
    by_key = {plain(name): name for name in reversed(names)}
    return next((by_key[k] for k in ([plain(chosen)] if chosen else usual) if k in by_key), None)


@lru_cache(maxsize=256)
def _roles(names: tuple[str, ...], text_column: str | None, options: ReadOptions) -> _Roles:
    named = [name for name in names if names_the_text(name, options)]
    text = find_column(names, text_column) or (named[0] if len(named) == 1 else None)
    others = [name for name in names if name != text]
    return _Roles(
        text,
        find_column(others, options.id_column, _IDS),
        find_column(others, options.title_column, _TITLES),
        find_column(others, options.label_column, _LABELS),
    )


def quoted(names: Iterable[str]) -> str:
    shown = [f'"{name[:40]}"' for name in names]
    return ", ".join(shown[:30]) + (", ..." if len(shown) > 30 else "")


def choose_text_column(
    records: Sequence[Mapping[str, Any]], place: str, options: ReadOptions
) -> str:
    """Choose by name, and else by what the first records hold. Never guess between equals."""
    names = tuple(dict.fromkeys(name for record in records for name in record))
    for role in _Roles._fields:
        chosen = getattr(options, f"{role}_column")
        if chosen and not find_column(names, chosen):
            raise InputError(
                f'{place}: no column "{chosen}" among {quoted(names)}. Check --{role}-column.'
            )
    if text := find_column(names, options.text_column):
        return text

    def mean_words(name: str) -> float:
        cells = [cell for record in records if isinstance(cell := record.get(name), str) and cell]
        return sum(len(cell[:20_000].split()) for cell in cells) / max(len(cells), 1)

    roles = _roles(names, None, options)
    named = [name for name in names if names_the_text(name, options)]
    # Records that each have just one of the names are not ambiguous.
    if named and all(sum(name in record for name in named) <= 1 for record in records):
        return named[0]
    words = {name: mean_words(name) for name in named or names if name not in roles[1:]}
    prose = sorted((n for n in words if words[n] >= _PROSE_WORDS), key=words.__getitem__)
    likely = [name for name in words if _MAYBE_TEXT.fullmatch(plain(name))]
    if len(prose) == 1 or (
        prose and prose[-1] in likely and words[prose[-1]] > 2 * words[prose[-2]]
    ):
        return prose[-1]
    if not prose and not named:
        # Short texts: a table of headlines, or of single words.
        for short in (likely, [roles.title] if roles.title else [], list(words) * (len(names) < 3)):
            if len(short) == 1 and mean_words(short[0]):
                return short[0]
    cause = "more than one column could be the text" if prose or named else "no text column found"
    raise InputError(f"{place}: {cause} among {quoted(names)}. Choose one with --text-column.")


@dataclass(frozen=True)
class Layout:
    """Turns one file's records into documents. It travels to the workers with the file's pieces."""

    place: str
    id_prefix: str
    label: str | None
    options: ReadOptions
    text_column: str | None = None

    @classmethod
    def of(cls, source: Source, options: ReadOptions) -> "Layout":
        return cls(source.place, "" if source.alone else f"{source.name}:", source.label, options)

    def fitted(self, records: Sequence[Any]) -> "Layout":
        objects = [record for record in records if isinstance(record, dict) and record]
        if not objects:
            return self
        return replace(self, text_column=choose_text_column(objects, self.place, self.options))

    def bare(self, text: str, number: int) -> Document:
        """A document that is only text."""
        columns = {"label": self.label} if self.label else {}
        return Document(self._numbered(number), text, None, self.label, columns)

    def _numbered(self, number: int) -> int | str:
        return f"{self.id_prefix}{number}" if self.id_prefix else number

    def document(self, record: Any, number: int, line: int) -> Item:
        """The document in a file's record `number`, which counts from 0."""
        if isinstance(record, str):
            return self.bare(record, number)
        if not isinstance(record, dict):
            return self._bad(record, line, 'not a record. Write it as {"text": "..."}.')
        # Roles are found for each set of keys, because JSON records need not all have the same.
        roles = _roles(tuple(record), self.text_column, self.options)
        if roles.text is None:
            wanted = f'no "{self.text_column or "text"}" among {quoted(record) or "its keys"}.'
            return self._bad(record, line, f"{wanted} Add it, or choose another --text-column.")
        text = _as_text(record[roles.text])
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
        title = _as_text(record[roles.title]) if roles.title else None
        label = (_as_text(record[roles.label]) or "").strip() if roles.label else None
        if not label and self.label:
            label = self.label
            record.setdefault("label", label)
        return Document(key, text, title or None, label or None, record)

    def _bad(self, record: Any, line: int, reason: str) -> BadRecord:
        return BadRecord(
            self.place, line, reason, json.dumps(record, ensure_ascii=False, default=str)
        )


def _as_text(value: Any) -> str | None:
    if isinstance(value, str):
        return value
    if value is None or value != value:  # pandas writes a missing text as NaN
        return ""
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return "\n".join(value)
    return None if isinstance(value, list | dict | bytes) else str(value)
