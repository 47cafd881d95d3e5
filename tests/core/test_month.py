from gm_tool.calendar import PRESETS, Date
from gm_tool.play import scene
from gm_tool.views.handout import Handout
from gm_tool.views.month import month_of
from gm_tool.wealth.rolls import adjust_fate_points
from tests.game import Game


def told(month):
    days = (day for week in month.weeks for day in week if day)
    return {day.number: [each.text for each in day.happenings] for day in days if day.happenings}


def test_a_month_has_what_happened_and_what_is_coming_even_within_a_long_skip(game):
    game.plan("Market", 25, repeat="days", every=20, halts=False)
    game.plan("Ambush", 22, secret=True, halts=False)
    game.wait(60)
    game.do(scene.write, "We rest")
    regret = game.do(scene.write, "We dance")
    game.reverse(regret)
    months = [told(month_of(game.campaign, game.journal, day)) for day in (30, 60, 90)]
    assert months == [
        {2: ["Ambush"], 5: ["Market"], 25: ["Market"]},
        {10: ["We rest"], 15: ["Market"]},
        {5: ["Market"], 25: ["Market"]},
    ]
    assert told(Handout(game.campaign, game.journal).month(30)) == {5: ["Market"], 25: ["Market"]}


def test_days_stand_under_their_weekdays():
    gregorian = next(each for name, each in PRESETS.items() if "Gregorian" in name)
    game = Game(calendar=gregorian.starting(Date(2024, 1, 10)))
    month = month_of(game.campaign, game.journal, 0)
    first = [day and day.number for day in month.weeks[0]]
    assert (month.weekdays[first.index(1)], len(month.days)) == ("Thursday", 29)


def test_a_busy_day_hides_no_other(game):
    game.do(scene.write, "We set out")
    game.wait(1)
    for by in (1, -1) * 250:
        game.do(adjust_fate_points, game["Iris"], by)
    days = {
        day.number: day for week in month_of(game.campaign, game.journal, 10).weeks for day in week if day
    }
    assert (days[10].happenings[0].text, days[10].more, days[11].more) == ("We set out", False, True)
