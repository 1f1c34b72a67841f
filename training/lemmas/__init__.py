"""Rebuilds turk_tfidf/data/lemmas: word and suffix frequencies first, then the choice in context."""
