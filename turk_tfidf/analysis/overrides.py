"""The user's last word: protected words, and terms for written forms."""

from collections.abc import Iterable, Mapping

from ..morphology.reading import Reading
from ..text.casing import casefold_foreign, spellings
from ..text.cleaning import clean


class Overrides:
    def __init__(self, protected: Iterable[str], terms: Mapping[str, str]) -> None:
        # A protected word has no term here, as it is its own.
        self._terms = {form: "" for word in protected for form in spellings(clean(word))} | {
            form: " ".join(casefold_foreign(term).split())
            for word, term in terms.items()
            for form in spellings(clean(word))
        }

    def applied(self, word: str, base: str, readings: list[Reading]) -> list[Reading]:
        """If the word or its base is listed, its usual reading alone, with the user's term."""
        usual = readings[0]
        term = self._term_of(word, usual.lemma) or self._term_of(base, usual.lemma)
        if not term:
            return readings
        usual.name(term)
        usual.is_guessed, usual.repairs = False, 0
        return [usual]

    def has(self, word: str) -> bool:
        return self._term_of(word, "") is not None

    def _term_of(self, written: str, lemma: str) -> str | None:
        turkish, foreign = spellings(written)
        if turkish not in self._terms and foreign not in self._terms:
            return None
        own = foreign if lemma[:2] == foreign[:2] and "ı" not in lemma else turkish
        return self._terms.get(turkish) or self._terms.get(foreign) or own
