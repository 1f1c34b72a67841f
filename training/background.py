"""Count the shipped background IDF: python -m training.background DATA_FOLDER"""

import sys
from collections import Counter
from pathlib import Path

from training.lemmas.news import read_news
from turk_tfidf import Analyzer, DocumentFrequencies
from turk_tfidf.scoring.frequencies import BACKGROUND


def train(data: Path, into: Path) -> None:
    # Agency copy is reprinted, and a reprint says nothing new about how common a word is.
    texts = list(dict.fromkeys(read_news(data).values()))
    analyzer = Analyzer()
    table = DocumentFrequencies(analyzer.settings()).add(analyzer.encode(texts))
    # Stopwords are counted too: for an analyzer that keeps them, they must not look rare.
    everything = DocumentFrequencies().add(Analyzer(stopwords=None).encode(texts))
    # A term that the table lacks takes df = 1, so those terms need no room.
    table.df = Counter({term: df for term, df in everything.df.items() if df > 1})
    table.save(into / BACKGROUND.name)
    print(f"{len(table.df):,} terms from {table.documents:,} articles")


if __name__ == "__main__":
    train(Path(sys.argv[1]), BACKGROUND.parent)
