"""What users pass as documents and their fields, checked and brought to plain Python types."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any

import numpy as np

from ..errors import InputError


def is_missing(value: Any) -> bool:
    """None, NaN, NaT or pandas' NA, told without importing pandas."""
    return value is None or type(value).__name__ == "NAType" or (value != value) is True


def as_list(values: Iterable[Any], what: str) -> list[Any]:
    """Refuses what would iterate as letters, keys or column names."""
    shape: Any = getattr(values, "shape", ())
    if len(shape) == 2:
        if shape[1] != 1:
            raise InputError(f"{what} is a table of {shape[1]} columns. Give one of them.")
        values = np.asarray(values, dtype=object).ravel()
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(
            f"{what} must be a list with one item for each document, not one "
            f"{type(values).__name__}. For a single document, put it in a list."
        )
    return list(values)


def as_text(value: Any, row: int) -> str:
    """An empty cell is an empty document, and a number in a text column is its digits."""
    if isinstance(value, str):
        return value
    if is_missing(value := value.item() if isinstance(value, np.generic) else value):
        return ""
    if isinstance(value, int | float | date):
        return str(value)
    raise InputError(
        f"Document {row} (counted from 0) is of type {type(value).__name__}, not text. "
        "Give every document as a str."
    )


def as_texts(values: Iterable[Any], what: str = "texts") -> list[str]:
    return [v if type(v) is str else as_text(v, n) for n, v in enumerate(as_list(values, what))]


def plain(value: Any) -> Any:
    """The value in a type that can be saved, so that a loaded corpus equals the one saved."""
    if type(value) in (str, int, bool):
        return value
    if isinstance(value, np.generic):
        value = (value.astype("M8[us]") if isinstance(value, np.datetime64) else value).item()
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    if is_missing(value):
        return None
    if isinstance(value, datetime):
        return datetime.fromisoformat(value.isoformat())
    return value if type(value) in (int, bool, float, date) else str(value)


def are_terms(documents: list[Any], *, otherwise: bool = False) -> bool:
    """Whether the first document that is not missing is a list of terms."""
    return next((_is_list(each) for each in documents if not is_absent(each)), otherwise)


def as_term_lists(documents: list[Any]) -> list[list[str]]:
    return [_as_terms(value, row) for row, value in enumerate(documents)]


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def is_absent(value: Any) -> bool:
    return not _is_list(value) and is_missing(value)


def _as_terms(value: Any, row: int) -> list[str]:
    if is_absent(value):
        return []
    if not (_is_list(value) and all(isinstance(term, str) for term in value)):
        raise InputError(
            f"Document {row} (counted from 0) is not a list of strings. Give all documents as "
            "texts, or all as lists of terms."
        )
    return list(map(str, value))
