"""The campaign's clock is a day number; a calendar only labels it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Refusal


class Period(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: limits.Name
    days: limits.Count
    festival: bool = False
    leap_length: limits.Count | None = None  # its days in a leap year, where they differ
    outside_week: bool = False
    leap_days_outside_week: bool = False  # the days that a leap year adds to its end
    first_day: limits.Count = 1  # the number that its first day bears

    def length(self, leap: bool) -> int:
        return self.leap_length if leap and self.leap_length is not None else self.days

    def days_in_week(self, leap: bool) -> int:
        """How many of its days, from the first on, have a weekday."""
        if self.outside_week:
            return 0
        return min(self.days, self.length(leap)) if self.leap_days_outside_week else self.length(leap)


class LeapYears(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    every: Annotated[int, Meta(ge=2, le=limits.COUNT)]
    including: Annotated[int, Meta(ge=-limits.YEAR, le=limits.YEAR)] = 0
    gregorian: bool = False

    def __post_init__(self) -> None:
        if self.gregorian and (self.every, self.including) != (4, 0):
            raise ValueError("The Gregorian rule counts every 4 years from year 0")

    def before(self, year: int) -> int:
        """How many there are from year 0 up to this one; negative before year 0."""
        count = -((self.including % self.every - year) // self.every)
        return count - (year + 99) // 100 + (year + 399) // 400 if self.gregorian else count


class Date(NamedTuple):
    year: int
    period: int  # counted from 0
    day: int  # as written: from 1, unless the period has another first day


class _Year(NamedTuple):
    """Running totals: what comes before each period, and last the whole year's."""

    days: tuple[int, ...]
    days_in_week: tuple[int, ...]


@lru_cache(maxsize=32)
def _usual_and_leap(periods: tuple[Period, ...]) -> tuple[_Year, ...]:
    return tuple(
        _Year(
            tuple(accumulate((period.length(leap) for period in periods), initial=0)),
            tuple(accumulate((period.days_in_week(leap) for period in periods), initial=0)),
        )
        for leap in (False, True)
    )


