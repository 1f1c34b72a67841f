import json
import pickle
import random
from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import turk_tfidf as tt

LINES = Path(__file__).with_name("search.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def faults():
    rows = list(map(json.loads, LINES))
    return tt.Corpus([row["text"] for row in rows], ids=[row["id"] for row in rows])


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("iPhone 15", "iphone15 iphone14"),
        ("iphone 14", "iphone14 iphone15"),
        ("iPhone -14", "iphone15"),
        ("madde 45", "madde45 madde12"),
        ("6698", "kanun6698"),
        ("3.2.1", "surum"),
        ("C++", "cpp"),
        ("C# geliştirici", "csharp cpp"),
        ("sisli", "sisli"),
        ("+sisli durdu", "sisli"),
        ('"sislide trafik"', "sisli"),
        ("icerik", "icerik"),
        ('"merkez bankası"', "mb"),
        ("“Merkez Bankasının”", "mb"),
        ('"merkez bankası"nın faizi', "mb"),
        ('"bankası merkez"', "banka"),
        ('"madde 12"', "madde12"),
        ("merkez -banka", "avm"),
        ("merkez NOT banka", "avm"),
        ('banka -"merkez bankası"', "banka"),
        ("merkez +faiz", "mb"),
        ("merkez AND banka AND NOT faiz", "banka"),
        ("(faiz OR alışveriş) AND merkez -banka", "avm"),
        ("merkez -(faiz OR alışveriş)", "banka"),
        ("vitamin trafk içerik yönetmi", "icerik cvit sisli"),
    ],
)
def test_a_query_finds_just_these(faults, query, ids):
    found, (first, *others) = faults.search(query).id.tolist(), ids.split()
    assert (found[0], sorted(found[1:])) == (first, sorted(others))


@pytest.mark.parametrize(
    "query",
    [
        'Merkez Bankası "faizi artırdı mı?',
        'Merkez Bankası "faiz koridorunu" artırdı mı?',
        "Merkez Bankası - faizi artırdı",
        "Merkez Bankası -faizi- artırdı",
        "Merkez Bankası -faizi artırdı mı?",
        "Merkez Bankası (faizi artırdı",
        "Merkez Bankası (faizi) artırdı) AND",
        'Merkez Bankası 5" faizi 7" artırdı',
        "-5 puan Merkez Bankası faizi",
        "NOT MERKEZ BANKASI FAİZİ",
    ],
)
def test_stray_marks_are_no_operators(faults, query):
    found = faults.search(query)
    assert found.id[0] == "mb"
    assert found.id.tolist() == faults.search(query, operators=False).id.tolist()


@pytest.mark.parametrize(
    ("phrase", "text", "matches"),
    [
        ("Özgür Özel", "Özgür Özel'in sözü", True),
        ("Özgür Özel", "özgür, özel bir gün", False),
        ("Özgür Özel", "Basın özgür. Özel okullar", False),
        ("Özgür Özel", "Basın özgür\nÖzel okullar", False),
        ("Özgür Özel", "Başlık\nDün akşam uzun bir konuşma yapan genel başkan Özgür\nÖzel", True),
        ("Özgür Özel", "Başlık\nDün akşam uzun uzun konuşan gazeteciler özgür\n\nÖzel", False),
        ("Özgür Özel", "<b>Özgür</b> Özel", True),
        ("Kanal İstanbul projesi", '"Kanal İstanbul" projesini', True),
        ("savaş ve barış", "Savaş ve Barış'ı okudum", True),
        ("savaş ve barış", "savaş ile barış", False),
        ("savaş barış", "savaş ve barış", False),
        ("15. madde", "15. maddeye göre", True),
        ("%15 zam", "%15 zammı", True),
        ("%15 zam", "15 zam", False),
        ("1000 lira", "1.000 liraya", True),
        ("memnun kaldım", "memnun kaldık", True),
        ("memnun kaldım", "memnun kalmadım", False),
        ("memnun kalmadım", "memnun kalmadık", True),
        ("satın alma", "satın alması", True),
        ("satın alma", "satın almadı", False),
        ("sakın gelme", "Sakın gelme!", True),
        ("ne var ki", "Ne var ki geldi", True),
    ],
)
def test_what_a_phrase_matches(phrase, text, matches):
    corpus = tt.Corpus([text, "kedi"])
    assert len(corpus.search(f'"{phrase}"')) == len(corpus.concordance(phrase)) == matches


# Each line is one word to a phrase.
FORMS = [
    ["kitap", "kitabı", "Kitaplar"], ["kedi", "kedinin", "KEDİLER"], ["masa", "masada"],
    ["sevdim", "seviyor"], ["sevmedim", "sevmiyor"], ["ve"], ["değil"], ["15"], ["2024"],
]  # fmt: skip


