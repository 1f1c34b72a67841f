"""Find the documents that best match some words, in any inflection. Hits are «marked».

A query may have "phrases", +required and -excluded words, AND, OR, NOT and brackets.
"""

import re
from argparse import ArgumentParser, Namespace

from ..errors import InputError
from ..files.encoding import readable
from . import corpus_options, options
from .console import say

EXAMPLES = """\
  turk-tfidf search corpora/news "kuraklık ve barajlar"
  turk-tfidf search haberler.index kira artışı --top 50 -o sonuclar.xlsx
  turk-tfidf search haberler.index --phrase Özgür Özel
  turk-tfidf search haberler.xlsx "merkez bankası" faiz -dolar --where Kaynak=AA --since 2024-03
  turk-tfidf search haberler.index --similar ekonomi/kira-artisi.txt
"""


# As -faiz or -otobüs, but not -osonuc.csv.
_EXCLUDED = re.compile(r"-(?!o.*[./\\])[^\W\d].+")
_ONLY_WORDS = re.compile(r"(?!.*\b(?:AND|OR|NOT)\b)([-+]?)(\w[\w'’.%-]*(?: [\w%][\w'’.%-]*)+)")


def prepared(words: list[str]) -> list[str]:
    """With a space before it, an excluded word is not taken for an option."""
    return [f" {word}" if _EXCLUDED.fullmatch(word) else word for word in words]


def _query(args: Namespace) -> str:
    words = [word.strip() for word in args.words]
    if args.phrase:
        return '"' + " ".join(words).replace('"', "") + '"'
    if len(words) == 1:
        return str(words[0])
    # The shell has taken the quotes off a phrase, and left it as one argument.
    return " ".join(m.expand(r'\1"\2"') if (m := _ONLY_WORDS.fullmatch(w)) else w for w in words)


def add_arguments(parser: ArgumentParser) -> None:
    corpus_options.add_input_and_words(parser, "the query")
    add = parser.add_argument
    add("--phrase", action="store_true", help="the words are one phrase")
    add("--similar", type=readable, metavar="ID", help="find documents like this one instead")
    add("--top", type=options.positive, default=10, metavar="N", help="results (default: 10)")
    add(
        "--method",
        choices=["bm25", "plain-bm25", "cosine"],
        metavar="METHOD",
        help="%(choices)s (default: bm25)",
    )
    corpus_options.add_filter_options(parser)
    options.add_output_options(parser)
    corpus_options.add_source_options(parser, paths=False)


def run(args: Namespace) -> None:
    if bool(args.words) == (args.similar is not None):
        raise InputError("After the input, give either the words to search for or --similar ID.")
    if args.similar is not None and args.method not in (None, "cosine"):
        raise InputError("--similar always ranks by cosine. Leave out --method.")
    output = options.make_output(args)
    corpus = corpus_options.open_corpus(args)
    where, dates = corpus_options.filters(args)
    if args.words:
        found = corpus.search(
            _query(args),
            args.top,
            method=args.method or "bm25",
            snippets=True,
            where=where,
            **dates,
        )
    else:
        # An id may be a number in the file, but it is typed as text.
        ids = {str(doc_id): doc_id for doc_id in corpus.ids}
        found = corpus.similar(ids.get(args.similar, args.similar), args.top, where=where, **dates)
        if found.empty:
            say("No document matches: none shares a term with that one.")
    if output.payload == "screen":
        found = corpus_options.without_repeats(found, keeping="roles")
    options.write_frame(found, output)
