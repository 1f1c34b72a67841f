"""python -m training.lemmas DATA_FOLDER, and then python -m turk_tfidf.build"""

import sys
from pathlib import Path

from turk_tfidf.data import LEMMAS
from turk_tfidf.morphology.compiler.grammar import Grammar

from . import train

train(Path(sys.argv[1]), LEMMAS, Grammar.compile())
