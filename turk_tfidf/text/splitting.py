# cython: boundscheck=False, wraparound=False
"""Cut a chunk of text between spaces into words, numbers, marks and noise.

Nothing is thrown away: the pieces of a chunk add up to the chunk, so offsets follow from lengths.
"""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from itertools import pairwise

from .apostrophes import JOINT, PERSIAN_LINKS
from .casing import casefold
from .cleaning import skeleton


class Kind(IntEnum):
    """What a piece of text is. Only words give terms."""

    WORD = 0
    NUMBER = 1
    MARK = 2
    LINE_END = 3
    NOISE = 4
    BLANK = 5


# Looking a member up on its class is slow before Python 3.12.
_KINDS = dict(Kind.__members__)
WORD, NUMBER, BLANK = Kind.WORD, Kind.NUMBER, Kind.BLANK

# A string of one character, which the build compiles as a number.
Letter = str

_LETTER = r"[^\W\d_]"
_CAPITAL = "[A-ZÇĞİÖŞÜ]"
_DOMAINS = "com|net|org|gov|edu|info|biz|io|app|dev|tv|co|tr|ly|gl|eu|uk"
WEB_NOISE = (
    r"(?i:(?:https?|ftp)://|www\.|mailto:)[^\s<>\"“”]*[^\s<>\"“”.,;:!?)]"
    r"|[\w.+-]{1,64}+@[\w-]++(?:\.[\w-]++)++"
    rf"|(?:[\w-]{{1,63}}+\.){{1,5}}(?:{_DOMAINS}|COM|(?:bel|gen|k12|pol|av)\.tr)(?!\w)"
    r"(?:/[^\s\"”]*[\w/])?"
    r"|(?<!\w)@\w++"
)
_WORD = (
    rf"(?:{_CAPITAL}\.){{1,8}}{_CAPITAL}(?!\w)"  # A.Ş.
    rf"|{_CAPITAL}{{1,2}}&{_CAPITAL}{{1,2}}(?!\w)"  # S&P
    r"|\d(?:[.,]\d)?[DGK](?!\w)"  # 5G
    rf"|{_LETTER}[^\W_]*+"
)
_NUMBER = r"\d++(?:[.,:/-]\d++)*+"
_REST = (
    rf"(?P<WORD>{_WORD})|(?P<NUMBER>{_NUMBER})|(?P<LINE_END>[\n\v\f\u2028\u2029])"
    r"|(?P<BLANK>\x1b\[[\d;]*+m|[\s\x00-\x1f])|(?P<MARK>\.++|.)"
)
_PIECE = re.compile(_REST, re.DOTALL)
_PIECE_ON_THE_WEB = re.compile(
    rf"(?P<NOISE>{WEB_NOISE})|(?P<hashtag>#\w++)|{_REST}",
    re.DOTALL,
)
_SUFFIXED = re.compile(rf"(?P<joint>{JOINT.pattern}|)(?P<suffix>{_LETTER}++)")
_HYPHENATED = re.compile(r"-([^\W_]++)")
# Not words on their own, so a hyphen after them joins: sosyo-ekonomik.
_PREFIXES = frozenset(
    "afro anglo anti biyo co eko elektro ex hidro jeo mikro makro neo non pre pro psiko re "  # noqa: SIM905
    "sosyo tele".split()
)


def _is_outer_mark(letter: Letter) -> bool:
    return letter in '.,;:!?()[]"“”«»…\x93\x94\r\t\xa0'


def inner_start(chunk: str) -> int:
    """Most chunks that are no word are a word with marks around it. This is where that begins."""
    start: int = 0
    for letter in chunk:
        if not _is_outer_mark(letter):
            break
        start += 1
    return start


def inner_end(chunk: str, start: int) -> int:
    end = len(chunk)
    while end > start and _is_outer_mark(chunk[end - 1]):
        end -= 1
    # An entity ends in a semicolon.
    return end + 1 if end < len(chunk) and chunk[end] == ";" and "&" in chunk else end


def is_turkish_letters(chunk: str) -> bool:
    for letter in chunk:
        if not ("a" <= letter <= "z" or "A" <= letter <= "Z" or letter in "çğıöşüÇĞİÖŞÜ"):
            return False
    return len(chunk) > 0


def end_of_base(chunk: str) -> int:
    """Where an apostrophe and small Turkish letters end the chunk, or else its length."""
    at = len(chunk) - 1
    while at > 0 and ("a" <= chunk[at] <= "z" or chunk[at] in "çğıöşü"):
        at -= 1
    return at if 0 < at < len(chunk) - 1 and chunk[at] in "'’\x92" else len(chunk)


def is_plain_word(chunk: str) -> bool:
    """kitap, Şadi'nin"""
    return is_turkish_letters(chunk[: end_of_base(chunk)])


def is_plain_number(chunk: str) -> bool:
    """2023, 12.500'ü, 2-1"""
    is_after_digit: bool = False
    for at in range(end_of_base(chunk)):
        letter: Letter = chunk[at]
        if not ("0" <= letter <= "9" or (is_after_digit and letter in ".,:/-")):
            return False
        is_after_digit = "0" <= letter <= "9"
    return is_after_digit


