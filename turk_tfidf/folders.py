"""Folders that a wheel holds inside the package, and a checkout beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def shipped_folder(name: str) -> Path:
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def sample_news() -> Path:
    """A folder of 36 invented news articles in six categories, to try things on."""
    return shipped_folder("corpora") / "news"
