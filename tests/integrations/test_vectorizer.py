import io
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix
from sklearn import config_context
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import turk_tfidf as tt
from turk_tfidf import TurkishVectorizer


def names(vectorizer, texts):
    return vectorizer.fit(texts).get_feature_names_out().tolist()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sublinear_tf": True, "norm": "l1"},
        {"smooth_idf": False, "norm": None},
        {"use_idf": False, "binary": True},
        {"min_df": 2, "max_df": 0.3},
        {"ngram_range": (1, 3), "min_df": 2},
        {"ngram_range": (2, 2), "dtype": np.float32},
        {"vocabulary": ["su", "maç", "zürafa", "merkez banka"], "ngram_range": (1, 2), "min_df": 9},
        {"vocabulary": {"su", "maç"}},
        {"vocabulary": {"su": 0, "maç": 1}},
    ],
)
def test_it_equals_scikit_learn_on_the_same_terms(texts, options):
    ours = TurkishVectorizer(analyzer=tt.Analyzer(), **options)
    peer = TfidfVectorizer(tokenizer=tt.terms, token_pattern=None, lowercase=False, **options)
    for method, some in (("fit_transform", texts[::2]), ("transform", [*texts[1::2], ""])):
        got, expected = getattr(ours, method)(some), getattr(peer, method)(some)
        assert (type(got), got.dtype, got.shape) == (csr_matrix, expected.dtype, expected.shape)
        assert abs(got - expected).max() < 1e-6
    assert ours.vocabulary_ == peer.vocabulary_
    assert ours.get_feature_names_out().tolist() == peer.get_feature_names_out().tolist()
    assert ours.build_analyzer()(texts[0]) == peer.build_analyzer()(texts[0])
    assert set(ours.inverse_transform(got)[0]) == set(peer.inverse_transform(expected)[0])


def test_it_has_every_option_of_scikit_learn():
    assert TfidfVectorizer().get_params().keys() <= TurkishVectorizer().get_params().keys()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["ev", "kitap", "ve", "ışık"]),
        ({"stop_words": "turkish"}, ["ev", "kitap", "ışık"]),
        ({"analyzer": tt.Analyzer(), "stop_words": None}, ["ev", "kitap", "ve", "ışık"]),
        ({"stop_words": None}, ["ev", "kitap", "ve", "ışık"]),
        ({"stop_words": ["evler"]}, ["kitap", "ve", "ışık"]),
        ({"lowercase": False}, ["Kitap", "ev", "kitap", "ve", "ışık"]),
        ({"analyzer": tt.Analyzer(add_stopwords=["ev"])}, ["kitap", "ışık"]),
        ({"analyzer": tt.Analyzer(lemmas=False)}, ["evde", "kitabı", "kitaplar", "ışığı"]),
        ({"strip_accents": "ascii"}, ["ev", "isik", "kitap", "ve"]),
        ({"token_pattern": r"\w{3,}"}, ["ev", "kitap", "ışık"]),
        ({"preprocessor": lambda text: text.replace("evde", "")}, ["kitap", "ve", "ışık"]),
        ({"tokenizer": lambda text: text.split()[:1]}, ["kitap"]),
        ({"max_features": 2}, ["ev", "kitap"]),
    ],
)
def test_options_of_the_analysis(options, expected):
    assert names(TurkishVectorizer(**options), ["Kitaplar ve kitabı, ışığı evde"]) == expected


def test_an_inflected_vocabulary_counts_its_terms():
    vectorizer = TurkishVectorizer(vocabulary=["Kitaplar", "İzmir", "gelir"], weighting="counts")
    texts = ["İzmir'de kitabı okumaya geldiler, kitap"]
    assert vectorizer.fit_transform(texts).toarray().tolist() == [[2, 1, 0]]
    assert vectorizer.transform(texts).toarray().tolist() == [[2, 1, 0]]


@pytest.mark.parametrize("weighting", ["default", "bm25", "counts", tt.Weighting(tf="augmented")])
def test_it_weighs_as_corpus_does(texts, weighting):
    vectorizer = TurkishVectorizer(analyzer=tt.Analyzer(), weighting=weighting).fit(texts)
    expected = tt.Corpus(texts, weighting=weighting).weights
    got = vectorizer.transform(texts[:3])
    assert abs(got - expected[:3]).max() < 1e-12
    assert got.dtype == (np.int64 if weighting == "counts" else np.float64)


def test_every_kind_of_input(tmp_path):
    texts = ["Kedinin kitabı", "", "ışıklar"]
    raw = [text.encode("cp1254") for text in texts]
    paths = [tmp_path / str(number) for number in range(3)]
    for path, content in zip(paths, raw, strict=True):
        path.write_bytes(content)
    for kind, given in [
        ("content", iter(texts)),
        ("content", pd.Series([texts[0], None, texts[2]], index=[5, 5, 1])),
        ("content", np.array(texts)[:, None]),
        ("content", pd.DataFrame({"text": texts})),
        ("content", [tt.terms(text) for text in texts]),
        ("content", raw),
        ("file", map(io.BytesIO, raw)),
        ("filename", paths),
    ]:
        vectorizer = TurkishVectorizer(input=kind, encoding="cp1254", weighting="counts")
        assert vectorizer.fit_transform(given).toarray().tolist() == [[1, 1, 0], [0] * 3, [0, 0, 1]]


