"""Which stretches of common words may be phrases: a noun, with what modifies it."""

import re
from collections.abc import Callable

from ..morphology import hashing, layout, tags
from ..morphology.layout import Bits, Int32
from ..names import tagger, tokens
from ..names.linking import Named
from ..names.tagger import Mention
from ..names.tokens import Article, Lookup, Numbering, TextToken, Wordform
from .usage import listed_pairs, word_groups

_LONGEST_PHRASE: int = 4
_INNER_ENDING = re.compile(
    "(?<=...)(?=((?:l[ae]r)?(?:n?[ıiuü]n|[dt][ae]n?|y?l[ae]|l[ae]r[ıi]?))...)"
)
_FROM = ("lı", "li", "lu", "lü")
_DERIVING = ("li", "lu", "lü", "lik", "luk", "lük")
_LEARNED_ENDINGS = ("ik", "al", "el", "if", "ar", "er", "id", "ör", "ze", "jen", *_FROM)


class PhraseWord:  # in no cycle
    """What a written word can do in a phrase, wherever it stands."""

    form: Wordform
    # All inflections share a key, but modelleme and modellenen do not.
    key: Bits
    # The same for ekoloji and ekolojik.
    kin: Bits
    # Its list in word_classes.toml, or else empty.
    group: str
    usage: Int32
    # Of its term. It is negative until a candidate needs it.
    idf: float
    is_known: bool
    is_common: bool
    is_vague: bool
    is_noun: bool
    is_adjective: bool
    # In no dictionary or never inflected, so perhaps no noun: "majör depresyon".
    is_strange: bool
    is_adverbial: bool
    # A noun that news puts before others as an adjective: ana pist, altın madalya.
    is_attributive: bool
    is_frequent: bool
    is_mostly_inflected: bool
    is_bare: bool
    # With no case, so that it can modify the next word.
    is_open: bool
    # It may have a compound's ending, as oranı may, which is also an accusative.
    may_be_head: bool
    # The second words of the idioms, set terms and clichés that it starts.
    idioms: set[str] | None
    terms: set[str] | None
    cliches: set[str] | None


_UNDESCRIBED = PhraseWord()
_UNDESCRIBED.form = Wordform()


