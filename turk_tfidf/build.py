"""Derive the run-time tables from zeyrek and the learned weights. The package's build runs this."""

import hashlib
import lzma
import shutil

import numpy as np

from .morphology import compiled, shipped
from .morphology.assembly import LEMMA_DATA, Grammar, Weights, renamed_lemmas
from .morphology.choice import WEIGHT_BITS
from .morphology.forms import FormTable
from .morphology.lexicon import Stem, stem_key


def build() -> None:
    shutil.rmtree(compiled.COMPILED, ignore_errors=True)
    compiled.COMPILED.mkdir()
    _compile_morphology()
    with np.load(LEMMA_DATA / "context.npz") as learned:
        context = np.zeros(1 << WEIGHT_BITS, np.int8)
        context[learned["steps"].cumsum()] = learned["weights"]
    compiled.save_array("context", context)
    compiled.save_words("version", [_version()])
    _analyse_frequent_forms()


def _compile_morphology() -> None:
    weights = Weights.load()
    grammar = Grammar.compile()
    by_key: dict[str, list[Stem]] = {}
    for stem in grammar.stems(weights):
        by_key.setdefault(stem_key(stem.surface), []).append(stem)
    compiled.save_words("stem_keys", by_key)
    compiled.save_records("stems", [[], *by_key.values()])
    compiled.save_records("arcs", grammar.arcs)
    small = {"starts": grammar.starts, "patterns": grammar.patterns, "renamed": renamed_lemmas()}
    learned = {"suffixes": weights.suffixes, "letters": weights.letters, "biases": weights.biases}
    compiled.save_records("small_tables", [small | learned])


def _analyse_frequent_forms() -> None:
    reader = shipped.word_reader()
    table = FormTable(reader, reader.readings, web=True)
    forms = lzma.decompress((LEMMA_DATA / "forms.txt.xz").read_bytes()).decode().split("\n")
    for form in forms:
        table[form]
    table.save_as_frequent_forms()


def _version() -> str:
    """Follows the data and not the code, so that a change of comments leaves indexes valid."""
    digest = hashlib.sha256()
    for name in ("stems", "arcs", "small_tables", "context"):
        digest.update(compiled.load_array(name).tobytes())
    return digest.hexdigest()[:12]


if __name__ == "__main__":
    build()
