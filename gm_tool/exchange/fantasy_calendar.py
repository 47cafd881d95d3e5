"""The JSON of Fantasy-Calendar. Its months, called timespans, count from 0 and its days from 1."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, field

from gm_tool import limits
from gm_tool.calendar import GREGORIAN_RULE, Calendar, LeapYears, Period
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.exchange.imported_calendar import (
    ImportedCalendar,
    Year,
    counts,
    on_current_date,
    tidy,
    weekday_names,
    with_days,
    with_first_weekday,
)


class _Recurring(Struct, kw_only=True):
    name: limits.OptionalName = ""
    interval: int | limits.OptionalName = 1
    offset: int = 0

    @property
    def leap_years(self) -> LeapYears | None:
        """None for what comes every year."""
        interval = str(self.interval).replace(" ", "")
        # A plus sign ignores the offset, and an exclamation mark takes years away.
        if match := re.fullmatch(r"(\+?)([1-9]\d{0,3})", interval):
            every = int(match[2])
            return LeapYears(every, 0 if match[1] else self.offset % every) if every > 1 else None
        if interval.replace("+", "") == "400,!100,4" and self.offset % 400 == 0:
            return GREGORIAN_RULE
        raise Refusal(
            f"{self.title} comes by the rule “{interval}”{f' from year {self.offset}' * bool(self.offset)}. "
            "Here leap years come every so many years, or by the Gregorian rule."
        )

    @property
    def title(self) -> str:
        return tidy(self.name, "Unnamed")


class _Timespan(_Recurring):
    length: limits.Count
    type: str = "month"
    week: list[str] | None = None


class _LeapDay(_Recurring):
    timespan: int
    intercalary: bool = False  # outside the week, after the day below
    day: int = 0
    not_numbered: bool = False
    adds_week_day: bool = False


class _YearData(Struct):
    timespans: Annotated[list[_Timespan], Meta(max_length=limits.PERIODS)]
    global_week: list[limits.OptionalName]
    overflow: bool  # whether the week runs on from month to month
    first_day: int = 1  # the weekday of the first year's first day, from 1
    leap_days: Annotated[list[_LeapDay], Meta(max_length=limits.PERIODS)] = []


class _EraSettings(Struct):
    ends_year: bool = False
    restart: bool = False


class _Era(Struct):
    name: limits.OptionalName = ""
    settings: _EraSettings = field(default_factory=_EraSettings)


class _Listing(Struct):
    data: list[object] = []


class _Settings(Struct):
    year_zero_exists: bool = False


class _Static(Struct):
    year_data: _YearData
    settings: _Settings = field(default_factory=_Settings)
    eras: list[_Era] = []
    moons: list[object] = []
    seasons: _Listing = field(default_factory=_Listing)
    cycles: _Listing = field(default_factory=_Listing)


class _Today(Struct):
    year: Year
    timespan: int
    day: int  # its place in the timespan, leap days included


class _File(Struct):
    static_data: _Static
    dynamic_data: _Today
    events: list[object] = []


def is_one(data: dict[str, Any]) -> bool:
    return "static_data" in data


def read(data: dict[str, Any]) -> ImportedCalendar:
    source = convert(data, _File, strict=False)
    static, years, today = source.static_data, source.static_data.year_data, source.dynamic_data
    first_year = 0 if static.settings.year_zero_exists else 1
    if first_year and today.year < 1:
        raise Refusal("Its current date is before year 1 and it has no year 0. Here the years run through 0.")
    for era in static.eras:
        if era.settings.ends_year:
            raise Refusal(f"The era “{tidy(era.name, 'Unnamed')}” cuts a year short.")
    months = [
        _periods(timespan, [day for day in years.leap_days if day.timespan == at], years.global_week)
        for at, timespan in enumerate(years.timespans)
    ]
    calendar = Calendar(
        with_days([period for periods in months for period in periods]),
        0,
        _leap_years([*years.timespans, *years.leap_days]),
        weekdays=weekday_names(years.global_week),
        week_restarts=not years.overflow,
    )
    calendar = with_first_weekday(calendar, first_year, years.first_day - 1)
    left_out = counts(
        moon=len(static.moons),
        season=len(static.seasons.data),
        event=len(source.events),
        era=len(static.eras),
        cycle=len(static.cycles.data),
    )
    left_out += ["the numbering of years by era"] * any(era.settings.restart for era in static.eras)
    return ImportedCalendar(
        on_current_date(calendar, months, today.year, today.timespan, today.day - 1), left_out
    )


def _leap_years(recurring: list[_Recurring]) -> LeapYears | None:
    rules = {each.leap_years: each.title for each in recurring if each.leap_years}
    if len(rules) > 1:
        first, second, *_ = rules.values()
        raise Refusal(f"{first} and {second} come in different years. Here there is one kind of leap year.")
    return next(iter(rules), None)


def _periods(timespan: _Timespan, leap_days: list[_LeapDay], week: list[str]) -> list[Period]:
    """The timespan, between the festivals that its days outside the week become."""
    festival = timespan.type == "intercalary"
    if timespan.week and timespan.week != week and not festival:
        raise Refusal(f"{timespan.title} has a week of its own.")
    for day in leap_days:
        if day.adds_week_day and not day.intercalary:
            raise Refusal(f"{day.title} adds a day to the week.")
        # Its interval then counts the timespan's appearances, not years.
        if timespan.leap_years and day.leap_years:
            raise Refusal(f"{day.title} comes in only some of the years that have {timespan.title}.")
    added = [day for day in leap_days if festival or not day.intercalary]
    leap_length = timespan.length + len(added)
    length = leap_length - sum(bool(day.leap_years) for day in added)
    before, after, numbered = list[Period](), list[Period](), 0
    for day in (day for day in leap_days if day.intercalary and not festival):
        rare = bool(day.leap_years or timespan.leap_years)
        alone = Period(day.title, 0 if rare else 1, True, 1 if rare else None, outside_week=True)
        if day.day == length == leap_length:
            after.append(alone)
        elif day.day:
            raise Refusal(f"{day.title} stands outside the week in the middle of {timespan.title}.")
        elif day.leap_years and not day.not_numbered:
            raise Refusal(f"{day.title} renumbers the days of {timespan.title} in leap years.")
        else:
            before.append(alone)
            numbered += not day.not_numbered
    days = 0 if timespan.leap_years else length
    period = Period(timespan.title, days, festival, outside_week=festival, first_day=numbered + 1)
    return [*before, period if leap_length == days else replace(period, leap_length=leap_length), *after]
