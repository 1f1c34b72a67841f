"""From a text to its candidates and their features: the steps that extraction and fitting share."""

import warnings
from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis.analyzer import Analyzer
from ..analysis.locks import ForkSafe
from ..names import tables
from ..names.finder import finder_for
from ..names.tokens import Article, Numbering
from ..scoring.frequencies import DocumentFrequencies
from ..scoring.idf import LONE_DOCUMENT, IdfSource, analyzer_for, reference
from ..scoring.weighting import Weighting
from . import candidates, features, grammar, masking
from .candidates import Candidate
from .grammar import PhraseToken
from .selection import Speller
from .tag_list import TagRules
from .tag_matching import Exclusions, TagMatcher
from .usage import Usage, shipped_usage

# In words.
LONGEST_NAME = 8


class Findings(NamedTuple):
    """`line` has the article's tokens, which the candidates' uses index."""

    article: Article
    line: list[PhraseToken]
    candidates: list[Candidate]
    is_english: bool


class FeatureRows(NamedTuple):
    """A row for each candidate, and a column for each name."""

    names: tuple[str, ...]
    rows: NDArray[np.uint8]


class PhraseFinder:
    def __init__(
        self,
        analyzer: Analyzer | None = None,
        idf: IdfSource | None = None,
        *,
        usage: Usage | None = None,
        exclude: Sequence[str] = (),
        tags: TagRules | None = None,
        max_words: int = LONGEST_NAME,
    ) -> None:
        self.analyzer = analyzer_for(idf, analyzer)
        # None if each batch of texts is its own reference: see `for_texts`.
        self.reference = reference("background" if idf is None else idf, self.analyzer)
        self._names = finder_for(self.analyzer)
        self._habits = tables.shipped(tables.HABITS)
        self._usage = usage or shipped_usage()
        self._max_words = max_words
        self._feature_names: tuple[str, ...] = ()
        self._guard, self._numbers = ForkSafe(), Numbering()
        self._speller = Speller(self._usage.phrases, self._names.endings)
        self._weigh_by(self.reference or DocumentFrequencies())
        self._tags = TagMatcher(tags, self._names) if tags else None
        self._excluded = Exclusions(exclude, self._names) if exclude else None

    def _weigh_by(self, table: DocumentFrequencies) -> None:
        @cache
        def idf_at(df: int) -> float:
            return float(Weighting().inverse_frequencies(df, table.documents))

        df = table.df.get
        self._vocabulary = grammar.Vocabulary(self._usage.words, lambda term: idf_at(df(term, 0)))
        self._describer = features.Describer(*self._usage, idf_at(1))

    def for_texts(self, texts: Sequence[str]) -> "PhraseFinder":
        """Itself or, under idf="input", a copy that takes N and df from these texts."""
        if self.reference:
            return self
        if len(texts) == 1:
            warnings.warn(LONE_DOCUMENT, stacklevel=4)
        finder = copy(self)
        finder._weigh_by(DocumentFrequencies().add(self.analyzer.encode(texts)))
        return finder

    def find(self, text: str, *, keeps_all: bool = False) -> Findings:
        """`keeps_all` is for counting usage: it keeps the phrases that lack evidence too."""
        with self._guard.lock:
            return self._find(text, keeps_all)

    def _find(self, text: str, keeps_all: bool) -> Findings:
        is_english = masking.is_english(text)
        if is_english:
            text = masking.without_english_stopwords(text)
        article = self._names.article(masking.without_bylines(text))
        names = candidates.believed_names(article, self._names.names(article))
        line, usage = grammar.phrase_tokens(article, names, self._vocabulary), self._usage.phrases
        found = candidates.name_candidates(line, names, usage, self._max_words)
        found += candidates.implied_names(line, found, self._habits, usage)
        common = candidates.common_phrases(line, usage, self._numbers, keeps_all)
        found += (
            common
            if keeps_all
            else candidates.publishable(line, found, common, usage, self._max_words)
        )
        if self._tags:
            found = self._tags.applied(line, names, found, common)
        if self._excluded:
            found = self._excluded.applied(line, found)
        features.weigh(line, found, self._vocabulary, self._numbers)
        return Findings(article, line, found, is_english)

    def features(self, findings: Findings) -> FeatureRows:
        """Of findings that have a candidate."""
        with self._guard.lock:
            cells = self._describer.describe(*findings[:3])
        rows = np.frombuffer(cells, np.uint8).reshape(len(findings.candidates), -1)
        self._feature_names = self._feature_names or tuple(self._describer.names)
        return FeatureRows(self._feature_names, rows)

    def headings(self) -> list[str]:
        """For each feature, its group in an explanation."""
        return self._describer.headings

    def spell(self, findings: Findings, candidate: Candidate) -> str:
        return self._speller.phrase(findings.line, candidate, findings.is_english)
