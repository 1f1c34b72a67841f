"""Fit the keyword ranker to your own tagged articles, and save it for keywords --model."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import InputError
from ..files.encoding import readable
from . import batch_options, options
from .console import say

EXAMPLES = """\
  turk-tfidf fit arsiv.xlsx -o gazete.model
  turk-tfidf fit arsiv.jsonl.gz --keywords-column etiketler --tags etiketler.txt -o gazete.model
  turk-tfidf keywords yeni.csv --model gazete.model
"""

# In the order of trust: an "etiket" may be a category.
_USUAL_NAMES = (
    "keywords", "anahtarkelimeler", "anahtarsozcukler", "anahtarkelime", "keyword", "tags",
    "etiketler", "tag", "etiket",
)  # fmt: skip


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="FILE", help="the model to write")
    add(
        "--keywords-column",
        type=readable,
        metavar="NAME",
        help="the column or key with each article's own tags (default: found by its name)",
    )
    add("--tags", type=Path, metavar="FILE", help="your tag list, if you will extract with one")
    batch_options.add_idf_option(parser, "background")
    options.add_input_options(parser)
    options.add_analyzer_options(parser)


def run(args: Namespace) -> None:
    from ..files import read_documents
    from ..keywords import fit_keyword_model

    options.check_own_output(args, ".model")
    documents = list(read_documents(options.input_paths(args), **options.read_options(args)))
    names = dict.fromkeys(name for document in documents for name in document.columns)
    column = _keywords_column(list(names), args.keywords_column)
    fit = fit_keyword_model(
        [document.text for document in documents],
        [document.columns.get(column) for document in documents],
        [document.title for document in documents],
        analyzer=options.make_analyzer(args),
        idf=args.idf,
        tags=args.tags,
    )
    fit.model.save(args.output)
    print(fit)
    say(f'{args.output} is fitted to the tags in "{column}". Use it with keywords --model.')


def _keywords_column(names: list[str], chosen: str | None) -> str:
    from ..files.records.names import find_column, quoted

    column = find_column(names, chosen, _USUAL_NAMES)
    if column is None:
        wanted = f'"{chosen}"' if chosen else "of keywords"
        raise InputError(
            f"No column {wanted} was found beside the text (there is {quoted(names) or 'none'}). "
            "Name it with --keywords-column."
        )
    return column