def random_query(chance, documents, depth):
    """A query, and the documents that a scan finds for it."""
    if depth == 0 or chance.random() < 0.3:
        words = chance.choices(range(len(FORMS)), k=chance.choice([1, 1, 2, 2, 3]))
        text = " ".join(chance.choice(FORMS[word]) for word in words)
        rows = {
            row
            for row, parts in enumerate(documents)
            if any(p[at : at + len(words)] == words for p in parts for at in range(len(p)))
        }
        return f'"{text}"' if len(words) > 1 or depth == 3 or chance.random() < 0.3 else text, rows
    (a, having_a), (b, having_b) = (random_query(chance, documents, depth - 1) for _ in "ab")
    return chance.choice(
        [
            (f"({a} AND {b})", having_a & having_b),
            (f"({a} OR {b})", having_a | having_b),
            (f"({a} AND NOT {b})", having_a - having_b),
            (f"({a} OR NOT {b})", having_a | set(range(len(documents))) - having_b),
            (f"(+({a}) -({b}))", having_a - having_b),
        ]
    )


@pytest.mark.parametrize("seed", range(5))
def test_phrases_and_operators_equal_a_scan(seed):
    chance = random.Random(seed)
    documents = [
        [chance.choices(range(len(FORMS)), k=chance.randrange(1, 7)) for _ in range(size)]
        for size in chance.choices(range(4), k=60)
    ]
    texts = [
        chance.choice([", ", "! ", "; "]).join(
            " ".join(chance.choice(FORMS[word]) for word in part) for part in parts
        )
        for parts in documents
    ]
    corpus = tt.Corpus(texts)
    for _ in range(100):
        query, rows = random_query(chance, documents, 3)
        method = chance.choice(["bm25", "plain-bm25", "cosine"])
        assert sorted(corpus.search(query, None, method=method).id) == sorted(rows), query


def test_no_query_breaks_the_parser(faults):
    chance = random.Random(0)
    parts = [*'""()()-+-+?«»“” \0', " AND ", " OR ", " NOT ", " ", " ", "merkez", "15", "ve", "😀"]
    for _ in range(1000):
        query = "".join(chance.choices(parts, k=chance.randrange(12)))
        assert faults.search(query, snippets=True).id.is_unique, query
    with pytest.raises(tt.InputError, match="nested"):
        faults.search("(" * 5000 + "a OR b" + ")" * 5000)


@pytest.mark.parametrize(
    ("query", "agrees", "contradicts"),
    [
        ("beğenmedim", "beğenmedik", "beğendim"),
        ("ürünü beğendim", "ürünleri beğendik", "ürünü beğenmedim"),
        ("kaliteli değil", "kaliteli değildi", "kaliteli"),
        ("kaliteli", "kaliteli", "kaliteli değil"),
        ("tavsiye etmem", "tavsiye etmiyorum", "tavsiye ederim"),
        ("sorun yok", "sorun yoktu", "sorun var"),
    ],
)
@pytest.mark.parametrize("negation", [False, True])
def test_documents_that_agree_come_first(query, agrees, contradicts, negation):
    texts = [f"{contradicts}, " * 3, "Kedi masada uyudu. " * 50 + agrees, "elma"]
    found = tt.Corpus(texts, analyzer=tt.Analyzer(negation=negation)).search(query)
    assert found.id.tolist() == [1, 0]


def test_the_word_as_typed_comes_before_one_with_other_letters():
    corpus = tt.Corpus(["Şişli bugün", "sisli bugün"])
    assert corpus.search("sisli").id.tolist() == [1, 0]
    assert corpus.search("şişli").id.tolist() == [0]
    assert tt.Corpus(["kar yağdı", "kâr arttı"]).search("kâr").id.tolist() == [1]
    assert corpus.concordance("sisli").id.tolist() == [1]


@pytest.mark.parametrize(
    ("query", "options", "reason"),
    [
        ("zürafa", {}, 'none has "zürafa"'),
        ("ve bu", {}, "stopwords"),
        ("?!", {}, "no word"),
        ('"faiz merkezi"', {}, 'none has "faiz merkezi"'),
        ("faiz AND trafik", {}, "all of its conditions"),
        ("faiz -banka", {}, "excludes"),
        ("faiz", {"where": {"id": "avm"}}, "filter"),
    ],
)
def test_an_empty_result_says_why(faults, caplog, query, options, reason):
    found = faults.search(query, **options)
    assert found.empty
    assert reason in found.attrs["reason"]
    assert reason in caplog.text


