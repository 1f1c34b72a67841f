"""Put zeyrek's dictionaries, our additions and the learned weights together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...data import LEMMAS
from ...text.casing import casefold, with_foreign_i, without_circumflex
from .. import tags
from ..automaton import Automaton
from ..guessing import PATTERNS
from ..layout import NEEDED_CIRCUMFLEX, NO_CIRCUMFLEX, OPTIONAL_CIRCUMFLEX
from ..lexicon import Lexicon
from ..reading import Reading
from ..tables import Tables
from ..word import letters_of
from . import dictionaries as zeyrek
from . import tabulate
from .dictionaries import Entry, inflection_class, read_entries
from .tabulate import Stem
from .unfolding import LOOSE, Arc, compile_automaton
from .weights import Weights, root_name

OUR_DICTIONARIES = ("corrections", "derived", "vocabulary")

# For words that the news does not have, by casing: lower case, capitalized, capitals.
UNSEEN_WORD = (-17.0, -19.5, -21.0)
UNSEEN_NAME = (-25.0, -19.0, -21.5)
UNSEEN_GIVEN_NAME = (-25.0, -16.5, -19.0)
UNSEEN_NEW_WORD = (-14.0, -16.0, -18.0)
UNSEEN_NEW_NAME = (-19.0, -14.5, -16.0)
AGAINST_HARMONY = -2.5
VARIANT_PRICE = -2.5
_FOREIGN_SPELLING = re.compile(
    "[wxq]|[cstp]h|ck|oo|ee|ea|ou|ai|ay$|^[^aeıioöuü]{2}|[^aeıioöuü]{3}|[bdfgkpt]c|st$"
)

ScoredEntry = tuple[Entry, Sequence[float]]


def our_lines(name: str) -> list[str]:
    lines = (LEMMAS / name).read_text(encoding="utf-8").splitlines()
    return [line.partition("#")[0].strip() for line in lines]


def removed_headwords() -> set[str]:
    """A variant stays as a name: TSK, Baya."""
    common = [pos for pos in range(len(tags.POS_NAMES)) if pos != tags.PROPN]
    return {*our_lines("removed.txt"), *(root_name(x, pos) for x in variants() for pos in common)}


def is_among(entry: Entry, names: set[str]) -> bool:
    """A name is a lemma, alone or with one part of speech."""
    lemma = lemma_of(entry.headword)
    return lemma in names or root_name(lemma, entry.pos) in names


def _pairs(name: str) -> list[list[str]]:
    return [line.split(" = ") for line in our_lines(name) if line]


def variants() -> dict[str, str]:
    """The standard word for each variant."""
    return {form: standard for standard, forms in _pairs("variants.txt") for form in forms.split()}


def renamed_lemmas() -> dict[str, str]:
    pairs = _pairs("renamed.txt")
    return {old: new for olds, new in pairs for old in olds.split()}


def lemma_of(headword: str) -> str:
    """A circumflex goes, except in kâr and its derivatives, which would merge with kar."""
    lower = casefold(headword)
    return lower if re.fullmatch("kâr(l[ıa].*|sız.*)?", lower) else without_circumflex(lower)


def dictionary_entries() -> Iterator[ScoredEntry]:
    """Every entry of zeyrek's and ours, with its scores for when the news does not have it."""
    removed, forms = removed_headwords(), variants()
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
            if lemma_of(entry.headword) not in forms or entry.pos == tags.PROPN:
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
        yield Stem(root, lemma, entry.pos, starts[LOOSE], 0, circumflex, less, AGAINST_HARMONY)


@dataclass
class Grammar:
    """The dictionary entries and the automaton that they need."""

    entries: list[ScoredEntry]
    arcs: list[list[Arc]]
    starts: dict[str, int]
    patterns: list[Stem]

    @classmethod
    def compile(cls, entries: Iterable[ScoredEntry] | None = None) -> "Grammar":
        entries = list(dictionary_entries() if entries is None else entries)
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
        sure: dict[Stem, Stem] = {}
        doubtful: dict[Stem, Stem] = {}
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
            into.update({s._replace(scores=()): s for s in stems_of(entry, scores, self.starts)})
        stems = tabulate.in_table_order(
            [*sure.values(), *_variant_stems(sure.values(), self.starts[LOOSE])]
        )
        if not unseen_names:
            return stems
        tables = Tables()
        tabulate.put_automaton(tables, self.arcs, self.starts[LOOSE], {})
        tabulate.put_stems(tables, stems, {})
        lexicon = Lexicon(tables, Automaton(tables), {})
        new = [stem for stem in doubtful.values() if not _has_reading(stem.surface, lexicon)]
        return tabulate.in_table_order([*stems, *new])

    def tables(self, stems: Sequence[Stem], weights: Weights) -> Tables:
        tables, renamed = Tables(), renamed_lemmas()
        tabulate.put_automaton(tables, self.arcs, self.starts[LOOSE], weights.suffixes)
        tabulate.put_stems(tables, stems, renamed)
        tabulate.put_guessing(tables, self.patterns, weights.letters)
        tabulate.put_biases(tables, weights.biases)
        tabulate.put_common_words(tables, weights.common_words)
        lemmas = {stem.lemma for stem in stems if stem.pos != tags.PROPN}
        tables.put_pairs("variants", [pair for pair in variants().items() if pair[1] not in lemmas])
        tabulate.put_context(tables, weights.context)
        tables.put_pairs("renamed", renamed.items())
        tables.put_pairs("starts", [(name, str(state)) for name, state in self.starts.items()])
        return tables


def _variant_stems(stems: Iterable[Stem], loose: int) -> Iterator[Stem]:
    """A variant has the stems of its standard word, with its own letters: mütiş, şarzı, beyendi."""
    forms_of = defaultdict(list)
    for form, standard in variants().items():
        forms_of[standard].append(form)
    for stem in stems:
        for form in forms_of.get(stem.lemma, []) if stem.pos != tags.PROPN else []:
            # What the stem has in the place of the headword's end: kitab, git (mek), başl (amak).
            shared = max(
                n for n in range(len(stem.lemma) + 1) if stem.surface.startswith(stem.lemma[:n])
            )
            end = stem.lemma[shared:]
            surface = form.removesuffix(end) + stem.surface[shared:] if form.endswith(end) else form
            lower, capitalized, upper = (score + VARIANT_PRICE for score in stem.scores)
            # In capitals, it is more likely an acronym: TSK.
            scores = lower, capitalized, upper + VARIANT_PRICE
            variant = stem._replace(
                surface=surface, scores=scores, price=stem.price + VARIANT_PRICE
            )
            yield variant
            # Suffixes may follow its own last sound: egzostan.
            if stem.pos == tags.NOUN and form[-1] != stem.lemma[-1] and not end:
                yield variant._replace(state=loose, facts=0)


def _has_reading(text: str, lexicon: Lexicon) -> bool:
    readings: list[Reading] = []
    letters = letters_of(text)
    lexicon.parse(letters, tags.LOWER, readings)
    # Egitim is eğitim without its letters, but Şadi has them, and so is not şadı.
    return any(letters.diacritics in (0, reading.diacritics) for reading in readings)


def users_stems(lines: Iterable[str], source: str, lexicon: Tables) -> Tables:
    """A user's entries outweigh all but the commonest words, in any letter case."""
    starts = {name: int(state) for name, state in lexicon.pairs("starts")}
    stems = [
        stem
        for entry in read_entries(lines, source)
        for stem in stems_of(entry, (-6.0, -6.0, -6.0), starts)
    ]
    tables = Tables()
    tabulate.put_stems(tables, tabulate.in_table_order(stems), {})
    return tables
