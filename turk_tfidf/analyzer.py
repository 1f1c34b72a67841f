"""Text to terms: the one pipeline that every interface calls."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import cache, cached_property
from threading import RLock
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .annotation import Annotation
from .encoded import EncodedTerms
from .errors import InputError
from .morphology import tags
from .morphology.custom import CustomReader, spellings
from .morphology.forms import CONTENT_POS, NUMBER_LOOK, RIVAL_TAGS, RIVAL_TERMS, FormTable
from .morphology.lexicon import Reading
from .morphology.shipped import context_weights, model_version
from .pipeline import Block, Pipeline, in_blocks
from .text import cleaning
from .text.casing import casefold as to_lower
from .text.casing import with_case_of, without_circumflex
from .wordlists import (
    ONLY_AS_FUNCTION_WORD,
    Overrides,
    Words,
    read_lines,
    read_overrides,
    read_words,
    turkish_stopwords,
)

__all__ = ["Analyzer", "Token", "default_analyzer", "lemmatize", "model_version", "terms", "tokens"]

# Loading the frequent forms takes as long as analysing this many letters without them.
_WORTH_LOADING = 20_000
# The caches start again after learning this many letters, so that memory stays flat on a stream.
_MOST_LETTERS = 3_000_000
_ANY_POS = 0xFFFF
_FUNCTION_POS = _ANY_POS - sum(1 << pos for pos in CONTENT_POS)


class Token(NamedTuple):
    """A word, at `text[start:end]`. `pos` is its Universal Dependencies tag.

    `is_stop` says that it gives no term: it is a stopword, or its part of speech is filtered out.
    """

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    is_stop: bool


class Analyzer:
    """Cleans, casefolds and lemmatizes Turkish text, and drops its stopwords.

    Lists of words are iterables, or a `Path` to a text file.

    Args:
        stopwords: "turkish", a list that replaces it, or None to keep every word.
        add_stopwords, remove_stopwords: changes to that list; any inflection names the word.
        lemmas: False keeps words as they are inflected. Stopwords still go in all inflections.
        casefold: False keeps capitals.
        clean: False reads HTML, entities, addresses and hashtags as ordinary text.
        pos: the parts of speech that give terms, such as ["NOUN", "PROPN"].
        dictionary: entries that inflect, such as "kripto", "tweetlemek" or "çevrimiçi [P:Adj]".
        protected: words that are their own terms, and never stopwords.
        overrides: the term for a written word, as a mapping or as lines of `form = term`.
    """

    def __init__(
        self,
        *,
        stopwords: Literal["turkish"] | Words | None = "turkish",
        add_stopwords: Words = (),
        remove_stopwords: Words = (),
        lemmas: bool = True,
        casefold: bool = True,
        clean: bool = True,
        pos: Iterable[str] | None = None,
        dictionary: Words = (),
        protected: Words = (),
        overrides: Overrides = (),
    ) -> None:
        is_named = stopwords is None or (isinstance(stopwords, str) and stopwords == "turkish")
        self._dictionary_name, entries = read_lines(dictionary, "dictionary")
        self._settings: dict[str, Any] = {
            "stopwords": stopwords if is_named else read_words(stopwords, "stopwords"),  # type: ignore[arg-type]
            "add_stopwords": read_words(add_stopwords, "add_stopwords"),
            "remove_stopwords": read_words(remove_stopwords, "remove_stopwords"),
            "lemmas": bool(lemmas),
            "casefold": bool(casefold),
            "clean": bool(clean),
            "pos": None if pos is None else _checked_pos(pos),
            "dictionary": entries,
            "protected": read_words(protected, "protected"),
            "overrides": read_overrides(overrides),
        }
        self._lock = RLock()
        self._pipeline: Pipeline | None = None
        if any(entries):
            self._words  # noqa: B018 - a bad entry should fail here, not at the first text
        self._settings["dictionary"] = list(filter(None, entries))

    def tokens(self, text: str) -> list[Token]:
        """The words of a text, stopwords too."""
        found = self.annotate([text])
        words = found.is_word
        columns = (found.start, found.end, found.lemma, found.tag & tags.POS, ~found.is_term)
        return [
            Token(text[start:end], start, end, found.lemmas[lemma], tags.POS_NAMES[pos], is_stop)
            for start, end, lemma, pos, is_stop in zip(
                *(c[words].tolist() for c in columns), strict=True
            )
        ]

    def lemmatize(self, text: str) -> list[str]:
        """The lemma of each word, stopwords too."""
        (block,), names = self._run([text], RIVAL_TERMS)
        return [names[number] for number in block.lemma[block.look < NUMBER_LOOK].tolist()]

    def terms(self, text: str) -> list[str]:
        """The lemma of each word that is no stopword."""
        (block,), names = self._run([text], RIVAL_TERMS)
        return [names[number] for number in block.lemma[block.is_term].tolist()]

    def readings(self, text: str) -> list[tuple[Token, list[Reading]]]:
        """Each word with the readings that were weighed, the winner first."""
        with self._lock:
            (block,), _ = self._run([text], RIVAL_TAGS)
            assert self._pipeline is not None
            ranks = block.reading - self._pipeline.table.columns().first[block.form]
        result = []
        for token, rank in zip(self.tokens(text), ranks[block.look < NUMBER_LOOK], strict=True):
            found = self.word_readings(token.text)
            result.append((token, [found.pop(rank), *found]))
        return result

    def word_readings(self, word: str) -> list[Reading]:
        """The readings of one token as written, the likeliest without context first."""
        return self._words.readings(cleaning.clean(word, entities=self._settings["clean"]))

    def encode(self, texts: Iterable[str]) -> EncodedTerms:
        """The terms of many documents: the fast way."""
        numbers, ends, total = [], [np.zeros(1, np.int64)], 0
        with self._working_on(texts) as (pipeline, documents):
            speller = _Speller(pipeline.table, self._settings)
            for some in in_blocks(documents):
                block = speller.respell(
                    pipeline.run(some, self._rivalry(RIVAL_TERMS), offsets=False)
                )
                places = block.is_term.nonzero()[0]
                numbers.append(block.lemma.take(places))
                ends.append(places.searchsorted(block.ends) + total)
                total += len(places)
            return EncodedTerms.from_numbers(
                np.concatenate(numbers), np.concatenate(ends), speller.names
            )

    def annotate(self, texts: Iterable[str]) -> Annotation:
        """Every token of many documents, with its place, lemma and tag."""
        with self._lock:
            blocks, names = self._run(texts, RIVAL_TAGS, offsets=True)
            assert self._pipeline is not None
            forms = self._pipeline.table.texts
        whole = Block.joined(blocks)
        return Annotation(
            np.concatenate([[0], whole.ends]),
            whole.start,
            whole.end,
            whole.form,
            whole.lemma,
            whole.tag,
            whole.look,
            whole.is_term,
            forms,
            names,
        )

    def settings(self) -> dict[str, Any]:
        """The options as plain JSON, with the files' contents: `Analyzer(**settings)` is equal."""
        return deepcopy(self._settings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analyzer) and self._settings == other._settings

    def __hash__(self) -> int:
        return hash(self._settings["lemmas"])

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_settings, (self._settings,)

    def __repr__(self) -> str:
        defaults = default_analyzer()._settings
        changed = (f"{k}={v!r}" for k, v in self._settings.items() if v != defaults[k])
        return f"Analyzer({', '.join(changed)})"

    def _run(
        self, texts: Iterable[str], rivalry: int, *, offsets: bool = False
    ) -> tuple[list[Block], list[str]]:
        with self._working_on(texts) as (pipeline, documents):
            speller = _Speller(pipeline.table, self._settings)
            return [
                speller.respell(pipeline.run(some, self._rivalry(rivalry), offsets=offsets))
                for some in in_blocks(documents)
            ], speller.names

    def _rivalry(self, needed: int) -> int:
        return needed if self._settings["pos"] is None else RIVAL_TAGS

    @contextmanager
    def _working_on(self, texts: Iterable[str]) -> Iterator[tuple[Pipeline, Sequence[str]]]:
        documents = checked_texts(texts)
        with self._lock:
            # An interrupt may leave the table half grown, so it is kept only after a clean end.
            pipeline, self._pipeline = self._pipeline, None
            learned = pipeline.table.letters_learned if pipeline else 0
            is_warm = pipeline is not None and pipeline.table.has_frequent_forms
            if learned > _MOST_LETTERS or (
                not is_warm and learned + sum(map(len, documents)) > _WORTH_LOADING
            ):
                pipeline = self._new_pipeline(frequent_forms=True)
            pipeline = pipeline or self._new_pipeline(frequent_forms=False)
            yield pipeline, documents
            self._pipeline = pipeline

    def _new_pipeline(self, *, frequent_forms: bool) -> Pipeline:
        web, wanted = self._settings["clean"], self._settings["pos"] or tags.POS_NAMES
        table = FormTable(self._words.reader, self._words.readings, web=web)
        if frequent_forms:
            self._words.reader.lexicon.automaton.endings.cache_clear()
            table.load_frequent_forms(self._words.affected)
        unwanted = sum(1 << pos for pos, name in enumerate(tags.POS_NAMES) if name not in wanted)
        return Pipeline(table, context_weights(), self._stopped, unwanted, web=web)

    @cached_property
    def _words(self) -> CustomReader:
        given = self._settings
        return CustomReader(
            given["dictionary"], self._dictionary_name, given["protected"], given["overrides"]
        )

    @cached_property
    def _stopped(self) -> dict[str, int]:
        """For each stopword's lemma, the parts of speech in which it is one."""
        given = self._settings
        is_ours = given["stopwords"] == "turkish"
        stopped: dict[str, int] = {}
        for words, lemmas in (
            (turkish_stopwords() if is_ours else (), lambda word: {word}),
            (
                [*(() if is_ours else given["stopwords"] or ()), *given["add_stopwords"]],
                self._lemmas_named,
            ),
        ):
            for word in words:
                where = _FUNCTION_POS if word.endswith(ONLY_AS_FUNCTION_WORD) else _ANY_POS
                for lemma in lemmas(word.removesuffix(ONLY_AS_FUNCTION_WORD)):
                    stopped[lemma] = stopped.get(lemma, 0) | where
        for word in (*given["remove_stopwords"], *given["protected"]):
            for lemma in self._lemmas_named(word):
                stopped.pop(lemma, None)
        return stopped

    def _lemmas_named(self, word: str) -> set[str]:
        """A listed word is itself if it is a lemma, and otherwise stands for its lemma too."""
        if not any(map(str.isalpha, word)):
            return set()
        lemmas = [reading.lemma for reading in self.word_readings(word)]
        written = set(spellings(word))
        return written & set(lemmas) or {*map(without_circumflex, written), lemmas[0]}


