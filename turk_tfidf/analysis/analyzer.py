"""Text to terms: the one pipeline that every interface calls."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from functools import cache, cached_property
from itertools import accumulate
from threading import RLock
from typing import Any, Literal, NamedTuple

import numpy as np

from ..errors import InputError
from ..morphology import compiled, tags
from ..morphology.chunks import ChunkTable
from ..morphology.custom import CustomReader
from ..morphology.forms import NUMBER_LOOK, RIVAL_TAGS, RIVAL_TERMS, FormTable
from ..morphology.readings import Reading
from ..morphology.shipped import context_weights, model_version
from ..text import cleaning
from ..text.stopwords import STAR, turkish_stopwords
from .annotation import Annotation
from .encoded import EncodedTerms
from .pipeline import Block, Pipeline
from .speller import Speller
from .stopping import stopped_lemmas
from .wordlists import Overrides, Words, read_lines, read_overrides, read_words

__all__ = ["Analyzer", "Token", "default_analyzer", "lemmatize", "model_version", "terms", "tokens"]

# The caches start again after learning this many bytes, so that memory stays flat on a stream.
_MOST_BYTES = 1_000_000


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
        (block,), _, names = self._run([text], RIVAL_TERMS)
        return [names[number] for number in block.lemma[block.look < NUMBER_LOOK].tolist()]

    def terms(self, text: str) -> list[str]:
        """The lemma of each word that is no stopword."""
        (block,), _, names = self._run([text], RIVAL_TERMS)
        return list(map(names.__getitem__, block.lemma.compress(block.is_term).tolist()))

    def readings(self, text: str) -> list[tuple[Token, list[Reading]]]:
        """Each word with the readings that were weighed, the winner first."""
        (block,), forms, _ = self._run([text], RIVAL_TAGS)
        ranks = (block.reading - forms.columns.first[block.form])[block.look < NUMBER_LOOK]
        tokens = self.tokens(text)
        lists = self.readings_of([token.text for token in tokens])
        return [
            (token, [found.pop(rank), *found])
            for token, found, rank in zip(tokens, lists, ranks.tolist(), strict=True)
        ]

    def word_readings(self, word: str) -> list[Reading]:
        return self.readings_of([word])[0]

    def readings_of(self, words: Sequence[str]) -> list[list[Reading]]:
        """The readings of each word on its own, the likeliest first."""
        plain = [
            " ".join(cleaning.clean(w, entities=self._settings["clean"]).split()) for w in words
        ]
        return self._words.reader.listed(plain, self._words.read(plain)) if plain else []

    def encode(self, texts: Iterable[str]) -> EncodedTerms:
        """The terms of many documents: the fast way."""
        blocks, _, names = self._run(texts, RIVAL_TERMS, Block.of_terms)
        totals = accumulate((len(block.lemma) for block in blocks), initial=0)
        ends = [block.ends + total for block, total in zip(blocks, totals, strict=False)]
        numbers = np.concatenate([block.lemma for block in blocks])
        return EncodedTerms.from_numbers(numbers, np.concatenate([[0], *ends]), names)

    def annotate(self, texts: Iterable[str]) -> Annotation:
        """Every token of many documents, with its place, lemma and tag."""
        blocks, forms, names = self._run(texts, RIVAL_TAGS, offsets=True)
        ends, form, _, lemma, tag, look, is_term, start, end = Block.joined(blocks)
        with self._lock:
            written = forms.texts
        offsets = np.concatenate([[0], ends])
        return Annotation(offsets, start, end, form, lemma, tag, look, is_term, written, names)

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
        self,
        texts: Iterable[str],
        rivalry: int,
        reduce: Callable[[Block], Block] = lambda block: block,
        *,
        offsets: bool = False,
    ) -> tuple[list[Block], FormTable, list[str]]:
        """The blocks, the table of their forms, and the names of their lemma numbers."""
        documents, given = checked_texts(texts), self._settings
        with self._lock:
            # An interrupt may leave the tables half grown, so they are kept only after a clean end.
            pipeline, self._pipeline = self._pipeline, None
            if pipeline is None or pipeline.chunks.bytes_learned > _MOST_BYTES:
                del pipeline  # first, so that memory never holds both
                pipeline = self._new_pipeline()
            rivalry = RIVAL_TAGS if self._tags_decide_terms else rivalry
            if given["lemmas"] and given["casefold"]:
                blocks = pipeline.run(documents, rivalry, reduce, offsets=offsets)
                names = pipeline.forms.lemmas
            else:
                blocks = pipeline.run(documents, rivalry, lambda block: block, offsets=offsets)
                speller = Speller(
                    pipeline.forms, given["lemmas"], given["casefold"], given["clean"]
                )
                blocks, names = [reduce(speller.respell(block)) for block in blocks], speller.names
            self._pipeline = pipeline
        return blocks, pipeline.forms, names

    def _new_pipeline(self) -> Pipeline:
        web, wanted = self._settings["clean"], self._settings["pos"] or tags.POS_NAMES
        shipped = compiled.load("chunks")
        chunks = ChunkTable(self._words, shipped, web=web)
        if self._words.beginnings:
            chunks.forget(self._words.affected(shipped.words("texts"), shipped.array("order")))
        unwanted = sum(1 << pos for pos, name in enumerate(tags.POS_NAMES) if name not in wanted)
        return Pipeline(chunks, context_weights(), self._stopped, unwanted, web=web)

    @cached_property
    def _words(self) -> CustomReader:
        given = self._settings
        return CustomReader(
            given["dictionary"], self._dictionary_name, given["protected"], given["overrides"]
        )

    @cached_property
    def _tags_decide_terms(self) -> bool:
        """For more words than the built-in stopwords with a star, which the forms know of."""
        given = self._settings
        listed = [*given["add_stopwords"], *(given["stopwords"] or ())]
        return given["pos"] is not None or any(word.endswith(STAR) for word in listed)

    @cached_property
    def _stopped(self) -> dict[str, int]:
        given = self._settings
        is_ours = given["stopwords"] == "turkish"
        return stopped_lemmas(
            turkish_stopwords() if is_ours else (),
            [*(() if is_ours else given["stopwords"] or ()), *given["add_stopwords"]],
            [*given["remove_stopwords"], *given["protected"]],
            self.readings_of,
        )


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
            raise InputError(f"Text {number} is {type(text).__name__}, not str. {_way_out(text)}")
    return documents


def _way_out(value: object) -> str:
    if isinstance(value, bytes):
        return "Decode bytes first."
    if isinstance(value, Iterable):
        return "For many texts, use Corpus, KeywordExtractor or, in pandas, Series.turkish."
    return 'Pass "" for a missing text, and str(value) for a number. In pandas, use Series.turkish.'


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
