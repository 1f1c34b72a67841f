"""Put zeyrek's dictionaries, our additions and the learned weights together. Imports zeyrek."""

import json
import lzma
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..text.casing import casefold, with_foreign_i, without_circumflex
from . import tags
from .adapter import dictionaries as zeyrek
from .adapter.compiler import compile_automaton
from .adapter.dictionaries import Entry, inflection_class, read_entries
from .apostrophes import Suffixes
from .automaton import LOOSE, Arc
from .biases import Biases
from .compiled import DATA
from .letters import Letters
from .lexicon import NEEDED_CIRCUMFLEX, NO_CIRCUMFLEX, OPTIONAL_CIRCUMFLEX, Lexicon, Stem
from .tabulate import (
    hyphenated_stems,
    likely_chains,
    numbered_arcs,
    tabulate_arcs,
    tabulate_letters,
    tabulate_stems,
)
from .unknown import PATTERNS, Guesser
from .words import WordReader

LEMMA_DATA = DATA / "lemmas"
OUR_DICTIONARIES = ("corrections", "derived", "vocabulary")

# For words that the news does not have, by shape: lower case, capitalized, capitals.
UNSEEN_WORD = (-17.0, -19.5, -21.0)
UNSEEN_NAME = (-25.0, -19.0, -21.5)
UNSEEN_GIVEN_NAME = (-25.0, -16.5, -19.0)
UNSEEN_NEW_WORD = (-14.0, -16.0, -18.0)
UNSEEN_NEW_NAME = (-19.0, -14.5, -16.0)
AGAINST_HARMONY = -2.5
_FOREIGN_SPELLING = re.compile(
    "[wxq]|[cstp]h|ck|oo|ee|ea|ou|ai|ay$|^[^aeıioöuü]{2}|[^aeıioöuü]{3}|[bdfgkpt]c|st$"
)


