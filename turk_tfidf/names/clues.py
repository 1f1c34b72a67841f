# cython: boundscheck=False, wraparound=False
"""What the tagger sees of a token: its features, each named where it is computed."""

from ..morphology import hashing, layout, tags
from ..morphology.layout import Bits, Rows
from . import stretches
from .tokens import Article, Numbering, TextToken, Wordform

MOST_FEATURES: int = 100

_LONGEST_RUN: int = 12
_LONGEST_SENTENCE: int = 70
_NEARBY: int = 5
# The value of a feature that a token does not have. Its key is 0.
_ABSENT: Bits = 0xFFFFFFFFFFFF
_ODD: Bits = 0x9E3779B97F4A7C15
_ALL_BITS: Bits = 0xFFFFFFFFFFFFFFFF


def _runs_on(token: TextToken) -> bool:
    """Whether the next word is in the same run of capitals."""
    word = token.word
    is_closed: bool = word.has_apostrophe or (word.possessive != 0 and word.case != 0)
    return word.has_capital and token.after.has_capital and not is_closed


class Elsewhere:  # in no cycle
    """How the article writes a capitalized word in the places where capitals tell."""

    is_capitalized: bool
    stands_alone: bool
    has_apostrophe: bool
    # Around its first use in a longer run: the word before it, and the run's last.
    before: Wordform | None
    head: Wordform | None
    # The words around its first use and its latest.
    first_use: TextToken | None
    last_use: TextToken | None

    def __init__(self) -> None:
        self.is_capitalized = self.stands_alone = self.has_apostrophe = False
        self.before = self.head = None
        self.first_use = self.last_use = None


