"""An article's distinct names and phrases that may be keywords, each with its uses."""

import re

from ..morphology import hashing, layout, tags
from ..morphology.hashing import HashTable
from ..morphology.layout import Bits
from ..names import linking, tagger
from ..names.finder import countries
from ..names.linking import Named
from ..names.tagger import Mention
from ..names.tokens import Article, Lookup, Numbering
from . import grammar
from .grammar import PhraseToken, Use
from .usage import listed_pairs

# İsrailliler
_PEOPLE_OF_A_PLACE = re.compile("...l[iuü]l[ae]r")
_OFTEN: int = 3
# Of one document. Past this many, only those that recur most are added.
MOST_PHRASES = 50_000


class Candidate:  # in no cycle
    key: Bits
    # In text order; and the one that shows best how it is written.
    uses: list[Use]
    clearest: Use
    # Its row in the table of phrases.
    usage: int
    # A name's kind and spelling. Both are empty for a common phrase.
    kind: str
    name: str
    # One thing may be a candidate under its full name and under its acronym.
    thing: Named | None
    is_listed: bool
    # The top counts among its phrases with a word more, and with a word less, on either side.
    longer_to_left: int
    longer_to_right: int
    prefix_count: int
    suffix_count: int
    # Of a country: the uses of its nationality.
    nationality_count: int
    tf: float
    idf: float

    def size(self) -> int:
        return self.clearest.last - self.clearest.first + 1

    def whole_count(self) -> int:
        count: int = 0
        for use in self.uses:
            count += use.is_whole
        return count


def new_candidate(use: Use) -> Candidate:
    candidate: Candidate = Candidate.__new__(Candidate)
    candidate.key, candidate.uses, candidate.clearest = use.key, [use], use
    candidate.kind = candidate.name = ""
    candidate.thing, candidate.is_listed = None, False
    candidate.usage = candidate.longer_to_left = candidate.longer_to_right = 0
    candidate.prefix_count = candidate.suffix_count = candidate.nationality_count = 0
    candidate.tf = candidate.idf = 0.0
    return candidate


def believed_names(article: Article, names: list[Named]) -> list[Named]:
    """A headline's capitals make no name of words that the text under it has in lower case."""
    doubted: list[Named] = [thing for thing in names if _is_only_in_headings(article, thing)]
    if not doubted:
        return names
    common: set[str] = set()
    for token in article.tokens:
        if not token.word.has_capital:
            common.add(token.word.lemma)
    dropped: set[Named] = set()
    for thing in doubted:
        word = article.tokens[thing.fullest.last].word
        if word.lemma in common and not word.has_apostrophe:
            dropped.add(thing)
    return [thing for thing in names if thing not in dropped]


def _is_only_in_headings(article: Article, thing: Named) -> bool:
    for mention in thing.mentions:
        token = article.tokens[mention.last]
        if not (token.is_shouted or token.is_titled):
            return False
    return True


def common_phrases(
    line: list[PhraseToken], usage: Lookup, numbers: Numbering, keeps_all: bool
) -> list[Candidate]:
    """Those with evidence of being phrases or, to count their usage, all."""
    counts: HashTable | None = _counts(line) if len(line) > MOST_PHRASES else None
    numbers.clear()
    every: list[Candidate] = []
    earlier: list[Use] = []
    for last in range(len(line) - 1):
        if not line[last].is_noun():
            continue
        uses: list[Use] = grammar.uses_ending_at(line, last)
        for use in uses:
            number: int = numbers.find(use.key)
            if number != layout.MISSING:
                every[number].uses.append(use)
            elif counts is None or _has_room(len(every), counts.get(use.key, 0), len(line)):
                numbers.number(use.key)
                every.append(new_candidate(use))
            _mark_parts(use, uses, earlier)
        earlier = uses
    found: list[Candidate] = []
    for candidate in every:
        candidate.usage = usage.row(candidate.key)
    for candidate in every:
        if keeps_all or _has_evidence(line, candidate, usage):
            candidate.clearest = _clearest(line, candidate)
            _count_parts(line, candidate, every, numbers)
            found.append(candidate)
    return found


def _counts(line: list[PhraseToken]) -> HashTable:
    counts: HashTable = HashTable()
    for last in range(len(line) - 1):
        for use in grammar.uses_ending_at(line, last):
            counts.put(use.key, counts.get(use.key, 0) + 1)
    return counts


def _has_room(taken: int, count: int, tokens: int) -> bool:
    most: int = MOST_PHRASES
    return taken < most or (count > 1 and (taken < 2 * most or count * most > tokens))


