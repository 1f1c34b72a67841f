"""Rebuild everything that is learned in turk_tfidf/data: python -m training DATA_FOLDER"""

import subprocess
import sys

# Each step counts what the one before gives, and a process loads the tables only once.
STEPS = (
    "training.lemmas", "turk_tfidf.build", "training.background", "training.names",
    "training.keywords",
)  # fmt: skip
for step in STEPS:
    subprocess.run([sys.executable, "-m", step, sys.argv[1]], check=True)
