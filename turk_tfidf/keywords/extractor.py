"""Texts to keywords: the one path for an article and for a batch."""

import math
import os
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Literal, NamedTuple, TypedDict, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from ..analysis.analyzer import Analyzer
from ..analysis.wordlists import WordList, read_lines
from ..errors import InputError, check_choice, check_positive, check_top
from ..names.finder import Kind, Titles, documents_of
from ..scoring.idf import IdfSource, is_named
from . import selection
from .candidates import Candidate
from .finding import LONGEST_NAME, Findings, PhraseFinder
from .model import KeywordModel, ranker_for
from .tag_list import Tags, read_tags

# A tag that the newsroom lists is this many times likelier than its features alone would say.
_LISTED_ODDS = 3


class Keyword(NamedTuple):
    """`spans` index the document: the text, after its title and a line end if it has a title."""

    phrase: str
    score: float
    terms: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    # None for a common phrase.
    kind: Kind | None = None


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
    kind: Kind | None = None


class Options(TypedDict, total=False):
    """Those of `KeywordExtractor`, other than `top`."""

    method: Literal["ranker", "tfidf"]
    analyzer: Analyzer | None
    idf: IdfSource | None
    min_words: int
    max_words: int
    exclude: WordList
    model: KeywordModel | str | os.PathLike[str] | None
    tags: Tags | None
    only_tags: bool
    offices: bool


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
            as "TCMB = Merkez Bankası" and "Fenerbahçe > Futbol", or a mapping from alias to tag.
        only_tags: give nothing but those tags.
        offices: put a person's office before the name: "Dışişleri Bakanı Hakan Fidan".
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
        offices: bool = False,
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
        self._top = top
        self._model = None if method == "tfidf" else KeywordModel.of(model)
        cells = re.split(r"[\n\t,;]", "\n".join(read_lines(exclude, "exclude")[1]))
        exclude = list(filter(None, map(str.strip, cells)))
        self.tags = None if tags is None else read_tags(tags)
        self.finder = PhraseFinder(
            analyzer, idf, exclude=exclude, tags=self.tags, max_words=max_words
        )
        # Each process has its own copy of the background.
        is_background = idf is None or is_named(idf, "background")
        # The files are read by now, so a copy in another process needs none of them.
        self._options = Options(
            method=method,
            analyzer=self.finder.analyzer,
            idf=None if is_background else self.finder.reference or "input",
            min_words=min_words,
            max_words=max_words,
            exclude=exclude,
            model=None if model is None else self._model,
            tags=self.tags,
            only_tags=only_tags,
            offices=offices,
        )
        self.limits_length = min_words > 1 or max_words < LONGEST_NAME

    def __reduce__(self) -> tuple[Callable[[], "KeywordExtractor"], tuple[()]]:
        return partial(KeywordExtractor, top=self._top, **self._options), ()

    def extract(self, texts: Iterable[str], titles: Titles = None) -> list[list[Keyword]]:
        """Each text's keywords, the best first."""
        documents = documents_of(texts, titles)
        finder = self.finder.for_texts(documents)
        return [
            [keyword for keyword, _ in self._ranked(finder, finder.find(document))]
            for document in documents
        ]

    def explain(self, texts: Iterable[str], titles: Titles = None) -> list[list[ExplainedKeyword]]:
        """The same keywords, with the reasons for their ranks."""
        documents = documents_of(texts, titles)
        finder = self.finder.for_texts(documents)
        return [self._explained(finder, finder.find(document)) for document in documents]

    def _ranked(self, finder: PhraseFinder, findings: Findings) -> list[tuple[Keyword, int]]:
        """Each keyword, with the number of its candidate."""
        line, found = findings.line, findings.candidates
        if not found:
            return []
        scores, order = self._scored(finder, findings)
        if self.limits_length or self._options["only_tags"]:
            order = [at for at in order if self._is_wanted(finder, findings, found[at])]
        ranked = []
        for at in selection.select(line, found, order, self._top or len(found)):
            candidate = found[at]
            keyword = Keyword(
                self._phrase(finder, findings, candidate),
                scores[at],
                selection.terms_of(line, candidate),
                selection.spans_of(line, candidate),
                cast("Kind | None", candidate.kind or None),
            )
            ranked.append((keyword, at))
        return self._with_broader_tags(ranked) if self.tags and self.tags.broader else ranked

    def _scored(self, finder: PhraseFinder, findings: Findings) -> tuple[list[float], list[int]]:
        """Each candidate's score; and the numbers of those that are good enough, the best first."""
        if self._model is None:
            scores = np.array([candidate.tf * candidate.idf for candidate in findings.candidates])
            return scores.tolist(), (-scores).argsort(kind="stable").tolist()
        names, rows = finder.features(findings)
        log_odds = ranker_for(self._model, names).log_odds(rows)
        if self.tags:
            log_odds += _bonus(findings)
        # Candidates are in an order that the document alone decides, so ties fall the same way.
        order = (-log_odds).argsort(kind="stable").tolist()
        odds = np.exp(log_odds - log_odds[order[0]])
        order = selection.good_enough(
            findings.candidates, order, log_odds.tolist(), self._model.floor
        )
        return (odds / odds.sum()).tolist(), order

    def _is_wanted(self, finder: PhraseFinder, findings: Findings, candidate: Candidate) -> bool:
        if self._options["only_tags"] and not candidate.is_listed:
            return False
        # As written: a tag may be longer than the alias that was found.
        size = finder.spell(findings, candidate).count(" ") + 1
        is_too_long = self._options["max_words"] < min(size, LONGEST_NAME)
        return size >= self._options["min_words"] and not is_too_long

    def _phrase(self, finder: PhraseFinder, findings: Findings, candidate: Candidate) -> str:
        if candidate.kind == "person" and self._options["offices"] and not candidate.is_listed:
            return selection.with_office(findings.line, candidate)
        return finder.spell(findings, candidate)

    def _with_broader_tags(self, ranked: list[tuple[Keyword, int]]) -> list[tuple[Keyword, int]]:
        """Each follows the first keyword that implies it, with that one's score and spans."""
        assert self.tags
        own = {keyword.phrase: keyword for keyword, _ in ranked}
        result: dict[str, tuple[Keyword, int]] = {}
        for keyword, at in ranked:
            result.setdefault(keyword.phrase, (keyword, at))
            for tag in self.tags.broader.get(keyword.phrase, ()):
                terms = tuple(self.finder.analyzer.terms(tag))
                implied = own.get(tag, Keyword(tag, 0, terms, keyword.spans))
                result.setdefault(tag, (implied._replace(score=keyword.score), at))
        return list(result.values())[: self._top]

    def _explained(self, finder: PhraseFinder, findings: Findings) -> list[ExplainedKeyword]:
        ranked = self._ranked(finder, findings)
        reasons = {}
        if self._model and ranked:
            names, rows = finder.features(findings)
            chosen = [at for _, at in ranked]
            reasons = ranker_for(self._model, names).contributions(rows[chosen], finder.headings())
            reasons["tag list"] = _bonus(findings)[chosen]
        return [
            ExplainedKeyword(
                **keyword._asdict(),
                tf=findings.candidates[at].tf,
                idf=findings.candidates[at].idf,
                reasons=_by_size(reasons, rank),
            )
            for rank, (keyword, at) in enumerate(ranked)
        ]


