"""The time and peak memory of every interface beside its peer, each in a new process.

    python -m benchmarks.speed DATA_FOLDER [--inputs ...] [--only ...] [--repeat N]

The lemmatizer has seen neither `opinions` nor `prose` (see unseen.py). It was trained on `news`,
and `tenfold` is that ten times, with ever more invented names. Those two show memory.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from training.sources import read_records, text_of

from . import unseen
from .batch import COMMAND, peak_megabytes, with_new_words, write_json_lines
from .core import SENTENCE
from .workloads import WORKLOADS

INPUTS = ["sentence", "article", "opinions", "prose", "news", "tenfold"]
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


def make_input(name, data):
    def news():
        return list(map(text_of, read_records(data, "news")))

    texts = {
        "sentence": lambda: [SENTENCE],
        "article": lambda: unseen.articles(data)[:1],
        "opinions": lambda: unseen.opinions(data),
        "prose": lambda: unseen.prose(data),
        "news": news,
        "tenfold": news,
    }[name]()
    records = [{"title": "", "label": "ab"[n % 2], "text": text} for n, text in enumerate(texts)]
    return list(with_new_words(records, 10)) if name == "tenfold" else records


def measure(name, path):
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
            sys.executable, "-m", "benchmarks.workloads", name, path, stdout=printed
        )
        printed.seek(0)
        return float(printed.read()), peak


def time_yake(records, path):
    """Its import is not scaled."""
    sample = records[:: max(1, len(records) // YAKE_ARTICLES)]
    setup, _ = measure("YAKE", write_json_lines(path, []))
    seconds, peak = measure("YAKE", write_json_lines(path, sample))
    return setup + (seconds - setup) * len(records) / len(sample), peak


def report(records, names, repeat, folder):
    path = write_json_lines(folder / "in.jsonl", records)
    words = sum(len(record["text"].split()) for record in records)
    print(f"{words:,} words\n\n| Work | Seconds | MB | Faster than |\n|---|---|---|---|")
    peer_of = {name: peer for peer, own in PEERS.items() for name in own}
    seconds = {}
    for name in dict.fromkeys(x for own in names for x in (peer_of.get(own), own) if x):
        if name == "compare" and len(records) == 1:  # one document has no groups
            continue
        if name == "YAKE":
            seconds[name], peak = time_yake(records, folder / "sample.jsonl")
        else:
            seconds[name], peak = min(measure(name, path) for _ in range(repeat))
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
            records = make_input(name, args.data)
            print(f"\n{name}:", end=" ")
            report(records, args.only, args.repeat, Path(folder))


if __name__ == "__main__":
    main()
