"""The time and peak memory of every interface beside its peer, each in a new process.

    python -m benchmarks.speed DATA_FOLDER [--inputs ...] [--only ...] [--repeat N]

The shipped table of chunks was drawn from the news, so two inputs are text that it has not seen:
`withheld` is 3M words of the news, timed with a table built from the rest alone, and `other` is
technology posts and abstracts. `tenfold` is the news ten times, with ever more invented names.
"""

import argparse
import gzip
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from training.lemmas.news import frequent_chunks
from turk_tfidf import build
from turk_tfidf.morphology import compiled, shipped
from turk_tfidf.text import with_title

from .batch import COMMAND, peak_megabytes, with_new_words, write_json_lines
from .workloads import WORKLOADS

INPUTS = ["sentence", "article", "news", "withheld", "other", "tenfold"]
WITHHELD_WORDS = 3_000_000
# YAKE would take hours, so it is timed on this many articles and the time is scaled up.
YAKE_ARTICLES = 500
PEERS = {
    "TfidfVectorizer": ["TurkishVectorizer", "Corpus", "score", "index"],
    "simplemma": ["terms", "lemmatize", "tokens", "Series accessor", "preprocess", "analyze"],
    "YAKE": ["extract_keywords", "KeywordExtractor.extract", "keywords"],
}
COMMANDS = {
    "keywords": ["-o", "out.jsonl"],
    "preprocess": ["-o", "out.jsonl"],
    "analyze": ["-o", "out.jsonl"],
    "score": ["-o", "out.jsonl"],
    "idf": ["-o", "out.df"],
    "index": ["-o", "out.index"],
    "search": ["faiz kararı", "-o", "out.jsonl"],
    "compare": ["-o", "out.jsonl"],
    "report": ["-o", "out.html"],
}


def read(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = enumerate(map(json.loads, lines))
        return [
            {"title": "", "label": "ab"[n % 2], "text": with_title(r["text"], r["title"])}
            for n, r in rows
        ]


def withhold(news, folder):
    """Some articles, and a folder of tables that were built without them."""
    rest, withheld, words = random.Random(0).sample(news, len(news)), [], 0
    while words < WITHHELD_WORDS:
        withheld.append(rest.pop())
        words += len(withheld[-1]["text"].split())
    reader, tables = shipped.word_reader(), shutil.copytree(compiled.COMPILED, folder / "tables")
    with patch.object(compiled, "COMPILED", tables):
        build.save_chunks(reader, frequent_chunks([record["text"] for record in rest]))
    return withheld, [tables]


def make_input(name, data, folder):
    """The records, and the further arguments of workloads.py."""
    news = read(data / "news.jsonl.gz")
    if name == "withheld":
        return withhold(news, folder)
    sentence = "Merkez Bankası'nın faiz kararı piyasaları şaşırttı."
    other = (data / "keywords" / f"{source}.jsonl.gz" for source in ("blog", "abstracts"))
    makers = {
        "sentence": lambda: [news[0] | {"text": sentence}],
        "article": lambda: read(data / "keywords" / "aa.jsonl.gz")[:1],
        "news": lambda: news,
        "other": lambda: [record for path in other for record in read(path)],
        "tenfold": lambda: list(with_new_words(news, 10)),
    }
    return makers[name](), []


def measure(name, path, more):
    """Seconds and megabytes."""
    if name in COMMANDS:
        *options, output = COMMANDS[name]
        start = time.perf_counter()
        peak = peak_megabytes(
            *COMMAND, name, path, *options, path.with_name(output), stderr=subprocess.DEVNULL
        )
        return time.perf_counter() - start, peak
    with path.with_name("seconds").open("w+b") as printed:
        peak = peak_megabytes(
            sys.executable, "-m", "benchmarks.workloads", name, path, *more, stdout=printed
        )
        printed.seek(0)
        return float(printed.read()), peak


def time_yake(records, path):
    """Its import is not scaled."""
    sample = records[:: max(1, len(records) // YAKE_ARTICLES)]
    setup, _ = measure("YAKE", write_json_lines(path, []), [])
    seconds, peak = measure("YAKE", write_json_lines(path, sample), [])
    return setup + (seconds - setup) * len(records) / len(sample), peak


def report(records, more, names, repeat, folder):
    path = write_json_lines(folder / "in.jsonl", records)
    words = sum(len(record["text"].split()) for record in records)
    print(f"{words:,} words\n\n| Work | Seconds | MB | Faster than |\n|---|---|---|---|")
    peer_of = {name: peer for peer, own in PEERS.items() for name in own}
    seconds = {}
    for name in dict.fromkeys(x for own in names for x in (peer_of.get(own), own) if x):
        # A command cannot be given other tables, and one document has no groups to compare.
        if (name in COMMANDS and more) or (name == "compare" and len(records) == 1):
            continue
        if name == "YAKE":
            seconds[name], peak = time_yake(records, folder / "sample.jsonl")
        else:
            seconds[name], peak = min(measure(name, path, more) for _ in range(repeat))
        peer = peer_of.get(name)
        ratio = f"{peer} {seconds[peer] / seconds[name]:.1f}×" if peer else ""
        shown = f"`turk-tfidf {name}`" if name in COMMANDS else name
        print(f"| {shown} | {seconds[name]:.3g} | {peak:.0f} | {ratio} |")


def main():
    every = [name for name in [*WORKLOADS, *COMMANDS] if name not in PEERS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--inputs", nargs="+", choices=INPUTS, default=INPUTS)
    parser.add_argument("--only", nargs="+", choices=every, default=every)
    parser.add_argument("--repeat", type=int, default=1, help="take the fastest of so many runs")
    args = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    for name in args.inputs:
        with tempfile.TemporaryDirectory() as folder:
            records, more = make_input(name, args.data, Path(folder))
            print(f"\n{name}:", end=" ")
            report(records, more, args.only, args.repeat, Path(folder))


if __name__ == "__main__":
    main()
