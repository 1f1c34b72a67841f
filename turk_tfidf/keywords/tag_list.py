"""A newsroom's own tags and their aliases, found in any inflection."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice, pairwise, product

import numpy as np

from ..analysis.analyzer import Analyzer
from ..analysis.wordlists import WordList as Lines
from ..analysis.wordlists import read_lines
from ..errors import InputError
from ..files.records.tag_table import tag_columns
from ..morphology import tags
from .arrays import Flags, Indices, Keys, SpanKeys, find, keys_of
from .grammar import Spans
from .words import WordTraits

Tags = Mapping[str, str | Iterable[str]] | Lines

# Added to the key of a single word that is a name: Ordu, the city, is not ordu, the army.
AS_NAME = np.uint64(0x5851F42D4C957F2D)
# A comma before a space may be part of a name: "Gıda, Tarım ve Hayvancılık Bakanlığı".
_CELLS = re.compile(r"\s*(?:[\t;]|,(?! ))\s*")
_HINT = re.compile("sep=.").fullmatch
_MOST_READINGS = 16


def read_tags(source: Tags) -> dict[str, str]:
    """Each alias with its tag; a tag is its own alias.

    A line is a tag, or `alias, alias = tag`, or a spreadsheet's row that ends in the tag. A mapping
    is from an alias to its tag, or from a tag to a list of its aliases.
    """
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
            if row and ", " in row[-1] and " ve " not in row[-1]:
                raise InputError(
                    f"{place}, line {number}: {line!r} could be several tags, or aliases of one. "
                    "Write one tag on a line, with its aliases first: TCMB, MB = Merkez Bankası"
                )
    tag_of: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        cells = list(filter(None, (" ".join(cell.strip(' \t;,"').split()) for cell in row)))
        for alias in reversed(cells):
            if tag_of.setdefault(alias, cells[-1]) != cells[-1]:
                raise InputError(
                    f"{place}, line {number}: {alias!r} already stands for {tag_of[alias]!r}. "
                    "Give each alias one tag, and write the tag last: TCMB = Merkez Bankası"
                )
    if not tag_of:
        raise InputError(f"{place}: the list has no tags. Write one on each line.")
    return tag_of


def _phrase_keys(words: WordTraits, analyzer: Analyzer) -> list[tuple[int, list[int]]]:
    """Each phrase's number of tokens, and the keys that it may have in a text, its usual one first.

    A word alone may be read otherwise than in a sentence, so each of its noun readings counts.
    """
    found, result = words.found, []
    is_word, is_name = words.flags(
        words.is_word, words.is_capital & words.lemma.at_times_with_apostrophe
    )
    forms = np.unique(found.form[is_word[: words.size]]).tolist()
    readings = [analyzer.word_readings(found.forms[form]) for form in forms]
    as_nouns = {
        form: keys_of(r.lemma for r in some if r.pos in (tags.NOUN, tags.PROPN, tags.ADJ)).tolist()
        for form, some in zip(forms, readings, strict=True)
    }
    keys_of_tokens = [
        dict.fromkeys([key, *as_nouns.get(form, ())])
        for key, form in zip(words.key.tolist(), found.form.tolist(), strict=True)
    ]
    for start, end in pairwise(found.offsets.tolist()):
        choices = keys_of_tokens[start : end - 1]
        size = len(choices)
        ways = np.array(list(islice(product(*choices), _MOST_READINGS)), np.uint64).ravel()
        firsts = np.arange(0, len(ways), max(size, 1))
        keys = SpanKeys(ways)(firsts, firsts + size - 1)
        if size == 1:
            # Lists capitalize common words too, so "Deprem" finds deprem. "Ordu" finds the city
            # alone, since news writes it with an apostrophe.
            keys = keys + AS_NAME if is_name[start] else np.concatenate([keys, keys + AS_NAME])
        result.append((size, keys.tolist()))
    return result


class TagList:
    """`words` has a document for each alias in `tag_of`."""

    def __init__(self, tag_of: dict[str, str], words: WordTraits, analyzer: Analyzer) -> None:
        aliases = _phrase_keys(words, analyzer)
        keys_by_alias = {alias: keys for alias, (_, keys) in zip(tag_of, aliases, strict=True)}
        # An alias's usual key wins over another alias's less likely one.
        claims = sorted(
            (rank, number, key, keys_by_alias[tag][0], tag)
            for number, (alias, tag) in enumerate(tag_of.items())
            for rank, key in enumerate(keys_by_alias[alias] if keys_by_alias[tag] else ())
        )[::-1]
        unified = {key: own for _, _, key, own, _ in claims}
        self.spellings = {own: tag for _, _, _, own, tag in claims}
        self._keys, self._own = np.array(sorted({0: 0, **unified}.items()), np.uint64).T.copy()
        self._sizes = sorted({size for size, _ in aliases if size})

    def holds(self, keys: Keys) -> Flags:
        return find(self._keys, keys)[1]

    def unified(self, keys: Keys) -> Keys:
        """The same keys, but with its tag's key for each alias."""
        places, is_alias = find(self._keys, keys)
        return np.where(is_alias, self._own.take(places), keys)

    def places(self, words: WordTraits) -> tuple[Indices, Indices]:
        """The first and last token of each use of an alias."""
        firsts, lasts = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)]
        is_name = words.flags(words.is_name)[0, : words.size]
        for size in self._sizes:
            first = np.arange(len(words.key) - size + 1)
            keys = words.key_of(first, first + size - 1)
            firsts.append(first[self.holds(keys + AS_NAME * is_name if size == 1 else keys)])
            lasts.append(firsts[-1] + size - 1)
        return np.concatenate(firsts), np.concatenate(lasts)

    def added_to(self, spans: Spans, words: WordTraits) -> Spans:
        """The spans and, whatever their grammar, those of the aliases."""
        first, last = self.places(words)
        yes = np.ones(len(first), bool)
        joined = Spans._make(map(np.concatenate, zip((first, last, yes, yes), spans, strict=True)))
        _, distinct = np.unique(joined.first * len(words.key) + joined.last, return_index=True)
        return joined.only(distinct)
