"""Keywords of inputs far larger than an article."""

import random
import tracemalloc

import pandas as pd
import pytest

import turk_tfidf as tt
from turk_tfidf.keywords import candidates


def made_up_words(count):
    chance = random.Random(0)
    syllables = [consonant + vowel for consonant in "bcdfgklmnprstvyz" for vowel in "aeiou"]
    return ["".join(chance.choices(syllables, k=4)) for _ in range(count)]


def test_names_with_the_same_crc_32_are_two_keywords():
    found = tt.extract_keywords("Çukurtarla'da yangın çıktı. Tabanoğulları'nın evi yandı.")
    counts = {keyword.phrase: len(keyword.spans) for keyword in found}
    assert (counts["Çukurtarla"], counts["Tabanoğulları"]) == (1, 1)


def test_past_the_limit_frequent_phrases_and_tags_stay(monkeypatch):
    monkeypatch.setattr(candidates, "MOST_PHRASES", 50)
    text = ", ".join(made_up_words(400)) + ". Asgari ücret arttı." * 5 + " Deprem oldu."
    article = "Merkez Bankası faiz kararını açıkladı."
    extractor = tt.KeywordExtractor(None, method="tfidf", tags=["Deprem"])
    before, found, after = extractor.extract([article, text, article])
    counts = {keyword.phrase: len(keyword.spans) for keyword in found}
    assert (counts["asgari ücret"], counts["Deprem"]) == (5, 1)
    assert 10 < len(counts) <= 52
    assert before == after == extractor.extract([article])[0]


@pytest.mark.parametrize(
    "text",
    [" ".join(made_up_words(5500)), " ".join(made_up_words(5500)).title(), "Ali Veli " * 5500],
    ids=["distinct words", "distinct names", "one name"],
)
def test_memory_stays_under_200_bytes_a_letter(text, monkeypatch):
    """A 200th of the longest document, under a 200th of the limit."""
    monkeypatch.setattr(candidates, "MOST_PHRASES", candidates.MOST_PHRASES // 200)
    extractor = tt.KeywordExtractor()
    extractor.extract([text])  # so that the analyzer's own needs are left out
    tracemalloc.start()
    try:
        extractor.extract([text])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 200 * len(text)


def test_a_long_tag_list_finds_its_tags():
    words = made_up_words(4000)
    tags = [f"{a} {b}".title() for a, b in zip(words[::2], words[1::2], strict=True)]
    extractor = tt.KeywordExtractor(tags=tags, only_tags=True)
    (found,) = extractor.extract([f"Dün {tags[1234]}'da yağmur yağdı."])
    assert [keyword.phrase for keyword in found] == [tags[1234]]


def test_titles_and_tags_in_tables_are_their_cells():
    table = pd.DataFrame({"Başlık": ["Deprem", pd.NA], "Metin": ["Bina yıkıldı.", "Enflasyon."]})
    extractor = tt.KeywordExtractor()
    expected = extractor.extract(table["Metin"], ["Deprem", None])
    assert extractor.extract(table["Metin"], table["Başlık"]) == expected
    assert extractor.extract(table["Metin"], table[["Başlık"]]) == expected
    for wrong in (table, {"a": "Deprem", "b": "Sel"}):
        with pytest.raises(tt.InputError, match="titles"):
            extractor.extract(table["Metin"], wrong)
        with pytest.raises(tt.InputError, match=r"keywords (is a table|must be a list)"):
            tt.fit_keyword_model(table["Metin"], wrong)
