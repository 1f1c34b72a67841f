"""What the web adds to a text: addresses, mentions, hashtags, emoji and emoticons."""

import re
from collections.abc import Callable, Iterator

from . import kinds

_DOMAINS = "com|net|org|gov|edu|info|biz|io|app|dev|tv|co|tr|ly|gl|eu|uk|COM"
may_have_address = re.compile(rf"[@/]|(?i:mailto:|www\.)|\.(?:{_DOMAINS})(?!\w)").search
_ADDRESS = re.compile(
    r"(?i:(?:https?|ftp)://|www\.|mailto:)[^\s<>\"“”]*[^\s<>\"“”.,;:!?)]"
    r"|[\w.+-]{1,64}+@[\w-]++(?:\.[\w-]++)++"
    rf"|(?:[\w-]{{1,63}}+\.){{1,5}}(?:{_DOMAINS}|(?:bel|gen|k12|pol|av)\.tr)(?!\w)"
    r"(?:/[^\s\"”]*[\w/])?"
    r"|(?<!\w)@\w++"
)
# Domains that are Turkish words too.
_TWO_WORDS = re.compile(r"([^\W\d_]+)\.(?:net|biz|dev|tv)")
_HASHTAG = re.compile(r"#\w++")

_EMOTICON = re.compile(
    r"""(?:[:;=]-?'?(?:\)++|\(++)|[:;]-?(?:D++|[dPpSsOo*|]|/$)|=D++|[xX][Dd]++|<3++
    |\^_*\^|-_+-)(?!\w)""",
    re.VERBOSE,
)
_SAME_FACE = re.compile("(?<=[:;=])-|[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
_EMOJI = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}"  # a flag
    "|[\U0001f000-\U0001faff\u2600-\u27bf\u231a\u231b\u23e9-\u23fa\u2b05-\u2b07\u2b50\u2b55]"
    "[\U0001f3fb-\U0001f3ff]?"  # a skin tone
)


def end_of_address(plain: str, start: int, is_word: Callable[[str], bool]) -> int:
    """Or `start`, if none begins there. "hızlı.net" is two words that lack a space."""
    address = _ADDRESS.match(plain, start)
    if address is None or ((words := _TWO_WORDS.fullmatch(address[0])) and is_word(words[1])):
        return start
    return address.end()


def end_of_emoji(plain: str, start: int) -> int:
    """Of an emoji or an emoticon; or `start`, if none begins there."""
    face = _EMOJI.match(plain, start) or _EMOTICON.match(plain, start)
    # After a letter or two, <3 compares: p<3.
    return start if face is None or (plain[start] == "<" and 0 < start < 3) else face.end()


def emoji_term(written: str) -> str:
    """One term for all skin tones, noses and lengths of a smile: :-))) is :)."""
    face = _SAME_FACE.sub("", written)
    return re.sub(r"(?<=.)(.)\1+$", r"\1", face.upper()) if face.isascii() else face


def hashtag_cuts(plain: str, start: int) -> tuple[list[tuple[int, int]], int]:
    """Where each piece of a hashtag starts and its kind, and where the hashtag ends."""
    hashtag = _HASHTAG.match(plain, start)
    return (list(_cuts(plain, start, hashtag.end())), hashtag.end()) if hashtag else ([], start)


def _cuts(plain: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """#DünyaKupası2026 and #TBMMGündemi split at capitals, digits and underscores."""
    yield start, kinds.MARK
    for at in range(start + 1, end):
        before, here, after = plain[at - 1], plain[at], plain[at + 1 : min(at + 2, end)]
        if here == "_":
            yield at, kinds.BLANK
        elif here.isdigit():
            # Covid19 and G20 keep their digits; a year is a number.
            if not before.isalnum() or (
                before.isalpha() and plain[at : at + 4].isdigit() and end - at >= 4
            ):
                yield at, kinds.NUMBER
        elif not before.isalpha() or (here.isupper() and (before.islower() or after.islower())):
            yield at, kinds.WORD
