"""A calendar's periods and weekdays as the GM types them."""

import csv
import re

from gm_tool import limits
from gm_tool.calendar import Period
from gm_tool.errors import Refusal

_LINE = re.compile(
    r"""(?P<name>.*\S) \s*[,:\t]\s* (?P<days>\d{1,4}) (?:\s*days?)?
    (?: [\s,]+ (?:
        (?P<festival>festival)
        | leap \s* (?P<leap>\d{1,4})
        | (?P<leap_outside>leap\s+days?\s+outside\s+(?:the\s+)?week)
        | (?P<outside>outside\s+(?:the\s+)?week)
        | from \s* (?P<first>\d{1,4})
    ) )*""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_LINE = limits.NAME_LENGTH + 100


def periods_as_text(periods: tuple[Period, ...]) -> str:
    return "\n".join(
        f"{period.name}, {period.days}"
        + f", leap {period.leap_length}" * (period.leap_length is not None)
        + ", festival" * period.festival
        + ", outside the week" * period.outside_week
        + ", leap day outside the week" * period.leap_days_outside_week
        + f", from {period.first_day}" * (period.first_day != 1)
        for period in periods
    )


def typed_periods(text: str) -> tuple[Period, ...]:
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), start=1) if line.strip()]
    if not 0 < len(lines) <= limits.PERIODS:
        raise Refusal(f"A calendar has from 1 to {limits.PERIODS} months and festivals.")
    return tuple(_period(number, line) for number, line in lines)


def _period(number: int, line: str) -> Period:
    if len(line) > _LONGEST_LINE:
        raise Refusal(f"Line {number} is too long. A name has at most {limits.NAME_LENGTH} characters.")
    match = _LINE.fullmatch(line)
    if not match or not (int(match["days"]) or match["leap"]):
        raise Refusal(f"Line {number} needs a name and a number of days, such as “Thaw, 30”.")
    return Period(
        match["name"],
        int(match["days"]),
        festival=bool(match["festival"]),
        leap_length=int(match["leap"]) if match["leap"] else None,
        outside_week=bool(match["outside"]),
        leap_days_outside_week=bool(match["leap_outside"]),
        first_day=int(match["first"] or 1),
    )


def weekdays_as_text(weekdays: tuple[str, ...]) -> str:
    """An imported name may hold a comma, and must not come back as two days."""
    return ", ".join(
        '"' + name.replace('"', '""') + '"' if set(name) & set(',"') else name for name in weekdays
    )


def typed_weekdays(line: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in next(csv.reader([line], skipinitialspace=True)) if name.strip())
