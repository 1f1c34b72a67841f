"""Count the shipped background IDF: python -m training.background DATA_FOLDER"""

import sys
from collections import Counter
from pathlib import Path

from training.lemmas.texts import RECENT_WEIGHT, Texts
from turk_tfidf import Analyzer, DocumentFrequencies
from turk_tfidf.scoring.frequencies import BACKGROUND


def is_long_number(term: str) -> bool:
    """It may be somebody's own, such as a telephone number."""
    return sum(map(str.isdigit, term)) > 4


def train(data: Path, into: Path) -> None:
    texts = Texts.read(data)
    # Agency copy is reprinted, and a reprint says nothing new about how common a word is.
    old, recent = (list(dict.fromkeys(some)) for some in (texts.news.values(), texts.recent))
    # A dozen opinions are as long as an article.
    opinions = list(map("\n".join, (texts.opinions[at::1000] for at in range(1000))))
    documents = old + RECENT_WEIGHT * (recent + list(filter(None, opinions)))
    analyzer = Analyzer()
    table = DocumentFrequencies(analyzer.settings()).add(analyzer.encode(documents))
    # Stopwords and negations are counted too: where they are kept, they must not look rare.
    df: Counter[str] = Counter()
    for keeps_more in (False, True):
        every = Analyzer(stopwords=None, negation=keeps_more, numbers=keeps_more, emoji=keeps_more)
        df |= DocumentFrequencies().add(every.encode(documents)).df
    # A term that the table lacks takes df = 1, so those terms need no room.
    table.df = Counter({term: n for term, n in df.items() if n > 1 and not is_long_number(term)})
    table.save(into / BACKGROUND.name)
    print(f"{len(table.df):,} terms from {table.documents:,} documents")


if __name__ == "__main__":
    train(Path(sys.argv[1]), BACKGROUND.parent)
