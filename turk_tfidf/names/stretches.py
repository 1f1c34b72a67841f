# cython: boundscheck=False, wraparound=False
"""The stretches of an article that names may cover. The tagger looks at nothing else."""

from ..morphology import tags
from .tokens import TextToken

LONGEST_STRETCH: int = 100


def looks_like_name(token: TextToken) -> bool:
    word = token.word
    if not word.is_word or word.is_debris:
        return False
    return word.has_capital or word.has_apostrophe or (token.is_whispered and word.capitals >= 6)


def may_link(token: TextToken) -> bool:
    """Whether it may stand between two words of a name: Hak-İş, Bank of America, 1. Lig."""
    word = token.word
    if word.is_word:
        return word.group == "particle" or (word.is_guessed and len(word.text) <= 2)
    if word.symbol == ".":
        return token.touches_next or len(token.before.text) <= 4
    return word.is_number or word.symbol in ("-", "&", ",", "/", "+", "'", "–")


def stretch_end(tokens: list[TextToken], first: int) -> int:
    """The end of the tokens from `first` on that names may cover, or `first` if there are none."""
    end: int = first
    at: int = first
    if not (looks_like_name(tokens[at]) or _may_open(tokens[at])):
        return first
    if _merely_opens_sentence(tokens[at], tokens[at + 1]):
        return first
    while at - end < 3 and at - first < LONGEST_STRETCH:
        token = tokens[at]
        if looks_like_name(token):
            end = at + 1
        elif not (may_link(token) or at == first):
            break
        elif end > first and _may_close(tokens, at, end):
            end = at + 1
        at += 1
    return end


def _merely_opens_sentence(token: TextToken, following: TextToken) -> bool:
    word = token.word
    if not token.opens_sentence or word.has_apostrophe or word.casing != tags.CAPITALIZED:
        return False
    is_ordinary: bool = word.capitals == 1 or (word.capitals == 0 and word.verb_form != 0)
    return is_ordinary and not (looks_like_name(following) or may_link(following))


def _may_open(token: TextToken) -> bool:
    """15 Temmuz, e-Devlet, el-Kaide"""
    return token.word.is_number or (token.touches_next and token.after.symbol == "-")


def _may_close(tokens: list[TextToken], at: int, end: int) -> bool:
    """BIST 100, Rossiya-24, Koç A.Ş."""
    token = tokens[at]
    if token.word.is_number:
        return at == end or token.before.symbol == "-"
    return at == end and token.word.symbol == "." and token.before.casing == tags.UPPER
