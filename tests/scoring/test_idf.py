"""`idf=` takes the same values, and means the same, in every interface."""

import pickle

import pandas as pd
import pytest

import turk_tfidf as tt
import turk_tfidf.pandas
from turk_tfidf import batch

TEXTS = ["Fındık, enflasyon, enflasyon.", "Fındık. Deprem.", "Deprem, enflasyon."]
ELSEWHERE = ["enflasyon", "enflasyon", "enflasyon", "elma"]


@pytest.fixture(params=["input", "background", "table", "path", "name", "corpus"])
def case(request, tmp_path):
    """A value for `idf`, and the table that it stands for."""
    corpus, path = tt.Corpus(ELSEWHERE), tmp_path / "other.df"
    table = corpus.document_frequencies()
    table.save(path)
    return {
        "input": ("input", tt.Corpus(TEXTS).document_frequencies()),
        "background": ("background", tt.DocumentFrequencies.background()),
        "table": (table, table),
        "path": (path, table),
        "name": (str(path), table),
        "corpus": (corpus, table),
    }[request.param]


def test_scores(case):
    idf, table = case
    expected = pytest.approx(table.idf(["enflasyon"])[0])
    assert tt.Corpus(TEXTS, idf=idf).score("enflasyon", 0) == expected
    assert (
        next(batch.scores(texts=TEXTS, idf=idf, term="enflasyon"))["scores"][0]["idf"] == expected
    )


def test_keywords(case):
    idf, table = case
    options = {"idf": idf, "method": "tfidf"}
    extractor = pickle.loads(pickle.dumps(tt.KeywordExtractor(**options)))
    found = extractor.extract(TEXTS)
    scores = {keyword.terms: keyword.score for keyword in found[0]}
    assert scores["enflasyon",] == pytest.approx(table.idf(["enflasyon"])[0])
    flat = [keyword.score for some in found for keyword in some]
    assert tt.Corpus(TEXTS).keywords(**options).score.tolist() == flat
    records = batch.keywords(texts=TEXTS, **options)
    assert [keyword["score"] for record in records for keyword in record["keywords"]] == flat
    phrases = [[keyword.phrase for keyword in some] for some in found]
    assert pd.Series(TEXTS).turkish.keywords(**options).tolist() == phrases


def test_the_input_of_an_extractor_is_that_of_each_call():
    extractor = tt.KeywordExtractor(idf="input", method="tfidf")
    first = extractor.extract(TEXTS)
    assert extractor.extract([*TEXTS, "Elma."])[:3] != first == extractor.extract(TEXTS)
    with pytest.warns(UserWarning, match="With one document"):
        extractor.extract(TEXTS[:1])


@pytest.mark.parametrize("idf", ["news", 3, {"enflasyon": 2}])
def test_any_other_value_gets_the_choices(idf):
    for call in (
        lambda: tt.Corpus(TEXTS, idf=idf),
        lambda: tt.KeywordExtractor(idf=idf),
        lambda: next(batch.scores(texts=TEXTS, idf=idf)),
    ):
        with pytest.raises(tt.InputError, match='"input", "background"'):
            call()
