"""Which column holds the text: by its name and by what it holds, and never a guess."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..documents import ReadOptions
from ..failures import RecordError
from .names import (
    IDS,
    LABELS,
    TITLES,
    may_name_a_text,
    names_a_detail,
    names_a_person,
    names_a_text,
    plain,
    quoted,
)
from .nesting import Column

PROSE_WORDS = 3


def as_text(value: Any) -> str | None:
    """None for what cannot be a text."""
    if isinstance(value, str):
        return value
    if value is None or value != value:  # pandas writes a missing text as NaN
        return ""
    if isinstance(value, list):
        if all(isinstance(paragraph, str) for paragraph in value):
            return "\n".join(value)
        if all(isinstance(inner, list) for inner in value):
            return as_text([cell for inner in value for cell in inner if isinstance(cell, str)])
        spans = [span.get("text") if isinstance(span, dict) else span for span in value]
        return "".join(spans) if all(isinstance(span, str) for span in spans) else None  # type: ignore[arg-type]
    return None if isinstance(value, dict | bytes) else str(value)


def count_words(text: str) -> int:
    """Those that start with a digit are left out, so that a date is no sentence."""
    words = text[:20_000].split()
    return len(words) if len(words) > 12 else sum(not word[0].isdigit() for word in words)


class _Candidate(NamedTuple):
    column: Column
    total: int  # of words
    mean: float
    varied: bool  # unlike labels, or the name of the product under review

    @classmethod
    def of(cls, column: Column) -> "_Candidate":
        texts = [t for v in column.values if isinstance(v, str | list) and (t := as_text(v))]
        total = sum(map(count_words, texts))
        # A list of single words holds tags, however many they are.
        parts = sum(
            len(v) if isinstance(v, list) else isinstance(v, str) for v in column.values if v
        )
        varied = len(texts) < 4 or 2 * len(set(texts)) > len(texts)
        return cls(column, total, total / max(parts, 1), varied)

    @property
    def is_prose(self) -> bool:
        return self.mean >= PROSE_WORDS


def chosen_column(columns: Sequence[Column], chosen: str, role: str) -> Column:
    """By its whole path, or by a part of it that only one column has."""
    if exact := [column for column in columns if column.path == chosen]:
        return exact[0]
    wanted, parts = plain(chosen), chosen.count(".") + 1
    ways = [(c.keys, c.own_keys, (c.name,), c.keys[-parts:], c.route) for c in columns]
    for spellings in zip(*ways, strict=True):
        pairs = zip(columns, spellings, strict=True)
        found = [column for column, keys in pairs if plain("".join(keys)) == wanted]
        if len(found) > 1 and any(len(column.keys) > 1 for column in found):
            paths = quoted(column.path for column in found)
            raise RecordError(f'"{chosen}" could be any of {paths}. Check --{role}-column.')
        if found:
            return found[0]
    paths = quoted(column.path for column in columns)
    raise RecordError(f'no column "{chosen}" among {paths}. Check --{role}-column.')


def text_column(columns: Sequence[Column], options: ReadOptions) -> Column:
    if len(columns) == 1 and not options.text_column and _Candidate.of(columns[0]).is_prose:
        return columns[0]
    if options.text_column:
        return chosen_column(columns, options.text_column, "text")
    given = (options.id_column, options.title_column, options.label_column)
    taken = {plain(name) for name in given if name}
    every = [_Candidate.of(c) for c in columns if not {plain(c.path), plain(c.name)} & taken]
    every = [c for c in every if not any(map(names_a_person, c.column.keys[-2:]))] or every
    free = [c for c in every if _has_no_other_role(c)]
    named = [c for c in every if names_a_text(c.column.name)]
    fitting = _by_name(named, free) if named else _by_content(free, every)
    if len(fitting) == 1:
        fitting += [c for c in every if _outweighs(c, fitting[0], is_named=bool(named))]
    if len(fitting) == 1:
        return fitting[0].column
    cause = "more than one column could be the text" if fitting else "no text column found"
    nested = any(len(column.keys) > 1 for column in columns)
    shown = [c.column for c in fitting] if nested and fitting else columns
    paths = quoted(column.path for column in shown)
    raise RecordError(f"{cause} among {paths}. Choose one with --text-column.")


def _has_no_other_role(candidate: _Candidate) -> bool:
    name = candidate.column.name
    if plain(name) in LABELS:
        return candidate.is_prose and candidate.varied  # "Durum" may be a status or a post
    return plain(name) not in (*IDS, *TITLES) and not names_a_detail(name)


def _outweighs(other: _Candidate, chosen: _Candidate, *, is_named: bool) -> bool:
    """Whether a column has so much more to say that it must not be left out unasked."""
    if not (other.is_prose and other.varied and other.total > 3 * chosen.total):
        return False
    # Beside a column that is called the text, a longer one is its raw form or the like.
    return other.column.route != chosen.column.route or (not is_named and other.mean > 15)


def _by_name(named: list[_Candidate], free: list[_Candidate]) -> list[_Candidate]:
    named = [c for c in named if c.is_prose] or named
    # The post before its comments, and the tweet before the one that it quotes.
    nearest = min(c.column.depth for c in named)
    named = [c for c in named if c.column.depth == nearest]
    if sum(len(c.column.rows) for c in named) == len(set().union(*(c.column.rows for c in named))):
        named = named[:1]  # records that each have just one of the names
    if named[0].is_prose:
        return named
    # "İçerik" may hold a kind of content, beside the column with the words.
    rivals = [c for c in free if c.is_prose and c.varied and c.mean > 2 * named[0].mean]
    return named + rivals


def _by_content(free: list[_Candidate], every: list[_Candidate]) -> list[_Candidate]:
    # What stands once around many records, such as a data set's description, is about them.
    free = [
        c
        for c in free
        if not any(
            len(other.column.route) > len(c.column.route) == 0
            and len(c.column.values) == 1 < len(other.column.values)
            and other.total > 3 * c.total
            and other.is_prose
            for other in every
        )
    ]
    prose = sorted((c for c in free if c.is_prose), key=lambda c: -c.mean)
    prose = [c for c in prose if c.varied or may_name_a_text(c.column.name)] or prose
    likely = [c for c in free if may_name_a_text(c.column.name) and c.total]
    if len(prose) > 1 and prose[0] in likely and prose[0].mean > 2 * prose[1].mean:
        return prose[:1]
    if prose:
        # Short comments beside long names of products.
        short = [c for c in likely if c.varied and not c.is_prose and 2 * c.mean > prose[0].mean]
        return prose if prose[0] in likely else prose + short
    # Short texts: a table of headlines, or of single words.
    titles = [c for c in every if plain(c.column.name) in TITLES and c.total]
    others = [c for c in free if c.total and (len(every) == 1 or (c.varied and c.mean >= 2))]
    return likely or titles or others
