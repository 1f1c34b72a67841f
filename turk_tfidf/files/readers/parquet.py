"""Parquet."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..content import Content
from ..documents import MEGABYTE, Item
from ..failures import RecordError, at
from ..limits import allowed, check_unpacking
from ..pieces import DOCUMENT_OVERHEAD, Piece
from ..records.layout import SAMPLE_RECORDS, Layout

_MAX_BATCH_ROWS = 1024
_MAX_BATCH_BYTES = 32 * MEGABYTE
_WAY_OUT = "save it as JSON Lines"


@contextmanager
def _reading(place: str) -> Iterator[None]:
    with at(place, pa.ArrowException, OverflowError):
        try:
            yield
        except MemoryError:
            raise RecordError(
                f"a row unpacks to more than memory holds. To try, {_WAY_OUT}."
            ) from None


@dataclass(frozen=True)
class Rows:
    layout: Layout
    table: Any
    first_number: int
    size: int
    carries_data = True

    def items(self) -> Iterator[Item]:
        with _reading(self.layout.place):
            records = self.table.to_pylist()
        for number, record in enumerate(records, self.first_number):
            yield from self.layout.documents(record, number, number + 1)


def read(content: Content, step: int) -> Iterator[Piece]:
    with _reading(content.source.place):
        packed = content.seekable.seek(0, 2)
        # Buffered, so that a row group of gigabytes is read a page at a time.
        table = pq.ParquetFile(content.seekable, buffer_size=step, pre_buffer=False)
        layout = Layout.of(content.source, content.options).fitted(_look_ahead(table, packed))
        waiting: list[Any] = []
        number = rows = size = 0
        for batch in _batches(table, packed, step):
            waiting.append(batch)
            rows, size = rows + len(batch), size + _size(batch)
            if 2 * size >= step or number + rows >= table.metadata.num_rows:
                yield Rows(layout, pa.Table.from_batches(waiting).combine_chunks(), number, size)
                waiting, number, rows, size = [], number + rows, 0, 0
                content.bytes_read = packed * number // max(table.metadata.num_rows, 1)
        if waiting:
            yield Rows(layout, pa.Table.from_batches(waiting).combine_chunks(), number, size)


def _size(batch: Any) -> int:
    return int(batch.get_total_buffer_size()) + DOCUMENT_OVERHEAD * len(batch)


def _batches(table: Any, packed: int, step: int) -> Iterator[Any]:
    """The file states a repeated text's size only once, so the rows themselves are counted."""
    unpacked = 0
    # pandas' categories come as numbers and a list of texts, which hides their size too.
    plain = pa.schema(
        field.with_type(field.type.value_type) if pa.types.is_dictionary(field.type) else field
        for field in table.schema_arrow
    )
    has_categories = plain != table.schema_arrow
    for group in range(table.num_row_groups):
        about = table.metadata.row_group(group)
        stated = max(about.total_byte_size, 1)
        check_unpacking(packed, stated, _WAY_OUT)
        # Each row may repeat a text as long as the whole group, above all one that packs well.
        safe = max(_MAX_BATCH_BYTES // stated, 1 if stated > 20 * packed else 64)
        usual = step // (stated // max(about.num_rows, 1) + DOCUMENT_OVERHEAD)
        rows = max(1, min(safe, usual, _MAX_BATCH_ROWS))
        for stored in table.iter_batches(rows, [group], use_threads=False):
            batch = stored.cast(plain) if has_categories else stored
            unpacked += batch.get_total_buffer_size() + len(batch)
            check_unpacking(packed, unpacked, _WAY_OUT)
            yield batch


def _look_ahead(table: Any, packed: int) -> list[Any]:
    """The first records. While they promise a file past the limit it reads on, to refuse early."""
    sample: list[Any] = []
    rows = size = 0
    for batch in _batches(table, packed, MEGABYTE):
        row_size = batch.nbytes // max(len(batch), 1) + 1
        if size < MEGABYTE:
            wanted = min(SAMPLE_RECORDS - len(sample), MEGABYTE // row_size + 1)
            sample += batch.slice(0, wanted).to_pylist()
        rows, size = rows + len(batch), size + batch.nbytes + len(batch)
        sampled = rows >= SAMPLE_RECORDS or size >= MEGABYTE
        if sampled and size * table.metadata.num_rows <= allowed(packed) * rows:
            break
    return sample
