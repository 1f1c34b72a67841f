"""What each token is: its inflection, its place in the article, and whether it is a name."""

import numpy as np

from ..analysis.annotation import Annotation
from ..analysis.terms import digits_of
from ..morphology import tags
from .arrays import DOCUMENT_BITS, Flags, Groups, Indices, SpanKeys, in_document, keys_of
from .bits import Bits, after, before, pack, unpack, where
from .vocabulary import KIN_BITS, Lemmas

# In tokens. A longer first line is a paragraph, and so is a middling one with a full stop.
_LONGEST_HEADLINE, _SHORT_HEADLINE = 45, 12
_SCATTER = np.uint64(0xA24BAED4963EE407)

# A field of the tag and a value for it, in the order that `_read_tags` names them.
_FIELDS, _VALUES = np.array(
    [
        *(
            (tags.POS, pos)
            for pos in (tags.NOUN, tags.PROPN, tags.ADJ, tags.ADV, tags.VERB, tags.NUM)
        ),
        *((tags.CASE, case) for case in (0, tags.ACCUSATIVE, tags.LOCATIVE, tags.GENITIVE)),
        *((tags.VERB_FORM, form) for form in (tags.FINITE, tags.VERBAL_NOUN)),
        *((tags.INFLECTION, inflection) for inflection in (0, tags.PARTICIPLE)),
        *((flag, flag) for flag in (tags.PLURAL, tags.RELATIVE, tags.GUESSED)),
        *((tags.POSSESSIVE, owner) for owner in (0, tags.OTHER_POSSESSIVE)),
    ],
    np.uint16,
).T[..., None]
_SHAPES = np.arange(tags.SENTENCE_END_SHAPE + 1, dtype=np.uint8)[:, None]
# By the case's number, the letters that it adds after a possessive: -na, -nı, -ndan, -nda...
CASE_LETTERS = np.array([0, 2, 2, 4, 3, 3, 3, 3])
_WIDTHS = np.array([1, 2, 3, 5, 7])[:, None]


