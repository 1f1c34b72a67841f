"""An article's best candidates without near-duplicates, written as a person would write them."""

from ..morphology import tags
from ..names import endings, linking
from ..names.endings import Keep, Uninflector
from ..names.linking import Named
from ..names.tokens import Lookup
from . import grammar
from .candidates import Candidate
from .grammar import PhraseToken, Use

# Hürmüz is Hürmüz Boğazı.
_SAME_PLACE = {"boğaz", "şerit", "ada", "bölge", "iskele", "yarımada"}
# With no limit on the keywords, time must still stay linear.
_MOST_COMPARED: int = 50
_LONGEST_OFFICE: int = 10


def good_enough(
    candidates: list[Candidate], order: list[int], log_odds: list[float], floor: float
) -> list[int]:
    """A short text gets fewer keywords rather than bad ones. A name is at least well formed."""
    kept: list[int] = []
    for number in order:
        candidate: Candidate = candidates[number]
        odds: float = log_odds[number]
        if odds >= floor or candidate.kind or candidate.is_listed or not kept:
            kept.append(number)
    return kept


def select(
    line: list[PhraseToken], candidates: list[Candidate], order: list[int], top: int
) -> list[int]:
    """The first `top` of those in `order` that repeat no earlier one."""
    chosen: list[int] = []
    families: list[set[str]] = []
    things: set[Named] = set()
    # For each family of words, the places in `chosen` of those that have it.
    holders: dict[str, list[int]] = {}
    for number in order:
        candidate: Candidate = candidates[number]
        if candidate.thing in things:
            continue
        own: set[str] = _families(line, candidate)
        is_repeat: bool = False
        for family in own:
            if family in holders:
                for place in holders[family]:
                    other: Candidate = candidates[chosen[place]]
                    is_repeat |= _repeats(candidate, own, other, families[place])
        if is_repeat:
            continue
        for family in own:
            places: list[int] = holders.setdefault(family, [])
            if len(places) < _MOST_COMPARED:
                places.append(len(chosen))
        if candidate.thing is not None:
            things.add(candidate.thing)
        chosen.append(number)
        families.append(own)
        if len(chosen) == top:
            break
    return chosen


def _families(line: list[PhraseToken], candidate: Candidate) -> set[str]:
    families: set[str] = set()
    for at in range(candidate.clearest.first, candidate.clearest.last + 1):
        if line[at].form.is_word or line[at].form.is_number:
            families.add(grammar.family(line[at].form))
    return families


def _repeats(one: Candidate, words: set[str], other: Candidate, others: set[str]) -> bool:
    if (one.is_listed and other.is_listed) or "person" in (one.kind, other.kind):
        return False
    shared: int = len(words & others)
    if shared == len(words) == len(others):
        # Ordu, the city, is not ordu, the army.
        return one.kind == other.kind or "place" not in (one.kind, other.kind)
    if one.kind == other.kind == "place" and words ^ others <= _SAME_PLACE:
        return True
    if shared == len(words):
        return not _has_own_life(one, other)
    if shared == len(others):
        return not _has_own_life(other, one)
    is_much: bool = shared > 1 and 3 * shared >= 2 * min(len(words), len(others))
    return is_much and not (one.kind or other.kind)


def _has_own_life(part: Candidate, whole: Candidate) -> bool:
    """Whether it still says something beside a phrase that holds it.

    A place does if it stands on its own (Van, Van Gölü), and so does a topic beside a name (enerji,
    Zorlu Enerji) and a body beside its event (UEFA, UEFA Avrupa Ligi).
    """
    if part.is_listed or (whole.kind and not part.kind):
        return True
    if part.kind == "organization" and whole.kind in ("other", "place"):
        return part.whole_count() > 0
    if part.kind:
        return part.kind == "place" and part.whole_count() > 0
    # Beside a phrase, a word must be the larger subject: yangın, orman yangını.
    return part.size() == 1 and part.whole_count() > max(len(whole.uses), 2)


def terms_of(line: list[PhraseToken], candidate: Candidate) -> tuple[str, ...]:
    first, last = candidate.clearest.first, candidate.clearest.last
    return tuple([line[at].form.term for at in range(first, last + 1) if line[at].form.is_term])


def spans_of(line: list[PhraseToken], candidate: Candidate) -> tuple[tuple[int, int], ...]:
    uses = candidate.uses
    return tuple([(line[use.first].token.start, line[use.last].token.end) for use in uses])


