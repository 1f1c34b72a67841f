"""No row disappears, and no wrong column is analysed."""

import csv
import io
import random
import re
from collections import Counter

import openpyxl
import pytest

from turk_tfidf import InputError, read_documents
from turk_tfidf.keywords.tag_list import read_tags

PROSE = [
    "Kargo çok geç geldi, paket de yırtıktı.",
    "Fiyatına göre gayet başarılı bir telefon",
    "Bataryası iki günde bitti; iade ettim!",
    'Satıcı "yarın gelir" dedi ama gelmedi.',
    "Bu fiyata daha iyisi bulunur mu?",
    "Rengi fotoğraftaki gibi.\nBedeni biraz dar geldi.",
]
SHORT = ["Harika", "Çok güzel ürün", "Biraz yetersizdi", "İşte mektubun tam metni"]
HEADER_WORDS = [
    "Metin",
    "içerik",
    "Yorum",
    "Başlık",
    "text",
    "id",
    "Kategori",
    "Ders içeriği",
    "No",
]
COLUMNS = {
    "number": (["id", "No", "sıra", "kod"], lambda chance, n: str(n + 1)),
    "person": (["Ad", "Müşteri", "yazan"], lambda chance, n: chance.choice(["Ayşe", "Ali", "Can"])),
    "label": (
        ["duygu", "Konu", "hal"],
        lambda chance, n: chance.choice(["Olumlu", "Sınav", "spor"]),
    ),
    "date": (["Tarih", "gün"], lambda chance, n: f"{chance.randint(1, 28):02}.03.2024"),
}
ABOVE = {
    "nothing": [],
    "title": [["Mart ayının müşteri yorumları"]],
    "title and gap": [["Yorumlar"], []],
    "remarks": [["Rapor"], ["Kaynak", "AA"], ["Oluşturma:", "2024-03-31"], []],
}


def as_file(path, rows, separator=";"):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        path.write_bytes(text.getvalue().encode())
    return path


def texts(path, **options):
    return [document.text for document in read_documents(path, **options)]


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
@pytest.mark.parametrize(
    ("name", "count", "first", "columns"),
    [
        ("row-as-header.csv", 5, "Kargo çok geç", ["Ad"]),
        ("row-as-header-2.csv", 4, "Anlatımı çok açık", ["Konu"]),
        ("row-as-header-3.csv", 4, "Faiz kararı", []),
        ("header-as-row.csv", 4, "Çaydanlık sağlam", ["duygu"]),
        ("no-header.csv", 3, "Ürün harika", ["column 1"]),
    ],
)
def test_each_record_is_a_document(faults, tmp_path, ending, name, count, first, columns):
    path = faults / name
    if ending == ".xlsx":
        lines = path.read_text("utf-8-sig").splitlines()
        separator = "," if name == "no-header.csv" else ";"
        path = as_file(tmp_path / "a.xlsx", csv.reader(lines, delimiter=separator))
    documents = list(read_documents(path))
    assert len(documents) == count
    assert documents[0].text.startswith(first)
    assert list(documents[0].columns) == columns


def generated(chance, *, header):
    """A table whose cells include the words of headers: its rows, its texts, its header's line."""
    kinds = ["text", *chance.sample(list(COLUMNS), chance.randint(0, 3))]
    chance.shuffle(kinds)
    records = []
    for n in range(chance.choice([4, 6, 12, 40])):
        text = f"{chance.choice(PROSE)} {'e' * n}"
        record = [text if kind == "text" else COLUMNS[kind][1](chance, n) for kind in kinds]
        at = chance.randrange(len(kinds))
        if kinds[at] in ("text", "person", "label") and chance.random() < 0.25:
            record[at] = chance.choice(HEADER_WORDS + SHORT * (kinds[at] == "text"))
        records.append(record)
    wanted = [record[kinds.index("text")] for record in records]
    if header is None:
        return records, wanted, 0
    names = [header if k == "text" else chance.choice(COLUMNS[k][0]) for k in kinds]
    above = [
        row + [""] * (len(kinds) - len(row)) * chance.randint(0, 1)
        for row in ABOVE[chance.choice(list(ABOVE))]
    ]
    if names == ["döküm"]:
        above = []  # under a title, a lone word that nobody knows is just another text
    if chance.random() < 0.3:
        records.insert(chance.randrange(2, len(records)), [])
    return [*above, names, *records], wanted, len(above) + 1


def outcome(tmp_path, caplog, seed, header):
    chance = random.Random(f"{header}{seed}")
    rows, wanted, line = generated(chance, header=header)
    path = tmp_path / ("a.xlsx" if seed % 10 == 0 else "a.csv")
    as_file(path, rows, chance.choice(",;\t|"))
    caplog.clear()
    try:
        found = texts(path)
    except InputError as error:
        message = str(error)
    else:
        if header is None and found == wanted[1:] and set(rows[0]) & {*HEADER_WORDS, "Harika"}:
            return "taken for a header"  # which nothing could tell it from
        assert found == wanted, rows
        for above in [n for n, row in enumerate(rows[: max(line - 1, 0)], 1) if any(row)]:
            assert re.search(rf"left out line [\d, ]*\b{above}\b", caplog.text), rows
        return "read"
    assert "--header-row" in message, rows
    assert texts(path, header_row=line) == wanted, rows
    return "asked"


