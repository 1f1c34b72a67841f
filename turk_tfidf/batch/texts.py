"""Texts that a Python caller already has, as the input of a run."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..files.documents import ReadOptions
from ..files.pieces import Piece, in_pieces
from ..files.records.layout import Layout
from ..files.sources import PathLike


@dataclass(frozen=True)
class _Spool:
    path: Path

    def __iter__(self) -> Iterator[object]:
        with self.path.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)


class Texts:
    """Strings, or records with the keys that a JSON Lines file would have."""

    def __init__(self, texts: Iterable[object], options: ReadOptions) -> None:
        if isinstance(texts, str | bytes | Mapping) or hasattr(texts, "columns"):
            raise InputError(
                f"texts= takes one item for each document, not a {type(texts).__name__}. Put a "
                'single text in a list, and give a table as table.to_dict("records").'
            )
        self._texts, self._layout = texts, Layout("texts", "", None, options)
        self.position = 0

    def files(self, outputs: object) -> list[PathLike]:
        return []

    def allow_second_reading(self, folder: Path) -> None:
        """Keep what an iterator gives on disk, as it may be more than memory holds."""
        if isinstance(self._texts, Iterator):
            spool = _Spool(folder / "texts")
            with spool.path.open("wb") as file:
                file.writelines(pickle.dumps(_record(item)) for item in self._texts)
            self._texts = spool

    def pieces(self, step: int) -> Iterator[Piece]:
        self.position = 0
        items = self._layout.read(enumerate(map(_record, self._texts), 1))
        for piece in in_pieces(items, step):
            self.position += piece.size
            yield piece


def _record(item: object) -> object:
    if isinstance(item, Mapping):
        return {str(key): value for key, value in item.items()}
    missing = item is None or type(item).__name__ == "NAType" or (item != item) is True
    return "" if missing else item
