import json
import random
import zlib
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import turk_tfidf as tt
from turk_tfidf.corpus import storage
from turk_tfidf.files import container, saved
from turk_tfidf.scoring import frequencies

COMMITTED = Path(__file__).parent / "saved"


def tables(corpus):
    return [
        corpus.tidy(),
        corpus.top_terms(),
        corpus.to_frame(),
        corpus.frequencies(),
        corpus.compare(),
        corpus.collocations(min_count=1),
        corpus.concordance("kitap"),
        corpus.search("kitapları masada", snippets=True),
        corpus.search("kitap", method="cosine"),
        corpus.similar(corpus.ids[0]),
    ]


def assert_same(one, other):
    for left, right in zip(tables(one), tables(other), strict=True):
        assert_frame_equal(left, right, check_exact=True)


@pytest.fixture
def path(small, tmp_path):
    small.save(tmp_path / "küçük.index")
    return tmp_path / "küçük.index"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ids": np.array([7, 8, 2**60]), "labels": [True, False, None]},
        {"ids": ["1", 1, 2.5], "titles": ["Başlık", None, float("nan")]},
        {"ids": pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)])},
        {"ids": pd.date_range("2024-03-30", periods=3, tz="Europe/Berlin")},
        {"ids": pd.date_range("2024-03-30", periods=3), "labels": pd.Categorical([*"xyy"])},
        {"labels": [date(2024, 1, 1), date(2024, 1, 2), pd.NaT]},
        {"ngram_range": [1, np.int64(2)], "max_features": np.int64(6), "weighting": "bm25"},
        {"idf": "background"},
        {"idf": tt.Corpus(["kitap masa", "masa"]).document_frequencies()},
        {"analyzer": tt.Analyzer(add_stopwords=["kedi"], overrides={"masada": "sehpa"})},
    ],
)
def test_a_loaded_corpus_gives_the_same_tables(tmp_path, options):
    texts = ["Kitabı okudum \ud83d. Kitaplar masada.", "Kedi masada\r\nuyudu.", "Kedinin kitabı"]
    corpus = tt.Corpus(texts, **{"labels": [*"xyy"]} | options)
    corpus.save(tmp_path / "c")
    loaded = tt.Corpus.load(tmp_path / "c")
    assert (loaded.ids, loaded.analyzer) == (corpus.ids, corpus.analyzer)
    assert_same(loaded, corpus)


def test_ready_terms_are_never_analysed_again(tmp_path, monkeypatch):
    corpus = tt.Corpus([["kitap", "Kitaplar", "iki söz", ""], ["masa", "kitap"]], labels=[1, 2])
    corpus.save(tmp_path / "c")
    monkeypatch.setattr(storage, "model_version", lambda: "another")
    assert_same(tt.Corpus.load(tmp_path / "c"), corpus)


def test_another_lemma_model_analyses_the_texts_again(small, tmp_path, monkeypatch, caplog):
    with monkeypatch.context() as earlier:
        earlier.setattr(storage, "model_version", lambda: "earlier")
        encode = tt.Analyzer(lemmas=False).encode
        earlier.setattr(tt.analysis.analyzer.default_analyzer(), "encode", encode)
        texts = small._data.documents.texts
        tt.Corpus(texts, ids=small.ids, labels=[*"xyyx"]).save(tmp_path / "c")
        assert "kitaplar" in tt.Corpus.load(tmp_path / "c").vocabulary
    assert_same(tt.Corpus.load(tmp_path / "c"), small)
    assert "another lemma model" in caplog.text


def test_a_table_from_another_lemma_model_says_so(small, tmp_path, monkeypatch, caplog):
    small.document_frequencies().save(tmp_path / "t")
    monkeypatch.setattr(frequencies, "model_version", lambda: "later")
    assert tt.DocumentFrequencies.load(tmp_path / "t").df["kitap"] == 2
    assert "another lemma model" in caplog.text


def test_the_committed_files_of_version_1():
    corpus = tt.Corpus.load(COMMITTED / "corpus-1.index")
    assert corpus.ids == ["a", 2]
    assert corpus.analyzer == tt.Analyzer(add_stopwords=["masa"])
    assert corpus.to_frame(sparse=False).to_dict("list") == {
        "elma": [0.5, 0], "kedi": [0, 1], "kitap": [1, 0]
    }  # fmt: skip
    found = corpus.search("kitap", snippets=True).drop(columns=["score", "gün"])
    assert found.to_numpy().tolist() == [
        ["a", "Elmalar", "x", "Elmalar «Kitabı» masada, «kitaplar»"]
    ]
    assert corpus.compare("gün", period="month").group.tolist()[-1] == "2024-02"
    ready = tt.Corpus.load(COMMITTED / "terms-1.index")
    assert ready.counts.toarray().tolist() == [[1, 2], [1, 0]]
    assert (ready.explain("Kitabı", 0).documents, ready.vocabulary) == (2, ["Kitabı", "masa"])
    table = tt.DocumentFrequencies.load(COMMITTED / "frequencies-1.df")
    assert (table.documents, table.df) == (2, {"elma": 1, "kedi": 1, "kitap": 1})


