"""Labelled texts from the three sources, in one form: a text and the spans of its names."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from turk_tfidf.text import casefold

from ..articles import labelled
from ..sources import read_records, text_of

_MILLIYET = {"PER": "person", "LOC": "place", "ORG": "organization"}
_WIKI = {
    "PERSON": "person", "ORG": "organization",
    **dict.fromkeys(["GPE", "LOC", "FAC"], "place"),
    **dict.fromkeys(["EVENT", "WORK_OF_ART", "PRODUCT", "LAW"], "other"),
}  # fmt: skip
# "ABD Başkanı" is a title there, so the place inside it has no label.
UNKNOWN = "unknown"
_SUFFIXES = "[a-zçğıöşü]{1,9}"


class Labelled(NamedTuple):
    text: str
    spans: list[tuple[int, int, str]]
    weight: float = 1.0
    # Milliyet leaves events, laws and products unmarked.
    marks_others: bool = True


def milliyet(data: Path, *, held_out: bool = False) -> list[Labelled]:
    """Every tenth block of 100 sentences is held out, as neighbours share their names."""
    records = read_records(data, "names/milliyet")
    sentences = [
        Labelled(*_joined(record, _MILLIYET), marks_others=False)
        for number, record in enumerate(records)
        if (number // 100 % 10 == 9) == held_out
    ]
    return sentences if held_out else list(map(_without_buildings, sentences))


def _without_buildings(each: Labelled) -> Labelled:
    """They are organizations there, and places to us."""
    spans = [
        (start, end, UNKNOWN if each.text.endswith(("Hastanesi", "Oteli"), 0, end) else kind)
        for start, end, kind in each.spans
    ]
    return each._replace(spans=spans)


def wiki(data: Path) -> list[Labelled]:
    kinds = _WIKI | {"TITLE": UNKNOWN}
    records = read_records(data, "names/wiki")
    return [Labelled(*_joined(record, kinds), weight=0.4) for record in records]


def _joined(record: dict[str, Any], kinds: dict[str, str]) -> tuple[str, list[Any]]:
    """The tokens as they would be typed."""
    text, spans, is_quoted, is_glued = "", [], False, True
    for token, tag in zip(record["tokens"], record["tags"], strict=True):
        is_suffix = token[0] in "'’" and len(token) > 1
        closes = token in ",.;:!?)" or (token == '"' and is_quoted)
        text += "" if is_glued or is_suffix or closes else " "
        is_quoted ^= token == '"'
        is_glued = token == "(" or (token == '"' and is_quoted)
        start, text = len(text), text + token
        kind = kinds.get(tag[2:])
        if kind and tag[0] == "I" and spans and spans[-1][2] == kind:
            spans[-1] = (spans[-1][0], len(text), kind)
        elif kind:
            spans.append((start, len(text), kind))
    return text, spans


def recent_news(data: Path) -> list[Labelled]:
    return [_located(article) for article in labelled(data, "train")]


def _located(article: dict[str, Any]) -> Labelled:
    """The labels list each name's forms. Where two overlap in the text, the longer has it."""
    text = text_of(article)
    forms = [(form, kind) for kind, some in article["names"] for form in some]
    is_taken, spans = bytearray(len(text)), []
    for form, kind in sorted(forms, key=lambda pair: -len(pair[0])):
        for match in re.finditer(_pattern(form, kind), text):
            start, end = match.span()
            if not any(is_taken[start:end]):
                is_taken[start:end] = b"\1" * (end - start)
                spans.append((start, end, kind))
    return Labelled(text, sorted(spans), weight=3.0)


def _pattern(form: str, kind: str) -> str:
    ways = [re.escape(form), re.escape(_upper(form))]
    # An institution's suffixes need no apostrophe: Bakanlığına, Bakanlığın, Kurulda.
    if kind != "person" and " " in form and form[-1] in "ıiuü":
        ways.append(f"{re.escape(form)}(?:n|yl|d[ıiuü]r){_SUFFIXES}")
    elif kind == "organization" and form.endswith(("lık", "lik", "lük", "luk", "Kurul", "Meclis")):
        ways.append(f"{re.escape(form[:-1])}[{form[-1]}ğ](?:[ıiuü]n?|[ae]|[dtcç][ae]n?)")
    return rf"(?<!\w)(?:{'|'.join(ways)})(?!\w)".replace(r"\ ", r"\s")


def _upper(text: str) -> str:
    return text.replace("i", "İ").upper()


def _title_case(text: str) -> str:
    return re.sub(r"(?<![\w'’])(?!ve |ile |d[ae] )\w", lambda letter: _upper(letter[0]), text)


def reworded(texts: list[Labelled], seed: int = 0) -> Iterator[Labelled]:
    """Copies in which institutions are "ours", or lose their apostrophes: Bakanlığımızın."""
    chance = random.Random(seed)
    for each in texts:
        bodies = [span for span in each.spans if span[2] == "organization"]
        for start, end, _ in bodies if len(each.text) < 300 else ():
            head = re.fullmatch(r".* \w+?(s?([ıiuü]))", each.text[start:end])
            ending = re.match(r"('n?)?", each.text[end:])[0]
            if not head or chance.random() > 0.25:
                continue
            if chance.random() < 0.5 and ending:
                cut, added = 0, ending[1:]
            else:
                cut, added = len(head[1]), f"{head[2] * (len(head[1]) == 1)}m{head[2]}z"
            text = each.text[: end - cut] + added + each.text[end + len(ending) :]
            moved = len(text) - len(each.text)
            spans = [
                (a + moved * (a > start), b + moved * (a > start) - cut * (a == start), kind)
                for a, b, kind in each.spans
            ]
            yield each._replace(text=text, spans=spans, weight=each.weight / 2)


def recased(texts: list[Labelled], seed: int = 0) -> Iterator[Labelled]:
    """Copies in capitals, in Title Case and in lower case: of headlines, and of some sentences."""
    chance = random.Random(seed)
    for each in texts:
        headline, line_end, body = each.text.partition("\n")
        change = chance.choice([_upper, _title_case, _title_case, casefold])
        if line_end and change is not casefold and len(headline) < 150:
            text = f"{change(headline)}\n{body}"
        elif chance.random() < 0.12 and (change is casefold or len(each.text) < 130):
            text = change(each.text)
        else:
            continue
        if len(text) == len(each.text):
            yield each._replace(text=text, weight=each.weight / 2)
