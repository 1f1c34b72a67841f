"""The people, places and organizations of an article.

    tokens → tagger → bounds → linking

`tokens` gives each word its named fields, `tagger` marks the mentions of names, `bounds` mends
them, and `linking` joins those of one thing. `finder` runs the steps.
"""

from .. import text as text  # first, as it checks that the compiled modules are fresh
from .finder import Entity, EntityFinder, entities

__all__ = ["Entity", "EntityFinder", "entities"]
