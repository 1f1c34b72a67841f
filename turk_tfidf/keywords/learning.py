"""Fit the ranker's weights to articles with tags."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..analysis.texts import in_blocks
from ..scoring.ragged import ranges
from .arrays import Bytes, Flags, Indices
from .features import features
from .finding import PhraseFinder
from .measure import match_key
from .model import Floats, KeywordModel
from .statistics import PhraseStatistics

_UNITS, _RATE, _DECAY, _DROPOUT = 32, 0.004, 0.1, 0.2


class Examples(NamedTuple):
    """A row for each candidate. Article `a` has `sizes[a]` rows, one or more of them tags."""

    features: Bytes
    is_tag: Flags
    sizes: Indices
    # The articles' numbers among those that were given.
    articles: Indices

    def only(self, wanted: Flags) -> "Examples":
        """Those of the given articles that are `wanted`."""
        keep = wanted[self.articles]
        rows = keep.repeat(self.sizes)
        return Examples(
            self.features[rows], self.is_tag[rows], self.sizes[keep], self.articles[keep]
        )


def make_examples(
    finder: PhraseFinder, texts: Sequence[str], tags: Sequence[Iterable[str]]
) -> Examples:
    """A candidate is a tag if it is written like one. Articles with none such are left out."""
    wanted = [set(map(match_key, own)) for own in tags]
    rows, labels, numbers, done = [], [], [], 0
    for block in in_blocks(texts):
        findings = finder.find(block)
        articles = findings.candidates.document + done
        phrases = finder.spell(findings, np.arange(len(articles)))
        pairs = zip(map(match_key, phrases), articles.tolist(), strict=True)
        labels.append(np.array([key in wanted[article] for key, article in pairs], bool))
        rows.append(features(findings, PhraseStatistics(findings), finder.highest_idf).T)
        numbers.append(articles)
        done += len(block)
    is_tag, articles = np.concatenate(labels), np.concatenate(numbers)
    distinct, sizes = np.unique(articles, return_counts=True)
    everything = Examples(np.ascontiguousarray(np.concatenate(rows)), is_tag, sizes, distinct)
    return everything.only(np.bincount(articles[is_tag], minlength=len(texts)) > 0)


class Source(NamedTuple):
    examples: Examples
    # How many of its articles each step learns from: its weight among the sources.
    draws: int


def train(
    sources: Sequence[Source], steps: int, *, start: KeywordModel | None = None, seed: int = 0
) -> KeywordModel:
    """Adam on each article's softmax over its candidates; the mean of the later half's weights.

    From a `start`, it moves slowly and is pulled back there, so that a few articles do no harm.
    """
    random = np.random.default_rng(seed)
    model = start or _untrained(sources, random)
    weights = [model.hidden.copy(), model.hidden_bias.copy(), model.output.copy()]
    rest = [weight * np.float32(start is not None) for weight in weights]
    rate, pull = (_RATE / 2, 2 * _DECAY) if start else (_RATE, _DECAY)
    speeds, sizes, totals = ([np.zeros_like(weight) for weight in weights] for _ in range(3))
    for step in range(1, steps + 1):
        rows, is_tag, counts = map(
            np.concatenate, zip(*(_draw(source, random) for source in sources), strict=True)
        )
        # Hiding some features at each step keeps the model from leaning on any one source's habits.
        kept = (random.random(len(model.mean)) > _DROPOUT).astype(np.float32) / (1 - _DROPOUT)
        gradients = _gradients(weights, rows - model.mean, kept / model.scale, is_tag, counts)
        for weight, home, gradient, speed, size, total in zip(
            weights, rest, gradients, speeds, sizes, totals, strict=True
        ):
            speed += 0.1 * (gradient - speed)
            size += 0.01 * (gradient * gradient - size)
            move = speed / (1 - 0.9**step) / (np.sqrt(size / (1 - 0.99**step)) + 1e-8)
            weight -= rate * (move + pull * (weight - home))
            if step > steps // 2:
                total += weight / (steps - steps // 2)
    return KeywordModel(model.mean, model.scale, *totals)


def _untrained(sources: Sequence[Source], random: np.random.Generator) -> KeywordModel:
    rows = np.concatenate([_draw(source, random)[0] for source in sources for _ in range(50)])
    width = rows.shape[1]
    parts = (
        rows.mean(0),
        rows.std(0) + 0.01,
        random.normal(0, 0.5 / width**0.5, (_UNITS, width)),
        np.zeros(_UNITS),
        random.normal(0, 1 / _UNITS**0.5, _UNITS),
    )
    return KeywordModel(*(part.astype(np.float32) for part in parts))


def _draw(source: Source, random: np.random.Generator) -> tuple[Bytes, Flags, Indices]:
    examples = source.examples
    drawn = random.integers(len(examples.sizes), size=source.draws)
    sizes = examples.sizes[drawn]
    rows = ranges(examples.sizes.cumsum()[drawn] - sizes, sizes)
    return examples.features.take(rows, axis=0), examples.is_tag[rows], sizes


def _gradients(
    weights: list[Floats], centred: Floats, factors: Floats, is_tag: Flags, sizes: Indices
) -> list[Floats]:
    hidden, bias, output = weights
    active = np.maximum(centred @ (hidden * factors).T + bias, 0)
    log_odds, starts = active @ output, sizes.cumsum() - sizes
    share = np.exp(log_odds - np.maximum.reduceat(log_odds, starts).repeat(sizes))
    share /= np.add.reduceat(share, starts).repeat(sizes)
    tags = np.add.reduceat(is_tag, starts, dtype=np.float32).repeat(sizes)
    # As in F1@5, a hit counts for less in an article with many tags.
    error = (share * tags - is_tag) / (tags + 5) / len(sizes)
    back = (active > 0) * error[:, None]
    return [back.T @ centred * factors * output[:, None], back.sum(0) * output, error @ active]
