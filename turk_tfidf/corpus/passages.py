"""Pieces of text around a word: snippets for search results, and concordance lines."""

import re
from itertools import pairwise

from ..text.cleaning import clean
from ..text.markup import blank_markup

HIT_BRACKETS = "«", "»"
_SNIPPET_LETTERS = 160
_SPACES = re.compile(r"\s+")


def snippet(text: str, hits: list[list[int]]) -> str:
    """The stretch with the most kinds of hits, each marked. A hit is its start, end and kind."""
    text = blank_markup(text)
    shown: list[list[int]] = []
    most, past = (0, 0), 0
    for first, (start, _, _) in enumerate(hits):
        while past < len(hits) and (past == first or hits[past][1] - start <= _SNIPPET_LETTERS):
            past += 1
        worth = len({term for _, _, term in hits[first:past]}), past - first
        if worth > most:
            most, shown = worth, hits[first:past]
    start, end = (shown[0][0], shown[-1][1]) if shown else (0, 0)
    spare = max(_SNIPPET_LETTERS - (end - start), 0)
    left = _word_start(text, max(start - max(spare // 2, spare - len(text) + end), 0), start)
    right = _word_end(text, max(left + _SNIPPET_LETTERS, end), end)
    pieces, position = ["… " if text[:left].strip() else ""], left
    for start, end, _ in hits:
        if position <= start and end <= right:
            pieces += [text[position:start], HIT_BRACKETS[0], text[start:end], HIT_BRACKETS[1]]
            position = end
    pieces += [text[position:right], " …" if text[right:].strip() else ""]
    return on_one_line("".join(pieces)).strip()


def line_around(text: str, start: int, end: int, width: int) -> list[str]:
    """What stands before a stretch of a text without markup, the stretch, and what follows."""
    left, right = _word_start(text, start - width, start), _word_end(text, end + width, end)
    return [on_one_line(text[a:b]).strip() for a, b in pairwise((left, start, end, right))]


def on_one_line(text: str) -> str:
    """On one line, with entities decoded and no invisible characters."""
    whole = text.encode(errors="replace").decode()  # half of a surrogate pair cannot be shown
    return _SPACES.sub(" ", clean(_SPACES.sub(" ", whole), entities=True))


def _word_start(text: str, position: int, limit: int) -> int:
    """The first start of a word from `position` on, but no later than `limit`."""
    if position <= 0:
        return 0
    space = _SPACES.search(text, position - 1, limit)
    return space.end() if space else position


def _word_end(text: str, position: int, limit: int) -> int:
    """The last end of a word up to `position`, but no earlier than `limit`."""
    if position >= len(text):
        return len(text)
    return max((s.start() for s in _SPACES.finditer(text, limit, position + 1)), default=position)
