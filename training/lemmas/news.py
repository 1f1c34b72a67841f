"""The unlabelled news, and the counts of its written words."""

import gzip
import json
import lzma
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from turk_tfidf.morphology import tags
from turk_tfidf.morphology.assembly import LEMMA_DATA
from turk_tfidf.morphology.forms import MARK_LOOK, NUMBER_LOOK
from turk_tfidf.morphology.letters import LONGEST_WORD
from turk_tfidf.text import with_title
from turk_tfidf.text.cleaning import clean
from turk_tfidf.text.splitting import WEB_NOISE

from .model import Model

# What reads otherwise when cleaning is off, and numbers that may be someone's own.
_NOT_SHIPPED = re.compile(rf"[&#@<>\0]|\d{{5}}|{WEB_NOISE}")


def read_news(data: Path) -> dict[str, str]:
    with gzip.open(data / "news.jsonl.gz", "rt", encoding="utf-8") as lines:
        return {row["id"]: with_title(row["text"], row["title"]) for row in map(json.loads, lines)}


def frequent_chunks(texts: list[str]) -> list[str]:
    """The distinct strings between spaces: in bands of frequency, and in each band sorted."""
    counts = Counter(chunk for text in texts for chunk in text.replace("\n", " ").split(" "))
    chunks = [x for x in counts if 0 < len(x.encode()) < 32 and not _NOT_SHIPPED.search(x)]
    return sorted(chunks, key=lambda chunk: (-min(counts[chunk].bit_length() // 2, 4), chunk))


def save_chunks(texts: list[str]) -> None:
    (LEMMA_DATA / "chunks.txt.xz").write_bytes(
        lzma.compress("\n".join(frequent_chunks(texts)).encode())
    )


@dataclass
class WordCounts:
    words: Counter[str]  # cleaned
    inside: Counter[str]  # not at a sentence's start

    @classmethod
    def of(cls, texts: list[str], model: Model) -> "WordCounts":
        forms, block = model.run(texts)
        before = block.look[:-1]
        follows = (before == tags.LOWER) | (before % 3 == tags.CAPITALIZED) & (before < NUMBER_LOOK)
        follows |= before == MARK_LOOK
        size = len(forms.texts)
        every = np.bincount(block.form[block.look < NUMBER_LOOK], minlength=size).tolist()
        inside = np.bincount(block.form[1:][follows], minlength=size).tolist()
        counts = cls(Counter(), Counter())
        for text, count, count_inside in sorted(zip(forms.texts, every, inside, strict=True)):
            if count and len(word := clean(text)) <= LONGEST_WORD:
                counts.words[word] += count
                counts.inside[word] += count_inside
        return counts
