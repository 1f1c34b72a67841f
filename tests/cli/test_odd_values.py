"""Values that JSON allows, and that many formats and libraries do not."""

import json
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest

import turk_tfidf as tt

HALF = "a\ud83d"


def write(record):
    records = [{"id": "1", "text": "Deprem", "label": "x"} | record, {"text": "Sel", "label": "y"}]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="ascii")


def nested(depth, wrap):
    value = 1
    for _ in range(depth):
        value = wrap(value)
    return value


@pytest.mark.parametrize(
    "record", [{"label": HALF}, {"id": HALF}, {"title": HALF}, {HALF: 1}, {"x": {HALF: [HALF]}}]
)
def test_half_of_a_surrogate_pair_is_written_anywhere(run, record):
    write(record)
    for ending in ("jsonl", "csv", "xlsx", "parquet", "table", "fasttext"):
        for words in (["preprocess", "in.jsonl"], ["search", "in.jsonl", "deprem"]):
            assert run(*words, "-o", f"{words[0]}.{ending}").code == 0
    assert pq.read_table("preprocess.parquet")["terms"].to_pylist()[1] == ["sel"]
    assert openpyxl.load_workbook("preprocess.xlsx").active.max_row == 3
    assert run("report", "in.jsonl", "-o", "out.html").code == 0
    groups = Path("out.html").read_text(encoding="utf-8").partition("<h2>Groups")[2]
    assert '<th lang="tr">deprem<' in groups


@pytest.mark.parametrize("wrap", [lambda value: [value], lambda value: {"a": value}])
@pytest.mark.parametrize("depth", [3, 20, 21, 70, 300])
def test_json_too_deep_for_parquet_is_kept_as_text(tmp_path, depth, wrap):
    value, path = nested(depth, wrap), tmp_path / "out.parquet"
    tt.preprocess(None, path, texts=[{"text": "kitap", "x": value}])
    (found,) = pq.read_table(path)["x"].to_pylist()
    assert (found if depth <= 20 else json.loads(found)) == value


def test_json_too_deep_to_pass_on_gets_a_message():
    with pytest.raises(tt.InputError, match="deep"):
        list(tt.preprocess(texts=[{"text": "kitap", "x": nested(100_000, lambda v: [v])}]))


@pytest.mark.parametrize("shard_mb", [2, 1e-6])
def test_days_beside_moments_stay_dates(tmp_path, shard_mb):
    cells = [(date(2024, 3, 1), 1, "a"), (None, None, ""), (datetime(2024, 4, 1, 12, 30), 2.5, "b")]
    records = [{"text": "kitap", "gün": day, "sayı": n, "not": note} for day, n, note in cells]
    tt.preprocess(None, tmp_path / "a.parquet", texts=records, shard_mb=shard_mb, workers=1)
    assert pq.read_table(tmp_path / "a.parquet", columns=["gün", "sayı", "not"]).to_pydict() == {
        "gün": [datetime(2024, 3, 1), None, datetime(2024, 4, 1, 12, 30)],
        "sayı": [1, None, 2.5],
        "not": ["a", "", "b"],
    }


def test_a_blank_cell_leaves_a_workbook_its_dates(run):
    book = openpyxl.Workbook()
    for row in [("Metin", "Tarih"), ("kitap", date(2024, 3, 1)), ("masa", None)]:
        book.active.append(row)
    book.save("in.xlsx")
    assert run("preprocess", "in.xlsx", "-o", "out.parquet").code == 0
    assert pq.read_table("out.parquet")["Tarih"].to_pylist() == [date(2024, 3, 1), None]