def test_clone_and_grid_search(articles, texts):
    analyzer = tt.Analyzer(add_stopwords=["yıl"])
    vectorizer = TurkishVectorizer(analyzer=analyzer)
    assert clone(vectorizer).get_params() == vectorizer.get_params()
    grid = {"turkishvectorizer__stop_words": ["turkish", ["gün"]]}
    search = GridSearchCV(
        make_pipeline(vectorizer, LinearSVC()), grid, cv=2, n_jobs=2, error_score="raise"
    )
    search.fit(texts, [article.label for article in articles])
    assert search.predict(["Takımın golcüsü final maçında"]).tolist() == ["spor"]


def test_column_transformer_with_pandas_output():
    table = pd.DataFrame({"a": ["kediler", None], "b": ["elma", "masada"]}, index=[4, 2])
    dense = TurkishVectorizer(sparse_output=False)
    both = ColumnTransformer([("a", dense, "a"), ("b", dense, ["b"])])
    found = both.set_output(transform="pandas").fit_transform(table)
    assert found.loc[2].to_dict() == {"a__kedi": 0, "b__elma": 0, "b__masa": 1}


def test_pickle_in_a_new_process():
    analyzer = tt.Analyzer(overrides={"pisi": "kedi"})
    fitted = TurkishVectorizer(analyzer=analyzer).fit(["kedi", "masa"])
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).transform(['pisi']).toarray())"
    output = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(fitted))
    assert output.strip() == b"[[1. 0.]]"
    fitted.model_version_ = "earlier"
    with pytest.warns(UserWarning, match="another lemma model"):
        fitted.transform(["kedi"])


@pytest.mark.parametrize(
    ("options", "texts", "message"),
    [
        ({}, "bir metin", "put it in a list"),
        ({"stop_words": "turkish"}, ["ve bu"], "empty vocabulary"),
        ({"min_df": 2}, ["elma", "kedi"], "pruning"),
        ({"min_df": 3}, ["elma", "kedi"], "Lower min_df"),
        ({"analyzer": "char"}, ["elma"], "character n-grams"),
        ({"stop_words": "english"}, ["elma"], "english"),
        ({"weighting": "bm25", "norm": None}, ["elma"], "either"),
        ({"dtype": int}, ["elma"], "counts"),
        ({"vocabulary": ["elma", "elma"]}, ["elma"], "twice"),
    ],
)
def test_mistakes_are_named(options, texts, message):
    with pytest.raises(ValueError, match=message):
        TurkishVectorizer(**options).fit_transform(texts)


def test_it_must_be_fitted():
    with pytest.raises(NotFittedError):
        TurkishVectorizer().transform(["elma"])


TEXTS = ["Kedinin kitabı", "Kediler masada", "Elma"]


def test_documents_go_by_keyword_and_stay_sparse_when_all_are_asked_for_tables():
    expected = TurkishVectorizer().fit_transform(TEXTS)
    with config_context(transform_output="pandas"):
        vectorizer = TurkishVectorizer()
        assert (vectorizer.fit_transform(raw_documents=TEXTS, y=None) != expected).nnz == 0
        assert (vectorizer.transform(raw_documents=TEXTS) != expected).nnz == 0
        table = TurkishVectorizer(sparse_output=False).fit_transform(raw_documents=TEXTS)
    assert table.columns.tolist() == ["elma", "kedi", "kitap", "masa"]


@pytest.mark.parametrize("options", [{}, {"ngram_range": (1, 2), "min_df": 2}])
def test_it_is_restored_from_its_vocabulary_and_idf(texts, options):
    fitted = TurkishVectorizer(**options).fit(texts)
    given, assigned = (
        TurkishVectorizer(vocabulary=v, **options) for v in (fitted.vocabulary_, None)
    )
    assigned.vocabulary_ = fitted.vocabulary_
    for restored in (given, assigned):
        assert restored.get_feature_names_out().tolist() == fitted.get_feature_names_out().tolist()
        with pytest.raises(NotFittedError):
            restored.transform(texts)
        restored.idf_ = fitted.idf_[1:]
        with pytest.raises(tt.InputError, match="idf_ has"):
            restored.transform(texts)
        restored.idf_ = fitted.idf_.tolist()
        assert (restored.transform(texts) != fitted.transform(texts)).nnz == 0


def test_counts_of_a_given_vocabulary_need_no_fit():
    vectorizer = TurkishVectorizer(vocabulary=["kedi", "kitaplar"], weighting="counts")
    assert vectorizer.transform(TEXTS).toarray().tolist() == [[1, 1], [1, 0], [0, 0]]


