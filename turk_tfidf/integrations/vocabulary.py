"""A vectorizer's columns: checking a user's vocabulary, and counting onto fixed columns."""

from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from itertools import repeat
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from ..analysis.analyzer import Analyzer
from ..errors import InputError
from ..files.values import as_list
from ..scoring.counts import Counts, move_columns


def checked(vocabulary: Iterable[str] | Mapping[str, int]) -> dict[str, int]:
    if isinstance(vocabulary, Mapping):
        columns = dict(vocabulary)
        size = len(columns)
    else:
        entries: list[Any] = as_list(vocabulary, "vocabulary")
        ordered = sorted(entries) if isinstance(vocabulary, AbstractSet) else entries
        columns, size = {entry: column for column, entry in enumerate(ordered)}, len(entries)
    if not size or sorted(columns.values()) != list(range(size)):
        raise InputError(
            "vocabulary must have at least one term and no term twice, and its columns must be "
            "numbered from 0 without gaps."
        )
    if not all(isinstance(entry, str) for entry in columns):
        raise InputError("vocabulary must hold strings only.")
    return columns


def names_negation(vocabulary: Iterable[str] | Mapping[str, int], analyzer: Analyzer) -> bool:
    """Whether it has an entry such as beğenmedim, which must not count beğendim."""
    if "negation" in analyzer.settings():
        return False
    return any(
        readings[0].is_negative and all(reading.lemma != word for reading in readings)
        for entry in checked(vocabulary)
        for word in entry.split()
        if "m" in word and (readings := analyzer.word_readings(word))
    )


def aliases(absent: list[str], vocabulary: dict[str, int], analyzer: Analyzer) -> dict[str, int]:
    """The terms that inflected or capitalized entries stand for: "Kitaplar" counts kitap.

    Without them, such an entry, `absent` from the documents, would be a column of zeros.
    """
    found: dict[str, int] = {}
    for entry, terms in zip(absent, analyzer.encode(absent).to_lists(), strict=True):
        term = " ".join(terms)
        if not term or term in vocabulary or len(terms) != len(words := entry.split()):
            continue
        # "gelir" is a headword, although alone it may be read as a form of gelmek.
        if not all(any(r.lemma == word for r in analyzer.word_readings(word)) for word in words):
            found.setdefault(term, vocabulary[entry])
    return found


def aliases_unfitted(vocabulary: dict[str, int], analyzer: Analyzer) -> dict[str, int]:
    """The same with no documents to show which entries are terms.

    A fitted vocabulary is sorted, and all terms, though a few read otherwise without their
    sentences. It gets no aliases, so that it gives the rows that it gave.
    """
    entries = sorted(vocabulary, key=vocabulary.__getitem__)
    found = aliases(entries, vocabulary, analyzer)
    was_fitted = entries == sorted(entries) and len(found) < len(entries) / 10
    return {} if was_fitted else found


def onto(counts: Counts, vocabulary: dict[str, int], also: dict[str, int]) -> csr_matrix:
    """The counts of the terms in `vocabulary` or `also`, in their columns there."""
    otherwise = map(also.get, counts.vocabulary, repeat(-1))
    places = np.fromiter(map(vocabulary.get, counts.vocabulary, otherwise), np.int32)
    return move_columns(counts.matrix.tocsr(), places, len(vocabulary))
