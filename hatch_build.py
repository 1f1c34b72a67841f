"""Compiles the per-word modules and derives the tables while the package is built.

With TURK_TFIDF_WINDOWS_PYTHON set to the folder of a Windows Python, the wheel is for Windows.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
WINDOWS_PYTHON = os.environ.get("TURK_TFIDF_WINDOWS_PYTHON")

sys.path.insert(0, str(ROOT))
from turk_tfidf import data  # noqa: E402
from turk_tfidf.build import modules  # noqa: E402


class Build(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return ["ziglang>=0.13"] if WINDOWS_PYTHON or modules.needs_zig() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run([sys.executable, "-m", "turk_tfidf.build"], cwd=ROOT, check=True)
        # An editable install reads the checkout.
        if version == "editable":
            return
        built = [data.table_path("lexicon"), data.table_path("words")]
        places = {ROOT / name: Path("turk_tfidf", name) for name in ("stopwords", "corpora")}
        if WINDOWS_PYTHON:
            places |= modules.cross_compile(Path(WINDOWS_PYTHON))
            python = f"cp{sys.version_info.major}{sys.version_info.minor}"
            build_data.update(pure_python=False, tag=f"{python}-{python}-win_amd64")
        elif (stamp := data.stamp_path(modules.NATIVE)).exists():
            built += [stamp, *(data.PACKAGE / f"{m}{modules.NATIVE}" for m in modules.MODULES)]
            build_data.update(pure_python=False, infer_tag=True)
        places |= {path: path.relative_to(ROOT) for path in built}
        build_data["force_include"] |= {str(a): b.as_posix() for a, b in places.items()}
