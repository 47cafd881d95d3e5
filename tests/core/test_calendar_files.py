"""The calendars here are invented, and their dates were worked out on paper."""

import datetime
import json

import pytest

from gm_tool import limits
from gm_tool.calendar import GREGORIAN, Date, Period
from gm_tool.errors import GmToolError, Refusal
from gm_tool.exchange.calendar_files import read_calendar
from gm_tool.exchange.calendar_text import periods_as_text, typed_periods, typed_weekdays, weekdays_as_text
from gm_tool.storage.reading import load
from resources_ui.cli.main import main

WEEK = ["Oar", "Sail", "Net"]


def month(name, days, leap=None, **more):
    return {
        "name": name,
        "numberOfDays": days,
        "numberOfLeapYearDays": days if leap is None else leap,
        **more,
    }


def simple(*months, today=(12, 2, 4), **more):
    return {
        "currentDate": dict(zip(("year", "month", "day"), today, strict=True)),
        "leapYear": {"rule": "custom", "customMod": 4},
        "months": months
        or [month("Ebb", 10, 11), month("Lantern", 0, 1, intercalary=True), month("Flood", 21)],
        "weekdays": [{"name": name} for name in WEEK],
        "year": {"postfix": " AT", "yearZero": 10, "firstWeekday": 2},
        **more,
    }


def span(name, length, **more):
    return {"name": name, "type": "month", "length": length, "interval": 1, "offset": 0, **more}


def leap_day(name="Spare", timespan=0, interval="4", **more):
    return {"name": name, "timespan": timespan, "interval": interval, "offset": 0, "day": 0, **more}


def fantasy(*leap_days, today=(3, 1, 5), zero=False, eras=(), **more):
    years = {"timespans": [span("Ebb", 10), span("Flood", 21)], "global_week": WEEK, "first_day": 2}
    return {
        "static_data": {
            "year_data": {**years, "overflow": True, "leap_days": leap_days, **more},
            "settings": {"year_zero_exists": zero},
            "eras": eras,
        },
        "dynamic_data": dict(zip(("year", "timespan", "day"), today, strict=True)),
    }


@pytest.fixture
def saved(tmp_path):
    def save(data, encoding="utf-8"):
        path = tmp_path / "tides.json"
        path.write_text(json.dumps(data, ensure_ascii=False), encoding=encoding)
        return path

    return save


def fixed(ebb, flood, days=21):
    return simple(
        month("Ebb", 9, startingWeekday=ebb), month("Flood", days, startingWeekday=flood), today=(12, 1, 4)
    )


HOLIDAY = leap_day("Launch", interval="1", intercalary=True)
RARE_FLOOD = [span("Ebb", 10), span("Flood", 21, interval=2, offset=1)]
FAIR = [span("Ebb", 10), span("Fair", 1, type="intercalary"), span("Flood", 21)]


