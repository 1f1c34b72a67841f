"""Which of a table's first rows is the header, if any.

Each row is weighed against the cells below it, for the signs of a header and the signs of a record.
The header is sought only where the table starts, so no record further down can pass for it, and a
row that could be either stops the reading.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import multimode
from typing import Any, NamedTuple

from ..documents import ReadOptions
from ..failures import RecordError
from .columns import PROSE_WORDS, count_words
from .names import TITLES, is_familiar, may_name_a_text, names_a_text, plain

_DEEPEST = 24
_WEIGHED_ROWS = 80
_CLEAR_LEAD = 2
# Numbers, dates, sums and links: what no column is called.
_VALUE = re.compile(
    r"[-+%₺$€]?\d[\d\s.,:/TZeE+-]*(%|TL|₺)?|\d\d? \w+ \d{4}.{0,16}|https?://\S+|true|false",
    re.IGNORECASE,
)
_MISSING = re.compile(r"\s*(-|\?|n/?a|nan|null|none|yok|#\S+[!?]|#YOK|#N/A)?\s*", re.IGNORECASE)
_IDENTIFIER = re.compile(r"[^\W\d_]{2,}(_[^\W_]+)+|[a-z]+([A-Z][a-z]+)+")
_VERDICT = re.compile(r"olum(lu|suz)|tarafsiz|notr|(po[sz]|nega?)i?ti(f|ve)|neutral|pos|neg")
_TOTALS = ("toplam", "geneltoplam", "aratoplam", "total", "grandtotal", "subtotal")
_UNIT = re.compile(r"\s*([-–%₺$€]|[(\[].{1,12}[)\]]|TL|adet)\s*")


class Row(NamedTuple):
    line: int
    cells: list[Any]

    @property
    def filled(self) -> list[Any]:
        return list(filter(is_filled, self.cells))


def is_filled(cell: Any) -> bool:
    return cell is not None and cell != "" and not (isinstance(cell, str) and cell.isspace())


def is_value(cell: Any) -> bool:
    return not isinstance(cell, str) or (len(cell) < 300 and bool(_VALUE.fullmatch(cell.strip())))


def holds_totals(row: Row) -> bool:
    first = next(filter(is_filled, row.cells))
    named = isinstance(first, str) and len(first) < 20 and plain(first) in _TOTALS
    return named and all(map(is_value, row.filled[1:]))


def holds_units(row: Row) -> bool:
    return all(isinstance(cell, str) and _UNIT.fullmatch(cell) for cell in row.filled)


def _is_name(cell: str) -> bool:
    words = cell[:100].split()
    return len(cell) <= 60 and len(words) <= 4 and not cell.rstrip().endswith((".", "!"))


def familiar_names(row: Row, options: ReadOptions) -> int:
    names = [cell for cell in row.cells if isinstance(cell, str) and len(cell) < 200]
    return sum(is_familiar(name) or names_a_text(name, options.text_column) for name in names)


class _Cell(NamedTuple):
    """What the weighing needs to know of a cell, found once."""

    text: str
    is_value: bool
    words: int

    @classmethod
    def of(cls, cell: Any) -> "_Cell | None":
        if not is_filled(cell) or _MISSING.fullmatch(text := str(cell).strip()[:300]):
            return None
        return cls(text, is_value(cell), count_words(text))


class _Signs(NamedTuple):
    header: int
    record: int
    names_the_text: bool = False
    breaks_a_type: bool = False  # a word above a column of values, which no record would have
    familiar: int = 0
    filled: int = 0

    @property
    def is_header(self) -> bool:
        return self.header - self.record >= _CLEAR_LEAD

    @property
    def is_record(self) -> bool:
        return self.record > self.header

    @property
    def is_sure_header(self) -> bool:
        return self.is_header and (self.breaks_a_type or self.familiar == self.filled > 1)

    @property
    def rank(self) -> tuple[bool, int, int]:
        return self.names_the_text, self.familiar, self.filled


class _Weighed(NamedTuple):
    row: Row
    signs: _Signs


def _mean_words(column: Sequence[_Cell]) -> float:
    return sum(cell.words for cell in column) / max(len(column), 1)


def _weigh_cell(cell: _Cell, column: list[_Cell], wordy: bool, chosen: str | None) -> _Signs:
    """`wordy` says that the column could be the text's."""
    text, values = cell.text, sum(other.is_value for other in column)
    if chosen and names_a_text(text, chosen):
        return _Signs(5, 0, names_the_text=True)
    if cell.is_value:
        # A year may stand above counts.
        heads = re.fullmatch(r"(19|20)\d\d", text) and not any(len(c.text) == 4 for c in column)
        return _Signs(0, 0 if heads else 3) if 2 * values >= len(column) else _Signs(1, 0)
    familiar = cell.words <= 3 and _is_name(text) and is_familiar(text)
    if 3 * values > 2 * len(column):
        return _Signs(2 + (values == len(column)) + familiar, 0, breaks_a_type=True)
    if (
        familiar
        and wordy
        and (names_a_text(text) or may_name_a_text(text) or plain(text) in TITLES)
    ):
        # "Ders içeriği" and "Şikayetiniz" may be either, but few texts are the one word "metin".
        return _Signs(3, 0, names_the_text=True)
    counts = Counter(other.text for other in column)
    if text in counts or _VERDICT.fullmatch(plain(text[:20])):
        return _Signs(0, 1 if familiar else 2)
    if not _is_name(text):
        return _Signs(0, 1 if text.endswith("?") and len(text) < 150 else 2)  # a survey's question
    if not familiar and cell.words >= PROSE_WORDS and _mean_words(column) >= PROSE_WORDS:
        return _Signs(0, 1)
    signs = (
        familiar or bool(_IDENTIFIER.fullmatch(text)),
        familiar and not column,
        # One word above sentences, a new word above a few labels, a small letter above capitals.
        bool(column) and cell.words == 1 and min(other.words for other in column) >= PROSE_WORDS,
        len(column) > 2 and 2 * sum(n for n in counts.values() if n > 1) >= len(column),
        len(column) >= 50 and min(counts.values()) > 1,
        len(column) > 2 and text[0].islower() and all(c.text[0].isupper() for c in column),
    )
    return _Signs(sum(signs), 0)


