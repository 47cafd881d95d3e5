from random import Random

import pytest

from gm_tool.copying import replace
from gm_tool.errors import Refusal
from gm_tool.model.records import Aspect, Cost, Place, Stunt
from gm_tool.quick.reader import Reader
from gm_tool.wealth import chart, places, stunts
from gm_tool.wealth.shopping_steps import ShopTogether
from tests.game import Game, go

READER = Reader()


@pytest.fixture
def game():
    game = Game()
    for name, level in (("Iris", 3), ("Karim", 1), ("Jasmine", 2)):
        game.join(name, level)
    return game


def meant(game, line):
    readings = READER.read(game.campaign, line)
    assert readings.meant, readings
    return readings.meant


def bought(game, line):
    return [event.sentence for event in meant(game, line).action.finish(Random()).events]


@pytest.mark.parametrize(
    "line", ["all buy normal food", "everyone buys normal food", "we all buy normal food"]
)
def test_everyone_buys_in_one_entry(game, line):
    assert bought(game, line) == [
        f"{name} bought Normal food, no roll" for name in ("Iris", "Karim", "Jasmine")
    ]


def test_a_group_that_must_roll_waits_for_its_table(game):
    reading = meant(game, "everyone buys passage")
    assert reading.effect == (
        "Passage across the Inner Sea: Iris, no roll; Karim, left out; Jasmine, roll, 19% success."
    )
    with pytest.raises(Refusal, match="in the window"):
        reading.action.finish(Random())


@pytest.mark.parametrize("line", ["iris buys a sword and 2 spears", "iris buys a sword, iris buys 2 spears"])
def test_several_things_go_into_one_basket(game, line):
    action = meant(game, line).action
    assert (type(action), [pick.purchase.name for pick in action.picks]) == (
        ShopTogether,
        ["Sword", "Spear ×2"],
    )


@pytest.mark.parametrize(
    "line",
    ["iris buy townhouse from tomb hoard", "iris buys a townhouse with the hoard", "iris buys a townhouse"],
)
def test_a_hoard_pays_when_it_is_named_or_best(game, line):
    game.share("Tomb Hoard", 5)
    assert bought(game, line) == ["Iris bought Townhouse with Tomb Hoard, no roll"]


def test_a_named_route_is_kept_though_another_is_better(game):
    hoard = game.share("Tomb Hoard", 5)
    assert meant(game, "iris buys a sword with her own money").effect.endswith(
        "Resources, roll, 19% success."
    )
    game.amend(hoard, members=(game["Karim"].id,))
    assert (
        meant(game, "iris buys a spear from tomb hoard").effect
        == "Iris has no share in Tomb Hoard. Name another purse."
    )


@pytest.mark.parametrize("line", ["jasmine buys a poleaxe with reserves", "jasmine buys a sword"])
def test_nothing_is_used_up_by_a_line_alone(game, line):
    game.do(stunts.take_stunt, Stunt(owner=game["Jasmine"].id, kind="reserves"))
    reading = meant(game, line)
    assert (reading.action.outright, "spending this month’s use" in reading.effect) == (None, True)


def test_a_loan_is_the_one_held_unless_a_new_one_is_asked_for(game):
    lines = ("iris buys a townhouse with a loan", "iris takes a loan for a townhouse")
    assert [meant(game, line).action.route.way for line in lines] == ["loan", "loan"]
    game.add(Aspect(name="Usury", owner=game["Iris"].id, invokes=1, permits=True))
    assert [meant(game, line).action.route.way for line in lines] == ["advantage", "loan"]
    assert (
        "Usury, a free invoke, then a roll on Resources, 19% success" in meant(game, "iris townhouse").effect
    )
    assert "one level up" in meant(game, "iris buys a spear on credit").effect


@pytest.mark.parametrize(
    "line", ["who can afford a sword", "can anyone afford a sword?", "who could buy a sword"]
)
def test_who_can_afford_it(game, line):
    assert meant(game, line).effect == (
        "Level 3, difficulty 2. Iris: Resources, roll, 19% success. Not Karim or Jasmine."
    )


def test_prices_and_goods_are_those_of_the_place(game):
    game.do(places.set_price, Place(name="Gem"), replace(game.the(Cost, "Horse"), level=3))
    game.do(chart.save_cost, Cost(name="Opal", level=1, market=game.the(Place, "Gem").id))
    assert "not on the chart" in meant(game, "iris buys an opal").effect
    go(game, "Gem")
    assert meant(game, "iris buys 2 opals").words == "Iris buys 2 Opals"
    assert meant(game, "how much is a horse").effect == "Level 3, difficulty 4 here (usually level 2)"
    assert (meant(game, "iris buys a horse").action.outright, bought(game, "iris buys an opal")) == (
        None,
        ["Iris bought Opal, no roll"],
    )


def test_the_pack_is_offered_and_never_bought_unasked(game):
    assert "From the cost pack: Lantern, Bullseye, level 2" in meant(game, "how much is a lantern").effect
    shop = meant(game, "iris buys 3 torches").action
    assert (shop.outright, shop.cost.level, shop.cost.category, shop.quantity) == (None, 0, "Gear", 3)


@pytest.mark.parametrize("line", ["iris finds a dagger in secret", "iris gains a fate point in secret"])
def test_secrecy_is_never_offered_as_a_mere_note(game, line):
    notes = [getattr(each.action, "note", "") for each in READER.read(game.campaign, line).found]
    assert not any("secret" in note for note in notes)


@pytest.mark.parametrize(
    ("line", "offer"), [("lantern", "Lantern, Hooded"), ("a rope", "Rope"), ("price of a bow", "Longbow")]
)
def test_a_look_up_that_finds_nothing_offers_the_pack(game, line, offer):
    effects = [each.effect for each in READER.read(game.campaign, line).found]
    assert any("cost pack" in effect and f"{offer}, level" in effect for effect in effects)


def test_the_pack_is_not_offered_beside_the_charts_own_line(game):
    assert not any("cost pack" in each.effect for each in READER.read(game.campaign, "spear").found)
