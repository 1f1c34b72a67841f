"""The built-in stopwords, from the lists in stopwords/."""

from functools import cache

from ..files.paths import shipped_folder

# After a stopword: it goes only where it is a function word, so that yüz, the face, stays.
STAR = "*"


def without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


@cache
def turkish_stopwords() -> tuple[str, ...]:
    paths = sorted(shipped_folder("stopwords").glob("*.txt"))
    lines = "\n".join(path.read_text(encoding="utf-8") for path in paths).splitlines()
    return tuple(" ".join(map(without_comment, lines)).split())