@pytest.mark.parametrize("record", [lambda t: ("x", t), lambda t: ["x", t], lambda t: {1: t}])
def test_the_preprocessor_takes_any_object(record):
    vectorizer = TurkishVectorizer(preprocessor=lambda document: document[1])
    expected = TurkishVectorizer().fit_transform(TEXTS)
    assert (vectorizer.fit_transform(list(map(record, TEXTS))) != expected).nnz == 0
    assert vectorizer.build_analyzer()(record("Kediler")) == ["kedi"]


def test_ready_terms_go_through_the_users_functions_and_no_analysis():
    vectorizer = TurkishVectorizer(preprocessor=lambda terms: terms[1:], tokenizer=reversed)
    assert vectorizer.build_analyzer()(["x", "Kitabı", "ve"]) == ["ve", "Kitabı"]
    assert vectorizer.fit_transform([None, ["x", "elma"]]).toarray().tolist() == [[0], [1]]


def test_it_has_every_public_method_of_tfidf_vectorizer():
    missing = set(dir(TfidfVectorizer())) - set(dir(TurkishVectorizer().fit(TEXTS)))
    assert [name for name in missing if not name.startswith("_")] == []
    vectorizer = TurkishVectorizer(encoding="cp1254", strip_accents="ascii")
    assert vectorizer.decode("IŞIK".encode("cp1254")) == "IŞIK"
    assert vectorizer.build_preprocessor()("IŞIK İçin") == "isik icin"
    assert TurkishVectorizer(preprocessor=str.strip).build_preprocessor() is str.strip
    assert TurkishVectorizer(stop_words="turkish").get_stop_words() > {"ve", "bu", "yüz"}
    assert TurkishVectorizer(stop_words=["elma"]).get_stop_words() == {"elma"}
    assert TurkishVectorizer().get_stop_words() is None


REVIEWS = ["Çok beğendim, tavsiye ederim :)", "Hiç beğenmedim, 1 yıldız, tavsiye etmiyorum 😡"]


def test_the_default_loses_no_meaning():
    analyze = TurkishVectorizer().build_analyzer()
    assert analyze(REVIEWS[0]) == ["çok", "beğenmek", "tavsiye", "etmek", ":)"]
    assert analyze(REVIEWS[1]) == ["hiç", "beğenmemek", "1", "yıldız", "tavsiye", "etmemek", "😡"]
    with_list = TurkishVectorizer(stop_words="turkish").build_analyzer()
    assert with_list("Hiç güzel değil") == ["güzel", "değil"]
    assert TurkishVectorizer(analyzer=tt.Analyzer()).build_analyzer()(REVIEWS[1]) == tt.terms(
        REVIEWS[1]
    )


@pytest.mark.parametrize("analyzer", ["word", tt.Analyzer()])
def test_a_vocabulary_keeps_a_word_and_its_negation_apart(analyzer):
    words = ["beğendim", "beğenmedim"]
    vectorizer = TurkishVectorizer(vocabulary=words, analyzer=analyzer, weighting="counts")
    assert vectorizer.fit_transform(REVIEWS).toarray().tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("pattern", "text", "terms"),
    [
        (r"(?u)\b\w\w+\b", "Şadi'nin 3 kitabı, 25 kalemi :)", ["şadi", "kitap", "25", "kalem"]),
        (r"[a-zçğıöşü]{5,}", "Evde IŞIKLAR yandı", ["ışık", "yanmak"]),
        (r"[^,]+", "Yapay Zeka,Kitaplar", ["yapay zeka", "kitap"]),
        (r"#(\w+)", "Bugün #depremler oldu", ["deprem"]),
        (r"@\w+", "@Ali geldi", ["@ali"]),
    ],
)
def test_token_pattern_finds_the_tokens(pattern, text, terms):
    assert TurkishVectorizer(token_pattern=pattern).build_analyzer()(text) == terms


def test_rich_features_add_pairs_tone_and_letters():
    features = TurkishVectorizer(features="rich").build_analyzer()
    found = features("Güzel değil!")
    assert {"güzel", "güzel değil", "tone=bad", "negated=yes", "mark=!", "letters= guz"} <= set(
        found
    )
    assert "tone=good" not in found
    assert "tone=good" in features("Güzel, değil mi?")
    assert features("Beğenmedim, bozuk.").count("tone=bad") == 2


@pytest.mark.parametrize("options", [{}, {"min_df": 2, "max_features": 500, "norm": "l1"}])
def test_rich_rows_are_normalized_and_the_same_however_they_are_made(texts, options):
    vectorizer = TurkishVectorizer(features="rich", **options)
    rows = vectorizer.fit_transform([*texts, ""])
    power = 1 if options else 2
    assert np.allclose(rows.power(power).sum(axis=1).A1, [1] * len(texts) + [0])
    copy = pickle.loads(pickle.dumps(vectorizer))
    assert abs(copy.transform(texts[3:5]) - rows[3:5]).max() < 1e-12
    assert rows.shape[1] == options.get("max_features", len(vectorizer.vocabulary_))
    with pytest.raises(tt.InputError, match="needs whole texts"):
        vectorizer.transform([["kitap"]])
