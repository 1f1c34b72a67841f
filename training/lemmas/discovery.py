"""Names and words that the news attests, whether or not a dictionary has them."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from operator import attrgetter

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.lexicon import Reading, stem_key
from turk_tfidf.morphology.words import WordReader, shape_of
from turk_tfidf.text.casing import casefold, casefold_foreign, without_circumflex

from .labelled import FormLabels, label_of
from .news import WordCounts

_POSSESSED = tags.THIRD_PERSON_POSSESSIVE
_BY_SCORE = attrgetter("score")


@dataclass
class Evidence:
    """How often some letters were written in each way that speaks for or against a name."""

    lower: int = 0
    capitalized: int = 0
    inside: int = 0
    suffixed: int = 0  # before an apostrophe
    unpossessed: int = 0  # before a suffix that no possessive takes: Sami'ye
    possessed: int = 0  # before one that only a possessive takes: Bakanlığı'na


def find_names(reader: WordReader, counts: WordCounts, listed: set[str]) -> list[str]:
    """`reader` knows the common words, and `listed` are the names in the dictionaries."""
    in_small_letters = {casefold(word.partition("'")[0]) for word in counts.words if "I" not in word}
    evidence: dict[str, Evidence] = defaultdict(Evidence)
    for word, count in counts.words.items():
        base, suffix = reader.split_suffixes(word)
        lower = without_circumflex(casefold(base))
        # Only an ı written in lower case shows that the I of FBI or KIRIM is Turkish.
        if lower not in in_small_letters and (lower not in listed or "I" in base[1:]):
            lower = without_circumflex(casefold_foreign(base))
        if len(lower) < 2 or not re.fullmatch(r"[^\W\d_][\w'-]*", lower):
            continue
        seen = evidence[lower]
        if shape_of(base) == tags.LOWER:
            seen.lower += count
            continue
        seen.capitalized += count
        seen.inside += counts.inside[word]
        if typed := stem_key(casefold(suffix)):
            seen.suffixed += count
            seen.unpossessed += count * bool(re.match("y[aeiu]|[dt][ae]|l[iuae]", typed))
            seen.possessed += count * bool(re.match("n([ae]|[dc][ae]|[iu]$)", typed))

    commonest: Counter[str] = Counter()
    for lower, seen in evidence.items():
        commonest[stem_key(lower)] = max(commonest[stem_key(lower)], seen.lower + seen.capitalized)
    total = counts.words.total()
    names: dict[str, int] = {}
    for lower in sorted(evidence, key=lambda name: (len(name), name)):
        seen = evidence[lower]
        # Erdogan is a misspelling, not a second name.
        if not seen.capitalized or commonest[stem_key(lower)] > 8 * (seen.lower + seen.capitalized):
            continue
        parses = [
            r for r in reader.lexicon.parse(stem_key(lower), tags.LOWER) if r.spelling == lower
        ]
        if parses:
            possessed = [r for r in parses if r.tag & tags.INFLECTION & ~tags.PLURAL == _POSSESSED]
            parse = max(possessed if seen.possessed and possessed else parses, key=_BY_SCORE)
            is_name = _outweighs_its_parse(seen, lower, parse, total, lower in listed)
            if parse.tag & tags.PLURAL and parse.lemma in evidence:
                is_name &= evidence[parse.lemma].capitalized < seen.capitalized  # Araplar
        elif any(
            names.get(lower[:cut], 0) > 3 * seen.capitalized and _inflects(reader, lower, cut)
            for cut in range(3, len(lower))
        ):
            # Türkiyenin is a name with a suffix, and so is Türkler'e.
            is_name = seen.suffixed >= 2 and not re.search("(l[ae]r[ıi]?|l[ıiuü])$", lower)
        else:
            is_name = seen.suffixed >= 1 or seen.capitalized >= (1 if lower in listed else 3)
            is_name &= seen.capitalized > seen.lower
        if is_name:
            names[lower] = seen.capitalized
    return sorted(names)


def _inflects(reader: WordReader, word: str, cut: int) -> bool:
    guesses = reader.guesser.guesses(word, tags.CAPITALIZED)
    return any(
        guess.stem
        and guess.stem.surface == word[:cut]
        and guess.stem.state != reader.guesser.loose.state
        for guess in guesses
    )


def _outweighs_its_parse(
    seen: Evidence, word: str, parse: Reading, total: int, is_listed: bool
) -> bool:
    """Whether letters that spell a common word, perhaps inflected, are also a name."""
    surprise = seen.capitalized / (total * math.exp(parse.score))
    is_mostly_capitalized = seen.inside >= (2 if is_listed else 4) and seen.inside > 2 * seen.lower
    if parse.lemma == word:
        is_derived = parse.stem is not None and parse.stem.lemma != word
        return seen.suffixed >= 2 + seen.lower / 40 or (
            is_listed and is_mostly_capitalized and not is_derived
        )
    if parse.tag & tags.POSSESSIVE == tags.THIRD_PERSON_POSSESSIVE:
        # The last noun of a longer name, such as Bakanlığı, is capitalized without being a name.
        if seen.unpossessed >= max(2, seen.suffixed / 5):
            return True
        return is_mostly_capitalized and not seen.possessed and len(word) < 8 and surprise > 100
    if parse.tag & tags.PLURAL:
        return seen.suffixed >= 2 and surprise > 50
    return seen.suffixed >= 2 + seen.lower / 40 or (is_mostly_capitalized and surprise > 20)


def find_derived(reader: WordReader, counts: WordCounts, known: FormLabels) -> list[str]:
    """Dictionary lines for frequent derived words, so that each has a frequency of its own."""
    seen: Counter[tuple[str, int]] = Counter()
    for word, count in counts.words.items():
        lower = word if word.islower() else casefold(word)
        if count > 1 and lower.isalpha():
            readings = reader.candidates(lower)
            readings = [r for r in readings if label_of(r, known.get(lower, {}))] or readings
            best = max(readings, key=_BY_SCORE)
            is_derived = best.stem is not None and len(best.lemma) > len(best.stem.lemma)
            if is_derived and not best.tag & tags.GUESSED and best.spelling == lower:
                seen[best.lemma, best.tag & tags.POS] += count if word == lower else count // 4
    kinds = {tags.NOUN: "Noun", tags.ADJ: "Adj", tags.ADV: "Adv", tags.VERB: "Verb"}
    return sorted(
        f"{lemma} [P:{kinds[pos]}]"
        for (lemma, pos), count in seen.items()
        if count > 3 and pos in kinds
    )


def find_words(reader: WordReader, counts: WordCounts) -> list[str]:
    """Dictionary lines for unknown stems that occur in several inflections."""
    forms: dict[str, set[str]] = defaultdict(set)
    for word in counts.words:
        if word.islower() and word.isalpha():
            readings = reader.candidates(word)
            for reading in readings if all(r.tag & tags.GUESSED for r in readings) else ():
                stem = reading.stem
                if stem is None or (
                    stem.lemma == reading.lemma and stem.state != reader.guesser.loose.state
                ):
                    forms[reading.lemma].add(word)
    lines, taken = [], set[str]()
    for lemma in sorted(forms, key=lambda lemma: (-len(forms[lemma]), -len(lemma), lemma)):
        free = forms[lemma] - taken
        is_verb = lemma.endswith(("lamak", "lemek"))
        is_attested = len(free) >= 3 and (is_verb or lemma in free)
        if is_attested and len(lemma) > 3 and sum(counts.words[word] for word in free) >= 6:
            taken |= free
            softens = (
                is_verb
                or lemma[-1] not in "çkpt"
                or any(word.startswith(lemma[:-1] + "ğ") for word in free)
            )
            lines.append(lemma if softens else f"{lemma} [A:NoVoicing]")
    return sorted(lines)
