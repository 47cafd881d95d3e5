import datetime
import random

import pytest

from gm_tool.calendar import (
    FIVE_SEASONS,
    GREGORIAN,
    GREGORIAN_RULE,
    PRESETS,
    Calendar,
    Date,
    LeapYears,
    Period,
    calendar_with,
)
from gm_tool.errors import Refusal
from gm_tool.model.records import Penalty
from gm_tool.play.skip import Skip


@pytest.mark.parametrize(("preset", "length"), list(zip(PRESETS.values(), (360, 365, 425), strict=True)))
def test_every_day_of_a_preset_has_one_date(preset, length):
    calendar = preset.starting(Date(7, 0, 1))
    assert calendar.date(length) == Date(8, 0, 1)
    assert all(calendar.day(calendar.date(day)) == day for day in range(-length, length))


def test_a_month_lasts_as_long_as_the_month_it_starts_in():
    calendar = GREGORIAN.starting(Date(1, 0, 31))
    assert calendar.label(calendar.a_month_after(0)) == "3 March, 1"
    leap = GREGORIAN.starting(Date(4, 1, 10))
    assert (leap.a_month_after(0), leap.next_month(0)) == (29, 20)


def test_a_festival_has_no_month_start_and_borrows_the_next_months_length():
    calendar = calendar_with(FIVE_SEASONS, Date(768, 14, 28))
    assert calendar.label(1) == "1 Calibration, 768"
    assert calendar.label(calendar.next_month(0)) == "1 Ascending Air, 769"
    assert calendar.a_month_after(1) == 29


def test_an_edit_keeps_penalties_and_history_and_causes_no_upkeep(game):
    game.share("Hoard", 4)
    bought = game.buy("Iris", "Sword", 0)
    old, today = game.campaign.calendar, game.campaign.today
    game.configure(calendar=calendar_with(FIVE_SEASONS, old.nearest(today, PRESETS["Five seasons"]), today))
    assert game.campaign.calendar.label(game.campaign.today) == "10 Ascending Air, 1"
    assert [penalty.until - game.campaign.today for penalty in game.campaign.all(Penalty)] == [30]
    assert (game.level("Hoard"), bought.events[-1].date) == (4, "Month 1, day 10, year 1")


def test_an_edit_follows_a_month_that_moved():
    calendar = calendar_with((Period("Thaw", 30), Period("Sun", 30)), Date(3, 1, 30))
    assert calendar.nearest(0, Calendar((Period("Sun", 20), Period("Thaw", 30)), 0)) == Date(3, 0, 20)


def test_a_calendar_needs_a_month():
    with pytest.raises(Refusal, match="at least one month"):
        calendar_with((Period("Feast", 5, festival=True),), Date(1, 0, 1))


def test_a_whole_skip_is_one_undo_step_with_dated_events(game):
    game.share("Hoard", 6)
    game.buy("Iris", "Sword", 0)
    before = game.campaign
    entry = game.until(3, 5, 0, 0, 0, 0)
    days = [event.date.removesuffix(", year 1") for event in entry.events if event.date]
    assert days == ["Month 2, day 1"] * 2 + ["Month 2, day 10"] + ["Month 3, day 1"] * 2 + ["Month 3, day 5"]
    game.undo()
    assert game.campaign == before


@pytest.mark.parametrize("days", [0, -1, 10**9])
def test_time_moves_forward_within_a_limit(game, days):
    with pytest.raises(Refusal, match="36,500"):
        Skip(game.campaign, days)


def test_the_gregorian_preset_agrees_with_datetime():
    for year in range(1, 2401):
        for month, day in ((1, 1), (2, 28), (3, 1), (year % 12 + 1, year % 28 + 1), (12, 31)):
            real = datetime.date(year, month, day)
            number, date = real.toordinal() - 1, Date(year, month - 1, day)
            assert (GREGORIAN.day(date), GREGORIAN.date(number)) == (number, date)
            assert GREGORIAN.weekday(number) == real.weekday()


def invented(rng):
    periods = [Period("Always", rng.randint(1, 9), leap_length=rng.choice([None, 1, 30]))]
    for number in range(rng.randint(0, 4)):
        days, leap_length = rng.choice([(0, 1), (0, 40), (3, 0), (5, 7), (6, 2), (4, None)])
        ticks = [rng.random() < 0.4 for _ in range(3)]
        periods.append(Period(f"P{number}", days, ticks[0], leap_length, *ticks[1:]))
    rng.shuffle(periods)
    rule = rng.choice([GREGORIAN_RULE, *(LeapYears(every, rng.randint(-20, 20)) for every in (2, 3, 7))])
    week = tuple("abcde"[: rng.randint(1, 5)])
    return Calendar(tuple(periods), 0, rule, weekdays=week, week_restarts=rng.random() < 0.2)