class Vocabulary:
    """Describes each written word once. `idf` gives a term's."""

    _usage: Lookup
    _idf: Callable[[str], float]
    # By their forms' numbers.
    _words: list[PhraseWord]
    _groups: dict[str, str]
    # The keys of all words that a list has, as most are in none.
    _listed: Numbering
    _idioms: dict[str, set[str]]
    _terms: dict[str, set[str]]
    _cliches: dict[str, set[str]]

    def __init__(self, usage: Lookup, idf: Callable[[str], float]) -> None:
        self._usage, self._idf, self._words = usage, idf, []
        self._groups = word_groups()
        self._idioms, self._terms = listed_pairs("idioms"), listed_pairs("terms")
        self._cliches = listed_pairs("cliches")
        self._listed = Numbering()
        for lemma in [*self._groups, *self._idioms, *self._terms, *self._cliches]:
            self._listed.number(hashing.key_of(lemma))

    def word(self, form: Wordform) -> PhraseWord:
        if form.number >= len(self._words):
            self._words += [_UNDESCRIBED] * (2 * form.number + 1 - len(self._words))
        # A reader that starts again gives its numbers to other forms.
        if self._words[form.number].form is not form:
            self._words[form.number] = self._describe(form)
        return self._words[form.number]

    def idf(self, word: PhraseWord) -> float:
        if word.idf < 0:
            word.idf = self._idf(word.form.term)
        return word.idf

    def _describe(self, form: Wordform) -> PhraseWord:
        word: PhraseWord = PhraseWord()
        lemma: str = headword(form)
        word.form = form
        word.key, word.kin = hashing.key_of(lemma), _key_of_start(lemma)
        word.usage = self._usage.row(word.key)
        word.idf = -1.0 if form.is_term else 0.0
        word.group = ""
        word.idioms = word.terms = word.cliches = None
        if self._listed.find(word.key) != layout.MISSING:
            word.group, word.idioms = self._groups.get(lemma, ""), self._idioms.get(lemma)
            word.terms, word.cliches = self._terms.get(lemma), self._cliches.get(lemma)
        word.is_known = word.usage != 0
        word.is_vague = word.group in ("relational", "oblique", "weak", "empty")
        word.is_open = not (form.case or form.is_relative or form.has_apostrophe)
        is_accusative: bool = form.case == tags.ACCUSATIVE and not form.has_apostrophe
        # Yasayı, with its y, is an accusative alone.
        is_accusative = is_accusative and (
            form.plain[len(form.plain) - 2] != "y" or lemma.endswith("y")
        )
        word.may_be_head = form.possessive == tags.THIRD_PERSON_POSSESSIVE or is_accusative
        self._classify(word, form)
        return word

    def _classify(self, word: PhraseWord, form: Wordform) -> None:
        is_inflected: bool = form.case != 0 or form.possessive != 0 or form.is_plural
        takes_suffixes: bool = self._usage.value(word.usage, "inflected") > 33
        word.is_frequent = self._usage.value(word.usage, "documents") > 100
        word.is_mostly_inflected = self._usage.value(word.usage, "inflected") > 100
        qualifies: int = self._usage.value(word.usage, "qualifies")
        word.is_attributive = qualifies > max(self._usage.value(word.usage, "modifies"), 25)
        word.is_attributive |= word.group == "faint"
        # A lone letter is an initial, a variable or the label of a list's item.
        word.is_common = form.is_term and len(form.lemma) > 1 and not form.is_debris
        if form.is_guessed and not (word.is_known or form.has_capital) and self._is_glued(form):
            word.is_common = False
        word.is_common &= word.group != "never"
        # Adlı, whose lemma is ad, ties a noun to what went before.
        is_derived: bool = form.pos == tags.ADJ and len(form.plain) > len(form.lemma)
        word.is_common &= not (is_derived and word.is_vague)
        word.is_bare = word.is_common and not (is_inflected or form.verb_form or form.is_relative)
        is_noun: bool = form.pos in (tags.NOUN, tags.PROPN)
        # Many adjectives are nouns too (yaşlı, sanık), and those take suffixes in news.
        is_noun_too: bool = form.pos == tags.ADJ and (
            takes_suffixes or is_inflected or form.is_guessed
        )
        is_verbal_noun: bool = form.verb_form == tags.VERBAL_NOUN
        word.is_noun = word.is_common and (is_noun or is_noun_too or is_verbal_noun)
        # Terms of science are in no dictionary, but their endings tell: bipolar, atipik.
        is_learned: bool = is_noun and not takes_suffixes and form.plain.endswith(_LEARNED_ENDINGS)
        is_learned &= word.is_attributive or not word.is_frequent
        word.is_adjective = word.is_bare and (form.pos == tags.ADJ or is_learned)
        is_rare: bool = form.pos == tags.PROPN or not word.is_frequent
        word.is_strange = word.is_bare and (not word.is_known or (is_rare and not takes_suffixes))
        # Yenilenebilir, but not gelen or oynanan, which add little to their lemmas.
        is_participle: bool = form.verb_form == tags.PARTICIPLE and not is_inflected
        is_participle &= word.is_common and len(form.plain) >= len(form.lemma) + 4
        word.is_adverbial = (word.is_bare and form.pos == tags.ADV) or is_participle

    def _is_glued(self, form: Wordform) -> bool:
        """Two words with the space lost: iddialarınhiçbir, dolaraçık."""
        for size in range(5, min(len(form.lemma) - 1, 12)):
            row = self._usage.row(hashing.key_of(form.lemma[:size]))
            if self._usage.value(row, "documents") > 165:
                return True
        for ending in _INNER_ENDING.finditer(form.text):
            start, end = ending.span(1)
            is_word: bool = self._usage.row(hashing.key_of(form.text[:start])) != 0
            if is_word and self._usage.row(hashing.key_of(form.text[end:])):
                return True
        return False


def _key_of_start(lemma: str) -> Bits:
    key: Bits = hashing.empty_key()
    for at in range(min(len(lemma), 5)):
        key = hashing.extended(key, ord(lemma[at]))
    return key


def headword(form: Wordform) -> str:
    """Tarama is one word, whether it is read as a noun or as a form of taramak."""
    if form.is_number or (form.pos == tags.VERB and form.verb_form == tags.PARTICIPLE):
        return form.plain
    lemma: str = form.lemma
    if form.pos == tags.VERB and form.verb_form == tags.VERBAL_NOUN:
        return lemma.removesuffix("k")
    return lemma


