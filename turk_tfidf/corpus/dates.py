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
_NAMED_MONTH = re.compile(rf"\b(\d\d?)[ .-]({'|'.join(_MONTHS)})[a-z]*[ .,-]+(\d{{4}})\b")


def periods(values: Sequence[Any], period: Period, date_format: str | None) -> list[str | None]:
    """Names such as 2024-03 or 2024-Q1, which sort by time. An empty value has no period."""
    check_choice("period", period, get_args(Period))
    distinct = [value for value in dict.fromkeys(values) if value not in (None, "")]
    orders = _possible_orders(distinct)
    names = {}
    for value in distinct:
        try:
            names[value] = _name(_date(value, period, date_format, orders), period)
        except InputError:
            raise
        except ValueError:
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


def _date(value: Any, period: Period, date_format: str | None, orders: set[str]) -> date:
    if isinstance(value, date):
        return value
    text = str(value).strip()
    if date_format:
        return datetime.strptime(text, date_format)
    if period == "year" and re.fullmatch(r"\d{4}(\.0)?", text):
        return date(int(text[:4]), 1, 1)
    if (found := _YEAR_FIRST.match(text)) and (found[3] or period not in ("day", "week")):
        return date(int(found[1]), int(found[2]), int(found[3] or 1))
    if found := _YEAR_LAST.match(text):
        day, month = int(found[1]), int(found[3])
        if len(orders) == 2 and day != month and period != "year":
            raise InputError(
                f"{value!r} may start with the day or the month, and no other date in the column "
                f"shows which. Give a date format, such as %d{found[2]}%m{found[2]}%Y."
            )
        return date(int(found[4]), *((month, day) if "day" in orders else (day, month)))
    if found := _NAMED_MONTH.search(without_turkish_letters(casefold(text))):
        return date(int(found[3]), _MONTHS.index(found[2]) % 12 + 1, int(found[1]))
    if found := _EXCEL_DAY.fullmatch(text):
        return _EXCEL_START + timedelta(int(found[1]))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # News feeds date their items as e-mail does.
    return parsedate_to_datetime(text)


def _name(day: date, period: Period) -> str:
    if period == "week":
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}"
    if period == "quarter":
        return f"{day.year}-Q{(day.month + 2) // 3}"
    return day.isoformat()[: {"day": 10, "month": 7, "year": 4}[period]]
