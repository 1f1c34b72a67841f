"""Fit the ranker's weights to articles with tags."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..pipeline import in_blocks
from .arrays import Bytes, Flags, Indices, counting_up
from .features import features
from .measure import match_key
from .model import KeywordModel
from .reading import Reader
from .weights import Weights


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


def make_examples(reader: Reader, texts: Sequence[str], tags: Sequence[Iterable[str]]) -> Examples:
    """A candidate is a tag if it is written like one. Articles with no such candidate are left out."""
    wanted = [set(map(match_key, own)) for own in tags]
    rows, labels, numbers, done = [], [], [], 0
    for block in in_blocks(texts):
        reading = reader.read(block)
        articles = reading.candidates.document + done
        phrases = reader.spell(reading, np.arange(len(articles)))
        pairs = zip(map(match_key, phrases), articles.tolist(), strict=True)
        labels.append(np.array([key in wanted[article] for key, article in pairs], bool))
        rows.append(features(reading, Weights(reading), reader.highest_idf).T)
        numbers.append(articles)
        done += len(block)
    is_tag, articles = np.concatenate(labels), np.concatenate(numbers)
    distinct, sizes = np.unique(articles, return_counts=True)
    everything = Examples(np.ascontiguousarray(np.concatenate(rows)), is_tag, sizes, distinct)
    return everything.only(np.bincount(articles[is_tag], minlength=len(texts)) > 0)


def train(
    sources,
    *,
    start=None,
    steps=1500,
    units=48,
    rate=0.004,
    decay=0.02,
    drop=0.1,
    seed=0,
    wide=0.0,
    avg=0.5,
):
    """Each step draws the given number of articles from each source."""
    random = np.random.default_rng(seed)
    sample = np.concatenate(
        [e.features[random.integers(len(e.features), size=2000 * n)] for e, n in sources]
    ).astype(np.float32)
    mean, scale = sample.mean(0), sample.std(0) + np.float32(1e-2)
    width = len(mean)
    weights = [
        (random.normal(size=(units, width)) * 0.5 / width**0.5).astype(np.float32),
        np.zeros(units, np.float32),
        (random.normal(size=units) / units**0.5).astype(np.float32),
    ]
    first, second, total = ([np.zeros_like(w) for w in weights] for _ in range(3))
    starts = [e.sizes.cumsum() - e.sizes for e, _ in sources]
    averaged = 0
    for step in range(1, steps + 1):
        parts = []
        for (examples, count), offsets in zip(sources, starts, strict=True):
            drawn = random.integers(len(offsets), size=count)
            sizes = examples.sizes[drawn]
            rows = offsets[drawn].repeat(sizes) + counting_up(sizes)
            parts.append((examples.features.take(rows, 0), examples.is_tag[rows], sizes))
        x, y, sizes = map(np.concatenate, zip(*parts, strict=True))
        x = x.astype(np.float32)
        x -= mean
        mask = ((random.random(width) > drop) / (1 - drop) / scale).astype(np.float32)
        hidden, bias, output = weights
        active = x @ (hidden * mask).T
        active += bias
        np.maximum(active, 0, out=active)
        odds = active @ output
        at = sizes.cumsum() - sizes
        share = np.exp(odds - np.maximum.reduceat(odds, at).repeat(sizes))
        share /= np.add.reduceat(share, at).repeat(sizes)
        tags = np.add.reduceat(y, at, dtype=np.float32).repeat(sizes)
        error = (share * tags - y) / (tags + 5) * np.float32(8 / len(sizes))
        back = (active > 0) * error[:, None]
        gradients = [back.T @ x * mask * output[:, None], back.sum(0) * output, error @ active]
        for w, g, m, v in zip(weights, gradients, first, second, strict=True):
            m += 0.1 * (g - m)
            v += 0.01 * (g * g - v)
            w -= rate * (m / (1 - 0.9**step) / (np.sqrt(v / (1 - 0.99**step)) + 1e-8) + decay * w)
        if step > steps * avg:
            averaged += 1
            for t, w in zip(total, weights, strict=True):
                t += w
    return KeywordModel(mean, scale, *(t / averaged for t in total))
