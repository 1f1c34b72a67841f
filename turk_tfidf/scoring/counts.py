"""From encoded terms to a documents × terms matrix of counts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_matrix, csr_matrix

from ..encoded import EncodedTerms


def tally(columns: NDArray[Any], offsets: NDArray[Any], width: int) -> csc_matrix:
    """How often each column is named in each row's stretch of `columns`."""
    ones = np.ones(len(columns), np.int32)
    # Transposing is a counting sort that puts repeats side by side: three times as fast as
    # sorting each row, and the result is the inverted index that search needs.
    counts = csr_matrix((ones, columns, offsets), (len(offsets) - 1, width)).tocsc()
    counts.sum_duplicates()
    return counts


def count_terms(encoded: EncodedTerms) -> csc_matrix:
    """Counts whose columns follow `encoded.vocabulary`."""
    return tally(encoded.ids, encoded.offsets, len(encoded.vocabulary))
