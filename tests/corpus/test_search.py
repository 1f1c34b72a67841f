import random
import runpy
from pathlib import Path

import bm25s
import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from sklearn.feature_extraction.text import TfidfVectorizer

import turk_tfidf as tt
from turk_tfidf.corpus.search import evidence

QUERIES = ["kuraklık ve barajlar", "yapay zekâ ile tarama", "kira kira fiyatı", "maçın golü"]
METHODS = ["bm25", "plain-bm25", "cosine"]


def scores_of(table, corpus):
    return table.set_index("id").score.reindex(corpus.ids, fill_value=0).to_numpy()


@pytest.mark.parametrize("query", QUERIES)
def test_plain_bm25_equals_bm25s(news, texts, query):
    peer = bm25s.BM25(k1=1.2)
    peer.index([tt.terms(text) for text in texts], show_progress=False)
    ours = scores_of(news.search(query, None, method="plain-bm25"), news)
    assert ours == pytest.approx(peer.get_scores(tt.terms(query)), rel=1e-5)


def test_cosines_equal_scikit_learns(news, texts):
    peer = TfidfVectorizer(analyzer=tt.terms)
    matrix = peer.fit_transform(texts)
    for query in QUERIES:
        expected = (matrix @ peer.transform([query]).T).toarray().ravel()
        assert scores_of(news.search(query, None, method="cosine"), news) == pytest.approx(expected)
    others = scores_of(news.similar(news.ids[0], None), news)
    assert others == pytest.approx([0, *(matrix @ matrix[0].T).toarray().ravel()[1:]])


def test_headlines_find_their_articles(texts):
    heads, bodies = zip(*(text.split("\n", 1) for text in texts), strict=True)
    corpus = tt.Corpus(bodies)
    assert np.mean([corpus.search(head).id[0] == row for row, head in enumerate(heads)]) > 0.9


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("query", ["xqzwv", "kitapxqz zürafaxq", "", "ve bu", "2024", "!?"])
def test_unknown_words_find_nothing(small, query, method):
    found = small.search(query, method=method, snippets=True)
    assert_frame_equal(found, small.search("kedi", snippets=True).iloc[:0])


@pytest.mark.parametrize(
    ("one", "other"), [("baraj", "barajlardan"), ("kira artışı İzmir", "KİRA ARTIŞI İZMİR")]
)
def test_case_and_a_lone_words_suffixes_do_not_matter(news, one, other):
    assert len(news.search(one)) > 1
    assert_frame_equal(news.search(one), news.search(other))


@pytest.mark.parametrize(
    ("query", "worse", "better"),
    [
        ("elma armut", "elma masa kedi kapı armut", "elma armut masa kedi kapı"),
        ("elma armut", "masa kedi kapı armut elma", "armut elma masa kedi kapı"),
        ("1999 deprem raporu", "2023 deprem raporu", "1999 deprem raporu"),
        ("kediler masada", "kedi masaya", "kediler masada"),
        ("elma gazetecilik", "elma masa", "elma gazeteci"),
    ],
)
def test_what_tells_like_documents_apart(query, worse, better):
    assert tt.Corpus([worse, better]).search(query).id.tolist() == [1, 0]


def test_a_lone_word_also_stands_for_itself():
    corpus = tt.Corpus(["kitaplar", "kitap"], analyzer=tt.Analyzer(overrides={"kitap": "kitabı"}))
    assert sorted(corpus.search("kitabı").id) == [0, 1]


def test_more_results_never_change_the_first_ones(news):
    chance = random.Random(0)
    words = news.frequencies(top=150, forms=0).term.tolist()
    for size in [1, 2, 3, 5, 40, 150] * 5:
        query = " ".join(chance.sample(words, size))
        whole = news.search(query, None)
        assert (np.diff(whole.score) < 1e-9).all()
        assert_frame_equal(news.search(query, 3), whole.head(3))


@pytest.mark.parametrize("method", METHODS)
def test_equal_documents_keep_their_order(method):
    found = tt.Corpus(["elma armut"] * 60).search("elma armut", 50, method=method)
    assert found.id.tolist() == list(range(50))


def test_a_result_is_the_callers_own(small):
    found = small.search("kedi")
    found.columns.name = "mine"
    found.loc[0, ["id", "score"]] = "z", 0
    found["more"] = 1
    again = small.search("kedi")
    assert (sorted(again.id), again.columns.name, again.shape) == (["b", "d"], None, (2, 3))


@pytest.mark.parametrize(
    ("text", "snippet"),
    [
        ("KİTAPLARI kediye verdi.", "«KİTAPLARI» «kediye» verdi."),
        ("<p>Bir <b>kitabı</b>\n&amp; masa</p>", "Bir «kitabı» & masa"),
        ("😀 kitap \ud83d", "😀 «kitap» ?"),
    ],
)
def test_snippets_mark_inflected_hits(text, snippet):
    assert tt.Corpus([text]).search("kedi kitap", snippets=True).snippet[0] == snippet


def test_a_snippet_shows_the_best_stretch_of_a_long_text():
    filler = "Masada elma var. " * 40
    text = f"Kitap. {filler} Kedinin kitabı. {filler}"
    found = tt.Corpus([text], titles=["Ev"]).search("kedi kitap", snippets=True).snippet[0]
    assert "«Kedinin» «kitabı»" in found
    assert found[0] == found[-1] == "…"
    assert len(found) < 200


def test_the_scanner_ranks_alike_uncompiled(news, monkeypatch):
    compiled = [news.search(query) for query in QUERIES]
    source = Path(evidence.__file__).with_name("scanning.py")
    plain = runpy.run_path(str(source), run_name=f"{evidence.__package__}.plain")
    monkeypatch.setattr(evidence, "Scanner", plain["Scanner"])
    for query, expected in zip(QUERIES, compiled, strict=True):
        assert_frame_equal(news.search(query), expected)
