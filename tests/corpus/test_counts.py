import random

import numpy as np
import pandas as pd
import pytest
from scipy.io import mmread

import turk_tfidf as tt

REVIEWS = ["Memnun kaldım."] * 4 + ["Memnun kalmadım, kaliteli değil."] * 3 + ["Kaliteli ve 15 TL"]


@pytest.mark.parametrize("negation", [False, True])
def test_a_word_and_its_negation_are_counted_apart(negation):
    corpus = tt.Corpus(REVIEWS, analyzer=tt.Analyzer(negation=negation))
    table = corpus.collocations().set_index("phrase")
    expected = {"Memnun kaldım": 4, "Memnun kalmadım": 3, "kaliteli değil": 3}
    assert table["count"].to_dict() == expected
    assert table.second["Memnun kalmadım"] == "kalmamak"
    assert {phrase: len(corpus.concordance(phrase)) for phrase in expected} == expected
    for word, form in [("kalmak", "kaldım"), ("kalmamak", "kalmadım"), ("ve", "ve"), ("15", "15")]:
        assert corpus.forms(word).form.tolist() == [form]


def test_a_collocations_count_is_that_of_its_concordance(news):
    for row in news.collocations(top=30).itertuples():
        assert len(news.concordance(row.phrase)) == row.count, row.phrase


def test_offsets_index_the_title_or_the_text():
    texts = ["😀 <b>Kedinin</b> kitabı", "Elma. Kediler kitapları sever."]
    corpus = tt.Corpus(texts, titles=["Bir kedi kitabı", None])
    documents, lines = corpus.documents, corpus.concordance("kedi kitabı")
    found = [documents[line.part][line.id][line.start : line.end] for line in lines.itertuples()]
    assert found == ["kedi kitabı", "Kedinin</b> kitabı", "Kediler kitapları"]
    ready = tt.Corpus([["elma"], ["yapay zekâ", "kedi"]]).concordance("kedi")
    assert ready[["left", "start", "end"]].to_numpy().tolist() == [["yapay zekâ", 11, 15]]


@pytest.fixture
def dated():
    texts = ["Faiz ve faizler", "Kedi masada", "Asgari ücrete faiz", "Deprem, deprem", "faiz"]
    days = ["15.11.2023", "20.11.2023", "01.01.2024", "29.02.2024", ""]
    return tt.Corpus(texts, columns={"Yayın Tarihi": days})


def test_a_trend_has_every_period(dated):
    table = dated.trend(["faiz", "asgari ücret", "zürafa"])
    assert table.period.tolist() == ["2023-11", "2023-12", "2024-01", "2024-02"] * 3
    assert table["count"].tolist() == [2, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0]
    faiz = table[table.term == "faiz"]
    assert faiz.documents.tolist() == [1, 0, 1, 0]
    assert faiz.all_documents.tolist() == [2, 0, 1, 1]
    np.testing.assert_allclose(faiz.share, [0.5, np.nan, 1, 0])
    assert faiz.per_million[0] == pytest.approx(2e6 / 5)
    periods = {"day": 107, "week": 16, "quarter": 2, "year": 2}
    assert {period: len(dated.trend("faiz", period=period)) for period in periods} == periods


def test_a_period_is_set_against_those_before_it_alone(dated):
    table = dated.compare(period="month", against="earlier")
    assert table.group.unique().tolist() == ["2024-01", "2024-02"]
    then = dated.subset(until="2024-01").compare(period="month")
    expected = then[then.group == "2024-01"].reset_index(drop=True)
    assert table[table.group == "2024-01"].equals(expected)
    assert dated.trending(period="month", at="15.01.2024").equals(expected)
    assert dated.trending().term.tolist() == ["deprem"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: c.trend([]), "needs a word"),
        (lambda c: c.trend([5]), "not a word"),
        (lambda c: c.trend("faiz", period="hour"), "quarter"),
        (lambda c: c.trend("faiz", [None] * 5), "No document has a date"),
        (lambda c: c.trend("faiz", ["0202-01-01", *["2024-01-01"] * 4], period="day"), "mistyped"),
        (lambda c: tt.Corpus(["a"]).trend("faiz"), "No column seems"),
        (lambda c: c.trending(at="2023-12-05"), "2023-W46 to 2024-W09"),
        (lambda c: c.cooccurrences(on="entities", within="sentence"), "by document"),
        (lambda c: c.duplicates(threshold=70), "share"),
        (lambda c: c.save_matrix("a.csv"), r"a\.mtx"),
    ],
)
def test_mistakes_are_named(dated, call, message):
    with pytest.raises(tt.InputError, match=message):
        call(dated)


