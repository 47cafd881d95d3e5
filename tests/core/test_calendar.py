import pytest

from gm_tool.calendar import FIVE_SEASONS, PRESETS, Date, Period, calendar_with
from gm_tool.errors import Refusal
from gm_tool.model.records import Penalty
from gm_tool.play.skip import Skip


@pytest.mark.parametrize(("periods", "length"), list(zip(PRESETS.values(), (360, 365, 425), strict=True)))
def test_every_day_of_a_preset_has_one_date(periods, length):
    calendar = calendar_with(periods, Date(7, 0, 1))
    assert calendar.date(length) == Date(8, 0, 1)
    assert all(calendar.day(calendar.date(day)) == day for day in range(-length, length))


def test_a_month_lasts_as_long_as_the_month_it_starts_in():
    calendar = calendar_with(PRESETS["January to December"], Date(1, 0, 31))
    assert calendar.label(calendar.a_month_after(0)) == "3 March, 1"


def test_a_festival_has_no_month_start_and_borrows_the_next_months_length():
    calendar = calendar_with(FIVE_SEASONS, Date(768, 14, 28))
    assert calendar.label(1) == "1 Calibration, 768"
    assert calendar.label(calendar.next_month(0)) == "1 Ascending Air, 769"
    assert calendar.a_month_after(1) == 29


def test_an_edit_keeps_penalties_and_history_and_causes_no_upkeep(game):
    game.share("Hoard", 4)
    bought = game.buy("Iris", "Sword", 0)
    old, today = game.campaign.calendar, game.campaign.today
    game.configure(calendar=calendar_with(FIVE_SEASONS, old.nearest(today, FIVE_SEASONS), today))
    assert game.campaign.calendar.label(game.campaign.today) == "10 Ascending Air, 1"
    assert [penalty.until - game.campaign.today for penalty in game.campaign.all(Penalty)] == [30]
    assert (game.level("Hoard"), bought.events[-1].date) == (4, "Month 1, day 10, year 1")


def test_an_edit_follows_a_month_that_moved():
    calendar = calendar_with((Period("Thaw", 30), Period("Sun", 30)), Date(3, 1, 30))
    assert calendar.nearest(0, (Period("Sun", 20), Period("Thaw", 30))) == Date(3, 0, 20)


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
