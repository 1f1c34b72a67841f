"""A newsroom's own tag list and its own ranker, in the library and in the command."""

import csv
import json
import random
from pathlib import Path

import numpy as np
import pytest

import turk_tfidf as tt
from turk_tfidf.cli import main
from turk_tfidf.keywords.fitting import split_keywords
from turk_tfidf.keywords.measure import f1, mean_f1, without_office
from turk_tfidf.keywords.tag_list import read_tags

TEXT = "TCMB'nin kararı faizleri düşürdü. Merkez Bankası'na göre enflasyon ve işsizlik de azalacak."
BANK = {"Merkez Bankası": "Merkez Bankası", "TCMB": "Merkez Bankası"}


def tagged(text, tags):
    found = tt.extract_keywords(text, tags=tags, only_tags=True)
    return {keyword.phrase: [text[a:b] for a, b in keyword.spans] for keyword in found}


@pytest.mark.parametrize(
    "source",
    [
        ["TCMB = Merkez Bankası"],
        ["sep=;", "", "TCMB;Merkez Bankası;;"],
        ['"TCMB","Merkez Bankası"'],
        ["TCMB\tMerkez  Bankası", "Merkez Bankası"],
        {"TCMB": "Merkez Bankası"},
        {"Merkez Bankası": ["TCMB"]},
    ],
)
def test_each_way_to_write_a_tag_list(source):
    assert read_tags(source).tag_of == BANK


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
def test_a_tag_file_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "etiketler.txt"
    path.write_bytes("# kurumlar\r\n\r\nTCMB = Merkez Bankası\r\n".encode(encoding))
    assert read_tags(path).tag_of == BANK


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["faiz", "TCMB ="], "line 2"),
        (["MB = A", "MB = B"], "already stands"),
        ([""], "no tags"),
        (["Fenerbahçe >"], "broader tag"),
        (["Futbol > Spor = FB"], "broader tag"),
        (["faiz, enflasyon"], "several tags"),
        (["Merkez Bankası = TCMB, MB"], "aliases first"),
    ],
)
def test_a_bad_tag_list_is_refused(lines, message):
    with pytest.raises(tt.InputError, match=message):
        read_tags(lines)


def test_aliases_match_in_any_inflection_and_give_the_house_spelling():
    assert tagged(TEXT, ["TCMB = Merkez Bankası", "Faiz", "Dolar"]) == {
        "Merkez Bankası": ["TCMB'nin", "Merkez Bankası'na"],
        "Faiz": ["faizleri"],
    }
    others = {keyword.phrase for keyword in tt.extract_keywords(TEXT, tags=BANK)}
    assert {"Merkez Bankası", "enflasyon"} <= others
    assert "TCMB" not in others


@pytest.mark.parametrize(
    ("text", "tag", "uses"),
    [
        (
            "Dün Gıda, Tarım ve Hayvancılık Bakanlığı'na gitti.",
            "Gıda, Tarım ve Hayvancılık Bakanlığı",
            1,
        ),
        ("Dernek kadına şiddeti kınadı.", "Kadına Şiddet", 1),
        ("Dün Ali Babacan geldi. Herkes Babacan'ı dinledi.", "Ali Babacan", 2),
        ("Sel Ordu'da etkili oldu ve bölgeye ordu gönderildi.", "Ordu", 1),
        ("Bu yıl Formula 1'de yarışacak.", "Formula 1", 1),
        ("Heyet Ankara'ya gitti.", "ankara", 1),
    ],
)
def test_a_tag_is_found_whatever_its_grammar(text, tag, uses):
    assert {phrase: len(found) for phrase, found in tagged(text, [tag]).items()} == {tag: uses}


