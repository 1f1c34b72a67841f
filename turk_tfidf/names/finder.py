"""Texts to entities: the one path for an article and for a batch."""

import sys
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast

from ..analysis.analyzer import Analyzer, checked_analyzer
from ..analysis.locks import ForkSafe
from ..analysis.texts import checked_text, checked_texts
from ..errors import InputError
from ..files.values import as_texts
from ..text import with_title
from . import linking, tables
from .endings import Uninflector
from .linking import Named
from .tagger import Tagger
from .tokens import Article, ArticleReader, Lookup

Kind = Literal["person", "place", "organization", "other"]
Titles = Iterable[str | None] | None


class Entity(NamedTuple):
    """`spans` index the document: the text, after its title and a line end if it has a title."""

    name: str
    kind: Kind
    spans: tuple[tuple[int, int], ...]


@cache
def _word_classes() -> dict[str, str]:
    return tomllib.loads((tables.DATA / "word_classes.toml").read_text(encoding="utf-8"))


@cache
def lemma_groups() -> dict[str, str]:
    """The class of each listed lemma."""
    return {
        entry.partition(":")[0]: sys.intern(group)
        for group, listed in _word_classes().items()
        for entry in listed.split()
    }


@cache
def countries() -> dict[str, str]:
    """For each nationality."""
    return dict(entry.split(":") for entry in _word_classes()["nationality"].split())


class EntityFinder:
    """Finds the names of articles. It can be pickled, and shared among threads."""

    def __init__(self, analyzer: Analyzer | None = None) -> None:
        self.analyzer = checked_analyzer(analyzer)
        self.endings = Uninflector(self.analyzer.word_readings)
        self._guard = ForkSafe()
        habits, weights = self._tables()
        self._reader, self._tagger = ArticleReader(habits, lemma_groups()), Tagger(weights)

    def _tables(self) -> tuple[Lookup, Lookup]:
        return tables.shipped(tables.HABITS), tables.shipped(tables.WEIGHTS)

    def __reduce__(self) -> tuple[type["EntityFinder"], tuple[Analyzer]]:
        return EntityFinder, (self.analyzer,)

    def find(self, texts: Iterable[str], titles: Titles = None) -> list[list[Entity]]:
        """Each text's entities, in the order of their first mentions."""
        return list(map(self._entities, documents_of(texts, titles)))

    def article(self, document: str) -> Article:
        return self.analyzer.with_pipeline(self._reader.read, document)

    def names(self, article: Article) -> list[Named]:
        with self._guard.lock:
            mentions = self._tagger.mentions(article)
        return linking.link(article, mentions, self.endings)

    def _entities(self, document: str) -> list[Entity]:
        article = self.article(document)
        return [as_entity(article, thing) for thing in self.names(article)]


def as_entity(article: Article, thing: Named) -> Entity:
    spans = linking.spans_of(article, thing.mentions)
    return Entity(thing.fullest.name, cast("Kind", thing.kind), spans)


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


_kept_finder = lru_cache(4)(EntityFinder)


def finder_for(analyzer: Analyzer | None) -> EntityFinder:
    """One that has met words already, if there is one."""
    return _kept_finder(checked_analyzer(analyzer))


def entities(
    text: str, title: str | None = None, *, analyzer: Analyzer | None = None
) -> list[Entity]:
    """The people, places, organizations and other names of one article, each once."""
    return finder_for(analyzer).find([checked_text(text)], [title])[0]
