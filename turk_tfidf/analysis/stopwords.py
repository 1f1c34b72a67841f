"""Which lemmas are stopwords: the lists in stopwords/, and a user's changes to them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from ..data import shipped_folder
from ..morphology import layout
from ..morphology.reading import Reading
from ..text.casing import spellings, without_circumflex
from .wordlists import without_comment

# After a stopword: it goes only where it is a function word, so that yüz, the face, stays.
STAR = "*"
NEGATIONS = ("değil", "yok")


@cache
def _lists() -> dict[str, list[str]]:
    return {
        path.stem: " ".join(map(without_comment, path.read_text("utf-8").splitlines())).split()
        for path in sorted(shipped_folder("stopwords").glob("*.txt"))
    }


@cache
def turkish_stopwords() -> tuple[str, ...]:
    return tuple(word for words in _lists().values() for word in words)


def built_in(*, negation: bool, numbers: bool) -> dict[str, int]:
    """When each lemma of the lists is stopped. What an option keeps is no stopword."""
    kept = [*(NEGATIONS if negation else ()), *(_lists()["numbers"] if numbers else ())]
    stopped = {w.removesuffix(STAR): _when(w) for w in turkish_stopwords() if w not in kept}
    if negation:
        stopped |= dict.fromkeys(_lists()["verbs"], layout.STOPPED_UNLESS_NEGATED)
    return stopped


def _when(entry: str) -> int:
    return layout.STOPPED_AS_FUNCTION_WORD if entry.endswith(STAR) else layout.ALWAYS_STOPPED


def stopped_lemmas(
    lemmas: Mapping[str, int],
    added: Sequence[str],
    removed: Sequence[str],
    readings_of: Callable[[str], list[Reading]],
) -> dict[str, int]:
    """Each stopword's lemma, and when it is stopped."""

    def lemmas_named(entry: str) -> list[str]:
        """A user's word is itself if it is a lemma, and else also its lemma."""
        word = entry.removesuffix(STAR)
        found, written = [reading.lemma for reading in readings_of(word)], set(spellings(word))
        return sorted(written & set(found) or {*map(without_circumflex, written), found[0]})

    stopped = dict(lemmas)
    for entry in added:
        for lemma in lemmas_named(entry):
            if stopped.get(lemma) != layout.ALWAYS_STOPPED:
                stopped[lemma] = _when(entry)
    for entry in removed:
        for lemma in lemmas_named(entry):
            stopped.pop(lemma, None)
    return stopped
