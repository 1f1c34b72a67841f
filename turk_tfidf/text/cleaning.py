"""Undo what the web and Windows do to text: markup, entities, odd glyphs, invisible characters."""

import re
from html import unescape
from unicodedata import category, normalize

_APOSTROPHES = "’‘ʼ`´′‛ʻ＇"
_HYPHENS = "‐‑"
_ENTITY = re.compile(r"&(?:amp;)*(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_CHARACTER_OR_ENTITY = re.compile(f"{_ENTITY.pattern}|.", re.DOTALL)

# A tag has a name and then only attributes, so that the words in "a <b ve c> d" are kept.
_ATTRIBUTE = r"""\s++(?:[\w:.@-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)"""
_ATTRIBUTE += r"|(?a:[\w-]++)(?=\s++[\w:-]++=)|allowfullscreen|async|autoplay|checked|controls"
_ATTRIBUTE += r"|defer|disabled|hidden|itemscope|loop|muted|nowrap|required|selected|data-[\w-]++)"
_MARKUP = re.compile(
    r"<(script|style)\b[^<>]*+>(?:[^<]++|<(?!/?(?:script|style)\b))*+</\1\s*>"
    r"|<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->|<!\[CDATA\[|<[!?][a-z][^<>]*+>"
    rf"|</?(?P<name>(?a:[a-z][a-z0-9:-]*+))(?:{_ATTRIBUTE})*+\s*+/?>",
    re.IGNORECASE,
)
_BLOCKS = frozenset("p br div li tr td th h1 h2 h3 h4 h5 h6 hr title blockquote".split())  # noqa: SIM905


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


def blank_markup(text: str) -> str:
    """Overwrite HTML with as many spaces, so that offsets hold. A block's tag ends the line."""
    return _MARKUP.sub(_blank, text) if "<" in text else text


def _blank(markup: re.Match[str]) -> str:
    ends_line = (markup["name"] or "").lower() in _BLOCKS
    return ("\n" if ends_line else "").ljust(len(markup[0]))


def _decode(entity: re.Match[str]) -> str:
    # Feeds often escape twice: &amp;#39;
    return unescape("&" + entity[0].removeprefix("&").replace("amp;", "", entity[0].count(";") - 1))


def clean(raw: str, *, entities: bool = True) -> str:
    """One spelling for what looks the same: composed letters, one apostrophe, nothing invisible."""
    if not _find_unusual(raw):
        return raw
    if not _find_unusual(plain := raw.translate(_PLAIN)):
        return plain
    if entities and "&" in raw:
        raw = _ENTITY.sub(_decode, raw)
    plain = normalize("NFC", raw.translate(_PLAIN))
    # Ligatures and styled letters are letters, but ™ must not become two.
    return "".join(normalize("NFKC", c) if c.isalpha() else c for c in plain)


def skeleton(raw: str, *, entities: bool = True) -> tuple[str, list[int] | None]:
    """One plain character for each visible one, and where each starts in `raw` if they moved.

    Combining marks and invisible characters ride along with the character before them.
    """
    if not _find_unusual(raw):
        return raw, None
    if len(plain := raw.translate(_PLAIN)) == len(raw) and not _find_unusual(plain):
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
