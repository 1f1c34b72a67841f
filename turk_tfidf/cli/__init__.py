"""The `turk-tfidf` command.

Each command is a module with `EXAMPLES`, `add_arguments(parser)` and `run(args)`. Its docstring is
its description, and its `prepared(words)`, if any, sees the words before the parser. It imports
the library inside `run`, so that `--help` need not wait for it.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from .. import __version__
from ..files.terminal import prepare_streams, refuse_lost_letters
from .console import Parser, guarded

COMMANDS = {
    "keywords": "the keywords of each document",
    "entities": "the people, places and organizations of each document",
    "fit": "fit the keyword ranker to your own tagged articles",
    "score": "TF, IDF and TF-IDF for each document's terms, or for one term",
    "analyze": "each word's lemma and tag, and the readings that lost",
    "preprocess": "each document's terms, for a corpus of any size",
    "idf": "count document frequencies into a table that later runs can use",
    "index": "analyse documents once, and save them for the commands below",
    "search": "the documents that best match some words",
    "concordance": "each use of a word or phrase, with the text around it",
    "trend": "how often some words are used in each period, or what is rising",
    "compare": "the terms, keywords or entities that set each label or period apart",
    "network": "what occurs together, as an edge table for Gephi",
    "matrix": "the document-term matrix, for R",
    "duplicates": "the groups of copies, or the documents without them",
    "report": "one HTML page of top terms, names, trends, groups and keywords",
}

EXAMPLES = """\
  turk-tfidf keywords haberler.xlsx -o anahtar.xlsx
  turk-tfidf score haberler --term Şadi
  turk-tfidf analyze --text "Bu kitabı okudum"
  turk-tfidf preprocess derlem.jsonl.gz -o terimler.jsonl
  turk-tfidf keywords --help
"""


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in COMMANDS:
        command = import_module(f".{words[0]}", __name__)
        parser = Parser(f"turk-tfidf {words[0]}", command.__doc__, command.EXAMPLES)
        command.add_arguments(parser)
        given = getattr(command, "prepared", list)(words[1:])
        return guarded(lambda: _run(command.run, parser.parse_intermixed_args(given)))
    return guarded(lambda: _without_a_command(words))


def _run(command: Callable[[argparse.Namespace], None], args: argparse.Namespace) -> None:
    has_input = args.inputs or getattr(args, "text", None) or getattr(args, "sample", False)
    if not has_input or "-" in args.inputs:
        refuse_lost_letters()
    if args.output in (None, "-"):
        return command(args)
    from ..files.locking import sole_writer

    with sole_writer(args.output, wait=bool(getattr(args, "add_to", None))):
        return command(args)


def _without_a_command(words: list[str]) -> None:
    listing = "\n".join(f"  {name:<13}{summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        "turk-tfidf", f"Turkish lemmas, TF-IDF and keywords.\n\ncommands:\n{listing}", EXAMPLES
    )
    parser.usage = "turk-tfidf COMMAND [INPUT ...] [options]"
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.add_argument("command", nargs="?", choices=COMMANDS, help=argparse.SUPPRESS)
    if parser.parse_args(words[:1]).version:
        print(f"turk-tfidf {__version__}")
    else:
        parser.print_help(sys.stderr)
        parser.exit(2)
