"""Find the people, places, organizations and other names of each document."""

from argparse import ArgumentParser, Namespace

from . import batch_options

EXAMPLES = """\
  turk-tfidf entities corpora/news
  turk-tfidf entities haberler.xlsx -o adlar.xlsx
  turk-tfidf entities haberler.xlsx --long -o adlar.csv
  turk-tfidf entities --text "Şadi dün Ankara'da Türk-İş'i ziyaret etti."
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--long",
        action="store_true",
        help="in tables, a row for each name, with its kind and count",
    )
    batch_options.add_writing_options(parser)


def run(args: Namespace) -> None:
    from ..batch import entities

    entities(long=args.long, **batch_options.writing_options(args))
