"""The documents that a query's operators allow."""

import numpy as np

from ..finder import Finder, Uses, lacks_turkish_letters
from ..words import Flags, QueryWord
from .query import Join, Node, Not, Text, is_loose

_WORDS_OF_A_SENTENCE = 4


class Matcher:
    """For one query. It keeps what it has found, for snippets and for the reason of no result."""

    def __init__(self, finder: Finder, query: str, tree: Node) -> None:
        self._finder = finder
        loose = sum(map(is_loose, tree.parts)) if isinstance(tree, Join) else 0
        self._is_prose = loose >= (1 if query.rstrip().endswith("?") else _WORDS_OF_A_SENTENCE)
        # Phrases that no document has, and that were not insisted on.
        self.waived: dict[str, None] = {}
        self.lacks_turkish_letters = lacks_turkish_letters(query)
        self._words: dict[str, list[QueryWord]] = {}
        self.found: dict[Text, Uses] = {}

    def words(self, text: str) -> list[QueryWord]:
        if text not in self._words:
            self._words[text] = self._finder.read(text)
        return self._words[text]

    def allowed(self, query: Node) -> Flags | None:
        """None if the query has only loose words, so that ranking alone finds the documents."""
        if not isinstance(query, Join):
            return None
        parts = [part for part in query.parts if not self._only_ranks(part)]
        if not parts:
            return None
        return self._having(Join("list", tuple(parts)), is_wanted=True)

    def needs_a_word(self, query: Node) -> bool:
        """Whether nothing but its loose words say what a document must have."""
        parts = query.parts if isinstance(query, Join) else [query]
        positive = [part for part in parts if not isinstance(part, Not)]
        return bool(positive) and all(map(self._only_ranks, positive))

    def _only_ranks(self, node: Node) -> bool:
        """A question or a headline may quote words that no document has just so."""
        if isinstance(node, Text) and node.kind == "phrase":
            if self._is_prose and not len(self._uses(node, True).places):
                self.waived[node.text] = None
            return node.text in self.waived or not self.words(node.text)
        return is_loose(node)

    def _uses(self, node: Text, is_wanted: bool) -> Uses:
        if is_wanted and node in self.found:
            return self.found[node]
        loosely = is_wanted and node.kind != "phrase" and self.lacks_turkish_letters
        uses = self._finder.uses(self.words(node.text), loosely=loosely)
        if is_wanted:
            self.found[node] = uses
        return uses

    def _having(self, node: Node, is_wanted: bool) -> Flags:
        having = np.zeros(len(self._finder.offsets) - 1, bool)
        if isinstance(node, Text):
            having[self._finder.rows(self._uses(node, is_wanted).places)] = True
            return having
        if isinstance(node, Not):
            return ~self._having(node.part, not is_wanted)
        needed = list(node.parts)
        if node.kind == "OR":
            for part in needed:
                having |= self._having(part, is_wanted)
            return having
        if node.kind == "list":
            loose, needed = [*filter(is_loose, needed)], [p for p in needed if not is_loose(p)]
            if loose and all(isinstance(part, Not) for part in needed):
                needed.append(Join("OR", tuple(loose)))
        having[:] = bool(needed)
        for part in needed:
            having &= self._having(part, is_wanted)
        return having
