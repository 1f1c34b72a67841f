"""Learned corrections to a reading's score: for its lemma, its tag, and its lemma in one word."""

from . import hashing, tags, word
from .hashing import HashTable
from .layout import Bits
from .reading import Reading
from .word import Word


def bias_of(written: Word, candidate: Reading, tenths: HashTable) -> float:
    of_lemma = _lemma_key(candidate.lemma_key, candidate.pos)
    of_word = _word_key(of_lemma, written.letters.plain_key, candidate.diacritics)
    of_tag = _tag_key(candidate.tag())
    return (tenths.get(of_lemma, 0) + tenths.get(of_word, 0) + tenths.get(of_tag, 0)) / 10


def bias_names(written: Word, candidate: Reading) -> tuple[str, str, str]:
    """What training calls the three: "yüz NOUN", "1024" and "yüzü>yüz NOUN"."""
    lemma = f"{candidate.lemma} {tags.POS_NAMES[candidate.pos]}"
    spelling = written.letters.spelled(len(written.letters.text), candidate.diacritics)
    return lemma, str(candidate.tag()), f"{spelling}>{lemma}"


def key_of_name(name: str) -> Bits:
    spelling, _, rest = name.rpartition(">")
    lemma, _, pos = rest.rpartition(" ")
    if not lemma:
        return _tag_key(int(rest))
    key = _lemma_key(hashing.key_of(lemma), tags.POS_NAMES.index(pos))
    letters = word.letters_of(spelling)
    return _word_key(key, letters.plain_key, letters.diacritics) if spelling else key


def _lemma_key(lemma_key: Bits, pos: int) -> Bits:
    return hashing.extended(lemma_key, pos)


def _tag_key(tag: int) -> Bits:
    return hashing.extended(hashing.empty_key(), tag)


def _word_key(of_lemma: Bits, plain_key: Bits, diacritics: Bits) -> Bits:
    return hashing.extended(hashing.extended(of_lemma, plain_key), diacritics)
