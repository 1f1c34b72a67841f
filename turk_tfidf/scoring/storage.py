"""What a saved corpus holds. files/saved.py has the layout of the file.

Version 1 stores facts only (texts, terms and counts), so that any later release can weigh and
rank them in its own way.
"""

import os
from dataclasses import asdict, dataclass
from typing import Any

from scipy.sparse import csc_matrix

from ..encoded import EncodedTerms
from ..files import saved
from .counts import Counts, Features
from .documents import Documents
from .frequencies import DocumentFrequencies
from .weighting import Weighting

KIND, VERSION = "corpus", 1


@dataclass(frozen=True)
class Stored:
    documents: Documents
    encoded: EncodedTerms
    terms: Counts
    forms: Counts
    given_as_terms: bool
    settings: dict[str, Any]
    model: str
    weighting: Weighting
    features: Features
    reference: DocumentFrequencies | None


def write(path: str | os.PathLike[str], corpus: Stored) -> None:
    texts = saved.Texts.of(corpus.documents.texts)
    values = {
        "given_as_terms": corpus.given_as_terms,
        "settings": corpus.settings,
        "model": corpus.model,
        "weighting": asdict(corpus.weighting),
        "features": asdict(corpus.features),
        "reference": None,
    }
    arrays = {
        "fields": saved.pack(list(corpus.documents.fields.items())),
        "texts": texts.data,
        "text offsets": texts.offsets,
        "term ids": corpus.encoded.ids,
        "term offsets": corpus.encoded.offsets,
        **_parts("terms", corpus.terms),
        **_parts("forms", corpus.forms),
    }
    if corpus.reference:
        values["reference"], arrays["reference"] = corpus.reference.parts()
    saved.save(path, KIND, VERSION, values, arrays)


def read(path: str | os.PathLike[str]) -> Stored:
    with saved.load(path, KIND, VERSION) as (values, arrays):
        fields = {name: _tuples(column) for name, column in saved.unpack(arrays["fields"])}
        documents = Documents(saved.Texts(arrays["texts"], arrays["text offsets"]), fields)
        terms = _counts("terms", arrays, len(documents))
        features, reference = values["features"], values["reference"]
        return Stored(
            documents,
            EncodedTerms(arrays["term ids"], arrays["term offsets"], terms.vocabulary),
            terms,
            _counts("forms", arrays, len(documents)),
            values["given_as_terms"],
            values["settings"],
            values["model"],
            Weighting(**values["weighting"]),
            Features(**features | {"ngram_range": tuple(features["ngram_range"])}),
            reference and DocumentFrequencies.from_parts(reference, arrays["reference"]),
        )


def _parts(name: str, counts: Counts) -> saved.Arrays:
    return {
        name: saved.pack(counts.vocabulary),
        f"{name}: counts": counts.matrix.data,
        f"{name}: documents": counts.matrix.indices,
        f"{name}: offsets": counts.matrix.indptr,
    }


def _counts(name: str, arrays: saved.Arrays, documents: int) -> Counts:
    vocabulary = saved.unpack(arrays[name])
    parts = tuple(arrays[f"{name}: {part}"] for part in ("counts", "documents", "offsets"))
    return Counts(csc_matrix(parts, (documents, len(vocabulary))), vocabulary)


def _tuples(values: list[Any]) -> list[Any]:
    """JSON gives back as a list what was a tuple, such as an id from a MultiIndex."""
    return [tuple(_tuples(value)) if isinstance(value, list) else value for value in values]
