"""Mend where the tagger's mentions start and end, by what always holds and by the whole article."""

from ..morphology import tags
from . import tagger
from .tagger import Mention
from .tokens import Article, TextToken

_UNION_ENDINGS = ("iş", "sen", "der", "koop")
_FOREIGN_PARTICLES = ("van", "von", "der", "den", "bin", "bint", "ibn", "di", "del", "dos", "al")
_BOARDS = ("yönetim", "icra")
_LONGEST_RUN: int = 8
# A word is compared with no more names that start with it, so that time stays linear.
_MOST_BEARERS: int = 20


def mended(article: Article, mentions: list[Mention]) -> list[Mention]:
    result: list[Mention] = []
    numbered: dict[str, int] = _numbered_names(article, mentions)
    for mention in _with_office_holders(article, mentions):
        for piece in _pieces(article, mention):
            free: int = result[-1].last + 1 if result else article.first
            _drop_opener(article, piece)
            _drop_board(article, piece)
            _take_union_ending(article, piece)
            _take_last_noun(article, piece)
            _take_first_half(article, piece, free)
            _take_particles(article, piece)
            if numbered and numbered.get(_with_number(article, piece), 0) > 1:
                _take_number(article, piece)
            if result and (piece.first < free or _are_one(article, result[-1], piece)):
                _merge(result[-1], piece, piece.first < free)
            else:
                result.append(piece)
    return result


def _with_office_holders(article: Article, mentions: list[Mention]) -> list[Mention]:
    """A surname that is also a word is sure between an office and a comma: Genel Başkanı Özel,"""
    result: list[Mention] = []
    taken: int = 0
    for at in range(article.first, article.end):
        while taken < len(mentions) and mentions[taken].first <= at:
            result.append(mentions[taken])
            taken += 1
        token = article.tokens[at]
        if token.before.group != "title" or (result and result[-1].last >= at):
            continue
        is_after_office: bool = token.before.has_capital and token.before.possessive != 0
        is_surname: bool = _is_open(token) and token.after.symbol == ","
        if is_after_office and is_surname and token.is_casing_sure() and not token.word.possessive:
            result.append(Mention(at, at, "person"))
    return result


def _take_last_noun(article: Article, mention: Mention) -> None:
    """Only a name's last noun takes an apostrophe after its possessive: Avrupa Ligi'nde."""
    closing = article.tokens[mention.last]
    head = closing.after
    is_head: bool = head.has_capital and head.has_apostrophe and head.possessive != 0
    is_open: bool = _is_open(closing) and not closing.word.possessive and not closing.is_shouted
    if is_head and is_open and head.group != "title" and mention.kind == "place":
        mention.last += 1


def _merge(left: Mention, right: Mention, overlaps: bool) -> None:
    left.last = max(left.last, right.last)
    if left.kind != "other":
        left.kind = right.kind if overlaps else "organization"


def _drop_opener(article: Article, mention: Mention) -> None:
    """The Voleybolda of "Voleybolda Sultanlar Ligi" has its capital from the sentence."""
    token = article.tokens[mention.first]
    word, size = token.word, mention.last - mention.first + 1
    if size == 1 or token.is_quoted or not (token.opens_sentence and token.after.has_capital):
        return
    if (
        word.is_guessed
        or word.has_apostrophe
        or word.pos == tags.PROPN
        or word.casing == tags.UPPER
    ):
        return
    is_adverbial: bool = word.case in (tags.LOCATIVE, tags.ABLATIVE) and word.capitals < 6
    # News all but never gives it a capital inside a sentence.
    is_ordinary: bool = word.capitals == 1 and word.familiarity > 2
    starts_next: bool = tagger.usual_role(token.after).endswith("first")
    if is_ordinary and word.pos in (tags.PRON, tags.ADV, tags.CCONJ):
        mention.first += 1
    elif mention.kind == "person":
        is_object: bool = word.pos == tags.NOUN and (word.case or word.possessive) != 0
        if is_object and size > 2 and starts_next and word.familiarity > 2:
            mention.first += 1  # Teklifi Ali Kaya verdi.
        else:
            mention.first += is_ordinary and (size > 2 or tagger.usual_role(word) != "person first")
    elif size > 2:
        mention.first += is_adverbial or (is_ordinary and (word.is_plural or starts_next))


