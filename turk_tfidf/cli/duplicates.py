"""Group the copies of a text that were cut, retitled or lightly edited, the longest first."""

from argparse import ArgumentParser, Namespace

from . import corpus_options, options
from .console import say

EXAMPLES = """\
  turk-tfidf duplicates haberler.xlsx
  turk-tfidf duplicates haberler.xlsx --remove -o tekil.xlsx
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--remove",
        action="store_true",
        help="write the documents instead, with only the longest of each group",
    )
    add(
        "--threshold",
        type=float,
        default=0.7,
        metavar="SHARE",
        help="how much of a copy's wording the longer text must have (default: 0.7)",
    )
    corpus_options.add_filter_options(parser)
    options.add_output_options(parser)
    corpus_options.add_source_options(parser)


def run(args: Namespace) -> None:
    output = options.make_output(args)
    corpus = corpus_options.open_subset(args)
    if args.remove:
        kept = corpus.without_duplicates(threshold=args.threshold)
        table = corpus_options.without_repeats(kept.documents, keeping="columns")
        copies = len(corpus) - len(kept)
    else:
        table = corpus.duplicates(threshold=args.threshold)
        copies = len(table) - table["group"].nunique()
    options.write_frame(table, output)
    say(f"Of {len(corpus):,} documents, {copies:,} repeat another.")
