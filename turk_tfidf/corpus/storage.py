"""What a saved corpus holds. files/saved.py has the layout of the file.

It stores facts only (texts, terms and counts), so that any later release can weigh and rank them
in its own way. Version 2 adds every word in order, if a search or the like has needed those.
"""

import logging
import os
from dataclasses import asdict
from functools import partial
from itertools import pairwise, starmap
from operator import lt
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_matrix

from ..analysis.analyzer import Analyzer, default_analyzer
from ..analysis.encoded import EncodedTerms
from ..data import model_version
from ..files import saved
from ..files.values import plain
from ..scoring.counts import Counts, Features
from ..scoring.frequencies import DocumentFrequencies
from ..scoring.weighting import Weighting
from .collection import Collection
from .documents import Documents
from .words import DOCUMENT, Words, are_entries

KIND, VERSION = "corpus", 2


def write(path: str | os.PathLike[str], corpus: Collection) -> None:
    texts, matrix = saved.SavedTexts.of(corpus.documents.texts), corpus.terms.matrix
    values: dict[str, Any] = {
        "given_as_terms": corpus.given_as_terms,
        "settings": corpus.analyzer.settings(),
        "model": model_version(),
        "weighting": {name: plain(value) for name, value in asdict(corpus.weighting).items()},
        "features": {name: plain(value) for name, value in asdict(corpus.features).items()},
        "idf": "background" if corpus.uses_background else None,
    }
    arrays = {
        "fields": saved.pack(list(corpus.documents.fields.items())),
        "texts": texts.data,
        "text offsets": texts.offsets,
        "vocabulary": saved.pack(corpus.encoded.vocabulary),
        "terms": corpus.encoded.ids,
        "term offsets": corpus.encoded.offsets,
        "counts": matrix.data,
        "postings": matrix.indices,
        "posting offsets": matrix.indptr,
    }
    if corpus.known_words is not None and not corpus.given_as_terms:
        words = corpus.words
        arrays |= {
            "word entries": saved.pack(words.tokens.vocabulary),
            "words": words.tokens.ids,
            "word offsets": words.tokens.offsets,
            "word gaps": words.gaps,
        }
    if corpus.reference and not corpus.uses_background:
        values["idf"], table = corpus.reference.parts()
        arrays |= table
    save = partial(saved.save, path, KIND, VERSION, values, arrays)
    corpus.origin = saved.update(path, corpus.origin, len(corpus.documents), save)


def read(path: str | os.PathLike[str]) -> Collection:
    origin = saved.Origin.of(path)
    with saved.load(path, KIND, VERSION) as (values, arrays):
        analyzer, idf = Analyzer(**values["settings"]), values["idf"]
        # Any other string would name a file to open.
        _require(isinstance(idf, dict) or idf in (None, "background"))
        corpus = Collection(
            default_analyzer() if analyzer == default_analyzer() else analyzer,
            Weighting(**values["weighting"]),
            Features(**values["features"]),
            DocumentFrequencies.from_parts(idf, arrays) if isinstance(idf, dict) else idf,
        )
        corpus.given_as_terms = bool(values["given_as_terms"])
        documents = corpus.documents = _documents(arrays)
        corpus.origin = origin._replace(documents=len(documents))
        if corpus.given_as_terms or values["model"] == model_version():
            encoded, corpus.terms = _terms(arrays, len(documents))
            corpus.batches = [encoded]
            if "words" in arrays:
                corpus.known_words = _words(arrays, len(documents))
            return corpus
    logging.getLogger("turk_tfidf").warning(
        f"{path}: saved with another lemma model, so its texts are analysed again to agree with "
        "queries. Save it again to skip this step."
    )
    corpus.batches = [corpus.analyzer.encode(documents.contents(range(len(documents))))]
    if "words" in arrays:  # none is known, but the next `save` is to hold them again
        corpus.known_words = Words.of_texts(corpus.analyzer, [])
    return corpus


# The checksum finds accidents. The checks below keep a file that another program wrote from
# sending compiled code outside its arrays.


def _documents(arrays: saved.Arrays) -> Documents:
    fields = {name: list(_tuples(column)) for name, column in saved.unpack(arrays["fields"])}
    count = len(fields["id"])
    _require(all(isinstance(name, str) for name in fields))
    _require(None not in set(fields["id"]) and all(len(v) == count for v in fields.values()))
    _require(all(isinstance(title, str | None) for title in fields.get("title", ())))
    _require(arrays["texts"].dtype == np.uint8)
    offsets = _offsets(arrays["text offsets"], count, len(arrays["texts"]))
    return Documents(saved.SavedTexts(arrays["texts"], offsets), fields)


def _terms(arrays: saved.Arrays, documents: int) -> tuple[EncodedTerms, Counts]:
    vocabulary = list(saved.unpack(arrays["vocabulary"]))
    _require(set(map(type, vocabulary)) <= {str} and all(starmap(lt, pairwise(vocabulary))))
    ids = _within(arrays["terms"], 0, len(vocabulary))
    counts = _within(arrays["counts"], 1, len(ids) + 1)
    postings = _within(arrays["postings"], 0, documents)
    starts = _offsets(arrays["posting offsets"], len(vocabulary), len(postings))
    matrix = csc_matrix((counts, postings, starts), (documents, len(vocabulary)))
    offsets = _offsets(arrays["term offsets"], documents, len(ids))
    lengths = matrix @ np.ones(len(vocabulary), counts.dtype)
    _require(matrix.has_canonical_format and np.array_equal(lengths, np.diff(offsets)))
    return EncodedTerms(ids, offsets, vocabulary), Counts(matrix, vocabulary)


def _words(arrays: saved.Arrays, documents: int) -> Words:
    entries, gaps = list(saved.unpack(arrays["word entries"])), arrays["word gaps"]
    ids = _within(arrays["words"], 0, len(entries))
    offsets = _offsets(arrays["word offsets"], documents, len(ids))
    _require(gaps.dtype == np.uint8 and len(gaps) == len(ids) and are_entries(entries))
    _require((gaps[offsets[:-1][np.diff(offsets) > 0]] == DOCUMENT).all())
    return Words(EncodedTerms(ids, offsets, entries), gaps)


def _within(numbers: NDArray[Any], least: int, past: int) -> NDArray[Any]:
    _require(numbers.dtype.str in ("<i4", "<i8"))
    _require(not len(numbers) or least <= int(numbers.min()) <= int(numbers.max()) < past)
    return numbers


def _offsets(offsets: NDArray[Any], stretches: int, total: int) -> NDArray[Any]:
    _require(len(_within(offsets, 0, total + 1)) == stretches + 1)
    _require(offsets[0] == 0 and offsets[-1] == total and (np.diff(offsets) >= 0).all())
    return offsets


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("the parts of the file disagree")


def _tuples(values: list[Any]) -> tuple[Any, ...]:
    """JSON gives back as a list what was a tuple, such as an id from a MultiIndex."""
    return tuple(_tuples(value) if isinstance(value, list) else value for value in values)
