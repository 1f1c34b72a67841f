"""Two runs on one file: one that adds waits its turn, and one that would replace is refused."""

from subprocess import PIPE

import pytest

import turk_tfidf as tt
from turk_tfidf.files.locking import sole_writer


@pytest.mark.parametrize(
    ("command", "name", "count"),
    [
        ("index", "x.index", lambda path: len(tt.Corpus.load(path))),
        ("idf", "x.df", lambda path: tt.DocumentFrequencies.load(path).documents),
    ],
)
def test_runs_that_add_keep_each_others_documents(start, tmp_path, command, name, count):
    output, first = tmp_path / name, tt.Corpus(["kitap"])
    (first if command == "index" else first.document_frequencies()).save(output)
    inputs = [tmp_path / f"{word}.txt" for word in ("elma", "armut", "kiraz")]
    runs = []
    with sole_writer(output):
        for path in inputs:
            path.write_text(path.stem, encoding="utf-8")
            words = [command, path, "--add-to", output, "-o", output]
            runs.append(start("-m", "turk_tfidf", *words, stderr=PIPE))
        assert all(b"Waiting" in run.stderr.readline() for run in runs)
    messages = [run.communicate()[1] for run in runs]
    assert [run.returncode for run in runs] == [0, 0, 0], messages
    assert count(output) == 4
    assert sorted(tmp_path.iterdir()) == sorted([output, *inputs])


def test_a_second_run_is_refused_and_leaves_the_first_alone(start, news, records):
    output = news.with_name("out.jsonl")
    attempts = [
        ["-m", "turk_tfidf", "preprocess", news, "-o", output],
        ["-m", "turk_tfidf", "search", news, "kitap", "-o", output],
        ["-c", "import sys, turk_tfidf as tt; tt.preprocess(*sys.argv[1:])", news, output],
        ["-c", "import sys, turk_tfidf as tt; tt.Corpus([]).save(sys.argv[1])", output],
    ]

    def disturbed():
        yield from records[:600]
        for words in attempts:
            run = start(*words, stderr=PIPE)
            assert b"another run is writing" in run.communicate()[1]
            assert run.returncode == 1
        yield from records[600:]

    tt.preprocess(None, output, texts=disturbed(), workers=1, shard_mb=0.1)
    assert len(output.read_bytes().splitlines()) == len(records)
    assert sorted(news.parent.iterdir()) == [news, output]
