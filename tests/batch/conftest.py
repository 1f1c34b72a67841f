import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import turk_tfidf as tt

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(tt.__file__).parent.parent)}


@pytest.fixture(scope="session")
def records():
    articles = list(tt.read_documents(ROOT / "corpora" / "news"))
    return [
        {"id": f"{number:04}", "label": article.label, "text": article.text}
        for number, article in enumerate(articles * 20)
    ]


@pytest.fixture
def news(tmp_path, records):
    """720 articles: as many shards, if each is made small."""
    path = tmp_path / "news.jsonl"
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    path.write_text("".join(lines), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def start():
    """Starts Python with these arguments. Whatever still runs at the end is killed."""
    started = []

    def python(*words, **options):
        command = [sys.executable, *map(str, words)]
        started.append(subprocess.Popen(command, env=ENVIRONMENT, **options))
        return started[-1]

    yield python
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def wait_for_shards():
    def wait(output, process, count=5):
        folder = output.with_name(output.name + ".partial")
        while len(list(folder.glob("*/*.part"))) < count:
            assert process.poll() is None, "the run ended before it could be disturbed"
            time.sleep(0.002)

    return wait
