"""Find the keywords of each document. One article is enough, and a corpus of any size streams."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from . import batch_options, options

EXAMPLES = """\
  turk-tfidf keywords corpora/news
  turk-tfidf keywords haber.txt --long
  turk-tfidf keywords haber.txt --explain --max-words 2 --exclude Türkiye,hükümet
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
    add(
        "--long", action="store_true", help="in tables, a row for each keyword, with score and kind"
    )
    add("--explain", action="store_true", help="like --long, with the reasons for each rank")
    add = parser.add_argument_group("phrases").add_argument
    for option, bound in (("--min-words", "at least"), ("--max-words", "at most")):
        add(option, type=options.positive, metavar="N", help=f"{bound} this many words in each")
    add(
        "--exclude",
        type=options.words,
        metavar="WORDS",
        help="words or phrases that no keyword may hold: a file of lines, or with commas between",
    )
    add("--offices", action="store_true", help="put a person's office before the name")
    add("--model", type=Path, metavar="FILE", help="a ranker from the fit command")
    add(
        "--tags",
        type=Path,
        metavar="FILE",
        help='your tags: on each line a tag, "alias = tag" or "tag > broader tag"',
    )
    add("--only-tags", action="store_true", help="give nothing but those tags")
    batch_options.add_writing_options(parser)


def extractor_options(args: Namespace) -> dict[str, Any]:
    """The arguments of `KeywordExtractor`, other than `analyzer` and `idf`."""
    names = (
        "top", "method", "min_words", "max_words", "exclude", "model", "tags", "only_tags",
        "offices",
    )  # fmt: skip
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def run(args: Namespace) -> None:
    from ..batch import keywords

    keywords(
        idf=args.idf,
        long=args.long,
        explain=args.explain,
        **extractor_options(args),
        **batch_options.writing_options(args),
    )
