# cython: boundscheck=False, wraparound=False
"""Cut a chunk of text between spaces into words, numbers, marks and noise.

Nothing is thrown away: the pieces of a chunk add up to the chunk, so offsets follow from lengths.
"""

import re
from collections.abc import Callable

from . import kinds, web
from .apostrophes import JOINT, PERSIAN_LINKS
from .casing import casefold
from .cleaning import skeleton

# A string of one character, which the build compiles as a number.
Letter = str

_CAPITAL = "[A-ZÇĞİÖŞÜ]"
# Words that hold marks or begin with a digit.
_UNUSUAL_WORD = re.compile(
    rf"(?:(?:{_CAPITAL}\.){{1,8}}{_CAPITAL}"  # A.Ş.
    rf"|{_CAPITAL}{{1,2}}&{_CAPITAL}{{1,2}}"  # S&P
    r"|\d(?:[.,]\d)?[DGK]"  # 5G
    r"|\d{1,4}(?:[xX]\d{1,4}){1,2}"  # 4x4
    r"|[CcF]#|(?:ASP|VB|(?<![\w.]))\.N(?:ET|et))(?!\w)"
    r"|[Cc]\+\+"
)
_SUFFIXED = re.compile(rf"(?P<joint>{JOINT.pattern}|)(?P<suffix>[^\W\d_]++)")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*+m|.", re.DOTALL)
# Not words on their own, so a hyphen after them joins: sosyo-ekonomik.
_PREFIXES = frozenset(
    "afro anglo anti biyo co eko elektro ex hidro jeo mikro makro neo non pre pro psiko re "
    "sosyo tele".split()
)


def is_small_letter(letter: Letter) -> bool:
    return "a" <= letter <= "z" or letter in "çğıöşü"


def is_turkish_letters(chunk: str) -> bool:
    """The commonest kind of chunk, which needs no further look."""
    for letter in chunk:
        if not (is_small_letter(letter) or "A" <= letter <= "Z" or letter in "ÇĞİÖŞÜ"):
            return False
    # xD is a face.
    return len(chunk) > 3 or (len(chunk) > 0 and chunk[0] not in "xX")


def end_of_base(chunk: str) -> int:
    """Where an apostrophe and small Turkish letters end the chunk, or else its length."""
    at = len(chunk) - 1
    while at > 0 and is_small_letter(chunk[at]):
        at -= 1
    return at if 0 < at < len(chunk) - 1 and chunk[at] in "'’" else len(chunk)


def is_plain_word(chunk: str) -> bool:
    """kitap, Şadi'nin"""
    return is_turkish_letters(chunk) or is_turkish_letters(chunk[: end_of_base(chunk)])


def is_plain_number(chunk: str) -> bool:
    """2023, 12.500'ü, 2-1"""
    return "0" <= chunk[:1] <= "9" and _end_of_number(chunk, 0) == end_of_base(chunk)


def _is_outer_mark(letter: Letter) -> bool:
    return letter in '.,;:!?()[]"“”«»…\r\t\xa0'


def inner_word(chunk: str) -> tuple[int, int]:
    """Most chunks that are no word are one with marks around it. This is where that word is.

    For any other chunk, it is all of it.
    """
    start, end = 0, len(chunk)
    while start < end and _is_outer_mark(chunk[start]):
        start += 1
    while end > start and _is_outer_mark(chunk[end - 1]):
        end -= 1
    if start == 0 and end == len(chunk):
        return start, end
    # These may belong to the word: .NET, :D, ?ehir.
    is_apart: bool = start == 0 or chunk[start - 1] not in ".:;?"
    if is_apart:
        inner = chunk[start:end]
        if is_plain_word(inner) or is_plain_number(inner):
            return start, end
    return 0, len(chunk)


def _end_of_letters(plain: str, at: int) -> int:
    """And of digits among them."""
    while at < len(plain) and plain[at].isalnum():
        at += 1
    return at


def _end_of_number(plain: str, at: int) -> int:
    while at < len(plain) and plain[at].isdecimal():
        at += 1
        if at + 1 < len(plain) and plain[at] in ".,:/-" and plain[at + 1].isdecimal():
            at += 1
    return at


