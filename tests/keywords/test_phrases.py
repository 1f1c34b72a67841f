"""Which phrases a text has, and how they are written. None of this depends on the ranking."""

import pytest

import turk_tfidf as tt
from turk_tfidf.keywords.finding import PhraseFinder

FINDER = PhraseFinder()
BODY = "Meclis bu hafta yeni bütçeyi görüşmek için toplandı ve oturum geç saatlere kadar sürdü."


def candidates(text):
    findings = FINDER.find(text)
    return [FINDER.spell(findings, candidate) for candidate in findings.candidates]


def written(text, keyword):
    return [text[start:end] for start, end in keyword.spans]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Karar Merkez Bankası'nın sitesinde yayımlandı.", "Merkez Bankası"),
        ("Karar Merkez Bankası\x92nın sitesinde yayımlandı.", "Merkez Bankası"),
        ("Dosya dün Sağlık Bakanlığına gönderildi.", "Sağlık Bakanlığı"),
        ("Banka bu ay faiz oranlarını indirdi.", "faiz oranları"),
        ("Kurul dün seçim sonuçlarını açıkladı.", "seçim sonuçları"),
        ("Bu yıl petrol kuyu sayısı arttı ve on petrol kuyusu açıldı.", "petrol kuyusu"),
        ("Uzmanlar iklim değişikliğinden söz etti.", "iklim değişikliği"),
        ("Hükümet bu yıl asgari ücrete bakacak.", "asgari ücret"),
        ("Asgari ücret belli oldu.", "asgari ücret"),
        ("Bu karar ABD'nin tepkisini çekti.", "ABD"),
        ("Çocuklar bütün kitapları okudu.", "kitap"),
        ("Herkes o kâğıdı aradı.", "kâğıt"),
        ("Heyet dün Birleşmiş Milletler'e başvurdu.", "Birleşmiş Milletler"),
        ("Dün Cumhurbaşkanı Recep Tayyip Erdoğan'ı dinlediler.", "Recep Tayyip Erdoğan"),
        ("Ödülü dün Denzel Washington aldı.", "Denzel Washington"),
        ("Dün akşam Jean-Noel Barrot'yu aradı.", "Jean-Noel Barrot"),
        ("Golü yine Robin van Persie attı.", "Robin van Persie"),
        ("Cezayı dün Çevre ve Şehircilik Bakanlığı kesti.", "Çevre ve Şehircilik Bakanlığı"),
        ("Çevre ve Şehircilik Bakanlığı dün ağır bir ceza kesti.", "Çevre ve Şehircilik Bakanlığı"),
        ("Dokuz Eylül Üniversitesi bu yıl da öğrenci alacak.", "Dokuz Eylül Üniversitesi"),
        ("Herkes o gece 15 Temmuz'u andı.", "15 Temmuz"),
        ("Trafik bu sabah 15 Temmuz Şehitler Köprüsü'nde durdu.", "15 Temmuz Şehitler Köprüsü"),
        ("Polis dün DHKP-C'ye baskın yaptı.", "DHKP-C"),
        ("Hastalarda Covid-19'a rastlandı.", "Covid-19"),
        ("Filmi dün O'Neill'in evinde izledik.", "O'Neill"),
        ("Yangın dün Çorum'un Sungurlu İlçesi'nde çıktı.", "Sungurlu"),
        ("Takıma Brezilyalı bir golcü geldi.", "Brezilya"),
        ("Hastalara atipik psikoz tanısı kondu.", "atipik psikoz"),
        ("Merkez Bankası Faiz Oranlarını İndirdi", "faiz oranları"),
        ("Galatasaray Şampiyonlar Ligi'nde Liverpool'u Yendi", "Şampiyonlar Ligi"),
        ("MERKEZ BANKASI FAİZ ORANLARINI İNDİRDİ", "Merkez Bankası"),
        ("BANKA POLITIKA FAIZINI INDIRDI", "politika faizi"),
        ("HEYET TÜRKIYE'YE GELDI", "Türkiye"),
        ("MERKEZ BANKASI FAİZ ORANLARINI İNDİRDİ", "faiz oranları"),
        ("IMF HEYETİ İSTANBUL'DA TEMASLARA BAŞLADI", "IMF"),
        ("IMF HEYETİ İSTANBUL'DA TEMASLARA BAŞLADI", "İstanbul"),
        ("<p>Zam <b>elektrik&nbsp;faturasına</b> yansıdı.</p>", "elektrik faturası"),
        ("The bank said that interest rates in the region will rise.", "interest rates"),
    ],
)
def test_a_phrase_is_written_as_a_person_would(text, phrase):
    assert phrase in candidates(text)


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ("Pazarda elma, armut fiyatı arttı.", "elma armut"),
        ("Banka faizi indirdi.", "indir"),
        ("Ali pazartesi günü geleceğini söyledi ve açıklama yaptı.", "pazartesi"),
        ("Ali pazartesi günü geleceğini söyledi ve açıklama yaptı.", "söyle"),
        ("Ali pazartesi günü geleceğini söyledi ve açıklama yaptı.", "açıklama"),
        ("Toplantı 3 Ekim'de yapılacak.", "Ekim"),
        ("Zanlılar operasyon kapsamında yakalandı.", "kapsam"),
        ("Heyet dün Ankara ve İstanbul'u gezdi.", " ve "),
        ("Dün Cumhurbaşkanı Recep Tayyip Erdoğan konuştu.", "Cumhurbaşkanı"),
        ("Polis şüpheli B.M.Ö. ile S.D. için geldi.", "."),
        ("Dün ünlü şarkıcı sahneye çıktı.", "ünlü"),
        ("Bu, Karadayı adlı dizinin müziğiydi.", "adlı"),
        (
            "Okul öğrencilerin internet kullanmasını ve öğrencilerin internete girmesini ister.",
            "öğrencilerin internet",
        ),
        (f"İZMİR (AA) - {BODY}", "zmir"),
        (f"Bütçe\nİZMİR - {BODY}", "zmir"),
        (f"Bütçe\nAyşe DEMİR / İZMİR\n{BODY}", "Ayşe"),
        (f"Bütçe\nAyşe DEMİR\n{BODY}", "Ayşe"),
        (f"{BODY}\nMuhabir: Ayşe Demir", "Ayşe"),
        (f"{BODY}\r\nHaber: Ayşe Demir\r\n", "Ayşe"),
        (f"{BODY}\nCİHAN", "han"),
        ("The bank said that interest rates in the region will rise.", "the"),
    ],
)
def test_no_candidate_holds(text, piece):
    assert not [phrase for phrase in candidates(text) if piece.lower() in phrase.lower()]


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("Karar dün Beyaz Saray'dan geldi.", "Beyaz"),
        ("Dün sabah Recep Tayyip Erdoğan konuştu.", "Recep Tayyip"),
        ("Hükümet asgari ücrete zam yaptı.", "ücrete zam"),
        ("Dün deprem meydana geldi, bugün yine deprem meydana geldi.", "deprem meydan"),
        ("Yarın yazı dizimiz başlıyor.", "yazı dizi"),
        ("Dün Sağlık Bakanı Ahmet Kaya konuştu.", "Sağlık Bakanı"),
        ("Cezayı dün Çevre ve Şehircilik Bakanlığı kesti.", "Şehircilik Bakanlığı"),
        (
            "Banka faiz indirim kararı aldı; faiz indirim kararını ve faiz indirim kararıyla",
            "faiz indirim",
        ),
    ],
)
def test_a_cut_name_or_compound_is_no_candidate(text, part):
    assert part not in candidates(text)


