"""Seeded property tests of the whole pipeline."""

import json
import os
import random
import shutil
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import pairwise
from multiprocessing import get_all_start_methods, get_context
from pathlib import Path
from unicodedata import normalize

import pytest

import turk_tfidf as tt
from turk_tfidf.analysis import analyzer as analyzer_module
from turk_tfidf.morphology import tables
from turk_tfidf.text.damage import looks_damaged

ROOT = Path(__file__).parents[2]
NEWS = [p.read_text(encoding="utf-8") for p in sorted(ROOT.glob("corpora/news/*/*.txt"))]
BITS = [
    *"   \n\r\t\xa0\0\x01'’\x92\"“”.,;:!?()[]<>#@&-_/%",
    *"İIıiâÂßẞΣσﬁ²½😀\u0307\u0327\u200b\u00ad\ud800",
    *["kitap", "Ankara", "ISI", "nin", "da", "lar", "ğ", "2023", "5G", "A.Ş", "yüz", "tweetle"],
    *[
        "&amp;",
        "&#39;",
        "&nbsp;",
        "&#0;",
        "<p>",
        "</b>",
        "www.a.com",
        "e-",
        "x" * 70,
        "中文",
        "привет",
    ],
]


def random_texts(seed, count):
    chance = random.Random(seed)

    def bit():
        return (
            chr(chance.randrange(chance.choice([0x250, 0x3000, 0x110000])))
            if chance.random() < 0.15
            else chance.choice(BITS)
        )

    return ["".join(bit() for _ in range(chance.randrange(25))) for _ in range(count)]


def spans_and_lemmas(found):
    rows = list(
        zip(
            found.start.tolist(),
            found.end.tolist(),
            found.form.tolist(),
            found.lemma.tolist(),
            found.tag.tolist(),
            strict=True,
        )
    )
    return [
        [
            (start, end, found.forms[form], found.lemmas[lemma], tag)
            for start, end, form, lemma, tag in rows[a : b - 1]
        ]
        for a, b in pairwise(found.offsets.tolist())
    ]


@pytest.mark.parametrize("options", [{}, {"clean": False}, {"lemmas": False, "casefold": False}])
def test_offsets_slice_back_to_the_text(options):
    texts = random_texts(1, 4000)
    for text, tokens in zip(
        texts, spans_and_lemmas(tt.Analyzer(**options).annotate(texts)), strict=True
    ):
        # A line end may stand for a tag such as <p>.
        is_whole = not any(map(looks_damaged, text.split()))
        assert all(form in (text[a:b], "\n") or not is_whole for a, b, form, *_ in tokens)
        assert all(len(form) == b - a and b <= len(text) for a, b, form, *_ in tokens)
        assert all(a[1] <= b[0] for a, b in pairwise(tokens))


def test_every_interface_gives_the_same_terms():
    analyzer, texts = tt.Analyzer(), NEWS + random_texts(2, 200)
    batch = tt.Analyzer().encode(texts).to_lists()
    assert tt.Analyzer().annotate(texts).terms().to_lists() == batch
    for text, terms in zip(texts, batch, strict=True):
        assert analyzer.terms(text) == terms
        assert [token.lemma for token in analyzer.tokens(text) if not token.is_stop] == terms
        assert [found[0].lemma for _, found in analyzer.readings(text)] == analyzer.lemmatize(text)


def test_normal_forms_give_the_same_terms():
    def is_sound(text):
        both = f"{normalize('NFC', text)} {normalize('NFD', text)}"
        return not any(map(looks_damaged, both.split()))

    # An encoding's damage is a matter of characters, and so has only one form.
    texts = [x for x in NEWS + random_texts(3, 4000) if is_sound(x)]
    composed, decomposed = (
        tt.Analyzer().encode([normalize(form, text) for text in texts]).to_lists()
        for form in ("NFC", "NFD")
    )
    assert composed == decomposed


def test_order_and_cache_resets_change_nothing(monkeypatch):
    texts = NEWS + random_texts(4, 300)
    expected = tt.Analyzer().encode(texts).to_lists()
    monkeypatch.setattr(analyzer_module, "_MOST_LEARNED", 0)
    analyzer = tt.Analyzer()
    assert analyzer.encode(texts[::-1]).to_lists() == expected[::-1]
    assert analyzer.encode(texts[:50]).to_lists() == expected[:50]


