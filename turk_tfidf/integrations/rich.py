"""What `features="rich"` adds to a text's terms and their pairs: cues of tone, and letters.

Each name has its kind before it: "tone=good", "letters=guze".
"""

import tomllib
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack

from ..analysis.annotation import Annotation
from ..analysis.encoded import EncodedTerms
from ..analysis.terms import negated
from ..data import PACKAGE
from ..morphology import tags
from ..scoring.counts import Counts, count_terms, tally
from ..scoring.ragged import owners
from ..scoring.weighting import Norm
from ..text.casing import casefold, without_turkish_letters
from ..text.cleaning import clean

LETTERS = "letters="
_RUN_OF_LETTERS = 4
# "Güzel değil" and "pişman olmadım": these turn the tone of the two tokens before them.
_DENIALS = frozenset({"değil", "yok", "etmemek", "olmamak", "kalmamak", "yaşamamak", "çıkmamak"})
_CUES = ["tone=good", "tone=bad", "negated=yes", "mark=!", "mark=?", "mark=..."]


@cache
def _tones() -> dict[str, int]:
    listed = tomllib.loads((PACKAGE / "data" / "tones.toml").read_text(encoding="utf-8"))
    tones = dict.fromkeys(listed["good"].split(), 1) | dict.fromkeys(listed["bad"].split(), -1)
    return {negated(lemma): -tone for lemma, tone in tones.items()} | tones


def with_rich_features(terms: Counts, tokens: Annotation) -> Counts:
    letters, names = _letters(tokens)
    matrix = hstack([terms.matrix.tocsr(), _cues(tokens), letters], "csr")
    counts = Counts.named(matrix, [*terms.vocabulary, *_CUES, *names])
    return counts.select(np.flatnonzero(counts.df))


def _cues(tokens: Annotation) -> csr_matrix:
    used, lemma = np.unique(tokens.lemma, return_inverse=True)
    lemmas = [tokens.lemmas[number] for number in used.tolist()]
    tone = np.array([_tones().get(name, 0) for name in lemmas], int)[lemma]
    denies = np.array([name in _DENIALS for name in lemmas], bool)[lemma]
    # A mark ends a denial's reach, and one closes each document.
    is_denied = np.roll(denies, -1) & tokens.is_word
    is_denied |= np.roll(is_denied, -1) & tokens.is_word
    tone[is_denied] *= -1
    marks = np.full(len(tokens.form), "", object)
    for at in np.flatnonzero(tokens.shape == tags.SENTENCE_END_SHAPE).tolist():
        marks[at] = tokens.forms[tokens.form[at]][:2]
    is_negated = denies | (tokens.tag & tags.NEGATIVE > 0)
    cues = [tone > 0, tone < 0, is_negated, marks == "!", marks == "?", marks == ".."]
    token, cue = np.nonzero(np.column_stack(cues))
    return tally(cue, token.searchsorted(tokens.offsets), len(_CUES)).tocsr()


def _letters(tokens: Annotation) -> tuple[csr_matrix, list[str]]:
    """Runs of plain letters outlast slips and show suffixes. Each distinct word is cut once."""
    at = np.flatnonzero(tokens.is_word)
    used, form = np.unique(tokens.form[at], return_inverse=True)
    words = [
        f" {without_turkish_letters(casefold(clean(tokens.forms[n])))} " for n in used.tolist()
    ]
    runs = EncodedTerms.from_lists(
        [word[start : start + _RUN_OF_LETTERS] for start in range(len(word) - _RUN_OF_LETTERS + 1)]
        for word in words
    )
    in_documents = tally(form, at.searchsorted(tokens.offsets), len(words)).tocsr()
    return in_documents @ count_terms(runs).tocsr(), [LETTERS + run for run in runs.vocabulary]


def balanced(weights: csr_matrix, is_letters: NDArray[np.bool_], norm: Norm) -> csr_matrix:
    """Letters are many and would drown the rest, so each of the two gets half of a row's norm."""
    power = 1 if norm == "l1" else 2
    row = owners(weights.indptr).astype(np.intp)
    half = 2 * row + is_letters[weights.indices]
    sizes = np.bincount(half, np.abs(weights.data) ** power, 2 * weights.shape[0])
    halves = np.count_nonzero(sizes.reshape(-1, 2), axis=1)
    weights.data /= np.maximum(sizes[half] * halves[row], 1e-300) ** (1 / power)
    return weights
