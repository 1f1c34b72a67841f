"""Rebuild the name tagger: python -m training.names DATA_FOLDER

A first tagger reads unlabelled news, and the second also sees what the first made of each word.
"""

import sys
from pathlib import Path

from turk_tfidf.names import EntityFinder, tables
from turk_tfidf.names.tables import KeyedTable
from turk_tfidf.names.tagger import LABELS
from turk_tfidf.names.tokens import Lookup

from ..articles import labelled, recent
from ..sources import read_records, text_of
from . import field, sources
from .habits import COLUMNS, count_habits

_RECENT_WEIGHT = 2


class Trial(EntityFinder):
    """With tables that are not shipped."""

    def __init__(self, habits: KeyedTable | None = None, weights: KeyedTable | None = None) -> None:
        self._habits = habits or KeyedTable.of([], dict.fromkeys(COLUMNS, ()))
        self._weights = weights or KeyedTable.of([], dict.fromkeys(LABELS, ()))
        super().__init__()

    def _tables(self) -> tuple[Lookup, Lookup]:
        return self._habits.lookup(), self._weights.lookup()


def lessons(data: Path) -> list[sources.Labelled]:
    texts = [*sources.milliyet(data), *sources.wiki(data), *sources.recent_news(data)]
    return [*texts, *sources.recased(texts), *sources.reworded(texts)]


def unlabelled(data: Path) -> list[tuple[str, int]]:
    """Without the labelled articles, whose words must be as new to it as a user's will be."""
    taken = {article["id"] for article in labelled(data, "train")}
    return [
        *((text_of(article), 1) for article in read_records(data, "news")),
        *((text_of(a), _RECENT_WEIGHT) for a in recent(data) if a["id"] not in taken),
    ]


def train(data: Path, into: Path) -> None:
    texts = lessons(data)
    first = field.fit(field.stretches(Trial(), texts), passes=3)
    habits = count_habits(Trial(weights=first), unlabelled(data))
    habits.save(into / tables.HABITS.name)
    field.fit(field.stretches(Trial(habits), texts), passes=8).save(into / tables.WEIGHTS.name)


if __name__ == "__main__":
    train(Path(sys.argv[1]), tables.DATA)