def test_edges_count_the_documents_or_sentences_that_have_both():
    corpus = tt.Corpus(["Kedi masada. Kitap masada, masada.", "Kedinin masası", "Elma"])

    def edges(**options):
        table = corpus.cooccurrences(min_count=1, **options)
        return {(row.Source, row.Target): row.Weight for row in table.itertuples()}

    assert edges() == {("kedi", "masa"): 2, ("kitap", "masa"): 1, ("kedi", "kitap"): 1}
    assert edges(within="sentence") == {("kedi", "masa"): 2, ("kitap", "masa"): 1}
    assert edges(nodes=2) == {("kedi", "masa"): 2}


def test_the_matrix_is_written_whole_with_its_names(tmp_path):
    corpus = tt.Corpus(["elma ışık", "elma ışık"], ids=["a\nb", 2])
    corpus.save_matrix(tmp_path / "şu.mtx")
    written = (tmp_path / "şu.mtx").read_bytes()
    assert written.startswith(b"%%MatrixMarket matrix coordinate integer general")
    with (tmp_path / "şu.mtx").open("rb") as file:
        assert mmread(file).toarray().tolist() == [[1, 1], [1, 1]]
    assert (tmp_path / "şu.ids.txt").read_bytes() == b"a b\n2\n"
    assert (tmp_path / "şu.terms.txt").read_text(encoding="utf-8") == "elma\nışık\n"


def test_copies_are_grouped_with_the_longest_first(texts):
    chance, copies = random.Random(0), []
    for text in texts:
        words = text.partition("\n")[2].split()
        words[chance.randrange(len(words))] = "değişti"
        copies.append("Son dakika\n" + " ".join(words[: int(0.85 * len(words))]))
    corpus, size = tt.Corpus([*copies, *texts, "", None]), len(texts)
    groups = corpus.duplicates().groupby("group").id.apply(list).tolist()
    assert groups == [[size + row, row] for row in range(size)]
    assert corpus.without_duplicates().ids == list(range(size, 2 * size + 2))


def test_what_is_no_copy(texts):
    footer = " Haberlerimiz kaynak gösterilmeden kullanılamaz, bütün hakları ajansımıza aittir." * 2
    rates = "Dolar güne {} liradan başladı ve öğleden sonra {} liraya kadar çıktı, avro ise {} "
    rates += "liradan işlem görüyor. " + texts[0][:400]
    corpus = tt.Corpus(
        [
            *(text + footer for text in texts[1:]),
            texts[1][:200],
            "Ürün çok güzel, herkese tavsiye ederim",
            "Ürün çok güzel, herkese tavsiye etmem",
            rates.format(31, 32, 35),
            rates.format(41, 42, 48),
        ]
    )
    assert corpus.duplicates().empty


def test_many_copies_are_one_group(texts):
    corpus = tt.Corpus([texts[0][: -row - 1] for row in range(200)] + ["Çok iyi!", "cok iyi"])
    assert corpus.duplicates().group.tolist() == [0] * 200 + [1] * 2


@pytest.mark.parametrize("given", [[], [""], ["?"], [[]], [["kedi"], []]])
def test_nothing_to_count_gives_empty_tables(given):
    corpus = tt.Corpus(given)
    tables = [corpus.search('elma "a b"', snippets=True), corpus.concordance("elma")]
    tables += [corpus.search("elma masa"), corpus.forms("elma"), corpus.duplicates()]
    tables += [corpus.collocations(), corpus.cooccurrences(within="sentence")]
    assert all(table.empty for table in tables)
    assert len(corpus.without_duplicates().documents) == len(given)


@pytest.mark.parametrize("on", ["keywords", "entities"])
def test_keywords_and_entities_count_once_in_a_document(on):
    texts = ["Merkez Bankası faizi artırdı. Merkez Bankası dün Ankara'da toplandı."] * 2
    table = pd.DataFrame({"text": [*texts, "Takım İzmir'de kazandı."], "no": 1, "tür": [*"aab"]})
    corpus = tt.Corpus.from_dataframe(table, id_column="no")
    found = corpus.compare("tür", on=on).set_index("term")
    assert found.loc["Merkez Bankası", ["group", "count"]].tolist() == ["a", 2]
    edges = corpus.cooccurrences(on=on)[["Source", "Target", "Weight"]].to_numpy().tolist()
    assert ["Ankara", "Merkez Bankası", 2] in edges
