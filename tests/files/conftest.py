import json
from pathlib import Path

import pytest

from turk_tfidf import read_documents


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def faults():
    """Small files that were once misread, each standing for a kind."""
    return Path(__file__).parent / "faults"


@pytest.fixture
def sifted(tmp_path):
    """A file's documents, and the bad records that were set aside."""

    def read(path, **options):
        rejects = tmp_path / "rejects.out"
        documents = list(read_documents(path, rejects=rejects, **options))
        return documents, [json.loads(line) for line in rejects.read_bytes().splitlines()]

    return read
