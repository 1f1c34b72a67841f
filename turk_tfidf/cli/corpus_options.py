"""What the commands that work on a whole corpus share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files.encoding import readable
from . import options
from .console import say

if TYPE_CHECKING:
    from ..corpus import Corpus
    from ..files import Document


def add_source_options(parser: ArgumentParser, *, paths: bool = True) -> None:
    options.add_input_options(parser, paths=paths)
    options.add_analyzer_options(parser)


def add_group_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("groups").add_argument
    add("--by", type=readable, metavar="COLUMN", help="the column to group by (default: the label)")
    add(
        "--period",
        choices=["day", "week", "month", "quarter", "year"],
        metavar="PERIOD",
        help="that column holds dates; group them by %(choices)s",
    )
    add("--date-format", metavar="FORMAT", help="where dates are ambiguous, such as %%d/%%m/%%Y")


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
