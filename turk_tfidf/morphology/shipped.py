"""Load the compiled morphology. Nothing here imports zeyrek, or compiles or writes anything."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from . import compiled
from .apostrophes import Suffixes
from .automaton import Automaton
from .biases import Biases
from .lexicon import Lexicon, Stems
from .unknown import Guesser
from .words import WordReader


@cache
def word_reader() -> WordReader:
    tables = compiled.load("words")
    lexicon = Lexicon(
        tables.table("arcs", Automaton),
        tables.table("stems", Stems),
        tables.words("lemmas"),
        tables.json("renamed"),
    )
    return WordReader(
        lexicon,
        Guesser(lexicon, tables.table("patterns", Stems), tables.array("letters")),
        Suffixes(tables.json("chains")),
        tables.table("biases", Biases),
        tables.json("hyphenated"),
        tables.words("arc_names"),
    )


def context_weights() -> NDArray[np.int8]:
    weights: NDArray[np.int8] = compiled.load("words").array("context")
    return weights


@cache
def model_version() -> str:
    """A digest of the tables that decide a text's terms."""
    return compiled.load("chunks").words("version")[0]
