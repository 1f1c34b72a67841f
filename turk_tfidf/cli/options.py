"""The groups of options that commands share. Each `add_` function has one that reads it back."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from ..errors import InputError
from ..files.documents import OutputFormat, ReadOptions
from ..files.encoding import readable
from ..files.formats import ENDINGS, FORMATS
from ..files.paths import sample_news, user_path

if TYPE_CHECKING:
    from pandas import DataFrame

    from ..analysis.analyzer import Analyzer
    from ..files.writing import Output


def positive(value: str) -> int:
    """An argparse type. For a word or a query, use `readable`, which survives the C locale."""
    if not value.isdecimal() or int(value) < 1:
        raise ArgumentTypeError(f'"{value}" is not a whole number above 0')
    return int(value)


def add_input_options(parser: ArgumentParser, *, paths: bool = True) -> None:
    """With `paths=False`, the command adds its own positional arguments."""
    if paths:
        parser.usage = "%(prog)s [INPUT ...] [options]"
        parser.add_argument(
            "inputs",
            nargs="*",
            metavar="INPUT",
            help="files or folders: text, CSV, xlsx, JSON, Parquet, feeds, web pages, docx, PDF, "
            "subtitles, gz, zip (default, or -: standard input)",
        )
        parser.add_argument("--sample", action="store_true", help="read the 36 sample articles")
    add = parser.add_argument_group("input (each is found from the file unless given)").add_argument
    add("--input-format", choices=FORMATS, metavar="FORMAT", help="%(choices)s")
    add("--lines", action="store_true", help="each line is a document")
    add("--encoding", metavar="NAME", help="such as utf-8, cp1254 or utf-16")
    add("--separator", metavar="CHAR", help='between CSV cells, such as ";" or tab')
    add("--sheet", type=readable, metavar="NAME", help="the one sheet of a workbook to read")
    add("--header-row", type=int, metavar="N", help="the line of a table's header; 0 for none")
    add("--text-column", type=readable, metavar="NAME", help="the column or dotted key of the text")
    for role in ("id", "title", "label"):
        add(f"--{role}-column", type=readable, metavar="NAME", help=f'the {role}; "" for none')
    add(
        "--max-document-mb",
        type=float,
        default=ReadOptions.max_document_mb,
        metavar="MB",
        help="refuse a longer document (default: %(default)s)",
    )
    add("--rejects", metavar="FILE", help="set bad records aside in this file, and go on")


def input_paths(args: Namespace) -> list[str]:
    if getattr(args, "sample", False):
        return [*args.inputs, str(sample_news())]
    if not args.inputs and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError(
            "No input was given. Name a file or a folder, pipe text in, or try --sample."
        )
    return list(args.inputs or ["-"])


def read_options(args: Namespace) -> dict[str, Any]:
    """For `read_documents` and `Corpus.read`."""
    names = [field.name for field in fields(ReadOptions)]
    return {name: getattr(args, name) for name in [*names, "rejects"]}


def add_analyzer_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("analysis (WORDS is a file, or words with commas between)")
    add, either = group.add_argument, group.add_mutually_exclusive_group().add_argument
    either(
        "--stopwords", type=words, metavar="WORDS", help="use these in place of the built-in list"
    )
    either("--no-stopwords", action="store_true", help="use no list, and so keep every word")
    add("--add-stopwords", type=words, metavar="WORDS", help="drop these too")
    add("--remove-stopwords", type=words, metavar="WORDS", help="keep these")
    add("--no-lemmas", action="store_true", help="keep words as they are inflected")
    add("--no-casefold", action="store_true", help="keep capital letters")
    add("--no-clean", action="store_true", help="keep web noise: URLs, mentions, HTML")
    add("--negation", action="store_true", help="keep negation: beğenmedim gives beğenmemek")
    add("--numbers", action="store_true", help="keep numbers")
    add("--emoji", action="store_true", help="keep emoji and emoticons")
    add("--pos", type=_tags, metavar="TAGS", help="keep only these UD tags, such as NOUN,PROPN")
    add("--dictionary", type=Path, metavar="FILE", help="more dictionary entries, one a line")
    add("--protected", type=words, metavar="WORDS", help="leave these words as they are")
    add("--overrides", type=Path, metavar="FILE", help="your own lemmas for some words")


_LIST_ENDINGS = (*ENDINGS, ".dict", ".lst", ".doc")


def words(value: str) -> Path | list[str]:
    # A mistyped file name must not pass for a word.
    if value.lower().endswith(_LIST_ENDINGS) or "/" in value or "\\" in value:
        return Path(value)
    if "," not in value and Path(value).is_file():
        return Path(value)
    return [word.strip() for word in readable(value).split(",") if word.strip()]


def _tags(value: str) -> list[str]:
    return value.upper().replace(",", " ").split()


_LISTS = (
    "stopwords",
    "add_stopwords",
    "remove_stopwords",
    "pos",
    "dictionary",
    "protected",
    "overrides",
)


def analyzer_options(args: Namespace) -> dict[str, Any]:
    """Only those that were given, so a command can tell whether there were any."""
    given = {name: getattr(args, name) for name in _LISTS if getattr(args, name) is not None}
    given |= {
        step: False for step in ("lemmas", "casefold", "clean") if getattr(args, f"no_{step}")
    }
    given |= {name: True for name in ("negation", "numbers", "emoji") if getattr(args, name)}
    return given | ({"stopwords": None} if args.no_stopwords else {})


def make_analyzer(args: Namespace) -> "Analyzer":
    from ..analysis.analyzer import Analyzer

    return Analyzer(**analyzer_options(args))


def add_output_options(parser: ArgumentParser, default: str = "a table") -> None:
    add = parser.add_argument_group("output").add_argument
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="write this file, in the format that its ending names",
    )
    add(
        "--format",
        choices=get_args(OutputFormat),
        metavar="FORMAT",
        help=f"%(choices)s (default: {default})",
    )


def make_output(args: Namespace, default: OutputFormat = "table") -> "Output":
    """Call it before the work: it refuses an output that cannot be made, or that is an input."""
    from ..files.writing import Output

    output = Output.choose(args.output, args.format, default)
    protect_inputs(args, output.path)
    return output


def check_own_output(args: Namespace, ending: str) -> None:
    """For a command that writes only one kind of file, whose usual name has this ending."""
    path = Path(args.output)
    protect_inputs(args, path)
    given = path.suffix.lower()
    misleads = given not in (".html", ".htm") if ending == ".html" else given in ENDINGS
    if misleads:
        raise InputError(
            f"{path}: this command writes only one kind of file, and the name promises another. "
            f"Call it {path.stem}{ending}."
        )


def protect_inputs(args: Namespace, output: Path | None) -> None:
    """Any option of type Path counts as a file that the command reads."""
    from ..files.reading import Reader
    from ..files.saving import refuse_redirection_into, refuse_to_overwrite

    outputs = [output, getattr(args, "rejects", None)]
    given = [user_path(value) for value in vars(args).values() if isinstance(value, Path)]
    refuse_to_overwrite(outputs, [path for path in given if path.exists()])
    if getattr(args, "inputs", None):
        options = ReadOptions(input_format=args.input_format, lines=args.lines)
        reader = Reader(args.inputs, options)
        refuse_to_overwrite(outputs, reader.files(outputs))
        if output is None:
            refuse_redirection_into(reader.files())


def write_frame(frame: "DataFrame", output: "Output") -> None:
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    output.write_rows(rows, list(frame.columns))
