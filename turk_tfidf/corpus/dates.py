"""From a column of dates, as people write them, to the periods that documents are compared by."""

import re
from calendar import monthrange
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, Literal, get_args

from ..errors import InputError, check_choice
from ..text.casing import casefold, without_turkish_letters

Period = Literal["day", "week", "month", "quarter", "year"]

_LEAST_DAYS = {"day": 1, "week": 7, "month": 28, "quarter": 90, "year": 365}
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
    days = dates_of(values, period, date_format)
    names = {day: period_name(day, period) for day in set(days) if day}
    return [names[day] if day else None for day in days]


def periods_between(first: date, last: date, period: Period, most: int) -> list[str]:
    """Every one, both ends included."""
    step = _LEAST_DAYS[period]
    if (last - first).days > most * step:
        raise InputError(
            f"From {first} to {last} there are over {most:,} {period}s. Choose a longer period, or "
            "leave out mistyped dates with since and until."
        )
    days = map(date.fromordinal, range(first.toordinal(), last.toordinal(), step))
    return list(dict.fromkeys(period_name(day, period) for day in [*days, last]))


def bounds_of(value: Any, date_format: str | None) -> tuple[date, date]:
    """The first and the last day of a year, a month or a day."""
    text = str(value).strip()
    if re.fullmatch(r"[1-9]\d{3}", text):
        return date(int(text), 1, 1), date(int(text), 12, 31)
    readings: list[tuple[Period, str | None]] = [
        ("day", date_format),
        ("day", None),
        ("month", None),
    ]
    for period, written_as in readings:
        with suppress(InputError):
            if day := dates_of([value], period, written_as)[0]:
                if period == "day":
                    return day, day
                # It names no day, unless it failed above as one that could be read in two ways.
                if not _YEAR_LAST.match(text):
                    return day, day.replace(day=monthrange(day.year, day.month)[1])
    raise InputError(f"{value!r} is no clear date. Write it as 2024-03-31, 2024-03 or 2024.")


def dates_of(
    values: Sequence[Any], period: Period | None, date_format: str | None
) -> list[date | None]:
    """Each value's day, which need only be right to the `period`."""
    if period is not None:
        check_choice("period", period, get_args(Period))
    distinct = [v for v in dict.fromkeys(values) if v is not None and str(v).strip()]
    orders, ticks = _possible_orders(distinct), _ticks_a_second(distinct)
    days = {}
    for value in distinct:
        try:
            day = _date(value, period, date_format, orders, ticks)
            days[value] = date(day.year, day.month, day.day)
        except InputError:
            raise
        except (OverflowError, ValueError):
            raise InputError(
                f"{value!r} (document {values.index(value) + 1}) is not a date that can be read. "
                "Write it as 2024-03-31 or 31.03.2024, or give a date format such as %d/%m/%y."
            ) from None
    return [days.get(value) for value in values]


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
    value: Any, period: Period | None, date_format: str | None, orders: set[str], ticks: int | None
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
    if period in ("year", None) and re.fullmatch(r"\d{4}(\.0)?", text):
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


def _day_or_month(text: str, year: int, month: int, day: str | None, period: Period | None) -> date:
    if day is None and period in ("day", "week"):
        raise InputError(f"{text!r} names no day. Choose a longer period, such as month.")
    return date(year, month, int(day or 1))


def period_name(day: date, period: Period) -> str:
    if period == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    if period == "quarter":
        return f"{day.year}-Q{(day.month + 2) // 3}"
    return day.isoformat()[: {"day": 10, "month": 7, "year": 4}[period]]
