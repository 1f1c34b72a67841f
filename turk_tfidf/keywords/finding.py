"""From texts to candidate phrases: the steps that extraction and fitting share."""

import warnings
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from ..analysis.analyzer import Analyzer
from ..scoring.frequencies import DocumentFrequencies
from ..scoring.idf import LONE_DOCUMENT, IdfSource, analyzer_for, reference
from ..scoring.ragged import ranges
from ..scoring.weighting import Weighting
from . import masking
from .arrays import Flags, Indices
from .candidates import Candidates, find_candidates
from .grammar import LONGEST_NAME, PhraseGrammar
from .spelling import PhraseWriter
from .tag_list import TagList
from .usage import Usage, shipped_usage
from .vocabulary import Vocabulary
from .words import WordTraits


class Findings(NamedTuple):
    """The words and candidate phrases of some documents."""

    grammar: PhraseGrammar
    candidates: Candidates
    # For each candidate, that it is in the tag list.
    is_listed: Flags
    # For each document.
    is_english: Flags


class PhraseFinder:
    def __init__(
        self,
        analyzer: Analyzer | None = None,
        idf: IdfSource | None = None,
        *,
        usage: Usage | None = None,
        exclude: Sequence[str] = (),
        tag_of: dict[str, str] | None = None,
        max_words: int = LONGEST_NAME,
    ) -> None:
        self.analyzer = analyzer_for(idf, analyzer)
        # None if each batch of texts is its own reference: see `for_texts`.
        self.reference = reference("background" if idf is None else idf, self.analyzer)
        self._usage = usage or shipped_usage()
        self._max_words = max_words
        self._writer = PhraseWriter(self.analyzer)
        self._weigh_by(self.reference or DocumentFrequencies())
        self._tags = self._listed(tag_of or {})
        self._excluded = self._listed(dict(zip(exclude, exclude, strict=True)))

    def _weigh_by(self, table: DocumentFrequencies) -> None:
        # The IDF of a term in one document.
        self.highest_idf = float(Weighting().inverse_frequencies(1, table.documents))
        self._vocabulary = Vocabulary(self._usage.words, table.idf)

    def for_texts(self, texts: Sequence[str]) -> "PhraseFinder":
        """Itself or, under idf="input", a copy that takes N and df from these texts."""
        if self.reference:
            return self
        if len(texts) == 1:
            warnings.warn(LONE_DOCUMENT, stacklevel=4)
        finder = copy(self)
        finder._weigh_by(DocumentFrequencies().add(self.analyzer.encode(texts)))
        return finder

    def _listed(self, tag_of: dict[str, str]) -> TagList | None:
        return TagList(tag_of, self.words(list(tag_of)), self.analyzer) if tag_of else None

    def words(self, texts: Sequence[str]) -> WordTraits:
        found = self.analyzer.annotate(texts)
        return WordTraits(found, self._vocabulary.of_tokens(found))

    def find(self, texts: Sequence[str]) -> Findings:
        is_english = list(map(masking.is_english, texts))
        masked = [
            masking.without_bylines(masking.without_english_stopwords(text) if english else text)
            for text, english in zip(texts, is_english, strict=True)
        ]
        words = self.words(masked)
        grammar = PhraseGrammar(words)
        found = find_candidates(grammar, self._usage.phrases, self._tags, self._max_words)
        is_listed = self._tags.holds(found.key) if self._tags else np.zeros(len(found.key), bool)
        return Findings(grammar, found, is_listed, np.array(is_english))

    def is_excluded(self, findings: Findings) -> Flags:
        """For each candidate, that it has a word of an excluded phrase."""
        first, last = findings.candidates.first, findings.candidates.last
        if not self._excluded:
            return np.zeros(len(first), bool)
        words = findings.grammar.words
        starts, ends = self._excluded.places(words)
        barred = np.unique(ranges(starts, ends - starts + 1))
        has_barred = barred.searchsorted(last, "right") > barred.searchsorted(first)
        return has_barred | self._excluded.holds(findings.candidates.key)

    def spell(self, findings: Findings, chosen: Indices) -> list[str]:
        """The chosen candidates as a person would write them."""
        found = findings.candidates
        phrases = self._writer.phrases(findings.grammar, found, chosen, findings.is_english)
        if self._tags:
            return list(map(self._tags.spellings.get, found.key.take(chosen).tolist(), phrases))
        return phrases
