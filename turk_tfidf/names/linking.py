"""From mentions to the things that they name: a surname or an acronym joins its full name."""

from ..morphology import tags
from . import tagger, tokens
from .endings import Uninflector, like, lowered
from .tagger import Mention
from .tokens import Article, Wordform

_UNION_ENDINGS = ("iş", "sen", "der", "koop")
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
    mentions = _mended(article, mentions)
    written: set[str] = set()
    for mention in mentions:
        written.add(article.tokens[mention.last].word.plain)
    by_name: dict[str, Named] = {}
    for mention in mentions:
        mention.name = _name_of(article, mention, written, endings)
        mention.plain = plain_name(mention.name)
        if mention.plain not in by_name:
            by_name[mention.plain] = Named(mention)
        _add(article, by_name[mention.plain], mention)
    things: list[Named] = list(by_name.values())
    for thing in things:
        thing.kind = _voted_kind(article, thing)
    _join_brackets(article, mentions, by_name)
    _join_short_forms(article, things)
    return _gathered(mentions, by_name)


def _mended(article: Article, mentions: list[Mention]) -> list[Mention]:
    """What always holds of a name's bounds, whatever the tagger has learned."""
    mended: list[Mention] = []
    for mention in mentions:
        for piece in _pieces(article, mention):
            _take_union_ending(article, piece)
            if not mended:
                mended.append(piece)
            elif piece.first <= mended[-1].last or _are_one(article, mended[-1], piece):
                mended[-1].last = max(mended[-1].last, piece.last)
                if mended[-1].kind != "other":
                    mended[-1].kind = "organization"
            else:
                mended.append(piece)
    return mended


def _pieces(article: Article, mention: Mention) -> list[Mention]:
    """A case ending closes a name, unless it is a title's. A person has no office and no list."""
    if mention.first == mention.last or mention.kind == "other":
        return [mention]
    pieces: list[Mention] = []
    first: int = mention.first
    is_person: bool = mention.kind == "person"
    for at in range(mention.first, mention.last):
        token = article.tokens[at]
        is_office: bool = is_person and token.word.lemma.group == "title"
        if at == first and (is_office or not (token.word.is_word or token.word.is_number)):
            first += 1
        elif is_person and token.word.text in "-–,/" and not token.touches_next:
            pieces.append(Mention(first, at - 1, mention.kind))
            first = at + 1
        elif token.word.has_apostrophe and token.word.case in (tags.ABLATIVE, tags.LOCATIVE):
            pieces.append(Mention(first, at, mention.kind))
            first = at + 1
    return [*pieces, Mention(first, mention.last, mention.kind)]


def _take_union_ending(article: Article, mention: Mention) -> None:
    """Türk-İş and Memur-Sen, of which the tagger may have marked either half."""
    if _is_union(article, mention.last):
        mention.last, mention.kind = mention.last + 2, "organization"
    elif _is_union(article, mention.last - 2):
        mention.first, mention.kind = min(mention.first, mention.last - 2), "organization"


def _is_union(article: Article, at: int) -> bool:
    token, hyphen = article.tokens[at], article.tokens[at + 1]
    if hyphen.word.text != "-" or not (token.touches_next and hyphen.touches_next):
        return False
    is_ending: bool = hyphen.after.plain in _UNION_ENDINGS
    return is_ending and token.word.has_capital and hyphen.after.has_capital


