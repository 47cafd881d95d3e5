import pytest

from gm_tool.errors import Refusal
from gm_tool.model.records import Amounts, Aspect, Belonging, Feature
from gm_tool.play import belongings
from gm_tool.points import paying
from tests.game import Game, in_play, told


@pytest.fixture
def party():
    game = Game()
    for name in ("Iris", "Karim"):
        game.join(name)
    for name in ("Spear", "Horse", "Rope"):
        game.add(Belonging(name=name, owner=game["Iris"].id, quantity=3, level=1))
    return game


def piles(game, owner):
    return [(each.name, each.quantity, each.level) for each in game.campaign.owned(Belonging, owner)]


def test_a_belonging_remembers_its_level_and_unlike_levels_stay_apart():
    game = Game()
    iris = game.join("Iris", 3)
    game.add(Belonging(name="Spear", owner=iris.id, quantity=2))
    game.buy("Iris", "Spear")
    assert piles(game, iris.id) == [("Spear", 3, 1)]
    game.add(Belonging(name="Spear", owner=iris.id, level=4))
    game.add(Belonging(name="Spear", owner=iris.id, level=4))
    game.add(Belonging(name="spear", owner=iris.id))
    assert piles(game, iris.id) == [("Spear", 4, 1), ("Spear", 2, 4)]


def test_the_partys_belongings_show_in_every_members_ledger(party):
    party.do(belongings.hand_over, party.the(Belonging, "Spear"), None, 2)
    assert piles(party, None) == [("Spear", 2, 1)]
    (pile,) = party.campaign.owned(Belonging, None)
    party.do(belongings.use_up, pile)
    party.do(belongings.hand_over, pile, party["Iris"], 1)
    assert told(party, "Karim")[-3:] == [
        "The party was given Spear ×2 by Iris",
        "The party used up Spear",
        "The party gave Spear to Iris",
    ]
    assert piles(party, party["Iris"].id)[0] == ("Spear", 2, 1)


def test_what_comes_with_an_item_waits_unused_among_the_partys_belongings(party):
    spear = party.the(Belonging, "Spear")
    party.add(Aspect(name="Cursed", owner=spear.owner, item=spear.id, secret=True))
    party.add(Feature(name="Jab", owner=spear.owner, item=spear.id, cost=Amounts(momentum=1)))
    party.do(belongings.hand_over, spear, None, 3)
    with pytest.raises(Refusal, match="Give it to someone first"):
        party.do(paying.use_feature, party.the(Feature, "Jab"))
    party.do(belongings.hand_over, party.the(Belonging, "Spear"), party["Karim"], 3)
    assert (party.owns(Aspect, "Karim"), party.owns(Feature, "Karim")) == (["Cursed"], ["Jab"])
    assert party.the(Aspect, "Cursed").secret


def test_the_goods_of_the_dead_pass_on_in_one_entry_that_is_reversed_whole_or_by_the_item(party):
    iris = party["Iris"]
    party.amend(iris, dead=True)
    assert belongings.leaves_goods(iris, party.campaign)
    assert not belongings.leaves_goods(party["Iris"], party.campaign)
    before = in_play(party)
    heirs = dict(zip(party.campaign.all(Belonging), [None, party["Karim"], None], strict=True))
    entry = party.do(belongings.pass_on, heirs)
    assert entry.name == "Iris passed on Spear ×3, Horse ×3 and Rope ×3 to the party and Karim"
    party.reverse(entry, only=3)
    assert (party.owns(Belonging, "Iris"), party.owns(Belonging, "Karim")) == (["Horse"], [])
    party.reverse(entry)
    assert in_play(party) == before
