"""Letters and tokens: everything about Turkish text that needs no dictionary."""

from ..data import check_compiled_modules
from .casing import casefold

__all__ = ["casefold", "with_title"]

# Here, as every compiled module is in this package or in one that imports it.
check_compiled_modules()


def with_title(text: str, title: str | None) -> str:
    """A title counts as the first line of its document."""
    return f"{title}\n{text}" if title else text
