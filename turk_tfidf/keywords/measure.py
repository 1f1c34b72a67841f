"""How well keywords match an article's own tags."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..analysis.analyzer import default_analyzer
from ..names.finder import lemma_groups
from ..text.casing import casefold, without_circumflex
from ..text.cleaning import clean


@lru_cache(100_000)
def match_key(phrase: str) -> str:
    """The first five letters of each word, in lower case and up to any apostrophe."""
    plain = without_circumflex(casefold(clean(phrase))).replace("ı", "i")
    return " ".join(word.partition("'")[0][:5] for word in plain.split())


@lru_cache(100_000)
def without_office(phrase: str) -> str:
    """ "Dışişleri Bakanı Hakan Fidan" gives "Hakan Fidan"."""
    if " " not in phrase or phrase.islower():
        return phrase
    words = default_analyzer().tokens(phrase)
    titles = [at for at, word in enumerate(words[:-1]) if lemma_groups().get(word.lemma) == "title"]
    name = words[titles[-1] + 1 :] if titles else []
    is_person = name and all(word.text[0].isupper() for word in (name[0], name[-1]))
    # Not Öğretmen Bilgi Servisi, or Şehitler Köprüsü.
    if is_person and "Person[psor]" not in name[-1].features and len(name) <= 4:
        return phrase[name[0].start :]
    return phrase


def f1(phrases: Iterable[str], tags: Iterable[str], top: int = 5) -> float:
    """2 × hits ÷ (top + tags), for the first `top` distinct phrases, without offices."""
    found = list(dict.fromkeys(map(match_key, map(without_office, phrases))))[:top]
    wanted = set(map(match_key, map(without_office, tags)))
    return 2 * len(wanted.intersection(found)) / (top + len(wanted))


def mean_f1(phrases: Sequence[Iterable[str]], tags: Sequence[Iterable[str]]) -> float:
    """F1@5 as a percentage, averaged over documents."""
    return 100 * sum(map(f1, phrases, tags)) / len(tags)
