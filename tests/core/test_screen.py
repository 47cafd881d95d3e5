"""What the player window is given."""

from dataclasses import replace as altered
from functools import partial

import pytest

from gm_tool.copying import replace
from gm_tool.model.journal import Journal
from gm_tool.model.records import Aspect, Cost, Place
from gm_tool.play import notes, scene
from gm_tool.play.skip import Skip
from gm_tool.points import paying
from gm_tool.reservoirs import stocking, using
from gm_tool.views.screen.whole import Screen
from gm_tool.wealth import chart, fate, places
from gm_tool.wealth.dice import FateDice
from gm_tool.wealth.events import ChangedChart
from gm_tool.wealth.open_rolls import OpenRoll
from gm_tool.wealth.rolls import Invoke, Roll
from gm_tool.wealth.routes import Route
from gm_tool.wealth.upkeep import rehearsal
from tests.game import Game, roll

TIE = Roll(FateDice.typed("+ - + 0"))


@pytest.fixture
def game():
    game = Game(starting_level=3)
    for name in ("Iris", "Karim", "Jasmine"):
        game.join(name)
    return game


def screen(game):
    return Screen(game.campaign, game.journal)


def in_hand(game, *endings):
    return screen(game).in_hand(endings, len(game.journal))


def shopping(game, who="Iris", dice=TIE, **options):
    return partial(OpenRoll(game.purchase(who, "Sword", **options), dice, 0).endings, game.campaign)


def lately(game):
    return [str(each) for each in screen(game).lately]


def hide(game, name):
    game.do(chart.change_chart, ChangedChart("hid"), put=[replace(game.the(Cost, name), hidden=True)])


def test_a_purchase_in_hand_has_its_odds_working_and_both_endings(game):
    assert [str(each) for each in in_hand(game, shopping(game))] == [
        "Iris tries for Sword. Level 3, difficulty 2 · 19% to succeed. Dice: + − + 0. Tie. "
        "+1 on the dice + 1 = 2, against 2. "
        f"If it is bought: Resources restricted until {game.campaign.label(game.campaign.today + 30)}. "
        "If not: no penalty"
    ]


@pytest.mark.parametrize("secret", ["tick", "buyer", "GM's own", "purse", "line"])
def test_a_purchase_that_involves_a_secret_is_shown_neither_in_hand_nor_after(game, secret):
    options = {"secret": secret == "tick"}
    if secret == "purse":
        options["route"] = Route(game.share("Hoard", 3, secret=True).id)
    elif secret == "line":
        hide(game, "Sword")
    elif secret != "tick":
        game.amend(game["Iris"], **{"secret" if secret == "buyer" else "gms_own": True})
    assert in_hand(game, shopping(game, **options)) == []
    game.buy("Iris", "Sword", TIE, anyway=True, **options)
    assert (screen(game).thrown, "Sword" in repr(lately(game))) == ([], False)


def test_a_secret_roll_gives_way_to_a_public_one(game):
    (cast,) = in_hand(game, shopping(game, secret=True), shopping(game, "Karim"))
    assert str(cast.heading) == "Karim tries for Sword"


def test_a_secret_aspect_is_only_an_aspect(game):
    pact, luck = (
        game.add(Aspect(name=name, owner=game["Iris"].id, invokes=1, secret=name == "Pact"))
        for name in ("Pact", "Luck")
    )
    dice = roll(-4, Invoke(luck.id, reroll=FateDice(0)), Invoke(pact.id))
    (cast,) = in_hand(game, shopping(game, dice=dice))
    assert cast.remarks[0] == "Re-rolled with Luck, +2 from an aspect."
    assert cast.working == "0 on the dice + 1 + 2 = 3, against 2"
    assert "Pact" not in repr((cast, screen(game).party))


def test_dice_that_rest_on_something_gone_are_not_shown(game):
    assert in_hand(game, shopping(game, dice=roll(0, Invoke(9999)))) == []


def test_upkeep_leaves_out_a_secret_member(game):
    game.share("Hoard", 4)
    game.amend(game["Karim"], secret=True)
    skip = Skip(game.campaign, 30)
    for upkeep in skip.halts:
        upkeep.roll = roll(4)
    casts = in_hand(game, lambda: [rehearsal(skip.draft, skip.halts)[0]])
    assert [str(each.heading) for each in casts] == [
        "Iris rolls upkeep of Hoard",
        "Jasmine rolls upkeep of Hoard",
    ]


@pytest.mark.parametrize("secret", [False, True])
def test_a_bill_is_as_secret_as_its_plan(game, secret):
    game.plan("Rent", 1, "Iris", kind="bill", level=3, secret=secret)
    skip = Skip(game.campaign, 1)
    bill = altered(skip.waiting, roll=TIE)
    casts = in_hand(game, lambda: [bill.rehearsed(skip.draft).draft])
    assert [str(each.heading) for each in casts] == ["Iris has to pay Rent"] * (not secret)
    assert screen(game).coming == [("Rent", "in 1 day")] * (not secret)


