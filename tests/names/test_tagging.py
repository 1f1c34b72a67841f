"""Which names a text has, and how they are written."""

import random

import pytest

import turk_tfidf as tt


def found(text):
    return {entity.name: [text[a:b] for a, b in entity.spans] for entity in tt.entities(text)}


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("Dün Dışişleri Bakanı Selim Aydemirci'yi dinlediler.", "Selim Aydemirci", "person"),
        ("Sunumu Prof. Dr. Leyla Tunçbilek yaptı.", "Leyla Tunçbilek", "person"),
        ("Dün Başkan Ursula von der Leyen konuştu.", "Ursula von der Leyen", "person"),
        ("Kararı dün Ayşe DEMİR açıkladı.", "Ayşe Demir", "person"),
        ("Filmi dün Sean O'Neill'in evinde izledik.", "Sean O'Neill", "person"),
        ("Uçak Sabiha Gökçen Havalimanı'na indi.", "Sabiha Gökçen Havalimanı", "place"),
        ("Yarın Trabzondan yola çıkacağız.", "Trabzon", "place"),
        ("İZMİR'DE ORMAN YANGINI ÇIKTI", "İzmir", "place"),
        ("yarın istanbul'a gidiyorum", "İstanbul", "place"),
        ("Dün Procter & Gamble'ın hisseleri yükseldi.", "Procter & Gamble", "organization"),
        ("İşçiler dün Hak-İş'e üye oldu.", "Hak-İş", "organization"),
        ("Teklifi dün DEM Parti'nin heyeti sundu.", "DEM Parti", "organization"),
        ("Dosya dün Sağlık Bakanlığına gönderildi.", "Sağlık Bakanlığı", "organization"),
        ("Kararı dün Anayasa Mahkemesince bozuldu.", "Anayasa Mahkemesi", "organization"),
        ("Bu yıl Merkez Bankamızın rezervleri arttı.", "Merkez Bankası", "organization"),
        ("Filmler Altın Portakal Film Festivali'nde.", "Altın Portakal Film Festivali", "other"),
    ],
)
def test_a_name_keeps_its_marks_and_loses_its_suffixes(text, name, kind):
    assert [entity[:2] for entity in tt.entities(text)] == [(name, kind)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Türk ve Alman öğrenciler pazartesi günü İngilizce sınavına girdi.",
        "Özel okullar açıldı. Deniz bugün sakin.",
        "Dün Genel Müdür istifa etti.",
        "On kişi hayatını kaybettiAnkarahttps",
    ],
)
def test_a_text_without_names(text):
    assert [name for name in found(text) if name != "Ankara"] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "ÖZDEMİREL İSTİFA ETTİ\nDün Kenan Özdemirel istifa etti. Özdemirel'i kimse aramadı.",
            {"Kenan Özdemirel": ["ÖZDEMİREL", "Kenan Özdemirel", "Özdemirel'i"]},
        ),
        (
            "Dün Türkiye İstatistik Kurumunun (TÜİK) verileri çıktı. Herkes TÜİK'i eleştirdi.",
            {"Türkiye İstatistik Kurumu": ["Türkiye İstatistik Kurumunun", "TÜİK", "TÜİK'i"]},
        ),
        (
            "Teklifi Ali Kaya (CHP) verdi.",
            {"Ali Kaya": ["Ali Kaya"], "CHP": ["CHP"]},
        ),
        (
            "Törene Cumhurbaşkanı Erdoğan ve eşi Emine Erdoğan katıldı.",
            {"Erdoğan": ["Erdoğan"], "Emine Erdoğan": ["Emine Erdoğan"]},
        ),
        (
            "Turistler Van'a gelip Van Gölü'nü gezdi.",
            {"Van": ["Van'a"], "Van Gölü": ["Van Gölü'nü"]},
        ),
    ],
)
def test_the_mentions_of_one_thing_join_and_no_others(text, expected):
    assert found(text) == expected


def test_random_text_gives_separate_spans_inside_it():
    chance = random.Random(0)
    words = "Ali Kaya Ankara'da Türk İş Sen ve von der Bakanlığı Başkanı Dr A.Ş. TBMM 17 Pro eşi"
    pieces = [*words.split(), "Yönetim Kurulu", "geldi", *"--&&,,.()\"'/\n"]
    for _ in range(1500):
        text = "".join(
            chance.choice([str, str, str, str.upper, str.lower])(piece)
            + chance.choice(["", " ", " "])
            for piece in chance.choices(pieces, k=chance.randrange(14))
        )
        entities = tt.entities(text)
        assert all(entity.name == entity.name.strip() != "" for entity in entities), text
        spans = sorted(span for entity in entities for span in entity.spans)
        bounds = [0, *(bound for span in spans for bound in span), len(text)]
        assert bounds == sorted(bounds), text
        assert all(a < b and "\n" not in text[a:b] for a, b in spans), text
