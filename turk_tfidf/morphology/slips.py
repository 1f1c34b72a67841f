"""How likely a writer is to type one word for another, as a log probability."""

from . import word
from .layout import Letter

_IMPOSSIBLE: float = -1000.0
_WRONG_DIACRITIC: float = -4.0  # çoçuk
_HALVED_LETTER: float = -4.0  # teşekür
_DOUBLED_LETTER: float = -5.0  # hakklı
_DROPPED_VOWEL: float = -5.5  # bityor
_DROPPED_CONSONANT: float = -7.0
_SWAPPED_LETTERS: float = -7.0  # flim
_LIKE_LETTER: float = -7.5  # one that sounds alike or is the next key: şarz, kargp
_STRAY_LETTER: float = -8.0  # beside the key before or after it
_ANY_LETTER: float = -11.0
_AT_THE_START: float = -3.0  # people seldom miss a word's first letter
_MORE_VOWELS: float = -1.5  # after the first that is dropped: btrdm

_KEYBOARD = ("qwertyuıopğü", "asdfghjklşi", "zxcvbnmöç")
_SOUND_ALIKE = "sz şj jz td kg kq gq pb vf vw ğy ğh cj mn ae ei ıi ıa ıu iü ou öü"
_LIKE = frozenset(
    [*_SOUND_ALIKE.split(), *[row[at : at + 2] for row in _KEYBOARD for at in range(len(row) - 1)]]
)


def _are_alike(one: str, other: str) -> bool:
    return one + other in _LIKE or other + one in _LIKE


def slip_price(typed: str, meant: str) -> float:
    """For one slip. Turkish letters that were left out count for nothing here."""
    start: int = 0
    while start < min(len(typed), len(meant)) and _may_stand_for(typed[start], meant[start]):
        start += 1
    typed_end, meant_end = len(typed), len(meant)
    while min(typed_end, meant_end) > start and _may_stand_for(
        typed[typed_end - 1], meant[meant_end - 1]
    ):
        typed_end -= 1
        meant_end -= 1
    price = _IMPOSSIBLE
    if typed_end == start and meant_end == start + 1:
        price = _price_of_dropping(meant, start)
    elif typed_end == start + 1 and meant_end == start:
        price = _price_of_adding(typed, start)
    elif typed_end == meant_end == start + 1:
        price = _price_of_replacing(typed[start], meant[start])
    elif typed_end == meant_end == start + 2 and _may_stand_for(typed[start], meant[start + 1]):
        is_swap: bool = _may_stand_for(typed[start + 1], meant[start])
        price = _SWAPPED_LETTERS if is_swap else _IMPOSSIBLE
    return price + _AT_THE_START if start == 0 else price


def _may_stand_for(typed: Letter, meant: Letter) -> bool:
    return typed == meant or typed == word.plain(meant) or (typed == "ı" and meant == "i")


def _price_of_dropping(meant: str, at: int) -> float:
    letter: Letter = meant[at]
    if at and letter == meant[at - 1]:
        return _HALVED_LETTER
    # ğ is not heard.
    return _DROPPED_VOWEL if word.is_vowel(letter) or letter == "ğ" else _DROPPED_CONSONANT


def _price_of_adding(typed: str, at: int) -> float:
    letter, before, after = typed[at : at + 1], typed[max(at - 1, 0) : at], typed[at + 1 : at + 2]
    if letter == before:
        return _DOUBLED_LETTER
    return _STRAY_LETTER if _are_alike(letter, before) or _are_alike(letter, after) else _ANY_LETTER


def _price_of_replacing(typed: Letter, meant: Letter) -> float:
    if word.plain(typed) == word.plain(meant):
        return _WRONG_DIACRITIC
    return _LIKE_LETTER if _are_alike(typed, meant) else _ANY_LETTER


def shorthand_price(typed: str, meant: str) -> float:
    """For a word that is written without some of its vowels, as in messages."""
    at: int = 0
    for letter in meant:
        if at < len(typed) and _may_stand_for(typed[at], letter):
            at += 1
        elif at == 0 or not word.is_vowel(letter):
            return _IMPOSSIBLE
    if at < len(typed):
        return _IMPOSSIBLE
    return _DROPPED_VOWEL + _MORE_VOWELS * (len(meant) - len(typed) - 1)
