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
from turk_tfidf.morphology.assembly import Grammar, Weights, root_name
from turk_tfidf.morphology.automaton import UNSEEN_ARC
from turk_tfidf.morphology.lexicon import stem_key
from turk_tfidf.morphology.unknown import Guesser, letter_triples
from turk_tfidf.morphology.words import WordReader, shape_of

from .labelled import FormLabels, label_of

ROUNDS = 12
# How words and names are written (lower case, capitalized, capitals) before their own counts tell.
WORD_SHAPES, NAME_SHAPES = np.array([0.88, 0.1, 0.02]), np.array([0.01, 0.85, 0.14])


def reader_for(grammar: Grammar, weights: Weights, *, unseen_names: bool = True) -> WordReader:
    lexicon = grammar.lexicon(grammar.stems(weights, unseen_names=unseen_names), weights)
    return WordReader(lexicon, Guesser(lexicon, grammar.patterns, weights.letters), weights.biases)


def letter_model(headwords: Iterable[str]) -> dict[str, float]:
    """The log probability of each letter of a headword after the two before it."""
    triples = Counter(triple for word in headwords for triple in letter_triples(word + "$"))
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


def estimate(
    reader: WordReader, words: Mapping[str, int], weights: Weights, known: FormLabels
) -> None:
    """Update the roots and suffixes of `weights`."""
    roots: dict[str, int] = {}
    labels: dict[str, int] = {}
    rows, passed, ends = [], [], [0]
    # Readings share the count of their word or, if it is labelled, their label's part of it.
    groups: dict[tuple[str, str | None], int] = {}
    for word in words:
        readings = reader.candidates(word)
        shares = known.get(word, {})
        base, suffix = reader.split_suffixes(word)
        shape = shape_of(base)
        for reading in readings:
            score, _, tag, _, stem, arcs = reading
            number = groups.setdefault((word, label_of(reading, shares)), len(groups))
            root = -1
            if stem and not tag & tags.GUESSED:
                root = roots.setdefault(root_name(stem.lemma, stem.tag), len(roots))
                # What remains of the score is the part that is not learned here.
                alike = reader.lexicon.stems(stem_key(stem.surface))
                score -= max(other.scores[shape] for other in alike if other[:3] == stem[:3])
                for _, label in () if suffix else arcs:
                    passed.append(labels.setdefault(label, len(labels)))
                    score -= weights.suffixes.get(label, UNSEEN_ARC)
            rows.append((number, root, shape, score - 6 * bool(tag & tags.REPAIRED)))
            ends.append(len(passed))
    word_of, root_of, shape_of_row = np.array([row[:3] for row in rows]).T
    fixed = np.array([row[3] for row in rows])
    arcs_of = csr_matrix((np.ones(len(passed)), passed, ends), (len(rows), len(labels)))
    counts = np.array(
        [words[w] * known[w].get(name or "", 0) if w in known else words[w] for w, name in groups],
        float,
    )
    source_of = np.unique([label.partition(">")[0] for label in labels], return_inverse=True)[1]
    is_name = np.array([name.endswith("PROPN") for name in roots])
    shapes = np.where(is_name[:, None], NAME_SHAPES, WORD_SHAPES)

    # The last row of root scores is for guesses, whose score is all fixed.
    root_scores = np.array([*(weights.roots.get(name, (-12.0,) * 3) for name in roots), (0.0,) * 3])
    suffix_scores = np.array([weights.suffixes.get(label, -4.0) for label in labels])
    for _ in range(ROUNDS):
        chance = np.exp(
            np.maximum(fixed + root_scores[root_of, shape_of_row] + arcs_of @ suffix_scores, -300)
        )
        share = chance / np.bincount(word_of, chance)[word_of]
        seen = np.zeros_like(root_scores)
        np.add.at(seen, (root_of, shape_of_row), share * counts[word_of])
        seen = seen[:-1]
        total = seen.sum(1, keepdims=True)
        shape_share = np.maximum((seen + 4 * shapes) / (total + 4), shapes / 5)
        # Or a name would soak up the common word that it is spelled like.
        shape_share[is_name, tags.LOWER] = NAME_SHAPES[tags.LOWER] / 5
        root_scores[:-1] = np.log((total + 0.3) / counts.sum() * shape_share)
        # Damped counts, so that a few very frequent words do not set the odds for all.
        used = arcs_of.T @ (share * counts[word_of] ** 0.75) + 0.05
        suffix_scores = np.log(used / (np.bincount(source_of, used)[source_of] + 2))
    weights.roots = {
        name: scores
        for name, scores, count in zip(
            roots, root_scores.round(1).tolist(), total[:, 0], strict=False
        )
        if count >= 0.5
    }
    weights.suffixes = dict(
        zip(labels, np.maximum(suffix_scores, UNSEEN_ARC).round(2).tolist(), strict=True)
    )
