"""Write the document-term matrix as Matrix Market, for R's Matrix::readMM.

The ids of its rows and the terms of its columns go beside it, in NAME.ids.txt and NAME.terms.txt.
"""

from argparse import ArgumentParser, Namespace

from . import corpus_options, options
from .console import say

EXAMPLES = """\
  turk-tfidf matrix corpora/news -o haberler.mtx
  turk-tfidf matrix haberler.xlsx --scores --pos NOUN,PROPN -o haberler.mtx
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="FILE", help="the .mtx file to write")
    add("--scores", action="store_true", help="TF-IDF in the place of counts")
    corpus_options.add_filter_options(parser)
    corpus_options.add_source_options(parser)


def run(args: Namespace) -> None:
    from ..corpus.matrix_market import paths_of

    matrix, ids, terms = paths_of(args.output)
    for path in (matrix, ids, terms):
        options.protect_inputs(args, path)
    corpus = corpus_options.open_subset(args)
    corpus.save_matrix(matrix, counts=not args.scores)
    say(
        f"{matrix} has a row for each of the {len(corpus):,} documents in {ids.name}, and a "
        f"column for each of the {len(corpus.vocabulary):,} terms in {terms.name}."
    )
