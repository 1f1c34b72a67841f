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


def training_texts(data: Path, *names: str) -> list[str]:
    return [
        text_of(record)
        for name in names
        for number, record in enumerate(read_records(data, name))
        if name == "news" or not is_held_out(number)
    ]


def held_out_texts(data: Path, *names: str) -> list[str]:
    return [
        text_of(record)
        for name in names
        for number, record in enumerate(read_records(data, name))
        if is_held_out(number)
    ]
