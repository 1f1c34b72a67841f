"""Text to terms: the one pipeline that every interface calls."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, Literal, TypeVar

from ..morphology import tables, tags
from ..morphology.choice import Choice
from ..morphology.reading import Gloss, Reading
from ..morphology.rules import Morphology
from ..text import cleaning
from .cache import WordCache
from .locks import ForkSafe
from .options import PlainSettings, Settings, checked_pos, checked_stopwords, copied
from .overrides import Overrides
from .pipeline import Pipeline
from .spelling import spelled_term
from .stopwords import stopped_lemmas, turkish_stopwords
from .texts import checked_text, checked_texts
from .token import Token
from .wordlists import OverrideList, WordList, read_lines, read_overrides, read_words

# NumPy loads only for many texts, as it would triple the time that a first call takes.
if TYPE_CHECKING:
    from .annotation import Annotation
    from .encoded import EncodedTerms

Given = TypeVar("Given")
Result = TypeVar("Result")

# The cache starts again after learning this many characters, so memory stays flat on a stream.
_MOST_LEARNED = 3_000_000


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
        stopwords: Literal["turkish"] | WordList | None = "turkish",
        add_stopwords: WordList = (),
        remove_stopwords: WordList = (),
        lemmas: bool = True,
        casefold: bool = True,
        clean: bool = True,
        pos: Iterable[str] | None = None,
        dictionary: WordList = (),
        protected: WordList = (),
        overrides: OverrideList = (),
    ) -> None:
        source, entries = read_lines(dictionary, "dictionary")
        self._settings: Settings = {
            "stopwords": checked_stopwords(stopwords),
            "add_stopwords": read_words(add_stopwords, "add_stopwords"),
            "remove_stopwords": read_words(remove_stopwords, "remove_stopwords"),
            "lemmas": bool(lemmas),
            "casefold": bool(casefold),
            "clean": bool(clean),
            "pos": None if pos is None else checked_pos(pos),
            "dictionary": list(filter(None, entries)),
            "protected": read_words(protected, "protected"),
            "overrides": read_overrides(overrides),
        }
        self._users_stems = None
        if any(entries):
            from ..morphology.compiler.grammar import users_stems  # slow, as it imports zeyrek

            self._users_stems = users_stems(entries, source, tables.shipped("lexicon"))
        self._guard = ForkSafe()
        self._pipeline: Pipeline | None = None

    def tokens(self, text: str) -> list[Token]:
        """The words of a text, stopwords too."""
        return self._run(Pipeline.words, checked_text(text))

    def lemmatize(self, text: str) -> list[str]:
        """The lemma of each word, stopwords too."""
        return self._run(Pipeline.lemmatize, checked_text(text))

    def terms(self, text: str) -> list[str]:
        """The lemma of each word that is no stopword."""
        return self._run(Pipeline.terms, text if type(text) is str else checked_text(text))

    def readings(self, text: str) -> list[tuple[Token, list[Gloss]]]:
        """Each word with the readings that were weighed, the winner first."""
        return self._run(Pipeline.readings, checked_text(text))

    def word_readings(self, word: str) -> list[Reading]:
        """The readings of a word on its own, the likeliest first."""
        return self._run(lambda pipeline, word: self._read(pipeline.cache, word), word)

    def encode(self, texts: Iterable[str]) -> "EncodedTerms":
        """The terms of many documents, as numbers."""
        from .encoded import EncodedTerms

        def encode(pipeline: Pipeline, texts: list[str]) -> EncodedTerms:
            return EncodedTerms.from_buffers(*pipeline.encode(texts), pipeline.cache.lemmas)

        return self._run(encode, checked_texts(texts))

    def annotate(self, texts: Iterable[str]) -> "Annotation":
        """Every token of many documents, with its place, lemma and tag."""
        from .annotation import Annotation

        def annotate(pipeline: Pipeline, texts: list[str]) -> Annotation:
            cache = pipeline.cache
            return Annotation.from_rows(*pipeline.annotate(texts), cache.texts(), cache.lemmas)

        return self._run(annotate, checked_texts(texts))

    def settings(self) -> PlainSettings:
        """The options as plain JSON, with the files' contents: `Analyzer(**settings)` is equal."""
        return copied(self._settings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analyzer) and self._settings == other._settings

    def __hash__(self) -> int:
        return hash(self._settings["lemmas"])

    def __reduce__(self) -> tuple[Callable[[Settings], "Analyzer"], tuple[Settings]]:
        return _from_settings, (self._settings,)

    def __repr__(self) -> str:
        defaults = dict(default_analyzer()._settings)
        changed = (f"{k}={v!r}" for k, v in self._settings.items() if v != defaults[k])
        return f"Analyzer({', '.join(changed)})"

    def _run(self, step: Callable[[Pipeline, Given], Result], given: Given) -> Result:
        with self._guard.lock:
            # An interrupt or a fork may leave the cache half grown, so it is kept only after a
            # clean end.
            pipeline, self._pipeline = self._pipeline, None
            if pipeline is None or pipeline.cache.learned > _MOST_LEARNED:
                del pipeline  # first, so that memory never holds both
                pipeline = self._new_pipeline()
            result = step(pipeline, given)
            self._pipeline = pipeline
        return result

    def _new_pipeline(self) -> Pipeline:
        given, lexicon = self._settings, tables.shipped("lexicon")
        overrides = spell = None
        if given["protected"] or given["overrides"]:
            overrides = Overrides(given["protected"], given["overrides"])
        if not (given["lemmas"] and given["casefold"]):
            spell = partial(spelled_term, lemmas=given["lemmas"], lower_case=given["casefold"])
        # The frequent words were read without the user's.
        frequent = None if overrides or self._users_stems else tables.shipped("words")
        morphology = Morphology(lexicon, self._users_stems)
        cache = WordCache(morphology, frequent, overrides, web=given["clean"])
        listed = given["stopwords"] if isinstance(given["stopwords"], list) else []
        stopped = stopped_lemmas(
            turkish_stopwords() if given["stopwords"] == "turkish" else (),
            [*listed, *given["add_stopwords"]],
            [*given["remove_stopwords"], *given["protected"]],
            partial(self._read, cache),
        )
        wanted = given["pos"] or tags.POS_NAMES
        return Pipeline(cache, Choice(lexicon), stopped, wanted, spell, web=given["clean"])

    def _read(self, cache: WordCache, word: str) -> list[Reading]:
        return cache.read(" ".join(cleaning.clean(word, entities=self._settings["clean"]).split()))


def _from_settings(settings: Settings) -> Analyzer:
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
