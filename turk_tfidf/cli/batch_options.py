"""What the commands that stream share."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.documents import OutputFormat
from ..files.encoding import readable
from . import options


def add_source_options(parser: ArgumentParser) -> None:
    parser.add_argument("--text", type=readable, help="this text, in place of files")
    options.add_input_options(parser)
    options.add_analyzer_options(parser)
    add = parser.add_argument_group("running (none of these changes the result)").add_argument
    add("--workers", type=options.positive, metavar="N", help="processes (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    add(
        "--shard-mb",
        type=float,
        default=2,
        metavar="MB",
        help="text in a unit of work (default: 2)",
    )
    add("--progress", action=BooleanOptionalAction, help="show a bar (default: on a terminal)")


def add_writing_options(parser: ArgumentParser, default: str = "a table") -> None:
    """With the source options, for a command that writes a result for each document."""
    parser.add_argument("--keep-text", action="store_true", help="write the text beside its result")
    options.add_output_options(parser, default)
    add_source_options(parser)


def add_idf_option(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--idf",
        type=lambda value: value if value in ("input", "background") else Path(value),
        default=default,
        metavar="SOURCE",
        help='where N and df come from: "input" (read twice), "background" (Turkish news), or a '
        "table from the idf command (default: %(default)s)",
    )


def call_options(args: Namespace, *, results_on_terminal: bool = False) -> dict[str, Any]:
    """The arguments that every call in `turk_tfidf.batch` takes."""
    from ..batch.shards import collect_seldom

    collect_seldom()
    if args.text is not None and (args.inputs or args.sample or not args.text.strip()):
        raise InputError("Give either some --text or files to read.")
    source = {"paths": options.input_paths(args)} if args.text is None else {"texts": [args.text]}
    # A bar would be torn up by results on the same terminal, which show the progress themselves.
    progress = sys.stderr.isatty() and not results_on_terminal
    return {
        **source,
        **options.read_options(args),
        "analyzer": options.make_analyzer(args),
        "workers": args.workers,
        "scheduler": args.scheduler,
        "shard_mb": args.shard_mb,
        "progress": progress if args.progress is None else args.progress,
    }


def writing_options(args: Namespace, default: OutputFormat = "table") -> dict[str, Any]:
    output = options.make_output(args, default)
    on_terminal = output.path is None and sys.stdout.isatty()
    common = call_options(args, results_on_terminal=on_terminal)
    return {"output": output, "keep_text": args.keep_text, **common}
