"""A token's term, where the analyzer's options make it other than its lemma."""

import re

from ..morphology import tags
from ..text.casing import casefold, casefold_foreign, with_case_of
from ..text.cleaning import clean
from ..text.web import emoji_term

_AFTER_DIGITS = re.compile(r"(?<=\d)(?![.,:/-]?\d).+")


class TermOptions:
    def __init__(
        self,
        *,
        lemmas: bool = True,
        lower_case: bool = True,
        web: bool = True,
        negation: bool = False,
        numbers: bool = False,
        emoji: bool = False,
    ) -> None:
        self.lemmas, self.lower_case, self.web = lemmas, lower_case, web
        self.negation, self.numbers, self.emoji = negation, numbers, emoji

    def of_word(self, written: str, lemma: str, tag: int) -> str:
        if self.lemmas:
            term = negated(lemma) if self.negation and is_negated_verb(tag) else lemma
            return term if self.lower_case else with_case_of(clean(written, self.web), term)
        written = clean(written, self.web)
        if not self.lower_case:
            return written
        # The lemma knows whether a capital I is Turkish.
        foreign = casefold_foreign(written)
        return foreign if lemma.startswith(foreign[: len(lemma)]) else casefold(written)

    def of_number(self, written: str) -> str:
        return digits_of(clean(written, self.web))

    def of_emoji(self, written: str) -> str:
        # Cleaning decodes an entity, but would also part what a joiner holds together.
        return emoji_term("\u200d".join([clean(x, self.web) for x in written.split("\u200d")]))


def is_negated_verb(tag: int) -> bool:
    return tag & tags.NEGATIVE != 0 and tag & tags.POS == tags.VERB


def negated(infinitive: str) -> str:
    """beğenmek gives beğenmemek. değil is negative as it stands."""
    if infinitive.endswith(("mak", "mek")):
        return infinitive[:-1] + infinitive[-3:]
    return infinitive


def digits_of(number: str) -> str:
    """A number without its suffixes."""
    return _AFTER_DIGITS.sub("", number)
