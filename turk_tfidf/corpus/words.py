"""Every word of the documents in order, stopwords and numbers too, and the marks between them.

Terms are too coarse for phrases, concordances and collocations. This takes a second pass over the
texts, so it is made only when one of those, or a search, first asks for it.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis.analyzer import Analyzer
from ..analysis.annotation import Annotation
from ..analysis.encoded import EncodedTerms
from ..analysis.nonwords import NOT_A_WORD
from ..analysis.terms import digits_of, is_negated_verb
from ..analysis.texts import in_blocks
from ..morphology import tags
from ..scoring.counts import concatenate, renumber, select_documents
from ..scoring.ragged import Indices, Ints, items_of, owners
from ..text.cleaning import clean

Flags = NDArray[np.bool_]

# What stands before a word. Quotes, a hyphen and the end of a wrapped line count as a space.
SPACE, PAUSE, SENTENCE, DOCUMENT = range(4)
_SHORTEST_WRAPPED_LINE = 40
_LONGEST_ABBREVIATION = 2
_APART, _FLAGS = "\0", ("0", "1", "2", "3")


class QueryWord(NamedTuple):
    """A word of a query. `term` is what the analyzer makes of it, even if it is a stopword."""

    written: str
    term: str
    is_negated: bool = False
    is_term: bool = True
    follows_mark: bool = False


class Entries(NamedTuple):
    """The distinct words of a corpus, as columns with the meanings of `QueryWord`'s fields."""

    written: list[str]
    terms: list[str]
    is_negated: Flags
    is_term: Flags


@dataclass(frozen=True)
class Words:
    """`tokens` numbers each word by its entry, and `gaps` says what stands before it."""

    tokens: EncodedTerms
    gaps: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.tokens.offsets) - 1

    @classmethod
    def of_texts(cls, analyzer: Analyzer, texts: Sequence[str]) -> "Words":
        namer, numbers, gaps, sizes = _Namer(), [], [], [np.zeros(1, np.int64)]
        for block in in_blocks(texts):
            found = analyzer.annotate(block)
            kept = _kept(found)
            offsets = kept.searchsorted(found.offsets)
            numbers.append(namer.numbers(found, kept))
            gaps.append(_gaps(found, kept, offsets))
            sizes.append(np.diff(offsets))
        places, entries = renumber(namer.entries)
        ids = np.concatenate([places[some] for some in numbers])
        return cls(EncodedTerms(ids, np.concatenate(sizes).cumsum(), entries), np.concatenate(gaps))

    @classmethod
    def of_terms(cls, terms: EncodedTerms) -> "Words":
        """For documents that were given as terms."""
        names = [term.replace(_APART, " ") for term in terms.vocabulary]
        numbers, entries = renumber([_entry(name, name, False, True) for name in names])
        gaps = np.zeros(len(terms.ids), np.uint8)
        gaps[terms.offsets[:-1][np.diff(terms.offsets) > 0]] = DOCUMENT
        return cls(EncodedTerms(numbers[terms.ids], terms.offsets, entries), gaps)

    @classmethod
    def joined(cls, parts: Sequence["Words"]) -> "Words":
        return cls(concatenate([p.tokens for p in parts]), np.concatenate([p.gaps for p in parts]))

    def select(self, rows: Indices) -> "Words":
        gaps = self.gaps[items_of(self.tokens.offsets, rows)]
        return Words(select_documents(self.tokens, rows), gaps)

    def entries(self) -> Entries:
        vocabulary = self.tokens.vocabulary
        parts = _APART.join(vocabulary).split(_APART) if vocabulary else []
        flags = np.frombuffer("".join(parts[1::3]).encode(), np.uint8)
        return Entries(parts[2::3], parts[::3], flags & 1 != 0, flags & 2 != 0)


def are_entries(entries: list[str]) -> bool:
    parts = _APART.join(entries).split(_APART) if entries else []
    return len(parts) == 3 * len(entries) and set(parts[1::3]) <= set(_FLAGS)


def _entry(written: str, term: str, is_negated: bool, is_term: bool) -> str:
    """As one string, so that entries are joined, cut and saved as terms are."""
    return f"{term}{_APART}{_FLAGS[is_negated + 2 * is_term]}{_APART}{written}"


def words_of(analyzer: Analyzer, text: str) -> list[QueryWord]:
    """The words of a query, as `Words` would have them."""
    found, words, follows_mark = analyzer.annotate([text]), [], False
    columns = (found.form, found.lemma, found.tag, found.is_term)
    for form, lemma, tag, is_term in zip(*(column.tolist() for column in columns), strict=True):
        written, term = found.forms[form], found.lemmas[lemma]
        is_word = not term.startswith(NOT_A_WORD) or _stands_as_word(written, term)
        if is_word:
            words.append(
                QueryWord(*_named(written, term), is_negated_verb(tag), is_term, follows_mark)
            )
        follows_mark = not is_word
    return words


