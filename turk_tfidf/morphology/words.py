"""From one written word to its likely readings, before any context."""

import re
from collections.abc import Mapping
from operator import itemgetter

from ..text.casing import casefold, casefold_foreign, without_circumflex, without_turkish_letters
from ..text.splitting import PERSIAN_LINKS
from . import tags
from .lexicon import Lexicon, Reading, stem_key
from .unknown import Guesser

# No Turkish word is longer, and the limit keeps the work on any string linear.
LONGEST_WORD = 80
MOST_READINGS = 6

# All of these are log probabilities.
_WORTH_KEEPING = 9.0  # how far behind the best a reading may be, for context to lift it
_DOUBTFUL = -13.0  # below this, a word may well be no dictionary word at all
_FAR_LIKELIER = -2.5  # the price of a repair, when the word also reads as typed
_REPAIR = (-1.5, -2.5, -1.0)  # and when it does not, against an unknown word of each shape
_CIRCUMFLEX_ADDED = -8.0  # to a word that the dictionary spells without one
_PLURAL_IN_A_NAME = -1.0
_LOOK_ALIKE = (-6.0, -1.0, -3.0)  # an unknown word of each shape that is spelled like a known one

_JOINT = re.compile(r"""[.!?]?['"”»)]+|\.(?=[a-zçğıöşü])""")
# Only a possessive is followed by this n: Bakanlığı'na, but Kadıköy'e and Ayvalı'ya.
_ONLY_AFTER_POSSESSIVE = re.compile("n(?:[ae]|[dc][ae]|[iu]$)")
_MAY_FOLLOW_POSSESSIVE = re.compile("n|y[dlms]|yken|d[iu]r")
_BY_SCORE = itemgetter(0)


def shape_of(word: str) -> int:
    if word[0].islower():
        return tags.LOWER
    return tags.UPPER if word.isupper() and len(word) > 1 else tags.CAPITALIZED


