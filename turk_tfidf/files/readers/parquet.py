"""Parquet."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..columns import SAMPLE_RECORDS, Layout
from ..content import Content, check_unpacking, damaged
from ..documents import Item
from ..pieces import DOCUMENT_OVERHEAD, Piece

_MAX_BATCH_ROWS = 1024
_DAMAGE = (pa.ArrowException, OSError, UnicodeError, OverflowError)


@dataclass(frozen=True)
class Rows:
    layout: Layout
    data: Any  # a record batch, or the path and the number of a row group
    first_number: int
    size: int

    @property
    def carries_data(self) -> bool:
        return not isinstance(self.data, tuple)

    def items(self) -> Iterator[Item]:
        try:
            records = (self.data if self.carries_data else _row_group(*self.data)).to_pylist()
        except _DAMAGE as error:
            raise damaged(self.layout.place, error) from None
        for number, record in enumerate(records, self.first_number):
            yield self.layout.document(record, number, number + 1)


def _row_group(path: Path, group: int) -> Any:
    with pq.ParquetFile(path) as table:
        return table.read_row_group(group, use_threads=False)


def read(content: Content, step: int) -> Iterator[Piece]:
    with content.seekable() as file:
        try:
            # Buffered, so that a row group of gigabytes is read a page at a time.
            yield from _pieces(
                pq.ParquetFile(file, buffer_size=step, pre_buffer=False), content, step
            )
        except _DAMAGE as error:
            raise damaged(content.source.place, error) from None


def _pieces(table: Any, content: Content, step: int) -> Iterator[Piece]:
    layout, number = Layout.of(content.source, content.options), 0
    for group in range(table.num_row_groups):
        about = table.metadata.row_group(group)
        packed = sum(about.column(n).total_compressed_size for n in range(about.num_columns))
        check_unpacking(content.source.place, packed, about.total_byte_size)
        if not about.num_rows:
            continue
        row_size = about.total_byte_size // about.num_rows + DOCUMENT_OVERHEAD
        rows = max(1, min(step // row_size, _MAX_BATCH_ROWS))
        if layout.text_column is None:
            first = table.iter_batches(min(rows, SAMPLE_RECORDS), [group], use_threads=False)
            layout = layout.fitted(next(first).to_pylist())
        if content.plain_path and about.num_rows <= 2 * rows:
            yield Rows(layout, (content.plain_path, group), number, row_size * about.num_rows)
            number += about.num_rows
        else:
            for batch in table.iter_batches(rows, [group], use_threads=False):
                yield Rows(layout, batch, number, batch.nbytes + DOCUMENT_OVERHEAD * len(batch))
                number += len(batch)
        content.bytes_read = content.source.size * number // table.metadata.num_rows
