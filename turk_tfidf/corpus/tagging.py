"""The tables of a corpus's entities and keywords."""

from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError
from ..names.finder import finder_for
from .collection import Collection
from .frames import frame, strings
from .spellings import CorpusNames

if TYPE_CHECKING:
    from pandas import DataFrame


def entity_table(corpus: Collection) -> "DataFrame":
    if corpus.given_as_terms:
        raise InputError("Entities need whole texts, but this corpus was made of terms.")
    texts = corpus.contents(range(len(corpus.documents)))
    found = CorpusNames(finder_for(corpus.analyzer), texts).entities
    flat = [entity for entities in found for entity in entities]
    return frame(
        {
            "id": _ids(corpus, found),
            "name": strings([entity.name for entity in flat]),
            "kind": strings([entity.kind for entity in flat]),
            "count": np.array([len(entity.spans) for entity in flat], np.int64),
        }
    )


def _ids(corpus: Collection, found: Sequence[Sized]) -> Any:
    sizes = np.array(list(map(len, found)), np.intp)
    return corpus.documents.take("id", np.arange(len(found)).repeat(sizes))