def _are_one(article: Article, left: Mention, right: Mention) -> bool:
    """Procter & Gamble; and Harlow, Finch & Easter, if one word stands before the comma."""
    closing, opening = article.tokens[left.last], article.tokens[right.first]
    if right.first != left.last + 2 or closing.word.has_apostrophe:
        return False
    if closing.after.text == "," and left.first == left.last and opening.after.text == "&":
        return closing.word.familiarity <= 2 and closing.word.casing != tags.UPPER
    is_short: bool = left.first == left.last or right.first == right.last
    return closing.after.text == "&" and is_short and not left.kind == right.kind == "place"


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
        if token.is_shouted or token.is_whispered:
            text = _recased(token.word, text, at == mention.first)
        name += text if at == mention.last or token.touches_next else text + " "
    # Initials keep their last dot: M.K.
    ending = article.tokens[mention.last]
    is_initial: bool = mention.kind == "person" and len(ending.word.text) == 1
    if (
        (is_initial or "." in ending.word.base[:-1])
        and ending.after.text == "."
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
        stem: str = like(word.base, word.lemma.text)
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
        return endings.cut(word.base, word.lemma.text, word.case, "compound")
    return endings.cut(word.base, word.lemma.text, word.case, "plural")


def _recased(word: Wordform, text: str, is_first: bool) -> str:
    """As it would be written in a sentence."""
    if not word.is_word or is_acronym(word):
        return text if word.has_capital else text.replace("i", "İ").upper()
    lower: str = lowered(text, word.lemma.text)
    if word.lemma.group == "particle" and not is_first:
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
        if inner.first == outer.last + 2 and opening.before.text == "(":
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
            others: list[Named] = bearers.get(thing.words[0], [])
            for full in others:
                if _is_short_for(article, thing, full) and _is_likelier(thing, full, best):
                    best = full
            if best is not None:
                _join(thing, best)


def _keys_of_short_forms(article: Article, thing: Named) -> list[str]:
    """The words that its short forms may start with."""
    head: str = tokens.plain_of(article.tokens[thing.fullest.last].word.lemma.text)
    return [*thing.words, head, _initials(thing)]


def _initials(thing: Named) -> str:
    return "".join([word[0] for word in thing.words if word != "ve"])


def _is_short_for(article: Article, short: Named, full: Named) -> bool:
    size: int = len(short.words)
    if size >= len(full.words):
        return False
    if full.kind == "person":
        return _is_short_for_person(article, short, full)
    word = article.tokens[short.fullest.last].word
    if size == 1 and word.casing == tags.UPPER and short.words[0] == _initials(full):
        return 1 < len(word.base) <= _LONGEST_ACRONYM and short.kind != "person"
    # Van is not Van Gölü, nor Kayseri the Kayseri Valiliği.
    if short.kind == "place" and (full.kind != "place" or word.capitals >= 8):
        return False
    if full.words[:size] == short.words:
        return _is_short_for_firm(article, short, full)
    head: str = tokens.plain_of(article.tokens[full.fullest.last].word.lemma.text)
    is_ending: bool = full.words[-size:] == short.words or short.fullest.plain == head
    if not is_ending or short.kind == "person" or (short.kind != full.kind and size == 1):
        return False
    # Merkez Bankası is Avrupa Merkez Bankası only once that has been named, or in its headline.
    is_introduced: bool = short.mentions[-1].first < article.body or full.words[0] == "türkiye"
    return is_introduced or _first_in_body(article, short) > full.mentions[0].first


def _is_short_for_firm(article: Article, short: Named, full: Named) -> bool:
    """Paramount is Paramount Skydance, but İstanbul Üniversitesi is not its own Tıp Fakültesi."""
    closing = article.tokens[full.fullest.last].word
    if closing.lemma.group == "legal_form" and len(short.words) > 1:
        return True
    if tagger.usual_role(closing) == "place only":  # Apple Türkiye is a firm of its own
        return False
    if full.kind != "organization" or article.tokens[short.fullest.last].word.possessive:
        return (
            short.kind == full.kind == "other" and closing.possessive != 0 and len(short.words) > 1
        )
    return not closing.possessive or closing.lemma.text in ("kulüp", "banka", "grup", "şirket")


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
    is_relative: bool = article.tokens[full.mentions[0].first].before.lemma.group == "relative"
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
    title = article.tokens[mention.first - 1].before if token.before.text == "." else token.before
    return title.lemma.text if title.lemma.group == "title" and title.lemma.text != "sayın" else ""
