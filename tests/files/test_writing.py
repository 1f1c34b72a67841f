import csv
import datetime
import gzip
import io
import json
from functools import partial

import openpyxl
import pyarrow.parquet as pq
import pytest

from turk_tfidf import InputError, read_documents
from turk_tfidf.files.saving import complete_file
from turk_tfidf.files.writers import excel
from turk_tfidf.files.writing import Output

ROWS = [
    {"id": "007", "text": 'Işık; "güzel",\nİzmir', "puan": 1.5},
    {"id": "008", "text": "Öğrenciler geldi", "puan": -2.25},
]
FORMULAS = ["=1+1", "+90 555 000", "-Merhaba dedi", "@şadi", " =A1"]


def write(path, *parts, format=None):
    output = Output.choose(path, format)
    output.write_parts(partial(bytes, output.writer.encode(rows)) for rows in parts)
    return path


def csv_rows(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig")), delimiter=";"))


@pytest.mark.parametrize("ending", ["jsonl", "jsonl.gz", "json", "csv", "tsv", "XLSX", "parquet"])
def test_what_is_written_reads_back(tmp_path, ending):
    path = write(tmp_path / f"a.{ending}", ROWS[:1], ROWS[1:])
    assert [(d.id, d.text) for d in read_documents(path)] == [(r["id"], r["text"]) for r in ROWS]


def test_csv_is_as_turkish_excel_expects(tmp_path):
    data = write(tmp_path / "a.csv", ROWS[1:]).read_bytes()
    assert data == '\ufeffid;text;puan\r\n008;Öğrenciler geldi;"-2,25"\r\n'.encode()


def test_formulas_stay_text(tmp_path):
    rows = [{"=ad": text} for text in FORMULAS]
    assert csv_rows(write(tmp_path / "a.csv", rows)) == [[f"'{t}"] for t in ["=ad", *FORMULAS]]
    cells = openpyxl.load_workbook(write(tmp_path / "a.xlsx", rows)).active["A"]
    assert [(c.value, c.data_type) for c in cells] == [(t, "s") for t in ["=ad", *FORMULAS]]


@pytest.mark.parametrize("unit", ["kitaplar ", "😀", "x", "<r>a</r>"])
def test_a_text_too_long_for_a_cell_is_continued(tmp_path, caplog, unit):
    text = unit * 40_000 + "son"
    path = write(tmp_path / "a.xlsx", [{"id": 1, "text": text}])
    _, *cells = next(openpyxl.load_workbook(path).active.iter_rows(2, values_only=True))
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in cells) <= 32_767
    assert "continued" in caplog.text
    assert next(read_documents(path)).text == text


@pytest.mark.parametrize("text", ["<r>a & b</r>", "a_x0041_b", "http://örnek.tr", "{=A1}", " a "])
def test_xlsx_gives_no_text_a_meaning(tmp_path, text):
    assert next(read_documents(write(tmp_path / "a.xlsx", [{"text": text}]))).text == text


def test_csv_says_when_excel_cannot_hold_a_cell(tmp_path, caplog):
    assert csv_rows(write(tmp_path / "a.csv", [{"text": "a" * 40_000}]))[1] == ["a" * 40_000]
    assert "32,767" in caplog.text


def test_xlsx_keeps_dates_and_long_numbers(tmp_path):
    row = {"id": 1234567890123456789, "gün": datetime.datetime(2024, 3, 15, 9), "n": 7, "b": True}
    sheet = openpyxl.load_workbook(write(tmp_path / "a.xlsx", [row])).active
    assert [cell.value for cell in sheet[2]] == ["1234567890123456789", row["gün"], 7, True]


def test_rows_past_a_sheet_go_to_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(excel, "SHEET_ROWS", 3)
    path = write(tmp_path / "a.xlsx", [{"id": n, "text": "bir haber"} for n in range(5)])
    assert len(openpyxl.load_workbook(path).sheetnames) == 3
    assert [document.id for document in read_documents(path)] == list(range(5))


def test_a_later_part_may_bring_new_columns_and_types(tmp_path):
    parts = [{"id": 7, "terms": [], "n": 1}], [{"id": "7b", "terms": ["ev"], "n": 0.5, "yeni": "x"}]
    assert pq.read_table(write(tmp_path / "a.parquet", *parts)).to_pylist() == [
        {"id": "7", "terms": [], "n": 1.0, "yeni": None},
        parts[1][0],
    ]
    header, first, _ = csv_rows(write(tmp_path / "a.csv", *parts))
    assert (header, first) == (["id", "terms", "n", "yeni"], ["7", "[]", "1", ""])


@pytest.mark.parametrize("ending", ["jsonl", "json", "csv", "xlsx", "parquet", "txt", "table"])
def test_half_an_emoji_and_a_huge_number_are_written(tmp_path, ending):
    path = write(tmp_path / f"a.{ending}", [{"id": 10**30, "text": "kesik \ud83d"}])
    lines = {"input_format": "lines"} if ending in ("txt", "table") else {}
    last = repr(list(read_documents(path, **lines))[-1])
    assert str(10**30) in last
    assert "ud83d" in last


def test_packed_parts_make_one_file(tmp_path):
    data = gzip.decompress(write(tmp_path / "a.jsonl.gz", ROWS[:1], ROWS[1:]).read_bytes())
    assert [json.loads(line) for line in data.splitlines()] == ROWS


def test_a_failed_write_leaves_the_old_file_and_nothing_else(save, tmp_path):
    path = save("a.txt", "eski")

    def fail():
        with complete_file(path) as file:
            file.write(b"yeni")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail()
    assert [(p, p.read_bytes()) for p in tmp_path.iterdir()] == [(path, b"eski")]


def test_an_unknown_ending_lists_the_known_ones():
    with pytest.raises(InputError, match=r"a\.docx: .*\.xlsx.*--format"):
        Output.choose("a.docx")


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def on_a_terminal(monkeypatch, rows, format):
    terminal = Terminal()
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(terminal, "utf-8"))
    monkeypatch.setenv("COLUMNS", "36")
    Output.choose(None, format).write_rows(rows)
    return terminal.getvalue().decode()


def test_a_table_wraps_between_phrases(monkeypatch):
    rows = [{"id": "a.txt", "keywords": "faiz, politika faizi, Merkez Bankası, enflasyon"}]
    assert on_a_terminal(monkeypatch, rows, "table").splitlines()[2:] == [
        "a.txt  faiz, politika faizi,",
        "       Merkez Bankası, enflasyon",
    ]


@pytest.mark.parametrize("format", ["table", "jsonl", "csv", "txt"])
def test_text_cannot_command_a_terminal(monkeypatch, format):
    shown = on_a_terminal(monkeypatch, [{"id": "a\x1b[2J\x9b\u202eb"}], format)
    assert "a\\u001b[2J\\u009b\\u202eb" in shown
