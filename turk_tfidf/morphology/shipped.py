"""Load the compiled morphology. Nothing here imports zeyrek, or compiles or writes anything."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .automaton import Automaton
from .compiled import Records, load_array, load_words
from .lexicon import Lexicon, Stem
from .unknown import Guesser
from .words import WordReader


@cache
def _small_tables() -> dict[str, Any]:
    tables: dict[str, Any] = Records("small_tables")[0]
    return tables


@cache
def word_reader() -> WordReader:
    tables = _small_tables()
    automaton = Automaton(Records("arcs").__getitem__, tables["starts"], tables["suffixes"])
    keys = load_words("stem_keys")
    numbers = dict(zip(keys, range(1, len(keys) + 1), strict=True))
    lexicon = Lexicon(automaton, numbers, Records("stems").__getitem__, tables["renamed"])
    patterns = {name: Stem._make(row) for name, row in tables["patterns"].items()}
    return WordReader(lexicon, Guesser(lexicon, patterns, tables["letters"]), tables["biases"])


@cache
def context_weights() -> NDArray[np.int8]:
    return load_array("context")


@cache
def model_version() -> str:
    """A digest of the tables that decide a text's terms."""
    return load_words("version")[0]
