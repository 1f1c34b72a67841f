"""Count some words or phrases in every period. Without any, show what is rising in the last one."""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from ..errors import InputError
from ..files.encoding import readable
from . import corpus_options, options

EXAMPLES = """\
  turk-tfidf trend haberler.xlsx enflasyon "asgari ücret" -o aylar.xlsx --chart aylar.png
  turk-tfidf trend haberler.index --period day --on entities
  turk-tfidf trend haberler.index --period week --at 2024-03-31 --on keywords
"""


def add_arguments(parser: ArgumentParser) -> None:
    corpus_options.add_input_and_words(parser, "each is counted apart; put a phrase in quotes")
    add = parser.add_argument
    add("--chart", metavar="FILE", help="also draw it, as .png, .svg or .pdf")
    add("--at", type=readable, metavar="DAY", help="what rose in this day's period")
    add("--top", type=options.positive, metavar="N", help="rows of what is rising (default: 10)")
    corpus_options.add_unit_option(parser)
    corpus_options.add_group_options(parser, "that of the dates", "month")
    options.add_output_options(parser)
    corpus_options.add_source_options(parser, paths=False)


def run(args: Namespace) -> None:
    from ..report import pictures

    if args.words and (args.at or args.top or args.on != "terms"):
        raise InputError(
            "--at, --top and --on choose what is rising. Leave out those or the words."
        )
    output = options.make_output(args)
    if args.chart:
        options.protect_inputs(args, Path(args.chart))
        pictures.check_path(args.chart)
        if not find_spec("matplotlib"):
            raise InputError('--chart needs Matplotlib. Run pip install "turk-tfidf[plot]".')
    corpus, groups = corpus_options.open_subset(args), corpus_options.groups(args)
    if args.words:
        table = corpus.trend(args.words, **groups)
    else:
        table = corpus.trending(at=args.at, on=args.on, top=args.top or 10, **groups)
    options.write_frame(table, output)
    if args.chart:
        (pictures.line_chart if args.words else pictures.bar_chart)(table, args.chart)
