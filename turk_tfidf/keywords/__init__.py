"""Keywords of an article: candidate phrases, their features, and the ranking."""

from .extractor import ExplainedKeyword, Keyword, KeywordExtractor, extract_keywords
from .model import KeywordModel

__all__ = ["ExplainedKeyword", "Keyword", "KeywordExtractor", "KeywordModel", "extract_keywords"]
