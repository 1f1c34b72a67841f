"""One word to its readings, and the choice among them in context. Start at rules.py."""

from .. import text  # noqa: F401 - it checks the compiled modules before any of them is loaded
