"""The unlabelled texts, and the counts of their written words."""

import lzma
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.layout import LONGEST_WORD
from turk_tfidf.text.cleaning import clean
from turk_tfidf.text.splitting import inner_word, is_plain_word

from ..sources import OPINIONS, read_records, text_of, training_texts
from .model import Model

# How many times a text counts. The older news is by far the most, but users bring today's words.
RECENT_WEIGHT, OPINION_WEIGHT = 3, 8
# So many words are read when the package is built.
FREQUENT_WORDS = 120_000


@dataclass
class Texts:
    news: dict[str, str]  # by id
    recent: list[str]
    opinions: list[str]

    @classmethod
    def read(cls, data: Path) -> "Texts":
        news = {record["id"]: text_of(record) for record in read_records(data, "news")}
        return cls(news, training_texts(data, "recent"), training_texts(data, *OPINIONS))

    @property
    def edited(self) -> list[str]:
        return [*self.news.values(), *self.recent]


def save_frequent_words(texts: Texts, folder: Path) -> None:
    """In bands of frequency, so that the commonest lie together, and in each band sorted."""
    counts: Counter[str] = Counter()
    parts = (texts.news.values(), 1), (texts.recent, RECENT_WEIGHT), (texts.opinions, RECENT_WEIGHT)
    for some, weight in parts:
        for chunk, count in Counter(chunk for text in some for chunk in text.split()).items():
            counts[chunk[slice(*inner_word(chunk))]] += weight * count
    # A word that was seen only once may be somebody's own.
    words = [word for word, count in counts.most_common() if count > RECENT_WEIGHT]
    words = list(filter(is_plain_word, words))[:FREQUENT_WORDS]
    words.sort(key=lambda word: (-counts[word].bit_length() // 2, word))
    (folder / "frequent.xz").write_bytes(lzma.compress("\n".join(words).encode()))


@dataclass
class WordCounts:
    words: Counter[str]  # cleaned
    inside: Counter[str]  # not at a sentence's start

    @classmethod
    def of(cls, texts: list[str], model: Model) -> "WordCounts":
        tokens = model.run(texts).tokens
        goes_on = (tags.LOWER, tags.CAPITALIZED, tags.CAPITALIZED_WITH_APOSTROPHE, tags.MARK_SHAPE)
        size = len(tokens.forms)
        every = np.bincount(tokens.form[tokens.is_word], minlength=size).tolist()
        inside = np.bincount(tokens.form[1:][np.isin(tokens.shape[:-1], goes_on)], minlength=size)
        counts = cls(Counter(), Counter())
        for text, count, within in sorted(zip(tokens.forms, every, inside.tolist(), strict=True)):
            if count and len(word := clean(text)) <= LONGEST_WORD:
                counts.words[word] += count
                counts.inside[word] += within
        return counts


def weighted(counts: Counter[str], weight: int) -> Counter[str]:
    return Counter({word: weight * count for word, count in counts.items()})
