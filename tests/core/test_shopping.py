"""The best route, open rolls, baskets, loans, and what lasts."""

from dataclasses import replace as altered
from random import Random

import pytest

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Aspect, Belonging, Cost, Penalty, Place, Plan, Renewal, Stunt
from gm_tool.play import notes
from gm_tool.views.handout import Handout
from gm_tool.views.verdicts import Means, describe_odds
from gm_tool.wealth import buying, chart, lasting, loans, places, stunts
from gm_tool.wealth.basket import Basket
from gm_tool.wealth.dice import Outcome
from gm_tool.wealth.loans import Credit
from gm_tool.wealth.open_rolls import OpenRoll, OpenRolls
from gm_tool.wealth.rolls import Invoke
from gm_tool.wealth.routes import Route, loan_routes, open_routes
from gm_tool.wealth.shopping import best_route
from tests.game import Game, go, roll


@pytest.fixture
def game():
    game = Game()
    for name, level in (("Iris", 3), ("Karim", 1), ("Jasmine", 2), ("Ode", 2)):
        game.join(name, level)
    return game


def badge(game, who, item, **options):
    return Means(game.campaign, game[who].id, **options).tag(game.the(Cost, item)).text


def told(game):
    handout = Handout(game.campaign, game.journal)
    return repr((handout.sheets, handout.coming, [each.row for each in handout.history(None)]))


def basket(game, *wanted, elsewhere=None, **options):
    return Basket.of(game.campaign, [game.purchase(who, item, **options) for who, item in wanted], elsewhere)


def stages(basket):
    return [(basket.campaign.character(each.purchase.buyer).name, each.stage) for each in basket.picks]


def test_a_badge_gives_the_best_route_or_who_has_one(game):
    assert badge(game, "Karim", "Sword") == "× Out of reach · Iris could"
    assert best_route(game.campaign, game["Karim"].id, game.the(Cost, "Sword")).endswith("Iris could.")
    hoard = game.share("Hoard", 4)
    assert badge(game, "Karim", "Sword") == "✓ No roll · Hoard"
    assert badge(game, "Karim", "Townhouse") == "Roll · 19% success · Hoard"
    assert badge(game, "Karim", "Articulated plate") == "↑ Needs an advantage"
    assert badge(game, "Karim", "Sword", held=[hoard.id]) == "Waits for Hoard"
    assert badge(game, "Iris", "Sword", purse=game.purse("Iris").id) == "Roll · 19% success"


def test_routes_that_use_something_up_come_last_and_say_so(game):
    iris = game["Iris"].id
    game.do(stunts.take_stunt, Stunt(owner=iris, kind="reserves"))
    game.add(Aspect(name="Favour", owner=iris, invokes=1, permits=True))
    game.share("Hoard", 3)
    game.share("Guild", 3, kind="group")
    names = [route.describe(game.campaign, 3)[0] for route in open_routes(game.campaign, iris, 3)]
    assert names == ["Resources", "Guild", "Hoard", "Financial Reserves"]
    assert best_route(game.campaign, iris, game.the(Cost, "Sword")) == (
        "Resources, roll, 19% success; or Financial Reserves, no roll, spending this month’s use."
    )
    spent = [route.uses_up(game.campaign) for route in open_routes(game.campaign, iris, 4)]
    assert list(dict.fromkeys(spent)) == [
        "this month’s Financial Reserves",
        "a free invoke of Favour",
        "a fate point on Favour",
    ]
    assert badge(game, "Iris", "Townhouse") == "Roll · 19% · uses Reserves"
    assert not game.purchase("Iris", "Sword", route=Route(game.purse("Iris").id, "reserves")).is_plain(
        game.campaign
    )


def test_a_secret_purse_is_never_used_unasked(game):
    game.share("Stash", 4, secret=True)
    best = buying.by_best_route(game.campaign, game.purchase("Karim", "Sword"))
    assert (best.route.purse, best.is_plain(game.campaign)) == (game.purse("Stash").id, False)


@pytest.mark.parametrize("item", ["Sword", "Lavish feast for two dozen", "Week's stabling for a fine horse"])
def test_there_is_one_success_figure(game, item):
    figure = badge(game, "Iris", item).split()[2]
    assert f"Success {figure} " in describe_odds(game.purchase("Iris", item).spending_roll.odds)
    assert f"{figure} success" in best_route(game.campaign, game["Iris"].id, game.the(Cost, item))