class WordReader:
    """`biases` correct the score of a lemma with its tag ("yüz NUM") or of a whole tag ("132")."""

    def __init__(self, lexicon: Lexicon, guesser: Guesser, biases: Mapping[str, float]) -> None:
        self.lexicon = lexicon
        self.guesser = guesser
        self.biases = biases

    def is_suffix(self, letters: str) -> bool:
        return len(letters) < LONGEST_WORD and bool(self.suffix_readings(letters))

    def is_headword(self, word: str) -> bool:
        """Whether a hyphenated word is a form of one dictionary word."""
        lower = casefold_foreign(word)
        typed = stem_key(lower.replace("-", ""))[:LONGEST_WORD]
        head = lower.partition("-")[0] + "-"
        return any(r.lemma.startswith(head) for r in self.lexicon.parse(typed, tags.LOWER))

    def suffix_readings(self, letters: str) -> list[Reading]:
        """What suffixes can mean after a name or a number, whatever its sound."""
        typed = without_turkish_letters(without_circumflex(casefold(letters)))
        if ordinal := re.match("[iu]?nc[iu]", typed):
            typed = typed[ordinal.end() :]
        elif _ONLY_AFTER_POSSESSIVE.match(typed):
            typed = ("u" if typed == "nu" else "i") + typed
        found: list[Reading] = []
        self.lexicon.inflect([self.guesser.loose], typed, 0, found)
        return found

    def split_suffixes(self, word: str) -> tuple[str, str]:
        """Şadi'nin is ("Şadi", "nin"), O'Neill'in ("O'Neill", "in") and Kur'an ("Kur'an", "")."""
        stem, hyphen, link = word.rpartition("-")
        if hyphen and link in PERSIAN_LINKS and len(stem) > 1:
            word = stem
        for joint in _JOINT.finditer(word):
            base, suffix = word[: joint.start()], _JOINT.sub("", word[joint.end() :][:LONGEST_WORD])
            is_inner = joint[0] == "'" and len(base) <= 3 and shape_of(base) != tags.UPPER
            if not is_inner or self.is_suffix(suffix):
                return base, suffix
        return word, ""

    def readings(self, word: str) -> list[Reading]:
        """The likely readings of a cleaned word. The first is its best when nothing is known."""
        found = self.candidates(word)
        if len(found) > 1:
            found = _shortlist(self._with_biases(found))
        return found

    def candidates(self, word: str) -> list[Reading]:
        """All readings of a cleaned word, in no order; there is always one."""
        base, suffix = (word, "") if word.isalpha() else self.split_suffixes(word)
        if base.count(".") > 1:
            base = base.replace(".", "")  # A.B.D. is ABD, but A.Ş. must not be aş
        shape = shape_of(base)
        if len(base) > LONGEST_WORD:
            return [Reading(0.0, casefold_foreign(base), tags.X | tags.GUESSED, base)]
        exact, repaired = self._parse(base, shape)
        if suffix:
            return self._before_suffix(base, suffix, shape, exact or repaired)
        if not exact:
            found = [_moved(reading, _REPAIR[shape]) for reading in repaired]
        else:
            found = exact
            best = max(map(_BY_SCORE, exact))
            found += [
                _moved(reading, _FAR_LIKELIER, tags.REPAIRED)
                for reading in repaired
                if reading.score + _FAR_LIKELIER > best
            ]
        if max(map(_BY_SCORE, found), default=-99.0) < _DOUBTFUL:
            unknown = without_circumflex(casefold_foreign(base))
            if exact:
                found.append(_moved(self.guesser.whole(unknown, shape), _LOOK_ALIKE[shape]))
            else:
                found += self.guesser.guesses(unknown, shape)
        return found

    def _parse(self, base: str, shape: int) -> tuple[list[Reading], list[Reading]]:
        """The readings as typed, and those that need Turkish letters put back."""
        written = base if base.islower() and "\u0307" not in base else casefold(base)
        lower = plain = without_circumflex(written)
        if not lower.isalpha():
            lower = lower.replace("-", "").replace("'", "")
        found = self.lexicon.parse(without_turkish_letters(lower), shape)
        if plain != written:
            found = [
                r if r.stem and r.stem.circumflex else _moved(r, _CIRCUMFLEX_ADDED) for r in found
            ]
        if lower.startswith("kar"):
            is_profit = written.startswith("kâr")
            found = [r for r in found if r.lemma.startswith("kâr") == is_profit] or found
        if lower != plain:
            # A name keeps the mark inside it: O'Connor is not Oconnor, nor F-16 F16.
            found = [r for r in found if r.tag & tags.POS != tags.PROPN or not r.lemma.isalnum()]
        exact = [reading for reading in found if reading.spelling == lower]
        if len(exact) == len(found):
            return exact, []
        # A capital I may be either letter.
        if "I" in base:
            lower = without_circumflex(casefold(base.replace("I", "i"))).replace("-", "")
            exact = exact or [reading for reading in found if reading.spelling == lower]
        if lower.isascii():
            return exact, [reading for reading in found if reading not in exact]
        if exact:
            return exact, []
        return [], [reading for reading in found if _lacks_only_marks(lower, reading.spelling)]

    def _before_suffix(
        self, base: str, suffix: str, shape: int, found: list[Reading]
    ) -> list[Reading]:
        """Before an apostrophe stands a whole name, or the last noun of one: Bakanlığı'na."""
        typed = without_turkish_letters(casefold(suffix))
        possessed = _MAY_FOLLOW_POSSESSIVE.match(typed)
        allowed = tags.PLURAL | (tags.THIRD_PERSON_POSSESSIVE if possessed else 0)
        kept = []
        for reading in found:
            tag = reading.tag
            if tag & tags.INFLECTION & ~allowed or tag & tags.POS == tags.VERB:
                continue
            if tag & tags.POSSESSIVE:
                # The n proves the possessive; otherwise a name that ends alike is as good.
                reading = _moved(reading, 3.0 if _ONLY_AFTER_POSSESSIVE.match(typed) else 0.0)
            elif tag & tags.PLURAL:
                reading = _moved(reading, _PLURAL_IN_A_NAME)
            kept.append(reading)
        if max(map(_BY_SCORE, kept), default=-99.0) < _DOUBTFUL:
            name = without_circumflex(casefold_foreign(base))
            kept.append(self.guesser.whole(name, shape or tags.CAPITALIZED))
        ending = max(self.suffix_readings(suffix), key=_BY_SCORE, default=None)
        if ending is None:
            return kept
        inflection = ending.tag & tags.INFLECTION & ~tags.POSSESSIVE
        last = ((suffix, ending.arcs[-2][1]),) if len(ending.arcs) > 1 else ()
        return [r._replace(tag=r.tag | inflection, arcs=r.arcs + last) for r in kept]

    def _with_biases(self, readings: list[Reading]) -> list[Reading]:
        bias = self.biases.get
        return [
            _moved(reading, sum(bias(name, 0.0) for name in bias_names(reading)))
            for reading in readings
        ]


def bias_names(reading: Reading) -> tuple[str, ...]:
    lexeme = f"{reading.lemma} {reading.tag & tags.POS}"
    return lexeme, f"{reading.tag & ~tags.REPAIRED}", f"{reading.spelling}>{lexeme}"


def _moved(reading: Reading, by: float, flag: int = 0) -> Reading:
    score, lemma, tag, spelling, stem, arcs = reading
    return Reading(score + by, lemma, tag | flag, spelling, stem, arcs)


def _lacks_only_marks(typed: str, spelling: str) -> bool:
    return all(
        letter == meant or letter.isascii() for letter, meant in zip(typed, spelling, strict=False)
    )


def _shortlist(readings: list[Reading]) -> list[Reading]:
    """The best few: at most two tags of a lemma, so that they leave room for other lemmas."""
    readings.sort(key=lambda reading: (reading.tag & tags.REPAIRED, -reading.score, reading.lemma))
    floor = readings[0].score - _WORTH_KEEPING
    kept: dict[tuple[str, int], Reading] = {}
    tags_of: dict[tuple[str, int], int] = {}
    for reading in readings:
        lexeme = reading.lemma, reading.tag & tags.POS
        if (
            reading.score > floor
            and tags_of.get(lexeme, 0) < 2
            and (reading.lemma, reading.tag) not in kept
        ):
            kept[reading.lemma, reading.tag] = reading
            tags_of[lexeme] = tags_of.get(lexeme, 0) + 1
    first, *others = kept.values()
    return [first, *sorted(others, key=_BY_SCORE, reverse=True)[: MOST_READINGS - 1]]
