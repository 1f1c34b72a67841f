import math
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

import turk_tfidf as tt

TITLE = "Merkez Bankası faiz oranlarını indirdi"
TEXT = (
    "Merkez Bankası'nın kararıyla faiz oranları geriledi. TCMB Başkanı Ali Karahan, enflasyonun "
    "düştüğünü söyledi. Karahan, asgari ücrete ve enflasyona da değindi. Karar ABD'de de izlendi."
)


def phrases(text=TEXT, title=TITLE, **options):
    return [keyword.phrase for keyword in tt.extract_keywords(text, title, **options)]


def test_the_subject_of_an_article_comes_first():
    keywords = tt.extract_keywords(TEXT, TITLE, top=6)
    assert len(keywords) == 6
    assert {"Merkez Bankası", "faiz oranları"} <= {keyword.phrase for keyword in keywords}
    scores = [keyword.score for keyword in keywords]
    assert scores == sorted(scores, reverse=True)
    assert 0 < sum(scores) <= 1


def test_a_title_is_the_first_line_and_spans_index_both():
    document, keywords = f"{TITLE}\n{TEXT}", tt.extract_keywords(TEXT, TITLE)
    assert keywords == tt.extract_keywords(document)
    (bank,) = [keyword for keyword in keywords if keyword.phrase == "Merkez Bankası"]
    assert bank.terms == ("merkez", "banka")
    assert [document[a:b] for a, b in bank.spans] == ["Merkez Bankası", "Merkez Bankası'nın"]


def test_keywords_depend_on_their_document_alone(articles):
    texts = [*articles, "", "Ankara", "5 Ocak", "Dr.", "Ali Kaya", ". Lig", "ve Kaya", TEXT]
    alone = [tt.extract_keywords(text) for text in texts]
    for seed in range(3):
        order = random.Random(seed).sample(range(len(texts)), len(texts))
        extractor = tt.KeywordExtractor(analyzer=tt.Analyzer())
        assert extractor.extract(texts[at] for at in order) == [alone[at] for at in order]


