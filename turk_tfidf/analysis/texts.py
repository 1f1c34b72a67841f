"""Texts as callers hand them in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..errors import InputError

# Arrays for the tokens of this many characters stay in the processor's cache.
_BLOCK = 1_000_000


def checked_text(text: object, name: str = "The text") -> str:
    if not isinstance(text, str):
        raise InputError(f"{name} is {type(text).__name__}, not str. {_way_out(text)}")
    # Compiled code takes no subclass, such as NumPy's.
    return str.__str__(text)


def checked_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes):
        raise InputError("Expected many texts but got one. Pass it in a list: [text].")
    # A loop over these would give their names and not their texts.
    if isinstance(texts, Mapping):
        raise InputError("Expected texts but got a mapping. Pass its values: texts.values().")
    if hasattr(texts, "columns"):
        raise InputError('Expected texts but got a table. Pass one column: table["Metin"].')
    return [
        text if type(text) is str else checked_text(text, f"Text {number}")
        for number, text in enumerate(texts)
    ]


def _way_out(value: object) -> str:
    if isinstance(value, bytes):
        return "Decode bytes first."
    if isinstance(value, Iterable):
        return "For many texts, use Corpus, KeywordExtractor or, in pandas, Series.turkish."
    return 'Pass "" for a missing text, and str(value) for a number. In pandas, use Series.turkish.'


def in_blocks(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    first = size = 0
    for last, text in enumerate(texts):
        if size > _BLOCK:
            yield texts[first:last]
            first, size = last, 0
        size += len(text) + 1
    yield texts[first:]