def _mark_parts(use: Use, same_end: list[Use], earlier: list[Use]) -> None:
    if use.is_sound:
        for other in same_end:
            other.is_whole &= other.first != use.first + 1
        for other in earlier:
            other.is_whole &= other.first != use.first or other.last != use.last - 1


def _has_evidence(line: list[PhraseToken], candidate: Candidate, usage: Lookup) -> bool:
    """It is sound somewhere, or recurs, or is known from news."""
    recurring: int = 0
    is_varied: bool = False
    for use in candidate.uses:
        if use.is_sound:
            return True
        recurring += use.may_recur
        # Twice in the same words is no evidence: articles repeat their headline.
        is_varied |= line[use.last].form.key != line[candidate.uses[0].last].form.key
    if recurring == 0 or candidate.size() == 1:
        return False
    start, end = line[candidate.uses[0].first], line[candidate.uses[0].last]
    if start.is_governed and end.form.pos != tags.VERB:
        # İşten çıkarma is a term. Kreşte öğretmen is two words of a clause, however often.
        if start.form.case == tags.LOCATIVE:
            return usage.value(candidate.usage, "documents") > 70
        is_varied = False
    elif start.is_eponym and end.word.may_be_head:
        is_varied = True
    return recurring + is_varied >= _OFTEN or usage.value(candidate.usage, "sound") > 127


def _clearest(line: list[PhraseToken], candidate: Candidate) -> Use:
    best: Use = candidate.uses[0]
    for use in candidate.uses:
        if use is not best and _is_clearer(line, use, best):
            best = use
    return best


def _is_clearer(line: list[PhraseToken], use: Use, other: Use) -> bool:
    """A whole use, then telling capitals, then the least ending to take off."""
    end, other_end = line[use.last], line[other.last]
    if use.may_recur != other.may_recur:
        return use.may_recur
    # The kuyu of "petrol kuyu sayısı" has lost its ending to the word after it.
    if _lends_ending(end) != _lends_ending(other_end):
        return _lends_ending(other_end)
    if line[use.first].token.is_casing_sure() != line[other.first].token.is_casing_sure():
        return line[use.first].token.is_casing_sure()
    if end.word.may_be_head != other_end.word.may_be_head:
        return other_end.word.may_be_head
    return len(end.form.text) < len(other_end.form.text)


def _lends_ending(end: PhraseToken) -> bool:
    return end.joins and end.word.is_bare


def _count_parts(
    line: list[PhraseToken], whole: Candidate, every: list[Candidate], numbers: Numbering
) -> None:
    first, last, count = whole.clearest.first, whole.clearest.last, len(whole.uses)
    if first == last:
        return
    prefix: int = numbers.find(phrase_key(line, first, last - 1))
    suffix: int = numbers.find(phrase_key(line, first + 1, last))
    if prefix != layout.MISSING:
        whole.prefix_count = len(every[prefix].uses)
        every[prefix].longer_to_right = max(every[prefix].longer_to_right, count)
    if suffix != layout.MISSING:
        whole.suffix_count = len(every[suffix].uses)
        every[suffix].longer_to_left = max(every[suffix].longer_to_left, count)


def phrase_key(line: list[PhraseToken], first: int, last: int) -> Bits:
    key: Bits = hashing.empty_key()
    for at in range(last, first - 1, -1):
        key = hashing.extended(key, line[at].word.key)
    return key


def publishable(
    line: list[PhraseToken],
    named: list[Candidate],
    common: list[Candidate],
    usage: Lookup,
    max_words: int,
) -> list[Candidate]:
    heads: set[str] = {line[it.clearest.last].form.lemma for it in named if _has_head(line, it)}
    found: list[Candidate] = []
    for candidate in common:
        count: int = len(candidate.uses)
        if candidate.size() == 1:
            # Beside Sabiha Gökçen Havalimanı, havalimanı mostly means that one.
            is_hidden: bool = count <= 2 and line[candidate.clearest.last].form.lemma in heads
            is_hidden = max_words > 1 and (is_hidden or _is_fragment(line, candidate))
        else:
            # Kredi kart borcu must not crowd out kredi kartı.
            is_hidden = candidate.size() > 2 and candidate.prefix_count >= max(_OFTEN, 2 * count)
        if candidate.size() <= max_words and not is_hidden and _says_enough(line, candidate, usage):
            found.append(candidate)
    return found