def walked(calendar, years):
    """Each date of these years in turn, and whether it is in the week, counted on one's fingers."""
    rule = calendar.leap_years
    for year in years:
        leap = (year - rule.including) % rule.every == 0
        if rule.gregorian and year % 100 == 0:
            leap = year % 400 == 0
        for index, period in enumerate(calendar.periods):
            length = period.leap_length if leap and period.leap_length is not None else period.days
            for day in range(1, length + 1):
                outside = period.outside_week or (period.leap_days_outside_week and day > period.days)
                yield Date(year, index, day), not outside


@pytest.mark.parametrize("seed", range(40))
def test_the_arithmetic_agrees_with_walking_day_by_day(seed):
    rng = random.Random(seed)
    calendar, first = invented(rng), rng.choice([-999_990, -404, -105, -5, 95, 999_900])
    days = list(walked(calendar, range(first, first + 12)))
    today, weekday = rng.randrange(len(days) // 4), rng.randrange(len(calendar.weekdays))
    calendar = calendar.starting(days[today][0], today, weekday)
    weekday -= sum(in_week for _, in_week in days[:today])
    month_starts = [
        day
        for day, (date, _) in enumerate(days)
        if date.day == 1 and not calendar.periods[date.period].festival
    ]
    for day, (date, in_week) in enumerate(days[: month_starts[-1]]):
        assert (calendar.date(day), calendar.day(date)) == (date, day)
        expected = (date.day - 1 if calendar.week_restarts else weekday) % len(calendar.weekdays)
        assert calendar.weekday(day) == (expected if in_week else None)
        weekday += in_week
        assert calendar.next_month(day) == next(start for start in month_starts if start > day)
        assert list(calendar.period_of(day)) == [at for at, (it, _) in enumerate(days) if it[:2] == date[:2]]
        assert calendar.date(calendar.a_year_after(day)).year == date.year + 1


TIDES = Calendar(
    (
        Period("Ebb", 10, leap_length=11),
        Period("Lantern", 0, True, 1, outside_week=True),
        Period("Second Ebb", 0, leap_length=6),
        Period("Flood", 20),
    ),
    0,
    LeapYears(3, 1),
    "AT",
    ("Oar", "Sail", "Net"),
)


def test_a_period_that_a_year_lacks_is_passed_over():
    usual, leap = TIDES.starting(Date(2, 0, 10)), TIDES.starting(Date(4, 1, 1))
    assert (usual.label(1), usual.next_month(0)) == ("1 Flood, 2 AT", 1)
    assert (leap.label(leap.next_month(0)), leap.a_month_after(0)) == ("1 Second Ebb, 4 AT", 6)
    assert (TIDES.year_length(2), TIDES.year_length(4)) == (30, 38)
    assert TIDES.typed("4-1-11") == TIDES.day(Date(4, 0, 11))
    for text in ("2-1-11", "2-2-1"):
        with pytest.raises(Refusal, match="not a date"):
            TIDES.typed(text)
    with pytest.raises(Refusal, match="Year 2 has no Lantern"):
        TIDES.starting(Date(2, 1, 1))


@pytest.mark.parametrize(
    ("date", "label"),
    [(Date(4, 3, 7), "7 Flood, 5 AT"), (Date(4, 0, 11), "10 Ebb, 5 AT"), (Date(4, 2, 4), "1 Flood, 5 AT")],
)
def test_a_year_on_is_the_same_label_or_the_nearest(date, label):
    assert TIDES.label(TIDES.a_year_after(TIDES.day(date))) == label


def test_an_edit_that_takes_today_away_finds_the_nearest_day():
    other = Calendar(TIDES.periods, 0, LeapYears(5))
    assert TIDES.starting(Date(4, 1, 1)).nearest(0, other) == Date(4, 3, 1)
    assert TIDES.starting(Date(10, 1, 1)).nearest(0, other) == Date(10, 1, 1)


def test_the_weekday_is_named_only_when_asked_for_and_inside_the_week():
    calendar = TIDES.starting(Date(4, 0, 11), weekday=1)
    labels = [calendar.label(day, with_weekday=True) for day in range(3)]
    assert labels == ["Sail, 11 Ebb, 4 AT", "1 Lantern, 4 AT", "Net, 1 Second Ebb, 4 AT"]
    assert (calendar.label(0), calendar.period_title(0)) == ("11 Ebb, 4 AT", "Ebb 4 AT")
    assert PRESETS["Twelve months of 30 days"].period_title(30) == "Month 2, year 1"
