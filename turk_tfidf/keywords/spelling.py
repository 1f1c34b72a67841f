"""Write a phrase as a person would: the case goes, a compound's ending and its capitals stay."""

import re
from functools import lru_cache
from itertools import zip_longest

import numpy as np

from ..analysis.analyzer import Analyzer
from ..analysis.nonwords import NOT_A_WORD
from ..analysis.terms import digits_of
from ..morphology import tags
from ..scoring.ragged import ranges
from ..text.apostrophes import JOINT
from ..text.casing import casefold, with_case_of, without_circumflex
from ..text.cleaning import clean
from .arrays import Flags, Indices
from .bits import before
from .candidates import Candidates
from .grammar import PhraseGrammar
from .usage import PHRASE
from .words import CASE_LETTERS

# What becomes of a word's capitals, and of the last word's suffixes.
AS_WRITTEN, LOWER, CAPITALIZED = range(3)
KEEP_ALL, KEEP_COMPOUND, KEEP_PLURAL, KEEP_NONE, KEEP_PLACE = range(5)

_ENDS_IN_FRONT_VOWEL = re.compile("[eiöü][^aıou]{0,4}$").search
_POSSESSIVES = {"P3sg", "P3pl"}


class PhraseWriter:
    def __init__(self, analyzer: Analyzer) -> None:
        self._analyzer = analyzer
        self._word = lru_cache(50_000)(self._write)

    def phrases(
        self, grammar: PhraseGrammar, found: Candidates, chosen: Indices, is_foreign: Flags
    ) -> list[str]:
        """`is_foreign` flags the documents whose words have no Turkish suffixes to lose."""
        words, tokens = grammar.words, grammar.words.found
        first, last = found.first.take(chosen), found.last.take(chosen)
        sizes = last - first + 1
        ends, places = sizes.cumsum(), ranges(first, sizes)
        in_news = found.usage.take(chosen, axis=0)

        is_as_written = words.is_acronym | words.is_sure & ~words.is_upper | ~words.is_word
        is_name, is_term, is_shouted, may_change, has_gap, *modifiers = words.at(
            places,
            words.is_name,
            words.is_term,
            words.is_upper,
            ~is_as_written,
            ~before(words.touches_next),
            grammar.is_noun_modifier | grammar.joins & words.is_genitive,
            grammar.joins & (grammar.is_noun | words.is_adv & words.lemma.inflected),
        )
        # Where capitals say nothing, news may still know the phrase as a name.
        is_name |= is_term & (in_news[:, PHRASE["capitalized"]] > 160).repeat(sizes)
        casing = np.where(is_name, CAPITALIZED * is_shouted, LOWER) * may_change

        is_inner = places != last.repeat(sizes)
        has_noun, may_have_noun = np.logical_or.reduceat(modifiers & is_inner, ends - sizes, axis=1)
        # "Faiz oranı" needs its ending, and "ülkenin asgari ücreti" got it from elsewhere. News
        # settles the doubtful: "altın madalya", "sanık avukatı".
        habit = in_news[:, PHRASE["possessed"]]
        is_compound = np.where(
            in_news[:, PHRASE["documents"]] > 0,
            has_noun & (habit > 40) | may_have_noun & (habit > 240),
            has_noun | may_have_noun,
        )
        ending = np.zeros(len(places), np.intp)
        ending[ends - 1] = _endings(grammar, last, sizes > 1, is_name.take(ends - 1), is_compound)
        ending *= ~is_foreign.take(words.document.take(places))

        forms, lemmas = tokens.forms, tokens.lemmas
        columns = (tokens.form.take(places), tokens.lemma.take(places), tokens.tag.take(places))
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
        # The lemma knows whether a capital I is Turkish, and suffixes follow its last vowel.
        suffix_vowel = "i" if _ENDS_IN_FRONT_VOWEL(lemma) else "ı"
        pairs = zip(word, lemma.ljust(len(word), suffix_vowel), strict=False)
        lower = casefold("".join("i" if pair == ("I", "i") else pair[0] for pair in pairs))
        return lower if casing == LOWER else word[0] + lower[1:]

    def _without_suffixes(self, word: str, lemma: str, tag: int, ending: int) -> str:
        if word[0].isdigit() and lemma.startswith(NOT_A_WORD):
            return digits_of(word)
        # The lemma keeps the apostrophes that are inside the name: O'Neill'in.
        for joint in JOINT.finditer(word):
            if not lemma.startswith("'", joint.start()):
                return word[: joint.start() + joint[0].startswith(".")]  # A.Ş. keeps its dot
        if ending == KEEP_PLACE:
            return _like(word, lemma[: -len("lı")])
        # A title may end in any possessive: "Umut Işığım".
        kept_owner = tags.THIRD_PERSON_POSSESSIVE if word.islower() else tags.POSSESSIVE
        unwanted = {
            KEEP_COMPOUND: tags.INFLECTION & ~(tags.PLURAL | kept_owner),
            KEEP_PLURAL: tags.INFLECTION & ~tags.PLURAL,
            KEEP_NONE: tags.INFLECTION,
        }[ending]
        if not tag & unwanted:
            return word
        # After a compound's ending the cases are regular, so the word need not be read again.
        is_head = ending == KEEP_COMPOUND and tag & tags.POSSESSIVE == tags.THIRD_PERSON_POSSESSIVE
        if is_head and not tag & unwanted & ~tags.CASE:
            return word[: -CASE_LETTERS[(tag & tags.CASE) // tags.DATIVE]]
        is_verb = tag & tags.POS == tags.VERB
        if not is_verb and (
            ending == KEEP_NONE or (ending == KEEP_PLURAL and not tag & tags.PLURAL)
        ):
            return _like(word, lemma)
        readings = [r for r in self._analyzer.word_readings(word) if r.lemma == casefold(lemma)]
        wanted = tags.THIRD_PERSON_POSSESSIVE if ending == KEEP_COMPOUND else tag & tags.POSSESSIVE
        reading = max(
            readings,
            key=lambda r: (r.possessive == wanted, r.tag() == tag),
            default=None,
        )
        if reading is None or (ending == KEEP_COMPOUND and not reading.possessive):
            return word
        kept = {"Inf2", "Inf3", "ActOf"} | (set() if ending == KEEP_NONE else {"A3pl"})
        if ending == KEEP_COMPOUND:
            kept |= _POSSESSIVES
        cut = 0
        for suffix in reversed(reading.suffixes):
            if suffix.surface and kept.intersection(suffix.morphemes):
                return word[: len(word) - cut]
            cut += len(suffix.surface)
        return word if is_verb else _like(word, lemma)


def _endings(
    grammar: PhraseGrammar, last: Indices, is_long: Flags, is_name: Flags, is_compound: Flags
) -> Indices:
    """What each phrase's last word keeps."""
    words, names = grammar.words, grammar.names
    is_surname, is_head, is_proper, is_demonym = words.at(
        last,
        names.in_person & ~words.has_apostrophe,
        words.may_be_possessed,
        names.is_proper,
        words.lemma.demonym,
    )
    endings = np.full(len(last), KEEP_NONE)
    endings[is_long | is_proper] = KEEP_PLURAL
    endings[is_long & is_head & (is_compound | is_name)] = KEEP_COMPOUND
    endings[is_demonym & ~is_long] = KEEP_PLACE
    endings[is_surname] = KEEP_ALL
    return endings


def _like(word: str, lemma: str) -> str:
    """The lemma in the letters of the written word, which may have capitals and circumflexes."""
    plain = without_circumflex(casefold(word))
    if plain.startswith(lemma):
        return word[: len(lemma)]
    letters = zip_longest(with_case_of(word, lemma), lemma, word[: len(lemma)], plain[: len(lemma)])
    return "".join(written if meant == bare else own for own, meant, written, bare in letters)
