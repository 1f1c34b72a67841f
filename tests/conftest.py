from pathlib import Path

import pytest

import turk_tfidf as tt

CORPORA = Path(__file__).parents[1] / "corpora"


@pytest.fixture(scope="session")
def sample():
    return CORPORA / "news"


@pytest.fixture(scope="session")
def articles(sample):
    return list(tt.read_documents(sample))


@pytest.fixture(scope="session")
def texts(articles):
    return [article.text for article in articles]


@pytest.fixture(scope="session")
def news(sample):
    """Shared between tests: add nothing to it."""
    return tt.Corpus.read(sample)


@pytest.fixture(scope="session")
def sadi():
    return tt.Corpus.read(CORPORA / "sadi.jsonl")


@pytest.fixture
def small():
    return tt.Corpus(
        ["Kitabı okudum. Kitaplar masada.", "Kedi masada uyudu.", None, "Kedilerin kitabı"],
        ids=["a", "b", "c", "d"],
        labels=["x", "y", "y", "x"],
    )
