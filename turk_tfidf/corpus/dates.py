"""From a column of dates, as people write them, to the periods that documents are compared by."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, Literal, get_args

from ..errors import InputError, check_choice
from ..text.casing import casefold, without_turkish_letters

Period = Literal["day", "week", "month", "quarter", "year"]

_MONTHS = [
    *("oca", "sub", "mar", "nis", "may", "haz", "tem", "agu", "eyl", "eki", "kas", "ara"),
    *("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
]
# Excel counts days, and shows the count when a cell loses its format. These are 1954 to 2064.
_EXCEL_DAY, _EXCEL_START = re.compile(r"([2-5]\d{4})([.,]\d+)?"), date(1899, 12, 30)
_YEAR_FIRST = re.compile(r"(\d{4})[-./](\d\d?)(?:[-./](\d\d?))?(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d{4})(?!\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-./](\d{4})")
_DAY, _MONTH, _YEAR = (
    r"(?P<day>\d\d?)",
    rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*",
    r"(?P<year>\d{4})",
)
_NAMED_MONTHS = [
    re.compile(r"\b" + r"[ .,/-]+".join(parts) + r"\b")
    for parts in [(_DAY, _MONTH, _YEAR), (_MONTH, _DAY, _YEAR), (_MONTH, _YEAR), (_YEAR, _MONTH)]
]
# 20240331, and the same with the hour, the minute and the second.
_RUN_TOGETHER = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:[0-5]\d){0,3}(?:\.0)?")
# Seconds since 1970, or their thousandths, as pandas writes JSON, or finer parts.
_TICKS, _EPOCH = re.compile(r"(-?\d{1,19})(?:\.\d+)?"), date(1970, 1, 1)
_SECONDS_TO_1973, _SECONDS_TO_2100, _SECONDS_A_DAY = 10**8, 4_102_444_800, 86_400


def periods(values: Sequence[Any], period: Period, date_format: str | None) -> list[str | None]:
    """Names such as 2024-03 or 2024-Q1, which sort by time. An empty value has no period."""
    check_choice("period", period, get_args(Period))
    distinct = [v for v in dict.fromkeys(values) if v is not None and str(v).strip()]
    orders, ticks = _possible_orders(distinct), _ticks_a_second(distinct)
    names = {}
    for value in distinct:
        try:
            names[value] = _name(_date(value, period, date_format, orders, ticks), period)
        except InputError:
            raise
        except (OverflowError, ValueError):
            raise InputError(
                f"{value!r} (document {values.index(value) + 1}) is not a date that can be read. "
                "Write it as 2024-03-31 or 31.03.2024, or give a date format such as %d/%m/%y."
            ) from None
    return [names.get(value) for value in values]


def _possible_orders(values: list[Any]) -> set[str]:
    """Whether the column's 01/02/2024 dates can start with the day, with the month, or either."""
    orders = {"day", "month"}
    for value in values:
        if found := _YEAR_LAST.match(str(value).strip()):
            # Only Turkish order is written with dots.
            if found[2] == "." or int(found[1]) > 12:
                return {"day"}
            if int(found[3]) > 12:
                orders = {"month"}
    return orders


def _ticks_a_second(values: list[Any]) -> int | None:
    """If the column counts time from 1970, its unit: the coarsest that keeps it before 2100."""
    texts = (str(value).strip() for value in values)
    counts = (_TICKS.fullmatch(text) for text in texts if not _RUN_TOGETHER.fullmatch(text))
    most = max((abs(int(found[1])) for found in counts if found), default=0)
    if most < _SECONDS_TO_1973:
        return None
    return next((unit for unit in (1, 10**3, 10**6, 10**9) if most < unit * _SECONDS_TO_2100), None)


def _date(
    value: Any, period: Period, date_format: str | None, orders: set[str], ticks: int | None
) -> date:
    if isinstance(value, date):
        return value
    text = str(value).strip()
    if date_format:
        return datetime.strptime(text, date_format)
    if ticks and (found := _TICKS.fullmatch(text)):
        return _EPOCH + timedelta(int(found[1]) // (ticks * _SECONDS_A_DAY))
    if found := _RUN_TOGETHER.fullmatch(text):
        return date(*map(int, found.groups()))
    if period == "year" and re.fullmatch(r"\d{4}(\.0)?", text):
        return date(int(text[:4]), 1, 1)
    if found := _YEAR_FIRST.match(text):
        return _day_or_month(text, int(found[1]), int(found[2]), found[3], period)
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return _day_or_month(text, int(found[2]), int(found[1]), None, period)
    if found := _YEAR_LAST.match(text):
        day, month = int(found[1]), int(found[3])
        if len(orders) == 2 and day != month and period != "year":
            raise InputError(
                f"{value!r} may start with the day or the month, and no other date in the column "
                f"shows which. Give a date format, such as %d{found[2]}%m{found[2]}%Y."
            )
        return date(int(found[4]), *((month, day) if "day" in orders else (day, month)))
    words = without_turkish_letters(casefold(text))
    for pattern in _NAMED_MONTHS:
        if found := pattern.search(words):
            year, month = int(found["year"]), _MONTHS.index(found["month"]) % 12 + 1
            return _day_or_month(text, year, month, found.groupdict().get("day"), period)
    if found := _EXCEL_DAY.fullmatch(text):
        return _EXCEL_START + timedelta(int(found[1]))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # News feeds date their items as e-mail does.
    return parsedate_to_datetime(text)


def _day_or_month(text: str, year: int, month: int, day: str | None, period: Period) -> date:
    if day is None and period in ("day", "week"):
        raise InputError(f"{text!r} names no day. Choose a longer period, such as month.")
    return date(year, month, int(day or 1))


def _name(day: date, period: Period) -> str:
    if period == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    if period == "quarter":
        return f"{day.year}-Q{(day.month + 2) // 3}"
    return day.isoformat()[: {"day": 10, "month": 7, "year": 4}[period]]