def spans(analyzer: Analyzer, texts: Sequence[str]) -> tuple[Ints, Ints]:
    """Where each word of the texts starts and ends in its own text."""
    starts, ends = [], []
    for block in in_blocks(texts):
        found = analyzer.annotate(block)
        kept = _kept(found)
        starts.append(found.start[kept])
        ends.append(found.end[kept])
    return np.concatenate(starts), np.concatenate(ends)


def spans_of_terms(terms: EncodedTerms) -> tuple[Ints, Ints]:
    """The text of a document that was given as terms is those, with spaces between."""
    widths = np.array([len(term) for term in terms.vocabulary], np.int64)[terms.ids]
    start = (widths + 1).cumsum() - widths - 1
    start -= start[terms.offsets[owners(terms.offsets)]]
    return start, start + widths


def _stands_as_word(written: str, lemma: str) -> bool:
    """Numbers, addresses, mentions, emoji and signs such as % and ₺ can be asked for too."""
    if lemma[1:] in ("0", "@"):
        return True
    return written[0] in "%&" or unicodedata.category(written[0]) in ("Sc", "So")


def _named(written: str, lemma: str) -> tuple[str, str]:
    """A token as a reader sees it, and its term."""
    if not written.replace("'", "").isalnum():
        written = (clean(written, entities=True) or written).replace(_APART, "")
    if lemma.startswith(NOT_A_WORD):
        return written, digits_of(written) if lemma[1:] == "0" else written.lower()
    return written, lemma.replace(_APART, "")


def _kept(found: Annotation) -> Indices:
    is_kept = found.is_word | found.is_term | (found.shape == tags.NUMBER_SHAPE)
    marks = (~is_kept).nonzero()[0]
    forms, first, inverse = np.unique(found.form[marks], return_index=True, return_inverse=True)
    pairs = zip(forms.tolist(), found.lemma[marks[first]].tolist(), strict=True)
    stands = [_stands_as_word(found.forms[form], found.lemmas[lemma]) for form, lemma in pairs]
    is_kept[marks] = np.array(stands, bool)[inverse]
    return np.flatnonzero(is_kept)


class _Namer:
    """Spells each entry out once, for as long as the analyzer keeps its numbers of forms."""

    def __init__(self) -> None:
        self.entries: list[str] = []
        self._forms: list[str] = []
        self._known: dict[int, int] = {}

    def numbers(self, found: Annotation, kept: Indices) -> Ints:
        from pandas import factorize

        if found.forms is not self._forms:
            self._forms, self._known = found.forms, {}
        is_negated = found.tag[kept] & (tags.NEGATIVE | tags.POS) == tags.NEGATIVE | tags.VERB
        flags = is_negated + 2 * found.is_term[kept]
        keys = found.form[kept].astype(np.int64) << 32 | found.lemma[kept] << 2 | flags
        places, distinct = factorize(keys)
        numbers = np.fromiter(map(self._known.get, distinct.tolist(), repeat(-1)), np.int32)
        new = np.flatnonzero(numbers < 0)
        numbers[new] = len(self.entries) + np.arange(len(new))
        self._known.update(zip(distinct[new].tolist(), numbers[new].tolist(), strict=True))
        for key in distinct[new].tolist():
            written, term = _named(found.forms[key >> 32], found.lemmas[(key & 0xFFFFFFFF) >> 2])
            self.entries.append(_entry(written, term, key & 1 != 0, key & 2 != 0))
        return np.asarray(numbers[places])


def _gaps(found: Annotation, kept: Indices, offsets: Ints) -> NDArray[np.uint8]:
    """Before each kept token, the strongest of the marks since the one before."""
    if not len(kept):
        return np.zeros(0, np.uint8)
    strength = np.full(len(found.lemma), PAUSE, np.uint8)
    numbers = {found.lemmas[n]: n for n in np.unique(found.lemma[~found.is_word]).tolist()}

    def marks(first: str) -> Indices:
        return np.flatnonzero(found.lemma == numbers.get(NOT_A_WORD + first, -1))

    strength[marks('"')] = SPACE
    strength[marks("!")] = SENTENCE
    at = marks("-")
    is_tight = (found.end[at - 1] == found.start[at]) & (found.end[at] == found.start[at + 1])
    strength[at[is_tight]] = SPACE
    # Neither 15. madde nor M. Kemal ends a sentence.
    at = marks(".")
    is_short = found.end[at - 1] - found.start[at - 1] <= _LONGEST_ABBREVIATION
    strength[at[~is_short & (found.shape[at + 1] != tags.LOWER)]] = SENTENCE
    # A document's first line may be its title. The line end before it is the last document's.
    at = marks("\n")
    is_first = np.isin(np.concatenate([[-1], at[:-1]]) + 1, found.offsets)
    is_wrapped = ~is_first & (np.diff(found.start[at], prepend=0) >= _SHORTEST_WRAPPED_LINE)
    strength[at] = np.where(is_wrapped, SPACE, SENTENCE)

    strength[kept] = SPACE
    firsts = np.concatenate([[0], kept[:-1] + 1])
    gaps: NDArray[np.uint8] = np.maximum.reduceat(strength[: kept[-1] + 1], firsts)
    gaps[offsets[:-1][np.diff(offsets) > 0]] = DOCUMENT
    return gaps
