"""The error that users can mend themselves, and the checks of options that raise it."""

from numbers import Integral
from typing import Any


class InputError(ValueError):
    """Bad input or options. The message names the place, the cause and the way out."""


def check_positive(option: str, value: Any) -> None:
    if not isinstance(value, Integral) or value < 1:
        raise InputError(f"{option}={value!r}: give a whole number, 1 or more.")


def check_choice(option: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InputError(f"{option}={value!r} is not known. Choose one of {listed}.")


def check_top(top: int | None) -> int | None:
    """None stands for all."""
    if top is not None:
        check_positive("top", top)
    return top
