"""Rebuild everything that is learned in turk_tfidf/data: python -m training DATA_FOLDER"""

import subprocess
import sys

# Each step counts what the one before gives, and a process loads the tables only once.
for step in ("training.lemmas", "turk_tfidf.build", "training.background", "training.keywords"):
    subprocess.run([sys.executable, "-m", step, sys.argv[1]], check=True)
