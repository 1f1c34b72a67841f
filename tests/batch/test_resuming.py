import os
import signal
from dataclasses import replace
from subprocess import PIPE

import psutil
import pytest

import turk_tfidf as tt
from turk_tfidf import batch
from turk_tfidf.batch.resuming import digest_of, fingerprint
from turk_tfidf.batch.tasks import Keywords, Terms
from turk_tfidf.keywords import KeywordExtractor
from turk_tfidf.keywords.model import KeywordModel

SMALL_SHARDS = ["--shard-mb", 0.001, "--workers", 2]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def unbroken(news, ending="jsonl", **options):
    path = news.with_name(f"unbroken.{ending}")
    tt.preprocess(news, path, workers=1, **options)
    data = path.read_bytes()
    path.unlink()
    return data


@pytest.fixture
def command(start, news):
    def launch(output, **options):
        words = ["-m", "turk_tfidf", "preprocess", news, "-o", output, *SMALL_SHARDS]
        return start(*words, stderr=PIPE, **options)

    return launch


def assert_resumes(command, news, output):
    assert not output.exists()
    assert b"Resuming" in command(output).communicate()[1]
    assert output.read_bytes() == unbroken(news, output.suffix[1:])
    assert names(news.parent) == [news.name, output.name]


def test_after_the_run_is_killed(command, news, wait_for_shards):
    output = news.with_name("out.csv")
    process = command(output)
    wait_for_shards(output, process)
    process.kill()
    process.communicate(timeout=60)  # returns when the workers, which share stderr, have ended too
    assert_resumes(command, news, output)


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
def test_after_ctrl_c(command, news, wait_for_shards):
    output = news.with_name("out.jsonl")
    # A test run in the background inherits an ignored SIGINT.
    process = command(
        output, process_group=0, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    wait_for_shards(output, process)
    os.killpg(process.pid, signal.SIGINT)
    (message,) = process.communicate()[1].splitlines()
    assert b"again to resume" in message
    assert process.returncode == 130
    assert_resumes(command, news, output)


def test_after_the_disk_fills(command, news):
    resource = pytest.importorskip("resource")
    output, limit = news.with_name("out.jsonl"), (100_000, 100_000)
    process = command(output, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    (message,) = process.communicate()[1].splitlines()
    assert b"Make room" in message
    assert_resumes(command, news, output)


def test_a_killed_worker_is_replaced(command, news, wait_for_shards):
    output = news.with_name("out.jsonl")
    process = command(output)
    wait_for_shards(output, process)
    psutil.Process(process.pid).children(recursive=True)[-1].kill()
    assert (process.communicate()[1], process.returncode) == (b"", 0)
    assert output.read_bytes() == unbroken(news)


class Watch:
    """Counts the shards that are analysed in this process, and can stop a run at the fifth."""

    def __init__(self, monkeypatch, source, output):
        self.source, self.output, self.shards, self.at_fifth = source, output, 0, None
        results = Terms.results

        def counted(*arguments):
            self.shards += 1
            if self.shards == 5 and self.at_fifth:
                self.at_fifth()
            return results(*arguments)

        monkeypatch.setattr(Terms, "results", counted)

    def run(self, at_fifth=None, **options):
        self.shards, self.at_fifth = 0, at_fifth
        tt.preprocess(self.source, self.output, workers=1, shard_mb=0.1, **options)
        return self.shards

    def interrupt(self, **options):
        def ctrl_c():
            raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            self.run(ctrl_c, **options)


@pytest.fixture
def watch(monkeypatch, news):
    return Watch(monkeypatch, news, news.with_name("out.jsonl"))


def test_only_whole_shards_are_not_done_again(watch, news):
    total, expected = watch.run(), watch.output.read_bytes()
    watch.interrupt()
    assert watch.output.read_bytes() == expected  # the older file stays until the new one is whole
    part = next(news.parent.rglob("*.part"))
    part.write_bytes(part.read_bytes()[:-10])
    assert watch.run() == total - 3
    assert watch.output.read_bytes() == expected


def test_rejects_of_finished_shards_are_kept(watch, news):
    news.write_bytes(b'{"text": "kitap"}\nbozuk\n' + news.read_bytes())
    rejects = news.with_name("rejects.jsonl")
    watch.interrupt(rejects=rejects)
    watch.run(rejects=rejects)
    assert rejects.read_bytes().count(b"bozuk") == 1


@pytest.mark.parametrize(
    "options",
    [{"analyzer": tt.Analyzer(lemmas=False)}, {"keep_text": True}, {"title_column": "label"}],
)
def test_other_options_start_afresh(watch, news, options):
    watch.interrupt()
    watch.run(**options)
    assert watch.output.read_bytes() == unbroken(news, **options)
    assert names(news.parent) == [news.name, "out.jsonl"]


def test_changed_input_starts_afresh(watch, news):
    watch.interrupt()
    news.write_bytes(news.read_bytes().replace(b"fabrika", b"kelebek"))
    watch.run()
    assert watch.output.read_bytes() == unbroken(news)


def test_standard_input_is_never_resumed(watch, news, monkeypatch):
    watch.source = "-"
    with news.open(encoding="utf-8") as file:
        monkeypatch.setattr("sys.stdin", file)
        watch.interrupt()
    assert names(news.parent) == [news.name]


def test_input_that_changes_during_the_run_gives_no_output(watch, news):
    with pytest.raises(tt.InputError, match="changed during the run"):
        watch.run(lambda: news.write_bytes(news.read_bytes() + b'{"text": "yeni"}\n'))
    assert names(news.parent) == [news.name]


def test_a_run_stopped_in_its_second_pass_repeats_neither_pass(news, monkeypatch):
    output, options = news.with_name("out.jsonl"), {"idf": "input", "workers": 1, "shard_mb": 0.2}
    batch.keywords(news, output, **options)
    expected, results, done = output.read_bytes(), Keywords.results, []

    def stop_once(task, documents, shape):
        done.append(documents[0].id)
        if len(done) == 3:
            raise KeyboardInterrupt
        return results(task, documents, shape)

    monkeypatch.setattr(Keywords, "results", stop_once)
    with pytest.raises(KeyboardInterrupt):
        batch.keywords(news, output, **options)
    monkeypatch.delattr("turk_tfidf.batch.weights.CountFrequencies.encode")
    batch.keywords(news, output, **options)
    assert len(done) == len(set(done)) + 1
    assert output.read_bytes() == expected


def test_every_keyword_option_decides_whether_a_run_resumes():
    model = KeywordModel.of(None)
    options = [
        {},
        {"top": 3},
        {"exclude": ["faiz"]},
        {"tags": ["TCMB = Merkez Bankası"]},
        {"model": model},
        {"model": replace(model, output=-model.output)},
        {"idf": batch.count_frequencies(texts=["kitap"])},
        {"idf": batch.count_frequencies(texts=["kalem"])},
        {"analyzer": tt.Analyzer(add_stopwords=["faiz"])},
    ]
    keys = {fingerprint(Keywords(KeywordExtractor(**given))) for given in options * 2}
    assert len(keys) == len(options)


def test_a_checkout_and_a_wheel_for_any_platform_are_one_release(tmp_path):
    def digest(*added):
        for name in added:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(name, encoding="utf-8")
        return digest_of(tmp_path)

    bare = digest("text/casing.py", "data/background.df")
    shipped = ["corpora/news/a.txt", "stopwords/a.txt", "data/compiled/a", "data/.DS_Store"]
    built = ["text/casing.cpython-311.so", "text/casing.pyd", "text/casing.c", "data/a.pyd"]
    assert digest(*shipped, *built, "data/__pycache__/a.pyc") == bare
    assert len({bare, digest("text/new.py"), digest("data/keywords/new.toml")}) == 3