def _bonus(findings: Findings) -> NDArray[np.float64]:
    is_listed = [candidate.is_listed for candidate in findings.candidates]
    return np.where(is_listed, math.log(_LISTED_ODDS), 0.0)


def _by_size(reasons: dict[str, NDArray[np.float64]], rank: int) -> dict[str, float]:
    pairs = [(heading, round(float(values[rank]), 2)) for heading, values in reasons.items()]
    return dict(sorted((pair for pair in pairs if pair[1]), key=lambda pair: -abs(pair[1])))


_kept_extractor = lru_cache(8, typed=True)(KeywordExtractor)
_UNCHANGING = (int, tuple, Analyzer, KeywordModel, type(None))


def extract_keywords(
    text: str, title: str | None = None, top: int | None = 10, **options: Unpack[Options]
) -> list[Keyword]:
    """The keywords of one article, the best first. The options are those of `KeywordExtractor`.

    Tables, mappings and files are read at each call, so for many articles make one extractor.
    """
    if isinstance(exclude := options.get("exclude"), list):
        options["exclude"] = tuple(read_lines(exclude, "exclude")[1])
    if isinstance(tags := options.get("tags"), list):
        options["tags"] = tuple(read_lines(tags, "tags")[1])
    can_keep = all(
        isinstance(value, str if name == "method" else _UNCHANGING)
        or (name == "idf" and is_named(value, "background"))
        for name, value in {"top": top, **options}.items()
    )
    extractor = (_kept_extractor if can_keep else KeywordExtractor)(top, **options)  # type: ignore[arg-type]
    return extractor.extract([text], [title])[0]
