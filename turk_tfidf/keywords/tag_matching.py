"""Find a newsroom's tags and its excluded phrases in an article, in any inflection."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from ..morphology import hashing, tags
from ..names import EntityFinder
from ..names.linking import Named, plain_name
from ..names.tagger import usual_role
from ..names.tokens import Wordform
from .candidates import Candidate, new_candidate
from .grammar import PhraseToken, headword, name_key, new_use
from .tag_list import TagRules

Line = list[PhraseToken]

_MOST_READINGS = 16
# With these before it, an institution is still the one that a Turkish newsroom means.
_HOME = ("türkiye cumhuriyeti ", "türkiye cumhuriyet ", "türkiye ", "t c ", "tc ")


class _Sequences:
    """Phrases by their lemmas. A word alone may be read otherwise, so each noun reading counts."""

    def __init__(self, phrases: Iterable[str], finder: EntityFinder) -> None:
        self.words: dict[str, list[Wordform]] = {}
        self._phrases: dict[tuple[int, ...], str] = {}
        self._sizes: dict[int, set[int]] = defaultdict(set)
        unusual: dict[tuple[int, ...], str] = {}
        for phrase in phrases:
            article = finder.article(phrase)
            words = self.words[phrase] = [t.word for t in article.tokens if not t.word.is_line_end]
            choices = [_lemma_keys(word, finder) for word in words]
            for rank, keys in enumerate(islice(product(*choices), _MOST_READINGS if words else 0)):
                (unusual if rank else self._phrases).setdefault(keys, phrase)
                self._sizes[keys[0]].add(len(keys))
        self._phrases = unusual | self._phrases

    def places(self, line: Line) -> Iterator[tuple[str, int, int]]:
        """Each phrase that is there, with its first and last token."""
        keys = [here.word.key for here in line]
        for first, key in enumerate(keys):
            for size in self._sizes.get(key, ()):
                if phrase := self._phrases.get(tuple(keys[first : first + size])):
                    yield phrase, first, first + size - 1


def _lemma_keys(word: Wordform, finder: EntityFinder) -> list[int]:
    readings = finder.analyzer.word_readings(word.text) if word.is_word else []
    nouns = [r.lemma for r in readings if r.pos in (tags.NOUN, tags.PROPN, tags.ADJ)]
    return list(map(hashing.key_of, dict.fromkeys([headword(word), *nouns])))


class Exclusions:
    def __init__(self, phrases: Iterable[str], finder: EntityFinder) -> None:
        self._sequences = _Sequences(phrases, finder)
        self._names = set(map(plain_name, self._sequences.words))

    def applied(self, line: Line, found: list[Candidate]) -> list[Candidate]:
        """Without those that have a word of an excluded phrase."""
        places = self._sequences.places(line)
        barred = {at for _, first, last in places for at in range(first, last + 1)}
        return [
            candidate
            for candidate in found
            if barred.isdisjoint(range(candidate.clearest.first, candidate.clearest.last + 1))
            and not (candidate.name and plain_name(candidate.name) in self._names)
        ]


class _Alias(NamedTuple):
    tag: str
    # "person"; "name" for any other; or else empty, for a topic or a word that news does not know.
    kind: str
    # The words of a person's full name, if the tag gives it.
    person: list[str]


class TagMatcher:
    """An alias matches a whole mention of the right kind, and never a piece of a longer name."""

    def __init__(self, rules: TagRules, finder: EntityFinder) -> None:
        self._sequences = _Sequences(rules.tag_of, finder)
        words = self._sequences.words
        self._aliases = {
            alias: _described(words[alias], tag, words[tag]) for alias, tag in rules.tag_of.items()
        }
        self._by_name = {plain_name(alias): it for alias, it in reversed(self._aliases.items())}
        self._by_surname = defaultdict(list)
        for alias, it in self._aliases.items():
            if it.person and alias == it.tag:
                self._by_surname[it.person[-1]].append(it)

    def applied(
        self, line: Line, names: list[Named], found: list[Candidate], common: list[Candidate]
    ) -> list[Candidate]:
        """With one candidate for each tag, in the place of those that it stands for."""
        spans: dict[str, set[tuple[int, int]]] = defaultdict(set)
        things: dict[str, Named] = {}
        for thing in names:
            if alias := self._alias_of(line, thing):
                things.setdefault(alias.tag, thing)
                spans[alias.tag] |= {(mention.first, mention.last) for mention in thing.mentions}
        for phrase, first, last in self._sequences.places(line):
            if _is_whole_use(line, first, last, self._aliases[phrase]):
                spans[self._aliases[phrase].tag].add((first, last))
        tag_at = {span: tag for tag, own in spans.items() for span in own}
        replaced: dict[str, Candidate] = {}
        kept = []
        for candidate in found:
            if tag := tag_at.get((candidate.clearest.first, candidate.clearest.last)):
                replaced.setdefault(tag, candidate)
            else:
                kept.append(candidate)
        for candidate in common:
            if tag := tag_at.get((candidate.clearest.first, candidate.clearest.last)):
                replaced.setdefault(tag, candidate)
        return kept + [
            _listed(tag, own, replaced.get(tag), things.get(tag)) for tag, own in spans.items()
        ]

    def _alias_of(self, line: Line, thing: Named) -> _Alias | None:
        if thing.kind == "person":
            return self._person_of(thing)
        if _follows_a_place(line, thing.fullest.first, thing.fullest.last):
            return None
        full = thing.fullest.plain
        forms = [full, *(full.removeprefix(home) for home in _HOME)]
        # The Merkez Bankası of an article on Avrupa Merkez Bankası is not the list's.
        span = range(thing.fullest.first, thing.fullest.last + 1)
        places = {line[at].form.plain for at in span if _is_foreign(line[at].form)}
        forms += [
            m.plain for m in thing.mentions if m.name.isupper() or places <= {*m.plain.split()}
        ]
        aliases = (self._by_name.get(form) for form in forms)
        return next(
            (it for it in aliases if it and (it.kind != "person" or _is_named(it, thing))), None
        )

    def _person_of(self, thing: Named) -> _Alias | None:
        for namesake in self._by_surname.get(thing.words[-1], ()):
            if _is_named(namesake, thing):
                return namesake
        for form in (thing.fullest, *thing.mentions):
            alias = self._by_name.get(form.plain)
            if alias is None:
                continue
            is_short = len(thing.words) > 1 and form.plain != thing.fullest.plain
            if alias.kind == "person" and not (alias.person and is_short):
                return alias
            # The tagger may take a firm or a topic for a person, but not a city or a common word.
            if not is_short and (" " in form.plain or alias.kind == "unknown"):
                return alias
        return None


def _is_named(alias: _Alias, thing: Named) -> bool:
    """Tayyip Erdoğan is Recep Tayyip Erdoğan, and Emine Erdoğan is not."""
    short, full = sorted((alias.person, thing.words), key=len)
    return len(short) > 1 and short[-1] == full[-1] and set(short) <= set(full)


def _described(alias: list[Wordform], tag: str, words: list[Wordform]) -> _Alias:
    titles = [at for at, word in enumerate(words[:-1]) if word.group == "title"]
    bare = [word for word in words[max(titles, default=-1) + 1 :] if word.is_word]
    if not (alias and bare):
        return _Alias(tag, "", [])
    is_surname = len(alias) == 1 and len(bare) > 1 and alias[0].plain == bare[-1].plain
    is_given = usual_role(bare[0]) == "person first" and bare[0].has_capital
    is_person = len(bare) > 1 and not bare[-1].possessive and bare[-1].has_capital
    if is_person and (is_surname or (is_given and usual_role(bare[-1]) in _SURNAME_ROLES)):
        return _Alias(tag, "person", plain_name(" ".join(word.base for word in bare)).split())
    last, role = alias[-1], usual_role(alias[-1])
    if len(alias) == 1 and role == "person last" and last.certainty >= 7:
        return _Alias(tag, "person", [])
    # Lists capitalize common words too, so "Deprem" finds deprem. "Ordu" finds the city alone.
    is_place = len(alias) == 1 and role in ("place only", "person last") and last.takes_apostrophe
    is_institution = role == "organization last" and last.possessive and last.capitals >= 5
    if last.has_capital and (is_place or is_institution or last.casing == tags.UPPER):
        return _Alias(tag, "name", [])
    is_unknown = last.is_guessed or (last.capitals >= 8 and role != "place only")
    return _Alias(tag, "unknown" if is_unknown else "", [])


_SURNAME_ROLES = ("person last", "person first", "person inner", "outside", "place only", "")


def _is_whole_use(line: Line, first: int, last: int, alias: _Alias) -> bool:
    """Of the alias's words, where the tagger has not given them as one name."""
    opening, closing = line[first], line[last]
    if opening.mention and (opening.mention.first < first or opening.mention.last >= last):
        is_all = (opening.mention.first, opening.mention.last) == (first, last)
        is_topic = not alias.kind and opening.mention.kind == "other"
        return is_all and is_topic
    if closing.mention and closing.mention.last > last:
        return False
    if alias.kind == "person":
        return first < last and closing.form.has_capital
    if alias.kind == "name":
        is_capitalized = closing.form.has_capital and (
            first < last or closing.token.is_casing_sure()
        )
        is_name = is_capitalized or (closing.token.is_whispered and first < last)
        return is_name and not _follows_a_place(line, first, last)
    return True


def _follows_a_place(line: Line, first: int, last: int) -> bool:
    """Çin Merkez Bankası and İran'ın Dışişleri Bakanlığı, marked as two names."""
    before, is_institution = line[first - 1].form, last > first and line[last].form.possessive != 0
    is_owner = before.case in (tags.NOMINATIVE, tags.GENITIVE)
    return is_institution and is_owner and _is_foreign(before) and not _is_foreign(line[first].form)


def _is_foreign(word: Wordform) -> bool:
    is_place = usual_role(word) == "place only" or word.group == "nationality"
    return is_place and word.has_capital and word.plain not in ("türkiye", "türk")


def _listed(
    tag: str, spans: set[tuple[int, int]], replaced: Candidate | None, thing: Named | None
) -> Candidate:
    key = name_key(plain_name(tag))
    known = {(use.first, use.last): use for use in replaced.uses} if replaced else {}
    uses = [known.get(span) or new_use(*span, key) for span in sorted(spans)]
    candidate = replaced or new_candidate(uses[0])
    candidate.uses, candidate.name, candidate.is_listed = uses, tag, True
    if thing:
        candidate.kind, candidate.thing = thing.kind, thing
    return candidate
