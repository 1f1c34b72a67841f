import pandas as pd
import pytest

import turk_tfidf as tt
import turk_tfidf.pandas


@pytest.mark.parametrize("dtype", [object, "string", "category", "string[pyarrow]"])
def test_the_index_and_missing_values_are_kept(dtype):
    series = pd.Series(["Kedinin kitabı", None, "ve", "elmalar"], [9, 3, 3, 1], dtype, "metin")
    found = series.turkish.terms(), series.turkish.clean(), series.turkish.keywords()
    for each in found:
        assert (each.index.tolist(), each.name) == ([9, 3, 3, 1], "metin")
        assert each.isna().tolist() == [False, True, False, False]
    assert found[0].dropna().tolist() == [["kedi", "kitap"], [], ["elma"]]
    assert found[1].dropna().tolist() == ["kedi kitap", "", "elma"]


def test_an_analyzer_and_an_empty_column():
    assert pd.Series(["ve"]).turkish.terms(analyzer=tt.Analyzer(stopwords=None))[0] == ["ve"]
    empty = pd.Series([]).turkish
    assert len(empty.terms()) == len(empty.clean()) == len(empty.keywords()) == 0


def test_titles_are_matched_by_index(texts):
    table = pd.DataFrame([text.split("\n", 1) for text in texts[:4]], columns=["title", "text"])
    found = table.text[::-2].turkish.keywords(3, titles=table.title)
    assert found[1] == [k.phrase for k in tt.extract_keywords(table.text[1], table.title[1], 3)]
    with pytest.raises(tt.InputError, match="index"):
        table.text.turkish.keywords(titles=table.title[:2])
