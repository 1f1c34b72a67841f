"""From mentions to the things that they name: a surname or an acronym joins its full name."""

from ..morphology import tags
from . import bounds, tagger, tokens
from .endings import Uninflector, like, lowered
from .tagger import Mention
from .tokens import Article, Wordform

_LONGEST_ACRONYM: int = 8
# A short form is compared with no more full names than this, so that time stays linear.
_MOST_BEARERS: int = 20


class Named:
    """One thing, with all its mentions in text order. `fullest` is the one that gives its name."""

    kind: str
    mentions: list[Mention]
    fullest: Mention
    words: list[str]
    # The fuller name that it turned out to be short for.
    joined: "Named | None"

    def __init__(self, mention: Mention) -> None:
        self.kind, self.mentions, self.fullest = mention.kind, [], mention
        self.words = mention.plain.split(" ")
        self.joined = None


def link(article: Article, mentions: list[Mention], endings: Uninflector) -> list[Named]:
    """In the order of their first mentions."""
    mentions = bounds.with_echoes(article, bounds.mended(article, mentions))
    written: set[str] = set()
    for mention in mentions:
        written.add(article.tokens[mention.last].word.plain)
    by_name: dict[str, Named] = {}
    for mention in mentions:
        mention.name = _name_of(article, mention, written, endings)
        word = article.tokens[mention.last].word
        is_word: bool = mention.name is word.base and word.plain.isalnum()
        mention.plain = word.plain if is_word else plain_name(mention.name)
        if mention.plain not in by_name:
            by_name[mention.plain] = Named(mention)
        _add(article, by_name[mention.plain], mention)
    things: list[Named] = list(by_name.values())
    for thing in things:
        thing.kind = _voted_kind(article, thing)
    _join_brackets(article, mentions, by_name)
    _join_short_forms(article, things)
    return _gathered(mentions, by_name)


def plain_name(name: str) -> str:
    """Equal for the spellings of one name: Türk-İş, TÜRK İŞ."""
    plain: str = tokens.plain_of(name)
    if plain.isalnum():
        return plain
    return " ".join(plain.replace("-", " ").replace(".", " ").replace(",", " ").split()) or plain


def _name_of(article: Article, mention: Mention, written: set[str], endings: Uninflector) -> str:
    name: str = ""
    for at in range(mention.first, mention.last + 1):
        token = article.tokens[at]
        text: str = token.word.text
        if at == mention.last:
            text = _without_suffixes(token.word, mention, written, endings)
        # Some papers write "Ayşe DEMİR", and datelines "İZMİR".
        is_stressed: bool = token.word.casing == tags.UPPER and mention.kind in ("person", "place")
        if token.is_shouted or token.is_whispered or (is_stressed and len(text) > 3):
            text = _recased(token.word, text, at == mention.first)
        if at < mention.last and not token.touches_next:
            text += " "
        name = name + text if name else text
    # Initials keep their last dot: M.K.
    ending = article.tokens[mention.last]
    is_initial: bool = mention.kind == "person" and len(ending.word.text) == 1
    if (
        (is_initial or "." in ending.word.base[:-1])
        and ending.after.symbol == "."
        and name[-1:].isupper()
    ):
        return name + "."
    return name


def _without_suffixes(
    word: Wordform, mention: Mention, written: set[str], endings: Uninflector
) -> str:
    is_long: bool = mention.last > mention.first
    if word.has_apostrophe or not word.is_word:
        return word.base
    has_owner: bool = word.possessive != tags.NO_POSSESSIVE
    if not (word.case or has_owner or word.is_relative or word.verb_form == tags.FINITE):
        return word.base
    is_known_whole: bool = word.takes_apostrophe > 0 or word.pos == tags.VERB
    if mention.kind == "person" or word.is_guessed or word.pos == tags.PROPN:
        # Many names only look inflected (Nvidia, Aydın), so the bare one must be known.
        stem: str = like(word.base, word.lemma)
        is_sure: bool = word.pos == tags.PROPN and not word.is_guessed and word.case != 0
        is_sure &= mention.kind != "person" or (word.familiarity == 0 and len(stem) > 4)
        if is_known_whole or not (is_sure or tokens.plain_of(stem) in written):
            return word.base
        if not (is_long and has_owner):
            return stem
    # A title may end in any suffix (Umut Işığım), and so may a brand (Hepsiburada).
    is_its: bool = word.possessive == tags.THIRD_PERSON_POSSESSIVE
    if is_known_whole or (mention.kind == "other" and not is_its and word.case != tags.GENITIVE):
        return word.base
    if is_its and not (word.case or word.is_relative or word.verb_form) and is_long:
        return word.base
    if is_long:
        return endings.cut(word.base, word.lemma, word.case, "compound")
    return endings.cut(word.base, word.lemma, word.case, "plural")


