"""Turn arcs, stems and learned weights into the rows of ../layout.py."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from heapq import nlargest
from itertools import accumulate, groupby
from typing import NamedTuple

from ...text.casing import without_turkish_letters
from .. import common, hashing, layout, tags
from ..biases import key_of_name
from ..guessing import ALPHABET
from ..hashing import HashTable
from ..layout import ArcRow, Float32, GuardRow, Int32, NodeRow, Row, Rows, StemRow, UInt32, new_rows
from ..reading import Suffix
from ..tables import Tables
from ..word import letters_of, plain_key, plain_number
from .unfolding import Arc

UNSEEN_ARC = -12.0
_UNSEEN_LETTER = -6.0
_LONGEST_CHAIN = 6
_CHAINS_OF_A_LENGTH = 4000


class Stem(NamedTuple):
    """One shape of a dictionary word: kitap and kitab are two stems of one lemma."""

    surface: str
    lemma: str
    pos: int
    state: int
    facts: int
    circumflex: int
    # The log probability of meeting the word in lower case, capitalized and in capitals.
    scores: Sequence[float]
    # The part of those that is for this shape of it, and not for the word.
    price: float = 0.0


def _rows(kind: object, values: Sequence[Row]) -> Rows[Row]:
    rows: Rows[Row] = new_rows(kind, len(values))
    rows[:] = values
    return rows


def _put_table(tables: Tables, name: str, values: Iterable[tuple[int, int]]) -> None:
    table = HashTable()
    for key, value in values:
        table.put(key, value)
    tables.put_bytes(name, table.as_bytes())


def _halves(facts: int) -> tuple[int, int]:
    assert facts.bit_length() <= 128
    return facts & (2**64 - 1), facts >> 64


@cache
def _meaning(label: str) -> tuple[int, int, bool]:
    passed = Suffix("", label).morphemes
    return *tags.effect(passed), bool(passed) and passed[-1] in tags.WORD_MAKING


def put_automaton(
    tables: Tables, states: Sequence[Sequence[Arc]], start: int, weights: Mapping[str, float]
) -> None:
    """`start` is the state that the suffixes after an apostrophe go on from."""
    guards: dict[tuple[int, int, int], int] = {}
    suffixes = {("", ""): 0}
    rows, counts = [], [0] * (len(states) * layout.PLAIN_LETTERS)
    for state, arcs in enumerate(states):
        for arc in sorted(arcs, key=lambda arc: without_turkish_letters(arc.surface)):
            assert len(arc.surface) <= layout.LONGEST_SUFFIX
            letters = bytes(map(plain_number, arc.surface))
            counts[state * layout.PLAIN_LETTERS + (letters[0] if letters else 0)] += 1
            keep, put, makes_word = _meaning(arc.label)
            row = ArcRow(
                letters=int.from_bytes(letters, "little"),
                mask=256 ** len(letters) - 1,
                length=len(letters),
                diacritics=letters_of(arc.surface).diacritics,
                score=weights.get(arc.label, UNSEEN_ARC) + arc.price,
                keep=keep,
                put=put,
                makes_word=makes_word,
                suffix=suffixes.setdefault((arc.surface, arc.label), len(suffixes)),
                guard=guards.setdefault((arc.need, arc.forbid, arc.facts), len(guards)),
                target=arc.target,
            )
            rows.append(row)
    assert max(len(states), len(guards)) < 2**16
    tables.put_rows("arcs", _rows(ArcRow, rows))
    tables.put_rows("first arcs", _rows(Int32, list(accumulate(counts, initial=0))))
    halves = [GuardRow(*(half for facts in guard for half in _halves(facts))) for guard in guards]
    tables.put_rows("guards", _rows(GuardRow, halves))
    tables.put_pairs("suffixes", suffixes)

    chains = _likely_chains(states, start, weights)
    keyed = [(hashing.key_of(letters), end) for letters, end in chains.items()]
    _put_table(tables, "ending tags", [(key, tag) for key, (tag, _) in keyed])
    _put_table(tables, "ending suffixes", [(key, suffixes[last]) for key, (_, last) in keyed])


def _stem_row(stem: Stem, lemma: str, lemma_start: int) -> StemRow:
    lower_score, capitalized_score, upper_score = stem.scores
    facts_low, facts_high = _halves(stem.facts)
    return StemRow(
        diacritics=letters_of(stem.surface).diacritics,
        facts_low=facts_low,
        facts_high=facts_high,
        lower_score=lower_score,
        capitalized_score=capitalized_score,
        upper_score=upper_score,
        lemma_start=lemma_start,
        lemma_length=len(lemma),
        state=stem.state,
        pos=stem.pos,
        circumflex=stem.circumflex,
        has_inner_mark="-" in stem.lemma or "'" in stem.lemma,
    )


def _plain_letters(stem: Stem) -> str:
    return without_turkish_letters(letters_of(stem.surface).text)


def in_table_order(stems: Iterable[Stem]) -> list[Stem]:
    """Stems with the same plain letters stand together, and near those that begin with them."""
    return sorted(stems, key=_plain_letters)


def _tree(words: list[str]) -> list[NodeRow]:
    """Of sorted words. Depth first, so that a word's last nodes lie close together in memory."""
    nodes = [NodeRow()]

    def grow(node: NodeRow, start: int, end: int, depth: int) -> None:
        node.first_stem, node.first_child = start, len(nodes)
        branches = []
        for letter, group in groupby(range(start, end), lambda n: words[n][depth : depth + 1]):
            numbers = list(group)
            if letter:
                branches.append((NodeRow(letter=ord(letter)), numbers[0], numbers[-1] + 1))
            else:
                node.stems = len(numbers)
        node.children = len(branches)
        nodes.extend(child for child, _, _ in branches)
        for child, first, past in branches:
            grow(child, first, past, depth + 1)

    grow(nodes[0], 0, len(words), 0)
    return nodes


