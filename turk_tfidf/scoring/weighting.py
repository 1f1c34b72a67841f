"""How counts become weights: the one copy of every formula."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError, check_choice

# Keywords need only the IDF, and should not wait for SciPy.
if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

TF = Literal["max", "raw", "log", "binary", "augmented", "bm25"]
IDF = Literal["plain", "df_plus_one", "plain_plus_one", "smoothed", "bm25", "none"]
Norm = Literal["l1", "l2"]
Floats = NDArray[np.float64]


@dataclass(frozen=True, kw_only=True)
class Weighting:
    """weight = TF × IDF, and then each document's weights are divided by their `norm`.

    tf
        "max"             count ÷ the count of the document's most frequent term
        "raw"             count
        "log"             1 + ln(count)
        "binary"          1
        "augmented"       0.5 + 0.5 × count ÷ the count of the most frequent term
        "bm25"            count ÷ (count + k1 × (1 − b + b × length ÷ mean length))
    idf, with logarithms to `base` (10, 2 or "e")
        "plain"           log(N ÷ df)
        "df_plus_one"     log(N ÷ (df + 1)), but never below zero
        "plain_plus_one"  log(N ÷ df) + 1
        "smoothed"        log((N + 1) ÷ (df + 1)) + 1
        "bm25"            log(1 + (N − df + 0.5) ÷ (df + 0.5))
        "none"            1

    A term that a document lacks weighs 0 there. Where a formula would divide by zero, a term that
    is in no document takes df = 1.
    """

    tf: TF = "max"
    idf: IDF = "plain"
    base: Literal[10, 2, "e"] = 10
    norm: Norm | None = None
    k1: float = 1.2
    b: float = 0.75

    def __post_init__(self) -> None:
        check_choice("tf", self.tf, get_args(TF))
        check_choice("idf", self.idf, get_args(IDF))
        check_choice("base", self.base, (10, 2, "e"))
        check_choice("norm", self.norm, (*get_args(Norm), None))
        if not (0 <= self.k1 < math.inf and 0 <= self.b <= 1):
            raise InputError(f"BM25 needs k1 >= 0 and b from 0 to 1, not k1={self.k1}, b={self.b}.")

    @classmethod
    def scikit_learn(cls) -> "Weighting":
        """The defaults of scikit-learn's `TfidfVectorizer`."""
        return cls(tf="raw", idf="smoothed", base="e", norm="l2")

    @classmethod
    def bm25(cls, k1: float = 1.2, b: float = 0.75) -> "Weighting":
        """BM25 as Lucene has it, without the constant factor k1 + 1."""
        return cls(tf="bm25", idf="bm25", base="e", k1=k1, b=b)

    @classmethod
    def of(cls, weighting: "Weighting | str | None") -> "Weighting":
        """The weighting itself, or the preset of that name."""
        if isinstance(weighting, Weighting):
            return weighting
        presets = {
            "default": cls(),
            "scikit-learn": cls.scikit_learn(),
            "bm25": cls.bm25(),
            "counts": cls(tf="raw", idf="none"),
        }
        name = "default" if weighting is None else weighting
        check_choice("weighting", name, tuple(presets))
        return presets[name]

    def inverse_frequencies(self, df: ArrayLike, documents: int) -> Floats:
        """The IDF of terms that are each in `df` of the `documents`."""
        found = np.asarray(df, dtype=np.float64)
        total = max(documents, 1)
        log = {10: np.log10, 2: np.log2, "e": np.log}[self.base]
        idf: Floats
        match self.idf:
            case "plain":
                idf = log(total / np.maximum(found, 1))
            case "df_plus_one":
                idf = np.maximum(log(total / (found + 1)), 0)
            case "plain_plus_one":
                idf = log(total / np.maximum(found, 1)) + 1
            case "smoothed":
                idf = log((total + 1) / (found + 1)) + 1
            case "bm25":
                idf = log(1 + (total - found + 0.5) / (found + 0.5))
            case "none":
                idf = np.ones_like(found)
        return idf

    def term_frequencies(self, counts: "csr_matrix", mean_length: float | None = None) -> Floats:
        """The TF of each stored count, in the order of `counts.data`.

        Only BM25 needs `mean_length`, which defaults to that of these documents.
        """
        tf: Floats = counts.data.astype(np.float64)
        match self.tf:
            case "max":
                tf /= _of_own_row(np.maximum, tf, counts)
            case "log":
                tf = 1 + np.log(tf)
            case "binary":
                tf[:] = 1
            case "augmented":
                tf = 0.5 + 0.5 * tf / _of_own_row(np.maximum, tf, counts)
            case "bm25" if counts.nnz:
                mean = mean_length or tf.sum() / counts.shape[0]
                tf = self.saturate(tf, _of_own_row(np.add, tf, counts) / mean)
        return tf

    def saturate(self, counts: NDArray[Any], relative_lengths: NDArray[Any]) -> Floats:
        """BM25's TF, given each count's document length as a share of the mean length."""
        tf: Floats = counts / (counts + self.k1 * (1 - self.b + self.b * relative_lengths))
        return tf

    def weigh(
        self, counts: "csr_matrix", idf: Floats, mean_length: float | None = None
    ) -> "csr_matrix":
        """Weights for a documents × terms matrix of counts, given each column's IDF.

        Every stored count gives a stored weight, in the same place, even where that weight is 0.
        """
        weights = self.term_frequencies(counts, mean_length)
        weights *= idf[counts.indices]
        if self.norm == "l1":
            weights /= np.maximum(_of_own_row(np.add, weights, counts), _TINY)
        elif self.norm == "l2":
            weights /= np.maximum(np.sqrt(_of_own_row(np.add, weights**2, counts)), _TINY)
        return type(counts)((weights, counts.indices.copy(), counts.indptr.copy()), counts.shape)


# Keeps a document whose weights are all zero from dividing by zero.
_TINY = np.finfo(np.float64).tiny


def _of_own_row(reduction: np.ufunc, values: Floats, layout: "csr_matrix") -> Floats:
    """For each stored value, the maximum or sum of the values in its row."""
    sizes = np.diff(layout.indptr)
    filled = sizes > 0
    return np.repeat(reduction.reduceat(values, layout.indptr[:-1][filled]), sizes[filled])
