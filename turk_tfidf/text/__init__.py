"""Letters and tokens: everything about Turkish text that needs no dictionary."""

from .casing import casefold

__all__ = ["casefold", "with_title"]


def with_title(text: str, title: str | None) -> str:
    """A title counts as the first line of its document."""
    return f"{title}\n{text}" if title else text
