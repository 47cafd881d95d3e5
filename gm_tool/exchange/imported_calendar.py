"""What the readers of other programs' calendars have in common."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from gm_tool import limits
from gm_tool.calendar import Calendar, Date, Period
from gm_tool.errors import Refusal
from gm_tool.words import counted, listed

Year = Annotated[int, Meta(ge=-limits.YEAR, le=limits.YEAR)]


class ImportedCalendar(NamedTuple):
    calendar: Calendar  # day 0 is the file's current date
    left_out: list[str]

    @property
    def report(self) -> str:
        today = f"Today is {self.calendar.label(0, with_weekday=True)}."
        return f"{today} Left out: {listed(self.left_out)}." if self.left_out else today


def tidy(name: str, otherwise: str) -> str:
    return " ".join(name.split()) or otherwise


def weekday_names(names: list[str]) -> tuple[str, ...]:
    return tuple(tidy(name, f"Day {number}") for number, name in enumerate(names, start=1))


def counts(**things: int) -> list[str]:
    return [counted(count, name) for name, count in things.items() if count]


def with_days(periods: list[Period]) -> tuple[Period, ...]:
    """Those that some year has."""
    return tuple(period for period in periods if period.days or period.leap_length)


def with_first_weekday(calendar: Calendar, year: int, weekday: int) -> Calendar:
    return calendar.starting(calendar.existing(Date(year, 0, 0)), weekday=weekday)


def on_current_date(
    calendar: Calendar, months: list[list[Period]], year: int, month: int, day: int
) -> Calendar:
    """`months` has the periods that each of the file's months became. Months and days count from 0."""
    leap = calendar.is_leap(year)
    lengths = [sum(period.length(leap) for period in periods) for periods in months]
    if not (0 <= month < len(months) and 0 <= day < lengths[month]):
        raise Refusal("Its current date is not a day of its own calendar.")
    new_year = calendar.day(calendar.existing(Date(year, 0, 0)))
    return calendar.starting(calendar.date(new_year + sum(lengths[:month]) + day))
