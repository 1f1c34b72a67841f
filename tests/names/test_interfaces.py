"""The same entities through the function, the batch call, the command, pandas and a corpus."""

import csv
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import turk_tfidf as tt
import turk_tfidf.pandas
from turk_tfidf import batch
from turk_tfidf.cli import main

TITLE = "Aydemirci Ankara'da konuştu"
TEXT = "İçişleri Bakanı Selim Aydemirci, dün Sağlık Bakanlığına gitti. Aydemirci'yi herkes dinledi."


def test_spans_index_the_title_and_the_text():
    document = f"{TITLE}\n{TEXT}"
    found = [
        (name, kind, [document[a:b] for a, b in spans])
        for name, kind, spans in tt.entities(TEXT, TITLE)
    ]
    assert found == [
        ("Selim Aydemirci", "person", ["Aydemirci", "Selim Aydemirci", "Aydemirci'yi"]),
        ("Ankara", "place", ["Ankara'da"]),
        ("Sağlık Bakanlığı", "organization", ["Sağlık Bakanlığına"]),
    ]


def test_batches_threads_and_copies_agree():
    texts = [document.text for document in tt.read_documents(tt.sample_news())]
    alone = list(map(tt.entities, texts))
    finder = pickle.loads(pickle.dumps(tt.EntityFinder(tt.Analyzer(lemmas=False, stopwords=None))))
    assert finder.find(texts[::-1]) == alone[::-1]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(tt.entities, texts)) == alone
    records = batch.entities(texts=texts, workers=1)
    assert [[tt.Entity(**it) for it in record["entities"]] for record in records] == alone


def test_the_command_gives_a_column_for_each_kind_or_a_row_for_each_name(tmp_path, capsys):
    def rows(*words):
        assert main(["entities", "--text", TEXT, "-o", str(tmp_path / "out.csv"), *words]) == 0
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, delimiter=";"))

    (row,) = rows()
    assert (row["people"], row["places"]) == ("Selim Aydemirci", "")
    assert [(row["name"], row["kind"], row["count"]) for row in rows("--long")] == [
        ("Selim Aydemirci", "person", "2"),
        ("Sağlık Bakanlığı", "organization", "1"),
    ]
    assert main(["entities", "--text", TEXT, "--format", "jsonl"]) == 0
    assert json.loads(capsys.readouterr().out)["entities"][0]["spans"][0] == [16, 31]


def test_a_column_keeps_its_index_and_missing_values():
    texts = pd.Series([TEXT, None], index=["a", "b"])
    found = texts.turkish.entities("place", titles=pd.Series([None, TITLE], index=["b", "a"]))
    assert found["a"] == ["Ankara"]
    assert pd.isna(found["b"])
    assert texts.turkish.entities()["a"] == ["Selim Aydemirci", "Sağlık Bakanlığı"]
    with pytest.raises(tt.InputError, match="organization"):
        texts.turkish.entities("kurum")


def test_a_corpus_has_one_spelling_for_each_thing():
    corpus = tt.Corpus(
        [
            "Cumhurbaşkanı Recep Tayyip Erdoğan, Türkiye İstatistik Kurumu (TÜİK) binasını gezdi.",
            "Cumhurbaşkanı Erdoğan, TÜİK'in verilerini yorumladı.",
            "Dün akşam Tayyip Erdoğan da konuştu.",
            "Kimse gelmedi.",
        ]
    )
    table = corpus.entities()
    assert table.columns.tolist() == ["id", "name", "kind", "count"]
    assert table.groupby(["name", "kind"]).size().to_dict() == {
        ("Recep Tayyip Erdoğan", "person"): 3,
        ("Türkiye İstatistik Kurumu", "organization"): 2,
    }


def test_a_corpus_keeps_namesakes_apart():
    texts = ["CHP Genel Başkanı Özgür Özel konuştu.", "Törende Orgeneral Özel'in mesajı okundu."]
    table = tt.Corpus(texts).entities()
    assert table[table.kind == "person"].name.tolist() == ["Özgür Özel", "Özel"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: tt.entities(None),
        lambda: tt.entities([TEXT]),
        lambda: tt.entities(TEXT, analyzer="turkish"),
        lambda: tt.EntityFinder().find(TEXT),
        lambda: tt.EntityFinder().find([TEXT], []),
        lambda: tt.Corpus([["ankara"]]).entities(),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(tt.InputError):
        call()


def test_a_corpus_has_one_tag_for_each_thing():
    texts = [
        "Cumhurbaşkanı Recep Tayyip Erdoğan, faiz oranını eleştirdi. Faiz oranı yüksek.",
        "Cumhurbaşkanı Erdoğan, faiz oranlarını yorumladı. Faiz oranları düşecek.",
    ]
    table = tt.Corpus(texts).keywords()
    assert table.columns.tolist() == ["id", "rank", "phrase", "score", "count", "kind"]
    assert table.phrase.value_counts().to_dict() == {"Recep Tayyip Erdoğan": 2, "faiz oranı": 2}
    assert table[table.kind == "person"].phrase.tolist() == ["Recep Tayyip Erdoğan"] * 2
    with_offices = tt.Corpus(texts).keywords(offices=True)
    assert with_offices.phrase.tolist().count("Cumhurbaşkanı Recep Tayyip Erdoğan") == 2