class _Speller:
    """Puts written words in the place of lemmas, when lemmas or casefolding are switched off."""

    def __init__(self, table: FormTable, settings: dict[str, Any]) -> None:
        self._table = table
        self._settings = settings
        self._is_needed = not (settings["lemmas"] and settings["casefold"])
        self._numbers: dict[str, int] = {}
        self.names = [] if self._is_needed else table.lemmas

    def respell(self, block: Block) -> Block:
        if not self._is_needed:
            return block
        _, first, inverse = np.unique(block.reading, return_index=True, return_inverse=True)
        distinct = zip(
            *(column[first].tolist() for column in (block.form, block.lemma, block.look)),
            strict=True,
        )
        numbers: NDArray[np.intc] = np.array([self._number(*each) for each in distinct], np.intc)
        return block._replace(lemma=numbers[inverse])

    def _number(self, form: int, lemma: int, look: int) -> int:
        name = self._table.lemmas[lemma]
        if look < NUMBER_LOOK:
            written = cleaning.clean(self._table.texts[form], entities=self._settings["clean"])
            if self._settings["lemmas"]:
                name = with_case_of(written, name)
            else:
                name = to_lower(written) if self._settings["casefold"] else written
        if name not in self._numbers:
            self._numbers[name] = len(self.names)
            self.names.append(name)
        return self._numbers[name]


