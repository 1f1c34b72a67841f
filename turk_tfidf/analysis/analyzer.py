"""Text to terms: the one pipeline that every interface calls."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Literal, TypeVar

from ..errors import InputError
from ..morphology import tables, tags
from ..morphology.choice import Choice
from ..morphology.features import features_of
from ..morphology.reading import Gloss, Reading
from ..morphology.rules import Morphology
from ..text import cleaning
from . import results
from .cache import WordCache
from .locks import ForkSafe
from .options import PlainSettings, Settings, checked_pos, checked_stopwords, copied
from .overrides import Overrides
from .pipeline import Pipeline
from .stopwords import built_in, stopped_lemmas
from .terms import TermOptions
from .texts import checked_text, checked_texts
from .token import Token
from .wordlists import OverrideList, WordList, read_lines, read_overrides, read_words

# NumPy loads only for many texts, as it would triple the time that a first call takes.
if TYPE_CHECKING:
    from ..text.sentences import Sentence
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
        negation: a negated verb gives its negative infinitive (beğenmemek), and değil, yok and
            negated light verbs are no stopwords.
        numbers: numbers are terms, and number words no stopwords.
        emoji: emoji and emoticons are terms.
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
        negation: bool = False,
        numbers: bool = False,
        emoji: bool = False,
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
        if negation:
            self._settings["negation"] = True
        if numbers:
            self._settings["numbers"] = True
        if emoji:
            self._settings["emoji"] = True
        self._users_stems = None
        if any(entries):
            from ..morphology.compiler.grammar import users_stems  # slow, as it imports zeyrek

            self._users_stems = users_stems(entries, source, tables.shipped("lexicon"))
        self._guard = ForkSafe()
        self._pipeline: Pipeline | None = None

    def tokens(self, text: str) -> list[Token]:
        """The words of a text, stopwords too."""
        return self.with_pipeline(lambda p, text: results.tokens(p, text, self), checked_text(text))

    def lemmatize(self, text: str) -> list[str]:
        """The lemma of each word, stopwords too."""
        return self.with_pipeline(results.lemmas, checked_text(text))

    def terms(self, text: str) -> list[str]:
        """The lemma of each word that is no stopword."""
        return self.with_pipeline(results.terms, text if type(text) is str else checked_text(text))

    def readings(self, text: str) -> list[tuple[Token, list[Gloss]]]:
        """Each word with the readings that were weighed, the winner first."""
        return self.with_pipeline(
            lambda p, text: results.readings(p, text, self), checked_text(text)
        )

    def word_readings(self, word: str) -> list[Reading]:
        """The readings of a word on its own, the likeliest first."""
        return self.with_pipeline(lambda pipeline, word: self._read(pipeline.cache, word), word)

    def word_features(self, word: str, rank: int) -> Mapping[str, str]:
        """Of one of `word_readings`."""
        return _features(self, word, rank)

    def encode(self, texts: Iterable[str]) -> "EncodedTerms":
        """The terms of many documents, as numbers."""
        from .encoded import EncodedTerms

        def encode(pipeline: Pipeline, texts: list[str]) -> EncodedTerms:
            return EncodedTerms.from_buffers(
                *results.encoded(pipeline, texts), pipeline.cache.lemmas
            )

        return self.with_pipeline(encode, checked_texts(texts))

    def annotate(self, texts: Iterable[str]) -> "Annotation":
        """Every token of many documents, with its place, lemma and tag."""
        from .annotation import Annotation

        def annotate(pipeline: Pipeline, texts: list[str]) -> Annotation:
            cache = pipeline.cache
            return Annotation.from_rows(
                *results.annotated(pipeline, texts), cache.texts(), cache.lemmas
            )

        return self.with_pipeline(annotate, checked_texts(texts))

    def settings(self) -> PlainSettings:
        """The options as plain JSON, with the files' contents: `Analyzer(**settings)` is equal."""
        return copied(self._settings)

    def changed(self, **options: object) -> "Analyzer":
        """One with these options in the place of its own."""
        settings = self.settings()
        settings.update(options)
        return _shared(Analyzer(**settings))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analyzer) and self._settings == other._settings

    def __hash__(self) -> int:
        return hash(self._settings["lemmas"])

    def __reduce__(self) -> tuple[Callable[[Settings], "Analyzer"], tuple[Settings]]:
        return _from_settings, (self._settings,)

    def __repr__(self) -> str:
        defaults = dict(default_analyzer()._settings)
        changed = (f"{k}={v!r}" for k, v in self._settings.items() if v != defaults.get(k))
        return f"Analyzer({', '.join(changed)})"

    def with_pipeline(self, step: Callable[[Pipeline, Given], Result], given: Given) -> Result:
        """For the package's own loops over tokens: `step` has the pipeline to itself."""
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
        overrides = None
        if given["protected"] or given["overrides"]:
            overrides = Overrides(given["protected"], given["overrides"])
        options = TermOptions(
            lemmas=given["lemmas"],
            lower_case=given["casefold"],
            web=given["clean"],
            negation="negation" in given,
            numbers="numbers" in given,
            emoji="emoji" in given,
        )
        # The frequent words were read without the user's.
        frequent = None if overrides or self._users_stems else tables.shipped("words")
        morphology = Morphology(lexicon, self._users_stems)
        cache = WordCache(morphology, frequent, overrides, web=given["clean"])
        listed = given["stopwords"] if isinstance(given["stopwords"], list) else []
        ours = built_in(negation=options.negation, numbers=options.numbers)
        stopped = stopped_lemmas(
            ours if given["stopwords"] == "turkish" else {},
            [*listed, *given["add_stopwords"]],
            [*given["remove_stopwords"], *given["protected"]],
            partial(self._read, cache),
        )
        wanted = given["pos"] or tags.POS_NAMES
        return Pipeline(cache, Choice(lexicon), options, stopped, wanted)

    def _read(self, cache: WordCache, word: str) -> list[Reading]:
        return cache.read(" ".join(cleaning.clean(word, entities=self._settings["clean"]).split()))


