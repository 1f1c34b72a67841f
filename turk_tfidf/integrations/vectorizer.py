"""`TurkishVectorizer`: scikit-learn's `TfidfVectorizer`, over Turkish lemmas."""

import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import wraps
from numbers import Number
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray
from scipy.sparse import csr_matrix
from sklearn import config_context
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from ..analysis.analyzer import Analyzer, default_analyzer
from ..analysis.annotation import Annotation
from ..analysis.encoded import EncodedTerms
from ..analysis.stopwords import STAR, turkish_stopwords
from ..analysis.wordlists import WordList
from ..data import model_version
from ..errors import InputError, check_choice
from ..files.values import are_terms, as_list, as_term_lists, as_texts, is_absent
from ..scoring.counts import Counts, Features, rename
from ..scoring.weighting import Norm, Weighting
from ..text.casing import casefold
from . import patterns, rich
from . import vocabulary as columns

Estimator = TypeVar("Estimator", bound=type)


def _called_as_tfidf_vectorizer(cls: Estimator) -> Estimator:
    """scikit-learn wraps these two methods for `set_output`, and leaves `TfidfVectorizer`'s bare.

    Its wrapper takes no `raw_documents=`, and fails on sparse weights if `set_config` asks all
    transformers for tables.
    """

    def adapted(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(self: Any, raw_documents: Iterable[Any], *others: Any, **named: Any) -> Any:
            with config_context(transform_output="default" if self.sparse_output else None):
                return method(self, raw_documents, *others, **named)

        return call

    for name in ("transform", "fit_transform"):
        setattr(cls, name, adapted(getattr(cls, name)))
    return cls


@_called_as_tfidf_vectorizer
class TurkishVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Texts, or lists of ready terms, to a matrix of weights. A missing text is a row of zeros.

    The options and their defaults are `TfidfVectorizer`'s, except for these:

    Args:
        analyzer: an `Analyzer`. The default drops no word, and keeps negation, numbers and emoji.
        stop_words: "auto" for the analyzer's own, "turkish", another list, or None.
        features: "rich" adds what helps a classifier: pairs of terms, and the words' letters.
        preprocessor, tokenizer: run before the analyzer, which still finds the lemmas.
        token_pattern: finds the tokens; one that is a word gives that word's term.
        strip_accents: applied to the terms, after the lemmas are found.
        weighting: a `Weighting`, or "counts", "bm25" or "default" (the formula of `Corpus`), in
            the place of `norm`, `use_idf`, `smooth_idf` and `sublinear_tf`.
        dtype: float64 if None, or int64 for "counts".
        sparse_output: False gives an array, as `set_output(transform="pandas")` needs.
    """

    # Only in one that 0.1.0 pickled, whose `token_pattern` chose among finished terms.
    _term_pattern: str | None = None

    def __init__(
        self,
        *,
        input: Literal["content", "filename", "file"] = "content",
        encoding: str = "utf-8",
        decode_error: str = "strict",
        strip_accents: Literal["ascii", "unicode"] | Callable[[str], str] | None = None,
        lowercase: bool = True,
        preprocessor: Callable[[str], str] | None = None,
        tokenizer: Callable[[str], Iterable[str]] | None = None,
        analyzer: Analyzer | Literal["word"] | None = "word",
        stop_words: Literal["auto", "turkish"] | WordList | None = "auto",
        token_pattern: str | None = None,
        ngram_range: tuple[int, int] = (1, 1),
        max_df: float = 1.0,
        min_df: float = 1,
        max_features: int | None = None,
        vocabulary: Iterable[str] | Mapping[str, int] | None = None,
        binary: bool = False,
        dtype: DTypeLike | None = None,
        norm: Norm | None = "l2",
        use_idf: bool = True,
        smooth_idf: bool = True,
        sublinear_tf: bool = False,
        weighting: Weighting | str | None = None,
        sparse_output: bool = True,
        features: Literal["terms", "rich"] = "terms",
    ) -> None:
        self.input, self.encoding, self.decode_error = input, encoding, decode_error
        self.strip_accents, self.lowercase = strip_accents, lowercase
        self.preprocessor, self.tokenizer, self.analyzer = preprocessor, tokenizer, analyzer
        self.stop_words, self.token_pattern = stop_words, token_pattern
        self.ngram_range, self.max_df, self.min_df = ngram_range, max_df, min_df
        self.max_features, self.vocabulary = max_features, vocabulary
        self.binary, self.dtype, self.norm = binary, dtype, norm
        self.use_idf, self.smooth_idf, self.sublinear_tf = use_idf, smooth_idf, sublinear_tf
        self.weighting, self.sparse_output, self.features = weighting, sparse_output, features

    def fit(self, raw_documents: Iterable[Any], y: Any = None) -> Self:
        self._fit(raw_documents)
        return self

    def fit_transform(self, raw_documents: Iterable[Any], y: Any = None) -> Any:
        return self._weigh(self._fit(raw_documents))

    def transform(self, raw_documents: Iterable[Any]) -> Any:
        if not hasattr(self, "analyzer_"):
            self._restore()
        if self.model_version_ != model_version():
            warnings.warn(
                "This vectorizer was fitted with another lemma model, so a few terms may miss "
                "their columns. Fit it again.",
                stacklevel=4,
            )
        counts = self._count(raw_documents, self.analyzer_)
        return self._weigh(columns.onto(counts, self.vocabulary_, self._aliases))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        vocabulary = self._columns()
        return np.array(sorted(vocabulary, key=vocabulary.__getitem__), object)

    def inverse_transform(self, X: Any) -> list[NDArray[np.object_]]:
        """Each row's terms."""
        names, rows = self.get_feature_names_out(), csr_matrix(X)
        return [names[row.nonzero()[1]] for row in rows]

    def build_analyzer(self) -> Callable[[str], list[str]]:
        """From one document to its terms and n-grams."""
        analyzer, (shortest, longest) = self._analyzer(), self.ngram_range

        def analyze(document: str) -> list[str]:
            if self.features == "rich":
                counts = self._count([document], analyzer)
                return list(np.repeat(counts.vocabulary, counts.totals).tolist())
            (terms,) = self._encode(self._prepared([document]), analyzer).to_lists()
            sizes = range(shortest, longest + 1)
            return [" ".join(terms[at : at + n]) for n in sizes for at in range(len(terms) - n + 1)]

        return analyze

    def build_tokenizer(self) -> Callable[[str], Iterable[str]]:
        """From a text to its words as written."""
        analyzer = self._analyzer()
        return self.tokenizer or (lambda text: [token.text for token in analyzer.tokens(text)])

    def build_preprocessor(self) -> Callable[[str], str]:
        """`preprocessor`, or else `lowercase` and `strip_accents` as they act on a whole text."""
        lower = casefold if self.lowercase else str
        strip = _stripper(self.strip_accents) if self.strip_accents else str
        return self.preprocessor or (lambda text: strip(lower(text)))

    def get_stop_words(self) -> frozenset[str] | None:
        """The words as they are listed. Each goes in all its inflections."""
        given = self._analyzer().settings()
        listed = turkish_stopwords() if given["stopwords"] == "turkish" else given["stopwords"]
        words = {word.removesuffix(STAR) for word in [*(listed or ()), *given["add_stopwords"]]}
        kept = map(casefold, [*given["remove_stopwords"], *given["protected"]])
        return frozenset(words.difference(kept)) or None

    def decode(self, doc: Any) -> Any:
        """A document as text, from the file or the bytes that `input` says it is."""
        check_choice("input", self.input, ("content", "filename", "file"))
        if self.input != "content":
            doc = doc.read() if self.input == "file" else Path(doc).read_bytes()
        return doc.decode(self.encoding, self.decode_error) if isinstance(doc, bytes) else doc

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state if "features" in state else _from_first_release(state))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _fit(self, documents: Iterable[Any]) -> csr_matrix:
        weighting, analyzer = self._weighting(), self._analyzer()
        pruning = {name: getattr(self, name) for name in ("min_df", "max_df", "max_features")}
        features = Features(ngram_range=self.ngram_range, **pruning)
        if self.vocabulary is None:
            counts = self._count(documents, analyzer, features)
            if not counts.vocabulary:
                raise InputError(
                    "After pruning, no terms remain. Try a lower min_df or a higher max_df."
                    if features != Features(ngram_range=self.ngram_range)
                    else "empty vocabulary: the documents have only stopwords, or no words."
                )
            vocabulary = dict(zip(counts.vocabulary, range(len(counts.vocabulary)), strict=True))
            aliases, matrix, df = {}, counts.matrix.tocsr(), counts.df
        else:
            counts = self._count(documents, analyzer)
            vocabulary = columns.checked(self.vocabulary)
            absent = [entry for entry in vocabulary if counts.column(entry) is None]
            aliases = columns.aliases(absent, vocabulary, analyzer)
            matrix = columns.onto(counts, vocabulary, aliases)
            df = np.bincount(matrix.indices, minlength=len(vocabulary))
        self._keep(analyzer, weighting, vocabulary, aliases)
        self.idf_ = weighting.inverse_frequencies(df, matrix.shape[0])
        length = matrix.nnz if self.binary else matrix.data.sum()
        self.mean_length_ = float(length / max(matrix.shape[0], 1))
        return matrix

    def _columns(self) -> dict[str, int]:
        if self.vocabulary is not None and not hasattr(self, "vocabulary_"):
            return columns.checked(self.vocabulary)
        check_is_fitted(self, "vocabulary_")
        return self.vocabulary_

    def _restore(self) -> None:
        """In the place of fitting: from a vocabulary, and an `idf_` that the user has set."""
        vocabulary, weighting, analyzer = self._columns(), self._weighting(), self._analyzer()
        if weighting.idf != "none":
            check_is_fitted(self, "idf_")
        if weighting.tf == "bm25":
            check_is_fitted(self, "mean_length_", msg="BM25 needs mean_length_. Set it, or fit.")
        idf = np.asarray(getattr(self, "idf_", np.ones(len(vocabulary))), np.float64)
        if idf.shape != (len(vocabulary),):
            raise InputError(
                f"idf_ has {idf.size} values for a vocabulary of {len(vocabulary)}. Take both "
                "from the same fitted vectorizer."
            )
        self._keep(analyzer, weighting, vocabulary, columns.aliases_unfitted(vocabulary, analyzer))
        self.idf_, self.mean_length_ = idf, getattr(self, "mean_length_", 0.0)

    def _keep(
        self,
        analyzer: Analyzer,
        weighting: Weighting,
        vocabulary: dict[str, int],
        aliases: dict[str, int],
    ) -> None:
        self.analyzer_, self.weighting_, self.model_version_ = analyzer, weighting, model_version()
        self.vocabulary_, self._aliases = vocabulary, aliases
        self.fixed_vocabulary_ = self.vocabulary is not None
        if self.features == "rich":
            self._is_letters = np.zeros(len(vocabulary), bool)
            self._is_letters[[c for n, c in vocabulary.items() if n.startswith(rich.LETTERS)]] = (
                True
            )

    def _weigh(self, counts: csr_matrix) -> Any:
        if self.binary:
            counts.data[:] = 1
        are_counts = self.weighting_ == Weighting.of("counts")
        dtype = np.dtype(self.dtype or (np.int64 if are_counts else np.float64))
        if not are_counts and dtype.kind != "f":
            raise InputError(f'{dtype} cannot hold weights. Use a float, or weighting="counts".')
        weights = self.weighting_.weigh(counts, self.idf_, self.mean_length_)
        if self.features == "rich" and self.weighting_.norm:
            weights = rich.balanced(weights, self._is_letters, self.weighting_.norm)
        weights = weights.astype(dtype, copy=False)
        return weights if self.sparse_output else weights.toarray()

    def _weighting(self) -> Weighting:
        idf = "none" if not self.use_idf else "smoothed" if self.smooth_idf else "plain_plus_one"
        own = Weighting(tf="log" if self.sublinear_tf else "raw", idf=idf, base="e", norm=self.norm)  # type: ignore[arg-type]
        if self.weighting is None:
            return own
        if own != Weighting.scikit_learn():
            raise InputError(
                "weighting takes the place of norm, use_idf, smooth_idf and sublinear_tf. "
                "Set either it or them."
            )
        return Weighting.of(self.weighting)

    def _analyzer(self) -> Analyzer:
        analyzer = self.analyzer
        if analyzer in ("word", None):
            analyzer = default_analyzer().changed(
                stopwords=None, negation=True, numbers=True, emoji=True
            )
        if not isinstance(analyzer, Analyzer):
            raise InputError(
                f"analyzer={analyzer!r}: give a turk_tfidf.Analyzer. For character n-grams, use "
                'TfidfVectorizer(analyzer="char_wb", preprocessor=turk_tfidf.casefold).'
            )
        changes: dict[str, Any] = {} if self.lowercase else {"casefold": False}
        if not _is(self.stop_words, "auto"):
            changes["stopwords"] = self.stop_words
        if self.vocabulary is not None and columns.names_negation(self.vocabulary, analyzer):
            changes["negation"] = True
        return analyzer.changed(**changes) if changes else analyzer

    def _count(
        self, documents: Iterable[Any], analyzer: Analyzer, pruning: Features | None = None
    ) -> Counts:
        check_choice("features", self.features, ("terms", "rich"))
        features = pruning or Features(ngram_range=self.ngram_range)
        given = self._prepared(documents)
        if self.features == "terms":
            return features.count(self._encode(given, analyzer), binary=self.binary)
        if are_terms(given):
            raise InputError('features="rich" needs whole texts, but these are lists of terms.')
        shortest, longest = features.ngram_range
        tokens = analyzer.annotate(given)
        encoded = self._encode(given, analyzer, tokens)
        terms = Features(ngram_range=(shortest, max(longest, 2))).count(encoded)
        counts = rich.with_rich_features(terms, tokens)
        return features.pruned(counts, binary=self.binary)

    def _prepared(self, documents: Iterable[Any]) -> list[Any]:
        """Texts or lists of terms, after the user's own functions."""
        given = list(map(self.decode, as_list(documents, "The input")))
        if self.preprocessor:
            given = list(map(self.preprocessor, _texts_or_records(given)))
        is_split = are_terms(given)
        if self.tokenizer:
            tokens = map(self.tokenizer, _texts_or_records(given))
            given = list(map(list if is_split else " ".join, tokens))
        return list(as_term_lists(given) if is_split else as_texts(given))

    def _encode(
        self, given: list[Any], analyzer: Analyzer, tokens: Annotation | None = None
    ) -> EncodedTerms:
        """`tokens` are those of the texts, if they have been analysed already."""
        if are_terms(given):
            encoded = EncodedTerms.from_lists(given)
        # As in scikit-learn, a tokenizer takes the pattern's place.
        elif self.token_pattern is None or self.tokenizer:
            encoded = analyzer.encode(given) if tokens is None else tokens.terms()
        else:
            pattern = patterns.checked(self.token_pattern)
            encoded = EncodedTerms.from_lists(
                patterns.terms_of(text, pattern, analyzer, self.lowercase) for text in given
            )
        if self._term_pattern:
            find = re.compile(self._term_pattern).search
            encoded = rename(encoded, lambda term: term if find(term) else "")
        return rename(encoded, _stripper(self.strip_accents)) if self.strip_accents else encoded


