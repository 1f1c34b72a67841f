"""A collection of documents in memory: its tables, search, comparison and saved form."""

from .corpus import Corpus

__all__ = ["Corpus"]
