"""The JSON of Simple Calendar, a module for Foundry VTT. Its months and days count from 0."""

from typing import Annotated, Any

from msgspec import Meta, Struct, convert, field

from gm_tool import limits
from gm_tool.calendar import GREGORIAN_RULE, Calendar, Date, LeapYears, Period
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
from gm_tool.words import counted


class _Month(Struct, rename="camel"):
    name: limits.OptionalName
    number_of_days: limits.Count
    number_of_leap_year_days: limits.Count | None = None
    numeric_representation_offset: Annotated[int, Meta(ge=-1, lt=limits.COUNT)] | None = 0
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None  # from 1

    @property
    def outside_week(self) -> bool:
        return self.intercalary and not self.intercalary_include


class _Weekday(Struct):
    name: limits.OptionalName


class _LeapYear(Struct, rename="camel"):
    rule: str = "none"
    custom_mod: limits.Count | None = 0


class _Years(Struct, rename="camel"):
    prefix: str = ""
    postfix: limits.OptionalName = ""
    first_weekday: int = 0  # of the year below
    year_zero: Year = 0
    year_names: list[object] = []


class _Today(Struct):
    year: Year
    month: int
    day: int


class _Calendar(Struct, rename="camel"):
    months: Annotated[list[_Month], Meta(max_length=limits.PERIODS)]
    current_date: _Today
    year: _Years
    leap_year: _LeapYear = field(default_factory=_LeapYear)
    weekdays: list[_Weekday] = []
    moons: list[object] = []
    seasons: list[object] = []
    id: str = ""
    name: limits.OptionalName = ""


def calendars_in(data: dict[str, Any]) -> list[Any]:
    """A user's export wraps several, a preset one. Empty for any other JSON."""
    found = data.get("calendars", [data.get("calendar", data)])
    first = found[0] if isinstance(found, list) and found else None
    return found if isinstance(first, dict) and {"months", "currentDate"} <= first.keys() else []


def read(data: dict[str, Any]) -> ImportedCalendar:
    first, *others = calendars_in(data)
    source = convert(first, _Calendar, strict=False)
    leap_years = _leap_years(source.leap_year)
    periods = [
        _period(month, number, source.leap_year) for number, month in enumerate(source.months, start=1)
    ]
    calendar = Calendar(
        with_days(periods),
        0,
        leap_years,
        tidy(source.year.postfix, ""),
        weekday_names([each.name for each in source.weekdays]),
    )
    calendar = with_first_weekday(calendar, source.year.year_zero, source.year.first_weekday)
    months = [month for month, period in zip(source.months, periods, strict=True) if with_days([period])]
    calendar, today = _with_fixed_weekdays(calendar, months), source.current_date

    notes = convert(data.get("notes", []), list[object] | dict[str, list[object]])
    notes = notes.get(source.id, []) if isinstance(notes, dict) else notes
    left_out = counts(moon=len(source.moons), season=len(source.seasons), note=len(notes))
    left_out += ["the names of years"] * bool(source.year.year_names)
    left_out += ["the prefix of the year"] * bool(source.year.prefix.strip())
    if others:
        left_out.append(f"{counted(len(others), 'calendar')} after “{tidy(source.name, 'the first')}”")
    return ImportedCalendar(
        on_current_date(calendar, [[each] for each in periods], today.year, today.month, today.day), left_out
    )


def _leap_years(leap: _LeapYear) -> LeapYears | None:
    if leap.rule not in ("none", "gregorian", "custom"):
        raise Refusal(f"Its rule for leap years, “{leap.rule[:40]}”, is unknown.")
    if leap.rule == "custom" and leap.custom_mod and leap.custom_mod > 1:
        return LeapYears(leap.custom_mod)
    return GREGORIAN_RULE if leap.rule == "gregorian" else None


def _period(month: _Month, number: int, leap: _LeapYear) -> Period:
    days, leap_length = month.number_of_days, month.number_of_leap_year_days
    if (leap.rule, leap.custom_mod) == ("custom", 1) and leap_length is not None:
        days = leap_length  # every year is a leap year
    return Period(
        tidy(month.name, f"Month {number}"),
        days,
        festival=month.intercalary,
        leap_length=leap_length if _leap_years(leap) and leap_length != days else None,
        outside_week=month.outside_week,
        first_day=(month.numeric_representation_offset or 0) + 1,
    )


def _with_fixed_weekdays(calendar: Calendar, months: list[_Month]) -> Calendar:
    """A month may be told which weekday it starts on, whatever came before it."""
    week, inside = calendar.weekdays, {at: it for at, it in enumerate(months) if not it.outside_week}
    fixed = {
        at: (month.starting_weekday - 1) % len(week)
        for at, month in inside.items()
        if week and month.starting_weekday is not None
    }
    if not fixed:
        return calendar
    first = next(iter(fixed.values()))
    if fixed == dict.fromkeys(inside, first):
        return replace(calendar, weekdays=week[first:] + week[:first], first_weekday=0, week_restarts=True)
    # It changes nothing where every year is whole weeks, and the week arrives there anyway.
    for year in (0, 1):  # a leap year, if there are any, and a usual one
        drifts = sum(period.days_in_week(calendar.is_leap(year)) for period in calendar.periods) % len(week)
        for at, weekday in fixed.items():
            days = calendar.days_of(year, at)
            if drifts or (days and calendar.weekday(calendar.day(Date(year, at, days[0]))) != weekday):
                raise Refusal(
                    f"{calendar.periods[at].name} always starts on {week[weekday]}, and other months do not. "
                    "Here a week either runs on or restarts with every month."
                )
    return calendar
