"""`Corpus`: one object for everything that is asked of a collection of documents."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Self, get_args

import numpy as np
from scipy.sparse import csr_matrix

from ..analysis.analyzer import Analyzer
from ..errors import InputError, check_choice, check_positive, check_top
from ..report.wording import Language, Wording
from ..scoring.counts import Counts, Features
from ..scoring.frequencies import DocumentFrequencies
from ..scoring.idf import LONE_DOCUMENT, IdfSource, analyzer_for, is_named
from ..scoring.weighted import Weighted
from ..scoring.weighting import Weighting
from . import association, comparison, duplicates, tables, trends, usage
from .collection import Collection
from .dates import Period, periods
from .documents import column_named, columns_of, fields_of
from .explanation import Explanation, explain
from .frames import frame, labelled, strings
from .groups import By, days_by, groups_by
from .search import results
from .search.best import Scope, best
from .selection import Day, Where, chosen

if TYPE_CHECKING:
    from pandas import DataFrame

    from ..files import Document
    from ..keywords import Keyword, KeywordExtractor

Texts = Iterable[str | None] | Iterable[Sequence[str]]
PathLike = str | os.PathLike[str]
Unit = Literal["terms", "keywords", "entities"]
_OPTIONS = ("analyzer", "weighting", "idf", "ngram_range", "min_df", "max_df", "max_features")


class Corpus:
    """Documents, their terms and their weights. By default, score = TF × IDF, where

        TF  = the term's count ÷ the count of the document's most frequent term
        IDF = log10(N ÷ df)

    `texts` are strings, or lists of ready terms. A missing text is an empty document. `columns`
    holds anything else to compare by, such as dates. `idf` takes N and df from elsewhere:
    "background" for Turkish news, a `DocumentFrequencies` or its path, or another corpus. The last
    four options mean what they do in scikit-learn.
    """

    def __init__(
        self,
        texts: Texts,
        *,
        ids: Iterable[Any] | None = None,
        titles: Iterable[str | None] | None = None,
        labels: Iterable[Any] | None = None,
        columns: Mapping[str, Iterable[Any]] | None = None,
        analyzer: Analyzer | None = None,
        weighting: Weighting | str | None = None,
        idf: IdfSource | None = None,
        ngram_range: tuple[int, int] = (1, 1),
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
    ) -> None:
        features = Features(
            ngram_range=ngram_range, min_df=min_df, max_df=max_df, max_features=max_features
        )
        analyzer = analyzer_for(idf, analyzer)
        self._data = Collection(analyzer, Weighting.of(weighting), features, idf)
        self.add(texts, ids=ids, titles=titles, labels=labels, columns=columns)
        self._counted()

    def _counted(self) -> Self:
        self._data.weighted  # noqa: B018  (now, so that wrong options fail where they are given)
        return self

    @classmethod
    def read(cls, path: PathLike | Iterable[PathLike], **options: Any) -> Self:
        """From files or folders. Takes the options of `Corpus` and those of `read_documents`."""
        from ..files import read_documents

        own = {name: options.pop(name) for name in _OPTIONS if name in options}
        return cls([], **own).add_documents(read_documents(path, **options))._counted()

    @classmethod
    def from_dataframe(
        cls,
        table: "DataFrame",
        text_column: str = "text",
        *,
        id_column: str | None = None,
        title_column: str | None = None,
        label_column: str | None = None,
        **options: Any,
    ) -> Self:
        """From the named columns. Ids default to the index. Other columns can be compared by."""

        def column(wanted: Any) -> Any:
            if (name := column_named(wanted, list(table.columns))) is None:
                known = ", ".join(map(repr, table.columns))
                raise InputError(f"The table needs one column {wanted!r}, but has {known}.")
            return table[name]

        texts = column(text_column)
        ids, titles, labels = (
            None if name in (None, "") else column(name)
            for name in (id_column, title_column, label_column)
        )
        if id_column is None:
            if not table.index.is_unique:
                raise InputError(
                    "The table's index repeats. Call reset_index(), or give id_column."
                )
            ids = table.index
        others = {name: values for name, values in table.items() if name != texts.name}
        corpus = cls([], **options)
        fields = fields_of(ids, titles, labels, others)
        corpus._data.add(texts.tolist(), fields, ids_may_repeat=True)
        return corpus._counted()

    def add(
        self,
        texts: Texts,
        *,
        ids: Iterable[Any] | None = None,
        titles: Iterable[str | None] | None = None,
        labels: Iterable[Any] | None = None,
        columns: Mapping[str, Iterable[Any]] | None = None,
    ) -> Self:
        """Add documents. Only they are analysed, and all weights follow."""
        self._data.add(texts, fields_of(ids, titles, labels, columns))
        return self

    def add_documents(self, documents: Iterable["Document"]) -> Self:
        """Add what `read_documents` gives. Its ids may repeat, but none may be here already."""
        self._data.add(*columns_of(documents), ids_may_repeat=True)
        return self

    def subset(
        self,
        mask: Where | None = None,
        *,
        since: Day | None = None,
        until: Day | None = None,
        date_column: str | None = None,
        date_format: str | None = None,
    ) -> Self:
        """A corpus of some documents, with their ids and its own IDF. Nothing is analysed again.

        `mask` is True or False for each document, or the values of columns: {"label": "spor"}.
        `since` and `until` are a day, a month or a year, and both are included.
        """
        found = chosen(self._data.documents, mask, since, until, date_column, date_format)
        part = type(self).__new__(type(self))
        part._data = self._data.select(
            np.arange(len(self)) if found is None else found.nonzero()[0]
        )
        return part

    def save(self, path: PathLike, *, for_search: bool = False) -> None:
        """Write the texts, terms and settings to one file.

        It also holds the words that search needs, after a search or with `for_search`. That spares
        each later program a pass over the texts.
        """
        from . import storage

        if for_search:
            self._data.words  # noqa: B018
        storage.write(path, self._data)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a saved corpus. The file is not needed afterwards.

        If it was saved under another lemma model, its texts are analysed again, with a warning,
        so that documents and queries agree.
        """
        from . import storage

        corpus = cls.__new__(cls)
        corpus._data = storage.read(path)
        return corpus

    def __len__(self) -> int:
        return len(self._data.documents)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} documents and {len(self.vocabulary):,} terms>"

    @property
    def ids(self) -> list[Any]:
        return list(self._data.documents.fields["id"])

    @property
    def documents(self) -> "DataFrame":
        """A row for each: id, title and label if there are any, text, and the user's columns."""
        documents = self._data.documents
        return frame(
            documents.describe(np.arange(len(self)), {"text": strings(list(documents.texts))})
        )

    @property
    def analyzer(self) -> Analyzer:
        return self._data.analyzer

    @property
    def vocabulary(self) -> list[str]:
        """The columns of `counts` and `weights`, in code-point order."""
        return list(self._data.weighted.counts.vocabulary)

    @property
    def counts(self) -> csr_matrix:
        """A documents × terms matrix."""
        return self._data.weighted.rows.copy()

    @property
    def weights(self) -> csr_matrix:
        """A documents × terms matrix of scores."""
        return self._weighted().weights.copy()

    def _weighted(self) -> Weighted:
        if self._data.weighted.is_lone:
            warnings.warn(LONE_DOCUMENT, stacklevel=3)
        return self._data.weighted

    def score(self, word: str, doc_id: Any) -> float:
        """The score of a term in a document. Any other word is analysed to find its term."""
        term = self._data.lookup.feature(word, self._data.features.ngram_range)
        return self._weighted().score(term, self._data.documents.row(doc_id))

    def explain(self, word: str, doc_id: Any) -> Explanation:
        """Each number behind `score`. Print it."""
        term = self._data.lookup.feature(word, self._data.features.ngram_range)
        weighted, note = self._data.weighted, ""
        if not term:
            note = f"{word!r} gives no term: it is a stopword, a number or no word."
        elif weighted.is_lone:
            note = LONE_DOCUMENT
        elif weighted.counts.column(term) is None and self._data.terms.column(term) is not None:
            note = "This term was left out by min_df, max_df or max_features."
        return explain(weighted, term, self._data.documents.row(doc_id), note)

    def top_terms(self, doc_id: Any = None, *, top: int | None = 10) -> "DataFrame":
        """The best terms of one document or, without an id, by their sum over all documents.

        Of equal scores the higher count comes first, and then the term in code-point order.
        """
        check_top(top)
        if doc_id is None:
            return tables.top_terms(self._weighted(), top)
        rows = self._weighted().best(top, self._data.documents.row(doc_id))
        return frame(tables.score_columns(rows))

    def tidy(self, *, top: int | None = None) -> "DataFrame":
        """A row for each term of each document, or for its `top` terms, best first."""
        rows = self._weighted().best(check_top(top))
        ids = self._data.documents.take("id", rows.document)
        return frame({"id": ids, **tables.score_columns(rows)})

    def to_frame(self, *, counts: bool = False, sparse: bool = True) -> "DataFrame":
        """A documents × terms table of scores, or of counts."""
        matrix = self._data.weighted.rows if counts else self._weighted().weights
        ids = self._data.documents.take("id", np.arange(len(self)))
        return labelled(matrix, ids, self.vocabulary, sparse=sparse)

    def save_matrix(self, path: PathLike, *, counts: bool = True) -> None:
        """Write the counts, or the scores, as NAME.mtx for R, with NAME.ids.txt and .terms.txt."""
        from . import matrix_market

        matrix = self._data.weighted.rows if counts else self._weighted().weights
        matrix_market.write(path, matrix, self.ids, self.vocabulary)

    def document_frequencies(self) -> DocumentFrequencies:
        """N and df as counted in these documents."""
        return DocumentFrequencies(self.analyzer.settings()).add(self._data.encoded)

    def frequencies(self, *, top: int | None = None, forms: int = 3) -> "DataFrame":
        """Each term's count, df and commonest written forms, the most frequent term first."""
        return tables.frequencies(self._data, check_top(top), forms)

    def forms(self, word: str) -> "DataFrame":
        """Every way in which a word or phrase is written, with counts. Its negation is another."""
        return usage.forms(self._data, word)

    def concordance(self, word: str, *, width: int = 50, top: int | None = None) -> "DataFrame":
        """Each use of a word or phrase, in any inflection, with `width` letters on each side.

        `start` and `end` are its place in the document's `part`, which is "text" or "title".
        """
        check_positive("width", width)
        return usage.concordance(self._data, word, width, check_top(top))

    def search(
        self,
        query: str | Sequence[str],
        top: int | None = 10,
        *,
        method: results.Method = "bm25",
        snippets: bool = False,
        operators: bool = True,
        where: Where | None = None,
        since: Day | None = None,
        until: Day | None = None,
        date_column: str | None = None,
        date_format: str | None = None,
    ) -> "DataFrame":
        """The documents that best match a query in any inflection, with their columns.

        A query may have "phrases", +required and -excluded words, AND, OR, NOT and brackets.
        "bm25" also rewards words that stand close together; "plain-bm25" is the bare formula;
        "cosine" compares TF-IDF vectors. `snippets` adds a passage with the hits «marked».
        The last five options choose documents, as in `subset`.
        """
        mask = chosen(self._data.documents, where, since, until, date_column, date_format)
        top = check_top(top) or max(len(self), 1)
        return results.search(
            self._data, query, top, method, where=mask, snippets=snippets, operators=operators
        )

    def similar(
        self, doc_id: Any, top: int | None = 10, *, where: Where | None = None, **dates: Any
    ) -> "DataFrame":
        """The documents most like this one, by the cosine of their TF-IDF vectors.

        It takes the options of `search` that choose documents.
        """
        mask = chosen(self._data.documents, where, **dates)
        likeness = self._data.formulas.likeness(self._data.documents.row(doc_id))
        rows, scores = best(likeness, check_top(top) or len(self), Scope(mask))
        return frame(self._data.documents.describe(rows, {"score": scores}))

    def duplicates(self, *, threshold: float = 0.7) -> "DataFrame":
        """The id and group of each document that has a copy. A group's longest comes first.

        A copy has at least `threshold` of its three-word runs in a longer document.
        """
        rows, numbers = duplicates.groups(duplicates.originals(self._data.finder, threshold))
        return frame({"id": self._data.documents.take("id", rows), "group": numbers})

    def without_duplicates(self, *, threshold: float = 0.7) -> Self:
        """A `subset` that has only the longest of each group of `duplicates`."""
        return self.subset(
            duplicates.originals(self._data.finder, threshold) == np.arange(len(self))
        )

    def trend(
        self,
        words: str | Iterable[str],
        by: By = None,
        *,
        period: Period = "month",
        date_format: str | None = None,
    ) -> "DataFrame":
        """The uses of each word or phrase in every period, those without any included.

        `by` names the column of dates, if its name does not show it, or gives each document's date.
        """
        asked = [words] if isinstance(words, str) or not isinstance(words, Iterable) else [*words]
        if not asked:
            raise InputError('A trend needs a word or more, as in trend(["enflasyon"]).')
        timeline = trends.Timeline(days_by(self._data.documents, by, period, date_format), period)
        finder = self._data.finder
        uses = [(word, finder.rows(usage.uses_of(self._data, word).places)) for word in asked]
        return trends.trend(timeline, uses, np.diff(finder.offsets))

    def compare(
        self,
        by: By = None,
        *,
        period: Period | None = None,
        date_format: str | None = None,
        on: Unit = "terms",
        against: comparison.Against = "rest",
        method: comparison.Contrast = "log-odds",
        top: int | None = 10,
    ) -> "DataFrame":
        """The terms, keywords or entities that set each group apart from the rest.

        `by` names a column, by default the label, or gives each document's group. With `period`,
        it holds dates. `against="earlier"` sets each period against those before it.
        """
        groups = groups_by(self._data.documents, by, period, date_format)
        return comparison.compare(self._counts_of(on), groups, method, check_top(top), against)

    def trending(
        self,
        by: By = None,
        *,
        period: Period = "week",
        at: Day | None = None,
        date_format: str | None = None,
        on: Unit = "terms",
        top: int | None = 10,
    ) -> "DataFrame":
        """What the last period, or that of the day `at`, has more of than those before it."""
        groups = groups_by(self._data.documents, by, period, date_format)
        now = trends.period_at(at, groups, period, date_format)
        groups = [group if group and group <= now else None for group in groups]
        table = comparison.compare(
            self._counts_of(on), groups, "log-odds", check_top(top), "earlier"
        )
        return table[table["group"] == now].reset_index(drop=True)

    def cooccurrences(
        self,
        *,
        on: Unit = "terms",
        within: association.Within = "document",
        nodes: int = 100,
        method: association.Association = "log-likelihood",
        min_count: int = 2,
        top: int | None = 300,
    ) -> "DataFrame":
        """An edge table for Gephi, among the `nodes` most widespread terms, keywords or entities.

        `Weight` counts the documents or sentences that have both. The `top` by `score` are kept.
        """
        check_positive("nodes", nodes)
        check_positive("min_count", min_count)
        if on == "terms":
            counts = association.terms_in(self._data.finder, within)
        elif within == "document":
            counts = self._counts_of(on)
        else:
            raise InputError(f"{on} are counted by document. Leave out within={within!r}.")
        return association.cooccurrences(counts, nodes, method, min_count, check_top(top))

    def _counts_of(self, on: Unit) -> Counts:
        check_choice("on", on, get_args(Unit))
        if on == "terms":
            return self._data.weighted.counts
        known = self._data.counts_of
        if on not in known:
            found = self._found(on)
            names = found["phrase" if on == "keywords" else "name"].tolist()
            known[on] = Counts.of_pairs(found["id"].to_numpy(np.intp), names, len(self))
        return known[on]

    def _found(self, on: Literal["keywords", "entities"]) -> "DataFrame":
        """The table of that name, with row numbers in the place of ids, which may repeat."""
        numbered = copy(self)
        numbered._data = self._data.numbered()
        return numbered.keywords() if on == "keywords" else numbered.entities()

    def collocations(
        self,
        *,
        method: association.Association = "log-likelihood",
        min_count: int = 3,
        top: int | None = 20,
    ) -> "DataFrame":
        """Pairs of terms that stand side by side more often than chance would have it."""
        check_positive("min_count", min_count)
        return association.collocations(self._data.finder, method, min_count, check_top(top))

    def keywords(
        self,
        *,
        top: int | None = 10,
        idf: IdfSource | None = None,
        **options: Any,
    ) -> "DataFrame":
        """A row for each keyword of each document: id, rank, phrase, score, count and kind.

        `idf` is "input" for these documents' own, "background" or a table. It defaults to the
        corpus's `idf`, and else to Turkish news. `options` are those of `KeywordExtractor`.
        One thing has one spelling in the whole table.
        """
        if self._data.given_as_terms:
            raise InputError("Keywords need whole texts, but this corpus was made of terms.")
        from . import tagging

        return tagging.keyword_table(self._data, self._extractor(top, idf, **options))

    def entities(self) -> "DataFrame":
        """A row for each name of each document: id, name, kind and count.

        One thing has one spelling and one kind in the whole table.
        """
        from . import tagging

        return tagging.entity_table(self._data)

    def _keywords(self, rows: Sequence[int], top: int | None) -> "list[list[Keyword]]":
        if self._data.given_as_terms:
            return [[] for _ in rows]
        return self._extractor(top).extract(self._data.contents(rows))

    def _extractor(self, top: int | None, idf: Any = None, **options: Any) -> "KeywordExtractor":
        from ..keywords import KeywordExtractor

        analyzer = options.pop("analyzer", None) or self.analyzer
        settings = analyzer.settings()
        if idf is None:
            # The background table knows only lower-case lemmas.
            fits = settings["lemmas"] and settings["casefold"]
            idf = self._data.reference or ("background" if fits else "input")
        # Only some of the documents may be asked for, but all of them are the input.
        source = self if is_named(idf, "input") and analyzer == self.analyzer else idf
        return KeywordExtractor(top, analyzer=analyzer, idf=source, **options)

    def report(
        self,
        path: PathLike,
        *,
        title: str | None = None,
        language: Language = "en",
        by: By = None,
        period: Period | None = None,
        date_format: str | None = None,
        top: int | None = 8,
        max_documents: int | None = 1000,
    ) -> None:
        """Write one HTML page: top terms, names, trends, groups, and documents with keywords.

        `language` is "en" or "tr". Groups are as in `compare`. Terms, trends and groups cover all
        documents, listed or not.
        """
        from . import reporting

        if max_documents is not None:
            check_positive("max_documents", max_documents)
        say, documents, groups = Wording(language), self._data.documents, None
        if period is None:
            timeline = reporting.own_timeline(documents, date_format)
            if by is not None or "label" in documents.fields:
                groups = groups_by(self._data.documents, by, None, None)
        else:
            days = days_by(self._data.documents, by, period, date_format)
            groups, timeline = periods(days, period, None), trends.Timeline(days, period)
        report = reporting.Report(
            self._data,
            say,
            title,
            groups,
            timeline,
            max_documents,
            keywords_of=partial(self._keywords, top=top),
            entities_of=lambda mask: self.subset(mask)._found("entities"),
        )
        reporting.write(path, report)
