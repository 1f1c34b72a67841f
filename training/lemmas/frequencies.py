"""How often each root and each suffix occurs, by expectation maximization on unlabelled words.

A word's count is shared among its readings by their probability, which is then estimated anew from
those shares. Words with one reading anchor the rest.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
from scipy.sparse import csr_matrix

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.compiler.tabulate import UNSEEN_ARC
from turk_tfidf.morphology.compiler.weights import Weights, root_name

from .labelled import FormLabels, label_of
from .model import Model

Counts = Mapping[str, int]

ROUNDS = 12
# How words and names are written (lower case, capitalized, capitals) before their own counts tell.
WORD_SHAPES, NAME_SHAPES = np.array([0.88, 0.1, 0.02]), np.array([0.01, 0.85, 0.14])


def letter_model(headwords: Iterable[str]) -> dict[str, float]:
    """The log probability of each letter of a headword after the two before it."""
    triples = Counter(
        f"^^{word}$"[at : at + 3] for word in headwords for at in range(len(word) + 1)
    )
    pairs: Counter[str] = Counter()
    before: Counter[str] = Counter()
    for triple, count in triples.items():
        pairs[triple[1:]] += count
        before[triple[:2]] += count
        before[triple[1]] += count
    after_one = {pair: count / (before[pair[0]] + 30) for pair, count in pairs.items() if count > 2}
    model = {pair: math.log(share) - 1.5 for pair, share in after_one.items()}
    for triple, count in triples.items():
        if count > 2:
            model[triple] = math.log(
                (count + 10 * after_one[triple[1:]]) / (before[triple[:2]] + 10)
            )
    return {letters: min(round(score, 2), -0.01) for letters, score in model.items()}


class Candidates:
    """The readings of some words, as columns."""

    def __init__(
        self, model: Model, counts: Counts, careless: Counts, weights: Weights, known: FormLabels
    ) -> None:
        self.names = sorted({root_name(stem.lemma, stem.pos) for stem in model.stems})
        self.labels = sorted({arc.label for arcs in model.grammar.arcs for arc in arcs})
        root_numbers = {name: number for number, name in enumerate(self.names)}
        label_numbers = {label: number for number, label in enumerate(self.labels)}
        groups: dict[tuple[str, str | None], int] = {}
        rows, passed, ends = [], [], [0]
        for word in counts:
            written = model.morphology.word_of(word)
            # Edited text seldom loses a letter, and opinions often do.
            repair = math.log(0.002 + 0.3 * careless.get(word, 0) / counts[word])
            for reading in model.morphology.candidates(written):
                # Readings share the count of their word or, if it is labelled, their label's part.
                group = groups.setdefault(
                    (word, label_of(reading, known.get(word, {}))), len(groups)
                )
                root, fixed = len(self.names), reading.score + repair * reading.needs_document
                # What is learned: roots, and the suffixes of dictionary words with no apostrophe.
                if not reading.is_guessed:
                    stem = model.stems[reading.stem]
                    root = root_numbers[root_name(stem.lemma, stem.pos)]
                    fixed -= stem.scores[written.casing] - stem.price
                    for suffix in () if written.ending else reading.suffixes:
                        passed.append(label_numbers[suffix.label])
                        fixed -= weights.suffixes.get(suffix.label, UNSEEN_ARC)
                rows.append((group, root, written.casing, fixed))
                ends.append(len(passed))
        self.group, self.root, self.casing, self.fixed = map(np.array, zip(*rows, strict=True))
        self.passed = csr_matrix(
            (np.ones(len(passed)), passed, ends), (len(rows), len(self.labels))
        )
        self.group_counts = np.array(
            [counts[w] * (known[w].get(label, 0) if w in known else 1) for w, label in groups]
        )


def estimate(
    model: Model, counts: Counts, careless: Counts, weights: Weights, known: FormLabels
) -> None:
    """Update the roots and suffixes of `weights`. `careless` is the opinions' part of `counts`."""
    found = Candidates(model, counts, careless, weights, known)
    group, root, shape, fixed = found.group, found.root, found.casing, found.fixed
    passed, group_counts = found.passed, found.group_counts
    names, labels = np.array(found.names), np.array(found.labels)
    source_of = np.unique([label.partition(">")[0] for label in labels], return_inverse=True)[1]
    is_name = np.char.endswith(names, "PROPN")
    shapes = np.where(is_name[:, None], NAME_SHAPES, WORD_SHAPES)
    suffix_scores = np.array([weights.suffixes.get(label, UNSEEN_ARC) for label in labels])

    # The last row of root scores is for guesses, whose score is all fixed.
    root_scores = np.array([*(weights.roots.get(name, (-14.0,) * 3) for name in names), (0.0,) * 3])
    for _ in range(ROUNDS):
        chance = np.exp(np.maximum(fixed + root_scores[root, shape] + passed @ suffix_scores, -300))
        share = chance / np.bincount(group, chance)[group]
        seen = np.bincount(root * 3 + shape, share * group_counts[group], root_scores.size)
        seen = seen.reshape(-1, 3)[:-1]
        total = seen.sum(1, keepdims=True)
        shape_share = np.maximum((seen + 4 * shapes) / (total + 4), shapes / 5)
        # Or a name would soak up the common word that it is spelled like.
        shape_share[is_name, tags.LOWER] = NAME_SHAPES[tags.LOWER] / 5
        root_scores[:-1] = np.log((total + 0.3) / group_counts.sum() * shape_share)
        # Damped counts, so that a few very frequent words do not set the odds for all.
        used = passed.T @ (share * group_counts[group] ** 0.75) + 0.05
        suffix_scores = np.log(used / (np.bincount(source_of, used)[source_of] + 2))
    is_seen = total[:, 0] >= 0.5
    weights.roots = dict(
        zip(names[is_seen].tolist(), root_scores[:-1][is_seen].round(1).tolist(), strict=True)
    )
    suffix_scores = np.maximum(suffix_scores, UNSEEN_ARC).round(2)
    weights.suffixes = dict(zip(labels.tolist(), suffix_scores.tolist(), strict=True))
