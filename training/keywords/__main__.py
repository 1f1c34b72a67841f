"""Rebuild the usage table and the ranker: python -m training.keywords DATA_FOLDER

Run it after the lemma tables and the background IDF, since it counts their lemmas.
"""

import sys
from pathlib import Path

from turk_tfidf.keywords.model import SHIPPED_MODEL
from turk_tfidf.keywords.usage import SHIPPED_USAGE

from .sources import Lessons, read_articles, tagged_articles
from .usage import count_usage


def train(data: Path, into: Path) -> None:
    news = read_articles(data / "news.jsonl.gz")
    count_usage(news).save(into / SHIPPED_USAGE.name)
    Lessons(tagged_articles(data, news)).train().save(into / SHIPPED_MODEL.name)


if __name__ == "__main__":
    train(Path(sys.argv[1]), SHIPPED_MODEL.parent)
