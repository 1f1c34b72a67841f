"""Counts of terms, the weightings, and the IDF."""
