"""The command as a process of its own, in unfriendly places."""

import json
import os
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

import turk_tfidf

COMMAND = [sys.executable, "-m", "turk_tfidf"]
PLAIN = {**os.environ, "PYTHONPATH": str(Path(turk_tfidf.__file__).parent.parent)}
C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
IN_WORKERS = ["--workers", "2", "--shard-mb", "0.005"]


def output(*words, env=(), **options):
    done = subprocess.run([*COMMAND, *words], env=PLAIN | dict(env), capture_output=True, **options)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


@pytest.mark.parametrize("env", [C_LOCALE, {"PYTHONIOENCODING": "cp1252"}])
def test_the_locale_changes_nothing(tmp_path, env):
    (tmp_path / "sağlık").mkdir()
    (tmp_path / "sağlık" / "aşı.txt").write_text("Işık çocukları", encoding="utf-8")
    record = json.loads(output("preprocess", tmp_path, "--add-stopwords", "çocuk", env=env))
    assert record == {"id": "sağlık/aşı.txt", "label": "sağlık", "terms": ["ışık"]}


def test_no_home_hash_seed_or_default_encoding_matters(run, corpora, tmp_path):
    home = tmp_path / "home"
    home.mkdir(mode=0o500)
    env = {"HOME": str(home), "USERPROFILE": str(home), "PYTHONHASHSEED": "7"}
    env |= {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}
    words = ["keywords", corpora / "news", "--format", "jsonl"]
    assert output(*words, *IN_WORKERS, env=env, cwd=home).decode() == run(*words).out
    assert not list(home.iterdir())


def test_two_passes_over_a_pipe(run, corpora):
    path = corpora / "sadi.jsonl"
    piped = output("score", "--top", "1", "--format", "jsonl", *IN_WORKERS, input=path.read_bytes())
    assert piped.decode() == run("score", path, "--top", 1, "--format", "jsonl").out


@pytest.mark.parametrize("options", [[], IN_WORKERS])
def test_a_closed_pipe_ends_the_run_quietly(corpora, options):
    words = [*COMMAND, "analyze", corpora / "news", "--format", "jsonl", *options]
    with subprocess.Popen(words, env=PLAIN, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("format", ["xlsx", "parquet", "csv"])
def test_any_format_goes_through_a_pipe(corpora, tmp_path, format):
    path = tmp_path / f"a.{format}"
    path.write_bytes(output("preprocess", corpora / "sadi.jsonl", "--format", format))
    assert len(list(turk_tfidf.read_documents(path, text_column="terms"))) == 100


def test_a_run_does_not_read_its_own_output(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"kitap")
    with (tmp_path / "out.txt").open("wb") as file:
        done = subprocess.run([*COMMAND, "keywords", tmp_path], env=PLAIN, stdout=file, stderr=PIPE)
    assert b"Write somewhere else" in done.stderr


def test_preprocess_loads_no_large_library(corpora):
    words = [sys.executable, "-X", "importtime", *COMMAND[1:], "preprocess", corpora / "sadi.jsonl"]
    report = subprocess.run(words, env=PLAIN, capture_output=True, check=True).stderr.decode()
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"pandas", "pyarrow", "scipy", "sklearn", "distributed", "zeyrek", "tqdm"}
