"""Write a phrase as a person would: the case goes, a compound's ending and its capitals stay."""

import re
from functools import lru_cache

import numpy as np

from ..analyzer import Analyzer
from ..morphology import tags
from ..morphology.automaton import morphemes
from ..morphology.forms import NOT_A_WORD
from ..text.casing import casefold, casefold_foreign, with_case_of, without_circumflex
from ..text.cleaning import clean
from .arrays import Flags, Indices, counting_up, counts_between
from .candidates import Candidates
from .grammar import Grammar
from .usage import PHRASE
from .words import digits_of

# What becomes of a word's capitals, and of the last word's suffixes.
AS_WRITTEN, LOWER, CAPITALIZED = range(3)
KEEP_ALL, KEEP_COMPOUND, KEEP_PLURAL, KEEP_NONE = range(4)

_JOINT = re.compile(r"""[!?]?['"”»)]+|(?<=\.)(?=[a-zçğıöşü])""")
_POSSESSIVES = {"P3sg", "P3pl"}


class Speller:
    def __init__(self, analyzer: Analyzer) -> None:
        self._analyzer = analyzer
        self._word = lru_cache(200_000)(self._write)

    def phrases(
        self, grammar: Grammar, found: Candidates, chosen: Indices, is_foreign: Flags
    ) -> list[str]:
        """`is_foreign` marks the documents whose words have no Turkish suffixes to lose."""
        words, tokens = grammar.words, grammar.words.found
        use = found.model.take(chosen)
        first, last = found.first.take(use), found.last.take(use)
        sizes = last - first + 1
        ends = sizes.cumsum()
        places = first.repeat(sizes) + counting_up(sizes)
        in_news = found.usage.take(chosen, axis=0)

        # Where capitals say nothing, news may still know the phrase as a name.
        is_known_name = (in_news[:, PHRASE["capitalized"]] > 160).repeat(sizes)
        is_name = words.is_name.take(places) | is_known_name & tokens.is_term.take(places)
        is_shouted = (words.is_upper & ~words.is_acronym).take(places)
        is_kept = (words.is_acronym | words.is_sure & ~words.is_upper | ~words.is_word).take(places)
        casing = np.where(is_name, CAPITALIZED * is_shouted, LOWER) * ~is_kept

        # "Faiz oranı" needs its ending, and "ülkenin asgari ücreti" got it from elsewhere. News
        # settles the doubtful: "altın madalya", "sanık avukatı".
        modifiers = (grammar.is_noun_modifier | (words.case == tags.GENITIVE), grammar.is_noun)
        has_noun, may_have_noun = counts_between(modifiers, first, last) > 0
        habit = in_news[:, PHRASE["possessed"]]
        is_compound = np.where(
            in_news[:, PHRASE["documents"]] > 0,
            has_noun & (habit > 127) | may_have_noun & (habit > 240),
            has_noun,
        )
        ending = np.zeros(len(places), np.intp)
        ending[ends - 1] = np.select(
            [
                is_foreign.take(found.document.take(chosen))
                | (grammar.names.in_person & ~words.has_apostrophe).take(last),
                (sizes > 1)
                & (is_compound | is_name.take(ends - 1))
                & words.may_be_possessed.take(last),
                is_name.take(ends - 1) & ((sizes > 1) | grammar.names.is_proper.take(last)),
            ],
            [KEEP_ALL, KEEP_COMPOUND, KEEP_PLURAL],
            KEEP_NONE,
        )

        forms, lemmas = tokens.forms, tokens.lemmas
        columns = (tokens.form.take(places), tokens.lemma.take(places), tokens.tag.take(places))
        has_gap = tokens.start.take(places) > tokens.end.take(places - 1)
        written = [
            " " * gap + self._word(forms[form], lemmas[lemma], tag, case, keep)
            for form, lemma, tag, case, keep, gap in zip(
                *(column.tolist() for column in (*columns, casing, ending, has_gap)), strict=True
            )
        ]
        return [
            "".join(written[end - size : end]).lstrip()
            for end, size in zip(ends.tolist(), sizes.tolist(), strict=True)
        ]

    def _write(self, form: str, lemma: str, tag: int, casing: int, ending: int) -> str:
        word = clean(form)
        if ending != KEEP_ALL:
            word = self._without_suffixes(word, lemma, tag, ending)
        if casing == AS_WRITTEN:
            return word
        # The lemma knows whether a capital I is Turkish.
        is_dotted = "i" in lemma and "ı" not in lemma and "İ" not in word
        lower = casefold_foreign(word) if is_dotted else casefold(word)
        return lower if casing == LOWER else word[0] + lower[1:]

    def _without_suffixes(self, word: str, lemma: str, tag: int, ending: int) -> str:
        if word[0].isdigit() and lemma.startswith(NOT_A_WORD):
            return digits_of(word)
        # The lemma keeps the apostrophes that are inside the name: O'Neill'in.
        for joint in _JOINT.finditer(word):
            if not lemma.startswith("'", joint.start()):
                return word[: joint.start()]
        unwanted = {
            KEEP_COMPOUND: tags.INFLECTION & ~(tags.PLURAL | tags.THIRD_PERSON_POSSESSIVE),
            KEEP_PLURAL: tags.INFLECTION & ~tags.PLURAL,
            KEEP_NONE: tags.INFLECTION,
        }[ending]
        if not tag & unwanted:
            return word
        is_verb = tag & tags.POS == tags.VERB
        if not is_verb and (
            ending == KEEP_NONE or (ending == KEEP_PLURAL and not tag & tags.PLURAL)
        ):
            return _like(word, lemma)
        readings = [r for r in self._analyzer.word_readings(word) if r.lemma == casefold(lemma)]
        wanted = tags.THIRD_PERSON_POSSESSIVE if ending == KEEP_COMPOUND else tag & tags.POSSESSIVE
        reading = max(
            readings,
            key=lambda r: (r.tag & tags.POSSESSIVE == wanted, r.tag == tag),
            default=None,
        )
        if reading is None:
            return word
        kept = {"Inf2", "Inf3", "ActOf"} | (set() if ending == KEEP_NONE else {"A3pl"})
        if ending == KEEP_COMPOUND:
            kept |= _POSSESSIVES
        cut = 0
        for suffix, label in reversed(reading.arcs):
            if suffix and kept.intersection(morphemes(label)):
                return word[: len(word) - cut]
            cut += len(suffix)
        return word if is_verb else _like(word, lemma)


def _like(word: str, lemma: str) -> str:
    """The lemma in the letters of the written word, which may have capitals and circumflexes."""
    lower = casefold(word)
    if without_circumflex(lower).startswith(lemma):
        return word[: len(lemma)]
    return with_case_of(word, lemma)
