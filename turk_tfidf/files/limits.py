"""How much a file may unpack to."""

from .documents import MEGABYTE
from .failures import RecordError

# Text packs to a third or a tenth of its size, so only a file made to explode passes both of these.
FREELY_UNPACKED_BYTES = 256 * MEGABYTE
MAX_UNPACKING_RATIO = 200
# For what cannot be read a part at a time: a workbook, a PDF, a Word file.
MAX_WHOLE_MB = 1024
# For the same in JSON or XML, where each value costs several times its text.
MAX_TREE_MB = 200


def allowed(packed: int) -> int:
    return max(FREELY_UNPACKED_BYTES, packed * MAX_UNPACKING_RATIO)


def check_tree(packed: int, unpacked: int) -> None:
    """JSON and XML may take thirty times their size in memory, so less of them is let through."""
    if unpacked > packed * MAX_UNPACKING_RATIO:
        check_unpacking(packed, unpacked * 30)


def check_unpacking(packed: int, unpacked: int, way_out: str = "unpack it first") -> None:
    if unpacked > allowed(packed):
        raise RecordError(
            f"unpacks to over {MAX_UNPACKING_RATIO} times its size, which is past the limit. "
            f"If you trust the file, {way_out}."
        )
