import math
import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import turk_tfidf as tt


@pytest.mark.parametrize("word", ["şadi", "Şadi'nin", "ŞADİ", "şadi’ye", "Şadi"])
def test_the_worked_example(sadi, word):
    found = sadi.explain(word, "belge-1")
    assert (found.term, found.count, found.max_count) == ("şadi", 4, 80)
    assert (found.documents, found.df, found.tf, found.idf) == (100, 10, 0.05, 1)
    assert sadi.score(word, "belge-1") == found.score == 0.05


def test_the_rarer_term_weighs_more():
    corpus = tt.Corpus(["elma armut", "elma", "elma", "kiraz"])
    assert corpus.score("armut", 0) == pytest.approx(math.log10(4))
    assert corpus.score("elma", 0) == pytest.approx(math.log10(4 / 3))


def test_the_top_count_ignores_stopwords():
    assert tt.Corpus(["ve ve ve ve elma elma armut", ""]).explain("armut", 0).tf == 0.5


@pytest.mark.parametrize(
    ("weighting", "idf"),
    [
        (tt.Weighting(base=2), 2),
        (tt.Weighting(base="e"), math.log(4)),
        (tt.Weighting(idf="df_plus_one"), math.log10(2)),
    ],
)
def test_options_of_the_idf(weighting, idf):
    corpus = tt.Corpus(["elma armut", "elma", "elma", "elma"], weighting=weighting)
    assert corpus.score("armut", 0) == pytest.approx(idf)
    assert corpus.score("elma", 0) == 0


def test_a_term_in_no_document_takes_df_1(small):
    found = small.explain("zürafa", "a")
    assert (found.score, found.idf) == (0, math.log10(4))
    assert "df = 1" in str(found)


def test_a_stopword_scores_zero_and_says_why(small):
    assert small.score("ve", "a") == 0
    assert "stopword" in small.explain("ve", "a").note


def test_a_term_is_looked_up_before_it_is_analysed():
    corpus = tt.Corpus([["kitaplar", "kitap", "kitap"], ["masa"]])
    assert corpus.explain("kitaplar", 0).count == 1
    assert corpus.explain("kitabı", 0).count == 2


def test_a_lone_document_says_so_and_the_background_mends_it():
    with pytest.warns(UserWarning, match="background"):
        assert tt.Corpus(["Bu yıl zeytin"]).score("zeytin", 0) == 0
    corpus = tt.Corpus(["Bu yıl zeytin"], idf="background")
    assert corpus.score("zeytin", 0) > corpus.score("yıl", 0) > 0


def test_the_background_knows_stopwords_and_refuses_other_spellings():
    keeping = tt.Corpus(["elma ve armut"], idf="background", analyzer=tt.Analyzer(stopwords=None))
    assert keeping.explain("ve", 0).idf < 0.2
    with pytest.raises(tt.InputError, match="lemmas=True"):
        tt.Corpus(["elma"], idf="background", analyzer=tt.Analyzer(lemmas=False))


def test_every_score_follows_the_formula(news, texts):
    counts = [Counter(tt.terms(text)) for text in texts]
    df = Counter(term for document in counts for term in document)
    expected = {
        (doc_id, term): count / max(document.values()) * math.log10(len(texts) / df[term])
        for doc_id, document in zip(news.ids, counts, strict=True)
        for term, count in document.items()
    }
    assert news.tidy().set_index(["id", "term"])["score"].to_dict() == pytest.approx(expected)


@pytest.mark.parametrize("top", [1, 3, 1000])
def test_the_top_of_each_document_is_the_head_of_its_table(news, top):
    whole = news.tidy().groupby("id", sort=False).head(top).reset_index(drop=True)
    assert_frame_equal(news.tidy(top=top), whole)


def test_ties_have_a_fixed_order():
    corpus = tt.Corpus(["kiraz çilek armut elma", ""])
    order = ["armut", "elma", "kiraz", "çilek"]
    assert corpus.top_terms(0).term.tolist() == corpus.top_terms().term.tolist() == order


def test_sparse_and_dense_tables(small):
    dense = small.to_frame(sparse=False)
    assert dense.index.tolist() == ["a", "b", "c", "d"]
    assert dense.loc["b", "kedi"] == small.score("kedi", "b") > 0
    assert_frame_equal(small.to_frame().sparse.to_dense(), dense)
    assert small.to_frame(counts=True)["kitap"].tolist() == [2, 0, 0, 1]
    assert np.array_equal(small.weights.toarray(), dense.to_numpy())


