"""From what a user asks for, a word or a query, to the corpus's terms."""

from collections.abc import Callable

from ..analysis.analyzer import Analyzer
from ..errors import InputError
from ..scoring.counts import Counts
from ..text.casing import casefold


def terms_of(phrase: str, analyzer: Analyzer, is_term: Callable[[str], bool]) -> list[str]:
    """Terms stand for themselves: "gelir" is the noun, if the corpus has it."""
    if not isinstance(phrase, str):
        raise InputError(f"{phrase!r} is not a word. Give the word as a str.")
    for spelling in (phrase, casefold(phrase)):
        for parts in ([spelling], spelling.split()):
            if all(map(is_term, parts)):
                return parts
    return analyzer.terms(phrase)


class TermLookup:
    def __init__(self, analyzer: Analyzer, terms: Counts, *, given_as_terms: bool) -> None:
        self._analyzer, self._terms, self._given_as_terms = analyzer, terms, given_as_terms

    def terms_of(self, phrase: str) -> list[str]:
        return terms_of(phrase, self._analyzer, self._has)

    def feature(self, phrase: str, ngram_range: tuple[int, int]) -> str:
        """The term or n-gram that a phrase names; empty for a stopword."""
        terms = self.terms_of(phrase)
        if terms and not ngram_range[0] <= len(terms) <= ngram_range[1]:
            raise InputError(
                f"{phrase!r} gives the terms {terms}, but ngram_range is {ngram_range}. Ask for "
                "as many terms as that counts together."
            )
        return " ".join(terms)

    def query(self, query: str) -> list[str]:
        if self._given_as_terms:
            return [term for word in query.split() for term in self.terms_of(word)]
        terms = self._analyzer.terms(query)
        # With no context, "bakan" may be read as the verb, although the corpus has the noun.
        if terms and (word := casefold(query.strip())) not in terms and self._has(word):
            terms.append(word)
        return terms

    def _has(self, term: str) -> bool:
        return self._terms.column(term) is not None
