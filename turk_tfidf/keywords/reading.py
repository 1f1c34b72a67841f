"""From texts to candidate phrases: the steps that extraction and fitting share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..analysis.analyzer import Analyzer, default_analyzer
from ..scoring.frequencies import DocumentFrequencies, Reference
from ..scoring.weighting import Weighting
from . import masking
from .arrays import Flags, Indices, ranges
from .candidates import Candidates, find_candidates
from .grammar import LONGEST_NAME, Grammar
from .spelling import Speller
from .tag_list import TagList
from .usage import Usage, shipped_usage
from .vocabulary import Vocabulary
from .words import Words

if TYPE_CHECKING:
    from ..corpus import Corpus

Idf = Reference | None


class Reading(NamedTuple):
    """Some documents, read."""

    grammar: Grammar
    candidates: Candidates
    # For each candidate, that it is in the tag list.
    is_listed: Flags
    # For each document.
    is_english: Flags


class Reader:
    def __init__(
        self,
        analyzer: Analyzer | None = None,
        idf: "Idf | Corpus" = None,
        *,
        usage: Usage | None = None,
        exclude: Sequence[str] = (),
        tag_of: dict[str, str] | None = None,
        max_words: int = LONGEST_NAME,
    ) -> None:
        # Asked by name, as importing `Corpus` would load SciPy for everyone.
        if hasattr(idf, "document_frequencies"):
            analyzer, idf = analyzer or idf.analyzer, idf.document_frequencies()  # type: ignore[union-attr]
        self.analyzer = analyzer or default_analyzer()
        self.frequencies = DocumentFrequencies.of(
            "background" if idf is None else idf, self.analyzer
        )
        # The IDF of a term in one document.
        self.highest_idf = float(Weighting().inverse_frequencies(1, self.frequencies.documents))
        self._usage = usage or shipped_usage()
        self._max_words = max_words
        self._speller = Speller(self.analyzer)
        self._vocabulary = Vocabulary(self._usage.words, self.frequencies.idf)
        self._tags = self._listed(tag_of or {})
        self._excluded = self._listed(dict(zip(exclude, exclude, strict=True)))

    def _listed(self, tag_of: dict[str, str]) -> TagList | None:
        return TagList(tag_of, self.words(list(tag_of)), self.analyzer) if tag_of else None

    def words(self, texts: Sequence[str]) -> Words:
        found = self.analyzer.annotate(texts)
        return Words(found, self._vocabulary.of_tokens(found))

    def read(self, texts: Sequence[str]) -> Reading:
        is_english = list(map(masking.is_english, texts))
        masked = [
            masking.without_bylines(masking.without_english_stopwords(text) if english else text)
            for text, english in zip(texts, is_english, strict=True)
        ]
        words = self.words(masked)
        grammar = Grammar(words)
        found = find_candidates(grammar, self._usage.phrases, self._tags, self._max_words)
        is_listed = self._tags.holds(found.key) if self._tags else np.zeros(len(found.key), bool)
        return Reading(grammar, found, is_listed, np.array(is_english))

    def is_excluded(self, reading: Reading) -> Flags:
        """For each candidate, that it has a word of an excluded phrase."""
        first, last = reading.candidates.first, reading.candidates.last
        if not self._excluded:
            return np.zeros(len(first), bool)
        words = reading.grammar.words
        starts, ends = self._excluded.places(words)
        barred = np.unique(ranges(starts, ends - starts + 1))
        has_barred = barred.searchsorted(last, "right") > barred.searchsorted(first)
        return has_barred | self._excluded.holds(reading.candidates.key)

    def spell(self, reading: Reading, chosen: Indices) -> list[str]:
        """The chosen candidates as a person would write them."""
        found = reading.candidates
        phrases = self._speller.phrases(reading.grammar, found, chosen, reading.is_english)
        if self._tags:
            return list(map(self._tags.spellings.get, found.key.take(chosen).tolist(), phrases))
        return phrases
