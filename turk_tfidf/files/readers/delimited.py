"""CSV and TSV."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

from ..columns import Layout
from ..content import Content
from ..documents import BadRecord, ReadOptions
from ..encoding import DecodingError, decode
from ..pieces import Piece, in_pieces
from ..sources import format_of
from .table import Row, Table, find_header, has_text_name, is_filled, known_names

SEPARATORS = ";,\t|"
# A table of one column, whose commas belong to the text.
_NO_SEPARATOR = "\x1f"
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


def starts_with_header(sample: str, options: ReadOptions) -> bool:
    """Whether text of no stated format is a table, as Excel's "Unicode Text" is."""
    if _EXCEL_HINT.match(sample):
        return True
    for separator in SEPARATORS:
        rows = [row for row in _sample_rows(sample[:50_000], separator) if len(row.cells) > 1]
        if rows and rows[0].line < 6 and has_text_name(rows[0], options):
            names = [cell for cell in rows[0].cells if cell]
            # A sentence such as "Metin, eve geldi" has a space after its comma.
            tight = not re.search(f"[{separator}] ", sample.splitlines()[rows[0].line - 1])
            if len(names) > 1 and (tight or known_names(rows[0], options) > 1):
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
    options = content.options
    tabbed = (options.input_format or format_of(content.source.name)) == "tsv"

    def merit(separator: str) -> tuple[int, bool, float]:
        rows = _sample_rows(content.sample, separator)
        header, start = find_header(rows, options)
        body = rows[start:] or rows
        if not body:
            return 0, False, 0
        width = len((header or body[len(body) // 2]).cells)
        even = sum(len(row.cells) == width for row in body) / len(body)
        known = known_names(header, options) if header else 0
        # Prose has a space after each comma, and a table seldom does.
        in_prose = content.sample.count(f"{separator} ") == content.sample.count(separator)
        splits = width > 1 and even > 0.7 and (header is not None or not in_prose)
        return known, splits, even if splits or separator == _NO_SEPARATOR else 0

    return max(("\t" if tabbed else "") + SEPARATORS + _NO_SEPARATOR, key=merit)


class _Feed:
    """Lines for the csv module, which can be read again after it trips over a quote."""

    def __init__(self, content: Content) -> None:
        self.waiting: deque[tuple[int, str | BadRecord]] = deque()
        self.taken: list[tuple[int, str | BadRecord]] = []
        self._blocks, self._content = content.blocks(), content

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        if not self.waiting:
            self._fill()
        line = self.waiting.popleft()
        self.taken.append(line)
        return line[1] if isinstance(line[1], str) else line[1].record

    def _fill(self) -> None:
        block, encoding = next(self._blocks), self._content.block_encoding
        if isinstance(block, BadRecord):
            self.waiting.append((block.line or 0, block))
            return
        for number, raw in enumerate(block.data.splitlines(keepends=True), block.first_line):
            try:
                self.waiting.append((number, decode(raw, encoding)))
            except DecodingError as error:
                text = raw.decode(encoding, "backslashreplace")
                bad = BadRecord(self._content.source.place, number, str(error), text)
                self.waiting.append((number, bad))


def _rows(content: Content, separator: str) -> Iterator[Row | BadRecord]:
    feed = _Feed(content)
    # Strict, because otherwise an unclosed quote swallows the rows below it without a word.
    reader = csv.reader(feed, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    while True:
        feed.taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            feed.waiting.extendleft(reversed(feed.taken[1:]))
            yield _unquoted(*feed.taken[0], separator, content, error)
            continue
        for _, line in feed.taken:
            if isinstance(line, BadRecord):
                whole = "".join(t if isinstance(t, str) else t.record for _, t in feed.taken)
                yield line._replace(record=whole)
                break
        else:
            if len(feed.taken) > 1:
                cells = [cell.replace("\r\n", "\n") for cell in cells]
            yield Row(feed.taken[0][0], cells)


def _unquoted(
    number: int, line: str | BadRecord, separator: str, content: Content, error: csv.Error
) -> Row | BadRecord:
    """Programs that never quote write `"Geliyoruz" dedi` as it is, and mean the quotes as text."""
    if isinstance(line, BadRecord):
        return line
    if "field limit" in str(error):
        return BadRecord(content.source.place, number, content.options.too_long)
    line = line.rstrip("\r\n")
    cells = line.split(separator)
    if separator == "\t" or all(cell.count('"') % 2 == 0 for cell in cells):
        return Row(number, cells)
    reason = 'a quote is not closed. Close it, and write a quote inside a quoted text as "".'
    return BadRecord(content.source.place, number, reason, line)
