from dataclasses import replace as altered

import pytest

from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Aspect, Belonging, Penalty, Purse
from gm_tool.play import selling
from gm_tool.views.handout import Handout
from tests.game import Game, in_play, told


@pytest.fixture
def market():
    game = Game()
    game.join("Iris", 3)
    game.join("Karim", 1)
    return game


def own(game, name="Ring", who="Iris", **fields):
    return game.add(Belonging(name=name, owner=game[who].id if who else None, **fields))


def offers(game, item, seller=None):
    sale = selling.usual_sale(game.campaign, item, seller=seller and game[seller].id)
    return sale, selling.gains(game.campaign, sale)


def sell(game, item, title="", anyway=False, **terms):
    sale, gains = offers(game, item)
    gain = next(each for each in gains if each.title.startswith(title))
    return game.do(selling.sell, sale, altered(gain, **terms), anyway=anyway)


@pytest.mark.parametrize(
    ("name", "level", "first", "amount"),
    [
        ("Ring", 2, "Nothing", 1),
        ("Ring", 3, "A free invoke on Resources", 1),
        ("Ring", 4, "A new temporary purse", 4),
        ("Ring", 9, "A new temporary purse", 6),
        ("Ring", None, "Nothing", 1),
        ("townhouse", None, "A new temporary purse", 4),
        ("Townhouse", 0, "Nothing", 1),
    ],
)
def test_the_first_offer_goes_by_the_sellers_level_whatever_drops_are_in_force(
    market, name, level, first, amount
):
    market.add(Penalty(purse=market.purse("Iris").id, kind="drop", until=9))
    gain = offers(market, own(market, name, level=level))[1][0]
    assert (gain.title, gain.amount) == (first, amount)


@pytest.mark.parametrize(
    ("title", "terms", "headline", "after"),
    [
        ("Nothing", {}, "", lambda game: True),
        (
            "A free invoke on Res",
            {},
            " for a free invoke on Resources",
            lambda game: game.purse("Iris").invokes == 1,
        ),
        (
            "A free invoke on Hoard",
            {},
            " for a free invoke on Hoard",
            lambda game: game.purse("Hoard").invokes == 1,
        ),
        ("Lift", {}, " for the end of a drop on Resources", lambda game: game.level("Iris") == 3),
        (
            "A new",
            {"name": "Gold", "amount": 5},
            " for Gold, a temporary purse of level 5",
            lambda game: (game.level("Gold"), game.purse("Gold").members) == (5, (game["Iris"].id,)),
        ),
        ("Raise Hoard", {"amount": 2}, " for Hoard raised to level 4", lambda game: game.level("Hoard") == 4),
        ("Raise Dust", {}, " for Dust raised to level 1", lambda game: not game.purse("Dust").used_up),
        (
            "General",
            {"amount": 2},
            " for 2 dice of General Resource",
            lambda game: game.general("Iris").dice == 5,
        ),
    ],
)
def test_each_gain_is_one_entry_that_can_be_reversed(market, title, terms, headline, after):
    market.share("Hoard", 2)
    market.share("Dust", 0, used_up=True)
    market.add(Penalty(purse=market.purse("Iris").id, kind="drop", until=9))
    ring = own(market, level=4)
    market.add(Aspect(name="Glints", owner=ring.owner, item=ring.id))
    before = in_play(market)
    entry = sell(market, ring, title, **terms)
    assert entry.name == f"Iris sold Ring{headline}"
    assert after(market)
    assert market.owns(Belonging, "Iris") == market.owns(Aspect, "Iris") == []
    with pytest.raises(Refusal, match="only with the rest"):
        market.reverse(entry, only=0)
    assert market.reverse(entry).name == f"Reversed “{entry.name}”"
    assert in_play(market) == before


def test_a_sale_whose_gain_is_spent_cannot_be_reversed(market):
    entry = sell(market, own(market, level=4))
    market.wait(30, -2)
    with pytest.raises(Refusal, match=r"Proceeds .* has changed since. In the way"):
        market.reverse(entry)


def test_a_purse_past_the_cap_needs_allowing_and_bad_terms_are_refused(market):
    market.share("Hoard", 6)
    ring = own(market, level=4)
    with pytest.raises(Objection, match="up to level 6"):
        sell(market, ring, "Raise")
    with pytest.raises(Refusal, match="from 1 to"):
        sell(market, ring, "General", amount=0)
    with pytest.raises(Refusal, match="Name cannot be empty"):
        sell(market, ring, name="")
    with pytest.raises(Refusal, match="Sell from 1 to 1"):
        market.do(selling.sell, selling.usual_sale(market.campaign, ring, 2), selling.NOTHING)


def test_the_partys_goods_go_by_whoever_sells_them_and_found_a_purse_for_all(market):
    idol = own(market, "Idol", None, level=3, quantity=2)
    assert offers(market, idol, "Iris")[1][0].title == "A free invoke on Resources"
    for name in ("Proceeds", "Proceeds 2"):
        sale, gains = offers(market, idol, "Karim")
        market.do(selling.sell, sale, gains[0])
        assert len(market.the(Purse, name).members) == 2
    assert market.ledger(market["Iris"].id)[-2:] == [
        "The party sold Idol",
        "Proceeds 2 was founded at level 3 from the party’s sale of Idol",
    ]


def test_a_purse_tells_of_a_sale_only_while_the_goods_and_their_seller_are_public(market):
    market.share("Hoard", 2)
    ring = own(market, quantity=2, level=4, secret=True)
    sell(market, ring, "Raise")
    sell(market, ring)
    assert told(market, "Iris")[-2:] == ["Hoard rose to level 3", "Proceeds was founded at level 4"]
    assert "Ring" not in repr(Handout(market.campaign).sheets) + repr(told(market, "Iris"))
    sell(market, own(market, "Dagger"), "Raise")
    assert told(market, "Karim")[-1] == "Hoard rose to level 4 from Iris’s sale of Dagger"
    market.amend(market["Iris"], secret=True)
    assert told(market, "Karim")[-1] == "Hoard rose to level 4"


@pytest.mark.parametrize(
    ("system", "titles"), [("reservoirs", ["General Resource", "Nothing"]), ("points", ["Nothing"])]
)
def test_a_system_that_is_off_offers_no_gain(market, system, titles):
    market.configure(systems=(system,))
    assert [each.title for each in offers(market, own(market, level=4))[1]] == titles