@pytest.mark.parametrize(
    ("data", "today"),
    [
        # From Net: 31 + 31 + 11 + 4 = 77 days of the week.
        (simple(), "Sail, 5 Flood, 12 AT"),
        (simple(today=(12, 1, 0)), "1 Lantern, 12 AT"),
        (simple(today=(9, 2, 20)), "Sail, 21 Flood, 9 AT"),
        (simple(leapYear={"rule": "none"}), "Oar, 5 Flood, 12 AT"),
        (simple(leapYear={"rule": "custom", "customMod": 0}), "Oar, 5 Flood, 12 AT"),
        (simple(leapYear={"rule": "custom", "customMod": "1"}), "Oar, 5 Flood, 12 AT"),
        (simple(leapYear={"rule": "custom", "customMod": 1}, today=(11, 0, 10)), "Net, 11 Ebb, 11 AT"),
        (
            simple(
                month("Fair", 1, intercalary=True, intercalaryInclude=True), month("Ebb", 9), today=(10, 1, 0)
            ),
            "Oar, 1 Ebb, 10 AT",
        ),
        (simple(month("Ebb", 9, numericRepresentationOffset=1), today=(10, 0, 0)), "Net, 2 Ebb, 10 AT"),
        (fixed(2, 2, days=20), "Net, 5 Flood, 12 AT"),
        (fixed(3, None), "Oar, 5 Flood, 12 AT"),
        # From Sail: 31 + 31 + 10 + 4 = 76, and 31 more with a year 0.
        (fantasy(), "Net, 5 Flood, 3"),
        (fantasy(zero=True), "Oar, 5 Flood, 3"),
        (fantasy(leap_day(), zero=True), "Sail, 5 Flood, 3"),
        (fantasy(leap_day(offset=2)), "Oar, 5 Flood, 3"),
        (fantasy(leap_day(interval="+4", offset=2)), "Net, 5 Flood, 3"),
        (fantasy(zero=True, today=(-1, 1, 21)), "Oar, 21 Flood, -1"),
        (fantasy(overflow=False), "Sail, 5 Flood, 3"),
        (fantasy(HOLIDAY, today=(1, 0, 1)), "1 Launch, 1"),
        (fantasy(HOLIDAY, today=(1, 0, 2)), "Sail, 2 Ebb, 1"),
        (fantasy({**HOLIDAY, "not_numbered": True}, today=(1, 0, 2)), "Sail, 1 Ebb, 1"),
        (fantasy(leap_day(intercalary=True, day=10), today=(4, 0, 11)), "1 Spare, 4"),
        (fantasy(leap_day(intercalary=True, day=10), today=(4, 1, 1)), "Net, 1 Flood, 4"),
        (fantasy(leap_day(timespan=1, intercalary=True), timespans=FAIR, today=(4, 1, 2)), "2 Fair, 4"),
        (fantasy(timespans=RARE_FLOOD), "Net, 5 Flood, 3"),
        (fantasy(timespans=RARE_FLOOD, today=(3, 0, 1)), "Oar, 1 Ebb, 3"),
    ],
)
def test_the_current_date_and_its_weekday_come_across(saved, data, today):
    assert read_calendar(saved(data)).report == f"Today is {today}."


def test_both_programs_give_the_real_weekdays_for_the_real_calendar(saved):
    months, week = GREGORIAN.periods, list(GREGORIAN.weekdays)
    for data in (
        simple(
            *(month(it.name, it.days, it.leap_length) for it in months),
            today=(2000, 1, 28),
            leapYear={"rule": "gregorian"},
            weekdays=[{"name": name} for name in week],
            year={"yearZero": 1970, "firstWeekday": 3},
        ),
        fantasy(
            leap_day(timespan=1, interval="400,!100,4"),
            today=(2000, 1, 29),
            timespans=[span(it.name, it.days) for it in months],
            global_week=week,
            first_day=1,
        ),
    ):
        calendar = read_calendar(saved(data)).calendar
        for day in range(-700_000, 140_000, 997):
            real = datetime.date(2000, 2, 29) + datetime.timedelta(day)
            assert calendar.date(day) == Date(real.year, real.month - 1, real.day)
            assert calendar.weekday(day) == real.weekday()


