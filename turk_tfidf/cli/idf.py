"""Count in how many documents each term occurs, and save the table for --idf in later runs."""

from argparse import ArgumentParser, Namespace

from . import batch_options, options
from .console import say

EXAMPLES = """\
  turk-tfidf idf arsiv.jsonl.gz -o haber.df
  turk-tfidf idf bugun.csv --add-to haber.df -o haber.df
  turk-tfidf idf bugun.csv --add-to background -o guncel.df
  turk-tfidf keywords yeni.csv --idf haber.df
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="FILE", help="the table to write")
    add("--add-to", metavar="TABLE", help='start from this table, or from "background"')
    batch_options.add_source_options(parser)


def run(args: Namespace) -> None:
    from ..batch import count_frequencies

    options.check_own_output(args, ".df")
    table = count_frequencies(
        output=args.output, add_to=args.add_to, **batch_options.call_options(args)
    )
    say(f"{args.output} counts {len(table.df):,} terms in {table.documents:,} documents.")
