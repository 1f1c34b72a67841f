"""Show how each word is read: its lemma, its tag, whether it is a stopword, the suffixes of the
reading that won, and the readings that lost.
"""

from argparse import ArgumentParser, Namespace

from . import batch_options

EXAMPLES = """\
  turk-tfidf analyze --text "Şadi'nin bu kitabını okudum"
  turk-tfidf analyze haber.txt --format jsonl
"""


def add_arguments(parser: ArgumentParser) -> None:
    batch_options.add_writing_options(parser)


def run(args: Namespace) -> None:
    from ..batch import readings

    readings(**batch_options.writing_options(args))
