"""The user's last word: dictionary entries that inflect, protected words, and overrides."""

from collections.abc import Iterable, Mapping

from ..text.casing import casefold, casefold_foreign, without_circumflex, without_turkish_letters
from ..text.cleaning import clean
from . import shipped, tags
from .lexicon import Reading
from .words import WordReader


def spellings(word: str) -> tuple[str, str]:
    """Both lower cases of a word, as its I may be Turkish or foreign."""
    return casefold(word), casefold_foreign(word)


def _outline(text: str) -> str:
    """Equal for all spellings that can share a reading."""
    return (
        without_turkish_letters(without_circumflex(casefold(text)))
        .replace("-", "")
        .replace("'", "")
    )


class CustomReader:
    """The shipped reader with a user's words on top."""

    def __init__(
        self,
        dictionary: list[str],
        source: str,
        protected: Iterable[str],
        overrides: Mapping[str, str],
    ) -> None:
        self.reader = shipped.word_reader()
        self._terms = {form: None for word in protected for form in spellings(clean(word))} | {
            form: casefold_foreign(term) if "I" in term and term.isascii() else casefold(term)
            for word, term in overrides.items()
            for form in spellings(clean(word))
        }
        beginnings = list(self._terms)
        if any(dictionary):
            from .assembly import users_stems  # slow, as it imports zeyrek

            stems = users_stems(dictionary, source, self.reader.lexicon.automaton.starts)
            beginnings += [stem.surface for stem in stems]
            lexicon = self.reader.lexicon.extended(stems)
            self.reader = WordReader(lexicon, self.reader.guesser, self.reader.biases)
        self._beginnings = frozenset(map(_outline, beginnings))

    def readings(self, word: str) -> list[Reading]:
        readings = self.reader.readings(word)
        if self._terms:
            for written in (word, self.reader.split_suffixes(word)[0]):
                if any(form in self._terms for form in spellings(written)):
                    term = self._terms.get(casefold(written)) or self._terms.get(
                        casefold_foreign(written)
                    )
                    tag = readings[0].tag & ~(tags.GUESSED | tags.REPAIRED)
                    return [
                        Reading(0.0, term or self._own_lower_case(written, readings), tag, word)
                    ]
        return readings

    @staticmethod
    def _own_lower_case(written: str, readings: list[Reading]) -> str:
        turkish, foreign = spellings(written)
        return turkish if readings[0].spelling == turkish else foreign

    def affected(self, forms: list[str]) -> list[str]:
        """Those of `forms` that the user's words may read otherwise than the shipped tables do."""
        if not self._beginnings:
            return []
        lengths = set(map(len, self._beginnings))
        outlines = _outline("\0".join(forms)).split("\0")
        return [
            form
            for form, outline in zip(forms, outlines, strict=True)
            if not self._beginnings.isdisjoint([outline[:length] for length in lengths])
        ]
