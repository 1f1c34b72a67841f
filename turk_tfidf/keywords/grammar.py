"""The spans of words that may be phrases, and those that are phrases by their form alone."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Indices
from .bits import Bits, after, before, unpack, where
from .name_grammar import NameGrammar
from .names import Names
from .words import WordTraits

# In tokens.
LONGEST_NAME, LONGEST_COMPOUND = 8, 4


class Spans(NamedTuple):
    """`is_sound` needs no evidence. `may_recur` becomes a phrase if it recurs, here or in news."""

    first: Indices
    last: Indices
    is_sound: Flags
    may_recur: Flags

    def only(self, wanted: Flags | Indices) -> "Spans":
        return Spans._make([column[wanted] for column in self])


class PhraseGrammar:
    """For each token: whether a phrase can start or end there, and how it joins the next."""

    def __init__(self, words: WordTraits) -> None:
        self.words = words
        self.names = Names(words)
        self.of_names = NameGrammar(words, self.names)
        self._classify()
        self._join_common_words()

    def _classify(self) -> None:
        words, lemma = self.words, self.words.lemma
        # A lone letter is an initial, a variable or the label of a list's item.
        self.is_common = words.is_term & ~(words.is_name | lemma.never | lemma.one_letter)
        # Adlı and dolarlık, whose lemmas are ad and dolar, tie a noun to what went before.
        self.is_common &= ~(
            words.is_adj & words.is_longer & (words.is_vague | before(words.is_num))
        )
        is_bare, is_noun = self.is_common & words.is_bare, words.is_noun | words.is_propn
        # Many adjectives are nouns too (yaşlı, sanık), and those take suffixes in news.
        is_noun_too = words.is_adj & (lemma.inflected | ~lemma.known | ~words.is_bare)
        self.is_noun = self.is_common & (is_noun | is_noun_too | words.is_verbal_noun)
        # Terms of science are in no dictionary, but their endings tell: bipolar, atipik.
        is_learned = is_noun & lemma.like_adjective & ~lemma.inflected
        self.is_adjective = is_bare & (words.is_adj | is_learned)
        # Nor are these surely nouns: "majör depresyon", "bulimiya nervoza".
        self.is_strange = is_bare & (
            ~lemma.known | ~lemma.inflected & (words.is_propn | ~lemma.frequent)
        )
        # Yenilenebilir, but not gelen or oynanan, which add little to their lemmas.
        is_participle = self.is_common & words.is_participle & words.is_much_longer
        self.is_adverbial = is_bare & words.is_adv | is_participle

    def _join_common_words(self) -> None:
        words, names = self.words, self.names
        is_nominal = self.is_noun | self.is_adjective
        is_eponym = words.is_name & ~(names.in_person | words.lemma.title)
        modifies = words.is_open & ~words.is_finite & (is_nominal | is_eponym)
        is_governed = self.is_noun & words.has_case
        is_governed &= ~(words.is_possessed | words.has_apostrophe | words.is_relative)
        self.joins = (modifies | is_governed | self.is_adverbial) & after(is_nominal)
        self.is_noun_modifier = self.joins & modifies & ~self.is_adjective
        # "Terörle mücadele", "erken teşhis" and "yeni anayasa" look like any two words of a clause.
        is_subject = words.is_plural & ~words.is_possessed
        self.is_loose = self.joins & (~modifies | is_subject | words.lemma.faint & self.is_common)
        # A name before a whole phrase is likely its subject: "Merkez Bankası faiz oranlarını".
        is_before_phrase = after(self.is_adjective) | words.is_possessed & after(self.joins)
        self.is_loose |= self.joins & words.is_name & is_before_phrase
        # In capitals, "MERKEZ" may be the middle of a name that news knows.
        is_in_name = words.is_loud & modifies & self.is_common & after(words.is_name)
        self.joins |= is_in_name
        self.is_loose |= is_in_name
        # An "and" joins two modifiers at most: "geleneksel ve tamamlayıcı tıp".
        is_and = (
            words.lemma.is_and
            & before(modifies & self.is_common)
            & after(self.joins & self.is_common)
        )
        self.joins |= is_and | after(is_and)
        self.is_loose |= is_and

    def spans(self) -> Spans:
        """In the order of their ends, the shorter first.

        All spans of one length are judged at once, each as the bit of its last token.
        """
        words, of_names = self.words, self.of_names
        joins, can_end, can_start = of_names.joins | self.joins, self._can_end(), self._can_start()
        is_head = words.may_be_possessed
        is_cut, is_cut_if_loose = self._cut_ends()

        # The Şanlıurfa of "AK Parti Şanlıurfa Milletvekili" belongs with what follows.
        opens_next = self.names.stands_alone & self.names.runs_on
        is_genitive = words.is_genitive & self.is_common

        begun, rows = can_start, []
        # How the span starts, and what stands between its first token and its last.
        cut_start, counted, compound = of_names.cuts_start, before(words.is_num), self.is_common
        loose = has_noun = has_head = wants_head = needs_head = 0
        for size in range(1, LONGEST_NAME + 1):
            wanted = begun & can_end & (self._can_stand_alone() if size == 1 else -1)
            is_formed = ~(loose | of_names.is_model) & where(
                self.is_common,
                is_head | ~(has_noun & words.lemma.known | has_head),
                is_head | has_head | ~wants_head,
            )
            is_partial = cut_start | is_cut | opens_next * (size > 1) | needs_head & ~is_head
            may_recur = wanted & ~is_partial & (is_formed | ~(is_cut_if_loose | counted))
            rows += [wanted, may_recur & is_formed, may_recur]

            begun = before(begun & joins & (self._can_lead() if size == 1 else -1))
            cut_start, counted, compound = before(cut_start), before(counted), before(compound)
            # A name may be one word longer before a common noun: "Ali Sami Yen Stadı projesi".
            if size >= LONGEST_COMPOUND:
                begun &= ~(compound | self.is_common * (size > LONGEST_COMPOUND))
            if not begun:
                break
            loose = before(loose | of_names.is_loose | self.is_loose)
            has_noun = before(has_noun | self.is_noun_modifier & ~self.is_strange)
            has_head = before(has_head | words.is_possessed)
            wants_head = before(wants_head | of_names.is_firm_and | of_names.is_meeting)
            needs_head = before(needs_head | is_genitive)

        table = unpack(words.size, *rows).reshape(len(rows) // 3, 3, -1)
        last, extra = np.divmod(table[:, 0].T.ravel().nonzero()[0], len(table))
        return Spans(last - extra, last, table[extra, 1, last], table[extra, 2, last])

    def _can_start(self) -> Bits:
        words, of_names, lemma = self.words, self.of_names, self.words.lemma
        is_name = words.is_name & (words.is_term | of_names.joins)
        is_name &= ~(
            before(self.names.person_goes_on)
            | lemma.never & lemma.title
            | words.is_initials & ~after(of_names.is_glue)
        )
        is_word = (self.is_noun | self.is_adjective | self.is_adverbial) & ~of_names.is_second_half
        # "Üç gün" and "en iyi film" have begun already.
        is_word &= ~(before(words.is_num) & words.is_vague | before(lemma.most))
        # So has "2-B arazisi".
        is_name &= ~(lemma.one_letter & before(words.touches_next & (words.is_number | lemma.dash)))
        return is_name | is_word | of_names.is_day | of_names.is_ordinal

    def _can_end(self) -> Bits:
        words, names, lemma = self.words, self.names, self.words.lemma
        is_predicate = words.is_verb & ~words.is_verbal_noun
        is_name = words.is_term & ~(is_predicate | lemma.never)
        is_name |= names.in_person | words.has_apostrophe | before(self.of_names.is_glue)
        # An office is no keyword without the person who follows it.
        is_name &= words.is_name & ~(names.person_goes_on | lemma.title & names.runs_on)
        is_postposition = lemma.relational | lemma.oblique & words.is_possessed & words.is_oblique
        is_postposition &= ~words.is_plural
        is_postposition |= lemma.locality & words.is_possessed & before(words.is_name)
        is_name &= ~(words.is_initials | lemma.particle & ~words.is_capital)
        return is_name | self.is_noun & ~is_postposition | self.of_names.is_model

    def _can_stand_alone(self) -> Bits:
        words, names, lemma = self.words, self.names, self.words.lemma
        says_little = words.is_vague | lemma.never | lemma.month | lemma.faint | lemma.locality
        says_little &= ~(names.is_proper & words.has_apostrophe)
        is_piece = words.is_name & (lemma.title | words.is_possessed & before(names.runs_on))
        is_piece |= (names.runs_on | before(names.runs_on)) & ~(
            names.is_proper | names.is_lone | words.is_acronym
        )
        return ~(says_little | is_piece | lemma.one_letter)

    def _can_lead(self) -> Bits:
        """The end of a compound starts nothing ("oranı artışı"), nor does a person's bare title."""
        words, names = self.words, self.names
        is_inner = self.is_common | words.lemma.title | before(names.runs_on)
        # Nor does the ücrete of "asgari ücrete zam", which has a modifier of its own.
        is_head = words.is_possessed | words.has_case & before(self.joins & ~self.is_loose)
        return ~(is_head & is_inner | words.lemma.title & after(names.in_person))

    def _cut_ends(self) -> tuple[Bits, Bits]:
        """Where no phrase ends, and where only a well-formed one does, however often it recurs."""
        words, names = self.words, self.names
        is_bare = words.is_open & ~(words.may_be_possessed | words.is_plural)
        # "Tespit edildi" is a verb, and an adjective before its noun is no noun.
        is_adjective = self.is_adjective | names.is_nationality & ~words.lemma.demonym
        is_cut = self.is_common & after(words.lemma.light_verb)
        is_cut |= is_adjective & (self.joins | names.runs_on)
        is_cut |= (
            words.is_loud & words.is_name & ~names.stands_alone & self.joins & before(names.runs_on)
        )
        # The "faiz indirim" of "faiz indirim kararı" is cut short.
        goes_on = is_bare & self.is_common & after(self.is_noun)
        # "Deprem meydana geldi" and "cep numaram" hold no phrase that can be written.
        goes_on |= (
            self.is_common
            & ~words.may_be_possessed
            & (words.is_possessed | words.has_case & after(words.is_verb))
        )
        return is_bare & is_cut | self.of_names.cuts_end | self.of_names.is_month, goes_on
