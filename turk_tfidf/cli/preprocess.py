"""Turn each document into its terms. Takes a corpus of any size, on all cores.

With -o, a run that was stopped goes on where it was when you give the same command again.
"""

import sys
from argparse import ArgumentParser, Namespace

from . import batch_options

EXAMPLES = """\
  turk-tfidf preprocess haberler.csv -o terimler.xlsx
  turk-tfidf preprocess derlem.jsonl.gz -o terimler.parquet --rejects bozuk.jsonl
  turk-tfidf preprocess cumleler.txt --lines --no-stopwords -o word2vec.txt
  turk-tfidf preprocess haberler -o egitim.txt --format fasttext
"""


def add_arguments(parser: ArgumentParser) -> None:
    batch_options.add_writing_options(parser, "a table on a terminal, else jsonl")


def run(args: Namespace) -> None:
    from ..batch import preprocess

    preprocess(**batch_options.writing_options(args, "table" if sys.stdout.isatty() else "jsonl"))
