"""Hide what is in an article but not about it. Each mask is as long as what it hides."""

import re
from functools import cache

from .usage import word_lists

_CAPITAL = "A-ZÇĞİÖŞÜÂ"
_NAMES = rf"(?:[{_CAPITAL}][\w.']{{0,25}}+[ ,/|–—-]{{0,3}}+){{1,8}}"
_AGENCY = r"(?:AA|A\.A\.?|DHA|İHA|IHA|ANKA|CİHAN|Cihan|AFP|AP|Reuters)"
_CREDIT = (
    "muhab[iİ]r|haber|kaynak|foto[ğg]raf|foto|ed[iİ]tör|yazan|yazar|kamera|röportaj|hazırlayan"
    "|derleyen|çev[iİ]r[iİ]|çev[iİ]ren"
)
_LINE_END = r"(?= *+(?:\r?\n|$))"
_ON_ANY_LINE = (
    # Ayşe Demir / ANKARA (AA) -
    rf"(?:{_NAMES})?\({_AGENCY}\)(?: ?[–—-])?"
    # Muhabir: Ayşe Demir
    rf"|(?i:(?:{_CREDIT})(?:l[ae]r)?(?:[ /-]{{1,3}}(?:{_CREDIT}))?) ?: ?{_NAMES}{_LINE_END}"
    # Ayşe DEMİR / ANKARA
    rf"|(?:[{_CAPITAL}][\w.]{{1,25}}+ ?){{2,4}}[/|] ?(?:[{_CAPITAL}]{{2,25}}+[ ,]{{0,2}}){{1,3}}"
    rf"(?:[–—-]|{_LINE_END})"
    # ANKARA - Merkez Bankası..., but not a headline such as "ABD - Çin gerilimi".
    rf"|[{_CAPITAL}]{{3,25}}+(?:[ /][{_CAPITAL}]{{2,25}}+)? ?[–—\x96-] (?=[^\n]{{70}}|[^\n]+\.)"
)
_UNDER_THE_HEADLINE = (
    # Ayşe DEMİR
    rf"(?:[{_CAPITAL}][a-zçğıöşü]{{1,20}}+ ){{1,2}}[{_CAPITAL}]{{4,25}}+(?= *+\r?\n[^\n]{{70}})"
    # The paper's own name, after the article's last sentence.
    rf"|(?<=[.\"”]\n)[{_CAPITAL}]{{2,12}}+\s*+$"
)
_FIRST_LINE = re.compile(rf"[ \t]*+(?:{_ON_ANY_LINE})")
_LATER_LINE = re.compile(rf"\n[ \t]*+(?:{_ON_ANY_LINE}|{_UNDER_THE_HEADLINE})")
_SURELY_ENGLISH = (" the ", " of ", " and ", " to ", " is ", " for ", " with ")


def without_bylines(text: str) -> str:
    if opening := _FIRST_LINE.match(text):
        text = text[opening.end() :].rjust(len(text))
    return _LATER_LINE.sub(lambda line: "\n".ljust(len(line[0])), text)


def is_english(text: str) -> bool:
    opening = text[:600]
    dotless = opening.count("ı")
    if dotless > len(opening) / 100 + 1:
        return False
    lower = opening.lower()
    signs = sum(map(lower.count, _SURELY_ENGLISH))
    # "Of" alone may be in a name: Bank of America.
    return signs > max(opening.count(" ") / 25, dotless, lower.count(" of "))


def without_english_stopwords(text: str) -> str:
    """Each becomes a comma, which no phrase crosses. So do most past tenses and adverbs."""
    return _english_stopwords().sub(lambda word: ",".ljust(len(word[0])), text)


@cache
def _english_stopwords() -> re.Pattern[str]:
    words = word_lists()["english"].split()
    cased = [*words, *map(str.title, words), *(word.upper() for word in words if word != "us")]
    return re.compile(rf"\b(?:{'|'.join(cased)}|[a-z]{{2,20}}[^e\W](?:ed|ly))\b(?:['’]\w+)?")
