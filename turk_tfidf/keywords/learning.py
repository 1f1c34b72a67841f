"""Fit the ranker's weights to articles with tags."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..scoring.ragged import ranges
from .features import head_key
from .finding import PhraseFinder
from .measure import match_key, without_office
from .model import Bytes, Floats, KeywordModel

Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

_UNITS, _RATE, _DECAY, _DROPOUT = 32, 0.004, 0.1, 0.12
# Of judging each candidate on its own, which makes log odds mean the same in every article.
_OWN_WEIGHT = 0.5


class Examples(NamedTuple):
    """A row for each candidate. Article `a` has `sizes[a]` rows, one or more of them tags."""

    names: tuple[str, ...]
    features: Bytes
    is_tag: Flags
    # The candidate's key and its head's, by which tags are counted.
    keys: NDArray[np.uint64]
    sizes: Indices
    # The articles' numbers among those that were given.
    articles: Indices

    def only(self, wanted: Flags) -> "Examples":
        """Those of the given articles that are `wanted`."""
        keep = wanted[self.articles]
        rows = keep.repeat(self.sizes)
        columns = (self.features[rows], self.is_tag[rows], self.keys[rows])
        return Examples(self.names, *columns, self.sizes[keep], self.articles[keep])


def make_examples(
    finder: PhraseFinder, texts: Sequence[str], tags: Sequence[Iterable[str]]
) -> Examples:
    """A candidate is a tag if it is written like one. Articles with none such are left out."""
    names: tuple[str, ...] = ()
    rows, labels, keys, numbers = [], [], [], []
    for number, (text, own) in enumerate(zip(texts, tags, strict=True)):
        findings = finder.find(text)
        wanted = {match_key(form) for tag in own for form in (tag, without_office(tag))}
        is_tag = [match_key(finder.spell(findings, it)) in wanted for it in findings.candidates]
        if any(is_tag):
            names, features = finder.features(findings)
            rows.append(features)
            labels += is_tag
            keys += [(it.key, head_key(findings.line, it)) for it in findings.candidates]
            numbers.append(number)
    return Examples(
        names,
        np.concatenate(rows) if rows else np.zeros((0, 0), np.uint8),
        np.array(labels, bool),
        np.array(keys, np.uint64),
        np.array(list(map(len, rows)), np.intp),
        np.array(numbers, np.intp),
    )


class TaggedSet(NamedTuple):
    examples: Examples
    # How many of its articles each step learns from: its weight among the sources.
    draws: int


def train(
    sources: Sequence[TaggedSet], steps: int, *, start: KeywordModel | None = None, seed: int = 0
) -> KeywordModel:
    """Adam on each article's softmax over its candidates; the mean of the later half's weights.

    From a `start`, it moves slowly and is pulled back there, so that a few articles do no harm.
    """
    random = np.random.default_rng(seed)
    model = start.for_features(sources[0].examples.names) if start else _untrained(sources, random)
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
    return replace(model, hidden=totals[0], hidden_bias=totals[1], output=totals[2])


def _untrained(sources: Sequence[TaggedSet], random: np.random.Generator) -> KeywordModel:
    rows = np.concatenate([_draw(source, random)[0] for source in sources for _ in range(50)])
    width = rows.shape[1]
    hidden = random.normal(0, 0.5 / width**0.5, (_UNITS, width))
    bias, output = np.zeros(_UNITS), random.normal(0, 1 / _UNITS**0.5, _UNITS)
    # One unit starts as the low odds that most candidates have.
    hidden[0], bias[0], output[0] = 0, 2, -2
    return KeywordModel(
        rows.mean(0, np.float32),
        rows.std(0).astype(np.float32) + np.float32(0.01),
        hidden.astype(np.float32),
        bias.astype(np.float32),
        output.astype(np.float32),
        sources[0].examples.names,
    )


def _draw(source: TaggedSet, random: np.random.Generator) -> tuple[Bytes, Flags, Indices]:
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
    own = (1 + np.tanh(log_odds / 2)) / 2
    error = (share * tags - is_tag + _OWN_WEIGHT * (own - is_tag)) / (tags + 5) / len(sizes)
    back = (active > 0) * error[:, None]
    return [back.T @ centred * factors * output[:, None], back.sum(0) * output, error @ active]
