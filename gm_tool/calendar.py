"""The campaign's clock is a day number; a calendar only labels it."""

import re
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from gm_tool import limits
from gm_tool.errors import Refusal


class Period(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: limits.Name
    days: Annotated[int, Meta(ge=1, le=limits.COUNT)]
    festival: bool = False


class Date(NamedTuple):
    year: int
    period: int  # counted from 0
    day: int  # counted from 1


class Calendar(Struct, frozen=True, forbid_unknown_fields=True):
    periods: Annotated[tuple[Period, ...], Meta(max_length=limits.PERIODS)]
    start: limits.Day  # days from the first day of year 0 to the campaign's day 0

    def __post_init__(self) -> None:
        if all(period.festival for period in self.periods):
            raise ValueError("A calendar needs at least one month")

    def date(self, day: int) -> Date:
        year, left = divmod(self.start + day, sum(period.days for period in self.periods))
        index = 0
        while left >= self.periods[index].days:
            left -= self.periods[index].days
            index += 1
        return Date(year, index, left + 1)

    def day(self, date: Date) -> int:
        lengths = [period.days for period in self.periods]
        return date.year * sum(lengths) + sum(lengths[: date.period]) + date.day - 1 - self.start

    def label(self, day: int, *, with_year: bool = True) -> str:
        date = self.date(day)
        name = self.periods[date.period].name
        # "10 Month 2, 1" would be a row of bare numbers.
        if name[-1].isdigit():
            return f"{name}, day {date.day}" + (f", year {date.year}" if with_year else "")
        return f"{date.day} {name}" + (f", {date.year}" if with_year else "")

    def typed(self, text: str) -> int:
        """The day of a date in numbers, such as 412-4-9."""
        if match := re.fullmatch(r"(-?\d{1,9})-(\d{1,3})-(\d{1,4})", text.strip()):
            year, period, day = map(int, match.groups())
            if 1 <= period <= len(self.periods) and 1 <= day <= self.periods[period - 1].days:
                return self.day(Date(year, period - 1, day))
        raise Refusal(
            f"“{text}” is not a date of this calendar. Give year-month-day in numbers, such as 1-2-10."
        )

    def next_month(self, day: int) -> int:
        """The first month start after this day. A festival has none."""
        while True:
            date = self.date(day)
            day += self.periods[date.period].days - date.day + 1
            if not self._period(day).festival:
                return day

    def a_month_after(self, day: int) -> int:
        month = self._period(self.next_month(day) if self._period(day).festival else day)
        return day + month.days

    def nearest(self, day: int, periods: tuple[Period, ...]) -> Date:
        """The date among other periods that best keeps this day's label."""
        date = self.date(day)
        name = self.periods[date.period].name
        namesakes = [index for index, period in enumerate(periods) if period.name == name]
        index = min(namesakes or range(len(periods)), key=lambda index: abs(index - date.period))
        return Date(date.year, index, min(date.day, periods[index].days))

    def _period(self, day: int) -> Period:
        return self.periods[self.date(day).period]


def calendar_with(periods: tuple[Period, ...], date: Date, today: int = 0) -> Calendar:
    """A calendar in which the day number `today` falls on `date`."""
    try:
        unanchored = Calendar(periods, 0)
    except ValueError as error:
        raise Refusal(f"{error}.") from error
    period = periods[date.period]
    if not 1 <= date.day <= period.days:
        raise Refusal(f"{period.name} has days 1 to {period.days}.")
    return Calendar(periods, unanchored.day(date) - today)


NUMBERED_MONTHS = tuple(Period(f"Month {number}", 30) for number in range(1, 13))

_JANUARY_TO_DECEMBER = {
    "January": 31, "February": 28, "March": 31, "April": 30, "May": 31, "June": 30,
    "July": 31, "August": 31, "September": 30, "October": 31, "November": 30, "December": 31,
}  # fmt: skip

FIVE_SEASONS = (
    *(
        Period(f"{phase} {season}", 28)
        for season in ("Air", "Water", "Earth", "Wood", "Fire")
        for phase in ("Ascending", "Resplendent", "Descending")
    ),
    Period("Calibration", 5, festival=True),
)

PRESETS = {
    "Twelve months of 30 days": NUMBERED_MONTHS,
    "January to December": tuple(Period(name, days) for name, days in _JANUARY_TO_DECEMBER.items()),
    "Five seasons": FIVE_SEASONS,
}

DEFAULT_CALENDAR = calendar_with(NUMBERED_MONTHS, Date(1, 0, 1))
