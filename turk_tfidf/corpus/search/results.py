"""A search from its query to its table, or to the reason why that is empty."""

import logging
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np

from ...errors import InputError, check_choice
from ...scoring.ragged import Indices, items_of
from .. import passages
from ..collection import Collection
from ..finder import Choices
from ..frames import frame, strings
from ..words import Flags, QueryWord
from .best import Ranking, Scope, best
from .matching import Matcher
from .query import Node, Text, is_loose, parse, wanted
from .ranking import Plan

if TYPE_CHECKING:
    from pandas import DataFrame

Method = Literal["bm25", "plain-bm25", "cosine"]


def search(
    corpus: Collection,
    query: str | Sequence[str],
    top: int,
    method: Method,
    *,
    where: Flags | None,
    snippets: bool,
    operators: bool,
) -> "DataFrame":
    check_choice("method", method, get_args(Method))
    asked = Search(corpus, query, operators=operators)
    rows, scores = asked.rank(top, method, where)
    columns: dict[str, Any] = {"score": scores}
    if snippets:
        columns["snippet"] = strings(asked.snippets(rows))
    table = frame(corpus.documents.describe(rows, columns))
    if not len(rows):
        table.attrs["reason"] = f"No document matches: {asked.why_nothing(method, where)}"
        logging.getLogger("turk_tfidf").warning(table.attrs["reason"])
    elif asked.waived:
        logging.getLogger("turk_tfidf").warning(
            f"No document has {_listed(asked.waived)} as a phrase, so its words count apart."
        )
    return table


class Search:
    def __init__(
        self, corpus: Collection, query: str | Sequence[str], *, operators: bool = True
    ) -> None:
        self._corpus, self._terms = corpus, None
        if isinstance(query, list | tuple) and all(isinstance(term, str) for term in query):
            self._terms, query, operators = list(query), " ".join(query), False
        if not isinstance(query, str):
            raise InputError(f"{query!r:.40} is no query. Give a str, or a list of terms.")
        self._query = query
        self._tree: Node = parse(query) if operators else Text(query)
        self._wanted = wanted(self._tree)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._corpus.finder, self._query, self._tree)

    @cached_property
    def _words(self) -> list[tuple[QueryWord, bool]]:
        """Each wanted word, and whether it finds documents. A stopword does only if it must."""
        if self._terms is not None:
            return [(QueryWord(term, term), True) for term in self._terms]
        texts: list[Text] = []
        for text in self._wanted:  # loose words are read together, as each is the other's context
            if texts and is_loose(text) and is_loose(texts[-1]) and text not in self._matcher.found:
                text = Text(f"{texts.pop().text} {text.text}")
            texts.append(text)
        found: list[tuple[QueryWord, bool]] = []
        for text in texts:
            words = self._matcher.words(text.text)
            finds = [
                word.is_term or word.term[0].isdigit() or word.term[0] == "@" for word in words
            ]
            if words and not any(finds) and not is_loose(text):
                # The longest is likely the rarest, and so the quickest to score.
                finds[max(range(len(words)), key=lambda at: len(words[at].term))] = True
            found += zip(words, finds, strict=True)
        return found

    @cached_property
    def plan(self) -> Plan:
        words, finds = [word for word, _ in self._words], [finds for _, finds in self._words]
        loosely = self._terms is None and self._matcher.lacks_turkish_letters
        return self._corpus.ranker.plan(words, finds, loosely=loosely)

    @property
    def waived(self) -> list[str]:
        return [] if is_loose(self._tree) else list(self._matcher.waived)

    def _scope(self, where: Flags | None) -> Scope:
        allowed = None if is_loose(self._tree) else self._matcher.allowed(self._tree)
        if allowed is None:
            return Scope(where)
        return Scope(
            allowed if where is None else allowed & where, self._matcher.needs_a_word(self._tree)
        )

    def rank(self, top: int, method: Method, where: Flags | None) -> Ranking:
        scope = self._scope(where)
        if method == "bm25":
            return self._corpus.ranker.rank(self.plan, top, scope)
        terms, formulas = self._terms, self._corpus.formulas
        if terms is None:
            terms = self._corpus.lookup.query(" ".join(text.text for text in self._wanted))
        return best((formulas.cosine if method == "cosine" else formulas.bm25)(terms), top, scope)

    def snippets(self, rows: Indices) -> list[str]:
        """A phrase is marked as a whole, and its words nowhere else."""
        finder = self._corpus.finder
        places = items_of(finder.offsets, rows)
        entries = finder.ids[places]
        phrases = {
            t: u for t, u in self._matcher.found.items() if not is_loose(t) and len(u.places)
        }
        quoted = {word.written for text in phrases for word in self._matcher.words(text.text)}
        # For each word, the size of the hit that starts there, and what it is a hit of.
        sizes, kinds = np.zeros((2, len(places)), np.intp)
        for kind, ((word, finds), sought) in enumerate(
            zip(self._words, self.plan.words, strict=True)
        ):
            if (finds or finder.is_negation(word)) and word.written not in quoted:
                senses = [
                    2 * lemma + polarity for lemma in sought.clue.lemmas for polarity in (0, 1)
                ]
                is_hit = finder.are_among(entries, Choices(senses, []))
                sizes[is_hit], kinds[is_hit] = 1, kind
        for kind, uses in enumerate(self._matcher.found.values(), len(self._words)):
            is_hit = np.isin(places, uses.places, kind="sort") & (sizes < uses.size)
            sizes[is_hit], kinds[is_hit] = uses.size, kind
        at = sizes.nonzero()[0]
        starts, ends = self._corpus.spans(rows)
        hits = np.stack([starts[at], ends[at + sizes[at] - 1], kinds[at]], 1).tolist()
        lengths = finder.offsets[rows + 1] - finder.offsets[rows]
        bounds = [0, *at.searchsorted(lengths.cumsum()).tolist()]
        texts = self._corpus.contents(rows.tolist())
        return [passages.snippet(t, hits[bounds[n] : bounds[n + 1]]) for n, t in enumerate(texts)]

    def why_nothing(self, method: Method, where: Flags | None) -> str:
        if not len(self._corpus.documents):
            return "the corpus is empty."
        if where is not None and len(self.rank(1, method, None).rows):
            return "the filter leaves out all that the query finds. Widen the filter."
        if not is_loose(self._tree):
            absent = [text for text, uses in self._matcher.found.items() if not len(uses.places)]
            if absent:
                quoted = any(text.kind == "phrase" for text in absent)
                way_out = " Without quotes, the words need not stand together." * quoted
                return f"none has {_listed([text.text for text in absent])}.{way_out}"
            if not self._matcher.needs_a_word(self._tree):
                return "none meets all of its conditions at once. Leave one out, or use OR."
        if method == "bm25":
            sought = [word.written for word, finds in self._words if finds]
            is_found = bool(self.plan.finding)
        else:
            text = " ".join(text.text for text in self._wanted)
            sought = self._terms or self._corpus.lookup.query(text)
            is_found = any(self._corpus.terms.column(term) is not None for term in sought)
        if is_found:
            return "each that has a word of the query also has one that it excludes."
        if sought:
            return f"none has {_listed(sought)}. Check the spelling."
        if not any(map(str.isalnum, self._query)):
            return "the query has no word."
        return "the query has only words that are no terms, such as stopwords. Put them in quotes."


def _listed(texts: list[str], most: int = 5) -> str:
    return " or ".join(f'"{text:.60}"' for text in texts[:most]) + " …" * (len(texts) > most)
