"""What was built must come from the sources beside it, and the model's version follows them."""

import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

import turk_tfidf as tt
from turk_tfidf.data import model_version, shipped_folder, stamp_path


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(Path(tt.__file__).parent, tmp_path / "turk_tfidf")
    if not (tmp_path / "turk_tfidf" / "stopwords").exists():
        shutil.copytree(shipped_folder("stopwords"), tmp_path / "turk_tfidf" / "stopwords")
    return tmp_path / "turk_tfidf"


def run(package, script):
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=package.parent, capture_output=True, text=True, input="")


def change(path):
    with path.open("a", encoding="utf-8") as file:
        file.write("# changed\n")


@pytest.mark.parametrize(
    ("source", "refused"),
    [
        ("morphology/rules.py", "compiled modules"),
        ("morphology/tags.py", "compiled modules"),
        ("morphology/compiler/graph.py", "tables"),
        ("text/cleaning.py", "tables"),
        ("data/lemmas/vocabulary.dict", "tables"),
    ],
)
def test_what_has_fallen_behind_is_refused(source, refused, copy):
    if refused != "tables" and not stamp_path(EXTENSION_SUFFIXES[0]).exists():
        pytest.skip("nothing is compiled here")
    change(copy / source)
    message = run(copy, "import turk_tfidf as tt; tt.terms('kitap')").stderr.splitlines()[-1]
    assert f"The {refused} in" in message
    assert "built from other sources" in message
    assert "pip install -e ." in message


def test_the_model_version_follows_all_that_decides_terms(copy):
    script = "from turk_tfidf.data import model_version; print(model_version())"
    versions = [run(copy, script).stdout.strip()]
    assert versions == [model_version()]
    for source in (
        "morphology/rules.py",
        "text/splitting.py",
        "analysis/stopwords.py",
        "data/lemmas/renamed.txt",
        "stopwords/verbs.txt",
    ):
        change(copy / source)
        versions.append(run(copy, script).stdout.strip())
    assert len(set(versions)) == len(versions)