def test_frequencies_show_the_written_forms(small):
    assert small.frequencies(top=1).to_numpy().tolist() == [
        ["kitap", 3, 2, "Kitabı, Kitaplar, kitabı"]
    ]
    corpus = tt.Corpus(["Ankara\x92da Ankara'da Ankara’ya"])
    assert corpus.forms("ankara").to_numpy().tolist() == [["Ankara'da", 2], ["Ankara'ya", 1]]


def test_concordance_finds_each_inflection(small):
    assert small.concordance("kitapta", width=10).iloc[:, :4].to_numpy().tolist() == [
        ["a", "", "Kitabı", "okudum."],
        ["a", "okudum.", "Kitaplar", "masada."],
        ["d", "Kedilerin", "kitabı", ""],
    ]
    assert small.concordance("kedinin kitapları").word.tolist() == ["Kedilerin kitabı"]
    assert len(small.concordance("kitap", top=2)) == 2
    assert small.concordance("zürafa").empty


def test_ngrams_and_pruning():
    texts = ["Merkez Bankası faizi", "merkez bankasının binası", "elma"]
    corpus = tt.Corpus(texts, ngram_range=(1, 2), min_df=2)
    assert corpus.vocabulary == ["banka", "merkez", "merkez banka"]
    assert corpus.score("Merkez Bankası'nda", 0) == pytest.approx(math.log10(1.5))
    assert "min_df" in corpus.explain("elma", 2).note
    assert corpus.search("elmalar").id.tolist() == [2]


def test_ready_terms_give_the_same_weights(news, texts):
    ready = tt.Corpus([tt.terms(text) for text in texts], ids=news.ids)
    assert_frame_equal(ready.tidy(), news.tidy())
    assert "«baraj»" in ready.search("barajların", snippets=True).snippet[0]
    assert len(ready.concordance("kira")) == len(news.concordance("kira")) > 0


def test_adding_equals_building_at_once(news, texts):
    grown = tt.Corpus([])
    for first in range(0, len(texts), 7):
        grown.add(texts[first : first + 7], ids=news.ids[first : first + 7])
        grown.search("su ve kuraklık")
    assert_frame_equal(grown.tidy(), news.tidy())
    query = "kuraklık barajları"
    assert_frame_equal(grown.search(query), news.search(query).drop(columns="label"))


def test_a_refused_addition_changes_nothing(small):
    before = small.tidy()
    with pytest.raises(tt.InputError, match="'a'"):
        small.add(["elma", "armut"], ids=["e", "a"])
    assert_frame_equal(small.tidy(), before)
    assert small.add(["elma"], ids=["e"]).search("elma").id.tolist() == ["e"]


def test_from_a_dataframe():
    table = pd.DataFrame(
        {"Metin": ["elma", pd.NA, 2024], "Başlık": ["Armutlar", "Kiraz", None], "Yıl": [1, 2, 2]},
        index=[10, 20, 30],
    )
    corpus = tt.Corpus.from_dataframe(table, "Metin", title_column="Başlık")
    assert corpus.tidy()[["id", "term"]].to_numpy().tolist() == [
        [10, "armut"], [10, "elma"], [20, "kiraz"]
    ]  # fmt: skip
    assert corpus.compare("yil").group.tolist() == [1, 1, 2]


@pytest.mark.parametrize("texts", [[], [""], [None, "ve bu"]])
def test_an_empty_corpus_gives_empty_tables(texts, tmp_path):
    tt.Corpus(texts, weighting="bm25", ngram_range=(1, 2)).save(tmp_path / "c")
    corpus = tt.Corpus.load(tmp_path / "c")
    for name in ("top_terms", "tidy", "to_frame", "frequencies", "collocations", "keywords"):
        assert getattr(corpus, name)().empty
    for name in ("forms", "concordance"):
        assert getattr(corpus, name)("elma").empty
    for method in ("bm25", "plain-bm25", "cosine"):
        assert corpus.search("elma armut", method=method, snippets=True).empty
    corpus.report(tmp_path / "r.html")


@pytest.mark.parametrize("idf", [None, "input"])
def test_keywords_are_the_extractors(news, texts, idf):
    table = news.keywords(top=3, idf=idf)
    expected = tt.KeywordExtractor(3, idf=idf and news).extract(texts)
    assert table.phrase.tolist() == [keyword.phrase for each in expected for keyword in each]
    assert table[["id", "rank"]].to_numpy().tolist()[2:4] == [[news.ids[0], 3], [news.ids[1], 1]]


