"""Find the letters that an encoding has lost: ö?renci is öğrenci."""

import re

from ..text.damage import LOST
from . import tags, word
from .rules import Morphology

_SMALL, _CAPITALS = "ışğüçöâ", "İŞĞÜÇÖ"
# The likeliest spellings that are kept at each lost letter.
_BEAM = 40
# Log probabilities.
_QUESTION = -1.5
_CIRCUMFLEX = -4.0
_SON_OF = re.compile(r"(\w+)o[?\ufffd]lu(\w*)")
_NO_SCORE = -1000.0


def filled(morphology: Morphology, damaged: str) -> str:
    """The likeliest word that it could have been, or the same if there is none.

    A letter may have left two marks, one for each of its bytes, so the word may get shorter.
    """
    bare = damaged.rstrip("?")
    if not bare or len(damaged) > 3 * sum(map(str.isalpha, damaged)) + 1:
        return damaged
    ways = [(damaged, ""), (damaged.replace("??", "?").replace("\ufffd\ufffd", "?"), "")]
    if bare != damaged:
        ways += [(damaged[:-1], "?"), (bare, "?")]
    best, best_score = damaged, _NO_SCORE
    for letters, question in dict.fromkeys(ways):
        for spelling in _spellings(morphology, letters):
            score = morphology.score_as_typed(spelling) + _QUESTION * len(question)
            score += _CIRCUMFLEX * ("â" in spelling)
            if score > best_score:
                best, best_score = spelling + question, score
    if best_score > _NO_SCORE:
        return best
    if surname := _SON_OF.fullmatch(damaged):
        return f"{surname[1]}oğlu{surname[2]}"
    name = _with_apostrophe(morphology, damaged)
    if name != damaged or "?" in damaged or morphology.is_word(damaged.rstrip(LOST)):
        return name
    # Only a letter leaves U+FFFD, so a name that no dictionary has gets the likeliest one.
    return max(_spellings(morphology, damaged), key=morphology.guesser.beginning_score)


def _spellings(morphology: Morphology, damaged: str) -> list[str]:
    is_shouted = word.casing_of(damaged.lstrip(LOST)) == tags.UPPER
    spellings = [""]
    for letter in damaged:
        if letter not in LOST:
            spellings = [start + letter for start in spellings]
            continue
        # Capital İ has no small letter among the lost ones.
        letters = _CAPITALS if is_shouted else _SMALL if spellings[0] else _SMALL + "İ"
        spellings = sorted(spellings, key=morphology.guesser.beginning_score, reverse=True)[:_BEAM]
        spellings = [start + choice for start in spellings for choice in letters]
    return spellings


def _with_apostrophe(morphology: Morphology, damaged: str) -> str:
    """A curled apostrophe is lost as letters are: Türkiye?nin, ?stanbul?da."""
    for at in range(2, len(damaged) - 1):
        base, ending = damaged[:at], damaged[at + 1 :]
        if damaged[at] in LOST and not base[0].islower():
            for spelling in _spellings(morphology, ending):
                if spelling.islower() and morphology.endings.is_suffix(spelling):
                    name = base if base.isalpha() else filled(morphology, base)
                    return f"{name}'{spelling}"
    return damaged
