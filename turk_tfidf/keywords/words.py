"""What each token is: its inflection, its place in the article, and whether it is a name."""

import re

import numpy as np
from numpy.typing import NDArray

from ..annotation import Annotation
from ..morphology import tags
from ..morphology.forms import NUMBER_LOOK, SENTENCE_END_LOOK
from . import vocabulary
from .arrays import (
    Flags,
    Groups,
    Indices,
    Keys,
    SpanKeys,
    after,
    before,
    in_document,
    keys_of,
)
from .usage import WORD
from .vocabulary import Lemmas

# In tokens. A longer first line is a paragraph, and so is a middling one with a full stop.
_LONGEST_HEADLINE, _SHORT_HEADLINE = 45, 12
_SCATTER = np.uint64(0xA24BAED4963EE407)
_AFTER_DIGITS = re.compile(r"(?<=\d)(?![.,:/-]?\d).+")


class Words:
    """Arrays with an entry for each token of some documents."""

    def __init__(self, found: Annotation, lemmas: Lemmas) -> None:
        self.found = found
        self.lemmas = lemmas
        self.sizes = found.offsets[1:] - found.offsets[:-1]
        self.document = np.arange(len(self.sizes)).repeat(self.sizes)
        self.position = np.arange(len(found.tag)) - found.offsets.take(self.document)
        self.is_word = found.is_word
        self.is_number = found.look == NUMBER_LOOK
        self.is_known = self.usually("documents", 0)
        self._read_tags()
        self._read_lines()
        self._find_names()
        self._make_keys()

    def has(self, classes: int) -> Flags:
        flags: Flags = self.lemmas.classes & classes != 0
        return flags

    def usually(self, column: str, share: float) -> Flags:
        """That more than this share of the lemma's uses in news are as the column says."""
        return self.lemmas.usage[:, WORD[column]] > int(255 * share)

    def _read_tags(self) -> None:
        found, tag = self.found, self.found.tag
        self.pos, self.case = tag & tags.POS, tag & tags.CASE
        self.verb_form = tag & tags.VERB_FORM
        self.width = found.end - found.start
        self.has_apostrophe = self.is_word & (found.look >= 3)
        self.is_plural = tag & tags.PLURAL != 0
        self.is_verb = self.pos == tags.VERB
        self.has_case = tag & (tags.CASE | tags.RELATIVE) != 0
        self.is_possessed = tag & tags.POSSESSIVE != 0
        # Oranı is an accusative or the end of a compound; yasayı, with two letters more than its
        # lemma, is only the first.
        self.may_be_possessed = self.is_possessed | (
            (self.case == tags.ACCUSATIVE)
            & (self.width - self.lemmas.letters != 2)
            & ~(self.has_apostrophe | self.is_verb)
        )

    def _read_lines(self) -> None:
        found = self.found
        line_ends = self.has(vocabulary.LINE_END).nonzero()[0]
        self._line_starts = np.concatenate(([0], line_ends[:-1] + 1))
        self._line_sizes = line_ends + 1 - self._line_starts
        first_end = line_ends.take(line_ends.searchsorted(found.offsets[:-1]))
        length = first_end - found.offsets[:-1]
        has_stop = self.lemmas.classes.take(first_end - 1) & vocabulary.FULL_STOP != 0
        self.headline_length = length * (
            length <= np.where(has_stop, _SHORT_HEADLINE, _LONGEST_HEADLINE)
        )
        self.body_position = self.position - self.headline_length.take(self.document)
        self.in_headline = self.body_position < 0

    def _in_line(self, flags: Flags) -> Indices:
        counts: Indices = np.add.reduceat(flags, self._line_starts, dtype=np.intp)
        return counts

    def _find_names(self) -> None:
        """A capital marks a name, except where any word would have one.

        There the word's other uses in the document decide, or else its uses in news.
        """
        found = self.found
        shape = found.look % 3
        is_capital = self.is_word & (shape != tags.LOWER)
        self.is_upper = self.is_word & (shape == tags.UPPER)
        capitals = self._in_line(is_capital)
        is_loud_line = (capitals > 2) & (capitals > 7 * self._in_line(found.is_term & ~is_capital))
        self.is_loud = is_loud_line.repeat(self._line_sizes) | (
            self.is_upper & (before(self.is_upper) | after(self.is_upper))
        )
        opens = before(found.look) == SENTENCE_END_LOOK
        is_unsure = is_capital & (self.is_loud | (opens & ~self.is_upper))
        self.is_sure = self.is_word & ~is_unsure
        is_name = is_capital & self.is_sure

        places = (found.is_term | is_capital).nonzero()[0]
        same = Groups.by(in_document(self.document.take(places), self.lemmas.key.take(places)))
        places = places.take(same.order)
        per_lemma = np.zeros((5, len(found.tag)), np.intp)
        per_lemma[:, places] = np.array(
            [
                same.sizes,
                same.count(found.is_term.take(places)),
                same.count((is_name | self.has_apostrophe).take(places)),
                same.count(~is_capital.take(places)),
                same.count(self.in_headline.take(places)),
            ]
        ).repeat(same.sizes, axis=1)
        self.count, self.term_count, as_name, as_common, self.count_in_headline = per_lemma

        by_habit = np.where(
            self.is_known, self.usually("capitalized", 0.55), self.pos == tags.PROPN
        )
        seems_name = np.where(as_name + as_common > 0, as_name >= as_common, by_habit)
        seems_name &= found.is_term
        # "Sağlık Bakanlığı açıkladı" opens with a name, and "Yaralı Ahmet Kaya" does not.
        seems_name |= (
            after(is_name)
            & ~(self.has_case | self.has(vocabulary.NEVER))
            & np.where(
                found.is_term,
                self.usually("capitalized", 0.1) | ~self.is_known | after(self.is_possessed),
                as_name > 0,
            )
        )
        self.is_name = is_name | is_unsure & (seems_name | self.has_apostrophe)
        is_particle = self.has(vocabulary.PARTICLE) & (self.width <= 3)
        self.is_name |= is_particle & before(self.is_name & ~self.has_apostrophe) & after(is_name)
        self.is_acronym = self.is_upper & np.where(
            self.is_known & (self.is_loud | (self.width > 5)),
            self.usually("upper_case", 0.5),
            ~self.is_loud | (self.is_name & (self.lemmas.letters <= 4)),
        )

    def _make_keys(self) -> None:
        found = self.found
        self.key = word_keys(self.lemmas.key, self.verb_form * self.is_verb)
        numbers = (self.is_number & (before(self.is_word) | after(self.is_word))).nonzero()[0]
        written = [found.forms[form] for form in found.form.take(numbers).tolist()]
        self.key[numbers] = keys_of(map(digits_of, written))
        # A suspect's S.D. has a dot after each letter.
        dotted = (
            self.is_upper & (self.width > self.lemmas.letters) & (self.lemmas.letters <= 3)
        ).nonzero()[0]
        self.is_initials = np.zeros(len(found.tag), bool)
        self.is_initials[dotted] = [
            found.forms[form][1] == "." for form in found.form.take(dotted).tolist()
        ]
        self.is_initials &= ~(self.usually("documents", 0.6) & self.usually("upper_case", 0.5))
        self.key_of = SpanKeys(self.key)


def word_keys(lemma_keys: Keys, verb_forms: NDArray[np.uint16]) -> Keys:
    """All inflections share a key, but modelleme and modellenen do not."""
    return lemma_keys + verb_forms.astype(np.uint64) * _SCATTER


def digits_of(number: str) -> str:
    """A number without its suffixes."""
    return _AFTER_DIGITS.sub("", number)
