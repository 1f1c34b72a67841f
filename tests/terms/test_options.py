import pickle
import random

import numpy as np
import pandas as pd
import pytest

import turk_tfidf as tt

TEXT = "Bu kitapları Ankara'da IMF için okudum"


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ({}, "kitap ankara imf okumak"),
        ({"stopwords": None}, "bu kitap ankara imf için okumak"),
        ({"stopwords": ["Kitaplar"]}, "bu ankara imf için okumak"),
        ({"add_stopwords": ["okudu", "IMF"]}, "kitap ankara"),
        ({"remove_stopwords": ["bunu"]}, "bu kitap ankara imf okumak"),
        ({"pos": ["PROPN"]}, "ankara imf"),
        ({"pos": ["noun", "verb"]}, "kitap okumak"),
        ({"lemmas": False}, "kitapları ankara'da imf okudum"),
        ({"casefold": False}, "kitap Ankara IMF okumak"),
        ({"protected": ["kitapları", "için"]}, "kitapları ankara imf için okumak"),
        ({"overrides": {"ankara": "başkent"}}, "kitap başkent imf okumak"),
        ({"overrides": ["IMF = fon"]}, "kitap ankara fon okumak"),
    ],
)
def test_option(options, terms):
    analyzer = tt.Analyzer(**options)
    assert analyzer.terms(TEXT) == terms.split()
    assert pickle.loads(pickle.dumps(analyzer)).terms(TEXT) == terms.split()
    assert tt.Analyzer(**analyzer.settings()) == analyzer
    assert tt.terms(TEXT) == ["kitap", "ankara", "imf", "okumak"]


def test_a_star_stops_only_the_function_word():
    analyzer = tt.Analyzer(add_stopwords=["güzel*"])
    for text in ("Çok güzel konuştu.", "Güzel bir ev aldı."):
        assert analyzer.terms(text) == [t.lemma for t in analyzer.tokens(text) if not t.is_stop]
    assert "güzel" in analyzer.terms("Güzel bir ev aldı.")


def test_without_cleaning_markup_is_text():
    assert tt.Analyzer(clean=False).terms("<div>kitap</div>") == ["div", "kitap", "div"]


def test_dictionary_entries_inflect_and_may_repeat():
    analyzer = tt.Analyzer(dictionary=["zorbak", "zorbak", "fışkınmak", "Vorkandia", "mor-ötesi"])
    text = "zorbağın fışkınıyordu Vorkandiada mor-ötesi"
    assert analyzer.terms(text) == ["zorbak", "fışkınmak", "vorkandia", "mor-ötesi"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
def test_lists_come_from_files_as_people_save_them(encoding, tmp_path):
    (tmp_path / "dur.txt").write_bytes("# çöp\r\nÖğrenci; ışık\r\n\r\n".encode(encoding))
    (tmp_path / "es.csv").write_bytes("şoför;sürücü\r\n;\r\n".encode(encoding))
    analyzer = tt.Analyzer(add_stopwords=tmp_path / "dur.txt", overrides=tmp_path / "es.csv")
    assert analyzer.terms("Öğrenciler ışığı ve şoför çöpü") == ["sürücü", "çöp"]


@pytest.mark.parametrize(
    ("option", "lines", "message"),
    [
        ("dictionary", "kripto\n\nfoo [P:Yok]", "liste.txt, line 3: cannot read the entry"),
        ("dictionary", "iki kelime", "liste.txt, line 1: cannot read the entry"),
        ("overrides", "a = b\nyalnız", "liste.txt, line 2: cannot read 'yalnız'"),
        ("overrides", "a = b\na = c", "liste.txt, line 2: 'a' already gives 'b'"),
    ],
)
def test_a_wrong_line_is_named(option, lines, message, tmp_path):
    (tmp_path / "liste.txt").write_text(lines, encoding="utf-8")
    with pytest.raises(tt.InputError, match=message):
        tt.Analyzer(**{option: tmp_path / "liste.txt"})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tt.Analyzer(add_stopwords="haber"), "one word or a file"),
        (lambda: tt.Analyzer(pos=["İSİM"]), "no part of speech"),
        (lambda: tt.Analyzer().encode("metin"), "Pass it in a list"),
        (lambda: tt.Analyzer().encode({"a": "metin"}), "Pass its values"),
        (lambda: tt.Analyzer().encode(pd.DataFrame({"Metin": ["a"]})), "Pass one column"),
        (lambda: tt.terms(None), "NoneType"),
        (lambda: tt.terms(["metin"]), "For many texts"),
        (lambda: tt.terms(b"metin"), "Decode bytes"),
    ],
)
def test_bad_input_says_the_way_out(call, message):
    with pytest.raises(tt.InputError, match=message):
        call()


@pytest.mark.parametrize(
    "option", ["dictionary", "stopwords", "add_stopwords", "protected", "overrides"]
)
def test_any_list_works_or_is_refused(option):
    chance = random.Random(option)
    bits = [
        *"ab ğİI'-.*#=;,[]:\0\n😀",
        "mak",
        "[P:",
        "Verb]",
        "Pron]",
        "[A:",
        "Voicing]",
        "Doubling,",
        "LastVowelDrop]",
        "[Pr:",
        "Roots:",
        "z" * 70,
    ]
    accepted = 0
    for _ in range(60):
        lines = ["".join(chance.choices(bits, k=chance.randrange(6))) for _ in range(2)]
        try:
            analyzer = tt.Analyzer(**{option: lines})
        except tt.InputError:
            continue
        accepted += 1
        assert analyzer.word_readings("yolcular")[0].lemma == "yolcu"
        assert all(map(analyzer.word_readings, lines))
    assert accepted


def test_readings_show_the_winner_first():
    (token, (won, *lost)), _ = tt.Analyzer().readings("Gelir arttı")
    assert (token.lemma, won.lemma) == ("gelir", "gelir")
    assert ("gelmek", "ir:Aor") in [(reading.lemma, reading.suffixes) for reading in lost]


def test_numpy_strings_are_texts():
    texts = np.array(["Kitabı okudum"])
    analyzer = tt.Analyzer(add_stopwords=np.array(["okudu"]), overrides={texts[0][:6]: "eser"})
    assert analyzer.encode(texts).to_lists() == [analyzer.terms(texts[0])] == [["eser"]]
    assert tt.tokens(texts[0])[0].lemma == analyzer.word_readings(np.str_("kitaba"))[0].lemma