class Speller:
    """The case goes; a compound's ending and a name's capitals stay."""

    _phrases: Lookup
    _endings: Uninflector

    def __init__(self, phrases: Lookup, uninflector: Uninflector) -> None:
        self._phrases, self._endings = phrases, uninflector

    def phrase(self, line: list[PhraseToken], candidate: Candidate, is_english: bool) -> str:
        if candidate.name:
            return candidate.name
        phrase: str = ""
        for at in range(candidate.clearest.first, candidate.clearest.last):
            phrase += _cased(line[at], line[at].form.text) + " "
        end = line[candidate.clearest.last]
        text: str = end.form.base
        keep: Keep = self._ending(line, candidate)
        is_plain: bool = end.word.is_bare and len(text) == len(end.form.lemma)
        if not (is_english or end.form.has_apostrophe or (is_plain and keep != "compound")):
            text = self._uninflected(end, keep)
        return phrase + _cased(end, text)

    def _uninflected(self, end: PhraseToken, keep: Keep) -> str:
        form = end.form
        is_lemma: bool = keep == "stem" or (keep == "plural" and not grammar.is_plural(form))
        is_head: bool = form.possessive == tags.THIRD_PERSON_POSSESSIVE and not form.is_relative
        if keep == "compound" and is_head and not (form.case or form.verb_form):
            return form.base
        if is_lemma and form.pos != tags.VERB:
            if form.base.startswith(form.lemma):
                return form.lemma
            return endings.like(form.base, form.lemma)
        return self._endings.cut(form.base, form.lemma, form.case, keep)

    def _ending(self, line: list[PhraseToken], candidate: Candidate) -> Keep:
        """Faiz oranı needs its ending, and "ülkenin asgari ücreti" got it from elsewhere."""
        first, last = candidate.clearest.first, candidate.clearest.last
        if first == last:
            return "stem"
        if not (line[last].word.may_be_head or line[last].form.possessive):
            return self._number(line, candidate)
        has_noun: bool = False
        may_have_noun: bool = False
        for at in range(first, last):
            has_noun |= line[at].modifies_as_noun() or line[at].form.case == tags.GENITIVE
            may_have_noun |= line[at].word.is_noun or line[at].form.pos == tags.ADV
        # News settles the doubtful: altın madalya, sanık avukatı.
        if self._phrases.value(candidate.usage, "attested") >= 3:
            habit: int = self._phrases.value(candidate.usage, "possessed")
            is_compound: bool = (has_noun and habit > 50) or (may_have_noun and habit > 215)
        else:
            is_compound = has_noun or (may_have_noun and _shows_compound(line, candidate))
        return "compound" if is_compound else self._number(line, candidate)

    def _number(self, line: list[PhraseToken], candidate: Candidate) -> Keep:
        """Akıllı gözlük, but aşırı sıcaklar and serbest radikaller, which are hardly ever one."""
        if self._phrases.value(candidate.usage, "documents") > 60:
            return "plural" if self._phrases.value(candidate.usage, "plural") > 215 else "stem"
        return "plural" if len(candidate.uses) > 3 else "stem"


def _shows_compound(line: list[PhraseToken], candidate: Candidate) -> bool:
    for use in candidate.uses:
        if shows_ending(line, use) and line[use.last].form.possessive:
            return True
    return False


def shows_ending(line: list[PhraseToken], use: Use) -> bool:
    """Whether the last word's ending, or lack of one, is the phrase's own."""
    first, end = use.first, line[use.last]
    if line[use.last - 1].is_governed:  # ölüme sebep is not ölüm sebebi
        return False
    if not end.word.may_be_head:
        return not (end.form.possessive or (end.joins and end.word.is_bare))
    # Haberleri may be an accusative, and an owner may stand a few words back.
    if end.form.case in (tags.NOMINATIVE, tags.ACCUSATIVE) and not end.form.plain.endswith(
        ("si", "su", "sü", "sini", "sunu", "sünü")
    ):
        return False
    for at in range(max(first - 3, 0), first):
        if line[at].form.case == tags.GENITIVE:
            return False
    return not line[first - 1].modifies_as_noun()


def _cased(here: PhraseToken, text: str) -> str:
    form = here.form
    if here.mention is not None:
        return here.mention.name
    if not form.has_capital:
        return text
    if here.token.is_casing_sure() or (form.casing == tags.UPPER and linking.is_acronym(form)):
        return text
    # It opens a sentence with more capitals after it: Ödeme Hizmetleri.
    is_loud = here.token.is_titled or here.token.is_shouted
    if here.joins and here.token.after.has_capital and not is_loud:
        return text
    lower: str = endings.lowered(text, form.lemma)
    # Where capitals say nothing, news may still know that it has one: Türkçe, İslam.
    return text[0] + lower[1:] if form.capitals >= 9 and form.familiarity > 1 else lower


def with_office(line: list[PhraseToken], candidate: Candidate) -> str:
    """A person's name after the longest office that the article gives: Dışişleri Bakanı ..."""
    office: str = ""
    for use in candidate.uses:
        own: str = ""
        for at in range(_start_of_office(line, use.first), use.first):
            own += line[at].form.text + ("" if line[at + 1].form.text in ".," else " ")
        if len(own) > len(office) and line[use.first].token.is_casing_sure():
            office = own
    return office + candidate.name


def _start_of_office(line: list[PhraseToken], name: int) -> int:
    title: int = name - 2 if line[name - 1].form.symbol == "." else name - 1
    form = line[title].form
    if form.group != "title" or not form.has_capital or form.plain in ("sayin", "sn"):
        return name
    start: int = title
    for at in range(title - 1, max(title - _LONGEST_OFFICE, 0), -1):
        here = line[at]
        if here.form.has_capital and not here.form.has_apostrophe:
            is_opener: bool = here.token.opens_sentence and here.form.capitals < 3
            if is_opener and here.mention is None and not here.word.is_bare:
                break
            start = at
        elif not (here.mention is not None or _links_offices(here)) or here.form.has_apostrophe:
            break
    return start


def _links_offices(here: PhraseToken) -> bool:
    """Hazine ve Maliye Bakanı, Prof. Dr."""
    before = here.token.before
    is_title: bool = before.group == "title"
    if here.form.symbol == ".":
        return is_title and len(before.text) <= 4
    return here.form.plain == "ve" and (is_title or before.pos == tags.NOUN)
