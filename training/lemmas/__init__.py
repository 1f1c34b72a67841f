"""Rebuilds turk_tfidf/data/lemmas: word frequencies first, then the choice in context."""