def _recased(word: Wordform, text: str, is_first: bool) -> str:
    """As it would be written in a sentence."""
    if not word.is_word or is_acronym(word):
        return text if word.has_capital else text.replace("i", "İ").upper()
    lower: str = lowered(text, word.lemma)
    if word.group == "particle" and not is_first:
        return lower
    return (text[0] if word.has_capital else lower[0].replace("i", "İ").upper()) + lower[1:]


def is_acronym(word: Wordform) -> bool:
    """Of a word in a line whose casing says nothing."""
    if word.familiarity:
        return word.is_usually_upper != 0
    return word.has_digit or "." in word.base or (word.is_guessed and len(word.base) <= 4)


def _add(article: Article, thing: Named, mention: Mention) -> None:
    thing.mentions.append(mention)
    if _clarity(article, mention) > _clarity(article, thing.fullest):
        thing.fullest = mention


def _clarity(article: Article, mention: Mention) -> int:
    """How well it shows the spelling. Capitals may be a dateline's or a heading's."""
    token = article.tokens[mention.last]
    if token.is_shouted or token.is_whispered:
        return 0
    if token.word.casing == tags.UPPER and not is_acronym(token.word):
        return 1
    return 2 if token.is_titled else 3


def _voted_kind(article: Article, thing: Named) -> str:
    if len(thing.mentions) == 1:
        return thing.kind
    votes: dict[str, int] = {}
    best: str = thing.kind
    for mention in thing.mentions:
        votes[mention.kind] = votes.get(mention.kind, 0) + 1 + _clarity(article, mention)
        if votes[mention.kind] > votes.get(best, 0):
            best = mention.kind
    return best


def _root(thing: Named) -> Named:
    while thing.joined is not None:
        thing = thing.joined
    return thing


def _join(short: Named, full: Named) -> None:
    if short.joined is None and _root(full) is not short:
        short.joined = _root(full)


def _join_brackets(article: Article, mentions: list[Mention], by_name: dict[str, Named]) -> None:
    """Türkiye İstatistik Kurumu (TÜİK), and TÜİK (Türkiye İstatistik Kurumu)"""
    for at in range(1, len(mentions)):
        outer, inner = mentions[at - 1], mentions[at]
        opening, closing = article.tokens[inner.first], article.tokens[inner.last]
        if inner.first == outer.last + 2 and opening.before.symbol == "(":
            if closing.after.text[0] != ")" and not closing.word.has_apostrophe:
                continue
            one: Named = by_name[outer.plain]
            other: Named = by_name[inner.plain]
            if len(inner.plain) > len(outer.plain):
                one, other = other, one
            if _may_abbreviate(other, one):
                _join(other, one)


def _may_abbreviate(short: Named, full: Named) -> bool:
    """An acronym may be of the name in another language, but in Ali Kaya (CHP) it is his party."""
    if full.kind == "person" or short.kind == "person" or len(short.words) > 2:
        return False
    if _has_letters_of(full.fullest.plain, short.fullest.plain):
        return True
    if short.kind == "place" or full.kind == "place" or len(full.words) == 1:
        return False
    return short.fullest.name.isupper() or len(short.fullest.name) <= 4


def _has_letters_of(full: str, short: str) -> bool:
    at: int = 0
    for letter in full:
        if at < len(short) and letter == short[at]:
            at += 1
    return at == len(short) and full[0] == short[0]


def _join_short_forms(article: Article, things: list[Named]) -> None:
    bearers: dict[str, list[Named]] = {}
    for thing in things:
        if len(thing.words) > 1:
            for key in _keys_of_short_forms(article, thing):
                some: list[Named] = bearers.setdefault(key, [])
                if len(some) < _MOST_BEARERS:
                    some.append(thing)
    for thing in things:
        if thing.joined is None:
            best: Named | None = None
            others: list[Named] = bearers.get(thing.words[-1], [])
            for full in others:
                if _is_short_for(article, thing, full) and _is_likelier(thing, full, best):
                    best = full
            if best is not None:
                _join(thing, best)


def _keys_of_short_forms(article: Article, thing: Named) -> list[str]:
    """The words that its short forms may end with."""
    head: str = tokens.plain_of(article.tokens[thing.fullest.last].word.lemma)
    return [*thing.words, head, _initials(thing)]


def _initials(thing: Named) -> str:
    return "".join([word[0] for word in thing.words if word != "ve"])


