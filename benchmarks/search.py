"""Search quality, and the time of one query on the news, beside bm25s.

    python -m benchmarks.search DATA_FOLDER

The folder holds retrieval/xquad.json.gz, recent.jsonl.gz and news.jsonl.gz. The ranking was fitted
with the questions on the first half of XQuAD's passages, so only the others are asked.
"""

import gzip
import json
import logging
import random
import re
import sys
import time
from functools import cache
from pathlib import Path
from statistics import mean

import bm25s
import simplemma

import turk_tfidf as tt
from training.sources import read_records
from turk_tfidf.analysis.stopwords import turkish_stopwords
from turk_tfidf.text import with_title
from turk_tfidf.text.casing import without_turkish_letters

WORD = re.compile(r"(\w+)(?:['’]\w+)?")
STOPWORDS = {word.rstrip("*") for word in turkish_stopwords()}
QUERIES, QUERIES_IN_A_TURN = 1000, 50


@cache
def lemma(word):
    return tt.casefold(simplemma.lemmatize(word, lang="tr"))


def words(text):
    return [word for word in WORD.findall(tt.casefold(text)) if word not in STOPWORDS]


def lemmas(text):
    return [found for found in map(lemma, words(text)) if found not in STOPWORDS]


def lemmas_and_prefixes(text):
    return [*lemmas(text), *(f"{word[:5]}*" for word in words(text))]


def peer(texts, tokenize):
    index = bm25s.BM25(k1=1.2)
    index.index([tokenize(text) for text in texts], show_progress=False)
    return lambda query: index.retrieve([tokenize(query)], k=10, show_progress=False)


def question_sets(data):
    """Each set's texts, the name of each text's source, and its questions with their sources."""
    with gzip.open(data / "retrieval" / "xquad.json.gz", "rt", encoding="utf-8") as file:
        xquad = json.load(file)
    texts = xquad["passages"]
    asked = [(q["text"], q["passage"]) for q in xquad["queries"] if q["passage"] >= len(texts) // 2]
    yield "XQuAD", texts, range(len(texts)), asked
    news = read_records(data, "recent")
    texts, ids = [row["text"] for row in news], [row["id"] for row in news]
    rows = Path(__file__).with_name("questions.tsv").read_text(encoding="utf-8").splitlines()[1:]
    yield "questions", texts, ids, [row.split("\t")[::-1] for row in rows]
    headlines = [(row["title"], row["id"]) for row in news[::3] if row["title"]]
    yield "headlines", texts, ids, headlines
    typed = [(without_turkish_letters(tt.casefold(text)), source) for text, source in headlines]
    yield "in ASCII", texts, ids, typed


@cache
def systems_of(texts):
    corpus, systems = tt.Corpus(texts), {}
    for method in ("bm25", "plain-bm25", "cosine"):
        systems[f"search, {method}"] = lambda q, m=method: corpus.search(q, method=m).id.tolist()
    for tokenize in (lemmas_and_prefixes, lemmas, words):
        find = peer(texts, tokenize)
        systems[f"bm25s, {tokenize.__name__}"] = lambda q, f=find: f(q).documents[0].tolist()
    return systems


def quality(data):
    table = {}
    for name, texts, sources, asked in question_sets(data):
        for system, search in systems_of(tuple(texts)).items():
            ranks = [(gold, [sources[row] for row in search(text)]) for text, gold in asked]
            score = mean(100 / (top.index(gold) + 1) if gold in top else 0 for gold, top in ranks)
            table.setdefault(system, {})[name] = score
    print(f"{'MRR@10':28}", *(f"{name:>10}" for name in table["search, bm25"]))
    for system, scores in table.items():
        print(f"{system:28}", *(f"{score:10.1f}" for score in scores.values()))


def speed(data):
    news = read_records(data, "news")
    texts = [with_title(row["text"], row["title"]) for row in news]
    corpus = tt.Corpus(texts, ids=[row["id"] for row in news])
    systems = {
        "bm25s, words": peer(texts, words),
        "search": corpus.search,
        "search, as a phrase": lambda query: corpus.search(f'"{query.replace(chr(34), "")}"'),
        "search, plain-bm25": lambda query: corpus.search(query, method="plain-bm25"),
        "search, snippets": lambda query: corpus.search(query, snippets=True),
    }
    for search in systems.values():
        search("ilk sorgu")
    headlines = [row["title"] for row in random.Random(0).sample(news, 2 * QUERIES)]
    kinds = {
        "headlines": headlines[:QUERIES],
        "two words": [" ".join(line.split()[:2]) for line in headlines[QUERIES:]],
    }
    for kind, queries in kinds.items():
        seconds = dict.fromkeys(systems, 0.0)
        # In turns, so that a busy spell of the machine slows all alike. No query is repeated.
        for first in range(0, QUERIES, QUERIES_IN_A_TURN):
            for name, search in systems.items():
                start = time.process_time()
                for query in queries[first : first + QUERIES_IN_A_TURN]:
                    search(query)
                seconds[name] += time.process_time() - start
        print(f"\n{f'A query on the news: {kind}':32}{'µs':>6}{'× bm25s':>13}")
        for name, spent in seconds.items():
            print(f"{name:32}{spent / QUERIES * 1e6:6.0f}{seconds['bm25s, words'] / spent:13.2f}")


if __name__ == "__main__":
    logging.disable()  # of queries that find nothing
    quality(Path(sys.argv[1]))
    speed(Path(sys.argv[1]))