@lru_cache(50_000)
def _features(analyzer: Analyzer, word: str, rank: int) -> Mapping[str, str]:
    return features_of(analyzer.word_readings(word)[rank])


@lru_cache(8)
def _shared(analyzer: Analyzer) -> Analyzer:
    """The first of equal analyzers, so that they share its warm cache."""
    return default_analyzer() if analyzer == default_analyzer() else analyzer


def _from_settings(settings: Settings) -> Analyzer:
    """Copies share one warm cache, as under scikit-learn's `clone`."""
    return _shared(Analyzer(**settings))


@cache
def default_analyzer() -> Analyzer:
    return Analyzer()


def checked_analyzer(analyzer: Analyzer | None) -> Analyzer:
    """None stands for the default."""
    if not isinstance(analyzer, Analyzer | None):
        raise InputError(f"analyzer={analyzer!r}: give a turk_tfidf.Analyzer.")
    return analyzer or default_analyzer()


def tokens(text: str) -> list[Token]:
    """The words of a text with their offsets, lemmas and parts of speech."""
    return default_analyzer().tokens(text)


def lemmatize(text: str) -> list[str]:
    """The lemma of each word: "Bu kitabı okudum" gives ["bu", "kitap", "okumak"]."""
    return default_analyzer().lemmatize(text)


def terms(text: str) -> list[str]:
    """The lemmas without the stopwords: "Şadi'nin bu kitabı" gives ["şadi", "kitap"]."""
    return default_analyzer().terms(text)


def sentences(text: str) -> "list[Sentence]":
    """The sentences of a text, with their offsets."""
    from ..text.sentences import split_sentences

    return split_sentences(checked_text(text))
