"""Turkish letter case, and the spellings that people use when a letter is not at hand."""

import re
from itertools import groupby, islice
from unicodedata import combining, is_normalized, normalize

_WITHOUT_TURKISH_LETTERS = str.maketrans("çğıöşü", "cgiosu")
_MOST_ACCENTS = 30  # on one letter: the limit of Unicode's stream-safe format
_LONG_RUN = re.compile(rf"[^\w\s]{{{_MOST_ACCENTS},}}")
_EXTRA_DOTS = re.compile("(?<=[iı])\u0307+")

# The letters that a keyboard without Turkish lacks, and the marks that spell them when decomposed.
find_turkish_letter = re.compile(
    "[çğıöşüÇĞİÖŞÜ]|[cCsS]\u0327|[gG]\u0306|I\u0307|[oOuU]\u0308"
).search


def composed(text: str) -> str:
    """Unicode's composed form. Sorting accents takes quadratic time, so long runs are cut short."""
    if len(text) > _MOST_ACCENTS and not is_normalized("NFC", text):
        text = _LONG_RUN.sub(_with_fewer_accents, text)
    return normalize("NFC", text)


def _with_fewer_accents(run: re.Match[str]) -> str:
    groups = groupby(run[0], lambda character: bool(combining(normalize("NFD", character)[0])))
    return "".join(["".join(islice(x, _MOST_ACCENTS if marks else None)) for marks, x in groups])


def casefold(text: str) -> str:
    """Lower-case by the Turkish rule, with no dictionary: İ → i and I → ı.

    >>> casefold("IŞIK İzmir")
    'ışık izmir'
    """
    lower = composed(text).replace("İ", "i").replace("I", "ı").lower()
    # `str.lower` turns İ into i and a combining dot, which stays in text that went through it.
    return _EXTRA_DOTS.sub("", lower) if "\u0307" in lower else lower


def casefold_foreign(word: str) -> str:
    """Lower-case a word that no dictionary knows."""
    return casefold(with_foreign_i(word))


def spellings(word: str) -> tuple[str, str]:
    """Both lower cases of a word, as its I may be Turkish or foreign."""
    return casefold(word), casefold_foreign(word)


def with_foreign_i(word: str) -> str:
    """A word's I is foreign unless the word looks Turkish."""
    return word.replace("I", "İ") if "I" in word and not find_turkish_letter(word) else word


def without_circumflex(lower: str) -> str:
    return lower.replace("â", "a").replace("î", "i").replace("û", "u")


def without_turkish_letters(lower: str) -> str:
    """What a lower-case word looks like when typed on a foreign keyboard."""
    return lower if lower.isascii() else lower.translate(_WITHOUT_TURKISH_LETTERS)


def with_case_of(written: str, lower: str) -> str:
    """Give a lemma the capitals of its written word: ("Kitabı", "kitap") gives "Kitap"."""
    shouts = len(written) > 1 and written.isupper()
    letters = []
    for letter, model in zip(lower, written.ljust(len(lower)), strict=False):
        if letter == "i" and (shouts or model.isupper()):
            letters.append("I" if model == "I" else "İ")
        else:
            letters.append(letter.upper() if shouts or model.isupper() else letter)
    return "".join(letters)
