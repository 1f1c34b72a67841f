"""What Excel, Explorer and OneDrive do to inputs, and options as Python takes them."""

import datetime
import errno
import io
import ntpath
import struct
import zipfile
import zlib
from argparse import ArgumentParser
from dataclasses import fields

import inflate64
import openpyxl
import pyarrow.parquet as pq
import pytest

import turk_tfidf as tt
from turk_tfidf import InputError, read_documents
from turk_tfidf.cli.options import add_input_options
from turk_tfidf.files.documents import ReadOptions
from turk_tfidf.files.reading import Reader

TEXT = "Işıklı İzmir'de çocuklar şarkı söyledi."


def texts(path, **options):
    return [document.text for document in read_documents(path, **options)]


def workbook(path, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def test_a_pattern_leaves_out_excels_lock_file(save, tmp_path):
    book, lock = workbook(tmp_path / "a.xlsx", ["metin"], [TEXT]), save("~$a.xlsx", b"\x04Ay\0\0")
    assert texts(tmp_path / "*.xlsx") == texts([book, lock]) == [TEXT]


def test_a_name_that_starts_with_a_tilde_is_no_home_folder(save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.path.expanduser", ntpath.expanduser)
    monkeypatch.setenv("USERPROFILE", "C:\\Users\\ali")
    monkeypatch.setenv("USERNAME", "ali")
    save("~taslak.txt", TEXT)
    assert texts("~taslak.txt") == [TEXT]


@pytest.mark.parametrize("hour", [0, 9])
def test_a_blank_cell_leaves_a_column_its_type(tmp_path, hour):
    days = [datetime.datetime(2024, 3, 15), None, datetime.datetime(2024, 3, 16, hour)]
    rows = [[TEXT, day, day and 5] for day in days]
    source = workbook(tmp_path / "a.xlsx", ["metin", "tarih", "puan"], *rows)
    tt.preprocess(source, tmp_path / "a.parquet")
    schema = pq.read_schema(tmp_path / "a.parquet")
    assert str(schema.field("tarih").type).startswith("timestamp" if hour else "date")
    assert str(schema.field("puan").type) == "int64"


def zip_with_method(name, data, method):
    deflater = inflate64.Deflater()
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, deflater.deflate(data) + deflater.flush())
    raw = bytearray(file.getvalue())
    for start in (8, raw.rindex(b"PK\x01\x02") + 10):
        struct.pack_into("<H", raw, start, method)
        struct.pack_into("<I", raw, start + 6, zlib.crc32(data))
        struct.pack_into("<I", raw, start + 14, len(data))
    return raw


def test_explorers_deflate64(save):
    lines = [f"{TEXT} {n**3}" for n in range(30_000)]
    data = zip_with_method("a.csv", "\n".join(["metin", *lines]).encode(), 9)
    assert texts(save("a.zip", bytes(data))) == lines
    data[5000] ^= 1
    with pytest.raises(InputError, match=r"a\.zip/a\.csv"):
        texts(save("a.zip", bytes(data)))
    with pytest.raises(InputError, match=r"packed in a way that cannot be read.*Unpack it"):
        texts(save("a.zip", bytes(zip_with_method("a.txt", b"metin", 98))))


class Placeholder(io.BytesIO):
    """A file that OneDrive shows but cannot fetch: it opens, and then fails to be read."""

    def read(self, *_):
        raise OSError(errno.EINVAL, "Invalid argument")

    peek = read


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "f/a.txt"])
@pytest.mark.parametrize("in_worker", [False, True])
def test_a_file_that_cannot_be_fetched_is_named(save, tmp_path, monkeypatch, name, in_worker):
    save(name, f'{{"text": "{TEXT}"}}\n' * 2)
    pieces = Reader(tmp_path / name.partition("/")[0], ReadOptions()).pieces(1000)
    if in_worker and name != "a.csv":
        pieces = list(pieces)
    for opener in ("pathlib.Path.open", "turk_tfidf.files.whole_files.open"):
        monkeypatch.setattr(opener, lambda *_, **__: Placeholder(), raising=False)
    try:
        (problem,) = [item for piece in pieces for item in piece.items()]
    except InputError as error:
        problem = error
    assert f"{name[-5:]}: cannot be read (Invalid argument). If it is on OneDrive" in str(problem)


def test_python_has_each_of_the_commands_input_options():
    parser = ArgumentParser()
    add_input_options(parser, paths=False)
    defaults = {field.name: field.default for field in fields(ReadOptions)}
    assert vars(parser.parse_args([])) == defaults | {"rejects": None}


def test_options_take_the_commands_values(faults, save):
    path = faults / "one-per-line.txt"
    assert len(texts(path, lines=True)) == len(tt.Corpus.read(path, lines=True)) == 3
    assert len(list(tt.preprocess(path, lines=True))) == 3
    assert texts(save("a.csv", f"id\tmetin\n1\t{TEXT}"), separator="tab") == [TEXT]
    with pytest.raises(InputError, match="--lines reads plain text"):
        texts(path, lines=True, input_format="csv")
