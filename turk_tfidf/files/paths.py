"""Where things are: the folders that the package ships, and paths as users write them."""

import os
from pathlib import Path

from ..data import shipped_folder


def sample_news() -> Path:
    """A folder of 36 invented news articles in six categories, to try things on."""
    return shipped_folder("corpora") / "news"


def user_path(path: str | os.PathLike[str]) -> Path:
    """With ~ as the home folder, which Windows shells and Python leave to the program."""
    # Path.expanduser raises on a name such as ~taslak.csv, and Windows takes that for a user's.
    path = Path(path)
    return path.expanduser() if path.parts[:1] == ("~",) else path
