"""Where the package's data lies, and which sources its built parts must come from.

The build names its results after a digest of their sources. So a table or a compiled module that
has fallen behind a changed rule is refused, and never gives the terms of the old rule.
"""

import hashlib
import warnings
from collections.abc import Iterable
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
LEMMAS = PACKAGE / "data" / "lemmas"
BUILT = PACKAGE / "data" / "compiled"

# The modules that run for each word. Cython compiles them; they also run as they are.
COMPILED_MODULES = (
    "analysis/cache",
    "analysis/pipeline",
    "analysis/results",
    "corpus/search/scanning",
    "keywords/candidates",
    "keywords/features",
    "keywords/grammar",
    "keywords/selection",
    "morphology/automaton",
    "morphology/biases",
    "morphology/careless",
    "morphology/choice",
    "morphology/common",
    "morphology/diacritics",
    "morphology/guessing",
    "morphology/hashing",
    "morphology/lexicon",
    "morphology/reading",
    "morphology/rules",
    "morphology/slips",
    "morphology/word",
    "names/bounds",
    "names/clues",
    "names/linking",
    "names/stretches",
    "names/tagger",
    "names/tokens",
    "text/splitting",
)
# These stay Python, but their constants and rows are compiled into the modules above.
DECLARED_MODULES = ("morphology/layout", "morphology/tags", "text/kinds")

_CACHE = ("analysis/cache.py", "analysis/nonwords.py")
_REBUILD = (
    "In a checkout, run `python -m turk_tfidf.build` or `pip install -e .`; else install again."
)


def shipped_folder(name: str) -> Path:
    """A wheel holds these folders inside the package, and a checkout beside it."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths, key=lambda path: path.parts[-2:]):
        content = path.read_bytes()
        # Git on Windows may have changed the line ends.
        digest.update(content if path.suffix == ".xz" else content.replace(b"\r", b""))
    return digest.hexdigest()[:12]


def _table_sources() -> list[Path]:
    code = ("text/*.py", "morphology/*.py", "morphology/compiler/*.py", *_CACHE)
    data = [path for path in LEMMAS.iterdir() if path.suffix in (".xz", ".dict", ".txt")]
    return [*data, *(path for pattern in code for path in PACKAGE.glob(pattern))]


def table_path(name: str) -> Path:
    """Where the build puts a table that it makes from today's sources."""
    return BUILT / f"{name}-{_tables_digest()}.bin"


@cache
def _tables_digest() -> str:
    return _digest(_table_sources())


def built_table(name: str) -> Path:
    path = table_path(name)
    if not path.exists():
        is_stale = any(BUILT.glob(f"{name}-*.bin"))
        cause = (
            "were built from other sources than those beside them" if is_stale else "are missing"
        )
        raise RuntimeError(f"The tables in {BUILT} {cause}. {_REBUILD}")
    return path


def stamp_path(extension: str) -> Path:
    """An empty file which says that the modules with this ending come from today's sources."""
    sources = [PACKAGE / f"{name}.py" for name in (*COMPILED_MODULES, *DECLARED_MODULES)]
    sources.append(PACKAGE / "build" / "declarations.py")
    return BUILT / f"modules-{_digest(sources)}{extension}.stamp"


def check_compiled_modules() -> None:
    extension = EXTENSION_SUFFIXES[0]
    if not any((PACKAGE / f"{name}{extension}").exists() for name in COMPILED_MODULES):
        warnings.warn(
            "turk_tfidf is running uncompiled: the same results, but some fifty times slower. "
            "Install a C compiler and Python's headers (on Debian, build-essential and "
            "python3-dev; on Windows, Microsoft's C++ Build Tools), and then this package again.",
            RuntimeWarning,
            stacklevel=2,
        )
    elif not stamp_path(extension).exists():
        raise ImportError(
            f"The compiled modules in {PACKAGE} were built from other sources than those beside "
            f"them. {_REBUILD}"
        )


@cache
def model_version() -> str:
    """A digest of all that decides a text's terms: rules, dictionaries, weights and stopwords."""
    rules = PACKAGE.glob("analysis/*.py")
    return _digest({*_table_sources(), *rules, *shipped_folder("stopwords").glob("*.txt")})