def family(form: Wordform) -> str:
    """The same for işsiz and işsizlik, and for soyadı and soyad."""
    lemma: str = headword(form)
    size: int = len(lemma)
    if size >= 7 and lemma.endswith(("lık", "lik", "luk", "lük")):
        size -= 3
    elif size >= 6 and lemma.endswith(_FROM):
        size -= 2
    if size >= 6 and lemma[size - 2] in "cç" and lemma[size - 1] in "ıiuü":
        size -= 2
    elif size >= 6 and lemma[size - 1] in "ıiuü":
        size -= 1
    return lemma[:size]


class PhraseToken:  # in no cycle
    """A token, and what it does for phrases in its place."""

    token: TextToken
    form: Wordform
    word: PhraseWord
    # The name that it is in.
    mention: Mention | None
    # It may be in a phrase as a common word; or as a name that modifies one: İsrail saldırıları.
    is_free: bool
    is_eponym: bool
    # It modifies the next word. A loose pair looks like any two words of a clause.
    joins: bool
    is_loose: bool
    # It does so with a case: terörle mücadele, kadına şiddet.
    is_governed: bool
    # It and the next word have capitals that no phrase may part, or are a listed pair.
    is_tied: bool

    def is_noun(self) -> bool:
        return self.is_free and self.word.is_noun

    def is_nominal(self) -> bool:
        return self.is_free and (self.word.is_noun or self.word.is_adjective)

    def modifies_as_noun(self) -> bool:
        is_noun: bool = self.is_eponym or (self.word.is_noun and not self.word.is_adjective)
        is_noun &= self.is_eponym or not self.word.is_attributive
        return self.joins and self.word.is_open and is_noun


class Use:  # in no cycle
    """A phrase at one place, from token `first` to `last`."""

    first: int
    last: int
    key: Bits
    # A sound use needs no evidence. One that may recur is a phrase if it does, here or in news.
    is_sound: bool
    may_recur: bool
    # No sound phrase here is the same with one more word.
    is_whole: bool
    is_short_form: bool


def new_use(first: int, last: int, key: Bits) -> Use:
    use: Use = Use.__new__(Use)
    use.first, use.last, use.key = first, last, key
    use.is_sound = use.may_recur = use.is_whole = True
    use.is_short_form = False
    return use


def phrase_tokens(
    article: Article, names: list[Named], vocabulary: Vocabulary
) -> list[PhraseToken]:
    line: list[PhraseToken] = []
    # A short loop of its own lets many words be on their way from memory at once.
    words: list[PhraseWord] = [vocabulary.word(token.word) for token in article.tokens]
    for at in range(len(words)):
        line.append(_phrase_token(article.tokens[at], words[at]))
    for thing in names:
        for mention in thing.mentions:
            _mark_name(line, thing, mention)
    for at in range(article.first, article.end):
        _bar_set_expressions(line, at)
    for at in range(article.first, article.end):
        _join(line[at - 1], line[at], line[at + 1])
    for at in range(article.first, article.end):
        _join_across_and(line[at - 1], line[at], line[at + 1])
    return line


def _phrase_token(token: TextToken, word: PhraseWord) -> PhraseToken:
    here: PhraseToken = PhraseToken.__new__(PhraseToken)
    here.token, here.form, here.word, here.mention = token, token.word, word, None
    here.is_free = word.is_common
    here.is_eponym = here.joins = here.is_loose = here.is_tied = here.is_governed = False
    return here


def _mark_name(line: list[PhraseToken], thing: Named, mention: Mention) -> None:
    for at in range(mention.first, mention.last + 1):
        line[at].mention, line[at].is_free = mention, False
    # The Portekiz of "İspanya-Portekiz maçı" is half of the modifier.
    is_half: bool = line[mention.first].token.before.symbol in ("-", "–", "/")
    is_alone: bool = mention.first == mention.last and not is_half
    is_someone: bool = thing.kind == "person" and len(thing.words) > 1
    line[mention.last].is_eponym = is_alone and not is_someone


