"""Rebuild the usage tables and the ranker: python -m training.keywords DATA_FOLDER

Run it after the lemma tables, the background IDF and the name tagger, since it counts their work.
"""

import sys
from pathlib import Path

from turk_tfidf.keywords.model import SHIPPED_MODEL

from .sources import Lessons, tagged_articles, unlabelled
from .usage import count_usage


def train(data: Path, into: Path) -> None:
    tagged = tagged_articles(data)
    words, phrases = count_usage(unlabelled(data, tagged))
    model, tags = Lessons(tagged, words, phrases).train()
    for name, table in (("words", words), ("phrases", phrases), ("tags", tags)):
        table.save(into / f"{name}.table")
    model.save(into / SHIPPED_MODEL.name)


if __name__ == "__main__":
    train(Path(sys.argv[1]), SHIPPED_MODEL.parent)
