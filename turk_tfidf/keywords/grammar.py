"""The spans of words that may be phrases, and those that are phrases by their form alone."""

from typing import NamedTuple

import numpy as np

from ..morphology import tags
from . import vocabulary
from .arrays import Flags, Indices, after, before, counting_up
from .names import Names
from .words import Words

LONGEST_NAME, LONGEST_COMPOUND = 8, 4


class Spans(NamedTuple):
    """`is_sound` needs no evidence. `may_recur` becomes a phrase if it recurs, here or in news."""

    first: Indices
    last: Indices
    is_sound: Flags
    may_recur: Flags


class Grammar:
    """For each token: whether a phrase can start or end there, and how it joins the next."""

    def __init__(self, words: Words, names: Names) -> None:
        self.words, self.names = words, names
        self._classify()
        self._join_names()
        self._join_common_words()

    def _classify(self) -> None:
        words = self.words
        pos, tag = words.pos, words.found.tag
        is_month = words.has(vocabulary.MONTH) & words.is_name
        self.is_month = is_month & ~self.names.in_person
        self.name = words.is_name
        # A lone letter is an initial, a variable or the mark of a list.
        self.common = (
            words.found.is_term
            & ~(words.is_name | words.has(vocabulary.NEVER))
            & (words.lemmas.letters > 1)
        )
        is_bare = tag & tags.INFLECTION == 0
        # Many adjectives are nouns too (yaşlı, sanık), and those take suffixes in news.
        is_often_inflected = words.usual("inflected") > 40
        self.is_adjective = self.common & (pos == tags.ADJ) & is_bare
        self.is_participle = self.common & (tag & tags.INFLECTION == tags.PARTICIPLE)
        self.is_noun = self.common & (
            (pos <= tags.PROPN)
            | (pos == tags.ADJ) & (is_often_inflected | ~words.is_known)
            | (words.verb_form == tags.VERBAL_NOUN)
        )

    def _join_names(self) -> None:
        words, names, name = self.words, self.names, self.name
        runs_on = names.runs_on & name & after(name)
        is_open = name & ~(words.has_case | words.has_apostrophe)
        before_name = after(name)

        # "Çevre ve Şehircilik Bakanlığı" is one name, and "Ankara ve İstanbul" are two.
        is_field = is_open & ~(words.is_possessed | names.is_proper | names.in_person)
        self.is_and = words.has(vocabulary.AND) & before(is_open) & before_name
        self.is_firm_and = self.is_and & before(is_field) & ~after(names.is_proper)
        # DHKP-C and Türk-İş, but not ABD-Çin.
        is_short = name & (words.lemmas.letters <= 3) & ~names.stands_alone
        is_tight = words.found.end == after(words.found.start)
        is_hyphen = words.has(vocabulary.DASH) & is_tight & before(is_tight)
        self.after_hyphen = before(is_hyphen & before(words.is_word))
        is_hyphen &= before(is_open) & before_name & (before(is_short) | after(is_short))

        # A day stands before its month, a model's number after its name: 15 Temmuz, Windows 7.
        is_small = words.is_number & (words.width <= 2)
        self.is_day = is_small & after(self.is_month)
        counts = after(self.common | words.has(vocabulary.NEVER | vocabulary.FULL_STOP))
        self.is_model = (
            words.is_number
            & before(is_open & ~(self.is_month | names.in_person | words.is_possessed))
            & ~(self.is_day | counts & after(after(words.is_name)) & ~words.has_case)
        )
        links = self.is_and | is_hyphen | self.is_day
        inner_number = self.is_model & before_name & ~words.has_case
        self.name_joins = (
            runs_on | links | inner_number | after(self.is_and | is_hyphen | self.is_model)
        )

        # Where a run can be cut: Merkez Bankası | Başkanı | Ali Kaya, Antalya | Valisi.
        ends_part = words.is_possessed & ~names.is_proper | names.stands_alone | words.is_acronym
        person_starts = after(names.in_person) & ~names.person_goes_on
        person_ends = names.in_person & ~names.person_goes_on
        is_clash = runs_on & (names.is_proper | person_ends) & after(names.stands_alone)
        may_end = ends_part | person_ends | is_clash | after(names.is_title) & names.is_proper
        may_start = person_starts | is_clash | names.is_title
        may_start |= words.is_possessed & ~names.is_proper & ~after(words.is_possessed)
        is_tied = self.is_firm_and | is_hyphen
        self.cuts_end = runs_on & ~may_end | after(is_tied)
        self.cuts_start = before(runs_on & ~may_start | is_tied | self.is_day)
        self.name_is_loose = (
            is_clash | person_ends & runs_on | self.is_and & ~self.is_firm_and | self.is_model
        )

    def _join_common_words(self) -> None:
        words, names = self.words, self.names
        is_open = ~(words.has_case | words.has_apostrophe) & (words.verb_form != tags.FINITE)
        is_nominal = self.is_noun | self.is_adjective
        modifies = is_open & (is_nominal | self.name & ~(names.in_person | names.is_title))
        # "Terörle mücadele" and "yenilenebilir enerji" look like any two words of a clause.
        is_governed = self.is_noun & words.has_case & ~words.is_possessed
        is_governed &= words.found.tag & tags.RELATIVE == 0
        self.common_is_loose = is_governed | self.is_participle
        joins = (modifies | self.common_is_loose) & after(is_nominal)
        self.common_joins = joins
        self.is_noun_modifier = joins & ~(self.is_adjective | self.common_is_loose)

    def spans(self) -> Spans:
        words, names, name = self.words, self.names, self.name
        is_term, is_weak = words.found.is_term, words.has(vocabulary.RELATIONAL)
        can_start = (
            name & (is_term | names.runs_on) & ~before(names.person_goes_on)
            | (self.is_noun | self.is_adjective | self.is_participle) & ~self.after_hyphen
            | self.is_day
        )
        is_predicate = words.is_verb & (words.verb_form != tags.VERBAL_NOUN)
        can_end = (
            name
            & ~names.person_goes_on
            & (is_term & ~is_predicate | names.in_person | words.has_apostrophe)
            | self.is_noun & ~(is_weak & ~words.is_plural)
            | self.is_model
        )

        starts = can_start.nonzero()[0]
        stops = (~(self.name_joins | self.common_joins)).nonzero()[0]
        longest = np.where(self.common.take(starts), LONGEST_COMPOUND, LONGEST_NAME)
        sizes = np.minimum(stops.take(stops.searchsorted(starts)) - starts + 1, longest)
        first = starts.repeat(sizes)
        last = first + counting_up(sizes)
        wanted = can_end.take(last)
        first, last = first[wanted], last[wanted]

        inner = (
            self.name_is_loose,
            self.common_is_loose,
            self.is_noun_modifier,
            self.common_joins & words.is_possessed,
            self.is_firm_and,
        )
        totals = np.zeros((len(inner), len(name) + 1), np.int32)
        np.cumsum(inner, axis=1, out=totals[:, 1:])
        loose_name, loose, has_noun, has_compound, has_and = totals.take(last, 1) > totals.take(
            first, 1
        )

        is_single, is_possessed = first == last, words.may_be_possessed.take(last)
        ends_in_name = ~self.common.take(last)
        # The tail of a compound starts nothing: "oranı artışı", "Bakanı Ali Kaya".
        is_tail = words.is_possessed & (self.common | before(names.runs_on) & ~names.is_proper)
        is_too_little = (
            words.has(vocabulary.WEAK | vocabulary.NEVER | vocabulary.RELATIONAL | vocabulary.MONTH)
            | (words.lemmas.letters < 2)
            | name & names.is_title
        )
        is_wrong = np.where(
            is_single,
            (is_too_little | is_tail & name).take(first),
            is_tail.take(first) | ~ends_in_name & (last - first >= LONGEST_COMPOUND + 1),
        )
        is_whole = ~(self.cuts_start.take(first) | self.cuts_end.take(last))
        is_formed = np.where(
            ends_in_name,
            ~(loose_name | self.is_model.take(last) | has_and & ~is_possessed),
            ~(loose | loose_name) & (is_possessed | ~(has_noun | has_compound)),
        )
        # "Tespit edildi" is a verb.
        is_verbal = after(words.has(vocabulary.LIGHT_VERB)) & ~words.is_possessed & ~words.has_case
        may_recur = is_whole & ~(is_verbal & self.common).take(last)
        # The "faiz indirim" of "faiz indirim kararı" is cut short, however often it recurs.
        goes_on = self.is_noun_modifier & ~words.is_possessed & after(words.may_be_possessed)
        may_recur &= is_formed | ~(goes_on & self.common).take(last)
        is_date = self.is_month.take(last)
        is_sound = may_recur & is_formed & ~is_date
        keep = ~is_wrong
        return Spans(first[keep], last[keep], is_sound[keep], (may_recur & ~is_date)[keep])
