"""The parts of runs of capitalized words: titles, people, places and institutions."""

import numpy as np

from ..morphology import tags
from . import vocabulary
from .arrays import Indices, Keys, SpanKeys, after, before, in_document
from .words import Words

_LONGEST_PERSON = 4


class Names:
    """Arrays with an entry for each token, and the first and last token of each person."""

    def __init__(self, words: Words) -> None:
        name, usually = words.is_name, words.usual("capitalized")
        # Hardly a word at all without its capital, unlike Merkez or Sağlık.
        self.is_proper = name & np.where(words.is_known, usually > 200, words.pos == tags.PROPN)
        self.is_given = name & (words.usual("given_name") > 10)
        # A place, a club or a firm: news brings it up with no other name before it.
        self.stands_alone = self.is_proper & (words.usual("stands_alone") > 190) & ~self.is_given
        self.is_title = words.has(vocabulary.TITLE)

        # "Terörle Mücadele" goes on after a case, but "Bakanlığınca Ankara'ya" does not.
        closes = words.has_apostrophe | (words.has_case & (words.is_possessed | self.is_proper))
        closes &= ~words.may_be_possessed | words.is_possessed
        self.runs_on = name & ~closes & after(name)
        self._find_people(words)

    def _find_people(self, words: Words) -> None:
        is_compound_end = words.may_be_possessed & ~self.is_proper
        personal = words.is_name & ~(
            self.is_title | is_compound_end | words.is_acronym | self.stands_alone
        )
        # A given name starts a person after any common word: "Genç Ahmet Kaya".
        starts = after(self.is_given) & ~(self.is_given | self.is_proper)
        joins = personal & self.runs_on & after(personal) & ~starts
        first = (personal & ~before(joins)).nonzero()[0]
        last = (personal & ~joins).nonzero()[0]
        follows_title = before(self.is_title) | (
            before(words.has(vocabulary.FULL_STOP)) & before(before(self.is_title & words.is_name))
        )
        is_proper, is_plain = self.is_proper, ~words.has_case | words.has_apostrophe
        is_person = (
            (last > first)
            & (last - first < _LONGEST_PERSON)
            & is_plain.take(first)
            # "Ali Sami Yen Stadı" is named after one.
            & ~(self.runs_on & after(is_compound_end)).take(last)
            & (
                self.is_given.take(first)
                | (follows_title | is_proper).take(first) & is_proper.take(last)
                | (follows_title & is_proper).take(first)
            )
        )
        self.first, self.last = first[is_person], last[is_person]
        edges = np.zeros(len(personal) + 1, np.int8)
        edges[self.first], edges[self.last] = 1, -1
        self.person_goes_on = edges[:-1].cumsum() > 0
        self.in_person = self.person_goes_on | before(self.person_goes_on)
        # A surname on its own, such as the one in "Bakan Tekin".
        self.is_lone = personal & ~(joins | before(joins) | self.runs_on & after(is_compound_end))

    def short_forms(self, document: Indices, key_of: SpanKeys, longest: int) -> dict[int, int]:
        """Erdoğan and Tayyip Erdoğan, each with the key of the only full name that it fits."""
        is_allowed = self.last - self.first < longest
        first, last = self.first[is_allowed], self.last[is_allowed]
        document = document.take(first)
        full: Keys = key_of(first, last)
        people = list(
            zip(
                full.tolist(),
                in_document(document, full).tolist(),
                in_document(document, key_of(first + 1, last)).tolist(),
                in_document(document, key_of(last, last)).tolist(),
                strict=True,
            )
        )
        shortened = {short for _, _, short, _ in people}
        fits: dict[int, set[int]] = {}
        for key, own, short, surname in people:
            if own not in shortened:
                fits.setdefault(short, set()).add(key)
                fits.setdefault(surname, set()).add(key)
        return {short: keys.pop() for short, keys in fits.items() if len(keys) == 1}
