"""Build whatever has fallen behind its sources: python -m turk_tfidf.build"""

import subprocess
import sys

from ..data import PACKAGE
from .modules import compile_in_place

compile_in_place()
# In a new process, which imports the modules as they are now.
command = [sys.executable, "-m", "turk_tfidf.build.tables"]
sys.exit(subprocess.run(command, cwd=PACKAGE.parent).returncode)