def _is_short_for(article: Article, short: Named, full: Named) -> bool:
    size: int = len(short.words)
    if size >= len(full.words):
        return _is_respelled(short, full)
    if full.kind == "person":
        return _is_short_for_person(article, short, full)
    word = article.tokens[short.fullest.last].word
    if size == 1 and word.casing == tags.UPPER and short.words[0] == _initials(full):
        return 1 < len(word.base) <= _LONGEST_ACRONYM and short.kind != "person"
    # Van is not Van Gölü, nor Kayseri the Kayseri Valiliği.
    is_common_noun: bool = word.pos == tags.NOUN or (word.capitals < 8 and full.kind == "place")
    if short.kind == "place" and not is_common_noun and not word.possessive:
        return False
    if full.words[:size] == short.words:
        return short.kind != "place" and _is_short_for_firm(article, short, full)
    head: str = tokens.plain_of(article.tokens[full.fullest.last].word.lemma)
    is_ending: bool = full.words[-size:-1] == short.words[:-1]
    is_ending &= short.words[-1] in (full.words[-1], head)
    if not is_ending or short.kind == "person" or (short.kind != full.kind and size == 1):
        return False
    # Merkez Bankası is Avrupa Merkez Bankası only once that has been named, or in its headline.
    is_introduced: bool = short.mentions[-1].first < article.body or full.words[0] == "türkiye"
    return is_introduced or _first_in_body(article, short) > full.mentions[0].first


def _is_respelled(later: Named, earlier: Named) -> bool:
    """Muhammed Salah and Mohamed Salah. Emine and Emin, whose ends differ, are two people."""
    if not (later.kind == earlier.kind == "person" and later.words[1:] == earlier.words[1:]):
        return False
    one, other = later.words[0], earlier.words[0]
    is_alike: bool = min(len(one), len(other)) > 5 and one[-1] == other[-1]
    is_later: bool = later.mentions[0].first > earlier.mentions[0].first
    return is_alike and is_later and _consonants(one) == _consonants(other)


def _consonants(word: str) -> str:
    found: str = ""
    for letter in word:
        if letter not in "aeioöuüy" and not found.endswith(letter):
            found += letter
    return found


def _is_short_for_firm(article: Article, short: Named, full: Named) -> bool:
    """Paramount is Paramount Skydance, but İstanbul Üniversitesi is not its own Tıp Fakültesi."""
    closing = article.tokens[full.fullest.last].word
    if closing.group == "legal_form" and len(short.words) > 1:
        return True
    if tagger.usual_role(closing) == "place only":  # Apple Türkiye is a firm of its own
        return False
    if full.kind != "organization" or article.tokens[short.fullest.last].word.possessive:
        return (
            short.kind == full.kind == "other" and closing.possessive != 0 and len(short.words) > 1
        )
    return not closing.possessive or closing.lemma in ("kulüp", "banka", "grup", "şirket")


def _is_short_for_person(article: Article, short: Named, full: Named) -> bool:
    size: int = len(short.words)
    is_surname: bool = short.words[-1] == full.words[-1] and short.words[0] in full.words
    if not (is_surname or full.words[:size] == short.words):
        return False
    if short.kind != "person":
        # Aydın'da is the city, whoever else is called so.
        for mention in short.mentions:
            if article.tokens[mention.last].word.case == tags.LOCATIVE:
                return False
        return is_surname or article.tokens[short.fullest.last].word.capitals < 8
    # In "Cumhurbaşkanı Erdoğan ve eşi Emine Erdoğan" there are two.
    is_relative: bool = article.tokens[full.mentions[0].first].before.group == "relative"
    return not (is_relative and size == 1 and short.mentions[0].first < full.mentions[0].first)


def _first_in_body(article: Article, thing: Named) -> int:
    for mention in thing.mentions:
        if mention.first >= article.body:
            return mention.first
    return article.end


def _is_likelier(short: Named, full: Named, rival: Named | None) -> bool:
    """A surname before a given name; and then whoever the article brings up first."""
    if rival is None:
        return True
    return full.words[-1] == short.words[-1] and rival.words[-1] != short.words[-1]


def _gathered(mentions: list[Mention], by_name: dict[str, Named]) -> list[Named]:
    things: list[Named] = []
    thing: Named
    for thing in by_name.values():
        thing.mentions = []
    for mention in mentions:
        thing = _root(by_name[mention.plain])
        if not thing.mentions:
            things.append(thing)
        thing.mentions.append(mention)
    return things


def spans_of(article: Article, mentions: list[Mention]) -> tuple[tuple[int, int], ...]:
    return tuple([(article.tokens[m.first].start, article.tokens[m.last].end) for m in mentions])


def office_of(article: Article, mention: Mention) -> str:
    """The title right before a person's name, as a lemma, or else nothing."""
    token = article.tokens[mention.first]
    title = article.tokens[mention.first - 1].before if token.before.symbol == "." else token.before
    return title.lemma if title.group == "title" and title.lemma != "sayın" else ""
