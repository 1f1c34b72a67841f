"""CSV and TSV."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, count, islice

from ..content import Content
from ..documents import BadRecord, ReadOptions
from ..encoding import decode
from ..failures import RecordError
from ..formats import inner_ending
from ..pieces import Piece, in_pieces
from ..records.header import Row, familiar_names, is_all_names, is_filled, is_value
from ..records.layout import Layout
from ..records.names import names_a_text
from ..records.table import Table

SEPARATORS = ";,\t|"
# A table of one column, whose commas belong to the text.
_NO_SEPARATOR = "\x1f"
_LINE_AND_GAP = re.compile(r"[^\r\n]+[\r\n]*|[\r\n]+")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[;,\t]*[\r\n]', re.IGNORECASE)


def read(content: Content, step: int) -> Iterator[Piece]:
    options = content.options
    # The limit is shared by the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), min(options.max_bytes, 2**31 - 1)))
    hint = _EXCEL_HINT.match(content.sample)
    separator = options.separator or (hint[1] if hint else _choose_separator(content))
    rows = islice(_rows(content, separator), 1 if hint else 0, None)
    table = Table(rows, Layout.of(content.source, options), separator)
    return in_pieces(table.documents(count()), step)


def is_a_table(sample: str, options: ReadOptions) -> bool:
    """Whether text of no stated format is a table, as Excel's "Unicode Text" is."""
    if _EXCEL_HINT.match(sample):
        return True
    lines = re.split("\r\n?|\n", sample[:50_000])
    tabs = {line.strip(" ").lstrip("\t").count("\t") for line in lines[:-1] if line.strip()}
    if len(lines) > 10 and len(tabs) == 1 and tabs != {0}:
        return True
    for separator in SEPARATORS:
        rows = [row for row in _sample_rows(sample[:50_000], separator) if len(row.cells) > 1]
        names = [name[:200] for name in rows[0].filled] if rows and rows[0].line < 6 else []
        if len(names) > 1:
            # A sentence such as "Metin, eve geldi" has a space after its comma.
            tight = f"{separator} " not in lines[rows[0].line - 1]
            familiar = familiar_names(rows[0], options) > 1
            named = any(names_a_text(name, options.text_column) for name in names)
            if tight + familiar + named > 1:
                return True
    return False