@pytest.mark.parametrize(
    ("header", "least_read"),
    [("Metin", 0.85), ("Yorum", 0.85), ("İÇERİK", 0.85), ("döküm", 0.65), (None, 0.8)],
)
def test_generated_tables_are_read_whole_or_ask(tmp_path, caplog, header, least_read):
    seeds = range(150)
    outcomes = Counter(outcome(tmp_path, caplog, seed, header) for seed in seeds)
    assert outcomes["read"] >= least_read * len(seeds)


@pytest.mark.parametrize(
    "header",
    [
        ",text",  # pandas' index
        "Unnamed: 0,tweet_text",
        "Zaman damgası,Ürünümüz hakkında ne düşünüyorsunuz?",
        "2024,Müşteri Yorumu",
        "sno,döküm",
        ",0",
        ",x",
        "0,1",
    ],
)
def test_headers_as_programs_write_them(save, header):
    rows = "".join(f'{n},"{text}"\n' for n, text in enumerate(PROSE[:3]))
    assert texts(save("a.csv", f"{header}\n{rows}")) == PROSE[:3]


def test_a_row_that_could_be_either_names_both_readings(save):
    path = save("a.csv", "\n".join(["Harika", *PROSE[:3]]).replace(";", ""))
    with pytest.raises(InputError, match=r'line 1: "Harika".*--header-row 1.*--header-row 0'):
        texts(path)
    assert (len(texts(path, header_row=0)), len(texts(path, header_row=1))) == (4, 3)


def test_each_row_that_is_left_out_is_reported(tmp_path, caplog):
    header, record = ["metin", "ücret"], [PROSE[0], "5"]
    rows = [["Rapor"], [], header, ["", "(TL)"], record, header, record, ["Toplam", "10"]]
    for name in ("a.csv", "a.xlsx"):
        caplog.clear()
        assert texts(as_file(tmp_path / name, rows)) == [PROSE[0]] * 2
        assert re.findall(r"left out line (\d+)", caplog.text) == ["1", "4", "6", "8"]


def test_lines_are_counted_from_the_top_of_a_sheet(tmp_path):
    path = as_file(tmp_path / "a.xlsx", [[], [], [None, "x", "y"], [None, "a", PROSE[0]]])
    assert texts(path, header_row=3) == PROSE[:1]


def test_quotes_that_are_text_join_no_rows(faults, save):
    assert texts(faults / "bare-quotes.tsv") == [
        *('"Geliyoruz dedi başkan', "Faiz kararı açıklandı", 'Yeni televizyon 55"', "Derbi bitti")
    ]
    commas = (faults / "bare-quotes.tsv").read_bytes().replace(b"\t", b",")
    with pytest.raises(InputError, match="lines 2 to 4 could be one record in quotes, or several"):
        texts(save("a.csv", commas))


@pytest.mark.parametrize("name", ["sentiment", "duygu", "Durum"])
def test_names_of_labels(save, name):
    (document,) = read_documents(save("a.csv", f"Görüş;{name}\n{PROSE[0]};Olumsuz\n"))
    assert (document.text, document.label) == (PROSE[0], "Olumsuz")


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Ürün Adı", "Kablosuz kulak içi kulaklık siyah renk mikrofonlu şarj kutulu"),
        ("mal", "Kablosuz kulak içi kulaklık siyah renk mikrofonlu şarj kutulu"),
        ("gün", "12 Mart 2024 Salı 14:30"),
    ],
)
def test_a_column_of_details_is_not_the_text(tmp_path, header, cell):
    rows = [[header, "Yorum"], *([cell, text] for text in PROSE)]
    assert texts(as_file(tmp_path / "a.csv", rows)) == PROSE


def test_a_texts_name_above_labels_beside_prose_asks(tmp_path):
    rows = [["İçerik", "Anlatılan"], *(["video", text] for text in PROSE)]
    with pytest.raises(InputError, match=r'more than one column.*"İçerik", "Anlatılan"'):
        texts(as_file(tmp_path / "a.csv", rows))


def test_columns_that_excel_left_in_one_cell(tmp_path):
    with pytest.raises(InputError, match="Text to Columns"):
        texts(as_file(tmp_path / "a.xlsx", [["text,label"], ["Kargo geç geldi,olumsuz"]]))


@pytest.mark.parametrize("header", ["", "Yorum\tDuygu\n"])
def test_a_table_named_txt(save, header):
    rows = "".join(f"{text}\tolumlu\n" for text in PROSE[:5] * 3)
    assert texts(save("a.txt", header + rows)) == PROSE[:5] * 3


def test_a_tag_list_with_counts(faults):
    tags = read_tags(faults / "tags-with-counts.csv")
    assert tags.tag_of == {"Deprem": "Deprem", "Enflasyon": "Enflasyon"}


@pytest.mark.parametrize(
    "lines",
    [
        ["Deprem;125", "1915;40"],
        ["1,Deprem,125", "2,1915,40"],
        ["Konu başlığı\tKaç kez", "Deprem\t125", "1915\t1.040", "Toplam\t1.165"],
        ["Mart etiketleri", "Etiket;Açıklama", "Deprem;Sarsıntı, artçı", "1915;Köprü"],
        ["term_id,name,slug,count", "7,Deprem,deprem,125", "9,1915,1915,40"],
        ["Etiketler", "Deprem", "1915"],
    ],
)
def test_a_table_of_tags_gives_only_the_tags(lines):
    assert read_tags(lines).tag_of == {"Deprem": "Deprem", "1915": "1915"}
