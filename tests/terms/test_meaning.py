"""What lemmas drop and options keep: negation, numbers, emoji, features and sentences."""

import pickle
import random

import pytest

import turk_tfidf as tt


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("beğendim beğenmedim beğenemedim", "beğenmek beğenmemek beğenmemek"),
        ("Tavsiye etmiyorum", "tavsiye etmemek"),
        ("Tavsiye ederim", "tavsiye"),
        ("Hiç güzel değildi", "güzel değil"),
        ("Kutuda şarj aleti yok", "kutu şarj alet yok"),
        ("Açılmayan kapıyı zorlamadan kapattık", "açmamak kapı zorlamamak kapatmak"),
        ("Olmaz, yapamam", "olmamak yapmamak"),
        ("işsizlik ve anlaşmazlık", "işsizlik anlaşmazlık"),
    ],
)
def test_negation(text, terms):
    analyzer = tt.Analyzer(negation=True)
    assert analyzer.terms(text) == terms.split()
    assert [token.lemma for token in analyzer.tokens(text) if not token.is_stop] == terms.split()


@pytest.mark.parametrize(
    ("option", "text", "terms"),
    [
        ("numbers", "2023'te %5,5 ve 3. kez iki milyon", "2023 5,5 3 kez iki milyon"),
        ("numbers", "16 ncı madde, 12.500 TL ye", "16 madde 12.500 tl"),
        ("emoji", "güzel👍🏽👍 ❤️ 🇹🇷", "güzel 👍 👍 ❤ 🇹🇷"),
        ("emoji", "aile 👨‍👩‍👧", "aile 👨‍👩‍👧"),
        ("emoji", "güzel:) :-))) :D :d xD <3 :(", "güzel :) :) :D :D XD <3 :("),
        ("emoji", "Not:Deprem (bkz: tablo) p<3", "not deprem bkz tablo p"),
    ],
)
def test_numbers_and_emoji(option, text, terms):
    analyzer = tt.Analyzer(**{option: True})
    assert analyzer.terms(text) == analyzer.encode([text]).to_lists()[0] == terms.split()
    assert [
        token.lemma for token, _ in analyzer.readings(text) if not token.is_stop
    ] == terms.split()
    assert pickle.loads(pickle.dumps(analyzer)) == tt.Analyzer(**analyzer.settings()) == analyzer


def test_the_default_keeps_none_of_it():
    assert tt.terms("2 gündür beğenmedim, güzel değil 😡 :D") == ["gün", "beğenmek", "güzel"]


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("gelmedi", "Polarity=Neg Tense=Past Person=3 Number=Sing VerbForm=Fin Mood=Ind"),
        ("geliyoruz", "Polarity=Pos Tense=Pres Aspect=Prog Person=1 Number=Plur"),
        ("gelemeyecek", "Polarity=Neg Mood=Pot Tense=Fut"),
        ("gelmişti", "Tense=Pqp"),
        ("yazıldı", "Voice=Pass Tense=Past"),
        ("gelerek", "VerbForm=Conv"),
        ("kitaplarımızdan", "Case=Abl Number=Plur Number[psor]=Plur Person[psor]=1"),
        ("kitap", "Case=Nom Number=Sing"),
        ("Ankara'ya", "Case=Dat Number=Sing"),
        ("değilim", "Polarity=Neg Person=1"),
        ("gelmemiÅŸler", "Polarity=Neg Evident=Nfh Number=Plur"),
    ],
)
def test_features(text, features):
    (token,) = tt.tokens(text)
    assert dict(pair.split("=") for pair in features.split()).items() <= token.features.items()
    assert pickle.loads(pickle.dumps(token)).features == token.features


def test_features_are_those_of_the_reading_that_won():
    noun, verb = tt.tokens("Gelir vergisi arttı.")[0], tt.tokens("Otobüs birazdan gelir.")[2]
    assert "Tense" not in noun.features
    assert verb.features["Aspect"] == "Hab"
    assert tt.tokens("ve")[0].features == {}


@pytest.mark.parametrize(
    "marked",
    [
        "Yağmur yağdı.| Maç ertelendi!| Neden?| Bilinmiyor…",
        "Prof. Dr. Ayşe K. Yılmaz 3. Lig'i anlattı.| Salon doluydu.",
        "II. Abdülhamid 19. yüzyılda yaşadı.| Yıl 1876.| Sonra ne oldu?",
        '"Geliyorum!" dedi.| "Bekleyin."| Kimse beklemedi.',
        "Neden gelmedin? diye sordu.",
        "Elma, armut vb. meyveler 3.5 lira, bkz. ornek.com.tr adresi.",
        "Voltaş A.Ş. yeni fabrika açtı.| Skor 2-1.| Maç bitti.",
        "ürün güzel.| tavsiye ederim :)",
        "Harika! 😍| Yine alırım.",
        "Kargo geldi.|Kutusu ezikti.",
        "Başlık|\nİlk satır burada\ndevam ediyor.|\r\n\r\nson paragraf",
        "Bekledim... ama gelmedi.",
    ],
)
def test_sentences(marked):
    found = tt.sentences(marked.replace("|", ""))
    assert [sentence.text for sentence in found] == [x.strip() for x in marked.split("|")]


def test_sentences_cover_any_text_in_order():
    chance = random.Random(0)
    bits = [*" \n\r.!?…\"'):3😀", "Dr", "geldi", "Ali", "vb", ":)"]
    for _ in range(2000):
        text = "".join(chance.choices(bits, k=chance.randrange(20)))
        found = tt.sentences(text)
        assert all(s.text == text[s.start : s.end] == s.text.strip() != "" for s in found)
        assert "".join(text.split()) == "".join("".join(s.text.split()) for s in found)
