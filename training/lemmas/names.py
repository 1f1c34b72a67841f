"""The names that the news attests, whether or not a dictionary has them."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.reading import Reading
from turk_tfidf.morphology.word import casing_of
from turk_tfidf.text.casing import (
    casefold,
    casefold_foreign,
    without_circumflex,
    without_turkish_letters,
)

from .model import Model, best_of, spells
from .texts import WordCounts


@dataclass
class Evidence:
    """How often some letters were written in each way that speaks for or against a name."""

    lower: int = 0
    capitalized: int = 0
    inside: int = 0
    suffixed: int = 0  # before an apostrophe
    unpossessed: int = 0  # before a suffix that no possessive takes: Sami'ye
    possessed: int = 0  # before one that only a possessive takes: Bakanlığı'na


def find_names(model: Model, counts: WordCounts, listed: set[str]) -> list[str]:
    """`model` knows the common words, and `listed` are the names in the dictionaries."""
    evidence = _gather(model, counts, listed)
    commonest: Counter[str] = Counter()
    for word, seen in evidence.items():
        plain = without_turkish_letters(word)
        commonest[plain] = max(commonest[plain], seen.lower + seen.capitalized)
    words = [
        word
        for word, seen in sorted(evidence.items(), key=lambda item: (len(item[0]), item[0]))
        # Erdogan is a misspelling, not a second name.
        if seen.capitalized
        and commonest[without_turkish_letters(word)] <= 8 * (seen.lower + seen.capitalized)
    ]
    total = counts.words.total()
    names: dict[str, int] = {}
    for word in words:
        seen, readings = evidence[word], model.candidates(word)
        parses = [
            r for r in readings if not r.is_guessed and spells(r, word) and r.pos != tags.PROPN
        ]
        if parses:
            possessed = [r for r in parses if _is_possessed(r) and r.case == tags.NOMINATIVE]
            parse = best_of(possessed if seen.possessed and possessed else parses)
            is_name = _outweighs_its_parse(seen, word, parse, total, word in listed)
            if parse.is_plural and parse.lemma in evidence:
                is_name &= evidence[parse.lemma].capitalized < seen.capitalized  # Araplar
        elif any(
            r.lemma != word
            and spells(r, word)
            and (names.get(r.lemma, 0) > 3 * seen.capitalized or (r.is_plural and not r.is_guessed))
            for r in readings
        ):
            # Türkiyenin is a name with a suffix, and so is Türkler'e.
            is_name = seen.suffixed >= 2 and not re.search("(l[ae]r[ıi]?|l[ıiuü])$", word)
        else:
            is_name = seen.suffixed >= 1 or seen.capitalized >= (1 if word in listed else 3)
            is_name &= seen.capitalized > seen.lower
        if is_name:
            names[word] = seen.capitalized
    return sorted(names)


def _gather(model: Model, counts: WordCounts, listed: set[str]) -> dict[str, Evidence]:
    in_small_letters = {casefold(w.partition("'")[0]) for w in counts.words if "I" not in w}
    evidence: dict[str, Evidence] = defaultdict(Evidence)
    for word, count in counts.words.items():
        written = model.morphology.word_of(word)
        base, ending = written.base, written.ending
        lower = without_circumflex(casefold(base))
        foreign = without_circumflex(casefold_foreign(base))
        # Only an ı written in lower case shows that the I of FBI or KIRIM is Turkish. Some papers
        # lower-case a foreign name that way too (Fbı), but more rarely than they capitalize it.
        is_turkish = lower in in_small_letters and (
            not base.isupper()
            or counts.words[lower] + counts.words[base[0] + lower[1:]] >= count / 3
        )
        if not is_turkish and (lower not in listed or "I" in base[1:]):
            lower = foreign
        if len(lower) < 2 or not re.fullmatch(r"[^\W\d_][\w'-]*", lower):
            continue
        seen = evidence[lower]
        if casing_of(base) == tags.LOWER:
            seen.lower += count
            continue
        seen.capitalized += count
        if ending:
            typed = without_turkish_letters(casefold(ending.text))
            seen.suffixed += count
            seen.unpossessed += count * bool(re.match("y[aeiu]|[dt][ae]|l[iuae]", typed))
            seen.possessed += count * ending.proves_possessive
        elif casing_of(base) == tags.CAPITALIZED:
            seen.inside += counts.inside[word]
    return dict(evidence)


def _is_possessed(reading: Reading) -> bool:
    return reading.possessive == tags.THIRD_PERSON_POSSESSIVE


def _outweighs_its_parse(
    seen: Evidence, word: str, parse: Reading, total: int, is_listed: bool
) -> bool:
    """Whether letters that spell a common word, perhaps inflected, are also a name."""
    surprise = seen.capitalized / (total * math.exp(parse.score))
    is_mostly_capitalized = seen.inside >= (2 if is_listed else 4) and seen.inside > 2 * seen.lower
    takes_apostrophes = seen.suffixed >= 2 + seen.lower / 40
    if parse.lemma == word:
        return takes_apostrophes or (is_listed and is_mostly_capitalized)
    # Cumhurbaşkanımız, Arapçaya and İsrailliler are too long to look inflected by chance.
    if len(word) > (12 if _is_possessed(parse) or parse.is_plural else 7):
        return False
    if re.search("l[ıiuü]l[ae]r", word):
        return False
    if _is_possessed(parse):
        # The last noun of a longer name, such as Bakanlığı, is capitalized without being a name.
        if seen.unpossessed >= max(2, seen.suffixed / 5, seen.possessed):
            return True
        return is_mostly_capitalized and not seen.possessed and len(word) < 8 and surprise > 100
    if parse.is_plural:
        return seen.suffixed >= 2 and surprise > 50
    return takes_apostrophes or (is_mostly_capitalized and surprise > 20)
