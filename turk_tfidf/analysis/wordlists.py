"""A user's lists of words: stopwords, dictionary entries, protected words and overrides."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike

from ..errors import InputError
from ..files.encoding import read_text

WordList = Iterable[str] | PathLike[str]
OverrideList = Mapping[str, str] | WordList

_OVERRIDE = re.compile(r"([^\s=,;>]+)\s*(?:=>?|->|→|[\t,;]|\s)\s*([^=,;\t]*[^\s=,;])[\s,;]*")


def without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def read_lines(source: WordList, option: str) -> tuple[str, list[str]]:
    """What to call the source in a message, and its lines; comments are left as empty lines."""
    if isinstance(source, PathLike):
        return str(source), [without_comment(line) for line in read_text(source).split("\n")]
    if isinstance(source, str):
        raise InputError(
            f"{option}={source!r}: a string could be one word or a file. "
            f"Pass [{source!r}] for the word, or Path({source!r}) for the file."
        )
    lines = sorted(source) if isinstance(source, set | frozenset) else list(source)
    for number, line in enumerate(lines, 1):
        if not isinstance(line, str):
            raise InputError(f"{option}, item {number}: {line!r} is not text. Pass only strings.")
    return option, [str(line).strip() for line in lines]


def read_words(source: WordList, option: str) -> list[str]:
    """Words on lines of their own, or between spaces, commas or semicolons."""
    _, lines = read_lines(source, option)
    return sorted({word.strip('"') for line in lines for word in re.split(r"[\s,;]+", line)} - {""})


def read_overrides(source: OverrideList) -> dict[str, str]:
    """A mapping, or lines of `form = term`; a tab, comma or semicolon will do for the sign."""
    if isinstance(source, Mapping):
        source = [f"{form}={term}" for form, term in source.items()]
    place, lines = read_lines(source, "overrides")
    overrides: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip(",;"):
            continue
        pair = _OVERRIDE.fullmatch(line.replace('"', ""))
        if pair is None:
            raise InputError(
                f"{place}, line {number}: cannot read {line!r}. "
                "Write one word and its term, such as: hoca = öğretmen"
            )
        form, term = pair.groups()
        if overrides.setdefault(form, term) != term:
            raise InputError(
                f"{place}, line {number}: {form!r} already gives {overrides[form]!r}. "
                "Keep one of the two lines."
            )
    return overrides
