from functools import partial

import pytest

from gm_tool import limits
from gm_tool.calendar import FIVE_SEASONS, Date, calendar_with
from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.records import Aspect, Belonging, Daily, Penalty, Plan, Reservoir
from gm_tool.play import planning
from gm_tool.play.skip import Skip
from gm_tool.reservoirs import rows
from gm_tool.views.handout import Handout
from gm_tool.wealth.bills import Bill
from gm_tool.wealth.debts import debt_offered
from gm_tool.wealth.rolls import Invoke
from gm_tool.wealth.routes import Route
from gm_tool.wealth.upkeep import Upkeep, left_for, rehearsed
from tests.game import Game, roll


@pytest.fixture
def town():
    game = Game()
    game.join("Iris", 3)
    game.join("Karim")
    return game


def days_of(entry, name):
    return [event.day for event in entry.events if event.sentence == name]


def players(game):
    handout = Handout(game.campaign, game.journal)
    return repr((handout.sheets, handout.coming, list(handout.history(None))))


@pytest.mark.parametrize(
    ("terms", "days", "left"),
    [
        ({}, [10], False),
        ({"repeat": "days", "every": 200}, [10, 210, 410], True),
        ({"repeat": "days", "every": 7, "last_day": 24}, [10, 17, 24], False),
        ({"repeat": "monthly", "last_day": 100}, [10, 30, 60, 90], False),
        ({"repeat": "yearly"}, [10, 370], True),
    ],
)
def test_every_date_crossed_counts_and_undo_brings_it_back(town, terms, days, left):
    plan = town.plan("Market", 10, halts=False, **terms)
    assert days_of(town.wait(500), "Market") == days
    assert bool(town.campaign.table(Plan)) == left
    town.undo()
    assert town.the(Plan, "Market") == plan


def test_a_day_goes_in_order(town):
    town.stock("Karim", "Water", 1)
    town.wait(29)
    town.do(rows.use_daily, "Water", Daily())
    town.share("Hoard", 3)
    town.add(Penalty(purse=town.purse("Iris").id, kind="drop", until=30))
    town.plan("Rent", 1, "Iris", kind="bill", level=2)
    skip, met = Skip(town.campaign, 2), []
    skip.waiting.enter(skip.waiting.turns[0], kept=False)
    while halt := skip.waiting:
        met.append((type(halt).__name__, skip.draft.campaign.today, len(skip.draft.campaign.table(Penalty))))
        skip.settle(
            partial(halt.settle, roll=roll(4))
            if isinstance(halt, Upkeep)
            else partial(halt.settle_by_itself, rng=None)
        )
    assert met == [
        ("DaysDice", 29, 1),
        ("RanDry", 30, 1),
        ("Upkeep", 30, 0),
        ("Upkeep", 30, 0),
        ("Bill", 30, 0),
    ]


def test_editing_the_calendar_keeps_the_days_left(town):
    town.plan("Rent", 30, repeat="monthly", halts=False)
    town.configure(calendar=calendar_with(FIVE_SEASONS, Date(1, 0, 1)))
    assert days_of(town.wait(60), "Rent") == [30, 56]


def test_a_bill_is_an_ordinary_purchase_that_is_used_up(town):
    town.plan("Rent", 5, kind="bill", level=2, repeat="monthly", halts=False)
    assert town.wait(40).name.endswith("Paid Rent")
    assert (town.ledger().count("Iris paid Rent, no roll"), town.owns(Belonging, "Iris")) == (2, [])
    town.amend(town.the(Plan, "Rent"), level=3)
    skip = Skip(town.campaign, 20)
    skip.waiting.roll = roll(0)
    skip.settle(skip.waiting.pay)
    entry = town.commit(skip.draft)
    assert town.level("Iris") == 2
    town.reverse(entry, only=0)
    assert town.level("Iris") == 3


@pytest.mark.parametrize(
    ("choice", "dues"), [(partial(Bill.postpone, days=4), [30, 9]), (Bill.waive, [30]), (Bill.end, [])]
)
def test_the_gm_may_postpone_waive_or_end_a_bill(town, choice, dues):
    town.plan("Rent", 5, kind="bill", level=3, repeat="monthly")
    skip = Skip(town.campaign, 6)
    skip.waiting.roll = roll(-4)
    skip.settle(partial(choice, skip.waiting))
    town.commit(skip.draft)
    assert ([each.due for each in town.campaign.all(Plan)], town.level("Iris")) == (dues, 3)
    assert town.rows("Karim")[-1].dice == "total −4"


@pytest.fixture
def indebted(town):
    loan = town.add(Aspect(name="Usurious Loan", owner=town["Iris"].id, invokes=1, permits=True))
    purchase = town.purchase(
        "Iris", "Townhouse", route=Route(town.purse("Iris").id, "advantage", Invoke(loan.id))
    )
    town.buy("Iris", "Townhouse", 2, route=purchase.route)
    debt = debt_offered(town.campaign, purchase)
    assert (debt.level, debt.due) == (4, 30)
    town.do(planning.save, replace(debt, level=3, creditor="Old Marek"))
    assert debt_offered(town.campaign, purchase) is None
    return town


def test_settling_a_debt_removes_its_loan_and_reversing_that_brings_both_back(indebted):
    skip = Skip(indebted.campaign, 31)
    skip.waiting.roll = roll(2)
    skip.settle(skip.waiting.pay)
    entry = indebted.commit(skip.draft)
    assert (indebted.owns(Aspect, "Iris"), indebted.campaign.table(Plan)) == ([], {})
    indebted.reverse(entry, only=0)
    assert indebted.owns(Aspect, "Iris") == ["Usurious Loan"]
    assert "overdue" in players(indebted)
    assert isinstance(Skip(indebted.campaign, 1).waiting, Bill)