def _checked_pos(names: Iterable[str]) -> list[str]:
    wanted = sorted({name.upper() for name in ([names] if isinstance(names, str) else names)})
    unknown = [name for name in wanted if name not in tags.POS_NAMES]
    if unknown or not wanted:
        problem = f"{unknown[0]!r} is no part of speech" if unknown else "the list is empty"
        raise InputError(f"pos: {problem}. Choose from {', '.join(tags.POS_NAMES[:-2])}.")
    return wanted


def checked_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes):
        raise InputError("Expected many texts but got one. Pass it in a list: [text].")
    documents = list(texts)
    for number, text in enumerate(documents):
        if not isinstance(text, str):
            raise InputError(
                f"Text {number} is {type(text).__name__} ({text!r:.40}), not str. "
                'Decode bytes first, and use "" for a missing text.'
            )
    return documents


def _from_settings(settings: dict[str, Any]) -> Analyzer:
    """Copies of the default analyzer share its warm caches, as under scikit-learn's `clone`."""
    return default_analyzer() if settings == default_analyzer()._settings else Analyzer(**settings)


@cache
def default_analyzer() -> Analyzer:
    return Analyzer()


def tokens(text: str) -> list[Token]:
    """The words of a text with their offsets, lemmas and parts of speech."""
    return default_analyzer().tokens(text)


def lemmatize(text: str) -> list[str]:
    """The lemma of each word: "Bu kitabı okudum" gives ["bu", "kitap", "okumak"]."""
    return default_analyzer().lemmatize(text)


def terms(text: str) -> list[str]:
    """The lemmas without the stopwords: "Şadi'nin bu kitabı" gives ["şadi", "kitap"]."""
    return default_analyzer().terms(text)
