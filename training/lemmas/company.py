"""What company each reading keeps, from the unlabelled news.

Noise-contrastive estimation: weights learn to tell the reading that stands in a place from one
drawn from elsewhere. Their sum then says how much likelier the place makes a reading, which is just
what must be added to its frequency. Words with one reading teach those with several.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.choice import Contest, contest, weight_slots
from turk_tfidf.morphology.features import WEIGHT_BITS
from turk_tfidf.morphology.forms import NUMBER_LOOK, RIVAL_TERMS, SCORE_UNIT, Columns
from turk_tfidf.scoring.ragged import Indices

from .model import Model

PASSES = 4
BATCH = 8192
LEAST_SEEN = 6
MOST_WEIGHTS = 250_000
LEXEME_ROWS = slice(10, 15)


def learn_company(model: Model, texts: Sequence[str], seed: int) -> NDArray[np.float32]:
    """A weight for each slot, in log odds."""
    random = np.random.default_rng(seed)
    table, block = model.run(texts)
    columns = table.columns
    words = (block.look < NUMBER_LOOK).nonzero()[0]
    has_rival = _has_rival(columns, block.form)
    weights = np.zeros(1 << WEIGHT_BITS, np.float32)

    def batches() -> Iterator[NDArray[np.uint32]]:
        """The slots of real readings, and then of as many that are drawn from elsewhere."""
        order = random.permutation(words)
        for places in np.array_split(order, len(order) // BATCH):
            # In order of their looks, a neighbour in the batch is a word of the same letter case.
            places = places[block.look[places].argsort(kind="stable")]
            real = _draw(columns, weights, block.form, places, random)
            readings = np.concatenate([real, np.roll(real, 1)])
            token = np.tile(np.arange(len(places)), 2)
            found = weight_slots(columns, block.form, places, Contest(readings, token, token))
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


def _has_rival(columns: Columns, forms: Indices) -> NDArray[np.bool_]:
    """For each reading, whether its lemma and part of speech often have to win a contest."""
    counts = np.bincount(forms, minlength=len(columns.look)) * (columns.rivalry == RIVAL_TERMS)
    form = np.arange(len(counts)).repeat(np.diff(columns.first))
    lexeme = columns.lemma.astype(np.intp) * 16 + (columns.tag & tags.POS)
    chance = np.exp(np.minimum(columns.score, 0) * SCORE_UNIT)
    doubt = np.minimum(np.bincount(form, chance) - 1, 1)[form]
    at_stake = np.bincount(lexeme, counts[form] * np.minimum(chance, doubt) ** 0.5)
    result: NDArray[np.bool_] = at_stake[lexeme] >= 2
    return result


def _draw(
    columns: Columns, weights: NDArray[np.float32], forms: Indices, places: Indices, random: Any
) -> Indices:
    """One reading for each place, by its probability under the weights so far."""
    rivals = contest(columns, forms[places])
    scores = weights.take(weight_slots(columns, forms, places, rivals)).sum(0) * 0.8
    scores += columns.score[rivals.readings] * SCORE_UNIT + random.gumbel(size=len(scores))
    scores[columns.tag[rivals.readings] >= tags.REPAIRED] = -99
    is_best = scores == np.maximum.reduceat(scores, rivals.starts)[rivals.token]
    drawn: Indices = np.maximum.reduceat(rivals.readings * is_best, rivals.starts)
    return drawn
