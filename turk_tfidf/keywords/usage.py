"""What keywords know of words and phrases: listed classes, and habits counted in other texts."""

import tomllib
from functools import cache
from typing import NamedTuple

from ..data import PACKAGE
from ..names import tables
from ..names.tokens import Lookup

DATA = PACKAGE / "data" / "keywords"


class Usage(NamedTuple):
    """training/keywords says what each column counts."""

    # How unlabelled news uses each word, and each phrase.
    words: Lookup
    phrases: Lookup
    # How often a phrase was made a tag, of the tagged texts that had it.
    tags: Lookup


def shipped_usage() -> Usage:
    return Usage._make(tables.shipped(DATA / f"{name}.table") for name in Usage._fields)


@cache
def word_lists() -> dict[str, str]:
    return tomllib.loads((DATA / "word_classes.toml").read_text(encoding="utf-8"))


@cache
def word_groups() -> dict[str, str]:
    """The class of each listed lemma."""
    groups = ("weak", "empty", "faint", "bound", "locality", "oblique", "relational", "never")
    return {lemma: group for group in groups for lemma in word_lists()[group].split()}


@cache
def listed_pairs(name: str) -> dict[str, set[str]]:
    """For each first word of a list of pairs, its second words."""
    pairs: dict[str, set[str]] = {}
    for entry in word_lists()[name].split(","):
        first, *seconds = entry.split()
        pairs.setdefault(first, set()).update(seconds)
    return pairs
