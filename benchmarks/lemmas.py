"""Lemma accuracy beside simplemma: python -m benchmarks.lemmas DATA_FOLDER

The shipped weights have seen every treebank, so they are not scored. For each treebank the choice
is fitted anew on the others, and scored on every second sentence: the half whose errors are not
read when the dictionaries are corrected.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import simplemma

from training.lemmas import learn_without_treebanks
from training.lemmas.choice import Fitted, fit_choice
from training.lemmas.model import Model
from training.lemmas.treebanks import Sentence, read_treebanks, same_lemma
from turk_tfidf import casefold
from turk_tfidf.morphology import tags
from turk_tfidf.morphology.compiler.grammar import Grammar
from turk_tfidf.morphology.compiler.weights import Weights


def our_lemmas(model: Model, choice: Fitted, sentences: Sequence[Sentence]) -> list[str]:
    run = model.changed(*choice).run([sentence.text for sentence in sentences])
    places = run.places_of([[word.start for word in s.words] for s in sentences])
    return [run.tokens.lemmas[run.tokens.lemma[place]] if place >= 0 else "" for place in places]


def simplemma_lemmas(sentences: Sequence[Sentence]) -> list[str]:
    words = [word.text.replace("’", "'") for sentence in sentences for word in sentence.words]
    return [simplemma.lemmatize(casefold(word).partition("'")[0], lang="tr") for word in words]


def accuracy(lemmas: list[str], sentences: Sequence[Sentence]) -> float:
    right = [word.lemma for sentence in sentences for word in sentence.words]
    return 100 * mean(map(same_lemma, lemmas, right))


def kept_derivations(model: Model, lemmas: list[str], sentences: Sequence[Sentence]) -> float:
    """The share of words whose lemma is ours with a derivation stripped: değişmek, açıklamak."""
    right = [word.lemma for sentence in sentences for word in sentence.words]
    wrong = [pair for pair in zip(lemmas, right, strict=True) if not same_lemma(*pair)]
    derived = [
        any(
            not r.is_guessed
            and same_lemma(model.stems[r.stem].lemma, theirs)
            and (r.lemma == ours or r.tag() == tags.VERB | tags.VERBAL_NOUN)
            for r in model.candidates(ours)
        )
        for ours, theirs in wrong
    ]
    return 100 * sum(derived) / len(lemmas)


def main(data: Path) -> None:
    treebanks = read_treebanks(data)
    model, company, sources = learn_without_treebanks(Grammar.compile(), Weights.load(), data)
    print("| Treebank | Words | turk_tfidf | simplemma | Our misses that keep a derivation |")
    print("|---|---|---|---|---|")
    rows = []
    for name, sentences in treebanks.items():
        others = {other: some for other, some in treebanks.items() if other != name}
        scored = sentences[1::2]
        ours = our_lemmas(model, fit_choice(model, company, sources | others), scored)
        theirs = simplemma_lemmas(scored)
        rows.append(
            (
                accuracy(ours, scored),
                accuracy(theirs, scored),
                kept_derivations(model, ours, scored),
            )
        )
        print(f"| {name} | {len(ours):,} |", *(f"{figure:.1f} |" for figure in rows[-1]))
    print("| mean | |", *(f"{mean(column):.1f} |" for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
