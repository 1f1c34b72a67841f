"""Write one HTML page with a corpus's top terms, names, trends, groups and keywords."""

from argparse import ArgumentParser, Namespace

from ..files.encoding import readable
from . import corpus_options, options
from .console import say

EXAMPLES = """\
  turk-tfidf report corpora/news --language tr -o rapor.html
  turk-tfidf report haberler.xlsx --by Tarih --period year --title "Yıllara göre" -o rapor.html
"""


def add_arguments(parser: ArgumentParser) -> None:
    add, positive = parser.add_argument, options.positive
    add("-o", "--output", required=True, metavar="FILE", help="the page to write")
    add("--title", type=readable, metavar="TEXT", help="its heading")
    add("--language", choices=["en", "tr"], default="en", help="of the page (default: en)")
    add("--top", type=positive, default=8, metavar="N", help="keywords a document (default: 8)")
    add(
        "--max-documents",
        type=positive,
        default=1000,
        metavar="N",
        help="list an evenly spread sample of a larger corpus (default: %(default)s)",
    )
    corpus_options.add_group_options(parser)
    corpus_options.add_source_options(parser)


def run(args: Namespace) -> None:
    options.check_own_output(args, ".html")
    names = ("title", "language", "top", "max_documents")
    corpus = corpus_options.open_subset(args)
    corpus.report(
        args.output, **{name: getattr(args, name) for name in names}, **corpus_options.groups(args)
    )
    say(f"Open {args.output} in a browser.")
