"""Common words that the news attests and no dictionary has."""

from collections import Counter, defaultdict

from turk_tfidf.morphology import tags
from turk_tfidf.text.casing import casefold

from .labelled import FormLabels, label_of
from .model import Model, best_of, spells
from .news import WordCounts

_KINDS = {tags.NOUN: "Noun", tags.ADJ: "Adj", tags.ADV: "Adv", tags.VERB: "Verb"}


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
        if all(reading.is_guessed for reading in readings):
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
