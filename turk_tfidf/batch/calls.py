"""The batch calls. docs/batch.md lists the options that they share.

Each reads `paths`, or `texts=`. With an `output` it writes that file ("-" is standard output) and
returns a `Summary`. Without one, it returns an iterator of the records that JSON Lines would hold.
"""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from ..analysis.analyzer import Analyzer
from ..errors import InputError
from ..files.documents import ReadOptions
from ..files.paths import user_path
from ..files.reading import Reader
from ..files.saving import refuse_to_overwrite
from ..files.sources import PathLike
from ..files.writers.base import Row
from ..files.writers.lines import FastText
from ..files.writing import Output
from ..scoring.idf import IdfSource, analyzer_for, is_named
from .rows import ReturnRows, Task, WriteRows
from .run import Run, RunOptions
from .tasks import Analyses, Entities, Keywords, Terms
from .texts import Texts

if TYPE_CHECKING:
    from ..scoring.frequencies import DocumentFrequencies
    from ..scoring.weighting import Weighting

Paths = PathLike | Iterable[PathLike] | None
Target = PathLike | Output


class Summary(NamedTuple):
    """How many documents were written, and how many bad records were set aside."""

    documents: int
    rejected: int


@overload
def preprocess(paths: Paths = None, output: None = None, **options: Any) -> Iterator[Row]: ...
@overload
def preprocess(paths: Paths, output: Target, **options: Any) -> Summary: ...
def preprocess(
    paths: Paths = None, output: Target | None = None, **options: Any
) -> Iterator[Row] | Summary:
    """Each document's id, other columns and terms, in input order, on all cores.

    `preprocess("haberler.csv", "terimler.jsonl")` writes a file, and resumes if it was stopped.
    `preprocess("haberler.csv")` and `preprocess(texts=[...])` yield {"id": ..., "terms": [...]}.
    """
    call = _Call.of(paths, options)
    analyzer = call.analyzer
    if output is not None:
        output = call.chosen(output)
        # That format is for classifiers, to which beğendim and beğenmedim must differ.
        if isinstance(output.writer, FastText):
            analyzer = analyzer.changed(negation=True)
    return call.deliver(lambda run: Terms(analyzer), output)


def keywords(
    paths: Paths = None,
    output: Target | None = None,
    *,
    idf: IdfSource | None = None,
    long: bool = False,
    explain: bool = False,
    **options: Any,
) -> Iterator[Row] | Summary:
    """Each document's keywords. Also takes the options of `KeywordExtractor`, such as `top`.

    `idf` defaults to "background"; "input" reads the input twice.
    With `long`, a format that is made of cells gets a row for each keyword. `explain` adds the
    reasons for its rank.
    """
    from ..keywords import KeywordExtractor

    ranking = {name: options.pop(name) for name in list(options) if name not in _SHARED}
    call = _Call.of(paths, options, idf)

    def task(run: Run) -> Task:
        source = idf
        if is_named(idf, "input"):
            from .weights import count_input

            source = count_input(run, call.analyzer)
        extractor = KeywordExtractor(analyzer=call.analyzer, idf=source, **ranking)
        return Keywords(extractor, long, explain)

    return call.deliver(task, output, also_reads=[idf, *ranking.values()])


def entities(
    paths: Paths = None, output: Target | None = None, *, long: bool = False, **options: Any
) -> Iterator[Row] | Summary:
    """Each document's people, places, organizations and other names.

    A format that is made of cells gets a column for each kind or, with `long`, a row for each name.
    """
    from ..names import EntityFinder

    call = _Call.of(paths, options)
    return call.deliver(lambda run: Entities(EntityFinder(call.analyzer), long), output)


def scores(
    paths: Paths = None,
    output: Target | None = None,
    *,
    term: str | None = None,
    top: int | None = None,
    idf: IdfSource | None = None,
    weighting: "Weighting | str | None" = None,
    **options: Any,
) -> Iterator[Row] | Summary:
    """The numbers behind the TF-IDF of each document's `top` terms, or of one `term`."""
    from .weights import Scores

    call = _Call.of(paths, options, idf)
    task = Scores.planned(call.analyzer, "input" if idf is None else idf, weighting, term, top)
    return call.deliver(task, output, also_reads=[idf])


def readings(
    paths: Paths = None, output: Target | None = None, **options: Any
) -> Iterator[Row] | Summary:
    """Each word of each document, with the reading that won and those that lost."""
    call = _Call.of(paths, options)
    return call.deliver(lambda run: Analyses(call.analyzer), output)


def count_frequencies(
    paths: Paths = None,
    output: PathLike | None = None,
    *,
    add_to: IdfSource | None = None,
    **options: Any,
) -> "DocumentFrequencies":
    """The input's document frequencies, with those of `add_to`. Saved too, given an `output`."""
    from ..files.locking import sole_writer
    from .weights import CountFrequencies, add_up, empty_or_copy

    call = _Call.of(paths, options, add_to)
    destination = None if output is None else user_path(output)
    # Held from before `add_to` is read, as it may be the output of the run that is waited for.
    with sole_writer(destination, wait=add_to is not None) if destination else nullcontext():
        total = empty_or_copy(add_to, call.analyzer)
        with Run(call.source, call.running, destination) as run:
            add_up(run.results(CountFrequencies(call.analyzer)), total)
            if destination:
                total.save(destination)
    return total


_READING = [field.name for field in fields(ReadOptions)]
_RUNNING = [field.name for field in fields(RunOptions)]
_SHARED = ["texts", "analyzer", "format", "keep_text", *_READING, *_RUNNING]


@dataclass(frozen=True)
class _Call:
    source: Reader | Texts
    analyzer: Analyzer
    running: RunOptions
    format: str | None
    keep_text: bool

    @classmethod
    def of(cls, paths: Paths, options: dict[str, Any], idf: IdfSource | None = None) -> "_Call":
        if unknown := [name for name in options if name not in _SHARED]:
            raise TypeError(f"No option is called {unknown[0]!r}. Use {', '.join(_SHARED)}.")
        texts = options.get("texts")
        if (paths is None) == (texts is None):
            raise InputError("Give either paths to read, or texts=[...].")
        reading = ReadOptions(**{name: options[name] for name in _READING if name in options})
        return cls(
            Texts(options["texts"], reading) if paths is None else Reader(paths, reading),
            analyzer_for(idf, options.get("analyzer")),
            RunOptions(**{name: options[name] for name in _RUNNING if name in options}),
            options.get("format"),
            options.get("keep_text", False),
        )

    def chosen(self, output: Target) -> Output:
        return output if isinstance(output, Output) else Output.choose(output, self.format, "jsonl")

    def deliver(
        self, task: Callable[[Run], Task], output: Target | None, also_reads: Iterable[Any] = ()
    ) -> Iterator[Row] | Summary:
        """`task` is given the run, in case it needs a pass of its own first."""
        if output is None:
            return self._records(task)
        output = self.chosen(output)
        named = [user_path(path) for path in also_reads if isinstance(path, str | os.PathLike)]
        read = [path for path in named if path.is_file()]
        refuse_to_overwrite([output.path, self.running.rejects], read)
        with Run(self.source, self.running, output.path) as run:
            run.write(WriteRows(task(run), output.writer, self.keep_text), output)
        return Summary(run.documents, run.rejected)

    def _records(self, task: Callable[[Run], Task]) -> Iterator[Row]:
        with Run(self.source, self.running) as run:
            for part in run.results(ReturnRows(task(run), self.keep_text)):
                yield from pickle.loads(part)