def _has_head(line: list[PhraseToken], name: Candidate) -> bool:
    return name.size() > 1 and line[name.clearest.last].form.possessive != 0


def _says_enough(line: list[PhraseToken], candidate: Candidate, usage: Lookup) -> bool:
    end = line[candidate.clearest.last]
    if end.word.group == "empty" or (candidate.size() > 1 and _is_all_vague(line, candidate)):
        return False
    # Only ever without the ending that news gives it: kredi kart.
    lacks_ending: bool = not (end.word.may_be_head or end.form.possessive)
    if lacks_ending and usage.value(candidate.usage, "possessed") > 200:
        return False
    if candidate.size() == 1 and _is_no_noun(line, candidate):
        return False
    for use in candidate.uses:
        if use.may_recur and not _is_piece(line, use, candidate, usage):
            return True
    return False


def _is_all_vague(line: list[PhraseToken], candidate: Candidate) -> bool:
    for at in range(candidate.clearest.first, candidate.clearest.last + 1):
        if not line[at].word.group or line[at].is_tied:
            return False
    return True


def _is_fragment(line: list[PhraseToken], candidate: Candidate) -> bool:
    """A word that is only ever inside one phrase: the faiz of "faiz oranı".

    A rare one is a term even so: the şizofreni of "şizofreni hastaları".
    """
    is_inside: bool = max(candidate.longer_to_left, candidate.longer_to_right) >= len(
        candidate.uses
    )
    return is_inside and line[candidate.clearest.last].word.is_frequent


def _is_no_noun(line: list[PhraseToken], candidate: Candidate) -> bool:
    """Of one word: a people, a passive (dondurulma), or an adjective that is never inflected."""
    word = line[candidate.clearest.last].form
    if word.has_capital and _PEOPLE_OF_A_PLACE.search(word.plain):
        return True
    if word.pos == tags.VERB:
        has_voice = not word.plain.startswith(word.lemma[:-1].replace("ı", "i"))
        return has_voice or word.lemma.endswith(("ılmak", "ilmek", "ulmak", "ülmek"))
    if line[candidate.clearest.last].word.is_mostly_inflected:
        return False
    for use in candidate.uses:
        if line[use.last].form.pos != tags.ADJ or not line[use.last].word.is_bare:
            return False
    return True


def _is_piece(line: list[PhraseToken], use: Use, candidate: Candidate, usage: Lookup) -> bool:
    """The zeka modeli of "yapay zeka modeli" parts a pair that news knows better than it."""
    before = line[use.first - 1]
    if use.first == use.last or not before.joins or before.is_loose:
        return False
    pair: int = usage.row(phrase_key(line, use.first - 1, use.first))
    return usage.value(pair, "documents") > usage.value(candidate.usage, "documents") + 12


def name_candidates(
    line: list[PhraseToken], names: list[Named], usage: Lookup, max_words: int
) -> list[Candidate]:
    found: list[Candidate] = []
    for thing in names if len(names) <= MOST_PHRASES else _most_mentioned(names):
        seen: list[str] = []
        forms: list[Mention] = [thing.fullest, *thing.mentions]
        for mention in forms:
            if mention.plain not in seen and _may_be_tag(line, thing, mention, max_words):
                seen.append(mention.plain)
                found.append(_named(line, thing, mention, usage))
    return found


def _most_mentioned(names: list[Named]) -> list[Named]:
    return sorted(names, key=lambda thing: -len(thing.mentions))[:MOST_PHRASES]


def _may_be_tag(line: list[PhraseToken], thing: Named, mention: Mention, max_words: int) -> bool:
    """The full name; or an acronym or a firm's short name, which publishers often prefer."""
    size: int = mention.name.count(" ") + 1
    closing = line[mention.last].form
    if size > max_words or _says_nothing(line, thing, mention):
        return False
    if mention is thing.fullest or thing.fullest.name.count(" ") >= max_words:
        return True
    if thing.kind == "person" or closing.group == "legal_form":
        return False
    is_acronym: bool = size == 1 and mention.name.isupper()
    return is_acronym or (thing.kind == "organization" and mention.plain[:3] == thing.words[0][:3])