def test_all_inflections_count_as_one():
    text = "Faiz oranı arttı. Bankalar faiz oranlarını izliyor. Herkes faiz oranına bakıyor."
    (keyword,) = [k for k in tt.extract_keywords(text) if k.terms == ("faiz", "oran")]
    assert keyword.phrase == "faiz oranı"
    assert written(text, keyword) == ["Faiz oranı", "faiz oranlarını", "faiz oranına"]


def test_a_surname_counts_toward_the_only_full_name_that_fits():
    text = "Dün Kemal Kılıçdaroğlu konuştu. Herkes Kılıçdaroğlu'nun sözlerini dinledi."
    (keyword,) = [k for k in tt.extract_keywords(text) if "kılıçdaroğlu" in k.terms]
    assert keyword.phrase == "Kemal Kılıçdaroğlu"
    assert written(text, keyword) == ["Kemal Kılıçdaroğlu", "Kılıçdaroğlu'nun"]


def test_a_surname_that_fits_two_counts_toward_the_first():
    text = "Dün Kemal Kılıçdaroğlu ile Selvi Kılıçdaroğlu geldi. Herkes Kılıçdaroğlu'nu dinledi."
    counts = {k.phrase: len(k.spans) for k in tt.extract_keywords(text)}
    assert counts == {"Kemal Kılıçdaroğlu": 2, "Selvi Kılıçdaroğlu": 1}


@pytest.mark.parametrize(
    ("text", "with_office"),
    [
        ("Dün Dışişleri Bakanı Hakan Fidan konuştu. Bakan Fidan gitti.", "Dışişleri Bakanı"),
        ("Hazine ve Maliye Bakanı Hakan Fidan konuştu.", "Hazine ve Maliye Bakanı"),
        ("Sunumu Prof. Dr. Hakan Fidan yaptı.", "Prof. Dr."),
        ("Ankara'da AK Parti Sözcüsü Hakan Fidan konuştu.", "AK Parti Sözcüsü"),
        ("Toplantıda Vali Hakan Fidan konuştu.", "Vali"),
        ("Toplantıda dün Hakan Fidan konuştu.", ""),
    ],
)
def test_a_person_is_the_bare_name_unless_offices_are_asked_for(text, with_office):
    def people(**options):
        return [k.phrase for k in tt.extract_keywords(text, **options) if k.kind == "person"]

    assert people() == ["Hakan Fidan"]
    assert people(offices=True) == [f"{with_office} Hakan Fidan".strip()]


def test_an_acronym_and_its_name_are_one_keyword():
    text = "Türkiye İstatistik Kurumu (TÜİK) enflasyonu açıkladı. TÜİK'e göre enflasyon arttı."
    kinds = {k.kind: written(text, k) for k in tt.extract_keywords(text)}
    assert kinds == {
        "organization": ["Türkiye İstatistik Kurumu", "TÜİK", "TÜİK'e"],
        None: ["enflasyonu", "enflasyon"],
    }


def test_a_name_and_its_homograph_stay_apart():
    text = "Sel dün Ordu'da can aldı. Bölgeye ordu gönderildi. Halk ordudan yardım bekliyor."
    found = {k.phrase: written(text, k) for k in tt.extract_keywords(text)}
    assert (found["Ordu"], found["ordu"]) == (["Ordu'da"], ["ordu", "ordudan"])


def test_a_people_is_no_keyword():
    found = candidates("Köye dün İsrailliler geldi. Halk İsraillilerin saldırısından korkuyor.")
    assert not [
        phrase for phrase in found if phrase.startswith("İsrailliler") and " " not in phrase
    ]
