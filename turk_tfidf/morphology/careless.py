# cython: boundscheck=False
"""What a carelessly written word may stand for: çoook, bityor, btrdm, okadar.

All scores and prices are log probabilities.
"""

import re

from . import hashing, slips, tags, word
from .common import CommonWords
from .layout import Bits, Letter
from .word import HIGH_VOWEL, Word

# For a capitalized word, which is likely a name that we do not know.
_IN_A_NAME: float = -4.0
_SHORTEST_IN_A_NAME: int = 7
_SHORTEST_WITH_A_SLIP: int = 4
# A word is not corrected into one that is, with its slip, less likely than this.
_FAR_FETCHED: float = -19.5
_FAR_FETCHED_SHORTHAND: float = -17.5
_FAR_FETCHED_IF_ENGLISH: float = -15.5
_EVERYDAY: float = -8.5
_LAST_VOWEL: float = -5.0
_STRETCHED: float = -1.0
_DOUBLED: float = -4.5
_ENGLISH = re.compile("[wx]|ee|oo|ou|ea|ck|[stp]h|[^aeiou]y$|ing$").search


class Respelling:
    text: str
    price: float

    def __init__(self, text: str, price: float) -> None:
        self.text = text
        self.price = price


def longest_run(text: str) -> int:
    longest = run = 0
    last: Letter = " "
    for letter in text:
        run = run + 1 if letter == last else 1
        longest, last = max(longest, run), letter
    return longest


def _shortened(text: str, least: int, length: int) -> str:
    """Each run of at least so many of one letter gets this length."""
    parts: list[str] = []
    kept: int = 0
    start: int = 0
    for end in range(1, len(text) + 1):
        if end == len(text) or text[end] != text[start]:
            if end - start >= least:
                parts.append(text[kept : start + length])
                kept = end
            start = end
    parts.append(text[kept:])
    return "".join(parts)


def _with_one_last(text: str) -> str:
    return text.rstrip(text[-1:]) + text[-1:]


def is_styled(written: Word) -> bool:
    """Capitals inside a word, and Roman numerals, are meant as they are: beIN, VIII."""
    if written.casing == tags.UPPER:
        return not written.base.strip("IVX")
    return _inner_capital(written.base) > 0


def _inner_capital(text: str) -> int:
    place: int = 0
    for letter in text:
        if place and ("A" <= letter <= "Z" or letter in "ÇĞİÖŞÜ"):
            return place
        place += 1
    return 0


def _may_be_english(written: Word) -> bool:
    """Short words are near one another by chance, and Turkish text has many English ones."""
    text = written.letters.text
    return not written.letters.diacritics and (len(text) <= 5 or _ENGLISH(text) is not None)


def unstretched(written: Word, common: CommonWords) -> list[Respelling]:
    """A word is drawn out for feeling: harikaaaa, çoook, güzell. It may have doubles of its own."""
    text = written.letters.text
    run = longest_run(text)
    if run < 2 or run == len(text):
        return []
    if run > 2:
        doubled = _shortened(text, 3, 2)
        ways = [_shortened(text, 3, 1), doubled, _with_one_last(doubled), _shortened(text, 2, 1)]
        return [Respelling(way, _STRETCHED) for way in dict.fromkeys(ways)]
    # Foreign words and names are full of doubles, but few end in two of one vowel: Bell, Book.
    is_drawn_out: bool = text[-1] == text[-2] and text[-1] in (
        "aeıiuü" if len(text) > 7 else "aıiuü"
    )
    if written.casing != tags.LOWER and not is_drawn_out and not written.letters.diacritics:
        return []
    ways = [way for way in (_with_one_last(text), _shortened(text, 2, 1)) if way != text]
    if not is_drawn_out and _may_be_english(written):
        ways = [way for way in ways if common.score(word.plain_key(way)) > _EVERYDAY]
    return [Respelling(way, _DOUBLED) for way in dict.fromkeys(ways)]


def corrected(written: Word, common: CommonWords) -> list[Respelling]:
    """The likeliest common word that is one slip away, or has just more vowels."""
    text = written.letters.text
    is_name: bool = written.casing != tags.LOWER
    if len(text) < (_SHORTEST_IN_A_NAME if is_name else 3) or not text.isalpha():
        return []
    best = Respelling("", 0.0)
    best_score = _FAR_FETCHED_IF_ENGLISH if _may_be_english(written) else _FAR_FETCHED
    for meant in common.near(text) if len(text) >= _SHORTEST_WITH_A_SLIP else []:
        price = slips.slip_price(text, meant) + (_IN_A_NAME if is_name else 0.0)
        score = price + common.score(word.plain_key(meant))
        if score > best_score:
            best, best_score = Respelling(meant, price), score
    for meant in common.with_consonants(text) if lacks_vowels(text) and not is_name else []:
        price = slips.shorthand_price(text, meant)
        score = price + common.score(word.plain_key(meant))
        if (
            score > (best_score if best.text else _FAR_FETCHED_SHORTHAND)
            and len(meant) > len(text) + 1
        ):
            best, best_score = Respelling(meant, price), score
    return [best] if best.text else []


