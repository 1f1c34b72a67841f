import json
import math
from pathlib import Path

import pytest

import turk_tfidf as tt
from turk_tfidf.cli import COMMANDS

JSONL = ("--format", "jsonl")
SENTENCE = "Bu kitapları İzmir'de okudum"


def save(name, *lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return name


def save_texts(name, *texts):
    return save(name, *(json.dumps({"text": text}) for text in texts))


def test_keywords_draws_a_row_for_each_article(run, corpora):
    header, _, *rows = run("keywords", corpora / "news").out.splitlines()
    assert header.split() == ["id", "keywords"]
    assert len(rows) == len(list((corpora / "news").rglob("*.txt")))
    assert "fındık" in tt.casefold(next(row for row in rows if "findik" in row))


def test_keywords_are_those_of_the_library(run, corpora):
    text = (corpora / "news/ekonomi/faiz-karari.txt").read_text(encoding="utf-8")
    save("a.jsonl", json.dumps({"id": "007", "title": "Faiz indirimi", "text": text}))
    expected = tt.extract_keywords(text, title="Faiz indirimi", top=4)
    (record,) = run("keywords", "a.jsonl", "--top", 4, *JSONL).records
    assert record["id"] == "007"
    assert [(k["phrase"], k["score"]) for k in record["keywords"]] == [k[:2] for k in expected]
    rows = run("keywords", "a.jsonl", "--top", 4, "--long", "--format", "txt").out.splitlines()
    assert [row.split("\t")[0] for row in rows] == [keyword.phrase for keyword in expected]


def test_the_worked_example(run, corpora):
    records = run("score", corpora / "sadi.jsonl", "--term", "Şadi'nin", *JSONL).records
    rows = [row for record in records for row in record["scores"]]
    assert len(rows) == 100
    numbers = {"count": 4, "max_count": 80, "N": 100, "df": 10, "tf": 0.05, "idf": 1, "score": 0.05}
    assert {"term": "şadi", **numbers} in rows
    assert sum(row["score"] > 0 for row in rows) == 10


@pytest.mark.parametrize(
    ("options", "idf"),
    [([], math.log10(4)), (["--base", "2"], 2), (["--base", "2", "--df-plus-one"], 1)],
)
def test_score_follows_the_formula(run, options, idf):
    save_texts("a.jsonl", "kitap kitabı kalem", "kitaplar", "kitapta", "kitabın")
    first = run("score", "a.jsonl", *options, *JSONL).records[0]["scores"]
    assert [(row["term"], row["score"]) for row in first] == [("kalem", idf / 2), ("kitap", 0)]


def test_a_lone_document_is_offered_the_background(run):
    assert "--idf background" in run("score", "--text", SENTENCE).err
    (record,) = run("score", "--text", SENTENCE, "--idf", "background", *JSONL).records
    assert [row["score"] > 0 for row in record["scores"]] == [True] * 3


def test_a_table_of_frequencies_grows_day_by_day(run):
    run("idf", save_texts("1.jsonl", "kitap", "kalem"), "-o", "t.df")
    run("idf", save_texts("2.jsonl", "kitaplar", "defter"), "--add-to", "t.df", "-o", "t.df")
    (row,) = run("score", "--text", "kitabı", "--idf", "t.df", *JSONL).records[0]["scores"]
    assert (row["N"], row["df"]) == (4, 2)
    assert run("keywords", "--text", "kitap", "--idf", "t.df").code == 0
    refused = run("idf", "1.jsonl", "--add-to", "t.df", "--no-lemmas", "-o", "t.df")
    assert "different analyzer" in refused.err


def test_analyze_shows_which_reading_won(run):
    text = "Bu gelir arttı"
    tokens = run("analyze", "--text", text, *JSONL).records[0]["tokens"]
    assert [token["lemma"] for token in tokens] == tt.lemmatize(text)
    assert [token["is_stop"] for token in tokens] == [True, False, False]
    readings = tokens[1]["readings"]
    assert {"gelir", "gelmek"} <= {reading["lemma"] for reading in readings}
    assert [reading["lemma"] for reading in readings if reading["won"]] == [tokens[1]["lemma"]]
    assert "gelmek" in run("analyze", "--text", text).out.splitlines()[3]


@pytest.mark.parametrize(
    ("options", "text", "terms"),
    [
        ([], SENTENCE, "kitap izmir okumak"),
        (["--no-stopwords"], SENTENCE, "bu kitap izmir okumak"),
        (["--stopwords", "kitap,okumak"], SENTENCE, "bu izmir"),
        (["--add-stopwords", "words.txt"], SENTENCE, "izmir okumak"),
        (["--remove-stopwords", "bu"], SENTENCE, "bu kitap izmir okumak"),
        (["--no-lemmas"], "Bu kitapları okudum", "kitapları okudum"),
        (["--no-casefold"], SENTENCE, "kitap İzmir okumak"),
        ([], "<span>kalem", "kalem"),
        (["--no-clean"], "<span>kalem", "span kalem"),
        (["--pos", "noun,propn"], SENTENCE, "kitap izmir"),
        (["--protected", "kitapları"], SENTENCE, "kitapları izmir okumak"),
        (["--overrides", "overrides.txt"], SENTENCE, "kitap izmir göz_atmak"),
        (["--dictionary", "entries.txt"], "zırtlonkladım", "zırtlonklamak"),
    ],
)
def test_analyzer_options(run, options, text, terms):
    save("words.txt", "kitap")
    save("overrides.txt", "okudum = göz atmak")
    save("entries.txt", "zırtlonklamak")
    assert run("preprocess", "--text", text, "--format", "txt", *options) == (0, f"{terms}\n", "")


def test_preprocess_keeps_ids_and_other_columns(run):
    save("a.csv", "No;Başlık;Metin;terms", "007;Kitaplar;Kalemler kırıldı.;eski")
    own = {"id": "007", "No": "007", "Başlık": "Kitaplar", "input_terms": "eski"}
    terms = {"terms": tt.terms("Kitaplar\nKalemler kırıldı.")}
    assert run("preprocess", "a.csv").records == [own | terms]
    kept = run("preprocess", "a.csv", "--keep-text").records
    assert kept == [own | terms | {"text": "Kalemler kırıldı."}]


def test_fasttext_lines_start_with_the_label(run):
    save("a.csv", "kategori;metin", "kültür sanat;Kitapları okudum")
    lines = run("preprocess", "a.csv", "--format", "fasttext").out
    assert lines == "__label__kültür_sanat kitap okumak\n"


@pytest.mark.parametrize("command", ["keywords", "score", "analyze", "preprocess"])
@pytest.mark.parametrize("ending", ["jsonl", "json", "csv", "xlsx", "parquet"])
def test_an_empty_document_keeps_its_row(run, command, ending):
    save_texts("a.jsonl", "", "kitap", "...")
    assert run(command, "a.jsonl", "-o", f"b.{ending}", "--keep-text") == (0, "", "")
    rows = [(str(d.id), d.text) for d in tt.read_documents(f"b.{ending}")]
    assert rows == [("0", ""), ("1", "kitap"), ("2", "...")]
    assert sorted(path.name for path in Path().iterdir()) == ["a.jsonl", f"b.{ending}"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("keywords yok.txt", "yok.txt: no such file"),
        ("keywords empty.txt", "empty.txt: no documents"),
        ("score folder", "folder: no documents"),
        ("keywords broken.jsonl -o b.csv", "broken.jsonl, line 2: not valid JSON"),
        ("score broken.jsonl", "broken.jsonl, line 2: not valid JSON"),
        ("preprocess a.jsonl -o a.jsonl", "part of the input"),
        ("preprocess . -o ./a.jsonl", "part of the input"),
        ("preprocess a.jsonl --rejects a.jsonl", "part of the input"),
        ("preprocess a.jsonl --stopwords empty.txt -o empty.txt", "part of the input"),
        ("idf a.jsonl -o a.jsonl", "part of the input"),
        ("preprocess a.jsonl -o yok/b.jsonl", "folder does not exist"),
        ("preprocess a.jsonl --stopwords yok.txt", "yok.txt: cannot be read"),
        ("preprocess a.jsonl --encoding utf-9", "utf-9"),
        ("preprocess a.jsonl --text-column yazı", 'no column "yazı"'),
        ("preprocess a.jsonl --pos isim", "no part of speech"),
        ("keywords a.jsonl --idf a.jsonl", "not a saved"),
        ("keywords a.jsonl --top 0", "above 0"),
        ("score a.jsonl --idf background --no-lemmas", "do not match"),
        ("score a.jsonl --term ve", "stopword"),
        ("score a.jsonl --weighting tfidf", "bm25"),
        ("anahtar", "keywords"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_no_file(run, words, message):
    save_texts("a.jsonl", "kitap", "kalem")
    save("broken.jsonl", '{"text": "kitap"}', '{"text": ')
    save("empty.txt")
    Path("folder").mkdir()
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    code, out, err = run(*words.split())
    assert code in (1, 2)
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


def test_rejects_are_counted_once_in_two_passes(run):
    save("a.jsonl", '{"text": "kitap"}', "bozuk", '{"text": "kalem"}')
    result = run("score", ".", "--rejects", "r.jsonl", *JSONL)
    assert [record["scores"][0]["N"] for record in result.records] == [2, 2]
    assert result.err == "turk-tfidf: Set aside 1 bad record(s) in r.jsonl.\n"
    assert json.loads(Path("r.jsonl").read_bytes())["record"] == "bozuk"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(run, command):
    assert f"\n  turk-tfidf {command} " in run(command, "--help").out
    assert command in run("--help").out
