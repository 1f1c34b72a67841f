"""How often each root and each suffix occurs, by expectation maximization on unlabelled words.

A word's count is shared among its readings by their probability, which is then estimated anew from
those shares. Words with one reading anchor the rest.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.assembly import AGAINST_HARMONY, Weights, root_name
from turk_tfidf.morphology.automaton import LOOSE
from turk_tfidf.morphology.readings import GUESS, Readings
from turk_tfidf.morphology.tabulate import UNSEEN_ARC, numbered_arcs
from turk_tfidf.morphology.words import shape_of

from .labelled import FormLabels, label_of
from .model import Model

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


def estimate(model: Model, counts: Mapping[str, int], weights: Weights, known: FormLabels) -> None:
    """Update the roots and suffixes of `weights`."""
    words = list(counts)
    found = model.reader.candidates(words)
    bases, suffixes = zip(*map(model.reader.suffixes.split, words), strict=True)
    shape = np.array(list(map(shape_of, bases)))[found.word]
    group, group_counts = _groups(found, words, counts, known)

    names, root_of_stem = np.unique(
        [root_name(s.lemma, s.tag) for s in model.stems], return_inverse=True
    )
    labels, label_of_arc = np.unique(
        [a.label for a in numbered_arcs(model.grammar.arcs)], return_inverse=True
    )
    source_of = np.unique([label.partition(">")[0] for label in labels], return_inverse=True)[1]
    is_name = np.char.endswith(names, "PROPN")
    shapes = np.where(is_name[:, None], NAME_SHAPES, WORD_SHAPES)

    # What is learned here: roots, and the suffixes of dictionary words without an apostrophe.
    is_root = found.stem != GUESS
    root = np.where(is_root, root_of_stem[found.stem], len(names))
    arcs = found.arcs * (is_root & ~np.array(list(map(bool, suffixes)))[found.word])[:, None]
    rows, steps = arcs.nonzero()
    passed = csr_matrix(
        (np.ones(len(rows)), (rows, label_of_arc[arcs[rows, steps]])), (len(arcs), len(labels))
    )
    stems = model.reader.lexicon.stems
    is_loose = stems.state[found.stem] == model.grammar.starts[LOOSE]
    suffix_scores = np.array([weights.suffixes.get(label, UNSEEN_ARC) for label in labels])
    fixed = found.score - is_root * (stems.scores[found.stem, shape] - is_loose * AGAINST_HARMONY)
    fixed -= passed @ suffix_scores + 6 * (found.tag >= tags.REPAIRED)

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


def _groups(
    found: Readings, words: list[str], counts: Mapping[str, int], known: FormLabels
) -> tuple[Any, Any]:
    """Readings share the count of their word or, if it is labelled, their label's part of it."""
    group, sizes = found.word.copy(), list(map(float, counts.values()))
    numbers: dict[tuple[str, str | None], int] = {}
    for row in np.array([word in known for word in words])[found.word].nonzero()[0].tolist():
        word = words[found.word[row]]
        label = label_of(found.lemma[row], found.tag[row], known[word])
        if (word, label) not in numbers:
            numbers[word, label] = len(sizes)
            sizes.append(counts[word] * known[word].get(label or "", 0))
            sizes[found.word[row]] = 0
        group[row] = numbers[word, label]
    return group, np.array(sizes)
