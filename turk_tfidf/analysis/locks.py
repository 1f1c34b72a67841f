"""Locks that a forked process does not inherit, as the thread that held one is not there."""

import os
from threading import RLock
from weakref import WeakSet


class ForkSafe:
    """Use as `with self.lock:`."""

    def __init__(self) -> None:
        self.lock = RLock()
        _EVERY.add(self)


_EVERY: WeakSet[ForkSafe] = WeakSet()


def _renew() -> None:
    for holder in _EVERY:
        holder.lock = RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew)
