import math
import random

import numpy as np
import pytest

from turk_tfidf import InputError, Weighting
from turk_tfidf.analysis.encoded import EncodedTerms
from turk_tfidf.scoring.counts import count_terms


def weights(documents, weighting):
    encoded = EncodedTerms.from_lists(documents)
    counts = count_terms(encoded)
    idf = weighting.inverse_frequencies(np.diff(counts.indptr), len(documents))
    return weighting.weigh(counts.tocsr(), idf).toarray(), encoded.vocabulary


def random_documents(seed):
    chance = random.Random(seed)
    words = [f"t{n}" for n in range(40)]
    likelihood = [1 / (n + 1) for n in range(40)]
    return [chance.choices(words, likelihood, k=chance.choice([0, 1, 5, 60])) for _ in range(30)]


@pytest.mark.parametrize(
    ("tf", "expected"),
    [
        ("max", [1, 0.25, 0]),
        ("raw", [4, 1, 0]),
        ("log", [1 + math.log(4), 1, 0]),
        ("binary", [1, 1, 0]),
        ("augmented", [1, 0.625, 0]),
        ("bm25", [4 / (4 + 1.2 * 2.125), 1 / (1 + 1.2 * 2.125), 0]),
    ],
)
def test_term_frequencies(tf, expected):
    table, _ = weights([[], [*"aaaab"], ["c"]], Weighting(tf=tf, idf="none"))
    assert table[1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "df", "expected"),
    [
        ({}, 10, 1),
        ({}, 100, 0),
        ({}, 0, 2),
        ({"base": 2}, 25, 2),
        ({"base": "e"}, 10, math.log(10)),
        ({"idf": "df_plus_one"}, 9, 1),
        ({"idf": "df_plus_one"}, 0, 2),
        ({"idf": "df_plus_one"}, 100, 0),
        ({"idf": "none"}, 3, 1),
    ],
)
def test_idf_in_a_hundred_documents(options, df, expected):
    assert Weighting(**options).inverse_frequencies([df], 100) == pytest.approx([expected])


@pytest.mark.parametrize("idf", ["plain", "df_plus_one", "plain_plus_one", "smoothed", "bm25"])
def test_the_rarer_term_weighs_more(idf):
    assert (np.diff(Weighting(idf=idf).inverse_frequencies(range(1, 100), 100)) < 0).all()


@pytest.mark.parametrize("norm", ["l1", "l2"])
def test_a_document_of_zero_weights_stays_zero(norm):
    assert weights([["a"], ["a", "b"]], Weighting(norm=norm))[0].tolist() == [[0, 0], [0, 1]]


@pytest.mark.parametrize("seed", range(3))
def test_the_preset_matches_scikit_learn(seed):
    from sklearn.feature_extraction.text import TfidfVectorizer

    documents = random_documents(seed)
    expected = TfidfVectorizer(analyzer=list).fit_transform(documents).toarray()
    assert weights(documents, Weighting.scikit_learn())[0] == pytest.approx(expected)


@pytest.mark.parametrize(("k1", "b"), [(1.2, 0.75), (0.5, 0), (2, 1)])
def test_the_preset_matches_bm25s(k1, b):
    import bm25s

    documents = random_documents(7)
    peer = bm25s.BM25(k1=k1, b=b)
    peer.index(documents, show_progress=False)
    table, vocabulary = weights(documents, Weighting.bm25(k1, b))
    for column, term in enumerate(vocabulary):
        assert table[:, column] == pytest.approx(peer.get_scores([term]), rel=1e-5)


@pytest.mark.parametrize("options", [{"tf": "top"}, {"base": 3}, {"norm": "max"}, {"b": 2}])
def test_a_wrong_option_is_named(options):
    with pytest.raises(InputError, match=f"{next(iter(options))}="):
        Weighting(**options)
