"""The files of the data folder, and which of their records training may see."""

import gzip
import json
from pathlib import Path
from typing import Any

from turk_tfidf.text import with_title

Record = dict[str, Any]

OPINIONS = ("opinions/products", "opinions/emotions", "opinions/spelling")


def read_records(data: Path, name: str) -> list[Record]:
    with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def is_held_out(number: int) -> bool:
    """Of the recent news and the opinions, every third record is kept for measuring."""
    return number % 3 == 0


def text_of(record: Record) -> str:
    return with_title(record["text"], record.get("title"))


def part_of(data: Path, name: str, *, held_out: bool) -> list[Record]:
    return [r for n, r in enumerate(read_records(data, name)) if is_held_out(n) == held_out]


def training_texts(data: Path, *names: str) -> list[str]:
    return [text_of(r) for name in names for r in part_of(data, name, held_out=False)]


def held_out_texts(data: Path, *names: str) -> list[str]:
    return [text_of(r) for name in names for r in part_of(data, name, held_out=True)]
