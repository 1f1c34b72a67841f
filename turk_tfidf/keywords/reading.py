"""From texts to candidate phrases: the steps that extraction and fitting share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..analyzer import Analyzer
from ..scoring.frequencies import DocumentFrequencies
from ..scoring.weighting import Weighting
from . import masking
from .arrays import Flags, Indices
from .candidates import Candidates, find_candidates
from .grammar import LONGEST_NAME, Grammar
from .names import Names
from .spelling import Speller
from .tag_list import TagList, phrase_keys
from .usage import Usage
from .vocabulary import Vocabulary
from .words import Words


class Reading(NamedTuple):
    """Some documents, read."""

    grammar: Grammar
    candidates: Candidates
    is_english: Flags


class Reader:
    def __init__(
        self,
        analyzer: Analyzer,
        frequencies: DocumentFrequencies,
        usage: Usage,
        *,
        exclude: Iterable[str] = (),
        tag_of: dict[str, str] | None = None,
        max_words: int = LONGEST_NAME,
    ) -> None:
        self._analyzer = analyzer
        self._usage = usage
        self._max_words = max_words
        self._speller = Speller(analyzer)
        # The IDF of a term in one document.
        self.highest_idf = float(Weighting().inverse_frequencies(1, frequencies.documents))

        lemmas = [analyzer.lemmatize(entry) for entry in exclude]
        self._vocabulary = Vocabulary(usage.words, frequencies.idf, [e[0] for e in lemmas if len(e) == 1])
        self.tag_list = None
        if tag_of:
            self.tag_list = TagList(tag_of, phrase_keys(list(tag_of), self.words, analyzer))

    def words(self, texts: Sequence[str]) -> Words:
        found = self._analyzer.annotate(texts)
        return Words(found, self._vocabulary.of_tokens(found))

    def read(self, texts: Sequence[str]) -> Reading:
        is_english = list(map(masking.is_english, texts))
        masked = [
            masking.without_bylines(masking.without_english_stopwords(text) if english else text)
            for text, english in zip(texts, is_english, strict=True)
        ]
        words = self.words(masked)
        grammar = Grammar(words, Names(words))
        found = find_candidates(grammar, self._usage.phrases, self.tag_list, self._max_words)
        return Reading(grammar, found, np.array(is_english))

    def spell(self, reading: Reading, chosen: Indices) -> list[str]:
        """The chosen candidates as a person would write them."""
        grammar, found, is_english = reading
        phrases = self._speller.phrases(grammar, found, chosen, is_english)
        if self.tag_list:
            return list(map(self.tag_list.spellings.get, found.key.take(chosen).tolist(), phrases))
        return phrases
