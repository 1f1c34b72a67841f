"""Readers and writers of users' files."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .documents import Document as Document
    from .reading import read_documents as read_documents

# Loaded on first use: the analyzer imports this package only to read a word list.
_HOMES = {"Document": "documents", "read_documents": "reading"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
