from pathlib import Path

import pytest

import turk_tfidf as tt

TABLE = "Tarih;Haber\n15.01.2024;Kediler masada\n20.02.2024;Kitabı okudum\n"


@pytest.fixture
def table(run):
    Path("haber.csv").write_text(TABLE, encoding="cp1254")
    return "haber.csv"


def test_an_index_answers_as_its_documents_and_the_library_do(run, corpora):
    news = corpora / "news"
    assert "36 documents" in run("index", news, "-o", "news.index").err
    corpus = tt.Corpus.read(news)
    for (command, *words), expected in [
        (["search", "kira", "artışı"], corpus.search("kira artışı", 3, snippets=True)),
        (["search", "--similar", corpus.ids[0]], corpus.similar(corpus.ids[0], 3)),
        (["compare"], corpus.compare(top=3)),
        (
            ["compare", "--collocations", "--method", "pmi"],
            corpus.collocations(method="pmi", top=3),
        ),
    ]:
        for source in (news, "news.index"):
            found = run(command, source, *words, "--top", 3, "--format", "jsonl").records
            assert found == expected.to_dict("records")


def test_an_index_keeps_its_analysis(run, table):
    run("index", table, "--no-lemmas", "-o", "i")
    assert "«Kediler»" in run("search", "i", "kediler").out
    assert "No document matches" in run("search", "i", "kedi").err
    assert run("search", "i", "kediler", "--no-lemmas").code == 0
    assert "other analysis options" in run("search", "i", "kedi", "--no-stopwords").err


def test_added_documents_go_on_counting(run, table):
    run("index", table, "-o", "i")
    assert "numbered from 2" in run("index", table, "--add-to", "i", "-o", "i").err
    found = run("search", "i", "--similar", 0, "--format", "jsonl").records
    assert found == [{"id": 2, "score": pytest.approx(1), "Tarih": "15.01.2024"}]


def test_periods_in_compare_and_report(run, table):
    by = ["--by", "tarih", "--period", "month"]
    found = run("compare", table, *by, "--top", 1, "--format", "jsonl").records
    assert [(row["group"], row["term"]) for row in found] == [
        ("2024-01", "kedi"),
        ("2024-02", "kitap"),
    ]
    assert run("report", table, *by, "--title", "Şubat", "-o", "r.html").code == 0
    page = Path("r.html").read_text(encoding="utf-8")
    assert "<h1>Şubat</h1>" in page
    assert "<h3>2024-02" in page


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("search haber.csv", "words to search for"),
        ("search yok.index kedi", "yok.index"),
        ("search haber.csv --similar 7", "No document has the id"),
        ("search cut.index kedi", "damaged"),
        ("compare haber.csv", "'Tarih'"),
        ("compare haber.csv cut.index", "only input"),
        ("compare haber.csv --by Tarih --method pmi", "log-odds"),
        ("index haber.csv -o haber.csv", "part of the input"),
        ("report haber.csv -o haber.csv", "part of the input"),
        ("index haber.csv --add-to haber.csv -o i", "not a saved corpus"),
    ],
)
def test_mistakes_get_one_line(run, table, words, message):
    tt.Corpus(["kedi"]).save("cut.index")
    Path("cut.index").write_bytes(Path("cut.index").read_bytes()[:-9])
    result = run(*words.split())
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert message in result.err
    assert Path(table).read_text(encoding="cp1254") == TABLE


DESK = """Tarih;Kaynak;Başlık;Haber
15.01.2024;AA;Faiz;Merkez Bankası faizi artırdı
20.01.2024;TRT;Otobüs;Bankanın merkezi otobüsle taşındı
05.03.2024;AA;Faiz;Merkez Bankası faizi artırdı
06.03.2024;TRT;Deprem;Deprem oldu
"""


@pytest.fixture
def desk(run):
    Path("masa.csv").write_text(DESK, encoding="cp1254")
    return lambda command, *words: run(command, "masa.csv", *words, "--format", "jsonl").records


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        (["merkez bankası"], [0, 1, 2]),
        (['"merkez bankası"'], [0, 2]),
        (["--phrase", "merkez", "bankası"], [0, 2]),
        (["merkez bankası", "otobüs"], [0, 2]),
        (["merkez", "-otobüs", "-hava"], [0, 2]),
        (["merkez", "-merkez bankası"], [1]),
        (["merkez", "--where", "kaynak=aa", "--since", "2024-02"], [2]),
        (["--similar", "0", "--until", "31.01.2024"], [1]),
    ],
)
def test_search_takes_operators_and_filters(desk, words, ids):
    assert sorted(row["id"] for row in desk("search", *words)) == ids


def test_concordance_trend_and_network(desk):
    (line,) = desk("concordance", "merkez", "bankaları", "--until", "2024-01")
    assert (line["word"], line["start"], line["end"]) == ("Merkez Bankası", 0, 14)
    months = desk("trend", "faiz", "--chart", "faiz.svg")
    assert [(row["count"], row["share"]) for row in months] == [(2, 0.5), (0, None), (2, 0.5)]
    assert "<svg" in Path("faiz.svg").read_text(encoding="utf-8")
    assert desk("trend", "--top", 1)[0]["term"] == "deprem"
    (edge,) = desk("network", "--min-count", 3)
    assert (edge["Source"], edge["Target"], edge["Weight"]) == ("banka", "merkez", 3)


def test_copies_are_listed_or_removed(run, desk):
    assert desk("duplicates") == [{"id": 0, "group": 0}, {"id": 2, "group": 0}]
    assert "1 repeat" in run("duplicates", "masa.csv", "--remove", "-o", "tek.xlsx").err
    before, after = (list(tt.read_documents(name)) for name in ("masa.csv", "tek.xlsx"))
    assert [d[1:] for d in after] == [before[row][1:] for row in (0, 1, 3)]


def test_the_matrix_spares_an_input_beside_it(run, table):
    assert run("matrix", table, "-o", "m.mtx").code == 0
    assert Path("m.ids.txt").read_text(encoding="utf-8") == "0\n1\n"
    assert "part of the input" in run("matrix", "m.terms.txt", "-o", "m.mtx").err