def test_keywords_without_lemmas_take_the_corpus_idf(texts):
    assert len(tt.Corpus(texts[:3], analyzer=tt.Analyzer(lemmas=False)).keywords(top=2)) == 6


def test_pickle(small):
    assert_frame_equal(pickle.loads(pickle.dumps(small)).tidy(), small.tidy())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: tt.Corpus("bir metin"), "put it in a list"),
        (lambda c: tt.Corpus(pd.DataFrame({"a": ["x"], "b": ["y"]})), "2 columns"),
        (lambda c: tt.Corpus([b"elma"]), "Document 0 .* bytes"),
        (lambda c: tt.Corpus([["elma"], "armut"]), "Document 1"),
        (lambda c: tt.Corpus(["a", "b"], labels=["x"]), "2 texts but 1"),
        (lambda c: tt.Corpus(["a"], ngram_range=(2, 1)), "ngram_range"),
        (lambda c: tt.Corpus(["a"], min_df=1.5), "min_df"),
        (lambda c: tt.Corpus(["a"], idf="news"), "background"),
        (lambda c: tt.Corpus.from_dataframe(pd.DataFrame({"Metin": []})), "'Metin'"),
        (lambda c: c.score("kedi", 0), "start with 'a'"),
        (lambda c: c.score("kedi masa", "a"), "ngram_range"),
        (lambda c: c.top_terms(top=0), "top=0"),
        (lambda c: c.concordance("?!"), "no word"),
        (lambda c: c.add([["elma"]]), "made of texts"),
        (lambda c: c.search(None), "no query"),
        (lambda c: c.search("kedi", method="tfidf"), "cosine"),
    ],
)
def test_mistakes_are_named(small, call, message):
    with pytest.raises(tt.InputError, match=message):
        call(small)


def test_scores_need_no_heavy_library():
    code = (
        "import sys, turk_tfidf as tt; tt.DocumentFrequencies.background()\n"
        "assert 'scipy' not in sys.modules\n"
        "tt.Corpus(['elma', 'armut']).score('elma', 0); tt.bar_chart\n"
        "assert not {'pandas', 'sklearn', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_ids_may_repeat_in_a_file_as_in_preprocess(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("id,text\na,kitap\nb,masa\na,elma kitap\n", encoding="utf-8")
    tt.Corpus.read(path).save(tmp_path / "a.index")
    framed = tt.Corpus.from_dataframe(pd.read_csv(path), id_column="id")
    for corpus in (tt.Corpus.read(path), tt.Corpus.load(tmp_path / "a.index"), framed):
        assert corpus.ids == [record["id"] for record in tt.preprocess(path)] == [*"aba"]
        assert corpus.search("kitap").id.tolist() == [*"aa"]
        assert corpus.top_terms("b").term.tolist() == ["masa"]
        with pytest.raises(tt.InputError, match="Several documents have the id 'a'"):
            corpus.top_terms("a")
        with pytest.raises(tt.InputError, match="Two documents"):
            corpus.add_documents(tt.read_documents(path))
        assert len(corpus) == 3


def test_a_table_names_its_columns_as_a_file_does():
    table = pd.DataFrame({"Metin": ["kitap", "masa"], "Başlık": ["Elma", None]}, index=[7, 7])
    corpus = tt.Corpus.from_dataframe(table, "metin", id_column="", title_column="BASLIK")
    assert (corpus.ids, corpus.vocabulary) == ([0, 1], ["elma", "kitap", "masa"])


def test_keywords_take_the_options_of_the_extractor(small):
    options = {"top": None, "analyzer": tt.Analyzer(add_stopwords=["kitap"]), "idf": "input"}
    found = tt.KeywordExtractor(**options).extract(small._data.documents.texts)
    assert small.keywords(**options).score.tolist() == [k.score for some in found for k in some]


@pytest.mark.filterwarnings("ignore:.*infer_string")
def test_search_under_pandas_strings_of_the_future(small):
    with pd.option_context("future.infer_string", True):
        assert small.search("kedi", snippets=True).id.tolist() == ["d", "b"]


def test_read_takes_the_options_of_the_readers(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("kitaplar\tx\nmasada\ty\n", encoding="utf-8")
    assert len(tt.Corpus.read(path, lines=True, min_df=1)) == 2
    options = {
        "input_format": "csv",
        "separator": "tab",
        "header_row": 0,
        "text_column": "column 1",
    }
    expected = [record["terms"] for record in tt.preprocess(path, **options)]
    assert [[term] for term in tt.Corpus.read(path, **options).vocabulary] == expected
