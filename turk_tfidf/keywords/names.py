"""The parts of runs of capitalized words: titles, people, places and institutions."""

import numpy as np

from ..morphology import tags
from . import vocabulary
from .arrays import Indices, after, before, in_document
from .words import Words

_LONGEST_PERSON = 4


class Names:
    """Arrays with an entry for each token, and the first and last token of each person."""

    def __init__(self, words: Words) -> None:
        name = words.is_name
        # Hardly a word at all without its capital, unlike Merkez or Sağlık.
        self.is_proper = (name & ~words.is_possessed) & np.where(
            words.is_known, words.usually("capitalized", 0.8), words.pos == tags.PROPN
        )
        self.is_title = words.has(vocabulary.TITLE)
        self.is_given = name & words.usually("given_name", 0.04) & ~words.is_possessed
        # A place, a club or a firm: news brings it up with no name before it, and inflects it.
        self.stands_alone = (
            self.is_proper
            & words.usually("stands_alone", 0.7)
            & words.usually("apostrophe", 0.12)
            & ~(self.is_given | self.is_title)
        )
        # "Terörle Mücadele" goes on after a case, but "Bakanlığınca Ankara'ya" does not.
        closes = words.has_case & (words.is_possessed | self.is_proper)
        self.runs_on = name & after(name) & ~(closes | words.has_apostrophe)
        self._find_people(words)

    def _find_people(self, words: Words) -> None:
        is_given, is_proper = self.is_given, self.is_proper
        is_head = words.may_be_possessed & ~is_proper
        personal = words.is_name & ~(self.is_title | is_head | words.is_acronym)
        # Right after a first given name, even a place is a surname: Denzel Washington.
        opens = is_given & personal & ~before(personal)
        personal &= ~self.stands_alone | before(opens)
        # A given name starts a person after a common word or a demonym: "Genç Ahmet Kaya".
        is_epithet = ~is_given & (
            ~is_proper | words.usually("modifies", 0.1) | (words.pos == tags.ADJ)
        )
        joins = personal & self.runs_on & after(personal) & ~(is_epithet & after(is_given))
        is_first, is_last = personal & ~before(joins), personal & ~joins
        first, last = is_first.nonzero()[0], is_last.nonzero()[0]

        is_abbreviated = words.has(vocabulary.FULL_STOP) & before(self.is_title & words.is_name)
        follows_title = before(self.is_title | is_abbreviated)
        # "Ali Sami Yen Stadı" is only named after one.
        is_eponym = self.runs_on & after(is_head & ~self.is_title)
        is_person = (
            (last > first)
            & (last - first < _LONGEST_PERSON)
            & ~is_eponym.take(last)
            & (
                (is_given | follows_title & is_proper).take(first)
                | (follows_title | is_proper & ~is_epithet).take(first) & is_proper.take(last)
            )
        )
        self.first, self.last = first[is_person], last[is_person]
        edges = np.zeros(len(personal), np.int8)
        edges[self.first], edges[self.last] = 1, -1
        self.person_goes_on = edges.cumsum(dtype=np.int8) > 0
        self.in_person = self.person_goes_on | before(self.person_goes_on)
        # What may be a surname on its own: "Bakan Tekin", "Aydın'ın".
        self.is_lone = words.is_name & ~(self.runs_on & ~after(self.stands_alone) | self.in_person)
        self.is_lone &= ~before(self.runs_on & ~(self.is_title | self.stands_alone | is_epithet))

    def short_forms(self, words: Words, longest: int) -> dict[int, int]:
        """Erdoğan and Tayyip Erdoğan, each with the key of the only full name that it fits.

        They are keyed by `in_document`. Names of more than `longest` words have no short forms.
        """
        is_allowed = self.last - self.first < longest
        first, last = self.first[is_allowed], self.last[is_allowed]
        keys = words.key_of(np.array([first, first + 1, last]), last)
        document: Indices = words.document.take(first)
        owns, shorts, surnames = in_document(document, keys).tolist()
        shortened = set(shorts)
        fits: dict[int, int] = {}
        for key, own, short, surname in zip(keys[0].tolist(), owns, shorts, surnames, strict=True):
            if own not in shortened:
                for form in (short, surname):
                    fits[form] = key if fits.get(form, key) == key else 0
        return {form: key for form, key in fits.items() if key}