class Calendar(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    periods: tuple[Period, ...]
    start: limits.Day  # days from the first day of year 0 to the campaign's day 0
    leap_years: LeapYears | None = None
    suffix: limits.OptionalName = ""
    weekdays: tuple[limits.Name, ...] = ()
    first_weekday: Annotated[int, Meta(ge=0, lt=limits.WEEKDAYS)] = 0  # of year 0
    week_restarts: bool = False  # each period begins on the first of the weekdays

    def __post_init__(self) -> None:
        if len(self.periods) > limits.PERIODS:
            raise ValueError(f"A calendar has at most {limits.PERIODS} months and festivals")
        if len(self.weekdays) > limits.WEEKDAYS:
            raise ValueError(f"A week has at most {limits.WEEKDAYS} days")
        for period in self.periods:
            if max(period.length(False), period.length(True)) + max(period.first_day - 1, 0) > limits.COUNT:
                raise ValueError(f"The days of {period.name} go past {limits.COUNT:,}")
            if not period.days and not period.leap_length:
                raise ValueError(f"{period.name} has no days in any year")
            if period.leap_length is not None and not self.leap_years:
                raise ValueError(f"{period.name} has a length for leap years, but there are no leap years")
        for leap in (False, True):
            if not any(period.length(leap) for period in self.periods if not period.festival):
                raise ValueError("A calendar needs at least one month in every year")

    @property
    def week(self) -> int:
        """In days."""
        return len(self.weekdays) or 7

    def date(self, day: int) -> Date:
        day += self.start
        # The mean year leaves the guess out by less than one cycle of leap years, and mostly right.
        cycle = self.leap_years.every * 100 if self.leap_years else 1
        year = day * cycle // self._days_before(cycle)
        if not self._days_before(year) <= day < self._days_before(year + 1):
            near = range(year - cycle, year + cycle + 1)
            year = near[bisect_right(near, day, key=self._days_before) - 1]
        left, starts = day - self._days_before(year), self._year(year).days
        period = bisect_right(starts, left) - 1
        return Date(year, period, left - starts[period] + self.periods[period].first_day)

    def day(self, date: Date) -> int:
        before = self._days_before(date.year) + self._year(date.year).days[date.period]
        return before + self._days_into(date) - self.start

    def is_leap(self, year: int) -> bool:
        return self._leaps_before(year + 1) > self._leaps_before(year)

    def year_length(self, year: int) -> int:
        return self._year(year).days[-1]

    def days_of(self, year: int, period: int) -> range:
        """The numbers that a period's days bear in this year."""
        it = self.periods[period]
        return range(it.first_day, it.first_day + it.length(self.is_leap(year)))

    def period_of(self, day: int) -> range:
        """The day numbers of this day's month or festival."""
        date = self.date(day)
        first = day - self._days_into(date)
        return range(first, first + len(self.days_of(date.year, date.period)))

    def weekday(self, day: int) -> int | None:
        """An index into the weekdays. A day outside the week has none."""
        date = self.date(day)
        inside = self._days_into(date) < self._days_in_week(date)
        return self.coming_weekday(day) if inside and self.weekdays else None

    def coming_weekday(self, day: int) -> int:
        """This day's weekday or, outside the week, the one with which a running week goes on."""
        date = self.date(day)
        count = min(self._days_into(date), self._days_in_week(date))
        if not self.week_restarts:
            usual, leap = _usual_and_leap(self.periods)
            count += self._sum_before(date.year, usual.days_in_week[-1], leap.days_in_week[-1])
            count += self._year(date.year).days_in_week[date.period] + self.first_weekday
        return count % (len(self.weekdays) or 1)

    def label(self, day: int, *, with_year: bool = True, with_weekday: bool = False) -> str:
        date = self.date(day)
        name, year = self.periods[date.period].name, self._year_label(date.year)
        weekday = self.weekday(day) if with_weekday else None
        lead = "" if weekday is None else f"{self.weekdays[weekday]}, "
        # "10 Month 2, 1" would be a row of bare numbers.
        if name[-1].isdigit():
            return f"{lead}{name}, day {date.day}" + (f", year {year}" if with_year else "")
        return f"{lead}{date.day} {name}" + (f", {year}" if with_year else "")

    def label_days(self, first: int, last: int) -> str:
        """“2 to 8 March, 412”, with nothing said twice."""
        start, end = self.date(first), self.date(last)
        if first == last:
            return self.label(last)
        if (start.year, start.period) != (end.year, end.period):
            return f"{self.label(first, with_year=start.year != end.year)} to {self.label(last)}"
        name, year = self.periods[end.period].name, self._year_label(end.year)
        days = f"{start.day} to {end.day}"
        return f"{name}, days {days}, year {year}" if name[-1].isdigit() else f"{days} {name}, {year}"

    def period_title(self, day: int) -> str:
        date = self.date(day)
        name = self.periods[date.period].name
        return f"{name}{', year' * name[-1].isdigit()} {self._year_label(date.year)}"

    def typed(self, text: str) -> int:
        """The day of a date in numbers, such as 412-4-9."""
        if match := re.fullmatch(r"(-?\d{1,9})-(\d{1,3})-(\d{1,4})", text.strip()):
            year, period, day = map(int, match.groups())
            if 1 <= period <= len(self.periods) and day in self.days_of(year, period - 1):
                return self.day(Date(year, period - 1, day))
        raise Refusal(
            f"“{text}” is not a date of this calendar. Give year-month-day in numbers, such as 1-2-10."
        )

    def next_month(self, day: int) -> int:
        """The first month start after this day. A festival has none."""
        while True:
            day = self.period_of(day).stop
            if not self._in_festival(day):
                return day

    def a_month_after(self, day: int) -> int:
        return day + len(self.period_of(self.next_month(day) if self._in_festival(day) else day))

    def a_year_after(self, day: int) -> int:
        date = self.date(day)
        return self.day(self.existing(date._replace(year=date.year + 1)))

    def existing(self, date: Date) -> Date:
        """This date, or the nearest that its year has."""
        days = self.days_of(date.year, date.period)
        within = max(days.start, min(date.day, days.stop - 1))
        last = self.day(Date(date.year + 1, 0, 1)) - 1
        return self.date(min(self.day(date._replace(day=within)), last))

    def nearest(self, day: int, other: "Calendar") -> Date:
        """The date in another calendar that best keeps this day's label."""
        date = self.date(day)
        name = self.periods[date.period].name
        namesakes = [index for index, period in enumerate(other.periods) if period.name == name]
        index = min(namesakes or range(len(other.periods)), key=lambda index: abs(index - date.period))
        return other.existing(date._replace(period=index))

    def nearest_weekday(self, day: int, other: "Calendar") -> int:
        """The weekday in another calendar that best keeps this day's: by its name, or else by its place."""
        place = self.coming_weekday(day)
        if self.weekdays[place : place + 1] == other.weekdays[place : place + 1] or not self.weekdays:
            return place
        name = self.weekdays[place]
        return other.weekdays.index(name) if name in other.weekdays else place

    def starting(self, date: Date, today: int = 0, weekday: int | None = None) -> "Calendar":
        """This calendar with the day number `today` on `date`, and on `weekday` if one is given."""
        name, days = self.periods[date.period].name, self.days_of(date.year, date.period)
        if date.day not in days:
            raise Refusal(
                f"{name} has days {days[0]} to {days[-1]}." if days else f"Year {date.year} has no {name}."
            )
        moved = replace(self, start=self.start + self.day(date) - today)
        if weekday is None or not self.weekdays or self.week_restarts:
            return moved
        first = self.first_weekday + weekday - moved.coming_weekday(today)
        return replace(moved, first_weekday=first % len(self.weekdays))

    def _days_into(self, date: Date) -> int:
        return date.day - self.periods[date.period].first_day

    def _days_in_week(self, date: Date) -> int:
        return self.periods[date.period].days_in_week(self.is_leap(date.year))

    def _in_festival(self, day: int) -> bool:
        return self.periods[self.date(day).period].festival

    def _year_label(self, year: int) -> str:
        return f"{year} {self.suffix}".rstrip()

    def _year(self, year: int) -> _Year:
        return _usual_and_leap(self.periods)[self.is_leap(year)]

    def _leaps_before(self, year: int) -> int:
        return self.leap_years.before(year) if self.leap_years else 0

    def _days_before(self, year: int) -> int:
        usual, leap = _usual_and_leap(self.periods)
        return self._sum_before(year, usual.days[-1], leap.days[-1])

    def _sum_before(self, year: int, usual: int, leap: int) -> int:
        return year * usual + self._leaps_before(year) * (leap - usual)


@contextmanager
def refusing_faults() -> Iterator[None]:
    """A calendar finds its faults as ValueError, which a file's reader needs. The GM gets a refusal."""
    try:
        yield
    except ValueError as error:
        raise Refusal(f"{error}.") from error


def calendar_with(periods: tuple[Period, ...], date: Date, today: int = 0) -> Calendar:
    """A calendar of these periods alone, in which the day number `today` falls on `date`."""
    with refusing_faults():
        return Calendar(periods, 0).starting(date, today)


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

GREGORIAN_RULE = LeapYears(4, gregorian=True)

_FIRST_DAY = Date(1, 0, 1)

DEFAULT_CALENDAR = calendar_with(NUMBERED_MONTHS, _FIRST_DAY)

GREGORIAN = Calendar(
    tuple(
        Period(name, days, leap_length=29 if name == "February" else None)
        for name, days in _JANUARY_TO_DECEMBER.items()
    ),
    0,
    GREGORIAN_RULE,
    weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
).starting(_FIRST_DAY, weekday=0)

PRESETS = {
    "Twelve months of 30 days": DEFAULT_CALENDAR,
    "Gregorian: January to December": GREGORIAN,
    "Five seasons": calendar_with(FIVE_SEASONS, _FIRST_DAY),
}
