"""Analyse documents once and save them, texts included, for search and the other commands."""

from argparse import ArgumentParser, Namespace

from . import corpus_options, options
from .console import say

EXAMPLES = """\
  turk-tfidf index corpora/news -o haberler.index
  turk-tfidf index bugun.csv --add-to haberler.index -o haberler.index
  turk-tfidf search haberler.index "kuraklık ve barajlar"
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="FILE", help="the index to write")
    add("--add-to", metavar="INDEX", help="start from the documents and options of this index")
    corpus_options.add_source_options(parser)


def run(args: Namespace) -> None:
    options.check_own_output(args, ".index")
    if args.add_to:
        corpus = corpus_options.add_documents(corpus_options.load_index(args.add_to, args), args)
    else:
        corpus = corpus_options.open_corpus(args)
    corpus.save(args.output, for_search=True)
    say(f"{args.output} holds {len(corpus):,} documents and {len(corpus.vocabulary):,} terms.")
