import json
import random
from pathlib import Path

import pytest

from turk_tfidf import InputError, read_documents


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


@pytest.fixture
def refusals_of_damage(save):
    """Reads damaged copies of a file, and counts the errors that name it. Any other one fails."""

    def count(name, whole):
        chance, refused = random.Random(name), 0
        for _ in range(40):
            data = bytearray(whole)
            at = chance.randrange(len(data))
            data[at : chance.choice([at + 3, None])] = chance.randbytes(3)
            try:
                list(read_documents(save(name, bytes(data))))
            except InputError as error:
                refused += name in str(error)
        return refused

    return count
