import pytest

import turk_tfidf as tt


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("IŞIK İzmir", "ışık izmir"),
        ("I\u0307zmir", "izmir"),
        ("İZMİR".lower(), "izmir"),
        ("C\u0327AG\u0306", "çağ"),
        ("", ""),
    ],
)
def test_casefold(text, folded):
    assert tt.casefold(text) == folded


@pytest.mark.parametrize("apostrophe", [*"'’‘ʼ`´′\x92", "&#39;", "&rsquo;", "&amp;#39;"])
def test_every_apostrophe_sets_off_suffixes(apostrophe):
    word = f"Şadi{apostrophe}nin"
    assert tt.tokens(f"({word})") == [tt.Token(word, 1, len(word) + 1, "şadi", "PROPN", False)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bkz. https://ornek.com/a?b=1, ali@ornek.com.tr ve @kullanici", ["bkz", "ve"]),
        ('<a href="x y">Deprem</a><br/>oldu', ["Deprem", "oldu"]),
        ("<script>var a = 1;</script>haber<!-- not -->", ["haber"]),
        ("<haber><o:p>Deprem</haber> <<Enflasyon>> <Faiz>", ["Deprem", "Enflasyon", "Faiz"]),
        ("C++, C#'ta (.NET) ASP.NET 4x4'ü", ["C++", "C#'ta", ".NET", "ASP.NET", "4x4'ü"]),
        ("hızlı.net iyi.su ornek.net.tr", ["hızlı", "net", "iyi", "su"]),
        ("Trendyol dan 200 TL ye, 500 gram un", ["Trendyol", "TL", "gram", "un"]),
        ("Ankara ya da İzmir e", ["Ankara", "ya", "da", "İzmir"]),
        ("a <b ve c> d", ["a", "b", "ve", "c", "d"]),
        ("#DünyaKupası2026 #iklim_krizi", ["Dünya", "Kupası", "iklim", "krizi"]),
        ("Covid-19 F-16 e-posta 5G", ["Covid-19", "F-16", "e-posta", "5G"]),
        ("Galatasaray-Beşiktaş 2-1", ["Galatasaray", "Beşiktaş"]),
        ("2023'te %5,5 3'üncü 😀", []),
        ("eko\u00adnomi bü\u200byüdü", ["eko\u00adnomi", "bü\u200byüdü"]),
        ("\x1b[1;32mIşık\x1b[0m", ["Işık"]),
        ("geldi.Sonra\r\ngitti\tve\xa0döndü", ["geldi", "Sonra", "gitti", "ve", "döndü"]),
        ('"Çalıkuşu"nu, Ankara \'da', ['Çalıkuşu"nu', "Ankara"]),
    ],
)
def test_words(text, words):
    assert [token.text for token in tt.tokens(text)] == words
