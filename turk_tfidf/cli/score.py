"""Show each number behind the TF-IDF of each document's terms, best first. By default,

TF = count / the count of the document's most frequent term
IDF = log10(N / df)
score = TF x IDF
"""

from argparse import ArgumentParser, Namespace

from ..files.encoding import readable
from . import batch_options, options

EXAMPLES = """\
  turk-tfidf score corpora/sadi.jsonl --term "Şadi'nin"
  turk-tfidf score haberler --top 10 -o puanlar.xlsx
  turk-tfidf score haber.txt --idf background
"""


def add_arguments(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group().add_argument
    either("--term", type=readable, metavar="WORD", help="only this term, in any inflection")
    either("--top", type=options.positive, metavar="N", help="terms a document (default: all)")
    batch_options.add_idf_option(parser, "input")
    add = parser.add_argument_group("formula").add_argument
    add("--weighting", metavar="NAME", help="default, scikit-learn, bm25 or counts")
    add("--base", choices=["10", "2", "e"], help="of the logarithm in the IDF")
    add("--df-plus-one", action="store_true", help="add 1 to every df; the IDF stops at 0")
    batch_options.add_writing_options(parser)


def run(args: Namespace) -> None:
    from dataclasses import replace

    from ..batch import scores
    from ..scoring.weighting import Weighting

    weighting = Weighting.of(args.weighting)
    if args.base:
        weighting = replace(
            weighting, base="e" if args.base == "e" else 2 if args.base == "2" else 10
        )
    if args.df_plus_one:
        weighting = replace(weighting, idf="df_plus_one")
    scores(
        term=args.term,
        top=args.top,
        idf=args.idf,
        weighting=weighting,
        **batch_options.writing_options(args),
    )
