"""Show what sets each label or period apart, or the pairs of terms that go together."""

from argparse import ArgumentParser, Namespace

from ..errors import InputError
from . import corpus_options, options

EXAMPLES = """\
  turk-tfidf compare corpora/news --top 5
  turk-tfidf compare haberler.xlsx --by Tarih --period month -o aylar.xlsx
  turk-tfidf compare haberler.xlsx --by Kaynak --on entities --since 2024
  turk-tfidf compare haberler.index --collocations --top 50
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--top", type=options.positive, default=10, metavar="N", help="rows a group (default: 10)")
    add("--collocations", action="store_true", help="list pairs of terms instead, with no groups")
    add("--min-count", type=options.positive, default=3, metavar="N", help="of a pair (default: 3)")
    add(
        "--method",
        choices=["log-odds", "log-likelihood", "pmi", "log-dice"],
        metavar="METHOD",
        help="log-odds or log-likelihood; for pairs, log-likelihood, pmi or log-dice "
        "(default: the first)",
    )
    corpus_options.add_unit_option(parser)
    add(
        "--against",
        choices=["rest", "earlier"],
        default="rest",
        help="set each group against all others, or those before it (default: rest)",
    )
    corpus_options.add_group_options(parser)
    options.add_output_options(parser)
    corpus_options.add_source_options(parser)


def run(args: Namespace) -> None:
    if args.collocations and (
        args.by or args.period or (args.on, args.against) != ("terms", "rest")
    ):
        raise InputError(
            "--collocations has no groups. Leave out --by, --period, --on and --against."
        )
    output = options.make_output(args)
    corpus = corpus_options.open_subset(args)
    if args.collocations:
        table = corpus.collocations(
            method=args.method or "log-likelihood", min_count=args.min_count, top=args.top
        )
    else:
        table = corpus.compare(
            **corpus_options.groups(args),
            on=args.on,
            against=args.against,
            method=args.method or "log-odds",
            top=args.top,
        )
    options.write_frame(table, output)
