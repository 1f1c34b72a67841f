import sys
from pathlib import Path

from . import main

main(Path(sys.argv[1]))
