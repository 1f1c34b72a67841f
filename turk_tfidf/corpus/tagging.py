"""The tables of a corpus's entities and keywords."""

from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError
from ..keywords import KeywordExtractor
from ..names.finder import finder_for
from .collection import Collection
from .frames import column, frame, strings
from .spellings import CorpusNames, agreed_keywords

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


def keyword_table(corpus: Collection, extractor: KeywordExtractor) -> "DataFrame":
    texts = corpus.contents(range(len(corpus.documents)))
    found = agreed_keywords(
        extractor.extract(texts),
        CorpusNames(finder_for(extractor.finder.analyzer), texts),
        set(extractor.tags.tag_of.values()) if extractor.tags else (),
        lengthens=not extractor.limits_length,
    )
    flat = [keyword for keywords in found for keyword in keywords]
    return frame(
        {
            "id": _ids(corpus, found),
            "rank": np.array([rank + 1 for some in found for rank in range(len(some))], np.int64),
            "phrase": strings([keyword.phrase for keyword in flat]),
            "score": np.array([keyword.score for keyword in flat], np.float64),
            "count": np.array([len(keyword.spans) for keyword in flat], np.int64),
            "kind": column([keyword.kind for keyword in flat], object),
        }
    )


def _ids(corpus: Collection, found: Sequence[Sized]) -> Any:
    sizes = np.array(list(map(len, found)), np.intp)
    return corpus.documents.take("id", np.arange(len(found)).repeat(sizes))
