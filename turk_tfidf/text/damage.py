"""Undo what encodings, exports and PDFs do to Turkish letters.

A repair is as long as what it replaces: it is filled up with a character that splits no word and
that cleaning drops. So offsets still point into the original.
"""

import re
from collections.abc import Callable, Iterable
from typing import Protocol
from unicodedata import normalize

_FILLER = "\u2060"
_LETTER = r"[^\W\d_]"
LOST = "?\ufffd"

# Not a question that lacks its space before the next sentence: mi?Ben
_INNER_QUESTION = r"\?(?=[a-zçğıöşü]|[A-ZÇĞİÖŞÜ](?![a-zçğıöşü]))"
# A chunk that has one of these may be damaged, and has its document looked at.
looks_damaged = re.compile(
    rf"[ÂÃÄÅÈýþðÝÞÐ¤›‹⁄ﬂﬁ¨˘¸˙ˆ\\\ufffd]|â[€‚„˜œž\x80-\x9f]|ğ[Ÿ\x9f]|ï[»¸]|_x00"
    rf"|{_INNER_QUESTION}|[-‐\xad](?<={_LETTER}.)\r?$"
).search


class Vocabulary(Protocol):
    """The little morphology that repairs need."""

    def is_word(self, text: str, /) -> bool: ...

    def is_hyphenated_word(self, text: str, /) -> bool: ...

    def filled(self, word: str, /) -> str: ...


def repaired(text: str, words: Vocabulary) -> str:
    """Most texts that look damaged have one kind or none, so each step first asks for its signs."""
    if _has_any(text, ("\\", "_x")):
        text = _replace(_ESCAPE, _unescaped, text)
    # Twice, as a text may have been misread and saved twice.
    for _ in range(2):
        if _has_any(text, "ÃÄÅÈÂïŸ\x9f") or _has_any(text, ("â€", "â\x80", "â‚", "â„", "â˜", "âœ")):
            text = _replace(_MISREAD_UTF8, _as_utf8, text)
    if _has_any(text, _COMBINING):
        text = _replace(_LOOSE_ACCENT, _with_accent_on, text)
    for wrong, right in _MISREAD_LETTERS:
        if _has_any(text, wrong):
            text = _with_letters_replaced(text, wrong, right, words)
    if "\ufffd" in text or _ASKS_INSIDE_A_WORD(text):
        text = _with_lost_letters(text, words)
    return _with_lines_joined(text, words)


def _has_any(text: str, signs: Iterable[str]) -> bool:
    return any(map(text.__contains__, signs))


def _replace(pattern: re.Pattern[str], repair: Callable[[re.Match[str]], str], text: str) -> str:
    return pattern.sub(lambda found: repair(found).ljust(len(found[0]), _FILLER), text)


# Literal escapes, from JSON, Python and Excel: \u00e7, \xc3\xa7, \n, _x000D_

_ESCAPE = re.compile(
    r"(?P<path>\b[A-Za-z]:\\(?![nru])\S*+|\b[A-Z]:\\\S*+)"
    r"|(?P<units>(?:\\u[dD][89abAB]\w\w)?\\u[0-9a-fA-F]{4}|_x00[01][0-9A-F]_)"
    r"|(?P<bytes>(?:\\x[0-9a-fA-F]{2})++)|\\(?P<short>[nrt'\"])"
)
_SHORT_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def _unescaped(escape: re.Match[str]) -> str:
    if escape["short"]:
        return _SHORT_ESCAPES.get(escape["short"], escape["short"])
    if escape["path"]:
        return escape[0]
    digits = re.sub(r"\\[ux]|_x?", "", escape[0])
    try:
        return bytes.fromhex(digits).decode("utf-16-be" if escape["units"] else "utf-8")
    except ValueError:
        return escape[0]


# UTF-8 that was read as Windows-1252, Windows-1254 or Latin-1: YaÄŸmur

_BYTE_OF = {
    character: byte
    for encoding in ("latin-1", "cp1252", "cp1254")
    for byte in range(0x80, 0x100)
    if (character := bytes([byte]).decode(encoding, "ignore"))
}
_GOES_ON = f"[{''.join([x for x, byte in _BYTE_OF.items() if byte < 0xC0])}]{_FILLER}*+"
# Only the first bytes of what Turkish text holds, since the Ü’ of "İTÜ’de" is valid UTF-8 too.
_MISREAD_UTF8 = re.compile(
    rf"(?:[ÃÄÅÈ]|(?<![A-Z])Â(?!¸)){_FILLER}*+{_GOES_ON}"
    rf"|(?:â{_FILLER}*+(?=[€‚„˜œž\x80-\x9e])|ï{_FILLER}*+(?=[»¸]))(?:{_GOES_ON}){{2}}"
    rf"|[ğð]{_FILLER}*+(?=[Ÿ\x9f])(?:{_GOES_ON}){{3}}|[ÄÅ][?\ufffd]|â€[?\ufffd]?"
)
# Windows-1254 has no character for the second byte of these.
_CUT_SHORT = {"Ä": "Ğ", "Å": "Ş", "â": "”"}