def _drop_board(article: Article, mention: Mention) -> None:
    """In "Koç Holding Yönetim Kurulu Başkanı", the board is part of the office."""
    closing = article.tokens[mention.last]
    is_board: bool = mention.last > mention.first + 1 and closing.word.possessive != 0
    if is_board and closing.word.lemma == "kurul" and closing.before.lemma in _BOARDS:
        mention.last -= 2


def _take_first_half(article: Article, mention: Mention, free: int) -> None:
    """The words before the "ve" of Doğu Kayısı ve Kuru Meyve Birliği, if they are in no name."""
    if mention.kind != "organization" or not article.tokens[mention.last].word.possessive:
        return
    first: int = mention.first - 1
    if article.tokens[first].word.plain != "ve" or article.tokens[first].is_titled:
        return
    while first > max(free, mention.first - _LONGEST_RUN) and _is_open(article.tokens[first - 1]):
        first -= 1
    is_opener_alone: bool = first == mention.first - 2 and article.tokens[first].opens_sentence
    if first < mention.first - 1 and not is_opener_alone:
        mention.first = first


def _is_open(token: TextToken) -> bool:
    word = token.word
    return word.has_capital and not (word.has_apostrophe or word.case or word.group == "title")


def _take_particles(article: Article, mention: Mention) -> None:
    """The Ursula von der of a Leyen."""
    first: int = mention.first
    while mention.kind == "person" and article.tokens[first].before.text in _FOREIGN_PARTICLES:
        first -= 1
    is_particle: bool = article.tokens[first].word.text in _FOREIGN_PARTICLES
    if is_particle and _is_open(article.tokens[first - 1]):
        mention.first = first - 1


def _with_number(article: Article, mention: Mention) -> str:
    """Its last word and the number after that, or else nothing."""
    closing = article.tokens[mention.last]
    if not closing.after.is_number or closing.word.has_apostrophe or mention.kind == "place":
        return ""
    unit = article.tokens[mention.last + 1].after
    is_counting: bool = unit.pos == tags.NUM or unit.group == "month" or unit.symbol == "."
    return "" if is_counting else f"{closing.word.plain} {closing.after.plain}"


def _numbered_names(article: Article, mentions: list[Mention]) -> dict[str, int]:
    """How often each is followed by the same number, which is then a model's."""
    counts: dict[str, int] = {}
    for mention in mentions:
        pair: str = _with_number(article, mention)
        if pair:
            counts[pair] = 0
    if counts:
        for token in article.tokens:
            if token.after.is_number and token.word.has_capital:
                pair = f"{token.word.plain} {token.after.plain}"
                if pair in counts:
                    counts[pair] += 1
    return counts


def _take_number(article: Article, mention: Mention) -> None:
    """iPad Air 7, Tor 1452-b. A firm or a person that recurs with a year or an age keeps none."""
    word, number = article.tokens[mention.last].word, article.tokens[mention.last + 1]
    is_new: bool = word.takes_apostrophe == 0 or (
        mention.first < mention.last and len(word.text) < 5
    )
    is_counting: bool = number.after.lemma in ("yıl", "yaş", "gün", "ay", "saat", "kişi")
    if mention.kind == "other" or (is_new and not is_counting):
        mention.last, mention.kind = mention.last + 1, "other"
        if number.touches_next and number.after.symbol == "-":
            mention.last += 2 * article.tokens[mention.last + 1].touches_next


def _pieces(article: Article, mention: Mention) -> list[Mention]:
    """A case ending closes a name, unless it is a title's. A person has no office and no list."""
    if mention.first == mention.last or mention.kind == "other":
        return [mention]
    pieces: list[Mention] = []
    first: int = mention.first
    is_person: bool = mention.kind == "person"
    for at in range(mention.first, mention.last):
        token = article.tokens[at]
        is_office: bool = is_person and token.word.group == "title"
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
    if hyphen.word.symbol != "-" or not (token.touches_next and hyphen.touches_next):
        return False
    is_ending: bool = hyphen.after.plain in _UNION_ENDINGS
    return is_ending and token.word.has_capital and hyphen.after.has_capital


