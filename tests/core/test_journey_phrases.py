import pytest

from gm_tool.copying import replace
from gm_tool.document import Document
from gm_tool.model.draft import Draft
from gm_tool.model.noted import Noted
from gm_tool.model.records import Daily, Plan
from gm_tool.reservoirs.daily import daily_of, row_of
from tests.typing_in import READER, acts, each_line, moves, played, table


@pytest.mark.parametrize(
    ("line", "daily"),
    each_line(
        {
            Daily(): "water daily | daily water | make water daily | water is used daily"
            "| use water every day"
            "| water and food daily | mark the water as used daily",
            Daily(portions=2): "water 2 a day | water twice a day | 2 water per day | water 2 portions daily",
            Daily(every=2): "water every 2 days | water every other day",
        }
    ),
)
def test_used_daily(line, daily):
    campaign = played(table(), line).campaign
    wanted = Daily(portions=daily.portions, every=daily.every, since=campaign.today * (daily.every > 1))
    assert daily_of(row_of(campaign, "Water")) == wanted


@pytest.mark.parametrize(
    ("line", "moved"),
    each_line(
        {
            "Iris Water -2, Jasmine Water -2, Karim Water -2, day +2": "travel 2 days | +2 days"
            "| we ride for two days",
            "day +7": "travel 7 days provided for | wait a week without supplies",
            "Jasmine Water -1, Karim Water +1": "share water | share out the water"
            "| we split the water evenly | pool water",
            "Iris Water +1, Karim Water +2": "refill water to 5 | everyone refills their water to 5"
            "| top up the water to 5 each",
            "Karim Water +2": "karim refills his water to 5 | refill karim's water to 5",
            "Iris Water -4, Jasmine Water -5, Karim Water -3": "stop counting water",
            "": "pause water | water not daily | stop using water daily",
        }
    ),
)
def test_on_a_journey(line, moved):
    campaign = played(table(), "water daily").campaign
    assert moves(campaign, line, selected=campaign.party[0].id) == moved


@pytest.mark.parametrize(
    "line",
    [
        "will the water last 7 days",
        "will our water last a week?",
        "do we have enough water for 7 days",
        "water forecast 7",
    ],
)
def test_the_forecast(line):
    assert READER.read(table(), line).meant.effect.startswith("20% that all last, 75% pooled")


@pytest.mark.parametrize(
    ("line", "plan"),
    each_line(
        {
            "The caravan leaves, reminder, 10, never, 0": "remind in 10 days the caravan leaves"
            "| remind me in ten days that the caravan leaves | in 10 days remind us the caravan leaves",
            "Market day, reminder, 7, days, 0": "remind every 7 days market day | remind weekly market day",
            "Pay the guide, reminder, 1, never, 1": "remind iris tomorrow to pay the guide",
            "Sandstorm, reminder, 60, never, 0, secret": "secretly remind in 2 months sandstorm",
            "Rent, bill, 14, days, 1": "bill iris for rent level 2 every 2 weeks",
            "Debt to Old Marek, debt, 30, never, 1": "iris owes Old Marek level 3"
            "| iris owes level 3 to Old Marek in a month",
        }
    ),
)
def test_planning(line, plan):
    campaign = played(table(), line, selected=table().party[1].id).campaign
    (made,) = campaign.all(Plan)
    told = f"{made.name}, {made.kind}, {made.due - campaign.today}, {made.repeat}, {len(made.members)}"
    assert told + ", secret" * made.secret == plan
    assert READER.read(campaign, "what's coming up").meant.effect.startswith(made.name)


@pytest.mark.parametrize(
    "line",
    [
        "remind the caravan leaves",
        "remind in 0 days x",
        "remind in 99999 days x",
        "water 99 a day",
        "iris water daily",
        "refill water",
    ],
)
def test_what_is_unclear_or_too_much_does_nothing(line):
    assert not acts(table(), line)


def test_a_week_is_as_long_as_the_calendars():
    game, settings = Document(table()), table().settings
    tendays = replace(settings.calendar, weekdays=tuple("ABCDEFGHIJ"))
    draft = Draft(table())
    draft.put(replace(settings, calendar=tendays))
    draft.tell(Noted("Tendays"))
    game.commit(draft)
    campaign = game.campaign
    lines = ("next week", "wait a week", "wait a fortnight")
    assert [READER.read(campaign, line, None).meant.action.days for line in lines] == [10, 10, 14]
    (plan,) = played(campaign, "remind weekly market day").campaign.all(Plan)
    assert (plan.due - campaign.today, plan.every) == (10, 10)
    assert daily_of(row_of(played(campaign, "water every 2 weeks").campaign, "Water")).every == 20