def _says_nothing(line: list[PhraseToken], thing: Named, mention: Mention) -> bool:
    """A suspect's initials; a people; or Bakanlık, with nothing to tell which."""
    closing = line[mention.last]
    if thing.kind == "person":
        return "." in closing.form.base or len(closing.form.base) == 1 or mention.name.endswith(".")
    if mention.first == mention.last:
        is_empty: bool = tagger.usual_role(closing.form) == "organization last"
        is_empty |= tagger.usual_role(closing.form) == "other last" and closing.form.capitals < 6
        is_empty &= closing.form.pos == tags.NOUN and closing.form.casing != tags.UPPER
        is_empty |= closing.form.plain == "t.c" or closing.form.verb_form == tags.PARTICIPLE
        is_empty |= len(mention.name) == 2 and closing.form.casing != tags.UPPER
        is_empty |= closing.form.lemma in ("bakanlık", "kurul", "başkanlık", "müdürlük", "banka")
        is_empty |= _PEOPLE_OF_A_PLACE.search(mention.plain) is not None
        return is_empty or len(mention.name) == 1 or closing.word.group in ("never", "empty")
    opening = line[mention.first]
    is_cliche: bool = opening.word.cliches is not None and mention.last == mention.first + 1
    return is_cliche and closing.form.lemma in (opening.word.cliches or ())


def _named(line: list[PhraseToken], thing: Named, form: Mention, usage: Lookup) -> Candidate:
    name: str = _bare_name(line, form)
    key: Bits = grammar.name_key(form.plain if name == form.name else linking.plain_name(name))
    candidate: Candidate = new_candidate(grammar.new_use(form.first, form.last, key))
    candidate.kind, candidate.name, candidate.thing = thing.kind, name, thing
    candidate.usage, candidate.uses = usage.row(key), []
    for mention in thing.mentions:
        use: Use = grammar.new_use(mention.first, mention.last, key)
        use.is_short_form = mention.plain != form.plain
        use.is_whole = not line[mention.last].joins or line[mention.last].is_loose
        candidate.uses.append(use)
    return candidate


def _bare_name(line: list[PhraseToken], form: Mention) -> str:
    """Without A.Ş., or the İlçesi of Sungurlu İlçesi."""
    is_locality: bool = form.kind == "place" and line[form.last].form.lemma in (
        "il",
        "ilçe",
        "belde",
    )
    if is_locality or line[form.last].form.plain.replace(".", "") in (
        "aş",
        "inc",
        "corp",
        "llc",
        "ltd",
        "plc",
    ):
        return form.name.rpartition(" ")[0].rstrip(",") or form.name
    return form.name


def implied_names(
    line: list[PhraseToken], named: list[Candidate], habits: Lookup, usage: Lookup
) -> list[Candidate]:
    """The places of demonyms, and days such as 15 Temmuz, that the tagger has not given."""
    by_key: dict[int, Candidate] = {candidate.key: candidate for candidate in named}
    added: list[Candidate] = []
    for at in range(len(line) - 1):
        here = line[at]
        if here.mention is not None or not here.form.has_capital:
            continue
        group: str = here.form.group
        plain: str = grammar.place_of_demonym(here.form)
        if group == "nationality":
            plain = linking.plain_name(countries()[here.form.lemma] or "?")
        elif group == "month" and _is_named_day(line[at - 1], here, line[at + 1]):
            plain = f"{here.token.before.text} {here.form.plain}"
        if not plain:
            continue
        key: Bits = grammar.name_key(plain)
        use: Use = grammar.new_use(at - (group == "month"), at, key)
        known: Candidate | None = by_key.get(key)
        if known is not None and group == "month":
            _insert(known, use)
        elif known is not None:
            known.nationality_count += 1
            here.is_free = False
        elif group == "month" or (group != "nationality" and _is_place(plain, habits)):
            known = by_key[key] = new_candidate(use)
            known.kind, known.usage = "other" if group == "month" else "place", usage.row(key)
            known.name = here.form.base[: len(plain)]
            if group == "month":
                known.name = f"{here.token.before.text} {here.form.base}"
            use.is_short_form, here.is_free = group != "month", False
            added.append(known)
    return added


def _insert(candidate: Candidate, use: Use) -> None:
    place: int = len(candidate.uses)
    while place and candidate.uses[place - 1].first > use.first:
        place -= 1
    candidate.uses.insert(place, use)


def _is_named_day(day: PhraseToken, month: PhraseToken, after: PhraseToken) -> bool:
    months: set[str] = listed_pairs("named_days").get(day.form.text, set())
    return month.form.lemma in months and day.mention is None and not after.form.is_number


def _is_place(plain: str, habits: Lookup) -> bool:
    row: int = habits.row(hashing.key_of(plain))
    is_place: bool = tagger.role_name(habits.value(row, "role")) == "place only"
    return is_place and habits.value(row, "capitals") >= 8 and habits.value(row, "familiarity") > 2