def _weigh(row: Row, cells: list[list[_Cell | None]], options: ReadOptions) -> _Signs:
    """`cells` are those of the row, and then of the rows below it."""
    own, *below = cells
    numbers = list(map(str, row.filled))
    if numbers == list(map(str, range(len(numbers)))) and len(row.cells) > 1 and row.line == 1:
        return _Signs(_CLEAR_LEAD, 0, filled=len(row.cells))  # pandas, for columns without names
    below = [other for other in below if other != own]  # joined files repeat their header
    columns = [
        [cell for other in below for cell in other[at : at + 1] if cell] for at in range(len(own))
    ]
    means = list(map(_mean_words, columns))
    enough = min(PROSE_WORDS, max(means))
    signs = [
        _weigh_cell(cell, column, mean >= enough or not column, options.text_column)
        for cell, column, mean in zip(own, columns, means, strict=True)
        if cell
    ]
    # pandas and R leave the name above their row numbers empty.
    index = own[0] is None and 0 < len(below) == sum(cell.is_value for cell in columns[0])
    return _Signs(
        sum(sign.header for sign in signs) + _CLEAR_LEAD * index,
        sum(sign.record for sign in signs),
        any(sign.names_the_text for sign in signs),
        any(sign.breaks_a_type for sign in signs),
        familiar_names(row, options),
        len(row.filled),
    )


def find_header(rows: Sequence[Row], options: ReadOptions) -> int | None:
    """The header's index among a table's first filled rows. The rows above it are no records."""
    if options.header_row is not None:
        above = sum(row.line <= options.header_row for row in rows)
        return above - 1 if above else None
    kept = [
        row for n, row in enumerate(rows) if not (n and (holds_totals(row) or holds_units(row)))
    ]
    cells = [list(map(_Cell.of, row.cells)) for row in kept[:_WEIGHED_ROWS]]
    top = [_Weighed(row, _weigh(row, cells[n:], options)) for n, row in enumerate(kept[:_DEEPEST])]
    header = _choose(top, _table_start(top)) if top else None
    return None if header is None else rows.index(header)


