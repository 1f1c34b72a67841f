"""Keywords of an article: candidate phrases, their features, and the ranking.

    masking → names → grammar → candidates → tag_list → features → model → selection → spelling

`finding` runs the steps up to the features, and `extractor` the rest, for one article at a time.
"""

from .. import text as text  # first, as it checks that the compiled modules are fresh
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
