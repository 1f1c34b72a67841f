"""What `training/` learns, as the package keeps it."""

import json
import lzma
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...data import LEMMAS
from .. import tags
from ..layout import WEIGHT_BITS


@dataclass
class Weights:
    """All scores are log probabilities."""

    roots: dict[str, Sequence[float]] = field(default_factory=dict)  # by `root_name` and casing
    suffixes: dict[str, float] = field(default_factory=dict)  # by an arc's label
    letters: dict[str, float] = field(default_factory=dict)
    # For a lemma ("yüz NUM"), a tag ("132"), and a lemma in one word ("yüzü>yüz NOUN").
    biases: dict[str, float] = field(default_factory=dict)
    found_words: list[str] = field(default_factory=list)  # dictionary lines
    common_words: dict[str, float] = field(default_factory=dict)  # as written, in lower case
    # A signed byte for each slot of the choice in context.
    context: bytes = field(default_factory=lambda: bytes(1 << WEIGHT_BITS))

    @classmethod
    def load(cls, folder: Path = LEMMAS) -> "Weights":
        named = json.loads(lzma.decompress((folder / "weights.json.xz").read_bytes()))
        return cls(**named, context=lzma.decompress((folder / "context.xz").read_bytes()))

    def save(self, folder: Path = LEMMAS) -> None:
        named = {name: value for name, value in vars(self).items() if name != "context"}
        text = json.dumps(named, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        (folder / "weights.json.xz").write_bytes(lzma.compress(text.encode()))
        (folder / "context.xz").write_bytes(lzma.compress(self.context))


def root_name(lemma: str, pos: int) -> str:
    return f"{lemma} {tags.POS_NAMES[pos]}"
