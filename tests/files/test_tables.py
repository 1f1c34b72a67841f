"""CSV and xlsx as people save them."""

import csv
import datetime
import io
import random

import openpyxl
import pytest

from turk_tfidf import InputError, read_documents

HEADER = ["id", "title", "text"]
ROWS = [
    ["007", "Işık festivali", 'İzmir\'de festival başladı, çocuklar "çok güzel" dedi.'],
    ["008", "Faiz kararı", "Banka faizi değiştirmedi; piyasalar şaşırdı.\nDolar düştü."],
    ["009", "Derbi", "Öğrenciler maçı ağaçların gölgesinde izledi."],
]
LAYOUTS = {
    "clean": [HEADER, *ROWS],
    "turkish": [["No", "Başlık", "Haber Metni"], *ROWS],
    "capitals": [["ID", "BAŞLIK", "İÇERİK"], *ROWS],
    "padded names": [[" id", "Title ", " Metin "], *ROWS],
    "title": [["Mart haberleri"], [], HEADER, *ROWS],
    "padded title": [["Mart haberleri", "", ""], ["Kaynak", "AA", ""], HEADER, *ROWS],
    "empty rows": [HEADER, [], ROWS[0], ["", "", ""], *ROWS[1:], [], []],
    "repeated header": [HEADER, ROWS[0], HEADER, *ROWS[1:]],
    "totals": [HEADER, *ROWS, ["Genel Toplam", "3", ""]],
    "units": [[*HEADER, "ücret"], ["", "", "", "(TL)"], *([*row, "5"] for row in ROWS)],
    "reordered": [row[::-1] for row in [HEADER, *ROWS]],
    "unfamiliar name": [["id", "title", "döküm"], *ROWS],
}


def as_csv(rows, separator=",", ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue()


def save_sheets(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def read(path, **options):
    return [[d.id, d.title, d.text] for d in read_documents(path, **options)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_csv_layouts(save, layout, separator):
    assert read(save("a.csv", as_csv(LAYOUTS[layout], separator))) == ROWS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_xlsx_layouts(tmp_path, layout):
    assert read(save_sheets(tmp_path / "a.xlsx", Sayfa1=LAYOUTS[layout])) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("name", ["a.CSV", "a.tsv", "a.txt"])
def test_encodings_and_line_ends(save, encoding, ending, name):
    text = as_csv([HEADER, *ROWS], ";" if name == "a.CSV" else "\t", ending)
    assert read(save(name, text.encode(encoding))) == ROWS


def test_excels_separator_line(save):
    assert read(save("a.csv", "sep=;\r\n" + as_csv([HEADER, *ROWS], ";"))) == ROWS


def test_one_column_keeps_its_commas(save):
    texts = ["Ali geldi, Ayşe gitti.", "Hava soğudu, kar yağdı."]
    assert [row[2] for row in read(save("a.csv", "\n".join(["metin", *texts])))] == texts


def test_a_table_without_a_header_loses_no_row(save):
    rows = [[row[0], row[2]] for row in ROWS]
    assert [row[2] for row in read(save("a.csv", as_csv(rows)))] == [row[2] for row in ROWS]


def test_a_very_long_cell(save):
    text = "Uzun bir kitap. " * 100_000
    assert read(save("a.csv", as_csv([HEADER, ["1", "", text]]))) == [["1", None, text]]


def test_an_empty_text_keeps_its_row(save):
    assert read(save("a.csv", as_csv([HEADER, ["1", "", ""], *ROWS]))) == [["1", None, ""], *ROWS]


def test_an_ambiguous_text_column_lists_the_columns(save):
    path = save("a.csv", as_csv([["no", "yazı1", "yazı2"], *([r[0], r[2], r[2]] for r in ROWS)]))
    with pytest.raises(InputError, match=r'a\.csv: .*"no", "yazı1", "yazı2".*--text-column'):
        read(path)
    assert len(read(path, text_column="YAZI2")) == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'2,"kapanmayan bir metin', "a quote is not closed"),
        (b"2,bir metin,fazla", "3 cell"),
        (b"2,k\xfdr\xfdk bir metin", "not valid utf-8"),
    ],
)
def test_a_bad_row_names_its_line_and_takes_no_other_with_it(save, tmp_path, line, cause):
    path = save("a.csv", b"id,text\n1,ilk metin\n" + line + b"\n3,son metin\n")
    with pytest.raises(InputError, match=rf"a\.csv, line 3: .*{cause}"):
        read(path, encoding="utf-8")
    assert [r[0] for r in read(path, encoding="utf-8", rejects=tmp_path / "r.jsonl")] == ["1", "3"]


@pytest.mark.parametrize("seed", range(40))
def test_any_cells_come_back(save, seed):
    chance = random.Random(seed)
    parts = ["ışık", "Şadi'nin", " ", " ", ",", ";", "\t", '"', "\n", "|", "=", "7", "😀"]
    texts = ["a" + "".join(chance.choices(parts, k=chance.randrange(30))) for _ in range(12)]
    rows = [["id", "text"], *([f"{n:03}", text] for n, text in enumerate(texts))]
    assert [row[2] for row in read(save("a.csv", as_csv(rows, chance.choice(",;\t"))))] == texts


def test_xlsx_keeps_the_types_of_cells(tmp_path):
    day = datetime.date(2024, 3, 15)
    rows = [["id", "metin", "tarih", "puan"], [0, "Bir haber", day, 1.5]]
    (document,) = read_documents(save_sheets(tmp_path / "a.xlsx", Sayfa1=rows))
    assert repr(document.id) == "0"
    assert document.columns == {"tarih": day, "puan": 1.5}


def test_every_sheet_with_text_is_read(tmp_path, caplog):
    sheets = {"Notlar": [["Hazırlayan"]], "Mart": [HEADER, ROWS[0]], "Nisan": [HEADER, *ROWS[1:]]}
    path = save_sheets(tmp_path / "a.xlsx", **sheets)
    assert read(path) == ROWS
    assert "Notlar" in caplog.text
    assert read(path, sheet="NİSAN") == ROWS[1:]
    with pytest.raises(InputError, match='no sheet "Mayıs" among "Notlar", "Mart", "Nisan"'):
        read(path, sheet="Mayıs")
