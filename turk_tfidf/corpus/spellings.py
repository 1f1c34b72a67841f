"""One spelling for each thing across a corpus, where its documents name it in several ways."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence
from typing import TypeVar

from ..keywords import Keyword
from ..morphology import tags
from ..names import Entity
from ..names.finder import EntityFinder, Kind, as_entity
from ..names.linking import Named, office_of, plain_name
from ..names.tagger import Mention
from ..names.tokens import Article

Value = TypeVar("Value", bound=Hashable)
# Whether it is a person, as Aydın may be one or a city, and the name in plain letters.
Key = tuple[bool, str]
# A name as the corpus spells it, or a common phrase's terms, and its kind.
Thing = tuple[str, Kind | None]

# A short form goes to the full name that has this share of the documents which could claim it.
_CLEAR_SHARE = 0.75


class CorpusNames:
    """The entities of all documents, each under the name and kind that the corpus agrees on."""

    def __init__(self, finder: EntityFinder, documents: Iterable[str]) -> None:
        self._claims: dict[Key, Counter[Key]] = defaultdict(Counter)
        self._offices: dict[Key, set[str]] = defaultdict(set)
        found = []
        for document in documents:
            article = finder.article(document)
            found.append([self._noted(article, thing) for thing in finder.names(article)])
        things = [[(self._meant(key, office), it) for key, office, it in some] for some in found]
        votes: dict[Key, list[Entity]] = defaultdict(list)
        for some in things:
            for key, entity in some:
                votes[key].append(entity)
        agreed = {key: _agreed(uses) for key, uses in votes.items()}
        self.entities = [_merged((agreed[key], it.spans) for key, it in some) for some in things]

    def _noted(self, article: Article, thing: Named) -> tuple[Key, set[str], Entity]:
        is_person = thing.kind == "person"
        key, offices = (is_person, thing.fullest.plain), set()
        if is_person:
            forms = {" ".join(thing.words[start:]) for start in range(1, len(thing.words))}
            offices = {office_of(article, mention) for mention in thing.mentions} - {""}
            self._offices[key] |= offices
        else:
            # "Bakanlık" means another one in each article, but an acronym or a brand does not.
            forms = {m.plain for m in thing.mentions if m.name.isupper() or _is_brand(article, m)}
        for form in forms - {key[1]}:
            self._claims[is_person, form][key] += 1
        return key, offices, as_entity(article, thing)

    def _meant(self, key: Key, offices: set[str]) -> Key:
        """Orgeneral Özel is not Genel Başkan Özgür Özel, even if the corpus has no other."""
        claims: Counter[Key] = Counter()
        for claimant, count in self._claims.get(key, Counter()).items():
            claims[self._meant(claimant, set()) if len(claimant[1]) > len(key[1]) else key] += count
        if not claims:
            return key
        ((full, count),) = claims.most_common(1)
        known = self._offices.get(full)
        is_namesake = offices and known and " " not in key[1] and offices.isdisjoint(known)
        return full if count >= _CLEAR_SHARE * claims.total() and not is_namesake else key


def _is_brand(article: Article, mention: Mention) -> bool:
    word = article.tokens[mention.last].word
    return mention.first == mention.last and word.pos == tags.PROPN and word.capitals >= 9


def _agreed(uses: Sequence[Entity]) -> tuple[str, Kind]:
    """A person's fullest name; and else the usual one, which for ABD is not the fullest."""
    kind = _commonest(use.kind for use in uses)
    counts = Counter(use.name for use in uses)
    if kind == "person":
        return max(counts, key=lambda name: (name.count(" "), counts[name])), kind
    return max(counts, key=lambda name: (counts[name], len(name), not name.isupper())), kind


def _commonest(values: Iterable[Value]) -> Value:
    return Counter(values).most_common(1)[0][0]


def _merged(uses: Iterable[tuple[tuple[str, Kind], tuple[tuple[int, int], ...]]]) -> list[Entity]:
    spans: dict[tuple[str, Kind], list[tuple[int, int]]] = defaultdict(list)
    for name, own in uses:
        spans[name] += own
    return [Entity(name, kind, tuple(sorted(own))) for (name, kind), own in spans.items()]


def agreed_keywords(
    found: list[list[Keyword]], names: CorpusNames, fixed: Container[str], *, lengthens: bool
) -> list[list[Keyword]]:
    """With one spelling for each name and phrase, other than the `fixed` tags.

    If `lengthens`, a person gets the full name even where no keyword has it.
    """
    things = []
    for keywords, entities in zip(found, names.entities, strict=True):
        at = {start: entity for entity in entities for start, _ in entity.spans}
        things.append([_thing(keyword, at.get(keyword.spans[0][0])) for keyword in keywords])
    spellings: dict[Thing, Counter[str]] = defaultdict(Counter)
    for keywords, own in zip(found, things, strict=True):
        for keyword, thing in zip(keywords, own, strict=True):
            spellings[thing][keyword.phrase] += 1
    agreed = {thing: _spelling(thing, counts, lengthens) for thing, counts in spellings.items()}
    result = []
    for keywords, own in zip(found, things, strict=True):
        distinct: dict[str, Keyword] = {}
        for keyword, thing in zip(keywords, own, strict=True):
            phrase = keyword.phrase if keyword.phrase in fixed else agreed[thing]
            distinct.setdefault(phrase, keyword._replace(phrase=phrase, kind=thing[1]))
        result.append(list(distinct.values()))
    return result


def _thing(keyword: Keyword, entity: Entity | None) -> Thing:
    if keyword.kind:
        return (entity.name, entity.kind) if entity else (keyword.phrase, keyword.kind)
    # The same for faiz oranı and faiz oranları.
    starts = [word[:2] for word in plain_name(keyword.phrase).split()]
    return " ".join([*keyword.terms, *starts]), None


def _spelling(thing: Thing, counts: Counter[str], lengthens: bool) -> str:
    """That of the table of entities if it will do, and else the usual one."""
    name, kind = thing
    # An office may stand before a person's name.
    is_person = kind == "person"
    fuller = [phrase for phrase in counts if is_person and phrase.endswith(f" {name}")]
    if not fuller and kind and (name in counts or (is_person and lengthens)):
        return name
    return max(fuller or counts, key=lambda phrase: (counts[phrase], -len(phrase)))
