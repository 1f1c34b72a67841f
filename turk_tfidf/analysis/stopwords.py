"""Which lemmas are stopwords: the lists in stopwords/, and a user's changes to them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from ..data import shipped_folder
from ..morphology.reading import Reading
from ..text.casing import spellings, without_circumflex
from .wordlists import without_comment

# After a stopword: it goes only where it is a function word, so that yüz, the face, stays.
STAR = "*"


@cache
def turkish_stopwords() -> tuple[str, ...]:
    paths = sorted(shipped_folder("stopwords").glob("*.txt"))
    lines = "\n".join(path.read_text(encoding="utf-8") for path in paths).splitlines()
    return tuple(" ".join(map(without_comment, lines)).split())


def stopped_lemmas(
    lemmas: Iterable[str],
    added: Sequence[str],
    removed: Sequence[str],
    readings_of: Callable[[str], list[Reading]],
) -> dict[str, bool]:
    """Each stopword's lemma, and whether it is one also as a content word."""

    def lemmas_named(entry: str) -> list[str]:
        """A user's word is itself if it is a lemma, and else also its lemma."""
        word = entry.removesuffix(STAR)
        found, written = [reading.lemma for reading in readings_of(word)], set(spellings(word))
        return sorted(written & set(found) or {*map(without_circumflex, written), found[0]})

    named = [(entry.removesuffix(STAR), entry) for entry in lemmas]
    named += [(lemma, entry) for entry in added for lemma in lemmas_named(entry)]
    stopped: dict[str, bool] = {}
    for lemma, entry in named:
        stopped[lemma] = stopped.get(lemma, False) or not entry.endswith(STAR)
    for entry in removed:
        for lemma in lemmas_named(entry):
            stopped.pop(lemma, None)
    return stopped
