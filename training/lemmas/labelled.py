"""The model-labelled data in labels/, and what a label says of a word's readings."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from turk_tfidf.analysis.stopwords import turkish_stopwords
from turk_tfidf.morphology import tags
from turk_tfidf.morphology.biases import bias_names
from turk_tfidf.morphology.reading import Reading

from ..sources import is_held_out, read_records
from .model import Model, spells
from .treebanks import Sentence, Word, same_lemma

LABELS = Path(__file__).parent / "labels"

# For each written word, the share of each "lemma" or "lemma/POS".
FormLabels = Mapping[str, Mapping[str, float]]

_LABELLED_WORD = re.compile(r"([\w'’-]+)\{(\S+) ([A-Z]+)\}")
_RULED_OUT = -20.0
_DEVERBAL = ("ma", "me", "ış", "iş", "uş", "üş", "ım", "im", "um", "üm")


def _lines(pattern: str) -> list[str]:
    texts = [path.read_text(encoding="utf-8") for path in sorted(LABELS.glob(pattern))]
    return [line for text in texts for line in text.splitlines() if line and line[0] != "#"]


def read_form_labels() -> FormLabels:
    labels = {}
    for word, *items in map(str.split, _lines("forms.txt")):
        counts = {name: int(count or 1) for name, _, count in (x.partition(":") for x in items)}
        labels[word] = {name: count / sum(counts.values()) for name, count in counts.items()}
    return labels


def label_of(reading: Reading, shares: Mapping[str, float]) -> str | None:
    names = (f"{reading.lemma}/{tags.POS_NAMES[reading.pos]}", reading.lemma)
    return next((name for name in names if name in shares), None)


def form_biases(model: Model, labels: FormLabels) -> dict[str, float]:
    """Biases that give labelled words their shares, and leave the odds of a name as they were."""
    biases = {}
    for word, shares in labels.items():
        common = [r for r in model.candidates(word) if r.pos != tags.PROPN and spells(r, word)]
        mass: dict[str | None, float] = defaultdict(float)
        for reading in common:
            mass[label_of(reading, shares)] += math.exp(reading.score)
        if missing := shares.keys() - mass.keys():
            raise ValueError(f"labels/forms.txt: {word} has no reading {', '.join(missing)}.")
        for reading in common:
            name = label_of(reading, shares)
            bias = math.log(shares[name] * sum(mass.values()) / mass[name]) if name else _RULED_OUT
            biases[bias_names(model.morphology.word_of(word), reading)[-1]] = round(bias, 1)
    return biases


def read_sentences() -> list[Sentence]:
    """Lines such as: Adresini buraya yaz{yazmak VERB}."""
    sentences = []
    for line in _lines("sentences/*.txt"):
        words, dropped = [], 0
        for found in _LABELLED_WORD.finditer(line):
            words.append(Word(found.start() - dropped, *found.groups()))
            dropped += len(found[0]) - len(found[1])
        sentences.append(Sentence(_LABELLED_WORD.sub(r"\1", line), words))
    return sentences


def read_news_labels(news: Mapping[str, str]) -> list[Sentence]:
    """Lines of an article's id, a word's offset in it, its lemma and its part of speech."""
    words = defaultdict(list)
    for article, start, lemma, pos in map(str.split, _lines("news.txt")):
        words[article].append(Word(int(start), "", lemma, pos))
    return [
        Sentence(news[article], labelled) for article, labelled in words.items() if article in news
    ]


def read_context_labels(data: Path) -> list[Sentence]:
    """Lines of a file, a record's number, a word's offset in its text, its lemma and its tag."""
    words, records = defaultdict(list), cache(partial(read_records, data))
    for name, number, start, lemma, pos in map(str.split, _lines("contexts.txt")):
        assert not is_held_out(int(number))
        words[name, int(number)].append(Word(int(start), "", lemma, pos))
    return [
        Sentence(records(name)[number]["text"], labelled)
        for (name, number), labelled in words.items()
        if number < len(records(name))
    ]


def right_readings(word: Word, readings: list[Reading]) -> tuple[list[bool], list[bool]]:
    """The readings that give a label's term, and those of them that have its part of speech."""
    right = _with_the_lemma(word, readings)
    # The texts are in good Turkish.
    right = [x and not r.needs_document for x, r in zip(right, readings, strict=True)]
    tagged = [x and tags.POS_NAMES[r.pos] == word.pos for x, r in zip(right, readings, strict=True)]
    tagged = tagged if any(tagged) else right
    if f"{word.lemma}*" not in turkish_stopwords():
        return right, tagged
    # Its tag decides whether it is a stopword, and treebanks disagree on the tags of such words.
    return (right, right) if word.features else (tagged, tagged)


def _with_the_lemma(word: Word, readings: list[Reading]) -> list[bool]:
    """The readings with a label's lemma. Where a treebank strips what a term keeps, it is kept."""
    is_verb = [reading.pos == tags.VERB for reading in readings]
    same = [same_lemma(reading.lemma, word.lemma) for reading in readings]
    stem = re.sub("m[ae]k$", "", word.lemma.lower())[:-1]
    longer = [
        not x and r.lemma.startswith(stem) and len(r.lemma) > len(word.lemma)
        for x, r in zip(same, readings, strict=True)
    ]
    if word.features and "Voice=Cau" in word.features:
        choices = [[a and b for a, b in zip(longer, is_verb, strict=True)], same]
    elif (
        word.features
        and word.pos in ("NOUN", "ADJ")
        and all(v for x, v in zip(same, is_verb, strict=True) if x)
    ):
        # A noun under its verb's lemma: satış, açıklama.
        nouns = [
            x and tags.POS_NAMES[r.pos] == word.pos and r.lemma.endswith(_DEVERBAL)
            for x, r in zip(longer, readings, strict=True)
        ]
        choices = [nouns, same]
    else:
        choices = [same]
    return next(filter(any, choices), same)
