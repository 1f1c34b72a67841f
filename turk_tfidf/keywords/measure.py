"""How well keywords match an article's own tags."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..text.casing import casefold, without_circumflex
from ..text.cleaning import clean


@lru_cache(100_000)
def match_key(phrase: str) -> str:
    """The first five letters of each word, in lower case and up to any apostrophe."""
    plain = without_circumflex(casefold(clean(phrase))).replace("ı", "i")
    return " ".join(word.partition("'")[0][:5] for word in plain.split())


def f1(phrases: Iterable[str], tags: Iterable[str], top: int = 5) -> float:
    """2 × hits ÷ (top + tags), for the first `top` distinct phrases."""
    found = list(dict.fromkeys(map(match_key, phrases)))[:top]
    wanted = set(map(match_key, tags))
    return 2 * len(wanted.intersection(found)) / (top + len(wanted))


def mean_f1(phrases: Sequence[Iterable[str]], tags: Sequence[Iterable[str]]) -> float:
    """F1@5 as a percentage, averaged over documents."""
    return 100 * sum(map(f1, phrases, tags)) / len(tags)
