"""All of training/ runs on a data folder that is made of the project's own samples."""

import gzip
import json
import math
import re
import sys
from pathlib import Path

import pytest

import turk_tfidf as tt
from turk_tfidf.morphology.compiler import tabulate
from turk_tfidf.morphology.compiler.grammar import Grammar, dictionary_entries
from turk_tfidf.morphology.compiler.weights import Weights
from turk_tfidf.morphology.rules import Morphology

# Last, so that it hides no installed package.
sys.path.append(str(Path(__file__).parent.parent))
from training import background, lemmas, search
from training.articles import LABELS
from training.keywords import __main__ as keywords
from training.keywords import sources as keyword_sources
from training.lemmas import labelled
from training.names import __main__ as names

SAMPLES = list(tt.read_documents(tt.sample_news()))
KINDS = {"person": ("PER", "PERSON"), "place": ("LOC", "GPE"), "organization": ("ORG", "ORG")}


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress(text.encode()))


def ids_in(path):
    """Labels name their articles, so the samples take on the ids of some."""
    return [line.split("\t")[0] for line in path.read_text(encoding="utf-8").splitlines()[2:]]


def articles(ids):
    for identifier, sample in zip(ids, SAMPLES, strict=False):
        title, _, text = sample.text.partition("\n")
        tags = [keyword.phrase for keyword in tt.extract_keywords(text, title, top=4)]
        yield {
            "id": identifier,
            "title": title,
            "text": text,
            "category": sample.label,
            "keywords": tags,
        }


def tagged_sentences(scheme):
    for sentence in (s.text for sample in SAMPLES for s in tt.sentences(sample.text)):
        spans = [
            (*span, e.kind) for e in tt.entities(sentence) if e.kind in KINDS for span in e.spans
        ]
        tokens = list(re.finditer(r"'?\w+|\S", sentence))
        tags = [
            next(
                (
                    f"{'BI'[t.start() > a]}-{KINDS[kind][scheme]}"
                    for a, b, kind in spans
                    if a <= t.start() < b
                ),
                "O",
            )
            for t in tokens
        ]
        yield {"tokens": [token[0] for token in tokens], "tags": tags}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    news = list(articles(ids_in(Path(keywords.__file__).with_name("news_tags.tsv"))))
    opinions = [{"text": article["title"].lower()} for article in news]
    files = {
        "news": [*news, *articles(map(str, range(100))), *articles(map(str, range(100, 200)))],
        "recent": articles(ids_in(LABELS / "train.tsv")),
        "names/milliyet": tagged_sentences(0),
        "names/wiki": tagged_sentences(1),
        **dict.fromkeys(["keywords/aa", "keywords/blog", "keywords/abstracts"], news),
        **dict.fromkeys(["opinions/products", "opinions/emotions", "opinions/spelling"], opinions),
    }
    for name, records in files.items():
        write(folder / f"{name}.jsonl.gz", "\n".join(map(json.dumps, records)))
    sentences = [
        "\n".join(
            f"{n}\t{t.text}\t{t.lemma}\t{t.pos}\t_\t_"
            for n, t in enumerate(tt.tokens(a["title"]), 1)
        )
        for a in news
    ]
    write(folder / "treebanks" / "tr_sample-ud.conllu.gz", "\n\n".join(sentences))
    queries = [{"text": article["title"], "passage": n} for n, article in enumerate(news)]
    questions = {"passages": [article["text"] for article in news], "queries": queries}
    write(folder / "retrieval" / "xquad.json.gz", json.dumps(questions))
    return folder


def test_lemmas(data, tmp_path, monkeypatch):
    # Only the samples' own words, as the whole dictionary takes most of the time.
    lemmas_used = {token.lemma for sample in SAMPLES for token in tt.tokens(sample.text)} | {
        "gelmek"
    }
    grammar = Grammar.compile(
        e for e in dictionary_entries() if tt.casefold(e[0].headword) in lemmas_used
    )
    monkeypatch.setattr(
        lemmas, "read_form_labels", lambda: {"gelir": {"gelir": 0.01, "gelmek": 0.99}}
    )
    monkeypatch.setattr(tabulate, "_CHAINS_OF_A_LENGTH", 50)
    lemmas.train(data, tmp_path, grammar)
    weights = Weights.load(tmp_path)
    morphology = Morphology(grammar.tables(grammar.stems(weights), weights))
    assert morphology.read("barajlardaki")[0].lemma == "baraj"
    assert morphology.read("gelir")[0].lemma == "gelmek"
    assert weights.roots["ve CCONJ"][0] > weights.roots["baraj NOUN"][0]
    assert any(weights.context)
    assert (tmp_path / "frequent.xz").exists()


def test_the_labelled_forms_have_their_readings():
    analyzer = tt.Analyzer()
    for word, shares in labelled.read_form_labels().items():
        assert labelled.label_of(analyzer.word_readings(word)[0], shares), word


def test_the_background(data, tmp_path):
    background.train(data, tmp_path)
    table = tt.DocumentFrequencies.load(tmp_path / "background.df")
    assert table.documents > table.df["ve"] > table.df["baraj"] > 1


def test_names(data, tmp_path):
    names.train(data, tmp_path)
    tables = (names.KeyedTable.load(tmp_path / name) for name in ("habits.table", "weights.table"))
    (found,) = names.Trial(*tables).find(["Yeni fabrika Bursa'da açıldı."])
    assert [(entity.name, entity.kind) for entity in found] == [("Bursa", "place")]


def test_keywords(data, tmp_path, monkeypatch):
    monkeypatch.setattr(keyword_sources, "STEPS", 60)
    keywords.train(data, tmp_path)
    (found,) = tt.KeywordExtractor(model=tmp_path / "ranker.model").extract([SAMPLES[0].text])
    assert "Voltaş" in [keyword.phrase for keyword in found]


def test_search(data):
    weights = search.train(data)
    assert weights.keys() == search.evidence.WEIGHTS.keys()
    assert all(map(math.isfinite, weights.values()))
