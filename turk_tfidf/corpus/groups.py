"""Groups of documents, from the values of a column."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from ..errors import InputError
from ..text.casing import casefold
from ..text.cleaning import clean
from .dates import Period, dates_of, periods
from .documents import Documents

# A column's name, or a value for each document. None is the labels, or for periods the dates.
By = str | Iterable[Any] | None


def groups_by(
    documents: Documents, by: By, period: Period | None, date_format: str | None
) -> list[Any]:
    """Each document's group or period, or None."""
    if period is not None:
        return periods(days_by(documents, by, period, date_format), period, None)
    if date_format is not None:
        raise InputError("A date format needs a period, such as month, to group the dates by.")
    return unified(documents.groups("label" if by is None else by))


def days_by(
    documents: Documents, by: By, period: Period, date_format: str | None
) -> list[date | None]:
    # Folders may be named for their days, which makes those the labels.
    if by is None and "label" in documents.fields and not documents.date_columns():
        with suppress(InputError):
            return dates_of(documents.fields["label"], period, date_format)
    values = documents.groups(documents.date_column() if by is None else by)
    return dates_of(values, period, date_format)


def unified(groups: Sequence[Any]) -> list[Any]:
    """One group for "Spor", "spor" and "spor ", under its commonest spelling; so for 1 and "1"."""
    spellings: dict[str, Counter[Any]] = defaultdict(Counter)
    for name, count in Counter(groups).items():
        spellings[group_key(name)][" ".join(name.split()) if isinstance(name, str) else name] += (
            count
        )
    usual = {key: counts.most_common(1)[0][0] for key, counts in spellings.items() if key}
    names = {name: usual.get(group_key(name)) for name in set(groups)}
    return [names[name] for name in groups]


def group_key(name: Any) -> str:
    if isinstance(name, float) and name.is_integer():  # an empty cell makes floats of a column
        name = int(name)
    return "" if name is None else casefold(" ".join(clean(str(name)).split()))


def group_members(groups: Sequence[Any]) -> tuple[list[Any], csr_matrix]:
    """The groups in order, and a groups × documents matrix of who belongs where."""
    distinct = [name for name in dict.fromkeys(groups) if name not in (None, "")]
    names = sorted(distinct, key=None if len(set(map(type, distinct))) == 1 else str)
    numbers = {name: number for number, name in enumerate(names)}
    number = np.array([numbers.get(name, -1) for name in groups], np.int64)
    rows = np.flatnonzero(number >= 0)
    ones = np.ones(len(rows), np.int64)
    return names, csr_matrix((ones, (number[rows], rows)), (len(names), len(groups)))
