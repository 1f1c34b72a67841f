"""Some of the documents, chosen by a mask, by the values of their columns, or by date."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

import numpy as np

from ..errors import InputError
from ..files.values import as_list, is_missing, plain
from .dates import bounds_of
from .documents import Documents
from .groups import group_key
from .words import Flags

Where = Iterable[Any] | Mapping[str, Any]
Day = str | int | date


def chosen(
    documents: Documents,
    where: Where | None,
    since: Day | None = None,
    until: Day | None = None,
    date_column: str | None = None,
    date_format: str | None = None,
) -> Flags | None:
    """None stands for all. A document without a date is in no span of time."""
    masks = []
    if isinstance(where, Mapping):
        masks += [_having(documents, name, wanted) for name, wanted in where.items()]
    elif where is not None:
        masks.append(_mask(documents, where))
    if since is not None or until is not None:
        days = documents.days(date_column, date_format)
        first = date.min if since is None else bounds_of(since, date_format)[0]
        last = date.max if until is None else bounds_of(until, date_format)[1]
        if last < first:
            raise InputError(f"since={since!r} is later than until={until!r}. Swap them.")
        masks.append((first.toordinal() <= days) & (days <= last.toordinal()))
    return np.logical_and.reduce(masks) if masks else None


def _having(documents: Documents, name: str, wanted: Any) -> Flags:
    """Letter case and spaces make no other value, and a list stands for any of its values."""
    is_many = isinstance(wanted, Iterable) and not isinstance(wanted, str)
    keys = {group_key(plain(value)) for value in (wanted if is_many else [wanted])}
    values = documents.groups(name)
    fits = {value for value in set(values) if group_key(value) in keys}
    return np.fromiter(map(fits.__contains__, values), bool, len(values))


def _mask(documents: Documents, given: Any) -> Flags:
    if getattr(given, "dtype", None) == np.dtype(bool) and given.ndim == 1:
        mask: Flags = np.asarray(given)
    else:
        is_list = isinstance(given, Iterable) and not isinstance(given, str)
        values = as_list(given, "The mask") if is_list else [given]
        if not is_list or not all(isinstance(v, bool | np.bool_) or is_missing(v) for v in values):
            raise InputError(
                "Choose documents with True or False for each, such as corpus.documents.label == "
                '"spor", or with the values of columns, such as {"label": "spor"}.'
            )
        mask = np.array([not is_missing(value) and value for value in values], bool)
    if len(mask) != len(documents):
        raise InputError(
            f"There are {len(documents)} documents but {len(mask)} values in the mask. Give one "
            "for each."
        )
    ordered: Flags = mask[_order(documents, given)]
    return ordered


def _order(documents: Documents, given: Any) -> Any:
    """A mask that comes from `corpus.documents` after sorting still means the same rows."""
    index: Any = getattr(given, "index", None)
    if not hasattr(index, "is_monotonic_increasing") or index.is_monotonic_increasing:
        return slice(None)
    labels = index.tolist()
    is_shuffled = labels != documents.fields["id"] and set(labels) == set(range(len(labels)))
    return np.argsort(labels) if is_shuffled else slice(None)
