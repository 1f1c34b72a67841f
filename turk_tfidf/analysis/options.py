"""An analyzer's options, checked and with their files read."""

import json
from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict

from ..errors import InputError
from ..morphology import tags
from .wordlists import WordList, read_words


class Settings(TypedDict):
    stopwords: Literal["turkish"] | list[str] | None
    add_stopwords: list[str]
    remove_stopwords: list[str]
    lemmas: bool
    casefold: bool
    clean: bool
    pos: list[str] | None
    dictionary: list[str]
    protected: list[str]
    overrides: dict[str, str]
    # These stand here only if they are on, so that older settings stay equal to today's.
    negation: NotRequired[bool]
    numbers: NotRequired[bool]
    emoji: NotRequired[bool]


# As callers and saved files hold them.
PlainSettings = dict[str, Any]


def copied(settings: Settings) -> PlainSettings:
    copy: PlainSettings = json.loads(json.dumps(settings))
    return copy


def checked_stopwords(stopwords: WordList | None) -> Literal["turkish"] | list[str] | None:
    if isinstance(stopwords, str) and stopwords == "turkish":
        return "turkish"
    return None if stopwords is None else read_words(stopwords, "stopwords")


def checked_pos(names: Iterable[str]) -> list[str]:
    wanted = sorted({name.upper() for name in ([names] if isinstance(names, str) else names)})
    unknown = [name for name in wanted if name not in tags.POS_NAMES]
    if unknown or not wanted:
        problem = f"{unknown[0]!r} is no part of speech" if unknown else "the list is empty"
        raise InputError(f"pos: {problem}. Choose from {', '.join(tags.POS_NAMES[:-2])}.")
    return wanted
