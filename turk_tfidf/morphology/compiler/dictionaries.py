"""zeyrek's dictionary lines as stems, without the faults of its loader."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, cast

from zeyrek.attributes import (
    PosInfo,
    PrimaryPos,
    RootAttribute,
    SecondaryPos,
    infer_morphemic_attributes,
    parse_attr_data,
)
from zeyrek.lexicon import DictionaryItem, MetaDataId, RootLexicon
from zeyrek.lexicon_helpers import generate_root, get_pos_data, parse_line_data

from ...errors import InputError
from ...text.casing import casefold, without_circumflex
from .. import tags
from .facts import facts_of_stem
from .graph import private_graph
from .unfolding import start_name

COMMON_WORDS = ("master-dictionary", "non-tdk")
GIVEN_NAMES = "person-names"
CURATED_NAMES = ("proper", GIVEN_NAMES, "locations-tr")
# Gathered from text, so with foreign and ASCII spellings such as Intel and Istanbul.
GATHERED_NAMES = ("abbreviations", "proper-from-corpus")

_POS = {
    "Noun": tags.NOUN, "Adj": tags.ADJ, "Adv": tags.ADV, "Conj": tags.CCONJ, "Interj": tags.INTJ,
    "Verb": tags.VERB, "Pron": tags.PRON, "Num": tags.NUM, "Det": tags.DET, "Postp": tags.ADP,
    "Ques": tags.AUX, "Dup": tags.ADV, "Punc": tags.PUNCT, "Unk": tags.X,
}  # fmt: skip
_VOWELS = "aeıioöuü"


class Entry(NamedTuple):
    """A dictionary line: its headword as written there, and zeyrek's stems for it."""

    headword: str
    pos: int
    stems: list[Any]


def zeyrek_lines(name: str) -> list[str]:
    path = RootLexicon.RESOURCES_DIR / "tr" / f"{name}.dict"
    lines: list[str] = path.read_text(encoding="utf-8").splitlines()
    return lines


def read_entries(lines: Iterable[str], source: str) -> Iterator[Entry]:
    """Entries for lines such as `tweetlemek` or `robot [A:NoVoicing]`; repeats do no harm."""
    _, graph = private_graph()
    # A compound inflects like its last part (zeytinyağı, yağ), which may stand on a later line.
    compounds = []
    attributes: dict[str, Iterable[Any]] = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        try:
            parsed = parse_line_data(line)
            item, pos = _item(parsed["word"], parsed["metadata"])
            entry = Entry(item.lemma, pos, graph.stem_transitions.generate_transitions(item))
        except (ValueError, IndexError) as error:
            raise InputError(
                f"{source}, line {number}: cannot read the entry {line!r} ({error}). Write one "
                "word a line, such as kripto, tweetlemek, Zelenski or çevrimiçi [P:Adj]."
            ) from None
        attributes.setdefault(item.lemma, item.attributes)
        # A changed stem is spelled from the pronunciation, which may not be the written word.
        if item.pronunciation != item.root:
            del entry.stems[1:]
        if roots := parsed["metadata"].get(MetaDataId.ROOTS):
            compounds.append((entry, roots))
        else:
            yield entry
    for entry, roots in compounds:
        root = without_circumflex(casefold(roots.replace("-", "")))
        inherited = set(attributes.get(roots.rpartition("-")[2], ())) - {RootAttribute.Voicing}
        inherited -= {RootAttribute.Doubling, RootAttribute.LastVowelDrop}
        inherited |= {RootAttribute.CompoundP3sgRoot, RootAttribute.Dummy}
        bare = DictionaryItem(
            root, root, PrimaryPos.Noun, SecondaryPos.NONE, _ordered(inherited), root, 0
        )
        # The bare root serves plurals (milletvekil-leri) but is no headword itself.
        yield entry._replace(stems=entry.stems + graph.stem_transitions.generate_transitions(bare))


def _item(word: str, metadata: dict[Any, str]) -> tuple[Any, int]:
    info = get_pos_data(metadata.get(MetaDataId.POS), word)
    pos = _POS[info.primary_pos.value]
    is_acronym = info.secondary_pos is SecondaryPos.Abbreviation and not word.islower()
    if pos == tags.NOUN and (is_acronym or info.secondary_pos is SecondaryPos.ProperNoun):
        pos = tags.PROPN
    root = generate_root(word, info)
    spoken = casefold(metadata.get(MetaDataId.PRONUNCIATION, root))
    if not any(vowel in spoken for vowel in _VOWELS):
        spoken += "e"  # read letter by letter: TBMM is te-be-me-me
    given = (
        parse_attr_data(metadata[MetaDataId.ATTRIBUTES])
        if MetaDataId.ATTRIBUTES in metadata
        else set()
    )
    given.discard(RootAttribute.ImplicitPlural)  # people do write evraklar and mühimmatlar
    if RootAttribute.NounConsInsert_n in given:
        given.add(RootAttribute.CompoundP3sg)
    if pos == tags.PRON and info.secondary_pos is SecondaryPos.NONE:
        # The graph has no path for these (diğeri, öteki); they inflect like compounds.
        info = PosInfo(PrimaryPos.Noun)
        given |= {RootAttribute.CompoundP3sg} if root[-1] in _VOWELS else {RootAttribute.NoVoicing}
    # zeyrek means adjectives to soften like nouns (alçak, alçağı) but misspells their name.
    like = PosInfo(PrimaryPos.Noun, info.secondary_pos) if pos == tags.ADJ else info
    found = infer_morphemic_attributes(spoken, like, set(given))
    if RootAttribute.Aorist_I in given:
        found.discard(RootAttribute.Aorist_A)  # gelir, never geler
    index = int(metadata.get(MetaDataId.INDEX, 0))
    return DictionaryItem(word, root, *info, _ordered(found), spoken, index), pos


def _ordered(attributes: set[Any]) -> Any:
    """Stem changes apply in this order (ret, red, redd); a set's would follow the hash seed."""
    return dict.fromkeys(sorted(attributes, key=lambda attribute: attribute.value)).keys()


_CLOSED_CLASSES = (PrimaryPos.Pronoun, PrimaryPos.PostPositive)
_facts_by_class: dict[tuple[Any, ...], int] = {}


def inflection_class(stem: Any) -> tuple[str, int]:
    """The name of the stem's start state, and its facts."""
    if not hasattr(stem, "inflection_class"):
        stem.inflection_class = _inflection_class(stem)
    return cast("tuple[str, int]", stem.inflection_class)


def _inflection_class(stem: Any) -> tuple[str, int]:
    item = stem.dict_item
    start = _start_name(stem.to_, frozenset(stem.attrs))
    # Conditions name single words, but all of those are short or in a closed class.
    if len(item.root) <= 5 or item.primary_pos in _CLOSED_CLASSES:
        return start, facts_of_stem(stem)
    key = (item.secondary_pos, *item.attributes)
    if key not in _facts_by_class:
        _facts_by_class[key] = facts_of_stem(stem)
    return start, _facts_by_class[key]


_start_name = cache(start_name)