class Splitter:
    """The three functions bring the little morphology that splitting needs."""

    _is_suffix: Callable[[str], bool]
    _is_word: Callable[[str], bool]
    _is_hyphenated_word: Callable[[str], bool]
    _on_the_web: bool
    # Of the piece that was found last.
    _kind: int

    def __init__(
        self,
        is_suffix: Callable[[str], bool],
        is_word: Callable[[str], bool],
        is_hyphenated_word: Callable[[str], bool],
        *,
        on_the_web: bool = True,
    ) -> None:
        self._is_suffix = is_suffix
        self._is_word = is_word
        self._is_hyphenated_word = is_hyphenated_word
        self._on_the_web = on_the_web

    def split(self, chunk: str) -> int | list[str]:
        """A chunk's kind if it is one piece, or else its parts, each a chunk to split in turn."""
        if is_plain_word(chunk):
            return kinds.WORD
        plain, starts = skeleton(chunk, self._on_the_web)
        cuts = self._cuts(plain)
        if starts is not None:
            cuts = [(starts[start], kind) for start, kind in cuts]
            if not starts or starts[0]:
                cuts.insert(0, (0, kinds.BLANK))
            # A joiner makes one emoji of several.
            cuts = [
                (start, kind)
                for at, (start, kind) in enumerate(cuts)
                if not (
                    at and kind == cuts[at - 1][1] == kinds.EMOJI and chunk[start - 1] == "\u200d"
                )
            ]
        if len(cuts) == 1:
            return cuts[0][1]
        parts: list[str] = []
        end: int = len(chunk)
        for start, kind in reversed(cuts):
            # A blank depends on its place (the _ of a hashtag), so it is handed on as tabs.
            parts.append("\t" * (end - start) if kind == kinds.BLANK else chunk[start:end])
            end = start
        parts.reverse()
        return parts

    def _cuts(self, plain: str) -> list[tuple[int, int]]:
        """Where each piece starts, and its kind."""
        cuts: list[tuple[int, int]] = []
        has_address: bool = self._on_the_web and web.may_have_address(plain) is not None
        start: int = 0
        while start < len(plain):
            end: int = web.end_of_address(plain, start, self._is_word) if has_address else start
            if end > start:
                cuts.append((start, kinds.NOISE))
                start = self._end_of_suffixes(plain, start, end, kinds.NOISE)
                continue
            if self._on_the_web and plain[start] == "#":
                pieces, end = web.hashtag_cuts(plain, start)
                if pieces:
                    cuts += pieces
                    start = self._end_of_suffixes(plain, end - 1, end, kinds.NOISE)
                    continue
            end = self._end_of_piece(plain, start)
            cuts.append((start, self._kind))
            start = end
        return cuts

    def _end_of_piece(self, plain: str, start: int) -> int:
        letter: Letter = plain[start]
        if letter in ":;=<^-xX" or letter > "\u2300":
            end: int = web.end_of_emoji(plain, start)
            if end > start:
                self._kind = kinds.EMOJI
                return end
        end = self._end_of_word(plain, start)
        if end > start:
            self._kind = kinds.WORD
            return self._end_of_suffixes(plain, start, end, kinds.WORD)
        if letter.isdecimal():
            self._kind = kinds.NUMBER
            return self._end_of_suffixes(plain, start, _end_of_number(plain, start), kinds.NUMBER)
        if letter in "\n\v\f\u2028\u2029":
            self._kind = kinds.LINE_END
            return start + 1
        if letter.isspace() or letter < " ":
            self._kind = kinds.BLANK
            colour = _TERMINAL_COLOUR.match(plain, start)
            return colour.end() if colour else start + 1
        if letter == "'" and self._is_stray_suffix(plain[start + 1 : start + 31]):
            self._kind = kinds.BLANK
            return self._end_of_suffixes(plain, start, start, kinds.NOISE)
        self._kind = kinds.MARK
        end = start + 1
        while letter == "." and end < len(plain) and plain[end] == ".":
            end += 1
        return end

    def _end_of_word(self, plain: str, start: int) -> int:
        """Or `start`, if none begins there."""
        letter: Letter = plain[start]
        if not letter.isalnum() and letter != ".":
            return start
        end = start if letter.isdecimal() else _end_of_letters(plain, start)
        is_short: bool = end - start <= 3 and end < len(plain)
        if is_short and (unusual := _UNUSUAL_WORD.match(plain, start)):
            end = unusual.end()
        return self._end_of_hyphens(plain, start, end) if end > start else start

    def _is_stray_suffix(self, rest: str) -> bool:
        """Ankara 'da, %5$'lık; but not a quoted word that looks like a suffix, as in 'dem'."""
        rest = rest.rstrip(".,;:")
        return rest.isalpha() and rest.islower() and self._is_suffix(rest)

    def _end_of_hyphens(self, plain: str, start: int, end: int) -> int:
        """A lexical unit is one word (Covid-19, e-posta); two names are two."""
        while end - start < 40 and end < len(plain) and plain[end] == "-":
            further = _end_of_letters(plain, end + 1)
            left, right = plain[start:end], plain[end + 1 : further]
            if not right or not (
                (right[0].isdigit() and len(right) <= 4 and (len(left) <= 5 or left.isupper()))
                or len(left) == 1
                or (len(left) <= 7 and casefold(left) in _PREFIXES)
                or self._is_hyphenated_word(plain[start:further])
            ):
                break
            end = further
        return end

    def _end_of_suffixes(self, plain: str, start: int, end: int, kind: int) -> int:
        while end + (kind == kinds.WORD) < len(plain) and (suffixed := _SUFFIXED.match(plain, end)):
            joint, suffix = suffixed.groups()
            if joint == "'":
                # After a long word a capital opens a quotation; after a short one it is O'Neill.
                joins = end - start <= 3 or not suffix.istitle() or self._is_suffix(suffix)
            elif joint == "." and kind == kinds.WORD:
                # Only an abbreviation's dot: in "geldi.sonra" and "iyi.su" it ends a sentence.
                joins = self._is_abbreviation(plain[start:end]) and self._is_suffix(suffix)
            else:
                joins = not suffix.istitle() and self._is_suffix(suffix)
            if not joins:
                break
            end = suffixed.end()
        if end < len(plain) and plain[end] == "-":
            further = _end_of_letters(plain, end + 1)
            if plain[end + 1 : further] in PERSIAN_LINKS:
                return further
        return end

    def _is_abbreviation(self, word: str) -> bool:
        return len(word) <= 5 and not (len(word) > 2 and word.islower() and self._is_word(word))