@dataclass
class Weights:
    """What `training/` learns about single words."""

    roots: dict[str, Sequence[float]] = field(default_factory=dict)  # by `root_name`
    suffixes: dict[str, float] = field(default_factory=dict)  # by an arc's label
    letters: dict[str, float] = field(default_factory=dict)
    biases: dict[str, float] = field(default_factory=dict)
    found_words: list[str] = field(default_factory=list)  # dictionary lines

    @classmethod
    def load(cls) -> "Weights":
        return cls(**json.loads(lzma.decompress((LEMMA_DATA / "weights.json.xz").read_bytes())))

    def save(self) -> None:
        text = json.dumps(vars(self), ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        (LEMMA_DATA / "weights.json.xz").write_bytes(lzma.compress(text.encode()))


def root_name(lemma: str, pos: int) -> str:
    return f"{lemma} {tags.POS_NAMES[pos]}"


def our_lines(name: str) -> list[str]:
    lines = (LEMMA_DATA / name).read_text(encoding="utf-8").splitlines()
    return [line.partition("#")[0].strip() for line in lines]


def removed_headwords() -> set[str]:
    return set(our_lines("removed.txt"))


def is_among(entry: Entry, names: set[str]) -> bool:
    """A name is a lemma, alone or with one part of speech."""
    lemma = lemma_of(entry.headword)
    return lemma in names or root_name(lemma, entry.pos) in names


def renamed_lemmas() -> dict[str, str]:
    pairs = [line.split(" = ") for line in our_lines("renamed.txt") if line]
    return {old: new for olds, new in pairs for old in olds.split()}


def lemma_of(headword: str) -> str:
    """A circumflex goes, except in kâr and its derivatives, which would merge with kar."""
    lower = casefold(headword)
    return lower if re.fullmatch("kâr(l[ıa].*|sız.*)?", lower) else without_circumflex(lower)


def dictionary_entries() -> Iterator[tuple[Entry, Sequence[float]]]:
    """Every entry of zeyrek's and ours, with its scores for when the news does not have it."""
    removed = removed_headwords()
    for name in (*zeyrek.COMMON_WORDS, *zeyrek.CURATED_NAMES, *zeyrek.GATHERED_NAMES):
        lines = zeyrek.zeyrek_lines(name)
        if name in zeyrek.GATHERED_NAMES:
            # Those with a mark inside would hide plain words: P'arti, A-b.
            lines = [_with_foreign_i(line) for line in lines if not re.match(r"\w+['-]", line)]
        unseen_name = UNSEEN_GIVEN_NAME if name == zeyrek.GIVEN_NAMES else UNSEEN_NAME
        for entry in read_entries(lines, name):
            if entry.pos != tags.PUNCT and not is_among(entry, removed):
                yield entry, unseen_name if entry.pos == tags.PROPN else UNSEEN_WORD
    for name in OUR_DICTIONARIES:
        for entry in read_entries(our_lines(f"{name}.dict"), name):
            yield entry, UNSEEN_NEW_NAME if entry.pos == tags.PROPN else UNSEEN_NEW_WORD


def _with_foreign_i(line: str) -> str:
    word, space, rest = line.partition(" ")
    return with_foreign_i(word) + space + rest


def stems_of(entry: Entry, scores: Sequence[float], starts: Mapping[str, int]) -> Iterator[Stem]:
    lemma = lemma_of(entry.headword)
    lower = casefold(entry.headword)
    circumflex = NO_CIRCUMFLEX
    if without_circumflex(lower) != lower:
        circumflex = NEEDED_CIRCUMFLEX if lemma == lower else OPTIONAL_CIRCUMFLEX
    for stem in entry.stems:
        start, facts = inflection_class(stem)
        yield Stem(stem.surface, lemma, entry.pos, starts[start], facts, circumflex, scores)
    root = entry.stems[0].surface
    if entry.pos in (tags.NOUN, tags.PROPN) and len(root) > 2 and _FOREIGN_SPELLING.search(root):
        # Foreign words harmonize by sound and not by spelling, so either vowel is accepted.
        less = [score + AGAINST_HARMONY for score in scores]
        yield Stem(root, lemma, entry.pos, starts[LOOSE], 0, circumflex, less)


@dataclass
class Grammar:
    """The dictionary entries and the automaton that they need."""

    entries: list[tuple[Entry, Sequence[float]]]
    arcs: list[list[Arc]]
    starts: dict[str, int]
    patterns: list[Stem]

    @classmethod
    def compile(cls) -> "Grammar":
        entries = list(dictionary_entries())
        patterns = list(read_entries(PATTERNS, "patterns"))
        every = [entry for entry, _ in entries] + patterns
        arcs, starts = compile_automaton(
            {inflection_class(stem)[0] for entry in every for stem in entry.stems}
        )
        like = [next(stems_of(entry, UNSEEN_WORD, starts)) for entry in patterns]
        return cls(entries, arcs, starts, [*like, like[0]._replace(state=starts[LOOSE], facts=0)])

    def stems(self, weights: Weights, *, unseen_names: bool = True) -> list[Stem]:
        """zeyrek's name lists hold junk such as Kitab, Yönetimi and Egitim. So a name that the
        news does not attest is used only if its letters have no other reading."""
        removed = removed_headwords()
        found = [
            (entry, UNSEEN_WORD)
            for entry in read_entries(weights.found_words, "found words")
            if not is_among(entry, removed)
        ]
        sure: dict[tuple[Any, ...], Stem] = {}
        doubtful: dict[tuple[Any, ...], Stem] = {}
        for entry, unseen in (*self.entries, *found):
            seen = weights.roots.get(root_name(lemma_of(entry.headword), entry.pos))
            scores = seen or unseen
            if seen and unseen in (UNSEEN_NEW_WORD, UNSEEN_NEW_NAME):
                scores = tuple(map(max, seen, unseen))  # commoner today than the older news shows
            into = doubtful if scores is UNSEEN_NAME else sure
            if (
                into is doubtful
                and "ı" in entry.headword[1:]
                and entry.headword.replace("ı", "i").isascii()
            ):
                continue  # Hıv and Nvıdıa: foreign capitals, lower-cased the Turkish way
            into.update({stem[:-1]: stem for stem in stems_of(entry, scores, self.starts)})
        if not unseen_names:
            return list(sure.values())
        letters = Letters([stem.surface for stem in doubtful.values()])
        lexicon = self._lexicon(list(sure.values()), weights)
        taken = set(lexicon.parse(letters, np.zeros(len(doubtful), np.intp)).word.tolist())
        return [*sure.values(), *(s for n, s in enumerate(doubtful.values()) if n not in taken)]

    def _lexicon(self, stems: Sequence[Stem], weights: Weights) -> Lexicon:
        renamed = renamed_lemmas()
        lemmas = [renamed.get(stem.lemma, stem.lemma) for stem in stems]
        return Lexicon(
            tabulate_arcs(self.arcs, weights.suffixes), tabulate_stems(stems), lemmas, renamed
        )

    def reader(self, stems: Sequence[Stem], weights: Weights) -> WordReader:
        lexicon = self._lexicon(stems, weights)
        return WordReader(
            lexicon,
            Guesser(lexicon, tabulate_stems(self.patterns), tabulate_letters(weights.letters)),
            Suffixes(likely_chains(self.arcs, self.starts[LOOSE], weights.suffixes)),
            Biases.of(weights.biases),
            hyphenated_stems(stems),
            [f"{arc.surface} {arc.label}" for arc in numbered_arcs(self.arcs)],
        )


def users_stems(lines: Iterable[str], source: str, starts: Mapping[str, int]) -> list[Stem]:
    """A user's entries outweigh all but the commonest words, in any letter case."""
    return [
        stem
        for entry in read_entries(lines, source)
        for stem in stems_of(entry, (-6.0, -6.0, -6.0), starts)
    ]