class WordTraits:
    """The tokens of some documents. What is named `is_...` or `has_...` is `Bits`."""

    def __init__(self, found: Annotation, lemmas: Lemmas) -> None:
        self.found = found
        self.lemmas = lemmas
        self.lemma = lemma = lemmas.traits()
        self.size = len(found.tag)
        self.sizes = found.offsets[1:] - found.offsets[:-1]
        self.document = np.arange(len(self.sizes)).repeat(self.sizes)
        self.position = np.arange(self.size) - found.offsets.take(self.document)
        self.is_vague = lemma.relational | lemma.oblique | lemma.weak
        self._read_shapes()
        self._read_tags()
        self._read_lines()
        self._find_names()
        self._make_keys()

    def flags(self, *rows: Bits) -> Flags:
        return unpack(self.size, *rows)

    def at(self, places: Indices, *rows: Bits) -> Flags:
        """A row of flags for each, at these tokens."""
        return unpack(self.size, *rows).take(places, axis=1)

    def places(self, bits: Bits) -> Indices:
        return self.flags(bits).ravel().nonzero()[0]

    def _read_shapes(self) -> None:
        found = self.found
        shapes = pack(found.shape == _SHAPES)
        self.is_number, self.is_after_stop = shapes[tags.NUMBER_SHAPE], before(shapes[-1]) | 1
        lower, capitalized, self.is_upper = (
            shapes[shape] | shapes[shape + 3] for shape in range(3)
        )
        self.is_capital = capitalized | self.is_upper
        self.is_word = lower | self.is_capital
        self.has_apostrophe = shapes[3] | shapes[4] | shapes[5]

        width = found.end - found.start
        # By a number of characters, the tokens that are no longer.
        self.at_most = dict(zip(_WIDTHS.ravel().tolist(), pack(width <= _WIDTHS), strict=True))
        is_tight = found.end == np.concatenate((found.start[1:], [0]))
        self.is_term, self.touches_next = pack([found.is_term, is_tight])

        # How a word compares with its lemma settles what its tag leaves open.
        added = width - self.lemmas.letters
        beside_case = added - CASE_LETTERS.take((found.tag & tags.CASE) // tags.DATIVE)
        self.is_longer, self._is_two_longer, self.is_much_longer = pack(
            [added > 0, added == 2, beside_case >= len("ları")]
        )

    def _read_tags(self) -> None:
        (
            self.is_noun, self.is_propn, self.is_adj, self.is_adv, self.is_verb, self.is_num,
            nominative, accusative, self.is_locative, self.is_genitive,
            self.is_finite, self.is_verbal_noun, self.is_bare, self.is_participle,
            self.is_plural, self.is_relative, self.is_guessed, unpossessed, is_ours,
        ) = pack(self.found.tag & _FIELDS == _VALUES)  # fmt: skip
        self.has_case = ~nominative | self.is_relative
        self.is_oblique = self.has_case & ~(accusative | self.is_genitive)
        self.is_possessed = ~unpossessed
        # The tag of oranları may say "their ratio", with no plural.
        is_plain = ~(self.is_verb | self.is_finite | self.is_relative)
        self.is_plural |= self.is_possessed & self.is_much_longer & is_plain
        self.is_open = ~(self.has_case | self.has_apostrophe)
        # Oranı is an accusative or the end of a compound; yasayı, with two letters more than its
        # lemma, is only the first.
        is_only_accusative = self._is_two_longer | self.has_apostrophe | self.is_verb
        # "Yazı dizimiz" hides the compound's own ending.
        self.may_be_possessed = self.is_possessed | accusative & ~is_only_accusative
        self.may_be_possessed &= self.is_capital | ~is_ours

    def _read_lines(self) -> None:
        lemma, starts = self.lemma, self.found.offsets[:-1]
        flags = self.flags(
            self.is_capital,
            self.is_term & ~self.is_capital,
            lemma.line_end,
            before(lemma.full_stop),
        )
        line_ends = flags[2].nonzero()[0]
        first_end = line_ends.take(line_ends.searchsorted(starts))
        length = first_end - starts
        longest = np.where(flags[3].take(first_end), _SHORT_HEADLINE, _LONGEST_HEADLINE)
        self.headline_length = length * (length <= longest)
        self.body_position = self.position - self.headline_length.take(self.document)

        line_starts = np.concatenate(([0], line_ends[:-1] + 1))
        capitals, others = np.add.reduceat(flags[:2], line_starts, axis=1, dtype=np.intp)
        is_loud = (capitals > np.maximum(12 * others, 2)).repeat(line_ends + 1 - line_starts)
        is_loud_line, self.in_headline = pack([is_loud, self.body_position < 0])
        # Some papers also shout an article's first word.
        is_first_shout = self.is_after_stop & lemma.known & ~lemma.upper_case
        self.is_loud = is_loud_line | self.is_upper & (
            before(self.is_upper) | after(self.is_upper) | is_first_shout
        )

    def _find_names(self) -> None:
        """A capital shows a name, except where any word would have one.

        There the word's other uses in the document decide, or else its uses in news.
        """
        lemma, is_capital = self.lemma, self.is_capital
        is_unsure = is_capital & (self.is_loud | self.is_after_stop & ~self.is_upper)
        self.is_sure = self.is_word & ~is_unsure
        is_name = is_capital & self.is_sure
        as_name, as_common = self._count_lemmas(is_name | self.has_apostrophe)
        is_seen, is_name_here, is_name_once, is_name_again = pack(
            [as_name + as_common, as_name >= as_common, as_name, as_name > 1]
        )

        by_habit = where(lemma.known, lemma.mostly_capitalized, self.is_propn)
        seems_name = self.is_term & where(is_seen, is_name_here, by_habit)
        seems_name &= lemma.proper | ~(self.is_locative & lemma.known)
        seems_name &= (
            lemma.mostly_capitalized | ~lemma.known | ~after(self.is_possessed & ~is_capital)
        )
        # "Sağlık Bakanlığı açıkladı" opens with a name, and "Yaralı Ahmet Kaya" does not.
        may_open = lemma.at_times_capitalized | ~lemma.known | after(self.is_possessed)
        may_open = where(self.is_term, may_open, is_name_once | self.is_num)
        goes_on = after(is_name | lemma.is_and & after(is_name & ~lemma.often_with_apostrophe))
        seems_name |= goes_on & may_open & ~(self.has_case | lemma.never)
        # Any word can open the name of a work: "Yürüyen Taşlar".
        is_closed = is_name & after(lemma.quote | is_name & after(lemma.quote | is_name))
        seems_name |= before(lemma.quote) & after(is_closed)
        name = is_name | is_unsure & (seems_name | self.has_apostrophe)
        # So does "Şampiyonlar Ligi'nde" in a headline of capitals.
        name |= is_unsure & self.is_term & self.is_open & after(name & self.is_possessed)
        name |= lemma.particle & self.at_most[3] & before(name & self.is_open) & after(is_name)

        # One lone capital on a common word is a full stop left out, or just emphasis.
        is_marked = before(name | lemma.quote) | after(name | self.is_number | lemma.is_and)
        is_marked |= self.has_apostrophe | self.is_upper | is_name_again
        is_stray = name & lemma.known & ~(lemma.often_capitalized | is_marked)
        is_stray |= name & lemma.locality & self.is_possessed
        self.is_name, self.is_sure = name & ~is_stray, self.is_sure & ~is_stray

        is_doubted = lemma.known & (self.is_loud | ~self.at_most[5])
        seems_acronym = ~self.is_loud | self.is_name & (lemma.short | self.at_most[5])
        self.is_acronym = self.is_upper & where(is_doubted, lemma.upper_case, seems_acronym)
        # A suspect's S.D. or B.M.Ö., and the S of "Ahmet S."; but A.B.D. is known.
        is_dotted = lemma.dotted | lemma.short & self.is_longer & self.is_open & self.is_upper
        is_dotted &= ~(lemma.frequent & lemma.upper_case)
        self.is_initials = is_dotted | lemma.one_letter & is_capital & (
            after(lemma.full_stop) | before(self.is_name & lemma.given_name)
        )

    def _count_lemmas(self, is_name: Bits) -> tuple[Indices, Indices]:
        """For each token, how often its document has its lemma: as a name, and in lower case."""
        places = self.places(self.is_term | self.is_capital)
        keys = in_document(self.document.take(places), self.lemmas.kin.take(places))
        same = Groups.by(keys)
        kin = Groups.of_sorted(same.order, keys.take(same.order) >> 64 - DOCUMENT_BITS - KIN_BITS)
        places = places.take(same.order)
        kinds = self.at(places, -1, self.in_headline, self.is_term, is_name, ~self.is_capital)
        counts = np.zeros((7, self.size), np.intp)
        counts[:5, places] = same.tally(kinds).repeat(same.sizes, axis=1)
        counts[5:, places] = kin.tally(kinds[:2]).repeat(kin.sizes, axis=1)
        self.count, self.count_in_headline, self.term_count, as_name, as_common = counts[:5]
        self.kin_count, self.kin_in_headline = counts[5:]
        # The first token of the document that has the same lemma.
        self.first_alike = np.arange(self.size)
        self.first_alike[places] = places.take(same.starts).repeat(same.sizes)
        return as_name, as_common

    def _make_keys(self) -> None:
        """All inflections share a key, but modelleme and modellenen do not."""
        tag = self.found.tag
        verb_forms = (tag & tags.VERB_FORM) * (tag & tags.POS == tags.VERB)
        self.key = self.lemmas.key + verb_forms * _SCATTER
        # Tarama is one word, whether it is read as a noun or as a form of taramak.
        np.copyto(self.key, self.lemmas.family, where=verb_forms == tags.VERBAL_NOUN)
        # A number that can be part of a name needs a key of its own.
        is_near_name = before(self.is_name) | after(self.is_name | after(self.is_name))
        if numbers := self.is_number & is_near_name:
            places = self.places(numbers)
            forms = self.found.form.take(places).tolist()
            self.key[places] = keys_of([digits_of(self.found.forms[form]) for form in forms])
        self.key_of = SpanKeys(self.key)