def test_a_new_process_agrees_and_loads_no_heavy_library():
    script = (
        f"import sys, turk_tfidf as tt; print(ascii(tt.extract_keywords({TEXT!a}, {TITLE!a})));"
        "assert not {'sklearn', 'scipy', 'pandas', 'zeyrek'} & set(sys.modules)"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output.strip() == ascii(tt.extract_keywords(TEXT, TITLE))


def test_threads_and_copies_agree(articles):
    extractor = tt.KeywordExtractor(analyzer=tt.Analyzer(), exclude=["Ankara"], tags=["deprem"])
    with ThreadPoolExecutor(4) as threads:
        found = [each for (each,) in threads.map(lambda text: extractor.extract([text]), articles)]
    assert pickle.loads(pickle.dumps(extractor)).extract(articles) == found


def test_no_phrase_of_several_words_lies_inside_another(articles):
    for keywords in tt.KeywordExtractor(20).extract(articles):
        assert len({keyword.phrase for keyword in keywords}) == len(keywords) > 5
        for short, long in permutations(keywords, 2):
            assert len(short.terms) == 1 or not set(short.terms) <= set(long.terms)


def test_a_word_that_never_stands_alone_is_not_listed_beside_its_phrase():
    found = phrases("Meme kanseri artıyor. Meme kanserinde tarama şart.", None)
    assert [phrase for phrase in found if "meme" in phrase or "kanser" in phrase] == [
        "meme kanseri"
    ]


def test_a_headline_alone():
    assert sorted(phrases(TITLE, None)) == ["Merkez Bankası", "faiz oranları"]


def test_tfidf_is_the_formula_of_the_corpus():
    texts = [
        "Deprem oldu. Depremde okul yıkıldı. Sonra deprem durdu.",
        "Okul açıldı.",
        "Kar yağdı.",
    ]
    corpus = tt.Corpus(texts)
    found = tt.extract_keywords(texts[0], method="tfidf", idf=corpus)
    assert [keyword.phrase for keyword in found] == ["deprem", "okul"]
    assert [k.score for k in found] == pytest.approx([corpus.score(k.phrase, 0) for k in found])


def test_tfidf_of_a_phrase_adds_the_idf_of_its_terms():
    corpus = tt.Corpus(["Orman yangını çıktı.", "Orman yeşerdi.", "Kar yağdı.", "Sel geldi."])
    (keyword,) = tt.extract_keywords("Orman yangını çıktı.", method="tfidf", idf=corpus)
    assert keyword.score == pytest.approx(math.log10(4 / 2) + math.log10(4 / 1))


def test_length_limits():
    assert all(" " not in phrase for phrase in phrases(max_words=1))
    assert "Karahan" in phrases(max_words=1)
    assert {phrase.count(" ") for phrase in phrases(min_words=2, max_words=2)} == {1}


def test_exclusions_hold_in_any_inflection(tmp_path):
    (tmp_path / "out.txt").write_text("faizler, Merkez Bankası\nKarahan\n", encoding="cp1254")
    found = " ".join(phrases(exclude=tmp_path / "out.txt")).lower()
    assert "enflasyon" in found
    assert not [word for word in ("faiz", "merkez", "banka", "karahan") if word in found]


def test_explanations_follow_the_ranking():
    (explained,) = tt.KeywordExtractor().explain([TEXT], [TITLE])
    assert [(*each[:4], each.kind) for each in explained] == tt.extract_keywords(TEXT, TITLE)
    reasons = {each.phrase: each.reasons for each in explained}
    assert reasons["faiz oranları"]["title and position"] > reasons["ABD"]["title and position"]
    ((plain, *_),) = tt.KeywordExtractor(method="tfidf").explain([TEXT])
    assert (plain.score, plain.reasons) == (plain.tf * plain.idf, {})


@pytest.mark.parametrize("method", ["ranker", "tfidf"])
@pytest.mark.parametrize("text", ["", " \n\n", "ve bu da", "12 + 30 = 42", "...", "\ud800"])
def test_a_text_without_nouns_has_no_keywords(text, method):
    assert tt.KeywordExtractor(method=method, min_words=2).explain([text]) == [[]]
    assert tt.extract_keywords(text, method=method) == []


def test_no_texts_and_missing_titles():
    extractor = tt.KeywordExtractor()
    assert extractor.extract([]) == []
    assert extractor.extract([TEXT] * 2, [None, math.nan]) == [tt.extract_keywords(TEXT)] * 2


def test_a_book_counts_every_use():
    (bank,) = [k for k in tt.extract_keywords(f"{TEXT}\n" * 3000) if k.phrase == "Merkez Bankası"]
    assert len(bank.spans) == 3000


def test_random_text_gives_spans_inside_it(articles):
    chance = random.Random(0)
    pieces = [
        *articles[0].split()[:80],
        *[*"-.,'\"()\n&/İI", "ve", "15", "1.", "Temmuz", "A.Ş.", "<b>", "Başkanı", "Ali"] * 2,
    ]
    texts = [
        "".join(
            chance.choice([str, str, str.upper, str.title])(piece) + chance.choice(["", " ", " "])
            for piece in chance.choices(pieces, k=chance.randrange(30))
        )
        for _ in range(300)
    ]
    extractor = tt.KeywordExtractor(50)
    for text, keywords in zip(texts, extractor.extract(texts), strict=True):
        assert keywords == extractor.extract([text])[0]
        for keyword in keywords:
            assert keyword.phrase == keyword.phrase.strip() != ""
            assert all(0 <= a < b <= len(text) and "\n" not in text[a:b] for a, b in keyword.spans)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 0}, "top=0"),
        ({"method": "yake"}, "Choose one of"),
        ({"min_words": 3, "max_words": 2}, "min_words=3"),
        ({"only_tags": True}, "needs a list"),
        ({"exclude": "faiz"}, "Pass \\['faiz'\\]"),
        ({"idf": 3}, "idf=3"),
        ({"model": 3}, "model=3"),
        ({"model": "missing.model"}, "cannot be read"),
        ({"model": "any.model", "method": "tfidf"}, "uses no model"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(tt.InputError, match=message):
        tt.extract_keywords(TEXT, **options)


@pytest.mark.parametrize(
    ("texts", "titles"),
    [(TEXT, None), ([None], None), ([TEXT], TITLE), ([TEXT], []), ([TEXT], [b"Faiz"])],
)
def test_bad_texts_are_refused(texts, titles):
    with pytest.raises(tt.InputError):
        tt.KeywordExtractor().extract(texts, titles)