def test_the_ledger_has_the_price_asked_here_and_the_one_agreed(game):
    game.do(places.set_price, Place(name="Gem"), replace(game.the(Cost, "Sword"), level=4))
    go(game, "Gem")
    entry = game.commit(
        buying.buy(game.campaign, game.purchase("Iris", "Sword").haggled(3, 1), roll(2)).draft
    )
    assert entry.events[0].words().working == "Level 3 (asked 4); dice +2, +1 = 3 against 1 (asked 2)"
    assert (game.the(Belonging, "Sword").level, game.the(Cost, "Sword").level) == (4, 3)


def test_what_a_place_lacks_needs_the_gms_leave(game):
    game.do(places.set_price, Place(name="Gem"), game.the(Cost, "Spear"), lacking=True)
    game.do(chart.save_cost, Cost(name="Opal", level=1, market=game.the(Place, "Gem").id))
    with pytest.raises(Objection, match="Opal is not sold here"):
        game.buy("Iris", "Opal")
    go(game, "Gem")
    game.buy("Iris", "Opal")
    with pytest.raises(Objection, match="Spear is not sold here"):
        game.buy("Iris", "Spear")


def test_the_gm_can_overrule_an_outcome_and_the_ledger_says_so(game):
    with pytest.raises(Objection, match="The dice gave a failure"):
        game.buy("Iris", "Sword", -2, ruled=Outcome.style)
    event = game.buy("Iris", "Sword", -2, ruled=Outcome.style, aspect="Keen", anyway=True).events[0]
    assert (event.sentence, event.overruled) == (
        "Iris bought Sword on a success with style",
        "The dice gave a failure.",
    )
    assert (game.level("Iris"), game.the(Aspect, "Keen").invokes) == (3, 1)


def test_an_open_roll_holds_up_its_buyer_its_purse_and_its_invokes_and_nothing_else(game):
    hoard, rolls = game.share("Hoard", 3, invokes=1), OpenRolls()
    iris, karim = game["Iris"].id, game["Karim"].id
    rolls.open(
        game.campaign,
        OpenRoll(game.purchase("Iris", "Sword", route=Route(hoard.id)), roll(0, Invoke(hoard.id)), 0),
    )
    assert "dice showing" in rolls.hold_on(game.campaign, iris, game.purse("Iris").id)
    with pytest.raises(Refusal, match="Hoard waits for Iris’s roll"):
        rolls.open(
            game.campaign, OpenRoll(game.purchase("Karim", "Sword", route=Route(hoard.id)), roll(0), 0)
        )
    rolls.open(game.campaign, OpenRoll(game.purchase("Karim", "Spear"), roll(0), 0))
    left = [rolls.left_for(game.campaign, each).find(hoard.id).invokes for each in (iris, karim)]
    assert (len(rolls), left) == (2, [1, 0])
    wanted = basket(
        game, ("Karim", "Plain food"), ("Ode", "Plain food"), ("Jasmine", "Sword"), elsewhere=rolls
    )
    assert stages(wanted) == [("Karim", "left out"), ("Ode", "ready"), ("Jasmine", "left out")]


def test_everyone_buys_passage_as_one_entry_whose_parts_reverse_alone(game):
    wanted = basket(game, *((each.name, "Passage across the Inner Sea") for each in game.campaign.party))
    assert stages(wanted) == [
        ("Iris", "ready"),
        ("Karim", "left out"),
        ("Jasmine", "to roll"),
        ("Ode", "to roll"),
    ]
    with pytest.raises(Refusal, match="takes a spending roll"):
        wanted.draft()
    wanted.picks[2].roll = typed = roll(-1)
    wanted.rehearse()
    wanted.roll_the_rest(Random(5))
    assert (wanted.picks[2].roll, wanted.picks[3].roll is not None) == (typed, True)
    entry = game.commit(wanted.draft())
    assert ([each.buyer.name for each in entry.events], game.level("Jasmine")) == (
        ["Iris", "Jasmine", "Ode"],
        1,
    )
    assert entry.name.startswith(
        "Iris, Jasmine and Ode bought Passage across the Inner Sea; Jasmine: Resources drops to level 1"
    )
    assert not game.campaign.table(Belonging)
    odes = [each for each in game.campaign.all(Penalty) if each.purse == game.purse("Ode").id]
    game.reverse(entry, only=1)
    assert (game.level("Jasmine"), list(game.campaign.all(Penalty))) == (2, odes)


def test_a_basket_buys_the_sure_things_first_and_rolls_in_turn(game):
    wanted = basket(game, ("Iris", "Sword"), ("Iris", "Fine horse"), ("Iris", "Horse"))
    horse, sword, fine = wanted.picks
    assert (horse.purchase.name, sword.stage, fine.stage) == ("Horse", "to roll", "waiting")
    sword.roll = roll(1)
    wanted.rehearse()
    assert (fine.stage, "restricted" in fine.words) == ("left out", True)
    sword.walks_away = True
    wanted.rehearse()
    assert (fine.stage, wanted.is_locked(sword)) == ("to roll", False)
    fine.roll = roll(2)
    wanted.rehearse()
    assert wanted.is_locked(sword)
    assert len(wanted.discard(game.campaign).events) == 2
    game.commit(wanted.draft())
    assert game.owns(Belonging, "Iris") == ["Horse", "Fine horse"]


