"""The core beside its peers on unseen text: python -m benchmarks.core DATA_FOLDER [--repeat N]

Each time is taken in a new process, so every cache starts as a user's does. The clock starts after
the imports and a first call on one sentence, except in the last row, which times just those.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SENTENCE = "Merkez Bankası'nın faiz kararı piyasaları şaşırttı."


def our_loop():
    from turk_tfidf import terms

    return lambda texts: [terms(text) for text in texts]


def simplemma_loop():
    from .simplemma_script import WORD, term

    return lambda texts: [list(filter(None, map(term, WORD.findall(text)))) for text in texts]


def our_vectorizer():
    from turk_tfidf import TurkishVectorizer

    return TurkishVectorizer().fit_transform


def their_vectorizer():
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer().fit_transform


ROWS = [
    ("`terms` in a loop", "articles", our_loop, simplemma_loop),
    ("`terms` in a loop", "opinions", our_loop, simplemma_loop),
    ("`terms` in a loop", "prose", our_loop, simplemma_loop),
    ("`TurkishVectorizer`", "articles", our_vectorizer, their_vectorizer),
    ("`TurkishVectorizer`", "opinions", our_vectorizer, their_vectorizer),
    ("`TurkishVectorizer`", "prose", our_vectorizer, their_vectorizer),
    ("Import and first call", "", our_loop, simplemma_loop),
]


def time_here(name, path):
    texts = json.loads(Path(path).read_bytes())
    start = time.perf_counter()
    work = globals()[name]()
    work([SENTENCE])
    if texts:
        start = time.perf_counter()
        work(texts)
    print(time.perf_counter() - start)


def seconds(work, path):
    script = f"from benchmarks.core import time_here; time_here({work.__name__!r}, {str(path)!r})"
    return float(
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    )


def main():
    from . import unseen

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeat", type=int, default=5, help="take the fastest of so many runs")
    args = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    print("| Work | Text | Seconds | Peer's | Faster |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "texts.json")
        for name, source, *works in ROWS:
            texts = getattr(unseen, source)(args.data) if source else []
            path.write_text(json.dumps(texts), encoding="ascii")
            runs = [[seconds(work, path) for work in works] for _ in range(args.repeat)]
            ours, theirs = map(min, zip(*runs, strict=True))
            text = f"{source}, {sum(len(text.split()) for text in texts):,} words" if source else ""
            print(f"| {name} | {text} | {ours:.3f} | {theirs:.3f} | {theirs / ours:.1f}× |")


if __name__ == "__main__":
    main()
