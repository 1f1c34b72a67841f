"""One bad byte costs at most its own record."""

import json
import random

import pytest

from turk_tfidf import InputError, read_documents
from turk_tfidf.files.encoding import read_text

TEXTS = [
    "Bursa'da ağır sanayi işçileri ücret artışı istedi.",
    "ODTÜ’de öğretmenler yeni müfredatı değerlendirdi.",
    "SAĞLIK OCAĞI BUGÜN AÇILDI",
    "Kâr payı yarın ödenecek… Şirket “büyüdük” dedi.",
]
RECORDS = [{"text": text} for text in TEXTS]
ITEMS = "".join(f"<item><description>{text}</description></item>" for text in TEXTS)
FILES = {
    "a.jsonl": "\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS),
    "a.json": json.dumps(RECORDS, ensure_ascii=False),
    "wrapped.json": json.dumps({"data": {"items": RECORDS}}, ensure_ascii=False),
    "a.csv": "id;metin\n" + "".join(f"{n};{text}\n" for n, text in enumerate(TEXTS)),
    "a.rss": f"<rss><channel>{ITEMS}</channel></rss>",
    "a.xml": "<veri>" + "".join(f"<k><metin>{text}</metin></k>" for text in TEXTS) + "</veri>",
    "lines.txt": "\n".join(TEXTS),
}
STRAYS = {"utf-8": b"\x92\xa0\xc4\xfd\xff\xe2", "cp1254": b"\x81\x8d\x9d"}


def test_a_stray_byte_is_named(faults):
    for read in (read_text, lambda path: list(read_documents(path))):
        with pytest.raises(InputError, match="line 1: byte 0x92 is not valid utf-8"):
            read(faults / "stray-byte.txt")


def test_a_cut_record_is_the_only_one_rejected(faults, sifted):
    documents, rejected = sifted(faults / "cut-record.jsonl")
    assert [document.text for document in documents][2::3] == ["SAĞLIK OCAĞI AÇILDI"] * 4
    assert (len(documents), [bad["line"] for bad in rejected]) == (12, [10])


@pytest.mark.parametrize("encoding", STRAYS)
@pytest.mark.parametrize("name", FILES)
def test_a_bad_byte_in_any_text_costs_only_that_record(save, sifted, name, encoding):
    chance, data = random.Random(name), FILES[name].encode(encoding)
    for _ in range(20):
        hit = chance.choice(TEXTS)
        at = data.index(hit.encode(encoding)) + chance.randrange(len(hit.encode(encoding)))
        path = save(name, data[:at] + bytes([chance.choice(STRAYS[encoding])]) + data[at:])
        documents, rejected = sifted(path, lines=name == "lines.txt")
        assert [document.text for document in documents] == [t for t in TEXTS if t != hit]
        assert [bad["reason"][:7] for bad in rejected] == ["byte 0x"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_wide_text_that_ends_in_half_a_letter(save, sifted, encoding):
    documents, rejected = sifted(save("a.csv", FILES["a.csv"].encode(encoding)[:-5]))
    assert ([document.text for document in documents], len(rejected)) == (TEXTS[:-1], 1)


def test_each_file_of_a_folder_has_its_own_encoding(save, tmp_path):
    short = [*TEXTS, "ı", "çay", "Şık", "kapı", "a\0b", "…"]
    encodings = ["utf-8", "cp1254", "utf-16", "utf-8-sig"]
    for n, text in enumerate(short):
        for m, encoding in enumerate(encodings):
            save(f"f/{n}{m}.txt", text.encode(encoding))
    found = [document.text for document in read_documents(tmp_path / "f")]
    assert found == [text for text in short for _ in encodings]