def test_resource_dice_are_shown_as_they_fell_unless_the_reservoir_is_secret(game):
    game.amend(game["Karim"], wisdom=1)
    game.throw(using.spend(game.campaign, game.general("Karim"), game["Karim"], 3), ([5, 2, 1], [4]))
    (cast,) = screen(game).thrown
    assert cast.resource_dice == ((5, "kept"), (2, "rerolled"), (1, "lost"), (4, "kept"))
    assert cast.outcome == "Lost 1 die"
    poison = game.stock("Iris", "Poison", 3, secret=True)
    game.throw(using.consume(game.campaign, poison, game["Iris"]), [1])
    assert screen(game).thrown == [cast]


def test_a_chest_is_one_throw_for_everyone(game):
    game.throw(stocking.treasure_chest(game.campaign, 3, game.campaign.present), [6, 4, 1])
    (cast,) = screen(game).thrown
    assert (str(cast.heading).split()[:2], cast.outcome) == (["Everyone", "looted"], "Won 2 dice")
    assert lately(game)[0].startswith("Everyone gained 2 dice")


def test_settled_dice_cover_an_older_open_roll_and_go_as_play_moves_on(game):
    opened = len(game.journal)
    game.do(fate.settle, fate.plain_challenge(None, 2), roll(1))
    assert screen(game).in_hand([shopping(game)], opened) == []
    for _ in range(3):
        assert [each.outcome for each in screen(game).thrown] == ["+3"]
        game.do(paying.adjust_tension, 1)
    assert screen(game).thrown == []
    game.buy("Iris", "Sword", 4)
    game.wait(1)
    assert screen(game).thrown == []


@pytest.mark.parametrize("how", ["undone", "reversed", "made secret", "switched off"])
def test_an_event_leaves_the_screen(game, how):
    before, entry = lately(game), game.buy("Iris", "Sword", 4)
    assert lately(game)[0].startswith("Iris bought Sword")
    {
        "undone": game.undo,
        "reversed": lambda: game.reverse(entry),
        "made secret": lambda: game.do(notes.annotate, entry, "", "", True),
        "switched off": lambda: game.configure(systems=("points",)),
    }[how]()
    assert (lately(game), screen(game).thrown) == (before, [])


def test_a_line_reversed_alone_leaves_the_others(game):
    for name in ("Iris", "Karim"):
        game.stock(name, "Water", 3)
    game.amend(game["Jasmine"], absent=True)
    entry = game.throw(using.everyone_uses(game.campaign, "Water"), [1], [2])
    game.reverse(entry, only=0)
    assert [str(each.heading) for each in screen(game).thrown] == ["Karim used Water"]


@pytest.mark.parametrize(
    ("system", "card"),
    [
        ("wealth", "Iris; Resources 3; Fate points 3 of 3"),
        ("reservoirs", "Iris; General 3"),
        ("points", "Iris; Momentum 1 of 3"),
    ],
)
def test_a_system_that_is_off_shows_nowhere(game, system, card):
    game.share("Hoard", 2)
    game.configure(systems=(system,))
    shown = screen(game)
    assert str(shown.party[0]) == card
    assert (shown.tension is not None) == (system == "points")
    wealth = [shown.market, shown.coming, shown.party[3:], in_hand(game, shopping(game))]
    assert list(map(bool, wealth)) == [system == "wealth"] * 4


def test_a_secret_character_does_not_change_the_others_colours(game):
    game.amend(game["Karim"], secret=True)
    assert [(each.name, each.seat) for each in screen(game).party] == [("Iris", 0), ("Jasmine", 2)]


def test_the_market_follows_the_party_and_the_chart(game):
    game.do(places.set_price, Place(name="Ives", gm_notes="Thieves"), Cost(name="Eels", level=0))
    away = screen(game)
    assert "Eels" not in repr(away.market)
    game.do(scene.move_to, "Ives")
    there = Screen(game.campaign, game.journal, away)
    assert [each.name for each in there.market if each.local] == ["Eels"]
    hide(game, "Eels")
    assert "Eels" not in repr(Screen(game.campaign, game.journal, there).market)


def test_only_the_end_of_the_journal_is_read(game):
    for _ in range(200):
        game.amend(game["Iris"], wisdom=game["Iris"].wisdom % 5 + 1)
    read = []
    journal = Journal(game.journal.lines, lambda line: read.append(line) or game.journal[-1])
    assert Screen(game.campaign, journal).lately == []
    assert len(read) == 60
