"""Hide what is in an article but not about it. Each mask is as long as what it hides."""

import re
from functools import cache

from .vocabulary import word_lists

_CAPITAL = "A-ZÇĞİÖŞÜÂ"
_NAMES = rf"(?:[{_CAPITAL}][\w.']{{0,25}}+[ ,/|–—-]{{0,3}}+){{1,8}}"
_AGENCY = r"(?:AA|A\.A\.?|DHA|İHA|IHA|ANKA|CİHAN|Cihan|AFP|AP|Reuters)"
_CREDIT = (
    "muhab[iİ]r|haber|kaynak|foto[ğg]raf|foto|ed[iİ]tör|yazan|yazar|kamera|röportaj|hazırlayan"
    "|derleyen|çev[iİ]r[iİ]|çev[iİ]ren"
)
_LINE_OPENING = re.compile(
    r"\n[ \t]*+(?:"
    # Ayşe Demir / ANKARA (AA) -
    rf"(?:{_NAMES})?\({_AGENCY}\)(?: ?[–—-])?"
    # Muhabir: Ayşe Demir
    rf"|(?i:(?:{_CREDIT})(?:l[ae]r)?(?:[ /-]{{1,3}}(?:{_CREDIT}))?) ?: ?{_NAMES}(?=\r?\n|$)"
    # Ayşe DEMİR / ANKARA
    rf"|(?:[{_CAPITAL}][\w.]{{1,25}}+ ?){{2,4}}[/|] ?(?:[{_CAPITAL}]{{2,25}}+[ ,]{{0,2}}){{1,3}}"
    r"(?=[–—-]|\r?\n|$)"
    # ANKARA - Merkez Bankası..., but not a headline such as "ABD - Çin gerilimi".
    rf"|[{_CAPITAL}]{{3,25}}+(?:[ /][{_CAPITAL}]{{2,25}}+)? ?[–—\x96-] (?=[^\n]{{70}}|[^\n]+\.)"
    r")"
)
_SURELY_ENGLISH = (" the ", " of ", " and ", " to ", " is ", " for ", " with ")


def without_bylines(text: str) -> str:
    return _LINE_OPENING.sub(lambda line: "\n".ljust(len(line[0])), "\n" + text)[1:]


def is_english(text: str) -> bool:
    opening = text[:600].lower()
    signs = sum(map(opening.count, _SURELY_ENGLISH))
    turkish = sum(map(opening.count, "ışğ")) if signs else 0
    return signs > max(opening.count(" ") / 25, turkish)


def without_english_stopwords(text: str) -> str:
    """Each becomes a comma, which no phrase crosses."""
    return _english_stopwords().sub(lambda word: ",".ljust(len(word[0])), text)


@cache
def _english_stopwords() -> re.Pattern[str]:
    words = word_lists()["english"].split()
    cased = [*words, *map(str.title, words), *(word.upper() for word in words if word != "us")]
    return re.compile(rf"\b(?:{'|'.join(cased)})\b(?:['’]\w+)?")
