"""The parts of runs of capitalized words: titles, people, places and institutions."""

import numpy as np

from .arrays import in_document
from .bits import after, before, where
from .words import WordTraits

_LONGEST_PERSON = 4


class Names:
    """Each attribute is `Bits`."""

    def __init__(self, words: WordTraits) -> None:
        lemma, name = words.lemma, words.is_name
        plain_name = name & ~words.is_possessed
        # Hardly a word at all without its capital, unlike Merkez or Sağlık.
        self.is_proper = plain_name & where(lemma.known, lemma.proper, words.is_propn)
        self.is_given = plain_name & lemma.given_name
        # A place, a club or a firm: news brings it up with no name before it, and inflects it.
        opens = (
            self.is_proper
            & lemma.opens_names
            & ~(self.is_given | lemma.title | lemma.month | lemma.one_letter)
        )
        self.stands_alone = opens & lemma.often_with_apostrophe
        self.is_nationality = name & (lemma.demonym | lemma.nationality)
        # "Terörle Mücadele" goes on after a case, but "Bakanlığınca Ankara'ya" does not.
        closes = words.has_case & (words.is_possessed | self.is_proper & lemma.frequent)
        closes |= words.has_apostrophe
        self.runs_on = name & after(name) & ~closes
        self._find_people(words)

    def _find_people(self, words: WordTraits) -> None:
        title, given, proper = words.lemma.title, self.is_given, self.is_proper
        is_head = words.may_be_possessed & ~proper
        personal = words.is_name & ~(title | is_head | words.is_acronym)
        # Right after a first given name, even a place is a surname: Denzel Washington.
        opens = given & personal & ~before(personal)
        personal &= ~(self.stands_alone & words.lemma.frequent) | before(opens)
        # Jean-Noel Barrot and Itamar Ben-Gvir have a further word on just one side of the hyphen.
        is_tight = words.lemma.dash & words.touches_next & before(words.touches_next)
        has_word = before(before(personal & self.runs_on)) ^ after(self.runs_on & after(personal))
        hyphen = is_tight & has_word & before(personal & words.is_open) & after(personal)
        personal |= hyphen
        self.runs_on |= hyphen | after(hyphen)
        # "Genç Ahmet Kaya", "Fransız Michel Platini".
        is_epithet = ~(given | proper | hyphen) | self.is_nationality
        joins = personal & self.runs_on & after(personal)
        joins &= ~(is_epithet & after(given) | self.is_nationality)
        is_first = personal & ~before(joins)
        # "Ali Sami Yen Stadı" is only named after one.
        is_last = personal & ~joins & ~(self.runs_on & after(is_head & ~title))

        follows_title = before(title | words.lemma.full_stop & before(title & words.is_name))
        surely = is_first & (given | follows_title & proper)
        perhaps = is_first & (follows_title | proper)
        self.person_ends = self.person_goes_on = 0
        for later_words in range(1, _LONGEST_PERSON):
            surely, perhaps = before(surely & joins), before(perhaps & joins)
            ends = is_last & (surely | perhaps & proper)
            self.person_ends |= ends
            for back in range(1, later_words + 1):
                self.person_goes_on |= ends >> back
        self.in_person = self.person_goes_on | self.person_ends

        # What may be one word of a person's name on its own: "Bakan Tekin", "Aydın'ın".
        is_in_run = self.runs_on & ~after(self.stands_alone)
        is_in_run |= before(self.runs_on & ~(title | self.stands_alone | is_epithet))
        self.is_lone = words.is_name & ~(is_in_run | self.in_person)

    def short_forms(self, words: WordTraits, longest: int) -> dict[int, int]:
        """Erdoğan, Tayyip Erdoğan and Recep, each with the key of the only full name that it fits.

        They are keyed by `in_document`. Names of more than `longest` words have no short forms.
        """
        if not self.in_person:
            return {}
        first = words.places(self.person_goes_on & ~before(self.person_goes_on))
        last = words.places(self.person_ends)
        keys = words.key_of(
            np.array([first, first + 1, last, first]), np.array([last] * 3 + [first])
        )
        owns, shorts, surnames, firsts = in_document(words.document.take(first), keys).tolist()
        # Only a known given name stands for its bearer: the Real of Real Madrid does not.
        is_given = words.at(first, self.is_given)[0].tolist()
        shortened = set(shorts)
        fits: dict[int, int] = {}
        for at, (key, later_words) in enumerate(
            zip(keys[0].tolist(), (last - first).tolist(), strict=True)
        ):
            if later_words < longest and owns[at] not in shortened:
                for form in (shorts[at], surnames[at], firsts[at] * is_given[at]):
                    fits[form] = key if fits.get(form, key) == key else 0
        return {form: key for form, key in fits.items() if form and key}
