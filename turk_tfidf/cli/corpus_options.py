"""What the commands that work on a whole corpus share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from ..errors import InputError
from ..files.encoding import readable
from . import options
from .console import say

if TYPE_CHECKING:
    from pandas import DataFrame

    from ..corpus import Corpus
    from ..files import Document


def add_source_options(parser: ArgumentParser, *, paths: bool = True) -> None:
    options.add_input_options(parser, paths=paths)
    options.add_analyzer_options(parser)


def add_filter_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "only some documents (a DAY may be a month or a year)"
    ).add_argument
    add(
        "--where",
        type=_condition,
        action="append",
        default=[],
        metavar="COLUMN=VALUE",
        help="those with this value; repeat it for other values or columns",
    )
    add("--since", type=readable, metavar="DAY", help="those from this day on")
    add("--until", type=readable, metavar="DAY", help="those up to this day, and on it")
    add("--date-column", type=readable, metavar="NAME", help="if its name does not show it")
    add("--date-format", metavar="FORMAT", help="where dates are ambiguous, such as %%d/%%m/%%Y")


def _condition(value: str) -> tuple[str, str]:
    name, equals, wanted = readable(value).partition("=")
    if not name or not equals:
        raise ArgumentTypeError(f'"{value}" is no condition. Write it as Kaynak=AA')
    return name, wanted


def filters(args: Namespace) -> tuple[dict[str, list[str]] | None, dict[str, Any]]:
    """The mask and the other options of `Corpus.subset`."""
    where: dict[str, list[str]] = {}
    for name, value in args.where:
        where.setdefault(name, []).append(value)
    dates = {name: getattr(args, name) for name in ("since", "until", "date_format")}
    by_date = getattr(args, "period", None) and args.by
    return where or None, dates | {"date_column": args.date_column or by_date or None}


def open_subset(args: Namespace) -> "Corpus":
    """The documents that pass the filters."""
    corpus, (where, dates) = open_corpus(args), filters(args)
    if not (where or args.since or args.until):
        return corpus
    if not len(part := corpus.subset(where, **dates)):
        raise InputError(f"None of the {len(corpus):,} documents passes the filters. Widen them.")
    return part


def add_group_options(
    parser: ArgumentParser, by: str = "the label", period: str | None = None
) -> None:
    add = parser.add_argument_group("groups").add_argument
    add("--by", type=readable, metavar="COLUMN", help=f"the column to group by (default: {by})")
    add(
        "--period",
        choices=["day", "week", "month", "quarter", "year"],
        default=period,
        metavar="PERIOD",
        help="that column holds dates; group them by %(choices)s"
        + (" (default: %(default)s)" if period else ""),
    )
    add_filter_options(parser)


def groups(args: Namespace) -> dict[str, Any]:
    """`by`, `period` and `date_format`, which without a period may be meant for the filters."""
    is_for_filters = not args.period and (args.since or args.until)
    return {
        "by": args.by or (args.date_column if args.period else None),
        "period": args.period,
        "date_format": None if is_for_filters else args.date_format,
    }


def add_unit_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--on",
        choices=["terms", "keywords", "entities"],
        default="terms",
        metavar="WHAT",
        help="count %(choices)s (default: terms)",
    )


def add_input_and_words(parser: ArgumentParser, meaning: str) -> None:
    parser.usage = "%(prog)s INPUT WORD ... [options]"
    add = parser.add_argument
    add("inputs", nargs=1, metavar="INPUT", help="a saved index, or a file or folder of documents")
    add("words", nargs="*", type=readable, metavar="WORD", help=meaning)


def without_repeats(table: "DataFrame", keeping: Literal["roles", "columns"]) -> "DataFrame":
    """A file's own column of titles or labels says again what `title` or `label` does."""
    shown = {name: [*map(str, column.dropna())] for name, column in table.items() if name != "text"}
    repeats = [
        name if keeping == "roles" else role
        for role in ("id", "title", "label")
        for name in shown
        if name not in ("id", "title", "label", "score")
        and shown[name]
        and shown[name] == shown.get(role)
    ]
    return table.drop(columns=repeats)


def open_corpus(args: Namespace) -> "Corpus":
    """A saved index, or a corpus of the documents in the inputs."""
    from ..corpus import Corpus
    from ..files.saved import is_saved

    paths = options.input_paths(args)
    if not any(map(is_saved, paths)):
        return add_documents(Corpus([], analyzer=options.make_analyzer(args)), args)
    if len(paths) > 1:
        raise InputError("An index must be the only input. Add to it with index --add-to.")
    return load_index(paths[0], args)


def load_index(path: str, args: Namespace) -> "Corpus":
    from ..corpus import Corpus

    corpus = Corpus.load(path)
    if options.analyzer_options(args) and options.make_analyzer(args) != corpus.analyzer:
        raise InputError(
            f"{path}: was built with other analysis options, and keeps them. Leave them out "
            "here, or build the index again."
        )
    return corpus


def add_documents(corpus: "Corpus", args: Namespace) -> "Corpus":
    from ..files import read_documents

    documents: Iterator[Document] = read_documents(
        options.input_paths(args), **options.read_options(args)
    )
    if sys.stderr.isatty():
        from tqdm import tqdm

        documents = iter(tqdm(documents, unit=" documents", delay=1, file=sys.stderr))
    added = list(documents)
    taken = {doc_id for doc_id in corpus.ids if type(doc_id) is int}
    # Each file without ids counts its documents from 0, so an added one goes on counting.
    if added and added[0].id == 0 and 0 in taken:
        shift = max(taken) + 1
        added = [d._replace(id=d.id + shift) if type(d.id) is int else d for d in added]
        say(f"The added documents are numbered from {shift}.")
    return corpus.add_documents(added)
