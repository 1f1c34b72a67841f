"""Text, JSON, Parquet, folders and archives."""

import bz2
import gzip
import io
import json
import lzma
import zipfile
from types import SimpleNamespace

import pandas as pd
import pytest

from turk_tfidf import InputError, read_documents
from turk_tfidf.files import limits
from turk_tfidf.files.documents import ReadOptions
from turk_tfidf.files.readers import json_values
from turk_tfidf.files.reading import Reader

TEXT = "Işıklı İzmir'de çocuklar şarkı söyledi.\nYağmur öğleden sonra dindi."
RECORDS = [
    {"id": "007", "title": "Şenlik", "text": TEXT, "yıl": 2024},
    {"id": "008", "title": "Faiz", "text": "Banka faizi değiştirmedi.", "yıl": 2025},
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
TABLE = pd.DataFrame(RECORDS)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def workbook():
    data = io.BytesIO()
    TABLE.to_excel(data, index=False, engine="xlsxwriter")
    return data.getvalue()


SAME = {
    "a.jsonl": LINES.encode(),
    "crlf.jsonl": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "wide.jsonl": LINES.encode("utf-16"),
    "windows.jsonl": LINES.encode("cp1254"),
    "lines.json": LINES.encode(),
    "no-ending": LINES.encode(),
    "a.jsonl.gz": gzip.compress(LINES.encode()),
    "a.jsonl.bz2": bz2.compress(LINES.encode()),
    "a.jsonl.xz": lzma.compress(LINES.encode()),
    "array.json": json.dumps(RECORDS, indent=2).encode(),
    "array.jsonl": json.dumps(RECORDS).encode(),
    "wrapped.json": json.dumps({"haberler": RECORDS}).encode(),
    "pandas.json": TABLE.to_json().encode(),
    "a.parquet": TABLE.to_parquet(),
    "a.xlsx": workbook(),
    "a.zip": zipped({"veri/a.jsonl": LINES, "__MACOSX/veri/._a.jsonl": "\0"}),
}


def records(paths, **options):
    return [{"id": d.id, "text": d.text, **d.columns} for d in read_documents(paths, **options)]


@pytest.mark.parametrize("name", SAME)
def test_each_format_gives_the_same_records(save, name):
    assert records(save(name, SAME[name])) == RECORDS


@pytest.mark.parametrize("name", SAME)
def test_standard_input_needs_no_name(monkeypatch, name):
    monkeypatch.setattr(
        "sys.stdin", SimpleNamespace(buffer=io.BufferedReader(io.BytesIO(SAME[name])))
    )
    assert records("-") == RECORDS


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("step", [1, 7, 100])
def test_the_size_of_pieces_changes_nothing(save, name, step):
    path = save(name, SAME[name])
    pieces = Reader(path, ReadOptions()).pieces(step)
    assert [item for piece in pieces for item in piece.items()] == list(read_documents(path))


@pytest.mark.parametrize("name", SAME)
def test_damage_is_an_input_error_and_never_a_crash(refusals_of_damage, name):
    assert refusals_of_damage(name, SAME[name])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
def test_a_text_file_is_one_document_or_one_a_line(save, encoding):
    path = save("a.txt", TEXT.replace("\n", "\r\n").encode(encoding))
    assert records(path) == [{"id": "a.txt", "text": TEXT}]
    lines = [(d.id, d.text) for d in read_documents(path, input_format="lines")]
    assert lines == list(enumerate(TEXT.split("\n"), 1))


def test_damaged_names_and_texts_inside_a_file(save):
    table = TABLE.to_parquet(compression=None).replace(b"Banka", b"B\xffnka")
    archive = zipped({"ağ.txt": TEXT}).replace("ğ".encode(), b"\xff\xff", 1)
    for path in (save("a.parquet", table), save("a.zip", archive)):
        with pytest.raises(InputError, match=path.name):
            records(path)


def test_a_named_encoding_wins(save):
    assert records(save("a.txt", TEXT.encode("cp857")), encoding="cp857")[0]["text"] == TEXT


def test_a_folder_and_its_archive_take_labels_from_subfolders(save, tmp_path, caplog):
    files = {"sağlık/1.txt": TEXT.encode("cp1254"), "spor/1.TXT": TEXT.encode(), "spor/2.txt": b""}
    litter = {"Thumbs.db": b"\0", ".DS_Store": b"\0", "spor/foto.jpg": b"\xff\xd8"}
    for name, data in (files | litter).items():
        save(f"haber/{name}", data)
    archive = save("a.zip", zipped({f"haber/{n}": data for n, data in (files | litter).items()}))
    for path in (tmp_path / "haber", archive):
        assert records(path) == [
            {"id": "sağlık/1.txt", "text": TEXT, "label": "sağlık"},
            {"id": "spor/1.TXT", "text": TEXT, "label": "spor"},
            {"id": "spor/2.txt", "text": "", "label": "spor"},
        ]
    assert "foto.jpg" in caplog.text


def test_several_paths_and_patterns_give_distinct_ids(save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        save(f"{name}.jsonl", '{"text": "bir haber"}')
    assert [r["id"] for r in records(["b.jsonl", "a.jsonl"])] == ["b.jsonl:0", "a.jsonl:0"]
    assert [r["id"] for r in records("*.jsonl")] == ["a.jsonl:0", "b.jsonl:0"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "yarım', "not valid JSON"),
        ('{"id": 5}', 'no "text"'),
        ('{"text": {"a": 1}}', "is not text"),
        ("17", "not a record"),
        (json.dumps({"text": "uzun " * 1000}), "longer than the limit"),
    ],
    ids=range(5),
)
def test_a_bad_record_stops_or_is_set_aside(save, tmp_path, line, cause):
    path, rejects = save("a.jsonl", f"{LINES}\n{line}\n{LINES}"), tmp_path / "rejects.jsonl"
    with pytest.raises(InputError, match=rf"a\.jsonl, line 4: .*{cause}.*--rejects"):
        records(path, max_document_mb=0.002)
    assert records(path, max_document_mb=0.002, rejects=rejects) == RECORDS * 2
    assert json.loads(rejects.read_bytes())["line"] == 4


def test_an_object_around_the_records_has_a_limit_of_its_own(save, monkeypatch):
    path = save("a.json", json.dumps({"haberler": RECORDS * 10_000}))
    assert len(records(path, max_document_mb=0.002)) == 20_000
    monkeypatch.setattr(json_values, "MAX_TREE_MB", 0.5)
    with pytest.raises(InputError, match="Save it as JSON Lines"):
        records(path, max_document_mb=0.002)


def test_unpacking_has_a_limit(save, monkeypatch):
    monkeypatch.setattr(limits, "FREELY_UNPACKED_BYTES", 100_000)
    text = b"a\n" * 2_000_000
    for path in (save("a.txt.gz", gzip.compress(text)), save("a.zip", zipped({"a.txt": text}))):
        with pytest.raises(InputError, match="unpacks to over 200 times"):
            records(path)


def test_lost_letters_are_pointed_out(save, caplog):
    records(save("a.txt", TEXT.encode("cp1254").decode("utf-8", "replace")))
    assert '1 document(s), such as "a.txt"' in caplog.text