@pytest.mark.parametrize("added", [[], ["elma"]])
def test_a_corpus_is_saved_over_its_own_file_again_and_again(path, added):
    corpus = tt.Corpus.load(path)
    for _ in range(2):
        corpus.add(added).save(path)
        assert_same(tt.Corpus.load(path), corpus)


def test_a_loaded_corpus_does_not_need_its_file(path, small, news):
    loaded = tt.Corpus.load(path)
    news.save(path)  # which Windows refuses while a file is mapped
    assert_same(loaded, small)
    loaded = tt.Corpus.load(path)
    path.write_bytes(b"")  # as a copy starts, in place
    assert_same(loaded, news)


def test_the_later_of_two_additions_does_not_undo_the_first(path):
    one, other = tt.Corpus.load(path).add(["elma"]), tt.Corpus.load(path).add(["armut"])
    one.save(path)
    with pytest.raises(tt.InputError, match="changed since it was loaded"):
        other.save(path)
    other.save(path.with_name("other"))
    assert_same(tt.Corpus.load(path), one)


def test_nor_does_it_in_a_frequency_table(small, tmp_path):
    path, counted = tmp_path / "t.df", small.document_frequencies()
    counted.save(path)
    one, other = (tt.DocumentFrequencies.load(path).merge(counted) for _ in range(2))
    one.save(path)
    one.merge(counted).save(path)
    with pytest.raises(tt.InputError, match="changed since it was loaded"):
        other.save(path)
    assert tt.DocumentFrequencies.load(path).documents == 3 * len(small)


def test_a_failed_save_keeps_the_old_file(path, news, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(tt.InputError, match="No space"):
        news.save(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_other_files_are_named(tmp_path):
    saved.save(tmp_path / "newer", storage.KIND, storage.VERSION + 1, {}, {})
    tt.DocumentFrequencies().save(tmp_path / "table")
    (tmp_path / "empty").touch()
    causes = {"newer": "Upgrade", "table": "holds a doc", "empty": "not a saved", "none": "be read"}
    for name, message in causes.items():
        with pytest.raises(tt.InputError, match=f"{name}: .*{message}"):
            tt.Corpus.load(tmp_path / name)


def test_any_accident_is_noticed(path):
    whole, chance = path.read_bytes(), random.Random(0)
    for number in range(300):
        at = chance.randrange(len(whole)) if number > 40 else number
        flipped = whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
        damaged = path.with_name(str(number))
        damaged.write_bytes(chance.choice([flipped, whole[:at], whole + b"\0"]))
        with pytest.raises(tt.InputError, match=r"damaged|not a saved"):
            tt.Corpus.load(damaged)


ODD = [None, -1, 0, 3, 10**30, 0.5, float("nan"), "", "x", "<f8", "|O", "<i8", "|u1", [], [1], {}]


def mutated(value, chance):
    """The JSON value with one part replaced or removed."""
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.1:
        return chance.choice(ODD)
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = mutated(value[key], chance)
    return value


def miswritten(whole, path, chance):
    """A file with one wrong part, and a checksum that agrees with it."""
    start = 16 + int.from_bytes(whole[8:16], "little")
    header, body = json.loads(whole[16:start]), bytearray(whole[start:-4])
    name = chance.choice(list(header["arrays"]))
    dtype, count, position = header["arrays"][name]
    size = count * np.dtype(dtype).itemsize
    if chance.random() < 0.5:
        header = mutated(header, chance)
    elif name in ("fields", "vocabulary", "table"):
        value = json.loads(zlib.decompress(body[position : position + size]))
        packed = zlib.compress(json.dumps(mutated(value, chance)).encode())
        header["arrays"][name] = [dtype, len(packed), len(body)]
        body += packed
    else:
        body[position + chance.randrange(size)] = chance.choice([0, 1, 2, 3, 127, 255])
    text = json.dumps(header).encode()
    text += b" " * (-(16 + len(text)) % 64)
    data = container.MAGIC + len(text).to_bytes(8, "little") + text + body
    path.write_bytes(data + zlib.crc32(data).to_bytes(4, "little"))
    return path


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_miswritten_file_is_refused_or_works(small, tmp_path):
    texts, idf = small._data.documents.texts, small.document_frequencies()
    tt.Corpus(texts, labels=[*"xyyx"], titles=[*"abcd"], idf=idf).save(tmp_path / "whole")
    whole, refused = (tmp_path / "whole").read_bytes(), 0
    for seed in range(400):
        try:
            tables(tt.Corpus.load(miswritten(whole, tmp_path / str(seed), random.Random(seed))))
        except tt.InputError:
            refused += 1
    assert 200 < refused < 400