class Context:
    """The features of one token at a time, as keys. Each is made of a name and some values."""

    keys: Rows[Bits]
    count: int
    _name_keys: Rows[Bits]
    _tokens: list[TextToken]
    _body: int
    _elsewhere: list[Elsewhere]
    _capitalized: Numbering
    _in_lower_case: Numbering

    def __init__(self) -> None:
        self.keys = layout.new_rows(Bits, MOST_FEATURES)
        self._name_keys = layout.new_rows(Bits, MOST_FEATURES)
        self.count = 0
        self._capitalized, self._in_lower_case = Numbering(), Numbering()

    def survey(self, article: Article) -> None:
        self._tokens, self._body = article.tokens, article.body
        self._elsewhere = []
        self._capitalized.clear()
        self._in_lower_case.clear()
        for at in range(article.first, article.end):
            token = self._tokens[at]
            if not token.word.has_capital:
                self._in_lower_case.number(token.word.lemma_key)
            elif not (token.is_shouted or token.is_titled):
                self._note(token, at)

    def _note(self, token: TextToken, at: int) -> None:
        number: int = self._capitalized.number(token.word.key)
        if number == len(self._elsewhere):
            self._elsewhere.append(Elsewhere())
            self._elsewhere[number].first_use = token
        seen = self._elsewhere[number]
        seen.last_use = token
        follows: bool = _runs_on(self._tokens[at - 1])
        seen.is_capitalized |= not token.opens_sentence
        seen.has_apostrophe |= token.word.has_apostrophe
        seen.stands_alone |= not (follows or _runs_on(token))
        if follows and seen.before is None:
            seen.before = token.before
        if _runs_on(token) and seen.head is None:
            seen.head = self._tokens[self._end_of_run(at)].word

    def _end_of_run(self, at: int) -> int:
        last: int = at
        while last - at < _LONGEST_RUN and _runs_on(self._tokens[last]):
            last += 1
        return last

    def _start_of_run(self, at: int) -> int:
        first: int = at
        while at - first < _LONGEST_RUN and _runs_on(self._tokens[first - 1]):
            first -= 1
        return first

    def _next_head(self, at: int) -> int:
        """The Bakanlığı of "Çevre, Şehircilik ve İklim Değişikliği Bakanlığı", or else `at`."""
        for ahead in range(at + 1, at + _LONGEST_RUN):
            token = self._tokens[ahead]
            if token.before.has_apostrophe or not (
                token.word.has_capital or stretches.may_link(token)
            ):
                break
            if token.word.has_capital and token.word.possessive != 0 and not token.word.is_guessed:
                return ahead
        return at

    def _put(self, name: str, value: Bits, other: Bits) -> None:
        """Every token gets the same features in the same order, so a name is hashed just once."""
        if self._name_keys[self.count] == 0:
            self._name_keys[self.count] = hashing.key_of(name)
        key = _both(_both(self._name_keys[self.count], value), other)
        self.keys[self.count] = 0 if value == _ABSENT else key
        self.count += 1

    def describe(self, at: int) -> None:
        self.count = 0
        self._the_word(self._tokens[at], at)
        self._its_neighbours(self._tokens[at], self._tokens[at - 1], self._tokens[at + 1])
        self._its_run(self._tokens[at], at)
        self._its_other_uses(self._tokens[at])
        self._its_company(self._tokens[at], at)

    def features(self, at: int) -> list[int]:
        self.describe(at)
        return [self.keys[number] for number in range(self.count)]

    def _the_word(self, token: TextToken, at: int) -> None:
        word, setting = token.word, _setting(token)
        self._put("word", word.key, 0)
        self._put("word and casing", word.key, _both(word.casing, setting))
        self._put("lemma", word.lemma_key, word.possessive)
        self._put("shape", _shape(word), setting)
        self._put("grammar", _grammar(word), setting)
        self._put("letters", _pattern(word.base), 0)
        self._put("length", min(len(word.base), 9), _both(word.casing, word.is_guessed))
        self._put("last two letters", _letters(word.plain, -2), word.is_guessed)
        self._put("last three letters", _letters(word.plain, -3), 0)
        self._put("last four letters", _letters(word.plain, -4), 0)
        self._put("first three letters", _letters(word.plain, 3), 0)
        self._put("first five letters", _letters(word.plain, 5), 0)
        self._put("capitals in news", word.capitals, _both(setting, word.familiarity > 1))
        self._put("capitals and part of speech", word.capitals // 3, _both(word.pos, setting))
        self._put("role in news", _role(word), min(word.familiarity, 4))
        self._put("role and setting", _role(word), setting)
        self._put("group", _group(word), word.possessive)
        self._put("quoted", token.is_quoted, _both(token.before.is_stop, token.after.is_stop))
        self._put("in headline", at < self._body, setting)

    def _its_neighbours(self, token: TextToken, previous: TextToken, following: TextToken) -> None:
        word, before, after = token.word, token.before, token.after
        shapes = _both(_both(_shape(before), _shape(word)), _shape(after))
        self._put("word before", before.key, before.has_capital)
        self._put("lemma before", before.lemma_key, _shape(before))
        self._put("word after", after.key, after.has_capital)
        self._put("lemma after", after.lemma_key, _shape(after))
        self._put("second lemma before", previous.before.lemma_key, _shape(before))
        self._put("second lemma after", following.after.lemma_key, _shape(after))
        self._put("pair before", before.key, word.key)
        self._put("pair after", word.key, after.lemma_key)
        self._put("word between shapes", word.key, shapes)
        self._put("three shapes", shapes, _setting(token))
        self._put("five shapes", shapes, _both(_shape(previous.before), _shape(following.after)))
        self._put("touching", _both(previous.touches_next, token.touches_next), shapes)
        self._put("grammar before", _grammar(before), _shape(word))
        self._put("grammar after", _grammar(after), _both(word.case, word.possessive))
        self._put("role before", _role(before), word.role)
        self._put("role after", _role(after), word.role)
        self._put("roles around", _both(_part(before), _part(after)), _both(word.role, shapes))
        self._put("groups around", _both(_group(before), _group(after)), shapes)
        self._put("role two before", _part(previous.before), _both(_shape(before), word.role))
        self._put("role two after", _part(following.after), _both(_shape(after), word.role))
        self._put("case and next lemma", word.case, after.lemma_key)

    def _its_run(self, token: TextToken, at: int) -> None:
        first, last, head = self._start_of_run(at), self._end_of_run(at), self._next_head(at)
        opening, closing, ahead = self._tokens[first], self._tokens[last], self._tokens[head]
        place = _both(at == first, at == last)
        is_loud: bool = token.is_shouted or token.is_titled
        self._put("place in run", min(at - first, 4), _both(min(last - at, 4), is_loud))
        self._put("role and place in run", _role(token.word), _both(place, is_loud))
        self._put("run's last lemma", closing.word.lemma_key, _both(at == last, is_loud))
        self._put("run's last role", _role(closing.word), min(last - at, 3))
        self._put("run's last grammar", _grammar(closing.word), place)
        self._put("run's first word", opening.word.key, place)
        self._put("run's first role", _role(opening.word), min(at - first, 3))
        self._put("lemma before run", opening.before.lemma_key, place)
        self._put("lemma after run", closing.after.lemma_key, at == last)
        self._put("second lemma after run", self._tokens[last + 1].after.lemma_key, at == last)
        self._put("next head", ahead.word.lemma_key if head > at else 0, head > last)
        self._put("next head's role", _part(ahead.word) if head > at else 0, token.word.role)
        self._put("word and next head", token.word.key, ahead.word.lemma_key)
        self._put("acronym after run", self._acronym_fit(at, last), place)

    def _acronym_fit(self, at: int, last: int) -> int:
        """0 with no acronym in brackets after the run; 2 if it starts as this word does; else 1."""
        inside = self._tokens[last + 1].after
        if self._tokens[last].after.symbol != "(" or inside.casing != tags.UPPER:
            return 0
        return 2 if inside.plain[0] == self._tokens[at].word.plain[0] else 1

    def _its_other_uses(self, token: TextToken) -> None:
        word, setting = token.word, _setting(token)
        number: int = self._capitalized.find(word.key)
        seen: Elsewhere = _NOWHERE if number == layout.MISSING else self._elsewhere[number]
        is_lower: bool = self._in_lower_case.find(word.lemma_key) != layout.MISSING
        is_alone: bool = not (token.before.has_capital or token.after.has_capital)
        before, head = seen.before, seen.head
        casings = _both(seen.is_capitalized, is_lower)
        self._put("casing elsewhere", casings, _both(setting, word.casing))
        self._put("casing here and in news", casings, _both(setting, word.capitals // 3))
        self._put("alone elsewhere", _both(seen.stands_alone, seen.has_apostrophe), is_alone)
        self._put("role before elsewhere", 0 if before is None else _role(before), is_alone)
        self._put("head elsewhere", 0 if head is None else head.lemma_key, is_alone)
        self._put("head's role elsewhere", 0 if head is None else _role(head), is_alone)
        other = seen.last_use if seen.first_use is token else seen.first_use
        if other is None or other is token:
            other = self._tokens[0]
        self._put("lemma before elsewhere", other.before.lemma_key, _is_rare(word))
        self._put("lemma after elsewhere", other.after.lemma_key, _is_rare(word))
        # An article brings a person in by a full name, which one sentence of it need not do.
        uses = _both(_both(before is None, head is None), len(self._tokens) > _LONGEST_SENTENCE)
        self._put("in runs elsewhere", uses, _both(_both(is_alone, _is_rare(word)), word.casing))
        self._put("role and runs elsewhere", uses, _both(is_alone, _role(word)))

    def _its_company(self, token: TextToken, at: int) -> None:
        """A name that news hardly knows is judged by the words near it: şirket, köy, söyledi."""
        for distance in range(-_NEARBY, _NEARBY + 1):
            near = self._tokens[min(max(at + distance, 0), len(self._tokens) - 1)].word
            is_telling: bool = near.is_word and not near.has_capital and _is_rare(token.word)
            if distance:
                self._put("lemma nearby", near.lemma_key if is_telling else _ABSENT, 0)


_NOWHERE = Elsewhere()


def _both(one: Bits, other: Bits) -> Bits:
    """One key for two. It is called so often that it must be in this module, to be inlined."""
    mixed: Bits = (one ^ _ODD) * _ODD & _ALL_BITS
    return (mixed ^ mixed >> 29 ^ other) * _ODD & _ALL_BITS


def _setting(token: TextToken) -> int:
    """What else may explain its casing."""
    if token.is_shouted or token.is_titled or token.is_whispered:
        return 2 if token.is_shouted else 3 if token.is_titled else 4
    return 1 if token.opens_sentence else 0


def _shape(word: Wordform) -> Bits:
    if word.is_word:
        return _both(word.casing, word.has_apostrophe)
    return _both(tags.NUMBER_SHAPE, word.has_apostrophe) if word.is_number else word.key


def _grammar(word: Wordform) -> Bits:
    inflection = _both(_both(word.case, word.possessive), _both(word.verb_form, word.is_plural))
    return _both(_both(word.pos, word.is_guessed), _both(inflection, _shape(word)))


def _is_rare(word: Wordform) -> bool:
    return word.has_capital and word.familiarity <= 2


def _part(word: Wordform) -> Bits:
    """Its usual part in names, if it could have one here."""
    return word.role + 1 if word.has_capital else 0


def _role(word: Wordform) -> Bits:
    return _both(_part(word), word.certainty // 2 if word.has_capital else word.capitals // 6)


def _group(word: Wordform) -> Bits:
    return hashing.key_of(word.group)


def _letters(plain: str, count: int) -> Bits:
    """Its first letters or, with a negative count, its last."""
    key: Bits = 0
    size: int = len(plain)
    for at in range(max(size + count, 0) if count < 0 else 0, size if count < 0 else count):
        if at < size:
            key = hashing.extended(key, ord(plain[at]))
    return key


def _pattern(base: str) -> Bits:
    """The kinds of its letters, without repeats: iPhone is small, capital, small."""
    key: Bits = 0
    last: int = 0
    is_foreign: bool = False
    for letter in base:
        kind: int = 1 if letter.islower() else 2 if letter.isupper() else 3
        kind = kind if letter.isalnum() else ord(letter)
        if kind != last:
            key = hashing.extended(key, kind)
        last = kind
        is_foreign |= letter in "wxqWXQ"
    return _both(key, is_foreign)


def step_key(previous: int) -> Bits:
    """The key of the weights for each label after this one."""
    return _both(hashing.key_of("label before"), previous)


def stretch_key(tokens: list[TextToken], first: int, end: int) -> Bits:
    """The same where well-known words recur, which need no second look: Türkiye, Türkiye'nin."""
    key: Bits = _both(tokens[first].before.group == "title", tokens[first].is_shouted)
    for at in range(first, end):
        word = tokens[at].word
        is_plain: bool = word.familiarity > 2 and (word.capitals > 7 or end - first > 1)
        if word.has_capital and (tokens[at].is_titled or not is_plain):
            return _both(first, end)
        key = _both(_both(key, word.key), _both(word.casing, word.has_apostrophe and at < end - 1))
    return key