def _are_one(article: Article, left: Mention, right: Mention) -> bool:
    """Procter & Gamble; and Harlow, Finch & Easter, if one word stands before the comma."""
    closing, opening = article.tokens[left.last], article.tokens[right.first]
    if right.first != left.last + 2 or closing.word.has_apostrophe:
        return False
    if closing.after.symbol == "," and left.first == left.last and opening.after.symbol == "&":
        return closing.word.familiarity <= 2 and closing.word.casing != tags.UPPER
    if closing.after.plain == "ve" and left.kind == "place" and right.kind == "organization":
        # A longer place ends in a name or a possessive, unlike Doğu Kayısı ve ... Birliği.
        is_unfinished: bool = closing.word.pos == tags.NOUN and not closing.word.possessive
        is_long: bool = left.first < left.last and article.tokens[right.last].word.possessive != 0
        return is_unfinished and is_long
    is_short: bool = left.first == left.last or right.first == right.last
    return closing.after.symbol == "&" and is_short and not left.kind == right.kind == "place"


def with_echoes(article: Article, mentions: list[Mention]) -> list[Mention]:
    """A name that the tagger found in a sentence is that name wherever its words recur: in a
    headline of capitals, at the start of a sentence, or where the tagger marked a part of it."""
    known: dict[int, list[Mention]] = {}
    for mention in mentions:
        token = article.tokens[mention.last]
        if not (token.is_shouted or token.is_titled):
            _learn(article, mention, known)
            if mention.kind == "person" and mention.first < mention.last:
                _learn(article, Mention(mention.last, mention.last, "person"), known)
    result: list[Mention] = []
    taken: int = 0
    at: int = article.first
    while at < article.end:
        own: Mention | None = None
        if taken < len(mentions) and mentions[taken].first <= at:
            own = mentions[taken]
        word = article.tokens[at].word
        echo = _echo(article, at, known) if word.has_capital or word.is_number else None
        if echo is not None and _may_replace(article, echo, mentions, taken):
            own = echo
        if own is not None:
            own.first = at
            result.append(own)
            at = own.last
        at += 1
        while taken < len(mentions) and mentions[taken].last < at:
            taken += 1
    return result


def _learn(article: Article, mention: Mention, known: dict[int, list[Mention]]) -> None:
    some: list[Mention] = known.setdefault(article.tokens[mention.first].word.key, [])
    for other in some:
        is_as_long: bool = other.last - other.first == mention.last - mention.first
        if is_as_long and _recurs_at(article, other, mention.first):
            return
    if len(some) < _MOST_BEARERS:
        some.append(mention)


def _recurs_at(article: Article, mention: Mention, first: int) -> bool:
    size: int = mention.last - mention.first + 1
    if first + size > article.end:
        return False
    for offset in range(size):
        word, model = (
            article.tokens[first + offset].word,
            article.tokens[mention.first + offset].word,
        )
        is_inflected: bool = offset == size - 1 and word.lemma_key == model.lemma_key
        if word.key != model.key and not (is_inflected and word.possessive and size > 1):
            return False
        if word.has_capital != model.has_capital and not article.tokens[first].is_shouted:
            return False
        if offset < size - 1 and word.has_apostrophe != model.has_apostrophe:
            return False
    return True


def _echo(article: Article, at: int, known: dict[int, list[Mention]]) -> Mention | None:
    """The longest known name that starts here."""
    some: list[Mention] | None = known.get(article.tokens[at].word.key)
    echo: Mention | None = None
    if some is not None:
        for model in some:
            last: int = at + model.last - model.first
            if (echo is None or last > echo.last) and _recurs_at(article, model, at):
                echo = Mention(at, last, model.kind)
    return echo


def _may_replace(article: Article, echo: Mention, mentions: list[Mention], taken: int) -> bool:
    """`taken` is the first of the tagger's mentions that does not end before it."""
    token = article.tokens[echo.first]
    if taken < len(mentions) and mentions[taken].first <= echo.last:
        own = mentions[taken]
        while taken + 1 < len(mentions) and mentions[taken + 1].first <= echo.last:
            taken += 1
        if (token.is_shouted or token.is_titled) and echo.first < echo.last:
            return mentions[taken].last <= echo.last or mentions[taken].kind != echo.kind
        is_longer: bool = own.first > echo.first or own.last < echo.last
        return is_longer and mentions[taken].last <= echo.last
    if echo.first < echo.last or token.word.has_apostrophe:
        return True
    if token.is_casing_sure():
        # Not the Sağlık of Sağlık Bakanı.
        return not token.after.has_capital and token.word.group != "nationality"
    # "Özel okul" opens with an adjective, and "Özel, ..." with a name.
    is_ordinary: bool = 0 < token.word.capitals < 6 and not token.word.is_guessed
    return token.after.symbol in (",", ":") or not is_ordinary or token.word.pos == tags.PROPN