def test_a_snippet_marks_a_phrase_as_a_whole():
    corpus = tt.Corpus(["Merkez Bankası 15 bankaya faiz verdi, dolar yok."])
    found = corpus.search('"merkez bankaları" faiz 15 -avro', snippets=True)
    assert found.snippet[0] == "«Merkez Bankası» «15» bankaya «faiz» verdi, dolar yok."


@pytest.fixture
def desk():
    columns = {
        "Tarih": ["31.01.2024", "01.02.2024", "29.02.2024", None],
        "Kaynak": ["AA", "aa ", "TRT", "TRT"],
        "score": [2**60 + 1, None, 3, 4],
    }
    return tt.Corpus(["faiz arttı", "faiz indi", "faiz yok", "faiz kedi"], columns=columns)


def test_results_carry_the_users_columns(desk):
    found = desk.search("arttı")
    assert found.drop(columns="score").to_dict("records") == [
        {"id": 0, "Tarih": "31.01.2024", "Kaynak": "AA", "score_": 2**60 + 1}
    ]
    assert desk.documents.columns.tolist() == ["id", "text", "Tarih", "Kaynak", "score"]


@pytest.mark.parametrize(
    ("where", "dates", "ids"),
    [
        ([True, False, None, True], {}, [0, 3]),
        (pd.Series([True, False, False, False], [2, 3, 0, 1]), {}, [2]),
        ({"kaynak": "AA"}, {}, [0, 1]),
        ({"Kaynak": ["trt", "x"], "score": "3"}, {}, [2]),
        (None, {"since": "2024-02"}, [1, 2]),
        (None, {"until": "Şubat 2024"}, [0, 1, 2]),
        (None, {"until": date(2024, 2, 1)}, [0, 1]),
        (None, {"since": 2024, "until": "31.01.2024"}, [0]),
        ({"Kaynak": "AA"}, {"since": "2024-02-01", "date_column": "tarih"}, [1]),
        ([False] * 4, {}, []),
    ],
)
def test_documents_are_chosen(desk, where, dates, ids):
    assert sorted(desk.search("faiz", where=where, **dates).id) == ids
    assert desk.subset(where, **dates).ids == ids


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": [True]}, "4 documents but 1"),
        ({"where": [0, 1, 2, 3]}, "True or False"),
        ({"where": "Kaynak == 'AA'"}, "True or False"),
        ({"where": {"Yazar": "x"}}, "no column 'Yazar'"),
        ({"since": "dün"}, "no clear date"),
        ({"since": "01/02/2024"}, "no clear date"),
        ({"since": 2025, "until": 2024}, "later"),
    ],
)
def test_a_wrong_filter_is_named(desk, options, message):
    with pytest.raises(tt.InputError, match=message):
        desk.search("faiz", **options)


def test_nothing_is_analysed_twice(texts, tmp_path, monkeypatch):
    query = '"yapay zekâ" OR maç -gol'
    whole = tt.Corpus(texts)
    expected, mask = whole.search(query, None), whole.documents.id % 2 == 0
    halved = tt.Corpus(texts[::2], ids=range(0, len(texts), 2))
    expected_half, tidy = halved.search(query, None), halved.tidy()
    tt.Corpus(texts[:30]).save(tmp_path / "i", for_search=True)

    seen = []
    for name in ("annotate", "encode"):
        step = getattr(tt.Analyzer, name)
        spy = lambda self, given, step=step: seen.extend(given) or step(self, given)  # noqa: E731
        monkeypatch.setattr(tt.Analyzer, name, spy)
    grown = tt.Corpus.load(tmp_path / "i").add(texts[30:])
    assert_frame_equal(grown.search(query, None), expected)
    assert_frame_equal(pickle.loads(pickle.dumps(grown)).search(query, None), expected)
    part = grown.subset(mask)
    assert_frame_equal(part.search(query, None), expected_half)
    assert_frame_equal(part.tidy(), tidy)
    assert [text for text in seen if text in texts] == texts[30:] * 2


def test_a_subset_goes_on_counting_and_leaves_its_corpus_alone(desk):
    part = desk.subset({"Kaynak": "TRT"}).add(["faiz"])
    assert sorted(part.search("faiz").id) == [2, 3, 4]
    assert desk.ids == sorted(desk.search("faiz").id) == [0, 1, 2, 3]


def test_prose_waives_a_phrase_that_no_document_has(faults, caplog):
    assert faults.search('"faiz koridoru" banka').empty
    assert faults.search('Merkez Bankası dün "faiz koridoru" dedi').id[0] == "mb"
    assert '"faiz koridoru" as a phrase' in caplog.text
