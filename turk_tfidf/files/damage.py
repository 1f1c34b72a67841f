"""Texts that lost their Turkish letters before they came here. No encoding brings those back."""

import logging
from collections.abc import Iterable

from .documents import Document, Item

# A stray one or two are usual in text from the web.
_LOST_LETTERS = 5

log = logging.getLogger("turk_tfidf")


def damaged_ids(items: Iterable[Item]) -> list[str]:
    return [
        str(item.id)
        for item in items
        if isinstance(item, Document)
        and "\ufffd" in item.text  # many times faster than counting
        and item.text.count("\ufffd") >= _LOST_LETTERS
    ]


class Damage:
    """Counts such documents, for one notice at the end."""

    def __init__(self) -> None:
        self._count, self._first = 0, ""

    def add(self, ids: list[str]) -> None:
        if ids and not self._count:
            self._first = ids[0]
        self._count += len(ids)

    def report(self) -> None:
        if self._count:
            log.warning(
                f'{self._count:,} document(s), such as "{self._first}", have \ufffd in place of '
                "letters, so their words are broken. An earlier program read them in the wrong "
                "encoding: use the originals if you have them."
            )
