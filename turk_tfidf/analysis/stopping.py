"""Which lemmas are stopwords, and in which parts of speech."""

from collections.abc import Callable, Iterable, Sequence

from ..morphology.custom import spellings
from ..morphology.forms import CONTENT_POS
from ..morphology.readings import Reading
from ..text.casing import without_circumflex
from ..text.stopwords import STAR

_ANY_POS = 0xFFFF
_FUNCTION_POS = _ANY_POS - sum(1 << pos for pos in CONTENT_POS)


def stopped_lemmas(
    lemmas: Iterable[str],
    added: Sequence[str],
    removed: Sequence[str],
    readings_of: Callable[[Sequence[str]], list[list[Reading]]],
) -> dict[str, int]:
    """For each stopword's lemma, a bit for each part of speech in which it is one.

    A word that a user adds or removes is itself if it is a lemma, and else also its lemma.
    """
    words = [word.removesuffix(STAR) for word in (*added, *removed)]
    named = {}
    for word, readings in zip(words, readings_of(words), strict=True):
        found, written = [reading.lemma for reading in readings], set(spellings(word))
        named[word] = written & set(found) or {*map(without_circumflex, written), found[0]}

    stopped: dict[str, int] = {}
    for is_lemma, entries in ((True, lemmas), (False, added)):
        for entry in entries:
            word = entry.removesuffix(STAR)
            for lemma in [word] if is_lemma else sorted(named[word]):
                stopped[lemma] = stopped.get(lemma, 0) | (
                    _ANY_POS if word == entry else _FUNCTION_POS
                )
    for word in removed:
        for lemma in named[word.removesuffix(STAR)]:
            stopped.pop(lemma, None)
    return stopped
