"""A documents × terms matrix in the Matrix Market format, which R, MATLAB and SciPy read."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from scipy.io import mmwrite
from scipy.sparse import csr_matrix

from ..errors import InputError
from ..files.paths import user_path
from ..files.saving import complete_file, refuse_to_overwrite


def paths_of(path: str | os.PathLike[str]) -> list[Path]:
    """The format has no names for its rows and columns, so those go in two files beside it."""
    matrix = user_path(path)
    if matrix.suffix.lower() != ".mtx":
        raise InputError(f"{path}: a Matrix Market file ends in .mtx. Call it {matrix.stem}.mtx.")
    return [matrix, matrix.with_suffix(".ids.txt"), matrix.with_suffix(".terms.txt")]


def write(
    path: str | os.PathLike[str], matrix: csr_matrix, ids: Sequence[Any], terms: Sequence[str]
) -> None:
    paths = paths_of(path)
    refuse_to_overwrite(paths, [])
    with ExitStack() as stack:
        numbers, *lists = (stack.enter_context(complete_file(each)) for each in paths)
        # Left to itself, SciPy writes half of a matrix that happens to be symmetric.
        mmwrite(numbers, matrix, symmetry="general")
        for file, names in zip(lists, (ids, terms), strict=True):
            lines = (" ".join(str(name).splitlines()) + "\n" for name in names)
            file.write("".join(lines).encode("utf-8", "replace"))