def _bar_set_expressions(line: list[PhraseToken], at: int) -> None:
    here, after = line[at], line[at + 1]
    group: str = here.form.group
    if group == "title" and (here.form.has_capital or _leads_to_name(line, at)):
        is_high: bool = here.form.capitals >= 7
        if (
            after.mention is not None
            or _is_capitalized(here)
            or is_high
            or after.form.symbol == "."
        ):
            _bar_office(line, at)
    elif group in ("month", "weekday") and here.word.group != "weak":
        here.is_free = False
    if here.word.idioms is not None and _is_idiom(here.word.idioms, after, line[at + 2]):
        here.is_free = False
    if here.word.cliches is not None and after.form.lemma in here.word.cliches:
        here.is_free = after.is_free = False


def _leads_to_name(line: list[PhraseToken], at: int) -> bool:
    return line[at + 1].mention is not None and line[at].word.is_open


def _bar_office(line: list[PhraseToken], at: int) -> None:
    """All of "İçişleri Bakanı" and "Yönetim Kurulu Başkanı", back from the title."""
    line[at].is_free = False
    while line[at].token.before.has_capital and line[at - 1].is_free and line[at - 1].word.is_open:
        at -= 1
        line[at].is_free = False


def _is_idiom(verbs: set[str], after: PhraseToken, later: PhraseToken) -> bool:
    """Meydana geldi, and yerini de aldı."""
    verb = later if after.form.plain in ("da", "de") else after
    return verb.form.lemma in verbs


def _is_capitalized(here: PhraseToken) -> bool:
    return here.form.has_capital and here.token.is_casing_sure()


def _join(before: PhraseToken, here: PhraseToken, after: PhraseToken) -> None:
    word, form = here.word, here.form
    is_term: bool = word.terms is not None and after.form.lemma in word.terms
    is_term &= here.mention is None and after.mention is None and not form.has_apostrophe
    is_in_run: bool = _is_capitalized(after) and form.has_capital and word.is_open
    here.is_tied = is_term or (is_in_run and not here.token.opens_sentence)
    if is_term:
        here.joins = here.is_free = after.is_free = True
    if is_term or not after.is_nominal():
        return
    is_clause_end: bool = form.verb_form == tags.FINITE
    modifies: bool = word.is_open and (here.is_nominal() or here.is_eponym) and not is_clause_end
    is_governed: bool = here.is_noun() and form.case != 0 and form.possessive == 0
    is_governed &= not (form.has_apostrophe or form.is_relative or form.pos == tags.ADJ)
    here.is_governed = is_governed
    here.joins = modifies or is_governed or (here.is_free and word.is_adverbial)
    is_subject: bool = form.is_plural and form.possessive == 0
    here.is_loose = not modifies or is_subject or word.group == "faint"
    # A name before a whole phrase is likely its subject: "Paramount yeni teklif sundu".
    here.is_loose |= here.is_eponym and (after.word.is_adjective or not after.word.may_be_head)
    # The destekli of "yapay zeka destekli vinç" and the metrelik of "beş metrelik" have a word.
    has_own_word: bool = before.form.is_number or (before.word.is_bare and before.word.is_noun)
    here.is_loose |= has_own_word and form.pos == tags.ADJ and form.plain.endswith(_DERIVING)


def _join_across_and(before: PhraseToken, here: PhraseToken, after: PhraseToken) -> None:
    """It joins two modifiers at most: geleneksel ve tamamlayıcı tıp."""
    is_and: bool = here.form.group == "particle" and here.form.plain == "ve"
    if is_and and before.is_nominal() and before.word.is_open and after.joins and after.is_free:
        before.joins = here.joins = here.is_loose = True


def can_start(before: PhraseToken, here: PhraseToken) -> bool:
    if before.is_tied or (before.form.group == "particle" and before.form.plain == "en"):
        return False
    if before.form.symbol == "-" and before.token.touches_next and before.token.before.is_word:
        return False
    # "Yapay zeka destekli" and "üç gün" have begun already.
    if here.word.group == "bound" and not here.is_tied:
        return False
    if before.form.pos == tags.NUM and here.word.is_vague and not here.is_tied:
        return False
    return here.is_nominal() or here.is_eponym or (here.is_free and here.joins)


def can_lead(before: PhraseToken, here: PhraseToken) -> bool:
    """A compound's end starts nothing (oranı artışı), nor does the ücrete of asgari ücrete zam."""
    if here.form.possessive and not (here.is_eponym or here.is_tied):
        return False
    return not (here.form.case and before.joins and not before.is_loose)


