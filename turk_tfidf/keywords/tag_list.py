"""A newsroom's own tags, with their aliases and the broader tags that they imply."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from ..analysis.wordlists import WordList as Lines
from ..analysis.wordlists import read_lines
from ..errors import InputError
from ..files.records.tag_table import tag_columns


@dataclass(frozen=True)
class TagRules:
    # Each alias with its tag. A tag is its own alias.
    tag_of: dict[str, str]
    # For a tag, all those that it implies, the nearest first.
    broader: dict[str, list[str]]

    def without(self, tags: set[str]) -> "TagRules":
        return TagRules(
            {alias: tag for alias, tag in self.tag_of.items() if tag not in tags},
            {tag: [t for t in some if t not in tags] for tag, some in self.broader.items()},
        )


Tags = Mapping[str, str | Iterable[str]] | Lines | TagRules

# A comma before a space may be part of a name: "Gıda, Tarım ve Hayvancılık Bakanlığı".
_CELLS = re.compile(r"\s*(?:[\t;]|,(?! ))\s*")
_HINT = re.compile("sep=.").fullmatch


def read_tags(source: Tags) -> TagRules:
    """A line is a tag, or `alias, alias = tag`, or a spreadsheet's row that ends in the tag.

    A mapping is from an alias to its tag, or from a tag to a list of its aliases. In all of them,
    `tag > broader tag` may stand for the tag.
    """
    if isinstance(source, TagRules):
        return source
    place, rows = "tags", []
    if isinstance(source, Mapping):
        rows = [[k, v] if isinstance(v, str) else [*v, k] for k, v in source.items()]
    else:
        place, lines = read_lines(source, "tags")
        # Excel's first line may name the separator.
        for number, line in enumerate(["" if _HINT(line) else line for line in lines], 1):
            left, sign, tag = line.rpartition("=")
            if sign and not (left.strip() and tag.strip(' \t;,"')):
                raise InputError(
                    f"{place}, line {number}: cannot read {line!r}. "
                    "Write a tag, or its aliases and then the tag: TCMB = Merkez Bankası"
                )
            rows.append([*re.split("[=,;]", left), tag] if sign else _CELLS.split(line))
        if not any("=" in line and not _HINT(line) for line in lines):
            rows = tag_columns(rows)
        for number, (line, row) in enumerate(zip(lines, rows, strict=True), 1):
            tag = row[-1].partition(">")[0] if row else ""
            if ", " in tag and " ve " not in tag:
                raise InputError(
                    f"{place}, line {number}: {line!r} could be several tags, or aliases of one. "
                    "Write one tag on a line, with its aliases first: TCMB, MB = Merkez Bankası"
                )
    return _rules(place, rows)


def _rules(place: str, rows: list[list[str]]) -> TagRules:
    tag_of: dict[str, str] = {}
    implied: dict[str, list[str]] = {}
    for number, row in enumerate(rows, 1):
        cells = list(filter(None, (" ".join(cell.strip(' \t;,"').split()) for cell in row)))
        if cells and ">" in "".join(cells):
            cells[-1:] = _chain(cells, implied, f"{place}, line {number}")
            if len(cells) == 1:
                continue  # it may be an alias that another line explains
        for alias in reversed(cells):
            if tag_of.setdefault(alias, cells[-1]) != cells[-1]:
                raise InputError(
                    f"{place}, line {number}: {alias!r} already stands for {tag_of[alias]!r}. "
                    "Give each alias one tag, and write the tag last: TCMB = Merkez Bankası"
                )
    if not (tag_of or implied):
        raise InputError(f"{place}: the list has no tags. Write one on each line.")
    # A broader tag is found in the text too, and may be given by one of its aliases.
    direct: dict[str, list[str]] = {}
    for tag, some in implied.items():
        direct.setdefault(tag_of.setdefault(tag, tag), []).extend(
            tag_of.setdefault(t, t) for t in some
        )
    return TagRules(tag_of, {tag: _reached(tag, direct) for tag in direct})


def _chain(cells: list[str], implied: dict[str, list[str]], place: str) -> list[str]:
    """Note what `Fenerbahçe > Futbol > Spor` implies, and give its first tag."""
    steps = [step.strip() for step in cells[-1].split(">")]
    if not all(steps) or ">" in "".join(cells[:-1]):
        raise InputError(
            f"{place}: cannot read {', '.join(cells)!r}. "
            "Write any aliases, the tag, and then one broader tag: FB = Fenerbahçe > Futbol"
        )
    levels = [[steps[0]], *([step] if " ve " in step else step.split(", ") for step in steps[1:])]
    for narrower, broader in pairwise(levels):
        for tag in narrower:
            implied.setdefault(tag, []).extend(broader)
    return steps[:1]


def _reached(tag: str, direct: dict[str, list[str]]) -> list[str]:
    reached = [tag]
    for nearer in reached:
        reached += [it for it in dict.fromkeys(direct.get(nearer, ())) if it not in reached]
    return reached[1:]