@pytest.mark.parametrize(
    ("data", "left_out"),
    [
        ({"calendar": simple(moons=[{}]), "notes": [{}, {}]}, "1 moon and 2 notes"),
        (
            {
                "calendars": [simple(id="a", name="Tides"), simple(id="b")],
                "notes": {"a": [{}], "b": [{}, {}]},
            },
            "1 note and 1 calendar after “Tides”",
        ),
        (simple(year={"prefix": "Y", "yearNames": ["Eel"]}), "the names of years and the prefix of the year"),
        (
            {**fantasy(eras=[{"settings": {"restart": True}}]), "events": [{}] * 3},
            "3 events, 1 era and the numbering of years by era",
        ),
    ],
)
def test_it_says_what_was_left_out(saved, data, left_out):
    assert read_calendar(saved(data)).report.endswith(f" Left out: {left_out}.")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (fixed(1, 2), "Ebb always starts on Oar"),
        (fixed(3, None, days=22), "Ebb always starts on Net"),
        (simple(leapYear={"rule": "lunar"}), "“lunar”, is unknown"),
        (simple(today=(11, 1, 0)), "current date is not a day"),
        (simple(today=(11, -1, 0)), "current date is not a day"),
        (simple(today=(10**7, 0, 0)), "year"),
        (simple(month("Fair", 3, intercalary=True)), "at least one month"),
        (simple(*[month("Ebb", 1)] * 401), "400"),
        (simple(weekdays=[{"name": "Oar"}] * 101), "at most 100"),
        (simple(month("Ebb", "many")), "numberOfDays"),
        (fantasy(leap_day(interval="!100,4")), "Spare comes by the rule “!100,4”"),
        (fantasy(leap_day(interval="400,!100,4", offset=1)), "from year 1"),
        (fantasy(leap_day(), leap_day("Extra", offset=1)), "Spare and Extra come in different years"),
        (
            fantasy(leap_day(timespan=1, interval="2", offset=1), timespans=RARE_FLOOD),
            "only some of the years",
        ),
        (fantasy(leap_day(adds_week_day=True)), "adds a day to the week"),
        (fantasy(leap_day(intercalary=True, day=5)), "in the middle of Ebb"),
        (fantasy(leap_day(intercalary=True)), "renumbers the days of Ebb"),
        (fantasy(timespans=[span("Ebb", 10, week=["Up", "Down"])]), "a week of its own"),
        (fantasy(eras=[{"name": "Wreck", "settings": {"ends_year": True}}]), "“Wreck” cuts a year short"),
        (fantasy(today=(-5, 0, 1)), "no year 0"),
        (fantasy(leap_day(), timespans=[span("Ebb", 9999)]), "go past 9,999"),
        *((other, "is not a calendar from") for other in ([], 3, {}, {"calendars": []}, {"calendar": 1})),
    ],
)
def test_what_cannot_be_counted_rightly_is_refused_with_the_reason(saved, data, reason):
    with pytest.raises(Refusal, match=f"^tides.json .*{reason}"):
        read_calendar(saved(data))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(saved, encoding):
    assert "1 Żniwa" in read_calendar(saved(simple(month("Żniwa", 9), today=(1, 0, 0)), encoding)).report


@pytest.mark.parametrize("data", [b"", b'{"months": [', b"\xff\x00\xfe", b"[" * 200_000, None], ids=range(5))
def test_a_damaged_or_huge_file_is_refused_by_name(tmp_path, data):
    path = tmp_path / "tides.json"
    path.write_bytes(json.dumps(simple()).encode().ljust(limits.CALENDAR_BYTES + 1) if data is None else data)
    with pytest.raises(GmToolError, match=r"tides\.json"):
        read_calendar(path)


def test_the_command_line_starts_a_campaign_on_it_or_makes_no_file(saved, tmp_path, capsys):
    path = tmp_path / "table.json"
    assert main(["new", str(path), "--calendar", str(saved({}))]) == 1
    assert not path.exists()
    assert main(["new", str(path), "--calendar", str(saved(simple(moons=[{}])))]) == 0
    assert "Left out: 1 moon." in capsys.readouterr().out
    campaign = load(path).campaign
    assert campaign.calendar.label(campaign.today, with_weekday=True) == "Sail, 5 Flood, 12 AT"


@pytest.mark.parametrize(
    ("line", "period"),
    [
        ("Thaw: 30 days", Period("Thaw", 30)),
        ("Month 2\t30", Period("Month 2", 30)),
        ("Fair, 3 Festival", Period("Fair", 3, True)),
        ("Leap, from afar, 3, from 0", Period("Leap, from afar", 3, first_day=0)),
        ("Lantern, 0, festival, outside the week, leap 1", Period("Lantern", 0, True, 1, outside_week=True)),
        ("Ebb, 3, leap 0", Period("Ebb", 3, leap_length=0)),
        ("Ebb, 3, leap 4, leap day outside week", Period("Ebb", 3, False, 4, leap_days_outside_week=True)),
    ],
)
def test_a_period_is_typed_and_written_back(line, period):
    assert typed_periods(line) == typed_periods(periods_as_text((period,))) == (period,)


@pytest.mark.parametrize("line", ["Thaw", "Thaw, 0", "Thaw, 30, leap", "Thaw, 30, feast", "x" * 500 + ", 3"])
def test_a_line_that_is_not_a_period_is_named(line):
    with pytest.raises(Refusal, match="Line 3 "):
        typed_periods(f"Ebb, 3\n\n{line}")


def test_weekdays_survive_commas_and_quotes():
    week = ("Oar", "Sail, furled", '"Net"')
    assert typed_weekdays(weekdays_as_text(week) + " , ") == week
    assert typed_weekdays("") == ()
