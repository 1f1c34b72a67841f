"""Pickles of 0.1.0 name this function here, so it must stay for them to open."""

from .analysis.analyzer import _from_settings

__all__ = ["_from_settings"]
