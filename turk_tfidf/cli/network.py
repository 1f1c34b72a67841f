"""List the terms, keywords or entities that occur together, as an edge table for Gephi."""

from argparse import ArgumentParser, Namespace

from . import corpus_options, options

EXAMPLES = """\
  turk-tfidf network corpora/news --within sentence -o kenarlar.csv
  turk-tfidf network haberler.index --on entities --nodes 50 -o kenarlar.xlsx
"""


def add_arguments(parser: ArgumentParser) -> None:
    add, positive = parser.add_argument, options.positive
    corpus_options.add_unit_option(parser)
    add(
        "--within", choices=["document", "sentence"], default="document", help="(default: document)"
    )
    add("--nodes", type=positive, default=100, metavar="N", help="the commonest (default: 100)")
    add("--top", type=positive, default=300, metavar="N", help="the best edges (default: 300)")
    add("--min-count", type=positive, default=2, metavar="N", help="of an edge (default: 2)")
    corpus_options.add_filter_options(parser)
    options.add_output_options(parser)
    corpus_options.add_source_options(parser)


def run(args: Namespace) -> None:
    output = options.make_output(args)
    given = {name: getattr(args, name) for name in ("on", "within", "nodes", "top", "min_count")}
    options.write_frame(corpus_options.open_subset(args).cooccurrences(**given), output)
