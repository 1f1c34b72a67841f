"""The tables that the build derives from zeyrek and the learned weights, read by memory map."""

import json
import mmap
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

DATA = Path(__file__).parent.parent / "data"
COMPILED = DATA / "compiled"

Table = TypeVar("Table", bound=NamedTuple)


class Bundle:
    """Named arrays in one file, since opening a file for each would double the time to start."""

    def __init__(self, name: str) -> None:
        path = COMPILED / f"{name}.bin"
        if not path.exists():
            raise RuntimeError(
                f"{path} is missing. Installing the package builds it: run `pip install -e .` in "
                "the checkout, or `python -m turk_tfidf.build`."
            )
        with path.open("rb") as file:
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._places = json.loads(path.with_suffix(".json").read_bytes())

    def array(self, name: str) -> Any:
        kind, shape, start = self._places[name]
        return np.ndarray(shape, kind, self._bytes, start)

    def table(self, name: str, kind: type[Table]) -> Table:
        return kind._make(self.array(f"{name}.{column}") for column in kind._fields)

    def words(self, name: str) -> list[str]:
        return str(self.array(name).data, "utf-8").split("\0")

    def json(self, name: str) -> Any:
        return json.loads(self.array(name).tobytes())


load = cache(Bundle)


def save(name: str, contents: Mapping[str, Any]) -> None:
    """Arrays, named tuples of arrays, lists of words, and dicts that JSON can hold."""
    places = {}
    with (COMPILED / f"{name}.bin").open("wb") as file:
        for key, array in _as_arrays(contents):
            file.write(bytes(-file.tell() % 64))
            places[key] = array.dtype.str, array.shape, file.tell()
            file.write(array.tobytes())
    (COMPILED / f"{name}.json").write_text(json.dumps(places), encoding="utf-8")


def _as_arrays(contents: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    for name, value in contents.items():
        if isinstance(value, tuple):
            yield from ((f"{name}.{column}", array) for column, array in value._asdict().items())  # type: ignore[attr-defined]
        elif isinstance(value, list | dict):
            text = "\0".join(value) if isinstance(value, list) else json.dumps(value)
            yield name, np.frombuffer(text.encode(), np.uint8)
        else:
            yield name, value
