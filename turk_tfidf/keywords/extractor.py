"""Texts to keywords: the one path for an article and for a batch."""

import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, pairwise
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis.analyzer import Analyzer
from ..analysis.texts import checked_texts, in_blocks
from ..analysis.wordlists import WordList, read_lines
from ..errors import InputError, check_choice, check_positive, check_top
from ..files.values import as_texts
from ..scoring.idf import IdfSource, is_named
from ..scoring.ragged import ranges
from ..text import with_title
from .arrays import Bytes, Flags, Indices
from .features import features
from .finding import Findings, PhraseFinder
from .grammar import LONGEST_NAME
from .model import KeywordModel
from .selection import is_fragment, select
from .statistics import PhraseStatistics
from .tag_list import Tags, read_tags

Titles = Iterable[str | None] | None
# A tag that the newsroom lists is this many times likelier than its features alone would say.
_LISTED_ODDS = 3


class Keyword(NamedTuple):
    """`spans` index the document: the text, after its title and a line end if it has a title."""

    phrase: str
    score: float
    terms: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]


class ExplainedKeyword(NamedTuple):
    """A keyword, the two factors of its TF-IDF, and what moved it up or down.

    `reasons` are in log odds, the weightiest first. The method "tfidf" has none.
    """

    phrase: str
    score: float
    terms: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    tf: float
    idf: float
    reasons: dict[str, float]


class _Ranked(NamedTuple):
    findings: Findings
    statistics: PhraseStatistics
    features: Bytes | None
    chosen: Indices
    keywords: list[Keyword]
    bounds: list[int]


