"""Fit the tagger's conditional random field, by AdaGrad on stretches of equal length."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from turk_tfidf.names import EntityFinder, clues, tagger
from turk_tfidf.names.stretches import stretch_end
from turk_tfidf.names.tables import KeyedTable
from turk_tfidf.names.tagger import LABELS, ZERO_WEIGHT
from turk_tfidf.names.tokens import Article

from .sources import UNKNOWN, Labelled

_RATE, _DROPOUT, _BATCH_TOKENS = 0.12, 0.25, 1500
MOST_FEATURES = 43_000
_EVERY = range(len(LABELS))
_IS_POSSIBLE = np.array([[tagger.may_follow(a, b) for b in _EVERY] for a in _EVERY])
# What is known of a token's label: that it is one of them; or nothing; or that it is in no name of
# a person, place or organization.
_ANY, _OUTSIDE_OR_OTHER = len(LABELS), len(LABELS) + 1
_IS_UNMARKED = [label.startswith(("outside", "other")) for label in LABELS]
_ALLOWED = np.array([*np.eye(len(LABELS)), np.ones(len(LABELS)), _IS_UNMARKED])


class Stretches(NamedTuple):
    """Feature keys and a label for each token; a start, size and weight for each stretch."""

    keys: Any
    labels: Any
    starts: Any
    sizes: Any
    weights: Any


def stretches(finder: EntityFinder, texts: Iterable[Labelled]) -> Stretches:
    context, keys, labels, rows = clues.Context(), array("Q"), [], []
    for each in texts:
        article = finder.article(each.text)
        context.survey(article)
        spans, at = _token_spans(article, each), article.first
        while at < article.end:
            end = stretch_end(article.tokens, at)
            if end > at:
                rows.append((len(labels), end - at, each.weight))
                for place in range(at, end):
                    keys.extend(context.features(place))
                    labels.append(_label(spans.get(place), place, range(at, end), each))
            at = max(end, at + 1)
    starts, sizes, weights = map(np.array, zip(*rows, strict=True))
    table = np.frombuffer(keys, np.uint64).reshape(len(labels), -1)
    return Stretches(table, np.array(labels), starts, sizes, weights.astype(np.float32))


def _token_spans(article: Article, each: Labelled) -> dict[int, tuple[int, int, str]]:
    """For each token in a name: the name's first token, its last, and its kind."""
    tokens = article.tokens[article.first : article.end]
    starts, ends = np.array([t.start for t in tokens]), np.array([t.end for t in tokens])
    found = {}
    for start, end, kind in each.spans:
        first = article.first + int(ends.searchsorted(start, "right"))
        last = article.first + int(starts.searchsorted(end)) - 1
        # The dot of A.Ş. is put back when the name is spelled.
        last -= last > first and article.tokens[last].word.symbol == "."
        for at in range(first, last + 1):
            found[at] = (first, last, kind)
    return found


def _label(span: tuple[int, int, str] | None, at: int, stretch: range, each: Labelled) -> int:
    if span is None:
        return 0 if each.marks_others else _OUTSIDE_OR_OTHER
    first, last, kind = span
    if kind == UNKNOWN or first not in stretch or last not in stretch:
        return _ANY
    place = "only" if first == last else {first: "first", last: "last"}.get(at, "inner")
    return LABELS.index(f"{kind} {place}")


def fit(examples: Stretches, passes: int, seed: int = 0) -> KeyedTable:
    """The weakest features are dropped two passes before the end, so the rest make up for them."""
    random = np.random.default_rng(seed)
    keys, numbers = np.unique(examples.keys, return_inverse=True)
    numbers = numbers.reshape(examples.keys.shape).astype(np.int32)
    uses = np.bincount(numbers.ravel())
    is_kept = (uses > 1) & (keys != 0)
    weights = np.zeros((len(keys), len(LABELS)), np.float32)
    steps = np.zeros(_IS_POSSIBLE.shape, np.float32)
    squares, step_squares = np.full_like(weights, 0.05), np.full_like(steps, 1.0)
    for done in range(passes):
        if done == max(passes - 2, 1):
            strength = np.ptp(weights, axis=1) * np.log1p(uses)
            is_kept[np.argsort(-strength, kind="stable")[MOST_FEATURES:]] = False
        rate = _RATE / 2 if done == passes - 1 else _RATE
        for batch in _batches(examples, random):
            places = examples.starts[batch, None] + np.arange(examples.sizes[batch[0]])
            own = numbers[places.ravel()]
            used, columns = np.unique(own, return_inverse=True)
            # Hiding features at random teaches it to manage without the word itself.
            values = is_kept[own] * (random.random(own.shape) > _DROPOUT) / (1 - _DROPOUT)
            bounds = np.arange(0, own.size + 1, own.shape[1])
            seen = csr_matrix((values.ravel().astype(np.float32), columns.ravel(), bounds))
            scores = (seen @ weights[used]).reshape(*places.shape, -1)
            odds = np.exp(np.maximum(scores - scores.max(2, keepdims=True), -40).astype(float))
            share, moves = examples.weights[batch], np.exp(steps) * _IS_POSSIBLE
            labels, pairs = _expected(odds, moves, share)
            right, right_pairs = _expected(odds * _ALLOWED[examples.labels[places]], moves, share)
            gradient = seen.T @ (labels - right).reshape(len(own), -1).astype(np.float32)
            squares[used] += gradient**2
            weights[used] -= rate * gradient / np.sqrt(squares[used])
            step_squares += (pairs - right_pairs) ** 2
            steps -= rate * (pairs - right_pairs) / np.sqrt(step_squares)
    rows = np.concatenate([weights[is_kept], steps])
    rows *= (ZERO_WEIGHT - 1) / max(np.abs(rows).max(), 1e-6)
    own_keys = [*keys[is_kept].tolist(), *map(clues.step_key, _EVERY)]
    return KeyedTable.of(own_keys, dict(zip(LABELS, rows.T + ZERO_WEIGHT, strict=True)))


def _batches(examples: Stretches, random: np.random.Generator) -> list[Any]:
    by_size = defaultdict(list)
    for number in random.permutation(len(examples.sizes)).tolist():
        by_size[int(examples.sizes[number])].append(number)
    batches = [
        batch
        for size, some in by_size.items()
        for batch in np.array_split(some, min(len(some) * size // _BATCH_TOKENS + 1, len(some)))
    ]
    return [batches[at] for at in random.permutation(len(batches))]


def _expected(odds: Any, moves: Any, share: Any) -> tuple[Any, Any]:
    """Forward and backward: how likely each token's labels are, and each step in all."""
    count, size, _ = odds.shape
    outside = np.eye(len(LABELS))[[0] * count]
    odds = np.concatenate([odds, outside[:, None]], axis=1)
    forward = [outside]
    for at in range(size + 1):
        forward.append(_normal(forward[-1] @ moves * odds[:, at]))
    backward, pairs, labels = np.ones_like(outside), np.zeros(moves.shape), np.zeros(odds.shape)
    for at in range(size, -1, -1):
        labels[:, at] = _normal(forward[at + 1] * backward) * share[:, None]
        ahead = odds[:, at] * backward
        backward = ahead @ moves.T
        total = (forward[at] * backward).sum(1, keepdims=True) + 1e-300
        pairs += (forward[at] * share[:, None] / total).T @ ahead * moves
        backward = _normal(backward)
    return labels[:, :-1], pairs


def _normal(rows: Any) -> Any:
    return rows / (rows.sum(1, keepdims=True) + 1e-300)
