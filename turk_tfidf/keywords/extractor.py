"""Texts to keywords: the one path for an article and for a batch."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from ..analyzer import Analyzer, default_analyzer
from ..morphology import tags
from ..scoring.frequencies import DocumentFrequencies
from ..scoring.weighting import check_choice
from ..text import with_title


class Keyword(NamedTuple):
    """`spans` index the document: the text, after its title and a line end if it has a title."""

    phrase: str
    score: float
    terms: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]


class KeywordExtractor:
    """Ranks the nouns of each text by TF-IDF."""

    def __init__(
        self,
        top: int = 10,
        *,
        method: Literal["ranker", "tfidf"] = "ranker",
        analyzer: Analyzer | None = None,
        idf: Any = None,
    ) -> None:
        check_choice("method", method, ("ranker", "tfidf"))
        self._top = top
        self._analyzer = analyzer or default_analyzer()
        table = DocumentFrequencies.background() if idf is None else idf
        self._table = table if isinstance(table, DocumentFrequencies) else table.frequencies

    def extract(
        self, texts: Iterable[str], titles: Iterable[str | None] | None = None
    ) -> list[list[Keyword]]:
        found = self._analyzer.annotate(texts if titles is None else map(with_title, texts, titles))
        wanted = found.is_term & (found.tag & tags.POS <= tags.PROPN)
        results = []
        for first, last in pairwise(found.offsets.tolist()):
            spans = defaultdict(list)
            for at in first + wanted[first:last].nonzero()[0]:
                spans[found.lemmas[found.lemma[at]]].append(
                    (int(found.start[at]), int(found.end[at]))
                )
            most = max(map(len, spans.values()), default=1)
            keywords = [
                Keyword(term, len(places) / most * idf, (term,), tuple(places))
                for (term, places), idf in zip(
                    spans.items(), self._table.idf(spans).tolist(), strict=True
                )
            ]
            results.append(sorted(keywords, key=lambda keyword: -keyword.score)[: self._top])
        return results


def extract_keywords(
    text: str, title: str | None = None, top: int = 10, **options: Any
) -> list[Keyword]:
    """The keywords of one article, the best first."""
    return KeywordExtractor(top, **options).extract([text], [title])[0]
