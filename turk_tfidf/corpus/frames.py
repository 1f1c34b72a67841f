"""Tables as pandas has them. It is imported only when the first one is asked for."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..scoring.ragged import Ints

if TYPE_CHECKING:
    from pandas import DataFrame


def frame(columns: dict[str, Any]) -> "DataFrame":
    import pandas as pd

    # Making an index of the names anew would take a sixth of the time of a search.
    table = pd.DataFrame(dict(enumerate(columns.values())), copy=False)
    table.columns = _header(tuple(columns)).view()
    return table


@lru_cache(64)
def _header(names: tuple[str, ...]) -> Any:
    import pandas as pd

    return pd.Index(_mended(names))


def column(values: Sequence[Any], dtype: type | None = None) -> Any:
    """An array of the type that pandas infers, or of `dtype`."""
    import pandas as pd

    try:
        series = pd.Series(values, dtype=dtype)
    except UnicodeEncodeError:
        series = pd.Series(_mended(values), dtype=dtype)
    if (
        dtype is None and series.dtype == object
    ):  # some of its rows may yet be taken for a column of strings
        series = pd.Series(_mended(values), dtype=object)
    needs_pandas = not isinstance(series.dtype, np.dtype) or series.dtype.kind in "mM"
    return series.array if needs_pandas else series.to_numpy()


def _mended(values: Sequence[Any]) -> list[Any]:
    """Half of a surrogate pair, as in a tweet cut short, fits in no Arrow string."""
    return [v.encode(errors="replace").decode() if isinstance(v, str) else v for v in values]


def quick_column(values: Sequence[Any]) -> Any:
    """A `column` to take a few rows from, which Arrow's strings are slow at."""
    import pandas as pd

    array = column(values)
    # An empty cell would turn whole numbers into floats, and round those as long as a tweet's id.
    if array.dtype.kind == "f" and set(map(type, values)) == {int, type(None)}:
        return np.array(values, object)
    # pandas 2.2 calls the storage of its inferred strings otherwise, and has no quicker one.
    if isinstance(array.dtype, pd.StringDtype) and array.dtype.storage == "pyarrow":
        return array.astype(pd.StringDtype("python", array.dtype.na_value))
    return array


def strings(values: Sequence[str], places: Ints | None = None) -> Any:
    """A text column of the values, or of those at `places`."""
    if not len(values if places is None else places):
        return column([""])[:0]  # of the type that this pandas would infer for any other
    if places is None:
        return column(values, str)
    if len(places) > len(values):
        return column(values, str).take(places)
    return column([values[place] for place in places.tolist()], str)


def labelled(matrix: Any, ids: Any, terms: Sequence[str], *, sparse: bool) -> "DataFrame":
    """A documents × terms table."""
    import pandas as pd

    index, columns = pd.Index(ids, name="id"), pd.Index(strings(terms), name="term")
    if not sparse:
        return pd.DataFrame(matrix.toarray(), index, columns, copy=False)
    # pandas 3 fills the gaps of `DataFrame.sparse.from_spmatrix` with NaN, but here they are 0.
    table = pd.DataFrame.sparse.from_spmatrix(matrix, index, columns)
    return table if matrix.dtype.kind == "i" else table.fillna(0.0)
