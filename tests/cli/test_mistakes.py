"""The slips of a first day with the command, mostly on Windows."""

from pathlib import Path

import pandas as pd
import pytest

import turk_tfidf as tt

TABLE = "Ocak;;\n;;\nNo;İçerik;Yıl\n007;Kediler uyudu;2024\n008;Işığı gör;2025\n009;Elma;2025\n"


@pytest.fixture(autouse=True)
def table(run):
    Path("haber.csv").write_text(TABLE, encoding="cp1254")


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("o.csv", lambda path: pd.read_csv(path, sep=";")),
        ("o.tsv", lambda path: pd.read_csv(path, sep="\t")),
        ("o.xlsx", lambda path: pd.read_excel(path, engine="openpyxl")),
        ("o.parquet", pd.read_parquet),
    ],
)
def test_an_empty_result_keeps_its_header(run, name, read):
    assert run("search", "haber.csv", "kedi", "-o", name).code == 0
    full = read(name)
    assert run("search", "haber.csv", "zürafa", "-o", name).code == 0
    assert (len(full), len(read(name))) == (1, 0)
    assert list(read(name)) == list(full) == ["id", "score", "snippet", "No", "Yıl"]


@pytest.mark.parametrize(("format", "out"), [("json", "[]\n"), ("jsonl", ""), ("table", "")])
def test_an_empty_result_in_other_formats(run, format, out):
    assert run("search", "haber.csv", "zürafa", "--format", format)[:2] == (0, out)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("preprocess haber", "Did you mean haber.csv?"),
        ('preprocess "haber.csv"', "Did you mean haber.csv?"),
        ("preprocess iki.txt", "Did you mean iki.txt.txt?"),
        ("preprocess haber.csv --encoding utf-8", "line 3: byte 0xDD is not valid utf-8"),
        ("preprocess haber.csv --max-document-mb nan", "finite and above 0"),
        ("preprocess haber.csv --max-document-mb inf", "finite and above 0"),
        ("preprocess haber.csv --add-stopwords yok.xlsx", "cannot be read"),
        ("preprocess haber.csv --add-stopwords liste.xlsx", "Save it as plain text"),
        ("preprocess --text kedi --sample", "either"),
        ("preprocess saved.index", "a saved index"),
        ("search haber.csv --similar 007 --method bm25", "cosine"),
        ("idf haber.csv -o liste.xlsx", "Call it liste.df"),
        ("index haber.csv -o liste.xlsx", "Call it liste.index"),
        ("fit haber.csv -o liste.xlsx", "Call it liste.model"),
        ("report haber.csv -o rapor.pdf", "Call it rapor.html"),
    ],
)
def test_a_mistake_is_named(run, words, message):
    Path("iki.txt.txt").touch()
    pd.DataFrame(["ve"]).to_excel("liste.xlsx")
    tt.Corpus(["kedi"]).save("saved.index")
    result = run(*words.split())
    assert (result.code, result.out) == (1, "")
    assert message in result.err


def test_every_path_may_start_with_a_tilde(run, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    Path("dur.txt").write_text("kedi", encoding="utf-8")
    given = ["~/haber.csv", "--add-stopwords", "~/dur.txt", "--rejects", "~/bad.jsonl"]
    for command, name in [("idf", "t.df"), ("index", "i"), ("report", "r.html")]:
        assert run(command, *given, "-o", f"~/{name}").code == 0
        assert Path(name).is_file()
    assert run("preprocess", "haber.csv", "-o", "~taslak.csv").code == 0
    for name in ("~/haber.csv", "~/dur.txt"):
        assert "part of the input" in run("preprocess", *given, "-o", name).err


@pytest.mark.parametrize(
    ("path", "options", "message"),
    [
        ("C:\\Veri\temmuz.xlsx", {}, "backslash"),
        (pd.DataFrame({"Metin": ["kedi"]}), {}, "from_dataframe"),
        ("haber.csv", {"sheet": 0}, "not a position"),
        ("haber.csv", {"text_column": 1}, "not a position"),
    ],
)
def test_a_mistake_in_python_is_named(path, options, message):
    with pytest.raises(tt.InputError, match=message):
        tt.Corpus.read(path, **options)
