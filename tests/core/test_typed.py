"""Dice and belongings as they are typed."""

from random import Random

import pytest

from gm_tool.errors import Refusal
from gm_tool.model.records import Belonging, Settings
from gm_tool.model.typed_items import as_meant, typed_items
from gm_tool.reservoirs.dice import Pool, Throw
from gm_tool.reservoirs.typed_dice import typed_throw


def pool(size, rerolls=0, sides=6):
    return Pool("Iris", size, rerolls, Settings(name="Test", die_sides=sides))


@pytest.mark.parametrize(
    ("dice", "first", "again", "throw"),
    [
        (pool(1), "5", "", Throw(1, faces=(5,))),
        (pool(1), "1", "", Throw(0, faces=(1,))),
        (pool(1), "Kept", "", Throw(1)),
        (pool(1), "lost", "", Throw(0)),
        (pool(3), "5, 2 1", "", Throw(1, faces=(5, 2, 1))),
        (pool(3), "521", "", Throw(1, faces=(5, 2, 1))),
        (pool(2, sides=12), "12 1", "", Throw(1, faces=(12, 1))),
        (pool(3), "2 succeeded", "", Throw(2)),
        (pool(3), "1l", "", Throw(2)),
        (pool(3), "2 kept, 1 lost", "", Throw(2)),
        (pool(3), "k l l", "", Throw(1)),
        (pool(3), "all lost", "", Throw(0)),
        (pool(3), "none lost", "", Throw(3)),
        (pool(3, 1), "5 2 1", "4", Throw(1, 1, (5, 2, 1), (4,))),
        (pool(3, 1), "5 2 1", "kept", Throw(1, 1, (5, 2, 1))),
        (pool(3, 2), "1 kept", "6 3", Throw(1, 1, (), (6, 3))),
        (pool(2, 2), "6 6", "", Throw(2, faces=(6, 6))),
    ],
)
def test_faces_and_counts_are_told_apart(dice, first, again, throw):
    assert typed_throw(dice, first, again) == typed_throw(dice, first, again, Random(1)) == throw
    assert [fate for _, fate in dice.fates(throw)].count("kept") == throw.kept


@pytest.mark.parametrize(
    ("dice", "first", "again", "cause"),
    [
        (pool(1), "", "", "Type the result"),
        (pool(1), "0", "", "cannot show 0"),
        (pool(1), "7", "", "cannot show 7"),
        (pool(1), "9" * 5000, "", "faces"),
        (pool(3), "2", "", "is 1 face"),
        (pool(2, sides=12), "12", "", "is 1 face"),
        (pool(3), "kept", "", "tells of 1 die"),
        (pool(3), "4 kept", "", "tells of 4 dice"),
        (pool(3), "1 kept 1 lost", "", "tells of 2 dice"),
        (pool(3), "5 2 lost", "", "not a result"),
        (pool(1), "-4", "", "not a result"),
        (pool(1), ",", "", "tells of 0 dice"),
        (pool(3, 1), "5 2 1", "", "1 die to re-roll"),
        (pool(1, 1), "5", "6", "no dice to re-roll"),
        (pool(1, 1), "", "6", "first roll"),
    ],
)
def test_what_cannot_have_been_rolled_is_refused_with_its_cause(dice, first, again, cause):
    with pytest.raises(Refusal, match=cause):
        typed_throw(dice, first, again)


def test_only_what_is_left_blank_is_rolled():
    throw = typed_throw(pool(3, 2), "5 2 1", rng=Random(1))
    assert (throw.faces, len(throw.second_faces)) == ((5, 2, 1), 2)


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("3 torches, Rope;", [("Torch", 3), ("Rope", 1)]),
        ("torch x3, 2× knives, Arrow ×20", [("Torch", 3), ("Knife", 2), ("Arrow", 20)]),
        ("2 flasks of oil, ruby", [("Flask of oil", 2), ("Rubies", 1)]),
        ("1,200 coins,2 maps", [("Coins", 1200), ("Maps", 2)]),
        ("10 foot pole, 50 ft of rope, Box 3", [("10 foot pole", 1), ("50 ft of rope", 1), ("Box 3", 1)]),
        ("2 daggers", [("Daggers", 2)]),
    ],
)
def test_items_are_counted_and_named_after_a_pile_that_they_can_join(game, text, items):
    iris = game["Iris"].id
    for name in ("Torch", "Knife", "Flask of oil", "Rubies", "Dagger"):
        game.add(Belonging(name=name, owner=iris, secret=name == "Dagger"))
    assert [(each.name, each.quantity) for each in typed_items(game.campaign, iris, text)] == items


@pytest.mark.parametrize(("name", "quantity"), [("0 torches", 1), ("10000 torches", 1), ("3 torches", 2)])
def test_a_count_that_cannot_be_meant_is_refused(game, name, quantity):
    with pytest.raises(Refusal, match="quantity"):
        as_meant(game.campaign, Belonging(name=name, owner=game["Iris"].id, quantity=quantity))
