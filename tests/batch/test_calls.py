import itertools
import subprocess

import pandas as pd
import pytest

import turk_tfidf as tt
from turk_tfidf import batch


def test_records_come_in_order_with_the_librarys_terms(news, records):
    expected = [{"id": r["id"], "label": r["label"], "terms": tt.terms(r["text"])} for r in records]
    assert list(tt.preprocess(news, workers=3, shard_mb=0.02)) == expected


@pytest.mark.parametrize("ending", ["jsonl", "json", "csv", "xlsx", "txt"])
def test_workers_and_shards_change_no_byte(news, tmp_path, ending):
    one, two = tmp_path / f"1.{ending}", tmp_path / f"2.{ending}"
    assert tt.preprocess(news, one, workers=1) == (720, 0)
    tt.preprocess(news, two, workers=2, shard_mb=0.05)
    assert one.read_bytes() == two.read_bytes()


@pytest.mark.parametrize("call", [batch.keywords, batch.scores])
def test_two_passes_give_the_same_in_any_shards(records, call):
    some = records[:50]
    whole = list(call(texts=some, idf="input", top=3))
    assert list(call(texts=iter(some), idf="input", top=3, workers=2, shard_mb=0.005)) == whole


def test_frequencies_counted_in_shards_are_those_of_the_whole(news, records):
    whole = tt.DocumentFrequencies().add(tt.Analyzer().encode(r["text"] for r in records))
    table = batch.count_frequencies(news, workers=1, shard_mb=0.05)
    assert (table.documents, table.tokens, table.df) == (720, whole.tokens, whole.df)


def test_workers_use_the_callers_analyzer():
    analyzer = tt.Analyzer(add_stopwords=["kitap"])
    texts = ["kitapları okudum"] * 20
    found = tt.preprocess(texts=texts, analyzer=analyzer, workers=2, shard_mb=0.0001)
    assert [record["terms"] for record in found] == [["okumak"]] * 20


@pytest.mark.parametrize("workers", [1, 2])
def test_an_endless_input_is_read_only_as_far_as_needed(workers):
    numbers = itertools.count()
    found = tt.preprocess(texts=("kitap" for _ in numbers), workers=workers, shard_mb=0.001)
    assert [record["id"] for record in itertools.islice(found, 1000)] == list(range(1000))
    assert next(numbers) < 1500


def test_a_column_of_a_data_frame_may_have_gaps():
    column = pd.Series(["kitaplar", None, float("nan"), pd.NA])
    assert [record["terms"] for record in tt.preprocess(texts=column)] == [["kitap"], [], [], []]


def test_a_script_needs_no_main_guard(start, news, tmp_path):
    script = tmp_path / "script.py"
    call = f"tt.preprocess({str(news)!r}, workers=2, shard_mb=0.1)"
    script.write_text(f"import turk_tfidf as tt\nprint(len(list({call})))", encoding="utf-8")
    assert start(script, stdout=subprocess.PIPE).communicate()[0].split() == [b"720"]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, tt.InputError, "either paths"),
        ({"texts": "tek metin"}, tt.InputError, "in a list"),
        ({"texts": ["a"], "workers": 0}, tt.InputError, "1 or more"),
        ({"texts": ["a"], "worker": 2}, TypeError, "'worker'"),
    ],
)
def test_wrong_arguments_fail_at_the_call(options, error, message):
    with pytest.raises(error, match=message):
        tt.preprocess(**options)


def test_fasttext_keeps_negation_and_other_formats_do_not(tmp_path):
    table = tmp_path / "yorumlar.csv"
    table.write_text("metin,etiket\nHiç beğenmedim,kötü\n", encoding="utf-8")
    tt.preprocess(table, tmp_path / "egitim.txt", format="fasttext")
    tt.preprocess(table, tmp_path / "terimler.txt")
    assert (tmp_path / "egitim.txt").read_text(encoding="utf-8") == "__label__kötü beğenmemek\n"
    assert (tmp_path / "terimler.txt").read_text(encoding="utf-8") == "beğenmek\n"
