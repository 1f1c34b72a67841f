"""`import turk_tfidf.pandas` gives every Series a `.turkish` accessor."""

from pandas.api.extensions import register_series_accessor

from .integrations.accessor import TurkishAccessor

register_series_accessor("turkish")(TurkishAccessor)