@pytest.mark.parametrize(
    ("line", "text", "is_tagged"),
    [
        ("TCMB = Merkez Bankası", "Dün Avrupa Merkez Bankası faizi indirdi.", False),
        ("TCMB = Merkez Bankası", "Dün Çin Merkez Bankası'nın kararı açıklandı.", False),
        ("TCMB = Merkez Bankası", "Dün Rusya'nın merkez bankası faizi artırdı.", False),
        ("TCMB = Merkez Bankası", "Japonya Merkez Bankası toplandı. Merkez Bankası sustu.", False),
        ("TCMB = Merkez Bankası", "Bütün merkez bankaları altın alıyor.", False),
        ("TCMB = Merkez Bankası", "Dün Türkiye Cumhuriyet Merkez Bankası toplandı.", True),
        ("TCMB = Merkez Bankası", "Merkez Bankası, Avrupa Merkez Bankası'nı izliyor.", True),
        ("TCMB = Merkez Bankası", "MERKEZ BANKASI FAİZİ İNDİRDİ", True),
        ("Özel = Özgür Özel", "Özel okullara zam geldi. Bu çok özel bir gün.", False),
        ("Özel = Özgür Özel", "Olay yerine Özel Harekat Daire Başkanlığı gönderildi.", False),
        ("Özel = Özgür Özel", "Orgeneral Necdet Özel konuştu. Herkes Özel'i dinledi.", False),
        ("Özel = Özgür Özel", "CHP Genel Başkanı Özel, kürsüde konuştu.", True),
        ("Özel = Özgür Özel", "Dün Özgür Özel'in konuşması dinlendi.", True),
        ("Erdoğan = Recep Tayyip Erdoğan", "Dün Emine Erdoğan geldi. Erdoğan konuştu.", False),
        ("Erdoğan = Recep Tayyip Erdoğan", "Dün Recep Tayyip Erdoğan Üniversitesi açıldı.", False),
        ("Erdoğan = Recep Tayyip Erdoğan", "Dün Başbakan Tayyip Erdoğan konuştu.", True),
        ("Erdoğan", "Dün Recep Tayyip Erdoğan geldi. Herkes Erdoğan'ı dinledi.", True),
        ("Aydın", "Dün Mehmet Aydın geldi. Herkes Aydın'ı dinledi.", False),
        ("Aydın", "Deprem dün Aydın'da hissedildi.", True),
        ("Ankara", "Dün Ankara Üniversitesi'nde tören yapıldı.", False),
        ("Enerji", "Dün Zorlu Enerji'nin hisseleri yükseldi.", False),
        ("Asgari Ücret", "Hükümet asgari ücrete zam yaptı.", True),
    ],
)
def test_an_alias_matches_a_whole_mention_of_the_right_kind(line, text, is_tagged):
    assert list(tagged(text, [line])) == [line.rpartition("= ")[2]] * is_tagged


@pytest.mark.parametrize(
    "source",
    [
        ["FB = Fenerbahçe > Futbol > Spor"],
        ["Futbol > Spor", "FB = Fenerbahçe", "FB > Futbol", "Spor > Futbol"],
        ["FB;Fenerbahçe > Futbol, Spor"],
        {"FB": "Fenerbahçe > Futbol > Spor"},
    ],
)
def test_a_tag_implies_its_broader_tags(source):
    uses = ["Fenerbahçe'nin"]
    found = tagged("Dün Fenerbahçe'nin maçı vardı.", source)
    assert list(found.items()) == [("Fenerbahçe", uses), ("Futbol", uses), ("Spor", uses)]
    assert "Fenerbahçe" not in tagged("Herkes futbolu sever.", source)


def test_listed_tags_do_not_hide_each_other():
    assert set(tagged("Meme kanseri artıyor.", ["kanser", "meme kanseri"])) == {
        "kanser",
        "meme kanseri",
    }


@pytest.mark.parametrize(
    "cell",
    [
        ["faiz", "ABD"],
        np.array(["faiz", "ABD"]),
        "faiz, ABD",
        "faiz;ABD;",
        "faiz | ABD",
        "#faiz #ABD",
        "['faiz', 'ABD']",
        '["faiz","ABD"]',
    ],
)
def test_each_way_to_write_an_articles_keywords(cell):
    assert split_keywords(cell) == ["faiz", "ABD"]


def test_f1_compares_the_starts_of_words():
    found = ["Merkez Bankası'nın", "merkez bankaları", "IŞIK", "a", "b", "c", "faiz"]
    assert f1(found, ["Merkez Bankası", "ışık", "faiz"]) == 2 * 2 / (5 + 3)


@pytest.mark.parametrize(
    ("phrase", "bare"),
    [
        ("Dışişleri Bakanı Hakan Fidan", "Hakan Fidan"),
        ("Prof. Dr. Leyla Tunç", "Leyla Tunç"),
        ("Öğretmen Bilgi Servisi", "Öğretmen Bilgi Servisi"),
        ("öğretmen ataması", "öğretmen ataması"),
    ],
)
def test_f1_cuts_an_office_before_a_name(phrase, bare):
    assert without_office(phrase) == bare


