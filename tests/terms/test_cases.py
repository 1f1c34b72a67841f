"""What a term is, case by case. The cases are model-labelled and no part of the training data."""

import json
from pathlib import Path

import pytest

import turk_tfidf as tt

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['kind']}: {case['text']}")
def test_case(case):
    terms = set(tt.terms(case["text"]))
    assert set(case["has"]) <= terms
    assert not set(case["lacks"]) & terms


@pytest.mark.parametrize(
    ("word", "term"),
    [
        # zeyrek's faults
        ("tıbbın", "tıp"),
        ("reddine", "ret"),
        ("alçağı", "alçak"),
        ("cumhurbaşkanları", "cumhurbaşkanı"),
        ("milletvekilleri", "milletvekili"),
        ("savcılığa", "savcılık"),
        ("işsizliğin", "işsizlik"),
        ("kitabı", "kitap"),
        ("kitapla", "kitap"),
        ("yönetimi", "yönetim"),
        ("koronavirüsün", "koronavirüs"),
        ("tutmalıyız", "tutmak"),
        ("durmaksızın", "durmak"),
        ("savrulurcasına", "savrulmak"),
        ("yiyince", "yemek"),
        ("mühimmatların", "mühimmat"),
        # Words that no dictionary has
        ("zıpçıklarımızdan", "zıpçık"),
        ("stalkladılar", "stalklamak"),
        ("Vorkandia'nın", "vorkandia"),
        ("Vorkandiada", "vorkandiada"),
        # Names and abbreviations
        ("TBMM'ye", "tbmm"),
        ("AB'nin", "ab"),
        ("km'lik", "km"),
        ("A.B.D.'nin", "abd"),
        ("O'Neill'in", "o'neill"),
        ("Müdürlüğü'ne", "müdürlük"),
        ("Şükrü", "şükrü"),
        ("Hitler'in", "hitler"),
    ],
)
def test_word(word, term):
    assert tt.terms(word) == [term]


@pytest.mark.parametrize(
    ("text", "word", "lemma", "pos"),
    [
        ("Cebinde yüz lira kaldı.", "yüz", "yüz", "NUM"),
        ("Sabah yüzünü yıkadı.", "yüzünü", "yüz", "NOUN"),
        ("Bütün gün denizde yüzdü.", "yüzdü", "yüzmek", "VERB"),
        ("Dün Ordu'da sel oldu.", "Ordu'da", "ordu", "PROPN"),
        ("Yeni ordu komutanı atandı.", "ordu", "ordu", "NOUN"),
        ("Yarın gelecek mısın?", "mısın", "mi", "AUX"),
    ],
)
def test_context_chooses(text, word, lemma, pos):
    (token,) = [token for token in tt.tokens(text) if token.text == word]
    assert (token.lemma, token.pos) == (lemma, pos)


def test_another_form_in_the_document_vouches_for_a_bare_name():
    assert tt.terms("Vorkandia'nın valisi Vorkandiada konuştu.").count("vorkandia") == 2


def test_a_word_that_reads_as_typed_is_repaired_only_without_turkish_letters():
    assert "ürün" in tt.terms("yeni urunu satin aldim")
    assert "şişe" in tt.terms("cocuk iki sise sut icti")
    assert "su" in tt.terms("Ali eve geldi ve su istedi")
    assert "ürün" not in tt.terms("Cerrah beyindeki urunu çıkardı.")
