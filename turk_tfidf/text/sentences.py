"""Where one sentence ends and the next begins."""

import re
from typing import NamedTuple

from .casing import casefold

# These stand before a name or a number, so their dot never ends a sentence.
_BEFORE_A_NAME = frozenset(
    "alb apt arş asb astsb av bkz blv bnb bşk bul cad doç dr dt dz ecz gen gn gör hv hz kd korg "
    "krş kur ltd mah md mh mr mrs ms müd müh no nu op ord org öğr örn prof s sf sk sn sok st "
    "tel tğm tic tuğg tümg uzm ütğm vet yard yb yrd yzb".split()
)
# These may end a sentence too, and do so before a capital.
_ANYWHERE = frozenset("a.ş bl c çev dk ed inc jr km sy şti vb vd vs yy".split())

_BREAK = re.compile(
    r"(?P<stop>(?<![.!?…])[.!?…]++)(?P<closing>[\"”’'»)\]]*+)"
    r"(?P<face>(?:[ \t]*+(?:"
    r"[:;]-?[()D]++(?!\w)|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f\u200d]))*+)"
    r"|(?P<line>(?:\r\n?|[\n\v\f\u2028\u2029])\s*+)"
)
_WORD_BEFORE = re.compile(r"[\w.'’/:,-]*\Z")
_NEXT = re.compile(r"(?P<gap>\s*+)[-–—\"“‘'«(\[]*+\s?(?P<word>\w*+)")
_LONGEST_WORD_BEFORE = 30


class Sentence(NamedTuple):
    """It is `text[start:end]` of its document, without the spaces around it."""

    text: str
    start: int
    end: int


def split_sentences(text: str) -> list[Sentence]:
    ends = [found.end() for found in _BREAK.finditer(text) if _ends_sentence(text, found)]
    sentences = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if sentence := text[start:end].strip():
            start = text.index(sentence[0], start)
            sentences.append(Sentence(sentence, start, start + len(sentence)))
    return sentences


def _ends_sentence(text: str, found: re.Match[str]) -> bool:
    following = _NEXT.match(text, found.end())
    before = _WORD_BEFORE.search(text[max(0, found.start() - _LONGEST_WORD_BEFORE) : found.start()])
    assert following is not None
    assert before is not None
    word, next_word = before[0], following["word"]
    if found["line"]:
        # A line that was only wrapped goes on in lower case; a title or an item ends with its line.
        is_wrapped = next_word[:1].islower() or word.endswith(",")
        return not is_wrapped or found["line"].count("\n") > 1
    if not following["gap"]:
        # geldi.Sonra lacks a space; 3.5, A.Ş. and ornek.com are whole.
        is_after_word = word[-2:].isalpha() and word[-2:].islower() and not found["closing"]
        return is_after_word and next_word.istitle() and casefold(word) not in _BEFORE_A_NAME
    if next_word[:1].islower() and (found["closing"] or _is_quoting(found["stop"], next_word)):
        return False  # "Geliyorum!" dedi.
    return found["stop"] != "." or bool(found["closing"]) or _is_full_stop(word, next_word)


def _is_quoting(stop: str, next_word: str) -> bool:
    """Neden? diye sordu; or words that trail off and go on."""
    return next_word.startswith(("diye", "dedi", "derken")) or stop in ("...", "…", "..")


def _is_full_stop(word: str, next_word: str) -> bool:
    lower = casefold(word)
    is_ordinal = (word.isdigit() and len(word) <= 3) or re.fullmatch("[IVX]+", word)
    is_initial = len(word) == 1 and word.isupper()
    if is_ordinal or is_initial or (lower in _BEFORE_A_NAME and not _is_plain_word(word)):
        return False
    is_abbreviation = lower in _ANYWHERE or "." in word or word.isdigit()
    return not is_abbreviation or next_word[:1].isupper()


def _is_plain_word(word: str) -> bool:
    """In lower case, some abbreviations are words: "Yolu bul." and "Yüksek kur."."""
    return word in ("av", "bul", "gen", "gör", "kur", "org", "sok", "tel")