class Splitter:
    """`is_suffix` and `is_headword` bring the little morphology that splitting needs."""

    _is_suffix: Callable[[str], bool]
    _is_headword: Callable[[str], bool]
    _web: bool
    _match: Callable[[str, int], re.Match[str] | None]

    def __init__(
        self,
        is_suffix: Callable[[str], bool],
        is_headword: Callable[[str], bool],
        *,
        web: bool = True,
    ) -> None:
        self._is_suffix = is_suffix
        self._is_headword = is_headword
        self._web = web
        self._match = (_PIECE_ON_THE_WEB if web else _PIECE).match

    def split(self, chunk: str) -> Kind | list[str]:
        """What a chunk is if it is one piece, or else its parts, each a chunk to split in turn."""
        if is_plain_word(chunk):
            return WORD
        start = inner_start(chunk)
        end = inner_end(chunk, start)
        if 0 < end - start < len(chunk):
            return [part for part in (chunk[:start], chunk[start:end], chunk[end:]) if part]
        if is_plain_number(chunk):
            return NUMBER
        plain, starts = skeleton(chunk, entities=self._web)
        cuts = self._cuts(plain)
        if starts is not None:
            cuts = [(starts[start], kind) for start, kind in cuts]
            if not starts or starts[0]:
                cuts.insert(0, (0, Kind.BLANK))
        if len(cuts) == 1:
            return cuts[0][1]
        # A blank depends on its place (the _ of a hashtag), so it is handed on as tabs.
        return [
            "\t" * (end - start) if kind is BLANK else chunk[start:end]
            for (start, kind), (end, _) in pairwise([*cuts, (len(chunk), BLANK)])
        ]

    def _cuts(self, plain: str) -> list[tuple[int, Kind]]:
        cuts: list[tuple[int, Kind]] = []
        start = 0
        while piece := self._match(plain, start):
            end, name = piece.end(), piece.lastgroup or ""
            if name == "hashtag":
                cuts += _hashtag_cuts(plain, start, end)
                start = self._end_of_suffixes(plain, end - 1, end, "NOISE")
                continue
            if name == "WORD" and plain.startswith("-", end):
                end = self._end_of_hyphens(plain, start, end)
            if name in ("WORD", "NUMBER", "NOISE"):
                if end < len(plain):
                    end = self._end_of_suffixes(plain, start, end, name)
            elif plain[start] == "'" and self._is_stray_suffix(plain[end : end + 30]):
                name, end = "BLANK", self._end_of_suffixes(plain, start, start, "NOISE")
            cuts.append((start, _KINDS[name]))
            start = end
        return cuts

    def _is_stray_suffix(self, rest: str) -> bool:
        """Ankara 'da, %5$'lık; but not a quoted word that looks like a suffix, as in 'dem'."""
        rest = rest.rstrip(".,;:")
        return rest.isalpha() and rest.islower() and self._is_suffix(rest)

    def _end_of_hyphens(self, plain: str, start: int, end: int) -> int:
        """A lexical unit is one word (Covid-19, e-posta); two names are two."""
        while end - start < 40 and (hyphenated := _HYPHENATED.match(plain, end)):
            left, right = plain[start:end], hyphenated[1]
            if not (
                (right[0].isdigit() and len(right) <= 4 and (len(left) <= 5 or left.isupper()))
                or len(left) == 1
                or casefold(left) in _PREFIXES
                or self._is_headword(f"{left}-{right}")
            ):
                break
            end = hyphenated.end()
        return end

    def _end_of_suffixes(self, plain: str, start: int, end: int, kind: str) -> int:
        while suffixed := _SUFFIXED.match(plain, end):
            joint, suffix = suffixed.groups()
            if joint == "'":
                # After a long word a capital opens a quotation; after a short one it is O'Neill.
                joins = end - start <= 3 or not suffix.istitle() or self._is_suffix(suffix)
            elif joint == "." and kind == "WORD":
                # Only an abbreviation's dot: in "geldi.sonra" it ends a sentence.
                joins = end - start <= 5 and suffix.islower() and self._is_suffix(suffix)
            else:
                joins = not suffix.istitle() and self._is_suffix(suffix)
            if not joins:
                break
            end = suffixed.end()
        link = _HYPHENATED.match(plain, end)
        return link.end() if link and link[1] in PERSIAN_LINKS else end


def _hashtag_cuts(plain: str, start: int, end: int) -> Iterator[tuple[int, Kind]]:
    """#DünyaKupası2026 and #TBMMGündemi split at capitals, digits and underscores."""
    yield start, Kind.MARK
    for at in range(start + 1, end):
        before, here, after = plain[at - 1], plain[at], plain[at + 1 : min(at + 2, end)]
        if here == "_":
            yield at, Kind.BLANK
        elif here.isdigit():
            # Covid19 and G20 keep their digits; a year is a number.
            if not before.isalnum() or (
                before.isalpha() and plain[at : at + 4].isdigit() and end - at >= 4
            ):
                yield at, Kind.NUMBER
        elif not before.isalpha() or (here.isupper() and (before.islower() or after.islower())):
            yield at, Kind.WORD
