"""Turkish lemmas, TF-IDF and keywords."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.analyzer import Analyzer as Analyzer
    from .analysis.analyzer import lemmatize as lemmatize
    from .analysis.analyzer import sentences as sentences
    from .analysis.analyzer import terms as terms
    from .analysis.analyzer import tokens as tokens
    from .analysis.token import Token as Token
    from .batch import preprocess as preprocess
    from .corpus import Corpus as Corpus
    from .errors import InputError as InputError
    from .files import read_documents as read_documents
    from .files.paths import sample_news as sample_news
    from .integrations.vectorizer import TurkishVectorizer as TurkishVectorizer
    from .keywords import Keyword as Keyword
    from .keywords import KeywordExtractor as KeywordExtractor
    from .keywords import KeywordModel as KeywordModel
    from .keywords import extract_keywords as extract_keywords
    from .keywords import fit_keyword_model as fit_keyword_model
    from .names import Entity as Entity
    from .names import EntityFinder as EntityFinder
    from .names import entities as entities
    from .report.pictures import bar_chart as bar_chart
    from .report.pictures import line_chart as line_chart
    from .report.pictures import word_cloud as word_cloud
    from .scoring.frequencies import DocumentFrequencies as DocumentFrequencies
    from .scoring.weighting import Weighting as Weighting
    from .text import casefold as casefold
    from .text.sentences import Sentence as Sentence

__version__ = "0.1.0"

# Each name loads on first use, so that one call to `terms` does not wait for SciPy or pandas.
_HOMES = {
    "Analyzer": "analysis.analyzer",
    "Token": "analysis.token",
    "lemmatize": "analysis.analyzer",
    "terms": "analysis.analyzer",
    "tokens": "analysis.analyzer",
    "sentences": "analysis.analyzer",
    "Sentence": "text.sentences",
    "casefold": "text",
    "InputError": "errors",
    "sample_news": "files.paths",
    "Keyword": "keywords",
    "KeywordExtractor": "keywords",
    "KeywordModel": "keywords",
    "extract_keywords": "keywords",
    "fit_keyword_model": "keywords",
    "Entity": "names",
    "EntityFinder": "names",
    "entities": "names",
    "preprocess": "batch",
    "read_documents": "files",
    "Corpus": "corpus",
    "TurkishVectorizer": "integrations.vectorizer",
    "bar_chart": "report.pictures",
    "line_chart": "report.pictures",
    "word_cloud": "report.pictures",
    "DocumentFrequencies": "scoring.frequencies",
    "Weighting": "scoring.weighting",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
    return value


def __dir__() -> list[str]:
    return __all__
