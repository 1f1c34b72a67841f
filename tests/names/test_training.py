"""The tagger and the ranker can be trained again, here on the sample news alone."""

import gzip
import json
import re
from pathlib import Path

import turk_tfidf as tt
from turk_tfidf.names.tables import KeyedTable

ROOT = Path(__file__).parents[2]


def write(path, records):
    path.parent.mkdir(exist_ok=True)
    with gzip.open(path, "wt", encoding="utf-8") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)


def sentences(text, kinds):
    """Labelled by the shipped tagger."""
    for sentence in tt.sentences(text):
        spans = [(*s, kinds[e.kind]) for e in tt.entities(sentence.text) for s in e.spans]
        words = list(re.finditer(r"\S+", sentence.text))
        tags = [
            next((f"{'BI'[w.start() > a]}-{k}" for a, b, k in spans if a <= w.start() < b), "O")
            for w in words
        ]
        yield {"tokens": [word[0] for word in words], "tags": tags}


def test_a_tagger_and_a_ranker_learn_from_a_tiny_folder(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from training.keywords.__main__ import train as train_ranker
    from training.names.__main__ import Trial
    from training.names.__main__ import train as train_tagger

    news = [
        {"id": d.id, "title": "", "text": d.text, "category": d.label}
        | {"keywords": [keyword.phrase for keyword in tt.extract_keywords(d.text, top=3)]}
        for d in tt.read_documents(tt.sample_news())
    ]
    for name in ("news", "recent", "keywords/aa", "keywords/abstracts", "keywords/blog"):
        write(tmp_path / f"{name}.jsonl.gz", news)
    kinds = {"person": "PER", "place": "LOC", "organization": "ORG", "other": "EVENT"}
    labelled = [sentence for article in news for sentence in sentences(article["text"], kinds)]
    write(tmp_path / "names" / "milliyet.jsonl.gz", labelled)
    write(tmp_path / "names" / "wiki.jsonl.gz", labelled[:5])

    train_tagger(tmp_path, tmp_path)
    tagger = Trial(*(KeyedTable.load(tmp_path / f"{name}.table") for name in ("habits", "weights")))
    assert tagger.find(["Heyet dün Ankara'ya gitti."]) == [[("Ankara", "place", ((10, 19),))]]
    train_ranker(tmp_path, tmp_path)
    found = tt.extract_keywords(news[0]["text"], top=5, model=tmp_path / "ranker.model")
    assert {keyword.phrase for keyword in found} & set(news[0]["keywords"])