def _as_utf8(misread: re.Match[str]) -> str:
    characters = misread[0].replace(_FILLER, "")
    if characters[-1] in LOST or characters == "â€":
        return _CUT_SHORT[characters[0]]
    return bytes([_BYTE_OF[x] for x in characters]).decode("utf-8", "ignore") or misread[0]


# Accents that a PDF keeps apart from their letters: ¨O˘grenci

_COMBINING = {"¨": "\u0308", "˘": "\u0306", "¸": "\u0327", "˙": "\u0307", "ˆ": "\u0302"}
_LOOSE_ACCENT = re.compile(
    r"¨ ?[oOuU]|˘ ?[gG]|¸ ?[cCsS]|˙ ?I|ˆ[aAiıuU]"
    r"|[oOuU]¨(?![oOuU])|[gG]˘(?![gG])|[cCsS]¸(?![cCsS])|I˙"
)


def _with_accent_on(loose: re.Match[str]) -> str:
    letter, accent = sorted(loose[0].replace(" ", ""), key=_COMBINING.__contains__)
    return normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])


# One letter for another: akþam is Windows-1254 read as Windows-1252, and baﬂar› a Macintosh font.

_MISREAD_LETTERS = (("ýþðÝÞÐ", "ışğİŞĞ"), ("›ﬂ¤‹ﬁ⁄", "ışğİŞĞ"))


def _with_letters_replaced(text: str, wrong: str, right: str, words: Vocabulary) -> str:
    """In the words that become Turkish by it, and in all if most do. Guðmundsson stays."""
    pattern = re.compile(rf"(?<![\w{wrong}])(?=\w*[{wrong}])[\w{wrong}]{{2,}}+")
    table = str.maketrans(wrong, right)
    damaged = set(pattern.findall(text))
    # A ligature may be just that: ﬁyat.
    sound = {word for word in damaged if words.is_word(normalize("NFKC", word))}
    mended = {word for word in damaged - sound if words.is_word(word.translate(table))}
    if 2 * len(mended) > len(damaged):
        mended = damaged
    return pattern.sub(
        lambda word: word[0].translate(table) if word[0] in mended else word[0], text
    )


# Letters that an encoding lacked: ö?renci, m�d�r

_WITH_LOST_LETTER = re.compile(
    rf"(?<![\w?\ufffd])(?=\w*[?\ufffd])(?:{_LETTER}|[?\ufffd]){{2,40}}+(?![\w=])"
)
_ASKS_INSIDE_A_WORD = re.compile(_INNER_QUESTION).search
_GOES_ON_AFTER = re.compile(r"['’,.]| [a-zçöü]").match
# ı by way of ý, which some exports turn into y: ba?kany
_Y_AMONG_CONSONANTS = re.compile(r"(?<=[bcdfghjklmnprstvz?])y(?![aeıioöuü?])")


def _with_lost_letters(text: str, words: Vocabulary) -> str:
    """A last ? is a question, unless the document has lost letters inside its words too."""
    damaged = set(_WITH_LOST_LETTER.findall(text))
    if not any(x in word.rstrip("?") for word in damaged for x in LOST):
        return text
    if "ı" not in text and any(_Y_AMONG_CONSONANTS.search(x.replace("?", "a")) for x in damaged):
        text = _Y_AMONG_CONSONANTS.sub("ı", text)
        damaged = set(_WITH_LOST_LETTER.findall(text))
    inner = [word for word in damaged if "?" in word.rstrip("?")]
    is_lossy = any(words.filled(word) != word for word in inner)

    def fill(found: re.Match[str]) -> str:
        word = found[0]
        if not is_lossy:
            return words.filled(word) if "\ufffd" in word else word
        # A sentence that goes on has asked nothing.
        is_sure = not word.endswith("?") or _GOES_ON_AFTER(text, found.end())
        return words.filled(word.replace("?", "\ufffd") if is_sure else word).replace("\ufffd", "?")

    return _replace(_WITH_LOST_LETTER, fill, text)


# Words that were broken at the end of a line: öğren-\nci

_BREAK = re.compile(
    rf"[-‐\xad](?P<gap>[ \t]*+\r?\n\s{{0,9}}+| )(?=(?P<right>[\w{_FILLER}]{{1,60}}))"
)
_END_OF_A_WORD = re.compile(rf"[\w'’{_FILLER}]*+")


def _with_lines_joined(text: str, words: Vocabulary) -> str:
    def join(broken: re.Match[str]) -> str:
        backwards = _END_OF_A_WORD.match(text[max(0, broken.start() - 60) : broken.start()][::-1])
        left = backwards[0][::-1].replace(_FILLER, "") if backwards else ""
        right, is_line_end = broken["right"].replace(_FILLER, ""), broken["gap"] != " "
        if not (left[-1:].isalpha() and right.isalpha()):
            return broken[0]
        if is_line_end and (len(left) == 1 or words.is_hyphenated_word(f"{left}-{right}")):
            return "-"  # e-posta
        if right[0].isupper() and not (left + right).isupper():
            return broken[0]  # Türk-Amerikan
        are_two = words.is_word(left) and words.is_word(right)
        is_one = words.is_word(left + right)
        # Where the line end has become a space, it may as well be a dash.
        joins = (is_one or not are_two) if is_line_end else (is_one and not are_two)
        return "" if joins else broken[0]

    return _replace(_BREAK, join, text)
