"""The data sets that the keyword ranker learns from, and how much each counts."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from turk_tfidf.keywords import KeywordModel
from turk_tfidf.keywords.finding import PhraseFinder
from turk_tfidf.keywords.learning import Examples, TaggedSet, make_examples, train
from turk_tfidf.keywords.usage import Usage
from turk_tfidf.names.tables import KeyedTable
from turk_tfidf.text import with_title

from ..articles import Articles, labelled, recent
from ..sources import read_records, text_of
from .usage import Unlabelled

# Tagged by their publishers and authors. The other two are model-labelled.
PUBLISHED = ("aa", "abstracts", "blog")
# Articles a step, with their titles and without.
DRAWS = {"aa": (5, 1), "abstracts": (14, 1), "blog": (2, 0), "news": (3, 1), "recent": (10, 2)}
# Three small networks together are steadier than one of their size.
STEPS, NETWORKS = 1500, 3
# A phrase with less than about one chance in twenty-five of being a tag is left out.
FLOOR = -3.2
_FOLDS = 10
_FIELD_OF = {"aa": "news", "news": "news", "recent": "news", "abstracts": "papers"}


def tagged_articles(data: Path) -> dict[str, Articles]:
    lines = Path(__file__).with_name("news_tags.tsv").read_text(encoding="utf-8").splitlines()
    tags = dict(line.split("\t") for line in lines if not line.startswith("#"))
    news = read_records(data, "news")
    return {
        **{name: read_records(data, f"keywords/{name}") for name in PUBLISHED},
        "news": [{**a, "keywords": tags[a["id"]].split("; ")} for a in news if a["id"] in tags],
        "recent": labelled(data, "train"),
    }


def unlabelled(data: Path, tagged: Mapping[str, Articles]) -> list[Unlabelled]:
    """Without the tagged articles, whose phrases must be as new to the ranker as a user's."""
    taken = {article["id"] for name in ("news", "recent") for article in tagged[name]}
    older = [a for a in read_records(data, "news")[::2] if a["id"] not in taken]
    return [
        *(Unlabelled(text_of(article), 1, article["category"]) for article in older),
        *(Unlabelled(text_of(a), 3, None) for a in recent(data) if a["id"] not in taken),
    ]


class _Lesson(NamedTuple):
    source: str
    has_titles: bool
    examples: Examples


def _tag_table(lessons: Iterable[_Lesson]) -> KeyedTable:
    """For each phrase and each head: how often it was a candidate, and how often then a tag."""
    keys, is_tag, fields = [np.zeros(0, np.uint64)], [np.zeros(0, bool)], [np.zeros(0, str)]
    for source, has_titles, examples in lessons:
        if has_titles and source in _FIELD_OF:
            keys.append(examples.keys.ravel())
            is_tag.append(examples.is_tag.repeat(2))
            fields.append(np.full(examples.keys.size, _FIELD_OF[source]))
    distinct, numbers = np.unique(np.concatenate(keys), return_inverse=True)
    hits, field_of = np.concatenate(is_tag), np.concatenate(fields)
    uses = np.bincount(numbers)
    is_kept = uses + 2 * np.bincount(numbers, hits) >= 4
    columns = {}
    for field in dict.fromkeys(_FIELD_OF.values()):
        seen = np.bincount(numbers, field_of == field)[is_kept]
        tagged = np.bincount(numbers, hits & (field_of == field))[is_kept]
        columns[f"seen_in_{field}"] = 30 * np.log1p(seen)
        columns[f"tagged_in_{field}"] = 255 * np.sqrt(tagged / (seen + 2))
    return KeyedTable.of(distinct[is_kept], columns)


def _with_tags_of_others(lessons: list[_Lesson]) -> None:
    """An article's own tags must not be among the counts that it is shown."""
    for fold in range(_FOLDS):
        others = np.arange(max(it.examples.articles.max() for it in lessons) + 1) % _FOLDS != fold
        table = _tag_table(it._replace(examples=it.examples.only(others)) for it in lessons)
        for _, _, examples in lessons:
            rows = np.flatnonzero(~others[examples.articles].repeat(examples.sizes))
            for keys, prefix in zip(examples.keys[rows].T, ("phrase", "head"), strict=True):
                columns = [examples.names.index(f"{prefix}_{name}") for name in table.columns]
                examples.features[np.ix_(rows, columns)] = table.rows_of(keys)


class Lessons:
    """Every source's examples, made once, to train on any part of."""

    def __init__(
        self, sources: Mapping[str, Articles], words: KeyedTable, phrases: KeyedTable
    ) -> None:
        self.usage = Usage(words.lookup(), phrases.lookup(), _tag_table([]).lookup())
        finder = PhraseFinder(usage=self.usage)
        self._sizes = {name: len(articles) for name, articles in sources.items()}
        self._lessons = []
        for name, articles in sources.items():
            keywords = [article["keywords"] for article in articles]
            for draws, has_titles in zip(DRAWS[name], (True, False), strict=True):
                texts = [with_title(a["text"], a["title"] * has_titles) for a in articles]
                if draws and articles:
                    examples = make_examples(finder, texts, keywords)
                    self._lessons.append(_Lesson(name, has_titles, examples))

    def train(
        self, wanted: Callable[[str, int], bool] = lambda source, number: True
    ) -> tuple[KeywordModel, KeyedTable]:
        """On the articles that are `wanted`, by their source and their number in it."""
        lessons = []
        for name, has_titles, examples in self._lessons:
            is_wanted = np.array([wanted(name, n) for n in range(self._sizes[name])], bool)
            if is_wanted[examples.articles].any():
                lessons.append(_Lesson(name, has_titles, examples.only(is_wanted)))
        _with_tags_of_others(lessons)
        sources = [TaggedSet(it.examples, DRAWS[it.source][not it.has_titles]) for it in lessons]
        # A small data folder needs fewer steps.
        steps = min(STEPS, sum(len(source.examples.sizes) for source in sources))
        model = KeywordModel.mean_of([train(sources, steps, seed=s) for s in range(NETWORKS)])
        return replace(model, floor=FLOOR), _tag_table(lessons)
