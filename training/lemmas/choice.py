"""Fit the choice among readings to labelled words: a logistic model on top of the frequencies."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, hstack

from turk_tfidf.morphology.biases import bias_names
from turk_tfidf.morphology.layout import SCORE_PARTS
from turk_tfidf.text.cleaning import clean

from .labelled import right_readings
from .model import Model
from .treebanks import Sentence

# How far each kind of weight may move from zero, as the deviation of its prior.
SPREAD = {"context": 0.3, "bias": 0.45, "source": 0.7, "scale": 3.0}
# What the right part of speech is worth beside the right lemma.
POS_WORTH = 0.15
# The share of labels that nothing here can explain, such as a treebank's slips.
NOISE = 0.05
# This source has rare readings as often as common ones, so it says little of their frequency.
INVENTED = "sentences"
# This one is running text labelled to our own rules, so it has no habits to take up.
NATURAL = ("contexts",)


class Fitted(NamedTuple):
    biases: dict[str, float]
    context: bytes


def fit_choice(
    model: Model, company: NDArray[np.float32], sources: Mapping[str, Sequence[Sentence]]
) -> Fitted:
    """Each source gets biases of its own, which are then dropped: they take up its habits."""
    labelled = [(name, sentence) for name, some in sources.items() for sentence in some]
    run = model.run([sentence.text for _, sentence in labelled])
    every = run.places_of([[word.start for word in s.words] for _, s in labelled])
    words = [(name, word) for name, sentence in labelled for word in sentence.words]

    places, is_right, is_invented, shared, own, has_habits = [], [], [], [], [], []
    for place, (source, word) in zip(every.tolist(), words, strict=True):
        form = run.tokens.form[place]
        if place < 0 or run.forms[form]["count"] == 1:
            continue
        text = clean(run.tokens.forms[form])
        readings, written = run.cache.read(text), model.morphology.word_of(text)
        right, tagged = right_readings(word, readings)
        if any(right) and not all(tagged):
            places.append(place)
            is_right += zip(right, tagged, strict=True)
            is_invented += [source == INVENTED] * len(right)
            for reading in readings:
                shared += (names := bias_names(written, reading))
                own += [f"{source} {name}" for name in names]
                has_habits.append(source not in NATURAL)

    rivals = run.contest(np.array(places))
    found = run.weight_slots(np.array(places), rivals)
    used_slots, in_context = _indicators(found.T)
    used_names, in_biases = _indicators(np.reshape(shared, (len(is_right), -1)))
    _, in_source = _indicators(np.reshape(own, (len(is_right), -1)))
    from_company = company.take(found).sum(0)
    frequency = run.scores[rivals.readings]
    frequency[run.readings["repairs"][rivals.readings] > 0] = -30  # no labelled word needs one
    parts = {
        "context": in_context,
        "bias": in_biases,
        "source": in_source.multiply(np.array(has_habits)[:, None]),
        "scale": csr_matrix(np.column_stack([frequency, from_company, frequency * is_invented])),
    }
    features = hstack([part * SPREAD[name] for name, part in parts.items()], "csr")
    fitted = _maximize(features, np.array(is_right).T, rivals.starts, rivals.token)
    split = np.split(fitted, np.cumsum([part.shape[1] for part in parts.values()])[:-1])
    context, biases, _, scales = (x * SPREAD[name] for name, x in zip(parts, split, strict=True))

    # At run time the frequencies have a weight of one.
    weights = company * scales[1]
    weights[used_slots] += np.where(np.abs(context) > 0.03, context, 0)
    weights = (weights / scales[0] * SCORE_PARTS).round().clip(-127, 127)
    merged = dict(model.biases)
    for name, bias in zip(used_names.tolist(), (biases / scales[0]).tolist(), strict=True):
        if abs(bias) > 0.15:
            merged[name] = round(merged.get(name, 0.0) + bias, 1)
    return Fitted(merged, weights.astype(np.int8).tobytes())


def _indicators(names: NDArray[np.generic]) -> tuple[NDArray[np.generic], csr_matrix]:
    """The distinct names, and a matrix that says which of them each row has."""
    distinct, numbers = np.unique(names.ravel(), return_inverse=True)
    ends = np.arange(len(names) + 1) * names.shape[1]
    return distinct, csr_matrix((np.ones(names.size), numbers, ends))


def _maximize(
    features: csr_matrix,
    is_right: NDArray[np.bool_],
    starts: NDArray[np.intp],
    token: NDArray[np.intp],
) -> NDArray[np.float64]:
    """The weights under which the right readings are likeliest, with a standard normal prior."""

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = features @ weights
        chance = np.exp(scores - np.maximum.reduceat(scores, starts)[token]) + 1e-300
        chance /= np.add.reduceat(chance, starts)[token]
        value, error = weights @ weights / 2, np.zeros(len(chance))
        for worth, flags in zip((1, POS_WORTH), is_right, strict=True):
            right = np.add.reduceat(chance * flags, starts)
            value -= worth * np.log(right + NOISE).sum()
            error += worth * chance * (right[token] - flags) / (right[token] + NOISE)
        return value, features.T @ error + weights

    start = np.zeros(features.shape[1])
    start[-3:-1] = 0.2
    result = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200})
    return np.asarray(result.x)
