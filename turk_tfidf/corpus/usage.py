"""How a word or phrase is used: its written forms, and its concordance."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

import numpy as np

from ..errors import InputError
from ..scoring.ragged import Ints
from ..text.markup import blank_markup
from . import passages
from .collection import Collection
from .finder import Finder, Uses
from .frames import frame, strings

if TYPE_CHECKING:
    from pandas import DataFrame

_QUOTES = '"“”«» '


def uses_of(corpus: Collection, phrase: str) -> Uses:
    """With its stopwords, numbers and negation."""
    if not isinstance(phrase, str):
        raise InputError(f"{phrase!r} is not a word. Give the word as a str.")
    words = corpus.finder.read(phrase.strip(_QUOTES))
    if not words:
        raise InputError(f"{phrase!r} has no word or number. Give a word or a phrase.")
    return corpus.finder.counted_uses(words)


def written_forms(finder: Finder, places: Ints, size: int) -> list[tuple[str, int]]:
    """The spellings of the phrases at these places, with counts, the most frequent first."""
    entries = finder.ids[places[:, None] + np.arange(size)]
    forms: Counter[str] = Counter()
    for words, count in Counter(map(tuple, entries.tolist())).items():
        forms[" ".join(finder.entries.written[entry] for entry in words)] += count
    return _commonest(forms)


def _commonest(forms: Counter[str]) -> list[tuple[str, int]]:
    return sorted(forms.items(), key=lambda item: (-item[1], item[0]))


def forms(corpus: Collection, phrase: str) -> "DataFrame":
    found = dict(written_forms(corpus.finder, *uses_of(corpus, phrase)))
    return frame({"form": strings([*found]), "count": np.array([*found.values()], np.int64)})


def forms_of_terms(corpus: Collection, top: int) -> dict[str, list[str]]:
    """The commonest spellings of each of the corpus's terms."""
    entries = corpus.words.entries()
    counts = np.bincount(corpus.words.tokens.ids, minlength=len(entries.terms)).tolist()
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries.is_term.nonzero()[0].tolist():
        found[entries.terms[entry]][entries.written[entry]] += counts[entry]
    return {term: [form for form, _ in _commonest(forms)[:top]] for term, forms in found.items()}


def concordance(corpus: Collection, phrase: str, width: int, top: int | None) -> "DataFrame":
    finder, (places, size) = corpus.finder, uses_of(corpus, phrase)
    places = places[:top]
    rows = finder.rows(places)
    having, number = np.unique(rows, return_inverse=True)
    lengths = finder.offsets[having + 1] - finder.offsets[having]
    at = places - finder.offsets[rows] + (lengths.cumsum() - lengths)[number]
    starts, ends = corpus.spans(having)
    start, end = starts[at].astype(np.int64), ends[at + size - 1].astype(np.int64)
    contents = corpus.contents(having.tolist())
    texts = [blank_markup(content) for content in contents]
    lines = [
        passages.line_around(texts[n], first, past, width)
        for n, first, past in np.stack([number, start, end], 1).tolist()
    ]
    # A title is analysed as the first line of its text.
    bodies = [len(corpus.documents.texts[row]) for row in having.tolist()]
    titles = (np.array([*map(len, contents)], np.int64) - np.array(bodies, np.int64))[number]
    in_title = start < titles
    shift = np.where(in_title, 0, titles)
    parts = {name: [line[n] for line in lines] for n, name in enumerate(("left", "word", "right"))}
    return frame(
        {
            "id": corpus.documents.take("id", rows),
            **{name: strings(column) for name, column in parts.items()},
            "start": start - shift,
            "end": end - shift,
            "part": strings(["text", "title"], in_title.astype(np.intp)),
        }
    )
