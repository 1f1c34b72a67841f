"""A word's term when lemmas or casefolding are switched off."""

from ..text.casing import casefold, casefold_foreign, with_case_of


def spelled_term(written: str, lemma: str, *, lemmas: bool, lower_case: bool) -> str:
    if lemmas:
        return lemma if lower_case else with_case_of(written, lemma)
    if not lower_case:
        return written
    # The lemma knows whether a capital I is Turkish.
    foreign = casefold_foreign(written)
    return foreign if lemma.startswith(foreign[: len(lemma)]) else casefold(written)