@pytest.mark.parametrize("options", [{}, {"clean": False}])
def test_the_frequent_words_are_only_a_cache(options, monkeypatch):
    with_them = spans_and_lemmas(tt.Analyzer(**options).annotate(NEWS))
    lexicon = tables.shipped("lexicon")
    monkeypatch.setattr(tables, "shipped", {"lexicon": lexicon, "words": None}.get)
    without = tt.Analyzer(**options).annotate(NEWS)
    assert len(without.forms) < 10_000
    assert spans_and_lemmas(without) == with_them


def test_uncompiled_the_same_source_gives_the_same_tokens_and_one_warning(tmp_path):
    package = Path(tt.__file__).parent
    unwanted = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(package, tmp_path / "turk_tfidf", ignore=unwanted)
    shutil.copytree(ROOT / "stopwords", tmp_path / "stopwords")
    cases = [p.read_text(encoding="utf-8") for p in sorted(ROOT.glob("tests/terms/cases/*"))]
    texts = [json.loads(line)["text"] for lines in cases for line in lines.splitlines()]
    texts = json.loads(json.dumps(NEWS + texts + random_texts(7, 500)))
    # An override leaves the frequent words out, so that every word is read.
    script = (
        "import json, sys, turk_tfidf as tt\n"
        "analyzer = tt.Analyzer(overrides={'hoca': 'öğretmen'})\n"
        "texts = json.load(sys.stdin)\n"
        "found = [analyzer.readings(text) for text in texts]\n"
        "found += [(tt.entities(x), [k[0] for k in tt.extract_keywords(x)]) for x in texts[:8]]\n"
        "print(json.dumps(found))"
    )
    compiled, uncompiled = (
        subprocess.run(
            [sys.executable, "-c", script],
            input=json.dumps(texts).encode(),
            capture_output=True,
            check=True,
            cwd=folder,
        )
        for folder in (package.parent, tmp_path)
    )
    assert json.loads(uncompiled.stdout) == json.loads(compiled.stdout)
    assert uncompiled.stderr.count(b"running uncompiled") == 1


def test_the_hash_seed_changes_nothing_and_nothing_heavy_is_imported():
    script = (
        "import json, sys, turk_tfidf as tt\n"
        "terms = list(map(tt.terms, json.load(sys.stdin)))\n"
        "assert not {'zeyrek', 'numpy', 'pandas', 'scipy', 'pyarrow'} & sys.modules.keys()\n"
        "print(json.dumps(terms))"
    )
    texts = NEWS + random_texts(5, 100)
    texts = json.loads(json.dumps(texts))
    for seed in "12":
        done = subprocess.run(
            [sys.executable, "-c", script],
            input=json.dumps(texts).encode(),
            capture_output=True,
            check=True,
            cwd=Path(tt.__file__).parents[1],
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        assert json.loads(done.stdout) == tt.Analyzer().encode(texts).to_lists()


@pytest.mark.parametrize(
    "unit", ["a", "lar", "a'", "a-", "a.", "<a ", "&a", "a@", "#A", "\u0307", "İ"]
)
def test_a_very_long_word_takes_linear_memory_and_ends(unit):
    peaks = []
    for size in (3000, 12_000):
        analyzer = tt.Analyzer()
        analyzer.terms("zıpçıklar")
        tracemalloc.start()
        analyzer.terms(unit * size)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 6 * peaks[0]


def test_a_word_of_a_million_letters_stays_whole():
    assert tt.terms("kitap" + "lar" * 333_332) == ["kitap" + "lar" * 333_332]


def test_threads_share_one_analyzer():
    analyzer, texts = tt.Analyzer(), NEWS + random_texts(6, 200)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(analyzer.terms, texts)) == tt.Analyzer().encode(texts).to_lists()


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(get_all_start_methods())))
def test_processes_share_one_analyzer(method):
    analyzer = tt.Analyzer(add_stopwords=["baraj"], overrides={"hoca": "öğretmen"})
    expected = [analyzer.terms(text) for text in NEWS[:4]]
    with ProcessPoolExecutor(2, get_context(method)) as processes:
        assert list(processes.map(analyzer.terms, NEWS[:4])) == expected


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.skipif("fork" not in get_all_start_methods(), reason="only a fork inherits locks")
def test_a_fork_while_another_thread_analyses():
    analyzer, has_begun, may_end = tt.Analyzer(), threading.Event(), threading.Event()

    def stay_inside(*_):
        has_begun.set()
        may_end.wait()

    thread = threading.Thread(target=analyzer.with_pipeline, args=(stay_inside, None))
    thread.start()
    has_begun.wait()
    child = get_context("fork").Process(target=analyzer.terms, args=["zıpçıklar"], daemon=True)
    child.start()
    may_end.set()
    child.join(60)
    assert child.exitcode == 0
