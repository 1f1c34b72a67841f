"""Common words that the news attests and no dictionary has."""

import math
from collections import Counter, defaultdict

from turk_tfidf.morphology import careless, tags
from turk_tfidf.morphology.word import plain_key
from turk_tfidf.text.casing import casefold, without_circumflex

from .labelled import FormLabels, label_of
from .model import Model, best_of, spells
from .texts import WordCounts

_KINDS = {tags.NOUN: "Noun", tags.ADJ: "Adj", tags.ADV: "Adv", tags.VERB: "Verb"}
COMMON_WORDS = 32_000
# A slip is rarer than this beside the word that was meant.
RARE_AS_A_SLIP = 1 / 40


def find_derived(model: Model, counts: WordCounts, known: FormLabels) -> list[str]:
    """Dictionary lines for frequent derived words, so that each has a frequency of its own."""
    lower: Counter[str] = Counter()
    for word, count in counts.words.items():
        if count > 1 and word.isalpha():
            lower[casefold(word)] += count if word.islower() else count // 4
    seen: Counter[tuple[str, int]] = Counter()
    for word in lower:
        readings = model.candidates(word)
        labelled = [r for r in readings if label_of(r, known.get(word, {}))]
        best = best_of(labelled or readings)
        is_derived = not best.is_guessed and len(best.lemma) > len(model.stems[best.stem].lemma)
        if is_derived and spells(best, word) and best.pos in _KINDS:
            seen[best.lemma, best.pos] += lower[word]
    return sorted(f"{lemma} [P:{_KINDS[pos]}]" for (lemma, pos), count in seen.items() if count > 3)


def find_words(model: Model, counts: WordCounts) -> list[str]:
    """Dictionary lines for unknown stems that occur in several inflections."""
    words = [word for word in counts.words if word.islower() and word.isalpha()]
    forms: dict[str, set[str]] = defaultdict(set)
    for word in words:
        readings = model.candidates(word)
        if all(reading.is_guessed for reading in readings) and not _is_careless(model, word):
            for reading in readings:
                if (
                    reading.pos in (tags.NOUN, tags.VERB)
                    and reading.score > best_of(readings).score - 6
                ):
                    forms[reading.lemma].add(word)
    lines, taken = [], set[str]()
    for lemma in sorted(forms, key=lambda lemma: (-len(forms[lemma]), -len(lemma), lemma)):
        free = forms[lemma] - taken
        is_verb = lemma.endswith(("lamak", "lemek"))
        is_attested = len(free) >= 3 and (is_verb or lemma in free)
        if is_attested and len(lemma) > 3 and sum(counts.words[word] for word in free) >= 6:
            taken |= free
            softens = any(word.startswith(lemma[:-1] + "ğ") for word in free)
            is_plain = is_verb or softens or lemma[-1] not in "çkpt"
            lines.append(lemma if is_plain else f"{lemma} [A:NoVoicing]")
    return sorted(lines)


def _is_careless(model: Model, word: str) -> bool:
    """Whether it is read as another word, or as two."""
    readings = model.morphology.read(word)
    return readings[0].is_respelled or model.morphology.end_of_first_word(word, readings) > 0


def find_common_words(model: Model, counts: Counter[str]) -> dict[str, float]:
    """The commonest words in standard spelling, with their log probabilities."""
    lower: Counter[str] = Counter()
    for word, count in counts.items():
        if word.isalpha() and (word.islower() or word.istitle()):
            lower[without_circumflex(casefold(word))] += count if word.islower() else count // 2
    common, total = {}, counts.total()
    for word, count in (+lower).most_common():
        best, score = best_of(model.candidates(word)), math.log(count / total)
        # A word that is far commoner than its reading is not that reading.
        is_standard = not (best.is_guessed or best.repairs) and best.score > score - 6
        if is_standard and best.pos != tags.PROPN:
            common[word] = round(score, 1)
        if len(common) == COMMON_WORDS:
            break
    return common


def find_look_alikes(model: Model, edited: Counter[str]) -> list[str]:
    """Dictionary lines for unknown words that are too frequent to be slips."""
    lines, total = [], edited.total()
    for word, count in edited.items():
        if count < 4 or not (word.isalpha() and word.islower() and len(word) > 3):
            continue
        best = best_of(model.candidates(word))
        if best.is_guessed and best.lemma == word:
            meant = careless.corrected(model.morphology.word_of(word), model.morphology.common)
            scores = [model.morphology.common.score(plain_key(x.text)) for x in meant]
            if scores and count / total > RARE_AS_A_SLIP * math.exp(scores[0]):
                lines.append(f"{word} [A:NoVoicing]")
    return sorted(lines)
