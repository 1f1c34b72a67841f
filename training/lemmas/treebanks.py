"""The treebanks' written words with their lemmas, and the measure of lemma accuracy."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from turk_tfidf.text.casing import casefold, without_circumflex

_WRITTEN_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


class Word(NamedTuple):
    start: int
    text: str
    lemma: str
    pos: str
    features: str = ""  # only a treebank's word has these


class Sentence(NamedTuple):
    """`words` are those that have a label; `start` is a word's place in `text`."""

    text: str
    words: list[Word]


def read_treebanks(data: Path) -> dict[str, list[Sentence]]:
    """The sentences of each treebank, such as "boun", from all of its files."""
    treebanks: dict[str, list[Sentence]] = {}
    for path in sorted((data / "treebanks").glob("*.conllu.gz")):
        name = path.name.removeprefix("tr_").partition("-")[0]
        blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
        treebanks.setdefault(name, []).extend(map(_sentence, blocks))
    return treebanks


def _sentence(block: str) -> Sentence:
    texts: list[str] = []
    words, start = [], 0
    for text, lemma, pos, features in _tokens(block):
        if lemma != "_" and _WRITTEN_WORD.fullmatch(text):
            words.append(Word(start, text, lemma, pos, features))
        texts.append(text)
        start += len(text) + 1
    return Sentence(" ".join(texts), words)


def _tokens(block: str) -> Iterator[tuple[str, str, str, str]]:
    """A multiword token takes its first part's labels."""
    rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
    covered = 0
    for at, (number, text, *_) in enumerate(rows):
        if "-" in number:
            covered = int(number.partition("-")[2])
            at += 1
        elif "." in number or int(number) <= covered:
            continue
        yield text, rows[at][2], rows[at][3], rows[at][5]


def plain_form(word: str) -> str:
    return without_circumflex(casefold(re.split("['’]", word)[0]))


def same_lemma(ours: str, theirs: str) -> bool:
    """Plain forms are compared, and a verb's stem equals its infinitive."""
    shorter, longer = sorted((plain_form(ours), plain_form(theirs)), key=len)
    return longer in (shorter, shorter + "mak", shorter + "mek")
