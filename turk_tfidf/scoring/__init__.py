"""Counts of terms, the weights made from them, search and comparison."""
