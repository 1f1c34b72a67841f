"""The analyzer's steps on weights that are still being trained."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from turk_tfidf.analysis.annotation import Annotation
from turk_tfidf.analysis.cache import WordCache
from turk_tfidf.analysis.pipeline import Pipeline
from turk_tfidf.analysis.results import annotated
from turk_tfidf.analysis.terms import TermOptions
from turk_tfidf.morphology import layout
from turk_tfidf.morphology.choice import Choice
from turk_tfidf.morphology.compiler import tabulate
from turk_tfidf.morphology.compiler.grammar import Grammar
from turk_tfidf.morphology.compiler.weights import Weights
from turk_tfidf.morphology.reading import Reading
from turk_tfidf.morphology.rules import Morphology
from turk_tfidf.morphology.word import letters_of
from turk_tfidf.scoring.ragged import Indices, owners, ranges

# The price of putting letters back where a word reads as typed, in an average document.
RIVAL_REPAIR = -6.0


class Model:
    def __init__(self, grammar: Grammar, weights: Weights, *, unseen_names: bool = True) -> None:
        self.grammar = grammar
        self.stems = grammar.stems(weights, unseen_names=unseen_names)
        self.tables = grammar.tables(self.stems, weights)
        self.morphology = Morphology(self.tables)
        self.biases: Mapping[str, float] = weights.biases

    def changed(self, biases: Mapping[str, float], context: bytes | None = None) -> "Model":
        model = copy(self)
        model.tables = self.tables.copy()
        tabulate.put_biases(model.tables, biases)
        if context is not None:
            tabulate.put_context(model.tables, context)
        model.biases, model.morphology = biases, Morphology(model.tables)
        return model

    def candidates(self, word: str) -> list[Reading]:
        return self.morphology.candidates(self.morphology.word_of(word))

    def run(self, texts: Sequence[str]) -> "Run":
        return Run(self, texts)


def best_of(readings: Sequence[Reading]) -> Reading:
    return max(readings, key=lambda reading: (reading.score, reading.lemma))


def spells(reading: Reading, word: str) -> bool:
    """Whether it reads a lower-case word as typed."""
    return reading.diacritics == letters_of(word).diacritics


class Contest(NamedTuple):
    """The readings of some tokens, one after another; a token's begin at its entry in `starts`."""

    readings: Indices
    token: Indices  # for each reading, which of those tokens it belongs to
    starts: Indices


class Run:
    """The tokens of some texts, with the cache's rows for their forms and readings."""

    def __init__(self, model: Model, texts: Sequence[str]) -> None:
        self.cache, choice = WordCache(model.morphology), Choice(model.tables)
        rows = annotated(Pipeline(self.cache, choice, TermOptions(), {}), list(texts))
        self.tokens = Annotation.from_rows(*rows, self.cache.texts(), self.cache.lemmas)
        tables = self.cache.as_tables()
        self.forms = np.frombuffer(tables.data("forms"), np.dtype(layout.FormRow))
        self.readings = np.frombuffer(tables.data("readings"), np.dtype(layout.ReadingRow))
        sequence = self.tokens.form.astype(np.int32).data
        of_places = choice.features_of_places(tables.data("forms"), sequence)
        of_readings = choice.features_of_readings(tables.data("readings"))
        self._of_place = np.frombuffer(of_places, np.uint32).reshape(-1, layout.PLACE_FEATURES)
        self._of_reading = np.frombuffer(of_readings, np.uint32).reshape(len(self.readings), -1)
        # As log probabilities.
        self.scores = self.readings["score"] / layout.SCORE_PARTS
        self.scores[self.readings["repairs"] > 0] += RIVAL_REPAIR

    def contest(self, places: Indices) -> Contest:
        forms = self.forms[self.tokens.form[places]]
        sizes = forms["count"].astype(np.intp)
        token = np.arange(len(places)).repeat(sizes)
        return Contest(ranges(forms["first"], sizes), token, sizes.cumsum() - sizes)

    def weight_slots(self, places: Indices, rivals: Contest) -> NDArray[np.uint32]:
        """A column for each reading, and a row for each feature of it by each of its place."""
        of_place = self._of_place[places].T.take(rivals.token, 1)
        of_reading = self._of_reading.take(rivals.readings, 0).T.copy()
        return (of_reading[:, None] ^ of_place).reshape(-1, len(rivals.readings))

    def places_of(self, starts: Sequence[Sequence[int]]) -> Indices:
        """The token at each of the given offsets into each text, or -1 if none starts there."""
        keys = zip(owners(self.tokens.offsets).tolist(), self.tokens.start.tolist(), strict=True)
        place = dict(zip(keys, range(len(self.tokens.start)), strict=True))
        return np.array([place.get((d, at), -1) for d, some in enumerate(starts) for at in some])