@pytest.fixture(scope="module")
def house(articles):
    """A newsroom that tags the last nouns, which the shipped ranker thinks least of."""
    texts = [line for article in articles for line in article.splitlines() if len(line) > 150]
    found = tt.KeywordExtractor(100, method="tfidf").extract(texts)
    return texts, [
        [k.phrase for k in sorted(each, key=lambda k: k.spans[0])[-3:]] for each in found
    ]


def test_fitting_learns_the_house_style_and_survives_saving(house, tmp_path):
    texts, keywords = house
    fit = tt.fit_keyword_model([*texts, texts[0], "Etiketsiz."], [*keywords, keywords[0], None])
    assert (fit.articles, fit.held_out) == (len(texts), round(len(texts) / 5))
    assert fit.f1 > fit.shipped_f1 + 20
    fit.model.save(tmp_path / "house.model")
    saved = tt.extract_keywords(TEXT, model=tmp_path / "house.model")
    assert saved == tt.extract_keywords(TEXT, model=fit.model) != tt.extract_keywords(TEXT)


def test_a_list_of_the_archives_own_tags_does_not_leak_into_the_figure(house):
    """Each article has a tag of its own that only the list gives away, so new ones gain nothing."""
    texts = list(dict.fromkeys(house[0]))
    chance = random.Random(0)
    keywords = [
        [chance.choice(some).phrase]
        for some in tt.KeywordExtractor(None, method="tfidf").extract(texts)
    ]
    listed = sorted({tag for (tag,) in keywords if "," not in tag})
    leaky = tt.KeywordExtractor(tags=listed).extract(texts)
    leaked = mean_f1([[keyword.phrase for keyword in some] for some in leaky], keywords)
    fit = tt.fit_keyword_model(texts, keywords, tags=listed)
    assert max(fit.f1, fit.shipped_f1) < leaked - 5


def test_weights_go_by_feature_name():
    model = tt.KeywordModel.of(None)
    shuffled = model.for_features(("unknown", *model.features[::-1]))
    assert tt.extract_keywords(TEXT, model=shuffled) == tt.extract_keywords(TEXT)


def test_fitting_needs_enough_articles(house):
    with pytest.raises(tt.InputError, match="needs 20 articles"):
        tt.fit_keyword_model(house[0][:5], house[1][:5])
    with pytest.raises(tt.InputError, match="needs 20 articles"):
        tt.fit_keyword_model([], [])


def test_a_model_of_version_1_opens():
    """Its one unit likes a late first use."""
    model = tt.KeywordModel.load(Path(__file__).with_name("version1.model"))
    assert model.hidden.nonzero()[1].tolist() == [model.features.index("first_place")]
    assert tt.extract_keywords("Deprem, sel ve yangın oldu.", model=model)[0].phrase == "yangın"


def test_a_damaged_model_is_refused(tmp_path):
    data = Path(__file__).with_name("version1.model").read_bytes()
    (tmp_path / "cut.model").write_bytes(data[:-100])
    with pytest.raises(tt.InputError, match="damaged"):
        tt.KeywordModel.load(tmp_path / "cut.model")


def test_the_commands_fit_a_model_and_use_it(house, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with Path("arsiv.csv").open("w", encoding="cp1254", errors="replace", newline="") as file:
        rows = [(text, ", ".join(keywords)) for text, keywords in zip(*house, strict=True)]
        csv.writer(file, delimiter=";").writerows([("Metin", "Anahtar Kelimeler"), *rows])
    assert main(["fit", "arsiv.csv", "-o", "ev.model"]) == 0
    assert "held-out" in capsys.readouterr().out
    assert main(["fit", "arsiv.csv", "-o", "ev.model", "--keywords-column", "yok"]) != 0
    assert "Anahtar Kelimeler" in capsys.readouterr().err

    Path("etiket.txt").write_text("TCMB = Merkez Bankası", encoding="utf-8")
    words = (
        "--model ev.model --tags etiket.txt --exclude faiz --max-words 2 --explain --format jsonl"
    )
    assert main(["keywords", "--text", TEXT, *words.split()]) == 0
    found = json.loads(capsys.readouterr().out)["keywords"]
    options = {"model": "ev.model", "tags": BANK, "exclude": ["faiz"], "max_words": 2}
    (expected,) = tt.KeywordExtractor(**options).explain([TEXT])
    assert [(k["phrase"], k["reasons"]) for k in found] == [(k.phrase, k.reasons) for k in expected]
