"""The unlabelled news, and the counts of its written words."""

import gzip
import json
import lzma
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.layout import LONGEST_WORD
from turk_tfidf.text import with_title
from turk_tfidf.text.cleaning import clean
from turk_tfidf.text.splitting import inner_word, is_plain_word

from .model import Model

# A word that occurs this often is read when the package is built.
FREQUENT = 4


def read_news(data: Path) -> dict[str, str]:
    with gzip.open(data / "news.jsonl.gz", "rt", encoding="utf-8") as lines:
        return {row["id"]: with_title(row["text"], row["title"]) for row in map(json.loads, lines)}


def save_frequent_words(texts: list[str], folder: Path) -> None:
    """In bands of frequency, so that the commonest lie together, and in each band sorted."""
    counts: Counter[str] = Counter()
    for chunk, count in Counter(chunk for text in texts for chunk in text.split()).items():
        counts[chunk[slice(*inner_word(chunk))]] += count
    words = [word for word, count in counts.items() if count >= FREQUENT and is_plain_word(word)]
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
        for text, count, count_inside in sorted(
            zip(tokens.forms, every, inside.tolist(), strict=True)
        ):
            if count and len(word := clean(text)) <= LONGEST_WORD:
                counts.words[word] += count
                counts.inside[word] += count_inside
        return counts
