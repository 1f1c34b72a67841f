"""How capitalized words, numbers and marks join into names, and where a name can be cut."""

from . import vocabulary
from .arrays import after, before
from .names import Names
from .words import Words


class NameGrammar:
    """Arrays with an entry for each token. `joins` and `is_loose` speak of its tie to the next."""

    def __init__(self, words: Words, names: Names) -> None:
        name = words.is_name
        self.is_month = words.has(vocabulary.MONTH) & name & ~names.in_person
        self._is_open = name & ~(words.has_case | words.has_apostrophe)
        self._find_links(words, names)
        self._find_numbers(words, names)
        self._find_cuts(words, names)

        inner_number = self.is_model & after(name) & ~words.has_case
        leads_on = self.is_and | self.is_glue | self.is_day | self.is_ordinal | inner_number
        is_led = (
            self.is_and | self.is_glue | self.is_model | self.is_ordinal & before(self._is_open)
        )
        self.joins = names.runs_on | leads_on | after(is_led) | before(self.is_ordinal)
        self.is_loose = self.is_and & ~self.is_firm_and | self.is_model | self.is_ordinal
        self.is_loose |= names.runs_on & self._person_ends | self._follows_person

    def _find_links(self, words: Words, names: Names) -> None:
        is_between = before(self._is_open) & after(words.is_name)
        # "Çevre ve Şehircilik Bakanlığı" is one name, and "Ankara ve İstanbul" are two.
        is_complete = names.stands_alone | names.in_person | words.is_acronym | names.is_title
        self.is_and = words.has(vocabulary.AND) & is_between
        self.is_firm_and = self.is_and & ~(
            before(is_complete | words.is_possessed) | after(is_complete)
        )

        # DHKP-C, Türk-İş and F.Bahçe, but not ABD-Çin.
        is_tight = words.found.end == after(words.found.start)
        is_tight = is_tight & before(is_tight)
        is_dash = is_tight & words.has(vocabulary.DASH)
        is_short = (words.lemmas.letters <= 3) & ~names.stands_alone
        is_initial = (words.width == 1) & ~before(names.runs_on)
        self.is_glue = is_between & (
            is_dash & (before(is_short) | after(is_short))
            | is_tight & words.has(vocabulary.FULL_STOP) & before(is_initial)
        )
        # The "kırmızılı" of "sarı-kırmızılı" is half a word.
        self.is_second_half = before(is_dash & before(words.is_word & ~words.is_name))

    def _find_numbers(self, words: Words, names: Names) -> None:
        """A day stands before its month, a model after its name: 15 Temmuz, Windows 7, 1. Lig."""
        is_small = words.is_number & (words.width <= 2)
        self.is_day = is_small & after(self.is_month)
        has_stop = after(words.has(vocabulary.FULL_STOP))
        is_ranked = words.is_name & ~(names.in_person | names.stands_alone)
        self.is_ordinal = is_small & has_stop & after(after(is_ranked))
        # A number before a word in lower case counts something: "Beşiktaş 3 puan aldı".
        counts = after(words.is_word & ~words.is_name) & ~words.has_case | is_small & has_stop
        self.is_model = (
            words.is_number
            & (words.width <= 7)
            & before(self._is_open & ~(self.is_month | names.in_person | words.is_possessed))
            & ~(self.is_day | self.is_ordinal | counts & before(names.stands_alone))
        )

    def _find_cuts(self, words: Words, names: Names) -> None:
        """Türkiye | Futbol Federasyonu | Başkanı | Ali Kaya has names that end or start at a bar."""
        runs_on, is_title = names.runs_on, names.is_title
        person_starts = after(names.in_person) & ~names.person_goes_on
        self._person_ends = names.in_person & ~names.person_goes_on
        self._follows_person = runs_on & person_starts & ~is_title
        # Two names that merely meet: "Kurtulmuş Macaristan'da".
        self.is_clash = runs_on & names.is_proper & after(names.stands_alone)
        is_head = words.is_possessed & ~after(words.is_possessed & ~is_title)
        is_acronym = words.is_acronym & (names.stands_alone | ~words.is_known)
        is_border = self._person_ends | self.is_clash | is_acronym | person_starts
        may_end = is_border | is_head | names.stands_alone | after(is_title) & names.is_proper
        may_start = is_border | is_title | is_head & words.usually("capitalized", 0.5)
        is_tie = self.is_firm_and | self.is_glue
        self.cuts_end = runs_on & ~may_end | after(is_tie)
        self.cuts_start = before(runs_on & ~may_start | is_tie | self.is_day)
