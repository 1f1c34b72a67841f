"""Fit the ranker to a newsroom's own articles and tags."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..analysis.analyzer import Analyzer
from ..errors import InputError
from ..files.values import as_list
from ..names.finder import Titles, documents_of
from ..scoring.frequencies import DocumentFrequencies
from ..scoring.idf import IdfSource, analyzer_for, reference
from .extractor import KeywordExtractor
from .finding import PhraseFinder
from .learning import Examples, TaggedSet, make_examples, train
from .measure import match_key, mean_f1
from .model import KeywordModel
from .tag_list import TagRules, Tags, read_tags

FEWEST_ARTICLES, MOST_ARTICLES = 20, 30_000
_HELD_OUT = 0.2
_DRAWS, _PASSES, _MOST_STEPS = 24, 40, 3000


class Fit(NamedTuple):
    """`f1` and `shipped_f1` are F1@5, out of 100, on the `held_out` of all the `articles`.

    `f1` is that of a model that has not seen them. `model` has then learned from them too.
    """

    model: KeywordModel
    f1: float
    shipped_f1: float
    articles: int
    held_out: int

    def __str__(self) -> str:
        return (
            f"F1@5 on {self.held_out:,} held-out articles of {self.articles:,}: "
            f"{self.f1:.1f} fitted, {self.shipped_f1:.1f} with the shipped model."
        )


def fit_keyword_model(
    texts: Iterable[str],
    keywords: Iterable[Iterable[str] | str | None],
    titles: Titles = None,
    *,
    analyzer: Analyzer | None = None,
    idf: IdfSource | None = None,
    tags: Tags | None = None,
    seed: int = 0,
) -> Fit:
    """Learn what kind of phrase a newsroom tags, starting from the shipped ranker.

    `keywords` holds each text's own tags: a list, or one string with commas or semicolons.
    Repeats and articles with none are left out, and of very many a sample is taken. Give the same
    `analyzer`, `idf` and `tags` as you will give to `KeywordExtractor`.
    """
    documents = documents_of(texts, titles)
    analyzer = analyzer_for(idf, analyzer)
    if idf is not None:
        idf = reference(idf, analyzer) or DocumentFrequencies().add(analyzer.encode(documents))
    own = list(map(split_keywords, as_list(keywords, "keywords")))
    if len(own) != len(documents):
        raise InputError(f"There are {len(documents)} texts but {len(own)} sets of keywords.")
    tagged = list(
        {text: wanted for text, wanted in zip(documents, own, strict=True) if wanted}.items()
    )
    if len(tagged) < FEWEST_ARTICLES:
        raise _too_few(len(tagged), "with keywords")
    order = np.random.default_rng(seed).permutation(len(tagged))[:MOST_ARTICLES]
    documents, own = [tagged[at][0] for at in order], [tagged[at][1] for at in order]

    rules = None if tags is None else read_tags(tags)
    examples = make_examples(PhraseFinder(analyzer, idf, tags=rules), documents, own)
    if len(examples.sizes) < FEWEST_ARTICLES:
        raise _too_few(len(examples.sizes), "with one of their keywords in the text")
    held_out = round(len(documents) * _HELD_OUT)
    earlier_rules = rules and _as_it_would_be(rules, own[held_out:], own[:held_out])
    earlier = examples
    if earlier_rules != rules:
        earlier = make_examples(PhraseFinder(analyzer, idf, tags=earlier_rules), documents, own)

    def fitted(part: Examples) -> KeywordModel:
        steps = min(_PASSES * len(part.sizes) // _DRAWS, _MOST_STEPS)
        return train(
            [TaggedSet(part, _DRAWS)], max(steps, 1), start=KeywordModel.of(None), seed=seed
        )

    def f1(model: KeywordModel | None) -> float:
        extractor = KeywordExtractor(analyzer=analyzer, idf=idf, tags=earlier_rules, model=model)
        found = extractor.extract(documents[:held_out])
        return mean_f1([[keyword.phrase for keyword in each] for each in found], own[:held_out])

    tried = fitted(earlier.only(np.arange(len(documents)) >= held_out))
    return Fit(fitted(examples), f1(tried), f1(None), len(documents), held_out)


def _as_it_would_be(rules: TagRules, seen: list[list[str]], held_out: list[list[str]]) -> TagRules:
    """The list without the tags that it may owe to the held-out articles.

    A list is often made of the archive's own tags, or of those that it has often enough. New
    articles have given it none of theirs.
    """
    before, later = (
        Counter(key for own in part for key in set(map(match_key, own)))
        for part in (seen, held_out)
    )
    keys = {tag: match_key(tag) for tag in rules.tag_of.values()}
    totals = [before[key] + later[key] for key in keys.values()]
    fewest = min(filter(None, totals), default=1)
    return rules.without({tag for tag, key in keys.items() if later[key] and before[key] < fewest})


def _too_few(count: int, kind: str) -> InputError:
    return InputError(
        f"Fitting needs {FEWEST_ARTICLES} articles {kind}, and there are {count}. Give more."
    )


def split_keywords(cell: object) -> list[str]:
    """From a list, or from a cell as spreadsheets and pandas write one. An empty cell has none."""
    if isinstance(cell, str):
        # Beside any other separator, a comma is part of a name: "Gıda, Tarım ve Hayvancılık".
        separator = r"""['"], ?['"]""" if cell.startswith(("['", '["')) else r"[;|\n]"
        cell = re.split(separator if re.search(separator, cell) else "[,#]", cell)
    elif not isinstance(cell, Iterable):
        return []
    return list(filter(None, (str(keyword).strip(" \t\r[]'\"#") for keyword in cell)))
