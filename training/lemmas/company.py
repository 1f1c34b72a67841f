"""What company each reading keeps, from the unlabelled news.

Noise-contrastive estimation: weights learn to tell the reading that stands in a place from one
drawn from elsewhere. Their sum then says how much likelier the place makes a reading, which is just
what must be added to its frequency. Words with one reading teach those with several.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from turk_tfidf.analysis.stopwords import STAR, turkish_stopwords
from turk_tfidf.morphology import tags
from turk_tfidf.morphology.layout import PLACE_FEATURES, WEIGHT_BITS
from turk_tfidf.scoring.ragged import Indices

from .model import Contest, Model, Run

PASSES = 4
BATCH = 8192
LEAST_SEEN = 6
MOST_WEIGHTS = 200_000
LEXEME_ROWS = slice(2 * PLACE_FEATURES, 3 * PLACE_FEATURES)


def learn_company(model: Model, texts: Sequence[str], seed: int) -> NDArray[np.float32]:
    """A weight for each slot, in log odds."""
    random = np.random.default_rng(seed)
    run = model.run(texts)
    words = run.tokens.is_word.nonzero()[0]
    has_rival = _has_rival(run)
    weights = np.zeros(1 << WEIGHT_BITS, np.float32)

    def batches() -> Iterator[NDArray[np.uint32]]:
        """The slots of real readings, and then of as many that are drawn from elsewhere."""
        order = random.permutation(words)
        for places in np.array_split(order, len(order) // BATCH + 1):
            # In order of their shapes, a neighbour in the batch is a word of the same letter case.
            places = places[run.tokens.shape[places].argsort(kind="stable")]
            real = _draw(run, weights, places, random)
            readings = np.concatenate([real, np.roll(real, 1)])
            token = np.tile(np.arange(len(places)), 2)
            found = run.weight_slots(places, Contest(readings, token, token))
            found[LEXEME_ROWS] *= has_rival[readings]
            yield found

    seen = np.zeros(len(weights), np.int32)
    for found in batches():
        np.add.at(seen, found.ravel(), np.int32(1))
    seen[0] = 0  # where features that are not learned go
    is_learned = seen >= LEAST_SEEN
    gradient, squares = np.zeros_like(weights), np.ones_like(weights)
    for _ in range(PASSES):
        for found in batches():
            error = 1 / (1 + np.exp(-weights.take(found).sum(0)))
            error[: len(error) // 2] -= 1
            live = is_learned.take(found)
            where = found[live]
            np.add.at(gradient, where, np.broadcast_to(error, found.shape)[live])
            step = gradient.take(where)
            squares[where] = size = squares.take(where) + step * step
            weights[where] -= 0.25 * step / np.sqrt(size)
            gradient[where] = 0
    # Each weight that is kept may collide with another feature, so only the telling ones are.
    worth = np.abs(weights) * np.minimum(seen, 400) ** 0.5
    weights[worth.argsort(kind="stable")[:-MOST_WEIGHTS]] = 0
    return weights


def _has_rival(run: Run) -> NDArray[np.bool_]:
    """For each reading, whether its lemma and part of speech often have to win a contest."""
    whole = ~run.forms["has_parts"].astype(bool)
    counts = np.bincount(run.tokens.form, minlength=len(run.forms)) * run.forms["has_rival_lemmas"]
    form = np.arange(len(counts)).repeat(run.forms["count"] * whole)
    lemma, pos = run.readings["lemma"].astype(np.intp), run.readings["tag"] & tags.POS
    lexeme = lemma * len(tags.POS_NAMES) + pos
    chance = np.exp(np.minimum(run.scores, 0))
    doubt = np.clip(np.bincount(form, chance) - 1, 0, 1)[form]
    at_stake = np.bincount(lexeme, counts[form] * np.minimum(chance, doubt) ** 0.5)
    # A stopword's look-alike has to win against the same lemma: yüz, the face.
    starred = [run.cache.lemma_number(x[:-1]) for x in turkish_stopwords() if x.endswith(STAR)]
    return (at_stake[lexeme] >= 2) | np.isin(lemma, starred)


def _draw(
    run: Run, weights: NDArray[np.float32], places: Indices, random: np.random.Generator
) -> Indices:
    """One reading for each place, by its probability under the weights so far."""
    rivals = run.contest(places)
    scores = weights.take(run.weight_slots(places, rivals)).sum(0) * 0.8
    scores += run.scores[rivals.readings] + random.gumbel(size=len(scores))
    is_best = scores == np.maximum.reduceat(scores, rivals.starts)[rivals.token]
    return np.maximum.reduceat(rivals.readings * is_best, rivals.starts)
