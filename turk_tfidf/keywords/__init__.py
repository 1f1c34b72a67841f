"""Keywords of an article: candidate phrases, their features, and the ranking.

    masking → words → names, grammar → candidates → statistics, features → model → selection
    → spelling

`finding` runs the steps up to the candidates, and `extractor` the rest. Each works on arrays for
all tokens of a batch; strings are made for the winners alone.
"""

from .extractor import ExplainedKeyword, Keyword, KeywordExtractor, extract_keywords
from .fitting import Fit, fit_keyword_model
from .model import KeywordModel

__all__ = [
    "ExplainedKeyword",
    "Fit",
    "Keyword",
    "KeywordExtractor",
    "KeywordModel",
    "extract_keywords",
    "fit_keyword_model",
]