class KeywordExtractor:
    """Finds the keywords of articles. Each article's depend on that article alone.

    Args:
        top: keywords an article, at most; None for all.
        method: "ranker" scores a phrase by its share of the model's belief, from 0 to 1. "tfidf"
            scores it by its count ÷ the top term's count × the sum of its terms' log10(N ÷ df).
        idf: where N and df come from: "background" (Turkish news), "input" (the texts of each
            call), a `DocumentFrequencies` or its path, or a `Corpus`.
        min_words, max_words: the length of a phrase.
        exclude: words and phrases that no keyword may hold, in any inflection; a list or a `Path`.
        model: a ranker from `fit_keyword_model`, or the path that it was saved to.
        tags: the newsroom's tags, which come out as spelled there. A `Path` or list of lines such
            as "TCMB = Merkez Bankası", or a mapping from alias to tag.
        only_tags: give nothing but those tags.
    """

    def __init__(
        self,
        top: int | None = 10,
        *,
        method: Literal["ranker", "tfidf"] = "ranker",
        analyzer: Analyzer | None = None,
        idf: IdfSource | None = None,
        min_words: int = 1,
        max_words: int = LONGEST_NAME,
        exclude: WordList = (),
        model: KeywordModel | str | os.PathLike[str] | None = None,
        tags: Tags | None = None,
        only_tags: bool = False,
    ) -> None:
        check_choice("method", method, ("ranker", "tfidf"))
        check_top(top)
        for option, value in (("min_words", min_words), ("max_words", max_words)):
            check_positive(option, value)
        if min_words > max_words:
            raise InputError(f"min_words={min_words} is above max_words={max_words}. Lower it.")
        if only_tags and tags is None:
            raise InputError("only_tags needs a list of tags. Give one with tags (--tags).")
        if method == "tfidf" and model is not None:
            raise InputError('The method "tfidf" uses no model. Give only one of the two.')
        self._model = None if method == "tfidf" else KeywordModel.of(model)
        cells = re.split(r"[\n\t,;]", "\n".join(read_lines(exclude, "exclude")[1]))
        exclude = list(filter(None, map(str.strip, cells)))
        tags = None if tags is None else read_tags(tags)
        self._finder = PhraseFinder(
            analyzer, idf, exclude=exclude, tag_of=tags, max_words=max_words
        )
        # Each process has its own copy of the background.
        is_background = idf is None or is_named(idf, "background")
        # The files are read by now, so a copy in another process needs none of them.
        self._options: dict[str, Any] = {
            "top": top,
            "method": method,
            "analyzer": self._finder.analyzer,
            "idf": None if is_background else self._finder.reference or "input",
            "min_words": min_words,
            "max_words": max_words,
            "exclude": exclude,
            "model": None if model is None else self._model,
            "tags": tags,
            "only_tags": only_tags,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(KeywordExtractor, **self._options), ()

    def extract(self, texts: Iterable[str], titles: Titles = None) -> list[list[Keyword]]:
        """Each text's keywords, the best first."""
        return [
            ranked.keywords[start:end]
            for ranked in self._rank_all(texts, titles)
            for start, end in pairwise(ranked.bounds)
        ]

    def explain(self, texts: Iterable[str], titles: Titles = None) -> list[list[ExplainedKeyword]]:
        """The same keywords, with the reasons for their ranks."""
        result = []
        for findings, statistics, rows, chosen, keywords, bounds in self._rank_all(texts, titles):
            reasons = {}
            if self._model and rows is not None:
                reasons = self._model.contributions(rows.take(chosen, axis=1))
                reasons["tag list"] = self._bonus(findings).take(chosen)
            explained = [
                ExplainedKeyword(
                    *keyword,
                    float(statistics.tf[at]),
                    float(statistics.idf[at]),
                    _by_size(reasons, rank),
                )
                for rank, (keyword, at) in enumerate(zip(keywords, chosen, strict=True))
            ]
            result += [explained[start:end] for start, end in pairwise(bounds)]
        return result

    def _rank_all(self, texts: Iterable[str], titles: Titles) -> Iterator[_Ranked]:
        documents = documents_of(texts, titles)
        rank = partial(self._rank, self._finder.for_texts(documents))
        return map(rank, filter(None, in_blocks(documents)))

    def _rank(self, finder: PhraseFinder, documents: Sequence[str]) -> _Ranked:
        findings = finder.find(documents)
        statistics = PhraseStatistics(findings)
        rows, scores = None, statistics.tfidf
        if self._model:
            rows = features(findings, statistics, finder.highest_idf)
            log_odds = self._model.log_odds(rows) + self._bonus(findings)
            odds = np.exp(np.minimum(np.maximum(log_odds, -200), 200))
            document = findings.candidates.document
            scores = odds / np.bincount(document, odds).take(document)
        allowed = self._allowed(findings, statistics)
        chosen, bounds = select(findings, statistics, scores, allowed, self._options["top"])
        columns = (
            self._finder.spell(findings, chosen),
            scores.take(chosen).tolist(),
            *_terms_and_spans(findings, chosen),
        )
        return _Ranked(findings, statistics, rows, chosen, list(map(Keyword, *columns)), bounds)

    def _bonus(self, findings: Findings) -> NDArray[np.float64]:
        return np.where(findings.is_listed, math.log(_LISTED_ODDS), 0.0)

    def _allowed(self, findings: Findings, statistics: PhraseStatistics) -> Flags:
        options = self._options
        allowed: Flags = ~self._finder.is_excluded(findings)
        if options["max_words"] > 1:
            allowed &= ~is_fragment(findings, statistics)
        if options["only_tags"]:
            allowed &= findings.is_listed
        if options["min_words"] > 1 or options["max_words"] < LONGEST_NAME:
            # As written: a tag may be longer than the alias that was found.
            phrases = self._finder.spell(findings, np.arange(len(allowed)))
            sizes = np.array([phrase.count(" ") + 1 for phrase in phrases])
            allowed &= (options["min_words"] <= sizes) & (sizes <= options["max_words"])
        return allowed


def documents_of(texts: Iterable[str], titles: Titles) -> list[str]:
    """Each text under its title."""
    bodies = checked_texts(texts)
    if titles is None:
        return bodies
    heads = [] if isinstance(titles, str) else as_texts(titles, "titles")
    if len(heads) != len(bodies):
        raise InputError(
            f"titles: give a list with one title, or None, for each of the {len(bodies)} texts."
        )
    return list(map(with_title, bodies, heads))


def _terms_and_spans(findings: Findings, chosen: Indices) -> tuple[Any, Any]:
    tokens, found = findings.grammar.words.found, findings.candidates
    first, counts = found.first.take(chosen), found.groups.sizes.take(chosen)
    sizes = found.last.take(chosen) - first + 1
    places = ranges(first, sizes)
    is_term = tokens.is_term.take(places)
    terms = tuple(map(tokens.lemmas.__getitem__, tokens.lemma.take(places[is_term]).tolist()))
    uses = ranges(found.groups.starts.take(chosen), counts)
    starts, ends = (
        tokens.start.take(found.uses.first.take(uses)),
        tokens.end.take(found.uses.last.take(uses)),
    )
    spans = tuple(zip(starts.tolist(), ends.tolist(), strict=True))
    return _cut(terms, is_term.cumsum().take(sizes.cumsum() - 1)), _cut(spans, counts.cumsum())


def _cut(items: tuple[Any, ...], ends: Indices) -> list[tuple[Any, ...]]:
    return [items[start:end] for start, end in pairwise(chain([0], ends.tolist()))]


def _by_size(reasons: dict[str, NDArray[np.float64]], rank: int) -> dict[str, float]:
    pairs = [(heading, round(float(values[rank]), 2)) for heading, values in reasons.items()]
    return dict(sorted((pair for pair in pairs if pair[1]), key=lambda pair: -abs(pair[1])))


_kept_extractor = lru_cache(8, typed=True)(KeywordExtractor)
_UNCHANGING = (int, tuple, Analyzer, KeywordModel, type(None))


def extract_keywords(
    text: str, title: str | None = None, top: int | None = 10, **options: Any
) -> list[Keyword]:
    """The keywords of one article, the best first. The options are those of `KeywordExtractor`.

    Tables, mappings and files are read at each call, so for many articles make one extractor.
    """
    for name in options.keys() & {"exclude", "tags"}:
        if isinstance(options[name], list):
            options[name] = tuple(read_lines(options[name], name)[1])
    can_keep = all(
        isinstance(value, str if name == "method" else _UNCHANGING)
        or (name == "idf" and is_named(value, "background"))
        for name, value in {"top": top, **options}.items()
    )
    extractor = (_kept_extractor if can_keep else KeywordExtractor)(top, **options)
    return extractor.extract([text], [title])[0]
