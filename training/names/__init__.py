"""Rebuilds what `turk_tfidf/data/names` holds."""
