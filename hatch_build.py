"""Derives the run-time tables from zeyrek while the package is built; git does not hold them."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTables(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run([sys.executable, "-m", "turk_tfidf.build"], cwd=self.root, check=True)
        # An editable install reads the checkout, so that edits to these folders show at once.
        if version != "editable":
            for folder in ("stopwords", "corpora"):
                build_data["force_include"][folder] = f"turk_tfidf/{folder}"
