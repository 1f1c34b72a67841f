"""Find the keywords of each document. One article is enough, and a corpus of any size streams."""

from argparse import ArgumentParser, Namespace
from typing import Any

from . import batch_options, options

EXAMPLES = """\
  turk-tfidf keywords corpora/news
  turk-tfidf keywords haber.txt --long
  turk-tfidf keywords haberler.xlsx --top 5 -o anahtar.xlsx
  turk-tfidf keywords derlem.jsonl.gz --idf input --format jsonl
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--top",
        type=options.positive,
        default=10,
        metavar="N",
        help="keywords a document (default: 10)",
    )
    add(
        "--method",
        choices=["ranker", "tfidf"],
        default="ranker",
        help="the trained ranker, or TF-IDF alone (default: ranker)",
    )
    batch_options.add_idf_option(parser, "background")
    add("--long", action="store_true", help="in tables, a row for each keyword, with its score")
    batch_options.add_writing_options(parser)


def extractor_options(args: Namespace) -> dict[str, Any]:
    """The arguments of `KeywordExtractor`, other than `analyzer` and `idf`."""
    return {"top": args.top, "method": args.method}


def run(args: Namespace) -> None:
    from ..batch import keywords

    keywords(
        idf=args.idf,
        long=args.long,
        **extractor_options(args),
        **batch_options.writing_options(args),
    )
