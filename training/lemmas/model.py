"""The analyzer's steps on weights that are still being trained."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from turk_tfidf.analysis.pipeline import Block, Pipeline
from turk_tfidf.morphology.assembly import Grammar, Weights
from turk_tfidf.morphology.biases import Biases
from turk_tfidf.morphology.chunks import ChunkTable
from turk_tfidf.morphology.features import WEIGHT_BITS
from turk_tfidf.morphology.forms import RIVAL_TAGS, FormTable
from turk_tfidf.morphology.readings import Reading
from turk_tfidf.scoring.ragged import Indices

_WORDS_AT_ONCE = 10_000


class Model:
    def __init__(self, grammar: Grammar, weights: Weights, *, unseen_names: bool = True) -> None:
        self.grammar = grammar
        self.stems = grammar.stems(weights, unseen_names=unseen_names)
        self.reader = grammar.reader(self.stems, weights)
        self.biases: Mapping[str, float] = weights.biases

    def with_biases(self, biases: Mapping[str, float]) -> "Model":
        model = copy(self)
        model.biases, model.reader = biases, replace(self.reader, biases=Biases.of(biases))
        return model

    def candidates(self, words: Sequence[str]) -> list[list[Reading]]:
        parts = [words[at : at + _WORDS_AT_ONCE] for at in range(0, len(words), _WORDS_AT_ONCE)]
        return [x for some in parts for x in self.reader.listed(some, self.reader.candidates(some))]

    def run(
        self, texts: Sequence[str], context: NDArray[np.int8] | None = None
    ) -> tuple[FormTable, Block]:
        if context is None:
            context = np.zeros(1 << WEIGHT_BITS, np.int8)
        pipeline = Pipeline(ChunkTable(self.reader, None, web=True), context, {}, 0, web=True)
        blocks = pipeline.run(texts, RIVAL_TAGS, lambda block: block, offsets=True)
        return pipeline.forms, Block.joined(blocks)


def places_of(block: Block, starts: Sequence[Sequence[int]]) -> Indices:
    """The token at each of the given offsets into each text, or -1 if none starts there."""
    document = np.arange(len(block.ends)).repeat(np.diff(block.ends, prepend=0))
    keys = document << 32 | block.start
    wanted = np.array([d << 32 | start for d, some in enumerate(starts) for start in some])
    places = keys.searchsorted(wanted)
    return np.where(keys.take(places, mode="clip") == wanted, places, -1)
