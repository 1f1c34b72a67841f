"""How capitalized words, numbers and marks join into names, and where a name can be cut."""

from .bits import after, before
from .names import Names
from .words import WordTraits


class NameGrammar:
    """Each attribute is `Bits`. `joins` and `is_loose` speak of a token's tie to the next."""

    def __init__(self, words: WordTraits, names: Names) -> None:
        self.is_month = words.lemma.month & words.is_name & ~names.in_person
        self._is_open = words.is_name & words.is_open
        self._find_links(words, names)
        self._find_numbers(words, names)
        self._find_cuts(words, names)

        links = self.is_and | self.is_glue
        inner_number = self.is_model & after(words.is_name) & ~words.has_case
        leads_on = links | self.is_day | inner_number | self.is_ordinal | before(self.is_ordinal)
        is_led = links | self.is_model | self.is_ordinal & before(self._is_open)
        self.joins = names.runs_on | leads_on | after(is_led)

        # Only a title leads up to a person, and nothing follows one.
        meets_person = names.person_ends | after(names.in_person) & ~(
            names.in_person | words.lemma.title
        )
        self.is_loose = self.is_and & ~self.is_firm_and | self.is_model | self.is_ordinal
        self.is_loose |= names.runs_on & meets_person
        # Nor does a place or an acronym end a name that has had its head.
        is_last_alone = (names.stands_alone | words.is_acronym) & ~names.runs_on
        self.is_loose |= names.runs_on & words.is_possessed & after(is_last_alone)

    def _find_links(self, words: WordTraits, names: Names) -> None:
        lemma = words.lemma
        is_between = before(self._is_open) & after(words.is_name)
        # "Çevre ve Şehircilik Bakanlığı" is one name, and "Ankara ve İstanbul" are two.
        is_complete = names.stands_alone | names.in_person | words.is_acronym | lemma.title
        self.is_and = lemma.is_and & is_between
        are_two = before(is_complete | words.is_possessed) | after(is_complete)
        self.is_firm_and = self.is_and & ~are_two

        # DHKP-C, Saint-Germain and F.Bahçe, but not ABD-Çin.
        is_tight = words.touches_next & before(words.touches_next)
        is_short = lemma.short & ~names.stands_alone
        is_famous = names.stands_alone | lemma.frequent & names.is_proper
        is_one_name = before(is_short) | after(is_short) | ~(before(is_famous) | after(is_famous))
        is_initial = words.at_most[1] & ~before(names.runs_on)
        self.is_glue = (
            is_between
            & is_tight
            & (lemma.dash & is_one_name | lemma.full_stop & before(is_initial))
        )
        # The "kırmızılı" of "sarı-kırmızılı" is half a word.
        self.is_second_half = before(is_tight & lemma.dash & before(words.is_word & ~words.is_name))

    def _find_numbers(self, words: WordTraits, names: Names) -> None:
        """A day stands before its month, a model after its name: 15 Temmuz, Windows 7, 1. Lig."""
        is_small = words.is_number & words.at_most[2]
        self.is_day = is_small & after(self.is_month)
        has_dot = is_small & after(words.lemma.full_stop)
        is_ranked = words.is_name & ~(names.in_person | names.stands_alone | words.is_loud)
        self.is_ordinal = has_dot & after(after(is_ranked))
        # After a club or a country, a number counts something: "Beşiktaş 3 puan aldı".
        counts = (has_dot | after(words.is_word) & ~words.has_case) & before(names.stands_alone)
        is_product = self._is_open & ~(self.is_month | names.in_person | words.is_possessed)
        is_product |= words.is_propn & words.is_open & ~words.is_capital  # iPhone
        self.is_model = words.is_number & words.at_most[7] & before(is_product)
        self.is_model &= ~(self.is_day | self.is_ordinal | counts)

    def _find_cuts(self, words: WordTraits, names: Names) -> None:
        """Names may end or start at these bars: Merkez Bankası | Başkanı | Ali Kaya."""
        runs_on, title = names.runs_on, words.lemma.title
        is_head = words.is_possessed & ~after(words.is_possessed & ~title)
        # Names that merely meet, unless a head follows: "Kurtulmuş Macaristan'da", "Alman Bild".
        is_meeting = (names.is_proper & ~names.person_goes_on | is_head) & after(names.stands_alone)
        self.is_meeting = runs_on & (is_meeting | names.is_nationality & after(names.is_proper))
        is_acronym = words.is_acronym & (names.stands_alone | ~words.lemma.known)
        person_starts = after(names.in_person) & ~names.person_goes_on
        is_border = names.person_ends | person_starts | self.is_meeting | is_acronym
        may_end = is_border | is_head | names.stands_alone | after(title) & names.is_proper
        may_start = is_border | title | is_head & words.lemma.often_capitalized
        is_tie = self.is_firm_and | self.is_glue
        # The Gıda of "Gıda, Tarım ve Hayvancılık Bakanlığı".
        is_listed = after(words.lemma.comma & after(after(self.is_firm_and))) & ~names.is_proper
        self.cuts_end = runs_on & ~may_end | after(is_tie) | is_listed & words.is_name
        self.cuts_start = before(runs_on & ~may_start | is_tie | self.is_day)
