"""How well names are found, and how fast beside YAKE's keywords.

    python -m benchmarks.names DATA_FOLDER [--part dev] [--only quality speed]

The shipped tagger has learned from none of the texts that it is scored on. Its features and rules
were chosen with the errors of the "dev" articles in view, and of half of the held-out
sentences, but never those of "test".
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

import turk_tfidf as tt
from training.articles import labelled
from training.names.sources import milliyet
from turk_tfidf.keywords.measure import match_key

from .yake_race import race

PARTS = ("quality", "speed")
KINDS = ("person", "place", "organization")


def mention_outcomes(sentence):
    """A mention is right with the right words and kind. Its suffixes do not count."""

    def bare(start, end, kind):
        *words, last = sentence.text[start:end].split(" ")
        return start, " ".join([*words, last.partition("'")[0].rstrip(".")]), kind

    wanted = {bare(*span) for span in sentence.spans}
    found = {bare(*span, e.kind) for e in tt.entities(sentence.text) for span in e.spans}
    for mention in found | wanted:
        outcome = "missed" if mention not in found else "right" if mention in wanted else "wrong"
        yield mention[2], outcome, mention[1]


def entity_outcomes(article):
    """Any form of a name will do, but a second entity for the same name is wrong."""
    wanted = [(kind, forms, set(map(match_key, forms))) for kind, forms in article["names"]]
    for name, kind, _ in tt.entities(article["text"], article["title"]):
        hit = next((it for it in wanted if it[0] == kind and match_key(name) in it[2]), None)
        yield kind, "right" if hit else "wrong", name
        if hit:
            wanted.remove(hit)
    for kind, forms, _ in wanted:
        yield kind, "missed", forms[0]


def print_scores(name, outcomes):
    counts = Counter((kind, outcome) for some in outcomes for kind, outcome, _ in some)

    def f1(*kinds):
        right, wrong, missed = (
            sum(counts[kind, outcome] for kind in kinds) for outcome in ("right", "wrong", "missed")
        )
        return 200 * right / max(2 * right + wrong + missed, 1)

    print(f"{name:<36}", *(f"{score:>13.1f}" for score in (f1(*KINDS), *map(f1, KINDS))))


def quality(data, part):
    print(f"{'F1':<36}", *(f"{kind:>13}" for kind in ("all three", *KINDS)))
    print_scores(
        "Milliyet, held-out sentences", map(mention_outcomes, milliyet(data, held_out=True))
    )
    print_scores(f"Recent articles, {part}", map(entity_outcomes, labelled(data, part)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    if "quality" in args.only:
        quality(args.data, args.part)
    if "speed" in args.only:
        race(args.data, "entities", "entities")


if __name__ == "__main__":
    main()
