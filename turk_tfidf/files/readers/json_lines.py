"""A JSON record on each line."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from ..content import Content
from ..documents import Item
from ..failures import RecordError
from ..line_pieces import in_lines
from ..pieces import Piece
from ..records.layout import SAMPLE_RECORDS, Layout

# Not strict, so that a raw tab inside a text is no error.
DECODER = json.JSONDecoder(strict=False)


def read(content: Content, step: int) -> Iterator[Piece]:
    def fit(layout: Layout, lines: list[bytes]) -> Layout:
        # The sample comes first, so that the choice does not depend on the size of a block.
        records = _records(content.sample.replace("\r", "\n").split("\n", SAMPLE_RECORDS)[:-1])
        texts = (line.decode(content.block_encoding, "replace") for line in lines[:9])
        return layout.fitted(records or _records(texts))

    return in_lines(content, _parse, fit)


def _parse(layout: Layout, text: str, number: int, line: int) -> list[Item]:
    try:
        return layout.documents(DECODER.decode(text), number, line)
    except (ValueError, RecursionError) as error:
        raise RecordError(not_json(error)) from None


def not_json(error: Exception) -> str:
    detail = str(error)
    if isinstance(error, json.JSONDecodeError):
        detail = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return f"not valid JSON ({detail}). Mend the record."


def _records(lines: Iterable[str]) -> list[Any]:
    records = []
    for line in lines:
        # A bad line is reported when its turn comes.
        with suppress(ValueError, RecursionError):
            records.append(DECODER.decode(line.removeprefix("\ufeff")))
    return records


def is_json_lines(sample: str, named_so: bool) -> bool:
    """Whether lines are values. A file of one value may hold a whole table, so it is plain JSON."""
    first, *rest = sample.strip().replace("\r", "\n").split("\n", 4)
    following = [line for line in rest if line.strip()]
    if first.strip() in ("{", "["):
        return False
    if values := _records([first]):
        return bool(following) and not isinstance(values[0], list)
    # A broken first line, or one that is longer than the sample.
    return not first.startswith("[") and (named_so or bool(_records(following[:1])))