def put_stems(tables: Tables, stems: Sequence[Stem], renamed: Mapping[str, str]) -> None:
    """The stems must be `in_table_order`."""
    lemmas = [renamed.get(stem.lemma, stem.lemma) for stem in stems]
    distinct = dict.fromkeys(lemmas)
    starts = dict(zip(distinct, accumulate(map(len, distinct), initial=0), strict=False))
    rows = [_stem_row(s, lemma, starts[lemma]) for s, lemma in zip(stems, lemmas, strict=True)]
    tables.put_rows("stems", _rows(StemRow, rows))
    tables.put_text("lemmas", "".join(distinct))
    tables.put_rows("nodes", _rows(NodeRow, _tree(list(map(_plain_letters, stems)))))
    hyphenated = [(s.lemma.partition("-")[0], s.surface) for s in stems if "-" in s.lemma]
    plain = without_turkish_letters
    tables.put_pairs("hyphenated", [(plain(head), plain(stem)) for head, stem in hyphenated])


def put_guessing(tables: Tables, patterns: Sequence[Stem], scores: Mapping[str, float]) -> None:
    """`scores` has triples and pairs of letters; "^" pads a headword's start and "$" is its end."""
    tables.put_rows("patterns", _rows(StemRow, [_stem_row(stem, "", 0) for stem in patterns]))
    before, last = f"^{ALPHABET}?", f"${ALPHABET}?"
    table = [
        scores.get(a + b + c) or scores.get(b + c, _UNSEEN_LETTER)
        for a in before
        for b in before
        for c in last
    ]
    # Sums of such fractions are exact.
    tables.put_rows("letters", _rows(Float32, [round(score * 64) / 64 for score in table]))


def put_context(tables: Tables, weights: bytes) -> None:
    assert len(weights) == 1 << layout.WEIGHT_BITS
    tables.put_bytes("context", memoryview(bytearray(weights)))


def put_biases(tables: Tables, named: Mapping[str, float]) -> None:
    _put_table(tables, "biases", [(key_of_name(name), round(10 * b)) for name, b in named.items()])


def put_common_words(tables: Tables, scores: Mapping[str, float]) -> None:
    words = sorted(scores)
    assert len(words) < 2**16
    entries = [(key, n) for n, text in enumerate(words) for key in sorted(common.index_keys(text))]
    index = [0] * 2 ** (len(entries) * 4 // 3 + 1).bit_length()
    for key, number in entries:
        at = common.slot_of(key, len(index))
        while index[at]:
            at = (at + 1) % len(index)
        index[at] = common.entry_of(key, number)
    tables.put_text("common words", "".join(words))
    tables.put_rows("common starts", _rows(Int32, list(accumulate(map(len, words), initial=0))))
    tables.put_rows("common index", _rows(UInt32, index))
    # The commonest of those with the same plain letters comes last, and stays.
    ranked = sorted(words, key=scores.__getitem__)
    parts = [(plain_key(text), round(scores[text] * layout.SCORE_PARTS)) for text in ranked]
    _put_table(tables, "common scores", parts)


def _likely_chains(
    states: Sequence[Sequence[Arc]], start: int, weights: Mapping[str, float]
) -> dict[str, tuple[int, tuple[str, str]]]:
    """The tag and last suffix of the likeliest chains from a state, by their plain letters."""
    plain = cache(without_turkish_letters)
    paths = {(start, ""): (0.0, 0, 0, ("", ""))}
    ended: dict[str, tuple[float, int, tuple[str, str]]] = {}
    for _ in range(_LONGEST_CHAIN):
        longer: dict[tuple[int, str], tuple[float, int, int, tuple[str, str]]] = {}
        for (state, letters), (score, tag, facts, last) in paths.items():
            for arc in states[state]:
                if arc.need & ~facts or arc.forbid & facts or arc.price:
                    continue
                keep, put, _ = _meaning(arc.label)
                so_far = score + weights.get(arc.label, UNSEEN_ARC), tag & keep | put
                if arc.surface:
                    place = arc.target, letters + plain(arc.surface)
                    path = *so_far, facts | arc.facts, (arc.surface, arc.label)
                    longer[place] = max(path, longer.get(place, path))
                else:
                    ended[letters] = max((*so_far, last), ended.get(letters, (*so_far, last)))
        paths = dict(nlargest(_CHAINS_OF_A_LENGTH, longer.items(), key=lambda item: item[1]))
    return {letters: (tag, last) for letters, (_, tag, last) in ended.items()}
