"""A written word, taken apart: its letters, its casing, and the suffixes after its apostrophe.

A letter is a plain letter, as typed on a foreign keyboard, and perhaps a diacritic: ş is s with
one, and so is ı of i. Stems and suffixes are matched by plain letters, so the walk that reads
öğrenci also finds what "ogrenci" was meant to be.
"""

from ..text.casing import casefold, without_circumflex
from . import hashing, layout, tags
from .layout import Bits, Letter

# The I of a suffix, by the vowel before it.
HIGH_VOWEL = dict(zip("aıeiouöü", "ııiiuuüü", strict=True))

_WITH_DIACRITIC = dict(zip("cgiosu", "çğıöşü", strict=True))
_FIRST_BIT: Bits = 1


def is_vowel(letter: Letter) -> bool:
    return letter in "aeıioöuü"


def plain(letter: Letter) -> Letter:
    if letter < "ç":
        return letter
    if letter == "ı":
        return "i"
    if letter == "ü":
        return "u"
    if letter == "ş":
        return "s"
    if letter == "ç":
        return "c"
    if letter == "ğ":
        return "g"
    if letter == "ö":
        return "o"
    return letter


def plain_number(letter: Letter) -> int:
    """1 to 26 for a to z, with or without a diacritic."""
    letter = plain(letter)
    return ord(letter) - ord("a") + 1 if "a" <= letter <= "z" else layout.PLAIN_LETTERS - 1


def plain_key(lower: str) -> Bits:
    key: Bits = hashing.empty_key()
    for letter in lower:
        key = hashing.extended(key, ord(plain(letter)))
    return key


def bit(place: int) -> Bits:
    return _FIRST_BIT << place


def casing_of(text: str) -> int:
    if text and text[0].islower():
        return tags.LOWER
    if len(text) > 1 and not text[1].islower() and text.isupper():
        return tags.UPPER
    return tags.CAPITALIZED


def shape_of(text: str) -> int:
    if "'" in text:
        return casing_of(text.partition("'")[0]) + tags.LOWER_WITH_APOSTROPHE
    return casing_of(text)


class Letters:  # in no cycle
    """A string in lower case and without circumflexes. A very long one counts as empty."""

    text: str
    plain_key: Bits
    # A bit for each place that has a diacritic, for each capital I, and for each ı.
    diacritics: Bits
    capital_i: Bits
    dotless: Bits
    has_circumflex: bool

    def __init__(self) -> None:
        self.text = ""
        self.plain_key = hashing.empty_key()
        self.diacritics = self.capital_i = self.dotless = 0
        self.has_circumflex = False

    def spelled(self, length: int, diacritics: Bits) -> str:
        """The first letters, with these diacritics."""
        if (diacritics ^ self.diacritics) & (bit(length) - 1) == 0:
            return self.text[:length]
        spelled: list[str] = []
        for at in range(length):
            letter = plain(self.text[at])
            spelled.append(_WITH_DIACRITIC.get(letter, letter) if diacritics & bit(at) else letter)
        return "".join(spelled)


def letters_of(written: str) -> Letters:
    letters = Letters()
    if len(written) > layout.LONGEST_WORD:
        return letters
    has_capital = has_capital_i = is_foreign = False
    place: Bits = _FIRST_BIT
    for letter in written:
        if letter == "I":
            letters.capital_i |= place
        place *= 2
        if "a" <= letter <= "z" or letter in "çğıöşü":
            continue
        if letter in "Iİ":
            has_capital_i = True
        elif "A" <= letter <= "Z" or letter in "ÇĞÖŞÜ":
            has_capital = True
        elif letter > "z":
            is_foreign = True
    text: str = written
    if has_capital_i:
        text = text.replace("I", "i").replace("İ", "i")
    if is_foreign:
        lower = casefold(text)[: layout.LONGEST_WORD]
        text = without_circumflex(lower)
        letters.has_circumflex = text != lower
    elif has_capital:
        text = text.lower()
    letters.text = text
    letters.plain_key = plain_key(text)
    place = _FIRST_BIT
    for letter in text:
        if letter in "çğıöşü":
            letters.diacritics |= place
            if letter == "ı":
                letters.dotless |= place
        place *= 2
    return letters


class Ending:
    """The suffixes after a name's or a number's apostrophe, and what they mean."""

    text: str
    is_known: bool  # as a chain of suffixes
    tag: int
    label: str  # of its last suffix
    may_follow_possessive: bool
    proves_possessive: bool


class Word:  # in no cycle
    """Şadi'nin is the base Şadi with the ending nin. Most words have no ending."""

    base: str
    ending: Ending | None
    casing: int
    # Of the base, without a hyphen or an apostrophe inside it: Covid-19, O'Neill.
    letters: Letters
    has_inner_mark: bool

    def __init__(self, base: str, ending: Ending | None) -> None:
        self.base = base
        self.ending = ending
        self.casing = casing_of(self.base)
        self.has_inner_mark = False
        for letter in self.base:
            if letter in "-'":
                self.has_inner_mark = True
        bare = self.base.replace("-", "").replace("'", "") if self.has_inner_mark else self.base
        self.letters = letters_of(bare)
