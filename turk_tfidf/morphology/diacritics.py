"""Turkish letters that were typed as plain ones (guzel), or ı for i (geldı).

Writers lose them by kind: many lack ı, ş and ğ but keep ç, ö and ü, which western keyboards have.
All prices are log probabilities.
"""

from math import log

from . import layout, reading, tags
from .layout import Bits
from .reading import Reading
from .word import Word

_DOT_FOR_NONE: float = -1.5  # more, for reading ı as i
_WORTH_WEIGHING: float = -2.0  # beside the reading as typed
_SURE_IN_A_NAME: float = 6.0  # ahead of the word as an unknown name

_NEVER: float = -100.0  # with no sign of the habit, tık is not tik
_FROM_A_CAREFUL_WRITER: float = -10.0
_BESIDE_OTHER_LETTERS: float = -4.5
_IN_PLAIN_LETTERS: float = -2.5


def kinds_in(text: str) -> int:
    """The kinds of letters that a word shows its writer to have."""
    kinds: int = 0
    for letter in text:
        if letter in "ışğŞĞİ":
            kinds |= layout.TURKISH_ONLY
        elif letter in "çöüÇÖÜ":
            kinds |= layout.WESTERN
        elif letter == "i":
            kinds |= layout.DOTTED_I
    return kinds


def kinds_changed(written: Word, candidate: Reading) -> int:
    """The kinds of letters that a reading puts back."""
    letters = written.letters
    changed: Bits = (candidate.diacritics ^ letters.diacritics) & ~letters.capital_i
    kinds: int = 0
    place: Bits = 1
    for letter in letters.text if changed else "":
        if changed & place:
            is_western: bool = letter in "cou"
            kind: int = layout.WESTERN if is_western else layout.TURKISH_ONLY
            kinds |= layout.DOTTED_I if letter == "ı" else kind
        place *= 2
    return kinds


def as_meant(written: Word, readings: list[Reading]) -> Bits:
    """The word's diacritics. A capital I is Turkish if it then has a reading, and else foreign."""
    turkish = written.letters.diacritics | written.letters.capital_i
    for candidate in readings:
        if candidate.diacritics == turkish:
            return turkish
    return written.letters.diacritics


def as_typed(written: Word, readings: list[Reading]) -> list[Reading]:
    meant = as_meant(written, readings)
    return [candidate for candidate in readings if candidate.diacritics == meant]


def with_rival_repairs(
    written: Word, readings: list[Reading], typed: list[Reading]
) -> list[Reading]:
    """A word reads as typed, but its document may yet show that letters are lost: urun is ürün."""
    if len(typed) == len(readings):
        return typed
    least = reading.best_score(typed) + _WORTH_WEIGHING
    shown = kinds_in(written.letters.text)
    kept: list[Reading] = typed.copy()
    for candidate in readings:
        if candidate.score > least:
            candidate.repairs = kinds_changed(written, candidate)
            # Who has ü in this very word has ö too.
            if candidate.repairs and not candidate.repairs & shown:
                candidate.needs_document = True
                kept.append(candidate)
    return kept


def price_repairs(written: Word, readings: list[Reading]) -> None:
    """A word has no reading as typed, so letters are lost, unless it is an unknown word."""
    for candidate in readings:
        candidate.repairs = kinds_changed(written, candidate)
        candidate.score += -2.5 if written.casing == tags.CAPITALIZED else -1.5
        if candidate.repairs & layout.DOTTED_I:
            candidate.score += _DOT_FOR_NONE


def spare_name(readings: list[Reading], name: Reading) -> None:
    """Mac is maç only where other words have lost letters too. Erdogan is Erdoğan anywhere."""
    if reading.best_score(readings) < name.score + _SURE_IN_A_NAME:
        for candidate in readings:
            candidate.needs_document = candidate.repairs != 0 and not candidate.is_guessed


def price_in_document(
    kind: int, shown: int, lost: int, others_shown: int, others_lost: int
) -> float:
    """Of putting back one kind of letters, by how many words show it or have surely lost it."""
    evidence = lost + (0.0 if kind == layout.DOTTED_I else others_lost / 2)
    if evidence:
        return 1.5 * log(evidence / (evidence + shown))
    if kind == layout.DOTTED_I:
        return _NEVER
    if shown:
        return _FROM_A_CAREFUL_WRITER
    # A short text may lack them by chance.
    return _BESIDE_OTHER_LETTERS if others_shown else _IN_PLAIN_LETTERS
