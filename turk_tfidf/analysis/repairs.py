"""What the repair of damaged text asks of the morphology, with the answers kept."""

from functools import lru_cache, partial

from ..morphology.filling import filled
from ..morphology.rules import Morphology
from ..text import damage


class Repairer:
    def __init__(self, morphology: Morphology) -> None:
        self.is_word = morphology.is_word
        self.is_hyphenated_word = morphology.is_hyphenated_word
        self.filled = lru_cache(100_000)(partial(filled, morphology))

    def repaired(self, text: str) -> str:
        return damage.repaired(text, self)
