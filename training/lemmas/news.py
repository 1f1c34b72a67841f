"""The unlabelled news, and the counts of its written words."""

import gzip
import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from turk_tfidf.morphology.words import LONGEST_WORD, WordReader
from turk_tfidf.text import with_title
from turk_tfidf.text.cleaning import blank_markup, clean
from turk_tfidf.text.splitting import Kind, Splitter

_CAPITAL_INSIDE_A_SENTENCE = re.compile(r"(?<=[\w,] )[A-ZÇĞİÖŞÜ][a-zçğıöşüâîû]+(?=[ ,.])")


def read_news(data: Path) -> dict[str, str]:
    with gzip.open(data / "news.jsonl.gz", "rt", encoding="utf-8") as lines:
        return {row["id"]: with_title(row["text"], row["title"]) for row in map(json.loads, lines)}


@dataclass
class WordCounts:
    written: Counter[str]  # words and numbers, byte for byte
    words: Counter[str]  # cleaned
    inside: Counter[str]  # capitalized, with no suffix, and not at a sentence's start

    @classmethod
    def of(cls, texts: list[str], reader: WordReader) -> "WordCounts":
        split = Splitter(reader.is_suffix, reader.is_headword).split
        counts = cls(Counter(), Counter(), Counter())
        chunks: Counter[str] = Counter()
        for text in texts:
            chunks.update(blank_markup(text).split())
            counts.inside.update(_CAPITAL_INSIDE_A_SENTENCE.findall(text))
        for chunk, count in chunks.items():
            for piece, kind in split(chunk):
                if kind in (Kind.WORD, Kind.NUMBER) and len(piece) < LONGEST_WORD:
                    counts.written[piece] += count
                    if kind is Kind.WORD and any(map(str.isalpha, word := clean(piece))):
                        counts.words[word] += count
        return counts
