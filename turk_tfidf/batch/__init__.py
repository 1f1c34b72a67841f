"""Work on inputs of any size: shards, the processes that run them, and resuming."""

from .calls import Summary, count_frequencies, entities, keywords, preprocess, readings, scores

__all__ = [
    "Summary",
    "count_frequencies",
    "entities",
    "keywords",
    "preprocess",
    "readings",
    "scores",
]
