"""Clear lemma errors beside simplemma: python -m benchmarks.errors DATA_FOLDER [--show]

Each word of the samples in labels/ has every lemma that can be defended in its sentence, and any
other is a clear error. The labels are model-labelled, with no system's output in view, on records
that training leaves out. Errors are read on `opinions-dev` alone.
"""

import argparse
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import simplemma

import turk_tfidf as tt
from training.lemmas.treebanks import same_lemma
from training.sources import read_records

LABELS = Path(__file__).parent / "labels"
NO_WORD = "-"


def labelled_texts(data, sample):
    """Each text with its words: their start, their end and their lemmas."""
    records, words = cache(lambda name: read_records(data, name)), defaultdict(list)
    for line in (LABELS / f"{sample}.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        name, number, start, length, lemmas = line.split("\t")
        words[name, int(number)].append((int(start), int(start) + int(length), lemmas.split()))
    return [(records(name)[number]["text"], some) for (name, number), some in words.items()]


def ours(text, words):
    """Of a word that we split, the first part counts."""
    tokens = tt.tokens(text)
    for start, end, _ in words:
        yield next((t.lemma for t in tokens if t.start < end and start < t.end), NO_WORD)


def theirs(text, words):
    for start, end, _ in words:
        word = tt.casefold(text[start:end]).replace("’", "'").partition("'")[0]
        yield simplemma.lemmatize(word, lang="tr")


def errors(texts, lemmatize):
    return [
        (text[start:end], lemma, right)
        for text, words in texts
        for (start, end, right), lemma in zip(words, lemmatize(text, words), strict=True)
        if not any(same_lemma(lemma, other) for other in right)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", action="store_true", help="list our errors on opinions-dev")
    args = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    if args.show:
        found = errors(labelled_texts(args.data, "opinions-dev"), ours)
        print(
            *(f"{word}: {lemma}, not {'/'.join(right)}" for word, lemma, right in found), sep="\n"
        )
        print(len(found))
        return
    print("| Sample | Words | turk_tfidf | simplemma |\n|---|---|---|---|")
    for sample in ("news-test", "opinions-test", "opinions-dev"):
        texts = labelled_texts(args.data, sample)
        size = sum(len(words) for _, words in texts)
        shares = (f"{100 * len(errors(texts, system)) / size:.2f}% |" for system in (ours, theirs))
        print(f"| {sample} | {size:,} |", *shares)


if __name__ == "__main__":
    main()
