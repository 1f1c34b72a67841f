"""Speed and memory of the streaming commands, each in a new process, start-up included.

    python -m benchmarks.batch DATA_FOLDER [--quick] [--only peer formats memory]

The folder holds news.jsonl.gz. With --quick, the formats are timed on a fifth of the news, and
memory is measured only on the input whose vocabulary keeps growing.
"""

import argparse
import csv
import gzip
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

from training.sources import read_records
from turk_tfidf import batch

COMMAND = [sys.executable, "-m", "turk_tfidf"]
WRITERS = ["jsonl", "jsonl.gz", "json", "csv", "xlsx", "parquet", "txt"]
CRAWL_WORDS, MACHINES, CORES = 10**10, 8, 16
NEW_WORDS_A_DOCUMENT = 3
SYLLABLES = [
    c + v + end for c in "bcçdfgklmnprsştvyz" for v in "aeıioöuü" for end in ("", "n", "r")
]


def seconds(*command):
    start = time.perf_counter()
    subprocess.run([str(word) for word in command], check=True, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def peak_megabytes(*command, **streams):
    """The most resident memory that any one process of the command had, sampled every 20 ms."""
    peak = 0
    with psutil.Popen([str(word) for word in command], **streams) as parent:
        while parent.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, *(p.memory_info().rss for p in [parent, *parent.children()]))
            time.sleep(0.02)
    if parent.returncode:
        raise subprocess.CalledProcessError(parent.returncode, command)
    return peak / 2**20


def count_words(records):
    return sum(len(f"{record['title']} {record['text']}".split()) for record in records)


def write_json_lines(path, records):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return path


def write_inputs(folder, records):
    """The records in each format, as the arguments that read them."""
    plain = write_json_lines(folder / "in.jsonl", records)
    (folder / "in.jsonl.gz").write_bytes(gzip.compress(plain.read_bytes(), 6))
    (folder / "in.json").write_text(json.dumps(records, ensure_ascii=False), encoding="utf-8")
    rows = [list(records[0]), *(list(record.values()) for record in records)]
    for name, separator, encoding in [("in.csv", ";", "cp1254"), ("in.tsv", "\t", "utf-16")]:
        with (folder / name).open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
    with xlsxwriter.Workbook(folder / "in.xlsx", {"strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    pq.write_table(pa.Table.from_pylist(records), folder / "in.parquet")
    texts = [f"{record['title']}\n{record['text']}" for record in records]
    lines = "".join(" ".join(text.split()) + "\n" for text in texts)
    (folder / "in.txt").write_text(lines, encoding="utf-8")
    (folder / "texts").mkdir()
    for number, text in enumerate(texts):
        (folder / "texts" / f"{number}.txt").write_bytes(text.encode("cp1254", "replace"))
    shutil.make_archive(folder / "in", "zip", folder / "texts")
    same = ["jsonl", "jsonl.gz", "json", "xlsx", "parquet"]
    return {name: [folder / f"in.{name}"] for name in same} | {
        "csv, cp1254": [folder / "in.csv"],
        "tsv, utf-16": [folder / "in.tsv"],
        "lines": [folder / "in.txt", "--lines"],
        "folder, cp1254": [folder / "texts"],
        "zip, cp1254": [folder / "in.zip"],
    }


def peer(folder, records, quick):
    source, target = write_json_lines(folder / "in.jsonl", records), folder / "out.jsonl"
    words = count_words(records)
    print(f"\nJSON Lines to JSON Lines, {words:,} words; words a second")
    print(f"{'workers':<10}{'preprocess':>12}{'simplemma':>12}{'ratio':>8}")
    for workers in (1, 2):
        command = [*COMMAND, "preprocess", source, "-o", target, "--workers", workers]
        script = [sys.executable, "-m", "benchmarks.simplemma_script", source, target, workers]
        ours, theirs = words / seconds(*command), words / seconds(*script)
        print(f"{workers:<10}{ours:>12,.0f}{theirs:>12,.0f}{ours / theirs:>7.2f}×")
    for call in (batch.preprocess, batch.keywords):
        estimate(call, source, target, words)


def estimate(call, source, target, words):
    """The slower of the workers together and the one process that cuts and joins the shards."""
    start, own_start = time.perf_counter(), time.process_time()
    call(source, target, workers=2)
    rate = words / (time.perf_counter() - start) / 2
    coordinator = (time.process_time() - own_start) * CRAWL_WORDS / words / 60
    cluster = CRAWL_WORDS / (rate * MACHINES * CORES) / 60
    print(
        f"{call.__name__}: {rate:,.0f} words a second a worker. Estimate, not measured: "
        f"{CRAWL_WORDS:,} words take {max(cluster, coordinator):.0f} min on {MACHINES} machines of "
        f"{CORES} such cores with a fast shared disk (the workers {cluster:.0f} min, the calling "
        f"process {coordinator:.0f} min)."
    )


def formats(folder, records, quick):
    # Any less would count as a small input, for which no workers start.
    records = records[::5] if quick else records
    # All formats get the same text, so none keeps a letter that cp1254 lacks.
    records = [r | {"text": r["text"].encode("cp1254", "ignore").decode("cp1254")} for r in records]
    words, inputs = count_words(records), write_inputs(folder, records)
    cases = [(f"read {name}", source, "jsonl") for name, source in inputs.items()]
    cases += [(f"write {ending}", inputs["jsonl"], ending) for ending in WRITERS[1:]]
    print(f"\npreprocess, {words:,} words, with JSON Lines on the other side; words a second")
    print(f"{'':<22}{'1 worker':>12}{'2 workers':>12}")
    for name, source, ending in cases:
        command = [*COMMAND, "preprocess", *source, "-o", folder / f"out.{ending}", "--workers"]
        print(f"{name:<22}", *(f"{words / seconds(*command, n):>11,.0f}" for n in (1, 2)))


def with_new_words(records, copies):
    """Each document gains invented names: about a third of the news's vocabulary in each copy."""
    chance = random.Random(0)
    for record in records * copies:
        names = ("".join(chance.choices(SYLLABLES, k=3)) for _ in range(NEW_WORDS_A_DOCUMENT))
        yield record | {"text": " ".join([record["text"], *map(str.title, names)])}


def memory(folder, records, quick):
    kinds = {"growing": with_new_words} | ({} if quick else {"fixed": list.__mul__})
    print("\nPeak memory of the largest process, with 2 workers; MB")
    print(f"{'':<34}{'the news':>10}{'10 times':>10}{'change':>8}")
    for kind, make in kinds.items():
        sources = [write_json_lines(folder / f"{n}.jsonl", make(records, n)) for n in (1, 10)]
        for command in ("preprocess", "keywords"):
            once, tenfold = (
                peak_megabytes(*COMMAND, command, path, "-o", folder / "out.jsonl", "--workers", 2)
                for path in sources
            )
            name = f"{command}, {kind} vocabulary"
            print(f"{name:<34}{once:>10.0f}{tenfold:>10.0f}{tenfold / once - 1:>+8.0%}")


def run_parts(description, parts):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    args = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    records = read_records(args.data, "news")
    for name in args.only:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder), records, args.quick)


if __name__ == "__main__":
    run_parts(__doc__, {"peer": peer, "formats": formats, "memory": memory})
