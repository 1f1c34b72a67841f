from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def articles():
    """The sample news, each with its headline as its first line."""
    paths = sorted((Path(__file__).parents[2] / "corpora" / "news").rglob("*.txt"))
    return [path.read_text(encoding="utf-8") for path in paths]