def test_a_bill_can_be_rehearsed_after_another_has_left_a_penalty(town):
    for who in ("Iris", "Karim"):
        town.plan("Rent", 1, who, kind="bill", level=town.level(who))
    skip = Skip(town.campaign, 1)
    for level in (2, 1):
        skip.waiting.roll = roll(0)
        assert skip.waiting.rehearsed(skip.draft).consequence.startswith(f"Drops to level {level}")
        skip.settle(skip.waiting.pay)


def test_a_debt_that_is_declined_is_still_owed(indebted):
    skip = Skip(indebted.campaign, 31)
    skip.waiting.roll = roll(-2)
    skip.settle(skip.waiting.decline)
    indebted.commit(skip.draft)
    assert [each.due for each in indebted.campaign.all(Plan)] == [60]
    assert ([each.kind for each in indebted.campaign.all(Penalty)], indebted.owns(Aspect, "Iris")) == (
        ["restriction"],
        ["Usurious Loan"],
    )


def test_a_debt_can_be_paid_early(indebted):
    skip = Skip.early(indebted.campaign, next(iter(indebted.campaign.all(Plan))))
    skip.waiting.roll = roll(2)
    skip.settle(skip.waiting.pay)
    assert indebted.commit(skip.draft).name == "Iris paid Repayment of Usurious Loan on a success"
    assert (indebted.campaign.today, indebted.campaign.table(Plan)) == (0, {})


def test_a_debt_is_as_secret_as_its_loan(indebted):
    indebted.amend(indebted.the(Aspect, "Usurious Loan"), secret=True)
    assert "Usurious" not in players(indebted)
    indebted.travel(30, 1)
    assert "Usurious" not in players(indebted)


def test_dice_are_paid_in_and_out_as_far_as_they_go(town):
    water = town.stock("Iris", "Water", 2)
    town.do(rows.use_daily, "Water", Daily())
    town.plan("Wages", 2, kind="dice", dice=2, halts=False)
    town.plan("Toll", 3, "Karim", kind="dice", dice=-9, halts=False)
    town.plan("The well", 3, kind="dice", dice=3, reservoir=water.id, halts=False)
    town.travel(4, 1)
    assert [each.dice for each in town.campaign.all(Reservoir)] == [5, 0, 2]
    assert "Karim paid 5 dice of the 9 due from General Resource: Toll" in town.ledger()


def test_plans_are_on_the_ledgers_of_those_concerned_unless_secret(town):
    town.join("Spy", secret=True)
    town.plan("Wedding", 3, "Iris", "Spy", gm_notes="Poisoned wine")
    town.plan("Ambush", 3, secret=True)
    town.plan("Dead drop", 3, "Spy")
    handout = Handout(town.campaign)
    assert [each.title for each in handout.coming] == ["Wedding"]
    assert ["Wedding" in repr(each) for each in handout.sheets] == [True, False]
    for days in (1, 5):
        town.travel(days)
        assert [
            word for word in ("Wedding", "Spy", "Poisoned", "Ambush", "Dead drop") if word in players(town)
        ] == ["Wedding"]
    town.amend(town["Spy"], secret=False)
    assert ("Dead drop" in players(town), "Ambush" in players(town)) == (True, False)


def test_a_system_that_is_off_shows_no_plan_and_runs_up_no_arrears(town):
    town.plan("Rent", 5, kind="bill", repeat="monthly")
    town.plan("Debt", 5, kind="debt")
    town.configure(systems=("points",))
    assert len(town.wait(100).events) == 1
    assert "Rent" not in players(town)
    town.configure(systems=("wealth",))
    assert [each.due for each in town.campaign.all(Plan)] == [120, 5]
    assert Skip(town.campaign, 1).waiting.plan.name == "Debt"


def test_a_months_upkeep_is_one_table_in_which_no_invoke_is_spent_twice(town):
    town.join("Jasmine")
    hoard = town.share("Hoard", 0, invokes=1)
    skip = Skip(town.campaign, 30)
    iris, karim, jasmine = skip.halts
    iris.roll, karim.roll = roll(2, Invoke(hoard.id)), roll(0)
    options = karim.challenge.options(left_for(karim, skip.draft.campaign, skip.halts), karim.roll)
    assert Invoke(hoard.id) not in [each.invoke for each in options]
    assert [text[:10] for text in rehearsed(skip.draft, skip.halts)] == ["no loss", "used up", "not needed"]
    assert skip.discard().events[0].sentence == "Discarded 2 upkeep rolls; no time passed"
    skip.go_on(None)
    assert (skip.waiting, jasmine.roll) == (None, None)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"name": " "}, "name"),
        ({"due": 0}, "after today"),
        ({"due": limits.SKIP_DAYS + 1}, "after today"),
        ({"kind": "debt", "repeat": "monthly"}, "comes once"),
        ({"kind": "dice"}, "at least one die"),
        ({"repeat": "days", "last_day": 1}, "cannot end before"),
        ({"repeat": "days", "every": 0}, "below 1"),
    ],
)
def test_refusals(town, terms, words):
    with pytest.raises(Refusal, match=words):
        planning.save(town.campaign, replace(Plan(name="Fair", due=2), **terms))


def test_a_skip_with_too_many_dates_is_refused_at_once(town):
    town.plan("Prayers", 1, repeat="days", every=1)
    assert Skip(town.campaign, limits.SKIP_PLANS).days_gone == 1
    with pytest.raises(Refusal, match="more than 5,000 times"):
        Skip(town.campaign, limits.SKIP_PLANS + 1)
