"""The data folder's articles, and the model-labelled names and tags of the recent ones."""

import gzip
import json
from pathlib import Path
from typing import Any

from turk_tfidf.names.tagger import KINDS
from turk_tfidf.text import with_title

Articles = list[dict[str, Any]]
LABELS = Path(__file__).with_name("names") / "labels"


def read_articles(path: Path) -> Articles:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def document(article: dict[str, Any]) -> str:
    return with_title(article["text"], article["title"])


def recent(data: Path, *, held_out: bool = False) -> Articles:
    """Every third record is held out: nothing that ships has learned from it."""
    articles = read_articles(data / "recent.jsonl.gz")
    return [a for number, a in enumerate(articles) if (number % 3 == 0) == held_out]


def labelled(data: Path, part: str) -> Articles:
    """The articles of "train", "dev" or "test", with their "names" and "keywords"."""
    by_id = {article["id"]: article for article in recent(data, held_out=part != "train")}
    found = []
    for line in (LABELS / f"{part}.tsv").read_text(encoding="utf-8").splitlines():
        identifier, *cells = line.split("\t")
        if identifier in by_id:
            *of_kinds, tags = (cell.split("; ") if cell else [] for cell in cells)
            pairs = zip(KINDS, of_kinds, strict=True)
            names = [(kind, name.split("|")) for kind, some in pairs for name in some]
            found.append(by_id[identifier] | {"names": names, "keywords": tags})
    return found
