"""The spans of words that may be phrases, and those that are phrases by their form alone."""

from typing import NamedTuple

import numpy as np

from ..morphology import tags
from . import vocabulary
from .arrays import Flags, Indices, after, before, counting_up, counts_between
from .name_grammar import NameGrammar
from .names import Names
from .words import Words

# In tokens. A compound that ends in a common noun may have a name's extra word at its start.
LONGEST_NAME, LONGEST_COMPOUND = 8, 4


class Spans(NamedTuple):
    """`is_sound` needs no evidence. `may_recur` becomes a phrase if it recurs, here or in news."""

    first: Indices
    last: Indices
    is_sound: Flags
    may_recur: Flags


class Grammar:
    """For each token: whether a phrase can start or end there, and how it joins the next."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.names = Names(words)
        self.of_names = NameGrammar(words, self.names)
        self._classify()
        self._join_common_words()

    def _classify(self) -> None:
        words = self.words
        pos, inflection = words.pos, words.found.tag & tags.INFLECTION
        # A lone letter is an initial, a variable or the mark of a list.
        self.is_common = (
            words.found.is_term
            & ~(words.is_name | words.has(vocabulary.NEVER))
            & (words.lemmas.letters > 1)
        )
        is_bare = self.is_common & (inflection == 0)
        # Many adjectives are nouns too (yaşlı, sanık), and those take suffixes in news.
        self.is_noun = self.is_common & (
            (pos <= tags.PROPN)
            | (pos == tags.ADJ) & (words.usually("inflected", 0.15) | ~words.is_known)
            | (words.verb_form == tags.VERBAL_NOUN)
        )
        # Terms of science are in no dictionary, but their endings tell: bipolar, atipik.
        is_learned = words.has(vocabulary.LIKE_ADJECTIVE) & ~words.usually("inflected", 0.1)
        self.is_adjective = is_bare & ((pos == tags.ADJ) | is_learned & (pos <= tags.PROPN))
        self.is_strange = is_bare & ~words.is_known
        # "Yenilenebilir enerji" and "erken teşhis" look like any two words of a clause.
        self.is_adverbial = is_bare & (pos == tags.ADV) | self.is_common & (
            inflection == tags.PARTICIPLE
        )

    def _join_common_words(self) -> None:
        words, names = self.words, self.names
        is_open = ~(words.has_case | words.has_apostrophe) & (words.verb_form != tags.FINITE)
        is_nominal = self.is_noun | self.is_adjective
        is_eponym = words.is_name & ~(names.in_person | names.is_title)
        # So do "terörle mücadele" and "kadına şiddet".
        is_governed = (
            self.is_noun & (words.case != 0) & ~(words.is_possessed | words.has_apostrophe)
        )
        self.is_loose = is_governed | self.is_adverbial
        self.joins = (is_open & (is_nominal | is_eponym) | self.is_loose) & after(is_nominal)
        self.is_noun_modifier = self.joins & ~(self.is_adjective | self.is_loose)

    def spans(self) -> Spans:
        """In text order, the shorter first."""
        starts = self._can_start().nonzero()[0]
        stops = (~(self.of_names.joins | self.joins)).nonzero()[0]
        longest = np.where(self.is_common.take(starts), LONGEST_COMPOUND, LONGEST_NAME)
        sizes = np.minimum(stops.take(stops.searchsorted(starts)) - starts + 1, longest)
        first = starts.repeat(sizes)
        last = first + counting_up(sizes)
        alone, leads = self._can_stand_alone(), self._can_lead()
        wanted = self._can_end().take(last) & np.where(
            first == last,
            alone.take(first),
            leads.take(first) & ~(self.is_common.take(last) & (last - first > LONGEST_COMPOUND)),
        )
        return self._judge(first[wanted], last[wanted])

    def _can_start(self) -> Flags:
        words, names, of_names = self.words, self.names, self.of_names
        is_name = words.is_name & (words.found.is_term | of_names.joins)
        is_name &= ~(before(names.person_goes_on) | words.has(vocabulary.NEVER) & names.is_title)
        is_word = (self.is_noun | self.is_adjective | self.is_adverbial) & ~of_names.is_second_half
        # After a number these are measures: "5 kişilik", "3 gün".
        is_word &= ~(before(words.pos == tags.NUM) & words.has(vocabulary.VAGUE))
        return is_name | is_word | of_names.is_day | of_names.is_ordinal

    def _can_end(self) -> Flags:
        words, names = self.words, self.names
        is_predicate = words.is_verb & (words.verb_form != tags.VERBAL_NOUN)
        is_name = words.found.is_term & ~(is_predicate | words.has(vocabulary.NEVER))
        is_name |= names.in_person | words.has_apostrophe | before(self.of_names.is_glue)
        # An office is no keyword without the person who follows it.
        is_name &= words.is_name & ~(names.person_goes_on | names.is_title & names.runs_on)
        is_postposition = words.has(vocabulary.RELATIONAL) & ~words.is_plural
        is_postposition |= words.has(vocabulary.OBLIQUE) & words.is_possessed & words.has_case
        return is_name | self.is_noun & ~is_postposition | self.of_names.is_model

    def _can_stand_alone(self) -> Flags:
        words, names = self.words, self.names
        says_little = words.has(vocabulary.VAGUE | vocabulary.NEVER | vocabulary.MONTH)
        says_little &= ~(names.is_proper & words.has_apostrophe)
        is_piece = words.is_name & (names.is_title | words.is_possessed & before(names.runs_on))
        return ~(says_little | is_piece | words.is_initials) & (words.lemmas.letters > 1)

    def _can_lead(self) -> Flags:
        """The end of a compound starts nothing: "oranı artışı", "Bakanı Ali Kaya"."""
        words, names = self.words, self.names
        is_inner = self.is_common | names.is_title | before(names.runs_on)
        return ~(words.is_possessed & is_inner | words.is_initials)

    def _judge(self, first: Indices, last: Indices) -> Spans:
        words, of_names = self.words, self.of_names
        ties = (
            of_names.is_loose,
            self.is_loose,
            self.is_noun_modifier & ~self.is_strange,
            words.is_possessed,
            of_names.is_firm_and | of_names.is_clash,
        )
        loose_name, loose, has_noun, has_head, needs_head = counts_between(ties, first, last) > 0
        is_head, is_common = words.may_be_possessed.take(last), self.is_common.take(last)
        is_formed = ~(loose_name | of_names.is_model.take(last)) & np.where(
            is_common,
            ~loose & (is_head | ~(has_noun | has_head)),
            is_head | has_head | ~needs_head,
        )

        is_bare = self.is_common & ~(words.may_be_possessed | words.has_case | words.is_plural)
        # "Tespit edildi" is a verb, and an adjective before its noun is no noun.
        is_cut = is_bare & (
            after(words.has(vocabulary.LIGHT_VERB)) | self.is_adjective & self.joins
        )
        may_recur = ~(of_names.cuts_start.take(first) | (of_names.cuts_end | is_cut).take(last))
        # The "faiz indirim" of "faiz indirim kararı" is cut short, however often it recurs.
        may_recur &= is_formed | ~(is_bare & after(self.is_noun)).take(last)
        may_recur &= ~of_names.is_month.take(last)
        return Spans(first, last, may_recur & is_formed, may_recur)