def _sample_rows(sample: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    with suppress(csv.Error):
        for cells in islice(reader, 60):
            rows.append(Row(line, cells))
            line = reader.line_num + 1
    return [row for row in rows if any(map(is_filled, row.cells))]


def _choose_separator(content: Content) -> str:
    """The one that shows a header with familiar names, and else the one that gives even rows."""
    options, sample = content.options, content.sample[:300_000].lstrip("\r\n")
    tabbed = options.input_format == "tsv" or inner_ending(content.source.name) in (".tsv", ".tab")

    def merit(separator: str) -> tuple[int, bool, float]:
        rows = _sample_rows(sample, separator)
        if not rows:
            return 0, False, 0
        width, times = Counter(len(row.cells) for row in rows[len(rows) // 3 :]).most_common(1)[0]
        even = times / len(rows[len(rows) // 3 :])
        # Under a header of one name, a comma in every row still belongs to the text.
        top = [row for row in rows[:8] if len(row.cells) > 1]
        known = max((familiar_names(row, options) for row in top), default=0)
        # Prose has a space after each comma, and a table seldom does.
        in_prose = sample.count(f"{separator} ") == sample.count(separator)
        splits = width > 1 and even > 0.7 and (known > 1 or not in_prose)
        if separator == _NO_SEPARATOR:
            return min(familiar_names(rows[0], options), 1), False, 1
        if not splits and known < 2:
            return 0, False, 0
        # A row of names counts for as much as a title that happens to be a familiar word.
        return (
            known or int(any(len(row.filled) > 1 and is_all_names(row) for row in top[:3])),
            splits,
            even,
        )

    return max(("\t" if tabbed else "") + SEPARATORS + _NO_SEPARATOR, key=merit)


class _Feed:
    """Lines for the csv module, which can be read again after it trips over a quote."""

    def __init__(self, content: Content) -> None:
        self.waiting: deque[tuple[int, str]] = deque()
        self.taken: list[tuple[int, str]] = []
        self.flaws: dict[int, str] = {}  # the reasons why lines could not be decoded
        self.single_before = 0  # the lines before this one are known to close no quote
        self._blocks, self._content = content.blocks(), content

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        if self.taken and self.taken[0][0] < self.single_before:
            raise StopIteration
        while not self.waiting:
            self._fill()
        line = self.waiting.popleft()
        self.taken.append(line)
        return line[1]

    def _fill(self) -> None:
        block, encoding = next(self._blocks), self._content.block_encoding
        if isinstance(block, BadRecord):
            self.flaws[block.line or 0] = block.reason
            self.waiting.append((block.line or 0, ""))
        elif self.taken or block.data.strip(b" \t\r\n;,"):
            with suppress(UnicodeError):
                if "\ufeff" not in (text := block.data.decode(encoding)):
                    self.waiting.extend(_numbered_lines(text, block.first_line))
                    return
            for number, raw in enumerate(block.data.splitlines(keepends=True), block.first_line):
                try:
                    self.waiting.append((number, decode(raw, encoding)))
                except RecordError as error:
                    self.flaws[number] = error.reason
                    self.waiting.append((number, raw.decode(encoding, "backslashreplace")))


def _numbered_lines(text: str, number: int) -> Iterator[tuple[int, str]]:
    if "\n" * 9 not in text and "\r\n" * 9 not in text:
        return enumerate(io.StringIO(text, newline=""), number)
    # The csv module takes a run of line ends at once, which spares a step for each blank line.
    lines = _LINE_AND_GAP.findall(text)
    ends = (line.count("\n") + line.count("\r") - line.count("\r\n") for line in lines)
    return zip(accumulate(ends, initial=number), lines, strict=False)


def _rows(content: Content, separator: str) -> Iterator[Row | BadRecord]:
    feed, place = _Feed(content), content.source.place
    # Strict, because otherwise an unclosed quote swallows the rows below it without a word.
    reader = csv.reader(feed, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    taken, quotes_well = feed.taken, _is_well_quoted(content.sample[:100_000], separator)
    while True:
        taken.clear()
        row: Row | BadRecord
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            feed.single_before = max(feed.single_before, taken[-1][0])
            feed.waiting.extendleft(reversed(taken[1:]))
            del taken[1:]
            row = _unquoted(*taken[0], separator, content, error)
        else:
            if len(taken) == 1:
                row = Row(taken[0][0], cells)
            elif quotes_well or not _are_whole_rows([text for _, text in taken], cells, separator):
                row = Row(taken[0][0], [cell.replace("\r\n", "\n") for cell in cells])
            elif separator == "\t":  # such files are seldom quoted at all
                feed.single_before = taken[-1][0]
                feed.waiting.extendleft(reversed(taken))
                continue
            else:
                reason = (
                    f"lines {taken[0][0]} to {taken[-1][0]} could be one record in quotes, or "
                    'several with stray quotes. Write a quote inside a quoted text as "".'
                )
                row = BadRecord(place, taken[0][0], reason, "".join(text for _, text in taken))
        if feed.flaws and (bad := [number for number, _ in taken if number in feed.flaws]):
            reasons = [feed.flaws.pop(number) for number in bad]
            row = BadRecord(place, bad[0], reasons[0], "".join(text for _, text in taken))
        if isinstance(row, BadRecord) or row.cells:
            yield row


def _is_well_quoted(sample: str, separator: str) -> bool:
    """A doubled quote, or a separator in a quoted cell, shows that the writer knew the rules."""
    s = re.escape(separator)
    guarded = rf'(^|{s})"[^"\n{s}]*{s} [^"\n]*"({s}|\r?$)'
    return bool(re.search(rf'\w""|{guarded}', sample, re.MULTILINE))


def _are_whole_rows(lines: list[str], cells: list[str], separator: str) -> bool:
    """Whether lines that a pair of quotes joins into `cells` would each be a record without it."""
    rows = [line.rstrip("\r\n").split(separator) for line in lines if line.strip()]
    if len(cells) < 2 or any(len(row) != len(cells) for row in rows):
        return False
    values = [[is_value(row[at]) for row in rows] for at in range(len(cells))]
    if any(all(column) for column in values):
        return True
    typed = any(is_value(cell) for cell in cells)
    return not typed and not any(f"{separator} " in line for line in lines)


def _unquoted(
    number: int, line: str, separator: str, content: Content, error: csv.Error
) -> Row | BadRecord:
    """Programs that never quote write `"Geliyoruz" dedi` as it is, and mean the quotes as text."""
    if "field limit" in str(error):
        return BadRecord(content.source.place, number, content.options.too_long)
    line = line.rstrip("\r\n")
    cells = line.split(separator)
    if separator == "\t" or all(cell.count('"') % 2 == 0 for cell in cells):
        return Row(number, cells)
    reason = 'a quote is not closed. Close it, and write a quote inside a quoted text as "".'
    return BadRecord(content.source.place, number, reason, line)
