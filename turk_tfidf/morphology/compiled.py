"""The tables that the build derives from zeyrek and the learned weights, read by memory map."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

DATA = Path(__file__).parent.parent / "data"
COMPILED = DATA / "compiled"


def load_array(name: str) -> NDArray[Any]:
    path = COMPILED / f"{name}.npy"
    if not path.exists():
        raise RuntimeError(
            f"{path} is missing. Installing the package builds it: run `pip install -e .` in the "
            "checkout, or `python -m turk_tfidf.build`."
        )
    # A plain view, because indexing a np.memmap is several times slower.
    return np.asarray(np.load(path, mmap_mode="r"))


def save_array(name: str, values: Any) -> None:
    np.save(COMPILED / f"{name}.npy", values)


def load_words(name: str) -> list[str]:
    return str(load_array(name).data, "utf-8").split("\0")


def save_words(name: str, words: Iterable[str]) -> None:
    save_array(name, np.frombuffer("\0".join(words).encode(), np.uint8))


class Records:
    """A list of JSON values, each parsed only when it is asked for."""

    def __init__(self, name: str) -> None:
        self._bytes = load_array(name).data
        self._starts = load_array(f"{name}_starts").data

    def __getitem__(self, number: int) -> Any:
        text = str(self._bytes[self._starts[number] : self._starts[number + 1]], "utf-8")
        return _parse(text)[0]


_parse = json.JSONDecoder().raw_decode


def save_records(name: str, values: Iterable[Any]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    records = [encode(value).encode() for value in values]
    save_array(name, np.frombuffer(b"".join(records), np.uint8))
    save_array(f"{name}_starts", np.cumsum([0, *map(len, records)], dtype=np.int32))