def test_a_basket_uses_nothing_up_until_it_is_told_to(game):
    game.do(stunts.take_stunt, Stunt(owner=game["Karim"].id, kind="reserves"))
    wanted = basket(game, ("Karim", "Poleaxe"))
    (pick,) = wanted.picks
    assert (pick.stage, pick.words) == ("left out", "It would use this month’s Financial Reserves.")
    pick.route = pick.ways[0][1]
    wanted.rehearse()
    assert pick.stage == "to roll"


def test_a_basket_has_a_limit_and_is_secret_whole_or_not_at_all(game):
    with pytest.raises(Refusal, match="from 1 to 50"):
        basket(game, *[("Iris", "Spear")] * (limits.BASKET + 1))
    with pytest.raises(Refusal, match="all of it is secret or none"):
        Basket.of(
            game.campaign, [game.purchase("Iris", "Spear"), game.purchase("Iris", "Horse", secret=True)]
        )
    game.commit(basket(game, ("Iris", "Poleaxe"), ("Ode", "Spear"), secret=True).draft())
    assert not [name for name in ("Poleaxe", "Spear") if name in told(game)]


def on_loan(game, dice, bought=True, **options):
    (route,) = loan_routes(game.campaign, game["Iris"].id, 4)
    purchase = game.purchase("Iris", "Townhouse", route=route, **options)
    return game.commit(
        loans.settle(game.campaign, purchase, roll(dice), Credit("Vo", True), bought=bought).draft
    )


def test_a_loan_the_purchase_and_the_debt_are_one_entry(game):
    before = game.campaign
    entry = on_loan(game, 2)
    loan, debt = game.the(Aspect, "Loan from Vo"), game.the(Plan, "Repayment of Loan from Vo")
    assert entry.name.startswith("Iris bought Townhouse on a success; Iris ran into debt")
    assert (loan.invokes, debt.level, debt.due, debt.loan, debt.creditor) == (0, 4, 30, loan.id, "Vo")
    with pytest.raises(Refusal, match="only with the rest"):
        game.reverse(entry, only=1)
    game.reverse(entry)
    assert [game.campaign.table(kind) for kind in (Aspect, Plan, Belonging)] == [
        {},
        {},
        before.table(Belonging),
    ]


def test_who_walks_away_from_a_loan_owes_nothing(game):
    on_loan(game, -3, bought=False)
    assert (game.campaign.table(Plan), game.the(Aspect, "Loan from Vo").invokes) == ({}, 0)


def test_a_secret_loan_is_revealed_with_its_purchase(game):
    entry = on_loan(game, 2, secret=True)
    assert not [word for word in ("Vo", "Townhouse") if word in told(game)]
    game.do(notes.annotate, entry, "", "", False)
    assert "Repayment of Loan from Vo" in told(game)


def test_food_is_used_up_and_stabling_ends_by_itself_and_is_offered_again(game):
    game.buy("Iris", "Plain food")
    game.buy("Iris", "Week's stabling", quantity=2)
    game.wait(3)
    game.buy("Iris", "Week's stabling")
    assert [each.term.ends for each in game.campaign.all(Belonging)] == [7, 10]
    game.wait(3)
    entry = game.wait(2)
    assert (entry.events[0].day, "on offer again: Week's stabling" in entry.name) == (7, True)
    (offer,) = lasting.offers(game.campaign)
    assert (offer.quantity, lasting.cost_again(game.campaign, offer)) == (
        2,
        game.the(Cost, "Week's stabling"),
    )
    assert "offer" not in told(game)
    game.buy("Iris", "Week's stabling")
    assert not game.campaign.table(Renewal)


def test_a_made_up_month_is_offered_at_its_old_price_for_a_month(game):
    rooms = Cost(name="Rooms", level=2, difficulty=1, lasts="a month")
    purchase = altered(
        buying.usual_purchase(game.campaign, game["Iris"].id, rooms).haggled(1, 1), secret=True
    )
    game.commit(buying.buy(game.campaign, purchase).draft)
    game.wait(29)
    assert game.owns(Belonging, "Iris") == ["Rooms"]
    game.wait(1)
    assert lasting.cost_again(game.campaign, *lasting.offers(game.campaign)) == rooms
    assert "Rooms" not in told(game)
    game.wait(30)
    assert not game.campaign.table(Renewal)
