"""The peer of `preprocess`: the script that a simplemma user would write, with a cache and a pool.

python -m benchmarks.simplemma_script INPUT.jsonl OUTPUT.jsonl PROCESSES
"""

import json
import re
import sys
from contextlib import nullcontext
from functools import cache
from multiprocessing import Pool
from pathlib import Path

import simplemma

WORD = re.compile(r"([^\W\d_]+)(?:['’]\w+)?")
STOPWORDS = {
    word
    for path in (Path(__file__).parent.parent / "stopwords").glob("*.txt")
    for line in path.read_text(encoding="utf-8").splitlines()
    for word in line.partition("#")[0].replace("*", "").split()
}


@cache
def term(word):
    lemma = simplemma.lemmatize(word.replace("I", "ı").replace("İ", "i").lower(), lang="tr")
    return None if lemma in STOPWORDS else lemma


def convert(line):
    record = json.loads(line)
    words = WORD.findall(f"{record['title']}\n{record.pop('text')}")
    record["terms"] = list(filter(None, map(term, words)))
    return json.dumps(record, ensure_ascii=False) + "\n"


def main(source, target, processes):
    with (
        source.open(encoding="utf-8") as lines,
        target.open("w", encoding="utf-8") as output,
        Pool(processes) if processes > 1 else nullcontext() as pool,
    ):
        output.writelines(pool.imap(convert, lines, 500) if pool else map(convert, lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
