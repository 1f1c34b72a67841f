"""Texts as the pipeline's arrays, for a reader that is still being trained."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from turk_tfidf.morphology.choice import WEIGHT_BITS, Contest, Indices, feature_keys
from turk_tfidf.morphology.forms import RIVAL_TAGS, Columns, FormTable
from turk_tfidf.morphology.words import WordReader
from turk_tfidf.pipeline import Block, Pipeline, in_blocks


def run(
    reader: WordReader, texts: Sequence[str], context: NDArray[np.int8] | None = None
) -> tuple[FormTable, Block]:
    if context is None:
        context = np.zeros(1 << WEIGHT_BITS, np.int8)
    table = FormTable(reader, reader.readings, web=True)
    pipeline = Pipeline(table, context, {}, 0, web=True)
    return table, Block.joined(
        [pipeline.run(x, RIVAL_TAGS, offsets=True) for x in in_blocks(texts)]
    )


def places_of(block: Block, starts: Sequence[Sequence[int]]) -> Indices:
    """The token at each of the given offsets into each text, or -1 if none starts there."""
    document = np.arange(len(block.ends)).repeat(np.diff(block.ends, prepend=0))
    keys = document << 32 | block.start
    wanted = np.array([d << 32 | start for d, some in enumerate(starts) for start in some])
    places = keys.searchsorted(wanted)
    return np.where(keys.take(places, mode="clip") == wanted, places, -1)


def slots(columns: Columns, forms: Indices, places: Indices, rivals: Contest) -> NDArray[np.uint32]:
    """The slots of each reading's weights: a row for each kind of feature."""
    of_reading, of_place = feature_keys(columns, forms, places, rivals)
    return (of_reading[:, None] ^ of_place).reshape(-1, len(rivals.readings))
