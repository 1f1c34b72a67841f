"""Undo what the web and Windows do to text: entities, odd glyphs, invisible characters."""

import re
from html import unescape
from unicodedata import category, normalize

from .casing import composed

_APOSTROPHES = "’‘ʼ`´′‛ʻ＇"
# Romanian and Azerbaijani letters that fonts and keyboards put for Turkish ones.
_LOOK_ALIKES = str.maketrans("șȘǧǦ", "şŞğĞ")
_HYPHENS = "‐‑"
_ENTITY = re.compile(r"&(?:amp;)*(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_CHARACTER_OR_ENTITY = re.compile(f"{_ENTITY.pattern}|.", re.DOTALL)


class _PlainCharacters(dict[int, str]):
    """A table for `str.translate` that fills itself, as listing all of Unicode is slow."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if 0x80 <= code <= 0x9F:
            # Windows-1252 text that was read as Latin-1.
            character = bytes([code]).decode("cp1252", "ignore")
        elif category(character) == "Cf" or 0xFE00 <= code <= 0xFE0F:
            character = ""
        if character and normalize("NFC", character) in _APOSTROPHES:
            character = "'"
        elif character and character in _HYPHENS:
            character = "-"
        self[code] = character
        return character


_PLAIN = _PlainCharacters()
# Most words need no repair, and one search says so.
_find_unusual = re.compile(r"[^!-%'-_a-~çğıöşüâîûÇĞİÖŞÜÂ“”«»…–—•]").search


def _decode(entity: re.Match[str]) -> str:
    # Feeds often escape twice: &amp;#39;
    return unescape("&" + entity[0].removeprefix("&").replace("amp;", "", entity[0].count(";") - 1))


def clean(raw: str, entities: bool = True) -> str:
    """One spelling for what looks the same: composed letters, one apostrophe, nothing invisible."""
    if not _find_unusual(raw):
        return raw
    if not _find_unusual(plain := raw.replace("’", "'").replace("‘", "'")):
        return plain
    if entities and "&" in raw:
        raw = _ENTITY.sub(_decode, raw)
    plain = composed(raw.translate(_PLAIN)).translate(_LOOK_ALIKES)
    # Ligatures and styled letters are letters, but ™ must not become two.
    return "".join(normalize("NFKC", c) if c.isalpha() else c for c in plain)


def skeleton(raw: str, entities: bool = True) -> tuple[str, list[int] | None]:
    """One plain character for each visible one, and where each starts in `raw` if they moved.

    Combining marks and invisible characters ride along with the character before them.
    """
    if not _find_unusual(raw):
        return raw, None
    if not _find_unusual(plain := raw.replace("’", "'").replace("‘", "'")):
        return plain, None
    characters: list[str] = []
    starts: list[int] = []
    units = (
        ((unit.start(), unit[0]) for unit in _CHARACTER_OR_ENTITY.finditer(raw))
        if entities and "&" in raw
        else enumerate(raw)
    )
    for start, unit in units:
        plain = (clean(unit) if len(unit) > 1 else unit.translate(_PLAIN))[:1]
        # The later letters of a Korean syllable compose like marks.
        if plain and category(plain)[0] != "M" and not "\u1160" <= plain <= "\u11ff":
            characters.append(plain)
            starts.append(start)
        elif plain and characters:
            characters[-1] = normalize("NFC", characters[-1] + plain)[0]
    # The first of the decomposed characters, so that both normal forms split alike.
    return "".join([normalize("NFD", x)[0] if x > "\u017f" else x for x in characters]), starts
