"""Derive the run-time tables from zeyrek and the learned weights."""

import lzma
from contextlib import suppress

from ..analysis.cache import WordCache
from ..data import BUILT, LEMMAS, table_path
from ..morphology.compiler.grammar import Grammar
from ..morphology.compiler.weights import Weights
from ..morphology.rules import Morphology
from ..morphology.tables import Tables


def build_lexicon() -> Tables:
    weights, grammar = Weights.load(), Grammar.compile()
    return grammar.tables(grammar.stems(weights), weights)


def read_frequent_words(lexicon: Tables) -> Tables:
    """Read them now, with the code that reads all other words at run time."""
    cache = WordCache(Morphology(lexicon))
    for word in lzma.decompress((LEMMAS / "frequent.xz").read_bytes()).decode().split():
        cache.form_of(word)
    return cache.as_tables()


def main() -> None:
    lexicon, words = table_path("lexicon"), table_path("words")
    if not lexicon.exists():
        print("Building the tables.", flush=True)
        build_lexicon().save(lexicon)
    if not words.exists():
        read_frequent_words(Tables.load(lexicon)).save(words)
    for old in set(BUILT.glob("*.bin")) - {lexicon, words}:
        with suppress(PermissionError):  # Windows, while a running program has it mapped
            old.unlink()


if __name__ == "__main__":
    main()
