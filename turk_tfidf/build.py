"""Derive the run-time tables from zeyrek and the learned weights. The package's build runs this."""

import hashlib
import lzma
import shutil

import numpy as np

from .morphology import compiled
from .morphology.assembly import LEMMA_DATA, Grammar, Weights
from .morphology.chunks import ChunkTable, encode
from .morphology.custom import outline
from .morphology.features import WEIGHT_BITS
from .morphology.readings import strings
from .morphology.words import WordReader
from .text.stopwords import turkish_stopwords

_CHUNKS_AT_ONCE = 50_000


def build() -> None:
    weights = Weights.load()
    grammar = Grammar.compile()
    reader = grammar.reader(grammar.stems(weights), weights)
    shutil.rmtree(compiled.COMPILED, ignore_errors=True)
    compiled.COMPILED.mkdir()
    _save_words(reader, grammar.starts)
    listed = lzma.decompress((LEMMA_DATA / "chunks.txt.xz").read_bytes())
    save_chunks(reader, listed.decode().split("\n"))


def _save_words(reader: WordReader, starts: dict[str, int]) -> None:
    with np.load(LEMMA_DATA / "context.npz") as learned:
        context = np.zeros(1 << WEIGHT_BITS, np.int8)
        context[learned["steps"].cumsum()] = learned["weights"]
    tables = {
        "arcs": reader.lexicon.automaton,
        "stems": reader.lexicon.stems,
        "lemmas": reader.lexicon.lemmas.tolist(),
        "renamed": reader.lexicon.renamed,
        "patterns": reader.guesser.patterns,
        "letters": reader.guesser.letter_scores,
        "chains": reader.suffixes.chains,
        "biases": reader.biases,
        "hyphenated": reader.hyphenated,
        "arc_names": reader.arc_names,
        "starts": starts,
        "context": context,
    }
    compiled.save("words", tables)


def save_chunks(reader: WordReader, listed: list[str]) -> None:
    """Read the frequent chunks now, with the code that reads all others at run time."""
    table = ChunkTable(reader, None, web=True)
    table.forms.numbers_of([word.rstrip("*") for word in turkish_stopwords()])
    chunks = ["", "\n", *listed]
    for start in range(0, len(chunks), _CHUNKS_AT_ONCE):
        text = " ".join([*chunks[start : start + _CHUNKS_AT_ONCE], ""])
        table.complete([table.spot([encode(text)])])
    forms = table.forms
    # The version follows the tables and not the code, so that a new comment leaves indexes valid.
    digest = hashlib.sha256((compiled.COMPILED / "words.bin").read_bytes())
    digest.update(" ".join(turkish_stopwords()).encode())
    tables = {
        "chunks": table.as_known(),
        "forms": forms.columns,
        "texts": forms.texts,
        "order": np.argsort(strings(list(map(outline, forms.texts))), kind="stable").astype(
            np.intc
        ),
        "lemmas": forms.lemmas,
        "version": [digest.hexdigest()[:12]],
    }
    compiled.save("chunks", tables)


if __name__ == "__main__":
    build()
