"""What users saved with a release opens whole. Each folder here was written by that release."""

import json
import pickle
from collections import Counter
from pathlib import Path

import pytest

import turk_tfidf as tt

SAVED = Path(__file__).with_name("0.1.0")
EXPECTED = json.loads((SAVED / "expected.json").read_text(encoding="utf-8"))


def unpickled(name):
    return pickle.loads((SAVED / f"{name}.pickle").read_bytes())


def first_probe(name):
    """The first has a made-up word: without the dictionary, each lemma model has its own guess."""
    return int(name.startswith(("default", "unfitted")))


def test_an_index_keeps_its_documents_and_agrees_with_queries():
    corpus = tt.Corpus.load(SAVED / "news.index")
    fresh = tt.Corpus(EXPECTED["texts"], ids=EXPECTED["ids"], labels=EXPECTED["labels"])
    assert corpus.tidy().equals(fresh.tidy())
    for query in ("batarya fabrikaları", '"batarya fabrikaları"', "batarya -fabrika"):
        found = corpus.search(query).drop(columns="tarih")
        assert len(found)
        assert found.equals(fresh.search(query))
    months = corpus.compare("tarih", period="month").group.unique().tolist()
    assert months == ["2024-01", "2024-02", "2024-03"]


def test_an_index_keeps_its_options():
    corpus = tt.Corpus.load(SAVED / "options.index")
    fresh = tt.Corpus(
        EXPECTED["texts"][:3],
        analyzer=unpickled("analyzer"),
        idf=tt.DocumentFrequencies.load(SAVED / "news.df"),
        weighting="bm25",
        max_features=200,
    )
    assert corpus.analyzer == fresh.analyzer
    assert corpus.tidy().equals(fresh.tidy())


def test_a_frequency_table_keeps_its_counts_and_can_be_added_to():
    table = tt.DocumentFrequencies.load(SAVED / "news.df")
    assert (table.documents, table.df) == (len(EXPECTED["texts"]), Counter(EXPECTED["df"]))
    table.merge(tt.Corpus(["batarya", "elma"]).document_frequencies())
    assert table.df["batarya"] == EXPECTED["df"]["batarya"] + 1


@pytest.mark.parametrize("name", EXPECTED["terms"])
def test_an_analyzer_keeps_its_options(name):
    found = list(map(unpickled(name).terms, EXPECTED["probe"]))
    assert found[first_probe(name) :] == EXPECTED["terms"][name][first_probe(name) :]


@pytest.mark.parametrize("name", ["fitted.model", "extractor"])
def test_a_fitted_ranker_ranks_much_as_it_did(name):
    """Over all of its old keywords, also those that today's rules respell or refuse."""
    is_file = name.endswith(".model")
    extractor = tt.KeywordExtractor(5, model=SAVED / name) if is_file else unpickled(name)
    found = [{keyword.phrase for keyword in some} for some in extractor.extract(EXPECTED["texts"])]
    before = list(map(set, EXPECTED["keywords"][name]))
    assert sum(map(len, map(set.intersection, found, before))) >= 0.8 * sum(map(len, before))


def test_an_extractor_without_a_ranker_of_its_own_takes_the_shipped_one():
    texts = EXPECTED["texts"]
    assert unpickled("default-extractor").extract(texts) == tt.KeywordExtractor(5).extract(texts)


@pytest.mark.filterwarnings("ignore:This vectorizer was fitted with another lemma model")
@pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")
@pytest.mark.parametrize("name", EXPECTED["rows"])
def test_a_vectorizer_gives_the_rows_that_it_gave(name):
    vectorizer = unpickled(name)
    if name.startswith("unfitted"):
        vectorizer.fit(EXPECTED["probe"])
    terms = vectorizer.get_feature_names_out()
    rows = vectorizer.transform(EXPECTED["probe"][first_probe(name) :])
    for row, expected in zip(rows, EXPECTED["rows"][name][first_probe(name) :], strict=True):
        assert dict(zip(terms[row.indices], row.data, strict=True)) == pytest.approx(
            expected, abs=1e-5
        )
