"""The data sets that the keyword ranker learns from, and how much each counts."""

import gzip
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from turk_tfidf.keywords import KeywordModel
from turk_tfidf.keywords.finding import PhraseFinder
from turk_tfidf.keywords.learning import Examples, Source, make_examples, train
from turk_tfidf.text import with_title

Articles = list[dict[str, Any]]

# Tagged by their publishers and authors. "news" is model-labelled, so nothing is scored on it.
PUBLISHED = ("aa", "abstracts", "blog")
# Articles a step, with their titles and without.
DRAWS = {"aa": (6, 1), "abstracts": (14, 1), "blog": (2, 0), "news": (5, 2)}
# Three small networks together are steadier than one of their size.
STEPS, NETWORKS = 1500, 3


def read_articles(path: Path) -> Articles:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def tagged_articles(data: Path, news: Articles) -> dict[str, Articles]:
    lines = Path(__file__).with_name("news_tags.tsv").read_text(encoding="utf-8").splitlines()
    tags = dict(line.split("\t") for line in lines if not line.startswith("#"))
    return {
        **{name: read_articles(data / "keywords" / f"{name}.jsonl.gz") for name in PUBLISHED},
        "news": [{**a, "keywords": tags[a["id"]].split("; ")} for a in news if a["id"] in tags],
    }


class Lessons:
    """Every source's examples, made once, to train on any part of."""

    def __init__(self, sources: Mapping[str, Articles]) -> None:
        finder = PhraseFinder()
        self._sizes = {name: len(articles) for name, articles in sources.items()}
        self._examples: list[tuple[str, Examples, int]] = []
        for name, articles in sources.items():
            keywords = [article["keywords"] for article in articles]
            for draws, has_title in zip(DRAWS[name], (True, False), strict=True):
                if draws:
                    texts = [
                        with_title(a["text"], a["title"] if has_title else None) for a in articles
                    ]
                    self._examples.append((name, make_examples(finder, texts, keywords), draws))

    def train(
        self, wanted: Callable[[str, int], bool] = lambda source, number: True
    ) -> KeywordModel:
        """On the articles that are `wanted`, by their source and their number in it."""
        sources = [
            Source(
                examples.only(np.array([wanted(name, n) for n in range(self._sizes[name])])), draws
            )
            for name, examples, draws in self._examples
        ]
        sources = [source for source in sources if len(source.examples.sizes)]
        return KeywordModel.mean_of([train(sources, STEPS, seed=seed) for seed in range(NETWORKS)])
