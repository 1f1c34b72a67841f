"""What the commands work out for each document, laid out for each shape of output."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ..analysis.analyzer import Analyzer
from ..files.documents import Document
from ..files.writers.base import Row, Shape
from ..morphology.reading import Gloss
from ..text import with_title

if TYPE_CHECKING:
    from ..keywords import KeywordExtractor
    from ..names import Entity, EntityFinder


def contents(documents: Sequence[Document]) -> list[str]:
    return [with_title(document.text, document.title) for document in documents]


def laid_out(name: str, items: list[Row], columns: Sequence[str], shape: Shape) -> list[Row]:
    """A list under one key, or a row for each item. A document without any keeps its row."""
    return [{name: items}] if shape == "nested" else items or [dict.fromkeys(columns)]


@dataclass(frozen=True)
class Terms:
    analyzer: Analyzer

    def results(self, documents: Sequence[Document], shape: Shape) -> list[list[Row]]:
        encoded = self.analyzer.encode(contents(documents))
        if shape == "nested":
            return [[{"terms": terms}] for terms in encoded.to_lists()]
        # Spaces part the terms here, so one that has a space inside, from an override, is tied.
        tied = replace(encoded, vocabulary=[term.replace(" ", "_") for term in encoded.vocabulary])
        return [[{"terms": " ".join(terms)}] for terms in tied.to_lists()]


@dataclass(frozen=True)
class Keywords:
    extractor: "KeywordExtractor"
    long: bool = False
    explain: bool = False

    def results(self, documents: Sequence[Document], shape: Shape) -> list[list[Row]]:
        texts, titles = [d.text for d in documents], [d.title for d in documents]
        extract = self.extractor.explain if self.explain else self.extractor.extract
        return [self._rows(found, shape) for found in extract(texts, titles)]

    def _rows(self, found: Sequence[Any], shape: Shape) -> list[Row]:
        if shape == "nested":
            return [{"keywords": [keyword._asdict() for keyword in found]}]
        if self.explain:
            return laid_out("keywords", list(map(_reason_cells, found)), _REASON_COLUMNS, shape)
        if self.long:
            rows = [{"keyword": k.phrase, "score": k.score, "kind": k.kind or ""} for k in found]
            return laid_out("keywords", rows, ["keyword", "score", "kind"], shape)
        row = {"keywords": ", ".join(keyword.phrase for keyword in found)}
        if shape == "flat":
            row["keyword_scores"] = ", ".join(f"{keyword.score:.4f}" for keyword in found)
        return [row]


_REASON_COLUMNS = ("keyword", "score", "count", "tf", "idf", "reasons", "kind")


def _reason_cells(keyword: Any) -> Row:
    reasons = ", ".join(f"{name} {weight:+.1f}" for name, weight in keyword.reasons.items())
    cells = (keyword.phrase, keyword.score, len(keyword.spans), keyword.tf, keyword.idf, reasons)
    return dict(zip(_REASON_COLUMNS, (*cells, keyword.kind or ""), strict=True))


@dataclass(frozen=True)
class Entities:
    finder: "EntityFinder"
    long: bool = False

    def results(self, documents: Sequence[Document], shape: Shape) -> list[list[Row]]:
        return [self._rows(found, shape) for found in self.finder.find(contents(documents))]

    def _rows(self, found: "list[Entity]", shape: Shape) -> list[Row]:
        if shape == "nested":
            return [{"entities": [entity._asdict() for entity in found]}]
        if self.long:
            rows = [{"name": it.name, "kind": it.kind, "count": len(it.spans)} for it in found]
            return laid_out("entities", rows, ["name", "kind", "count"], shape)
        # A name may hold a comma: Çevre, Şehircilik ve İklim Değişikliği Bakanlığı.
        return [
            {
                column: "; ".join(it.name for it in found if it.kind == kind)
                for kind, column in _KIND_COLUMNS.items()
            }
        ]


_KIND_COLUMNS = {
    "person": "people", "place": "places", "organization": "organizations", "other": "other_names",
}  # fmt: skip


@dataclass(frozen=True)
class Analyses:
    analyzer: Analyzer

    def results(self, documents: Sequence[Document], shape: Shape) -> list[list[Row]]:
        describe = _nested_readings if shape == "nested" else _cells_of_readings
        # The same word mostly has the same readings, and laying them out is most of the work.
        described: dict[tuple[str, Gloss], Any] = {}
        results = []
        for content in contents(documents):
            rows: list[Row] = []
            more: Any
            for (text, start, end, lemma, pos, is_stop), readings in self.analyzer.readings(
                content
            ):
                if (more := described.get((text, readings[0]))) is None:
                    more = described[text, readings[0]] = describe(readings)
                if shape == "nested":
                    rows.append({
                        "text": text, "start": start, "end": end, "lemma": lemma, "pos": pos,
                        "is_stop": is_stop, "readings": more,
                    })  # fmt: skip
                else:
                    stop = "stop" if is_stop else ""
                    rows.append({"word": text, "lemma": lemma, "pos": pos, "stop": stop} | more)
            results.append(laid_out("tokens", rows, _TOKEN_COLUMNS, shape))
        return results


_TOKEN_COLUMNS = ("word", "lemma", "pos", "stop", "suffixes", "other readings")


def _nested_readings(readings: list[Gloss]) -> list[Row]:
    return [{**reading._asdict(), "won": not rank} for rank, reading in enumerate(readings)]


def _cells_of_readings(readings: list[Gloss]) -> Row:
    won, *lost = [f"{r.lemma} {r.pos} {r.suffixes}".strip() for r in readings]
    others = "; ".join(reading for reading in dict.fromkeys(lost) if reading != won)
    return {"suffixes": readings[0].suffixes, "other readings": others}
