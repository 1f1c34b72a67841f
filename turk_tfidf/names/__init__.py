"""The people, places and organizations of an article.

    tokens → stretches → clues → tagger → bounds → linking

`tokens` gives each word its named fields, and `stretches` finds where names may be. By the `clues`
of each word there, `tagger` marks the mentions of names. `bounds` mends them, and `linking` joins
those of one thing. `finder` runs the steps.
"""

from .. import text as text  # first, as it checks that the compiled modules are fresh
from .finder import Entity, EntityFinder, entities

__all__ = ["Entity", "EntityFinder", "entities"]
