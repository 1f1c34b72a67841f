"""Find the documents that best match some words, in any inflection. Hits are «marked»."""

from argparse import ArgumentParser, Namespace

from ..errors import InputError
from ..files.encoding import readable
from . import corpus_options, options
from .console import say

EXAMPLES = """\
  turk-tfidf search corpora/news "kuraklık ve barajlar"
  turk-tfidf search haberler.index kira artışı --top 50 -o sonuclar.xlsx
  turk-tfidf search haberler.index --similar ekonomi/kira-artisi.txt
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s INPUT WORD ... [options]"
    add = parser.add_argument
    add("inputs", nargs=1, metavar="INPUT", help="a saved index, or a file or folder of documents")
    add("words", nargs="*", type=readable, metavar="WORD", help="the query")
    add("--similar", type=readable, metavar="ID", help="find documents like this one instead")
    add("--top", type=options.positive, default=10, metavar="N", help="results (default: 10)")
    add(
        "--method",
        choices=["bm25", "plain-bm25", "cosine"],
        metavar="METHOD",
        help="%(choices)s (default: bm25)",
    )
    options.add_output_options(parser)
    corpus_options.add_source_options(parser, paths=False)


def run(args: Namespace) -> None:
    if bool(args.words) == (args.similar is not None):
        raise InputError("After the input, give either the words to search for or --similar ID.")
    if args.similar is not None and args.method not in (None, "cosine"):
        raise InputError("--similar always ranks by cosine. Leave out --method.")
    output = options.make_output(args)
    corpus = corpus_options.open_corpus(args)
    if args.words:
        query = " ".join(args.words)
        found = corpus.search(query, args.top, method=args.method or "bm25", snippets=True)
    else:
        # An id may be a number in the file, but it is typed as text.
        ids = {str(doc_id): doc_id for doc_id in corpus.ids}
        found = corpus.similar(ids.get(args.similar, args.similar), args.top)
    if found.empty:
        say("No document matches.")
    options.write_frame(found, output)
