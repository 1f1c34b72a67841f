"""Rebuilds what `turk_tfidf/data/keywords` holds."""
