"""How well copies are found, and the time of each call of a corpus.

    python -m benchmarks.corpus DATA_FOLDER [--large]

The folder holds recent.jsonl.gz and news.jsonl.gz. With --large, it times only the search for
copies, among 300,000 articles that are put together from the sentences of the news.
"""

import logging
import random
import re
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

import psutil
from sklearn.feature_extraction.text import CountVectorizer

import turk_tfidf as tt
from training.sources import read_records

COPIES, LARGE = 600, 300_000


def copy_of(text, headline, chance, kept=0.85, edited=0.0):
    words = text.split()
    words = words[: round(kept * len(words))]
    changed = [chance.choice(words) if chance.random() < edited else word for word in words]
    return f"{headline}\n{' '.join(changed)}"


def without_rewrites(articles):
    """Those that share under a third of their word pairs with every other, by a full comparison.

    The feeds repeat stories, and nobody has labelled which of those are copies.
    """
    texts = [article["text"] for article in articles]
    pairs = CountVectorizer(ngram_range=(2, 2), binary=True).fit_transform(texts)
    sizes, shared = pairs.getnnz(1), (pairs @ pairs.T).tocoo()
    close = (shared.row != shared.col) & (3 * shared.data >= sizes[shared.row])
    repeated = set(shared.row[close].tolist())
    return [article for row, article in enumerate(articles) if row not in repeated and sizes[row]]


def accuracy(corpus, right):
    groups = corpus.duplicates().groupby("group").id.apply(sorted)
    found = {pair for ids in groups for pair in combinations(ids, 2)}
    hits = len(found & right)
    return f"{hits / len(right):.1%} found, at {hits / len(found):.1%} precision"


def quality(data):
    articles, chance = without_rewrites(read_records(data, "recent")), random.Random(0)
    texts = [f"{article['title']}\n{article['text']}" for article in articles]
    headlines = [article["title"] for article in articles if article["title"]]
    print(f"{COPIES} copies, each under another headline, among {len(texts):,} articles")
    for kept, edited in [(0.85, 0), (0.5, 0), (0.85, 0.05)]:
        rows = chance.sample(range(len(texts)), COPIES)
        bodies = [articles[row]["text"] for row in rows]
        copies = [copy_of(body, chance.choice(headlines), chance, kept, edited) for body in bodies]
        right = {(row, len(texts) + number) for number, row in enumerate(rows)}
        result = accuracy(tt.Corpus(texts + copies), right)
        print(f"  cut to {kept:.0%}, {edited:.0%} of the words changed: {result}")


def timed(name, call, unit=None):
    start = time.process_time()
    result = call()
    seconds = time.process_time() - start
    print(f"  {name:28}{seconds:8.2f} s" + (f"{seconds / unit:8.2f} × Corpus" if unit else ""))
    return result, seconds


def speed(articles, folder):
    texts, chance = [article["text"] for article in articles], random.Random(0)
    dates = [f"2024-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}" for _ in texts]
    print(f"{len(texts):,} articles, in CPU time")
    corpus, unit = timed("Corpus", lambda: tt.Corpus(texts, columns={"tarih": dates}))
    calls = {
        "the first search": lambda: corpus.search("faiz kararı"),
        "search, filtered": lambda: corpus.search('"merkez bankası" -dolar', since="2024-06"),
        "concordance": lambda: corpus.concordance("merkez bankası"),
        "collocations": corpus.collocations,
        "documents": lambda: corpus.documents,
        "subset": lambda: corpus.subset(since="2024-07"),
        "trend": lambda: corpus.trend(["faiz", "asgari ücret"], period="day"),
        "trending": corpus.trending,
        "cooccurrences": lambda: corpus.cooccurrences(within="sentence"),
        "duplicates": corpus.duplicates,
        "compare, on entities": lambda: corpus.compare(period="month", on="entities"),
        "save_matrix": lambda: corpus.save_matrix(folder / "a.mtx"),
        "save": lambda: corpus.save(folder / "a.index"),
        "load and search": lambda: tt.Corpus.load(folder / "a.index").search("faiz kararı"),
        "report": lambda: corpus.report(folder / "a.html"),
    }
    for name, call in calls.items():
        timed(name, call, unit)


def large(data):
    news, chance = read_records(data, "news"), random.Random(0)
    sentences = [s for article in news for s in re.split(r"(?<=\.) ", article["text"])]
    sentences = [s for s in dict.fromkeys(sentences) if len(s) < 300]
    texts = [" ".join(chance.sample(sentences, 17)) for _ in range(LARGE - LARGE // 10)]
    right = {(row, len(texts) + row) for row in range(LARGE // 10)}
    texts += [copy_of(text, chance.choice(news)["title"], chance) for text in texts[: len(right)]]
    print(f"{len(texts):,} articles of {sum(text.count(' ') + 1 for text in texts):,} words")
    corpus, unit = timed("Corpus", lambda: tt.Corpus(texts))
    result, _ = timed("duplicates", lambda: accuracy(corpus, right), unit)
    print(f"  {result}; {psutil.Process().memory_info().rss / 2**30:.1f} GB held")


if __name__ == "__main__":
    logging.disable()
    data = Path(sys.argv[1])
    if "--large" in sys.argv:
        large(data)
    else:
        quality(data)
        with tempfile.TemporaryDirectory() as folder:
            speed(read_records(data, "recent")[:300], Path(folder))
            speed(read_records(data, "news"), Path(folder))