def _table_start(top: list[_Weighed]) -> int:
    """Titles and remarks stand above a blank line, or fill fewer cells than the table."""
    start = 0
    for n in range(1, min(len(top), 8)):
        row, signs = top[n]
        could_head = not signs.is_record and is_all_names(row)
        if could_head and _stands_apart(top, n) and not _has_begun(top[:n], signs):
            start = n
    body = top[(start + len(top)) // 2 :]
    usual = min(multimode(signs.filled for _, signs in body))
    for n, (row, signs) in enumerate(top[start:], start):
        width = max([usual, *(s.filled for _, s in top[n + 1 : n + 9] if s.is_sure_header)])
        # pandas leaves the name of its first column empty.
        if signs.filled + (signs.is_header and not is_filled(row.cells[0])) >= min(width, 3):
            return n
        if signs.familiar == signs.filled > 1 and signs.names_the_text:
            return n  # the rows below have cells too many, which is reported with their lines
    return start


def _has_begun(above: list[_Weighed], next_row: _Signs) -> bool:
    """Whether the rows above a blank line are a part of the table, and not its title."""
    width = next_row.filled
    wide = [signs for _, signs in above if signs.filled >= width]
    if any(signs.names_the_text for signs in (wide if width > 1 else wide[:-1])):
        return True
    if width == 1 and len(wide) > 2 and not next_row.names_the_text:
        return True
    return sum(signs.is_record and signs.filled == width for signs in wide) > 1


def _choose(top: list[_Weighed], start: int) -> Row | None:
    row, signs = top[start]
    if signs.filled == 1 and _holds_a_whole_header(str(row.filled[0])):
        raise RecordError(
            "each row has all of its columns in one cell, as when Excel opens a CSV with another "
            "separator. Give the original file, or split them with Data > Text to Columns.",
            row.line,
        )
    # Remarks as wide as the table, or names for groups of columns, put the header further down.
    for lower, other in top[start + 1 : start + 5]:
        if other.is_header and other.rank > signs.rank:
            if other.breaks_a_type or (other.is_sure_header and not signs.is_header):
                if signs.is_record and not other.breaks_a_type:
                    raise _either(row, lower)
                return lower
            if not signs.names_the_text and (other.familiar == other.filled or not signs.is_record):
                raise _either(row, lower)
        elif not signs.is_header and signs.filled == 1 and other.header and not other.record:
            raise _either(row, lower)
        if other.is_record and (signs.is_header or other.filled == 1):
            break
    if signs.is_header:
        return row
    above = top[start - 1] if start else None
    if above and above.signs.is_header and above.signs.names_the_text:
        if signs.is_record:
            return above.row  # it names only some of the columns
        raise _either(above.row, row)
    if signs.is_record or _is_like_the_rest(top[start:]):
        return None
    raise _either(row)


def _holds_a_whole_header(cell: str) -> bool:
    names = re.split("[,;]", cell[:500])
    return len(names) > 1 and all(name == name.strip() and is_familiar(name) for name in names[:2])


def _stands_apart(top: list[_Weighed], n: int) -> bool:
    """Whether a blank line comes before this row, but not before the next ones."""
    pairs = pairwise(row for row, _ in top[n - 1 : n + 2])
    gaps = [lower.line - upper.line - _breaks(upper) > 1 for upper, lower in pairs]
    return gaps[0] and not any(gaps[1:])


def _breaks(row: Row) -> int:
    return sum(cell.count("\n") for cell in row.cells if isinstance(cell, str))


def is_all_names(row: Row) -> bool:
    return all(not is_value(cell) and _is_name(cell) for cell in row.filled)


def _is_like_the_rest(top: list[_Weighed]) -> bool:
    """For a first row with no sign of either kind: a question among texts, a word among words."""
    if top[0].signs.header:
        return False
    if not is_all_names(top[0].row):
        return True
    words = [signs.filled == 1 and len(str(row.filled[0]).split()) <= 2 for row, signs in top]
    return 5 * sum(words) > 4 * len(words)


def _either(row: Row, lower: Row | None = None) -> RecordError:
    def shown(row: Row) -> str:
        return " | ".join(" ".join(str(cell).split()) for cell in row.filled)[:60]

    if lower is None:
        return RecordError(
            f'"{shown(row)}" could be the header or a record. Add --header-row {row.line} for the '
            "one, or --header-row 0 for the other.",
            row.line,
        )
    return RecordError(
        f'the header could be line {row.line} ("{shown(row)}"), line {lower.line} '
        f'("{shown(lower)}") or neither. Give its line as --header-row, or 0 for none.'
    )
