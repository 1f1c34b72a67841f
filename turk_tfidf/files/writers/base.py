"""What the writers share."""

import json
from collections.abc import Callable, Iterable
from itertools import chain
from typing import IO, Any, ClassVar, Literal, Protocol

import orjson

CELL_LIMIT = 32_767  # characters in a cell of Excel

Row = dict[str, Any]
# Gives a part's bytes, which may lie on disk until then.
Part = Callable[[], bytes]
# How a result should be laid out: as lists and objects, as cells, as cells without the user's
# other columns, or as nothing but the result, with or without the label.
Shape = Literal["nested", "flat", "screen", "bare", "labelled"]


class Writer(Protocol):
    shape: ClassVar[Shape]
    # If not, `join` looks at every part before it writes, as any record may bring a new column.
    streams: ClassVar[bool]

    def encode(self, rows: list[Row], header: Iterable[str] = ()) -> bytes:
        """`header` names columns that are written even if no row has them."""

    def join(self, parts: Iterable[Part], file: IO[bytes]) -> None: ...


def columns_of(rows: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(rows)))


def to_json(value: Any) -> bytes:
    try:
        return orjson.dumps(value, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY)
    except orjson.JSONEncodeError:
        # Half of an emoji from a cut tweet, or an id of more than 64 bits: valid JSON all the same.
        return json.dumps(value, default=_plain, separators=(",", ":")).encode("ascii")


def as_text(value: Any) -> str:
    """A value for a cell that holds only text."""
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, list | tuple | dict):
        return to_json(value).decode()
    return _plain(value) if isinstance(value, bytes) else str(value)


def _plain(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def to_utf8(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def encodable(text: str) -> str:
    """With half of a surrogate pair, as in a tweet cut short, written as its escape."""
    return to_utf8(text).decode()
