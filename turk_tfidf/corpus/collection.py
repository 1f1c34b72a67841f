"""The state behind a `Corpus`: its documents and their terms, and what is derived when asked."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from typing import Any

from ..analysis.analyzer import Analyzer
from ..analysis.encoded import EncodedTerms
from ..errors import InputError
from ..files.saved import Origin
from ..files.values import are_terms, as_list, as_term_lists, as_texts
from ..scoring.counts import Counts, Features, concatenate, select_documents
from ..scoring.idf import IdfSource, is_named, reference
from ..scoring.ragged import Indices, Ints
from ..scoring.weighted import Weighted
from ..scoring.weighting import Weighting
from .documents import Documents
from .finder import Finder
from .lookup import TermLookup
from .search.formulas import Formulas
from .search.ranking import DocumentRanker
from .words import Words, spans, spans_of_terms

_DERIVED = ("encoded", "terms", "weighted", "lookup", "formulas", "finder", "ranker", "counts_of")


class Collection:
    def __init__(
        self, analyzer: Analyzer, weighting: Weighting, features: Features, idf: IdfSource | None
    ) -> None:
        self.analyzer, self.weighting, self.features = analyzer, weighting, features
        self.reference = None if idf is None else reference(idf, analyzer)
        self.uses_background = is_named(idf, "background")
        if self.reference and features.ngram_range[1] > 1:
            raise InputError("An IDF table counts single terms. Leave out idf= or ngram_range=.")
        self.documents = Documents()
        # Joined only when needed, so that adding documents one by one takes linear time.
        self.batches: list[EncodedTerms] = []
        # Of the first documents, or of all, or of none: see `words`.
        self.known_words: Words | None = None
        self.given_as_terms = False
        self.origin: Origin | None = None

    def add(
        self,
        values: Iterable[Any],
        fields: Mapping[str, Iterable[Any]],
        *,
        ids_may_repeat: bool = False,
    ) -> None:
        """All the documents or, after an error, none."""
        given = as_list(values, "texts")
        as_terms = are_terms(given, otherwise=self.given_as_terms)
        if len(self.documents) and as_terms != self.given_as_terms:
            kind = "lists of terms" if self.given_as_terms else "texts"
            raise InputError(f"This corpus was made of {kind}. Add documents as {kind} too.")
        following = partial(self.documents.following, given=fields, ids_may_repeat=ids_may_repeat)
        if as_terms:
            lists = as_term_lists(given)
            added = following([" ".join(terms) for terms in lists])
            encoded = EncodedTerms.from_lists(lists)
        else:
            added = following(as_texts(given))
            encoded = self.analyzer.encode(added.contents(range(len(added))))
        self.given_as_terms = as_terms
        self.documents.extend(added)
        self.batches.append(encoded)
        self._forget()

    def _forget(self) -> None:
        for name in _DERIVED:
            vars(self).pop(name, None)

    @cached_property
    def encoded(self) -> EncodedTerms:
        self.batches = [concatenate(self.batches)]
        return self.batches[0]

    @cached_property
    def terms(self) -> Counts:
        """Single terms, unpruned."""
        return Counts.of(self.encoded)

    @cached_property
    def weighted(self) -> Weighted:
        counts = self.terms if self.features == Features() else self.features.count(self.encoded)
        return Weighted(counts, self.weighting, self.reference)

    @cached_property
    def lookup(self) -> TermLookup:
        return TermLookup(self.analyzer, self.terms, given_as_terms=self.given_as_terms)

    @cached_property
    def formulas(self) -> Formulas:
        return Formulas(self.terms)

    @cached_property
    def counts_of(self) -> dict[str, Counts]:
        """Keywords and entities, once they have been counted: finding them is slow."""
        return {}

    @property
    def words(self) -> Words:
        """Only the documents that were added since the last call are analysed."""
        known = self.known_words
        if known is None or len(known) < len(self.documents):
            if self.given_as_terms:
                known = Words.of_terms(self.encoded)
            else:
                rows = range(len(known or ()), len(self.documents))
                added = Words.of_texts(self.analyzer, self.contents(rows))
                known = Words.joined([known, added]) if known else added
        self.known_words = known
        return known

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.words, self.analyzer, given_as_terms=self.given_as_terms)

    @cached_property
    def ranker(self) -> DocumentRanker:
        return DocumentRanker(self.finder)

    def spans(self, rows: Indices) -> tuple[Ints, Ints]:
        """Where each of the `words` of some documents starts and ends in its `contents`."""
        if self.given_as_terms:
            return spans_of_terms(select_documents(self.encoded, rows))
        return spans(self.analyzer, self.contents(rows.tolist()))

    def select(self, rows: Indices) -> "Collection":
        """Of rows in ascending order."""
        part = copy(self)
        part._forget()
        part.documents, part.origin = self.documents.select(rows.tolist()), None
        part.batches = [select_documents(self.encoded, rows)]
        if self.known_words is not None:
            part.known_words = self.known_words.select(rows[rows < len(self.known_words)])
        return part

    def numbered(self) -> "Collection":
        """The same, with row numbers for ids."""
        twin = copy(self)
        fields = self.documents.fields | {"id": list(range(len(self.documents)))}
        twin.documents = Documents(self.documents.texts, fields)
        return twin

    def contents(self, rows: Sequence[int]) -> list[str]:
        """The texts that the terms came from."""
        if self.given_as_terms:
            return [self.documents.texts[row] for row in rows]
        return self.documents.contents(rows)