def with_last_vowel(written: Word) -> list[Respelling]:
    """No word ends in most pairs of consonants, so its last suffix lacks a vowel: aşkm, tamamdr."""
    text = written.letters.text
    if len(text) < 4 or text[-1] not in "mnrz" or text[-2] in "aeıioöuürly":
        return []
    for at in range(len(text) - 3, -1, -1):
        if word.is_vowel(text[at]):
            return [Respelling(text[:-1] + HIGH_VOWEL[text[at : at + 1]] + text[-1], _LAST_VOWEL)]
    return []


def lacks_vowels(text: str) -> bool:
    """No Turkish word begins with two consonants or has three in a row."""
    consonants: int = 1
    for letter in text:
        consonants = 0 if word.is_vowel(letter) else consonants + 1
        if consonants == 3:
            return True
    return False


# Words that are written together

_QUESTIONS = "mI mIyIm mIyIz mIsIn mIsInIz mIydI mIydIm mIydIn mIydIk mIymIş mIymIs mIdIr"
_PARTICLES = frozenset(
    ["da", "de", "ta", "te", "ki", *[x for v in "ıiuü" for x in _QUESTIONS.replace("I", v).split()]]
)
_BEFORE_A_PARTICLE: float = -7.0
_AFTER_A_LEADER: float = -3.5
_ANY_TWO: float = -8.0
_LEAST_FIRST_WORD: float = -10.5
# People write these onto the next word as a habit. Names do begin with the last few: Birkan.
_LEADERS = frozenset({"her", "hiç", "hic", "şu", "su", "çok", "cok", "hiçbir", "hicbir", "pek"})
_LEADERS_OF_NAMES = frozenset({"o", "bu", "bi", "bir", "ne", "en"})
# These follow them as a habit too.
_FOLLOWERS = ("şey", "sey", "zaman", "gün", "an", "kadar")
_LIGHT_VERBS = ("et", "ed", "ol")


class Cut:
    """Where a word may be two, with the price of that. The part that is `known` is in the price."""

    place: int
    price: float
    is_left_known: bool
    # The other part must be no bare noun, or a name would be cut: Enpara, Redmi.
    spares_nouns: bool
    # People have no habit of joining these two.
    is_unusual: bool

    def __init__(self, place: int, price: float, is_left_known: bool, spares_nouns: bool) -> None:
        self.place = place
        self.price = price
        self.is_left_known = is_left_known
        self.spares_nouns = spares_nouns
        self.is_unusual = False


def cuts_of(written: Word, common: CommonWords) -> list[Cut]:
    """Before a particle (gelirmi, olsada, iyiki), or after a common word (okadar, farkettim)."""
    text = written.letters.text
    is_name: bool = written.casing == tags.CAPITALIZED
    # A lost line end leaves a capital inside a word, but in a name that is its style: TürkNet.
    capital = 0 if written.casing == tags.UPPER else _inner_capital(written.base)
    if capital and is_name:
        return []
    cuts: list[Cut] = []
    if not capital and (particle := _start_of_particle(text)):
        cuts.append(Cut(particle, _BEFORE_A_PARTICLE, False, is_name))
    key: Bits = hashing.empty_key()
    place: int = 0
    for letter in text:
        key, place = hashing.extended(key, ord(word.plain(letter))), place + 1
        score = common.score(key)
        if capital:
            if place == capital and place > 2:
                cuts.append(Cut(place, score, True, False))
        elif score > _LEAST_FIRST_WORD and place <= len(text) - 2:
            cut = _cut_after_common_word(text, place, score, is_name)
            if cut is not None:
                cuts.append(cut)
    return cuts


def _start_of_particle(text: str) -> int:
    """Or 0. Its vowel follows the word's, and its d is t only after a voiceless sound."""
    start: int = max(len(text) - 7, 2)
    while start < len(text) and not (text[start] in "dtkm" and text[start:] in _PARTICLES):
        start += 1
    if start >= len(text):
        return 0
    if text[start] == "k":
        return start
    if text[start] == "t" and text[start - 1] not in "çfhkpsşt":
        return 0
    vowel: Letter = text[start + 1]
    for at in range(start - 1, -1, -1):
        last: Letter = text[at]
        if word.is_vowel(last):
            # Without its diacritic, a vowel may be either.
            clashes: bool = (last in "aı" and vowel in "eü") or (last in "eöü" and vowel in "aı")
            return 0 if clashes else start
    return 0


def _cut_after_common_word(text: str, place: int, score: float, is_name: bool) -> Cut | None:
    left = text[:place]
    if left in _LEADERS or left in _LEADERS_OF_NAMES:
        if text.startswith(_FOLLOWERS, place):
            return Cut(place, score, True, False)
        return Cut(place, score + _AFTER_A_LEADER, True, is_name and left not in _LEADERS)
    if place > 2 and text.startswith(_LIGHT_VERBS, place) and len(text) > place + 3:
        return Cut(place, score + _AFTER_A_LEADER, True, True)
    if is_name or place <= 2 or len(text) <= place + 2:
        return None
    cut = Cut(place, score + _ANY_TWO, True, False)
    cut.is_unusual = True
    return cut
