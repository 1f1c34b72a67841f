"""Keywords of an article: candidate phrases, their features, and the ranking."""

from .extractor import Keyword, KeywordExtractor, extract_keywords

__all__ = ["Keyword", "KeywordExtractor", "extract_keywords"]
