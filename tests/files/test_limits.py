"""Small files that unpack to gigabytes get a refusal before any of their records is read."""

import gzip
import io
import zipfile
import zlib
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from turk_tfidf import InputError, read_documents
from turk_tfidf.files import limits


def refusal(path, **options):
    with pytest.raises(InputError, match=path.name) as caught:
        next(read_documents(path, **options))
    return str(caught.value)


def rewritten(path, **parts):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (files | parts).items():
            archive.writestr(name, data)
    return path


def test_a_repeated_text_in_parquet(faults):
    assert "unpacks to over 200 times" in refusal(faults / "repeated-text.parquet")


def test_a_repeated_category_in_parquet(tmp_path):
    column = pa.DictionaryArray.from_arrays([0] * 20_000, ["uzun metin " * 9000])
    pq.write_table(pa.table({"text": column}), tmp_path / "a.parquet")
    assert "unpacks to over 200 times" in refusal(tmp_path / "a.parquet")


def test_millions_of_empty_elements(save):
    xml = b"<rss>" + b"<p/>" * 3_000_000 + b"</rss>"
    with zipfile.ZipFile(save("a.docx", b""), "w", zipfile.ZIP_DEFLATED) as word:
        word.writestr("word/document.xml", xml)
    objects = gzip.compress(b'{"a": [' + b"{}," * 4_000_000 + b"{}]}")
    for path in (save("a.rss.gz", gzip.compress(xml)), save("a.json.gz", objects), word.filename):
        assert "unpacks to over 200 times" in refusal(Path(path))


def test_a_page_of_a_pdf_that_unpacks_past_the_limit(save, monkeypatch):
    monkeypatch.setattr(limits, "FREELY_UNPACKED_BYTES", 1_000_000)
    stream = b"<</Filter/FlateDecode>>stream\n" + zlib.compress(b" " * 2_000_000)
    assert "unpacks to over 200 times" in refusal(save("a.pdf", b"%PDF-1.4\n1 0 obj" + stream))


def test_repeated_labels_in_parquet_are_no_attack(tmp_path):
    pq.write_table(pa.table({"text": ["aynı kısa yorum"] * 50_000}), tmp_path / "a.parquet")
    assert sum(1 for _ in read_documents(tmp_path / "a.parquet")) == 50_000


def test_one_long_string_in_every_row_of_a_workbook(tmp_path):
    openpyxl.Workbook().save(tmp_path / "a.xlsx")
    rows = "".join(f'<row><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 250_001))
    parts = {
        "xl/sharedStrings.xml": f"<sst><si><t>{'uzun ' * 6000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    assert "save it as CSV" in refusal(rewritten(tmp_path / "a.xlsx", **parts))


def test_repeated_rows_in_opendocument(save):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
            f'office:value-type="string"><text:p>{"uzun " * 600}</text:p></table:table-cell>'
            "</table:table-row>",
        )
    assert "save it as CSV" in refusal(save("a.ods", data.getvalue()))


@pytest.mark.parametrize(("name", "cell"), [("far-cell", "XFD5000"), ("last-cell", "XFD1048576")])
def test_a_cell_far_from_the_table_is_named(faults, name, cell):
    assert f"reaches to {cell} with only 5 filled cells" in refusal(faults / f"{name}.xlsx")


def test_a_far_cell_that_is_only_formatted_costs_nothing(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "metin", "kedi geldi"
    book.active["XFD5000"].number_format = "0.00"
    book.save(tmp_path / "a.xlsx")
    assert [document.text for document in read_documents(tmp_path / "a.xlsx")] == ["kedi geldi"]


@pytest.mark.parametrize("line", [b"\n", b"1,bir iki\n"])
def test_packed_lines_past_the_limit(save, monkeypatch, line):
    monkeypatch.setattr(limits, "FREELY_UNPACKED_BYTES", 30_000_000)
    million = gzip.compress(line * (1_000_000 // len(line)))
    path = save("a.csv.gz", gzip.compress(b"id,text\n1,ilk metin\n") + million * 3000)
    assert "unpacks to over 200 times" in refusal(path)


def test_blank_lines_within_the_limit_cost_only_their_bytes(save):
    data = b"id,text\n1,ilk metin\n" + b"\n" * 20_000_000 + b"2,son metin,fazla\n"
    with pytest.raises(InputError, match="line 20000003"):
        list(read_documents(save("a.csv.gz", gzip.compress(data))))


def test_lines_that_each_leave_a_quote_open_are_not_read_again_and_again(save, sifted):
    documents, rejected = sifted(
        save("a.csv", "id,text\n1,ilk metin\n" + 'a","b"c"\n' * 10 + 'a","b\n' * 20_000)
    )
    assert len(documents) + len(rejected) == 20_011