def _from_first_release(state: dict[str, Any]) -> dict[str, Any]:
    """Today's options for what a vectorizer of 0.1.0 did by its own."""
    return state | {
        "features": "terms",
        "analyzer": default_analyzer()
        if state["analyzer"] in ("word", None)
        else state["analyzer"],
        "stop_words": "auto" if _is(state["stop_words"], "turkish") else state["stop_words"],
        "token_pattern": None,
        "_term_pattern": state["token_pattern"],
    }


def _is(option: object, name: str) -> bool:
    return isinstance(option, str) and option == name


def _texts_or_records(documents: list[Any]) -> list[Any]:
    """For the user's own functions, which may take any object. A missing document is empty."""
    empty: Any = [] if are_terms(documents) else ""
    return [
        empty if is_absent(each) else str(each) if isinstance(each, Number | date) else each
        for each in documents
    ]


def _stripper(strip_accents: str | Callable[[str], str]) -> Callable[[str], str]:
    from sklearn.feature_extraction import text

    if callable(strip_accents):
        return strip_accents
    check_choice("strip_accents", strip_accents, ("ascii", "unicode", None))
    strip = getattr(text, f"strip_accents_{strip_accents}")
    # Unicode has no accent on ı to strip, so scikit-learn would keep the letter or delete it.
    return lambda term: str(strip(term.replace("ı", "i")))