def can_end(before: PhraseToken, here: PhraseToken) -> bool:
    if here.is_tied or not here.is_noun():
        return False
    form, group = here.form, here.word.group
    if before.is_tied:
        return True
    is_oblique: bool = form.case not in (tags.NOMINATIVE, tags.ACCUSATIVE, tags.GENITIVE)
    # Maç öncesi, olay sırasında, Sungurlu ilçesi; but seçim sonuçları and hava durumu.
    if group == "relational" or (group == "oblique" and form.possessive and is_oblique):
        return is_plural(form)
    return not (group == "locality" and form.possessive and before.mention is not None)


def is_plural(form: Wordform) -> bool:
    """Oranları may be read as "their ratio"."""
    start: int = len(form.lemma)
    return form.is_plural or form.plain[start : start + 3] in ("lar", "ler")


def can_stand_alone(here: PhraseToken) -> bool:
    return not here.word.group and here.form.group != "nationality"


def is_cut(here: PhraseToken, after: PhraseToken) -> bool:
    """Tespit edildi is a verb, and an adjective before its noun is no noun."""
    if not here.word.is_open or here.word.may_be_head or here.form.is_plural:
        return False
    is_before_name: bool = after.mention is not None
    is_modifier: bool = here.word.is_adjective and (here.joins or is_before_name)
    return is_modifier or (after.form.pos == tags.VERB and after.form.lemma == "etmek")


def goes_on(here: PhraseToken, after: PhraseToken) -> bool:
    """The faiz indirim of "faiz indirim kararı" lacks its ending, and so does "cep numaram"."""
    if here.word.may_be_head:
        return False
    if here.word.is_open and not here.form.is_plural and after.word.is_noun:
        return True
    return here.form.possessive != 0 or (here.form.case != 0 and after.form.pos == tags.VERB)


def uses_ending_at(line: list[PhraseToken], last: int) -> list[Use]:
    """The shortest first."""
    uses: list[Use] = []
    end, after = line[last], line[last + 1]
    if not can_end(line[last - 1], end):
        return uses
    key: Bits = hashing.extended(hashing.empty_key(), end.word.key)
    if can_stand_alone(end) and can_start(line[last - 1], end):
        uses.append(new_use(last, last, key))
        uses[0].is_sound = uses[0].may_recur = not is_cut(end, after)
    # What the words before the last one have shown so far.
    is_loose: bool = False
    wants_head: bool = False
    needs_head: bool = False
    for first in range(last - 1, last - _LONGEST_PHRASE, -1):
        here, before = line[first], line[first - 1]
        if not here.joins:
            break
        key = hashing.extended(key, here.word.key)
        is_loose |= here.is_loose
        is_modifier: bool = here.modifies_as_noun() and not (here.word.is_strange or here.is_tied)
        wants_head |= (is_modifier and end.word.is_known) or here.form.possessive != 0
        needs_head |= here.form.case == tags.GENITIVE
        if can_start(before, here) and can_lead(before, here):
            use: Use = new_use(first, last, key)
            is_formed: bool = not is_loose and (end.word.may_be_head or not wants_head)
            is_partial: bool = is_cut(end, after) or (needs_head and not end.word.may_be_head)
            is_partial |= wants_head and end.word.is_bare and after.word.may_be_head
            is_doubtful: bool = goes_on(end, after) or before.form.pos == tags.NUM
            use.may_recur = not is_partial and (is_formed or not is_doubtful)
            # A name and a noun are one phrase only if they stay together: not Danone satışları.
            use.is_sound = use.may_recur and is_formed and not here.is_eponym
            uses.append(use)
    return uses


def name_key(plain: str) -> Bits:
    """Apart from any common phrase's: Ordu, the city, is not ordu, the army."""
    return hashing.key_of(plain)


def place_of_demonym(form: Wordform) -> str:
    """What Brezilyalı would be from, if that is a place. Denizli is a place itself."""
    is_demonym: bool = form.has_capital and form.lemma.endswith(_FROM)
    if not is_demonym or len(form.lemma) < 5 or tagger.usual_role(form) == "place only":
        return ""
    return tokens.plain_of(form.lemma[: len(form.lemma) - 2])
