"""Show each use of a word or phrase, in any inflection, with the text on both sides."""

from argparse import ArgumentParser, Namespace

from ..errors import InputError
from . import corpus_options, options
from .console import say

EXAMPLES = """\
  turk-tfidf concordance corpora/news yapay zekâ
  turk-tfidf concordance yorumlar.xlsx memnun kalmadım --width 80 -o satirlar.xlsx
  turk-tfidf concordance haberler.index kitap --forms
"""


def add_arguments(parser: ArgumentParser) -> None:
    corpus_options.add_input_and_words(parser, "a word, or the words of one phrase")
    add, positive = parser.add_argument, options.positive
    add("--width", type=positive, default=50, metavar="N", help="letters a side (default: 50)")
    add("--top", type=positive, metavar="N", help="the first rows (default: all)")
    add("--forms", action="store_true", help="count its written forms instead")
    corpus_options.add_filter_options(parser)
    options.add_output_options(parser)
    corpus_options.add_source_options(parser, paths=False)


def run(args: Namespace) -> None:
    if not args.words:
        raise InputError("After the input, give the word or phrase to look for.")
    output, phrase = options.make_output(args), " ".join(args.words)
    corpus = corpus_options.open_subset(args)
    if args.forms:
        table = corpus.forms(phrase)[: args.top]
    else:
        table = corpus.concordance(phrase, width=args.width, top=args.top)
    if table.empty:
        say(f'No document has "{phrase}".')
    options.write_frame(table, output)
