"""How words and phrases behave in unlabelled Turkish news, as tables of bytes under hashes."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..files import saved
from .arrays import Bytes, Keys, find

DATA = Path(__file__).parent.parent / "data" / "keywords"
SHIPPED_USAGE = DATA / "usage.table"
_KIND, _VERSION = "table of word usage", 1

# `documents` and `repeats` are logarithms. The others are shares of the uses, out of 255.
WORD_COLUMNS = (
    "documents", "repeats", "in_headline", "in_lead", "topical", "capitalized", "upper_case",
    "apostrophe", "given_name", "stands_alone", "inflected", "possessed", "plural", "locative",
    "genitive", "after_number", "before_verb", "before_name", "modifies",
)  # fmt: skip
PHRASE_COLUMNS = (
    "documents", "repeats", "in_headline", "in_lead", "sound", "whole", "capitalized", "possessed",
)  # fmt: skip
WORD = {name: column for column, name in enumerate(WORD_COLUMNS)}
PHRASE = {name: column for column, name in enumerate(PHRASE_COLUMNS)}


class UsageTable(NamedTuple):
    """Sorted short keys and their rows. The first row is for whatever the table lacks."""

    keys: NDArray[np.uint32]
    rows: Bytes

    @classmethod
    def of(cls, keys: Keys, rows: Bytes) -> "UsageTable":
        short, places = np.unique(_shortened(keys), return_index=True)
        return cls(np.insert(short, 0, 0), np.insert(rows[places], 0, 0, axis=0))

    def look_up(self, keys: Keys) -> Bytes:
        places, is_there = find(self.keys, _shortened(keys))
        return self.rows.take(places * is_there, axis=0)


def _shortened(keys: Keys) -> NDArray[np.uint32]:
    return (keys >> 32).astype(np.uint32)


class Usage(NamedTuple):
    words: UsageTable
    phrases: UsageTable

    def save(self, path: str | os.PathLike[str]) -> None:
        arrays: dict[str, NDArray[Any]] = {}
        for name, table in self._asdict().items():
            arrays |= {f"{name}_keys": table.keys, f"{name}_rows": table.rows.ravel()}
        saved.save(path, _KIND, _VERSION, {}, arrays)


@cache
def shipped_usage() -> Usage:
    with saved.load(SHIPPED_USAGE, _KIND, _VERSION) as (_, arrays):
        return Usage(
            *(
                UsageTable(arrays[f"{name}_keys"], arrays[f"{name}_rows"].reshape(-1, len(columns)))
                for name, columns in (("words", WORD_COLUMNS), ("phrases", PHRASE_COLUMNS))
            )
        )
