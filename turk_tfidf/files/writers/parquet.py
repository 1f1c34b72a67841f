"""Parquet."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import IO, Any, ClassVar

import pyarrow as pa
import pyarrow.parquet as pq

from .base import Part, Row, Shape, as_text, columns_of, encodable, to_utf8

_UNFIT = (pa.ArrowException, OverflowError, UnicodeError, TypeError)
_ROW_GROUP_BYTES = 8 << 20
# Arrow stops at 64 levels, and a list takes several of those that Parquet's readers allow.
_DEEPEST = 20


@dataclass(frozen=True)
class Parquet:
    """A column whose values have no one type, such as ids that are 7 and "7b", becomes text."""

    shape: ClassVar[Shape] = "nested"
    streams: ClassVar[bool] = False

    def encode(self, rows: list[Row], header: Iterable[str] = ()) -> bytes:
        names = columns_of([header, *rows])
        arrays = [_array([row.get(name) for row in rows]) for name in names]
        table = pa.table(arrays, list(map(encodable, names)))
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema) as stream:
            stream.write_table(table)
        return bytes(sink.getvalue())

    def join(self, parts: Iterable[Part], file: IO[bytes]) -> None:
        parts = list(parts)
        schema = _common_schema(parts)
        with pq.ParquetWriter(file, schema) as writer:
            waiting: list[Any] = []
            for number, part in enumerate(parts, 1):
                table = _table(part)
                waiting.append(pa.table([_fitted(table, field) for field in schema], schema))
                if sum(t.nbytes for t in waiting) > _ROW_GROUP_BYTES or number == len(parts):
                    writer.write_table(pa.concat_tables(waiting))
                    waiting.clear()


def _table(part: Part) -> Any:
    return pa.ipc.open_stream(part()).read_all()


def _texts(values: list[Any]) -> Any:
    return pa.array([None if v is None else to_utf8(as_text(v)) for v in values], pa.string())


def _array(values: list[Any]) -> Any:
    typed, kinds = values, set(map(type, values)) - {type(None)}
    if kinds == {date, datetime}:
        typed = [datetime.combine(v, time()) if type(v) is date else v for v in typed]
    elif len(kinds) > 1 and kinds != {int, float}:
        return _texts(values)  # pyarrow would make True a 1.0, and a text a list of its letters
    try:
        array = pa.array(typed)
    except _UNFIT:
        return _texts(values)
    return array if _is_storable(array.type, _DEEPEST) else _texts(values)


def _is_storable(kind: Any, levels: int) -> bool:
    inner = [kind.field(number).type for number in range(kind.num_fields)]
    if not inner:
        return not pa.types.is_struct(kind)  # Parquet has no place for {}
    return levels > 0 and all(_is_storable(each, levels - 1) for each in inner)


def _common_schema(parts: list[Part]) -> Any:
    seen: dict[str, set[Any]] = {}
    for part in parts:
        for field in pa.ipc.open_stream(part()).schema:
            seen.setdefault(field.name, set()).add(field.type)
    return pa.schema({name: _common_type(name, types, parts) for name, types in seen.items()})


def _common_type(name: str, types: set[Any], parts: list[Part]) -> Any:
    if len(types) == 1:
        return next(iter(types))
    if any(map(pa.types.is_timestamp, types)):
        types = types - {pa.date32()}
    try:
        schemas = [pa.schema({name: kind}) for kind in sorted(types, key=str)]
        kind = pa.unify_schemas(schemas, promote_options="permissive").field(0).type
        for table in map(_table, parts):
            if name in table.column_names:
                table[name].cast(kind)  # a large whole number does not fit a float
    except _UNFIT:
        return pa.string()
    return kind


def _fitted(table: Any, field: Any) -> Any:
    if field.name not in table.column_names:
        return pa.nulls(len(table), field.type)
    column = table[field.name]
    if column.type == field.type:
        return column
    return _texts(column.to_pylist()) if field.type == pa.string() else column.cast(field.type)
