"""What `idf=` means, in every interface: where N and df come from."""

import os
from typing import Protocol, runtime_checkable

from ..analysis.analyzer import Analyzer, checked_analyzer
from ..errors import InputError
from ..files.paths import user_path
from .frequencies import DocumentFrequencies

LONE_DOCUMENT = (
    "With one document, N = df = 1, so every IDF and every TF-IDF score is 0. Add documents, or "
    'take the IDF from Turkish news with idf="background" (--idf background).'
)


@runtime_checkable
class Counted(Protocol):
    """Documents that were analysed already, as in a `Corpus`."""

    @property
    def analyzer(self) -> Analyzer: ...

    def document_frequencies(self) -> DocumentFrequencies: ...


# A string is "input", "background" or the path of a saved table.
IdfSource = DocumentFrequencies | Counted | str | os.PathLike[str]


def is_named(idf: object, name: str) -> bool:
    """A `Path` is always a file, even one called background."""
    return isinstance(idf, str) and idf == name


def analyzer_for(idf: IdfSource | None, chosen: Analyzer | None) -> Analyzer:
    """A corpus brings its analyzer along, unless the user chose one."""
    return checked_analyzer(chosen or (idf.analyzer if isinstance(idf, Counted) else None))


def table_of(source: IdfSource, option: str = "idf") -> DocumentFrequencies:
    """A table of the caller's own, which later changes to `source` leave alone."""
    if isinstance(source, DocumentFrequencies):
        return DocumentFrequencies(source.settings).merge(source)
    if isinstance(source, Counted):
        return source.document_frequencies()
    if is_named(source, "background"):
        return DocumentFrequencies.background()
    if isinstance(source, os.PathLike) or (isinstance(source, str) and user_path(source).exists()):
        return DocumentFrequencies.load(source)
    names = '"input", "background"' if option == "idf" else '"background"'
    raise InputError(
        f"{option}={source!r:.200} is no table and no file. Give {names}, a DocumentFrequencies, "
        "the path of a saved one, or a Corpus."
    )


def reference(idf: IdfSource, analyzer: Analyzer) -> DocumentFrequencies | None:
    """The table that `idf` names, checked to spell its terms as `analyzer` does.

    None stands for "input": the caller counts its own documents.
    """
    if is_named(idf, "input"):
        return None
    table, settings = table_of(idf), analyzer.settings()
    for option in ("lemmas", "casefold"):
        if table.settings and table.settings.get(option) != settings[option]:
            raise InputError(
                f"The IDF table was counted with {option}={not settings[option]}, so its terms "
                "do not match this analyzer's. Take the IDF from the documents themselves, with "
                'idf="input" (--idf input).'
            )
    return table
