from fractions import Fraction
from itertools import product

import icepool
import pytest

from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Belonging, Reservoir, Settings
from gm_tool.play import rulings, scene
from gm_tool.reservoirs import stocking, using
from gm_tool.reservoirs.dice import Pool, Throw
from gm_tool.reservoirs.odds import Forecast, kept_odds
from gm_tool.reservoirs.stocking import Share

HOUSE_RULES = [
    {"die_sides": sides, "success_on": lowest, "wisdom_rerolls": wisdom, "portion_rerolls": portions}
    for (sides, lowest), wisdom, portions in product([(6, 4), (6, 5), (10, 3)], [True, False], [True, False])
]


def karim_spends(game, risk):
    return using.spend(game.campaign, game.general("Karim"), game["Karim"], risk)


def test_karim_spends_at_risk_3(game):
    entry = game.throw(karim_spends(game, 3), ([5, 2, 1], [4]))
    assert (game.general("Karim").dice, entry.events[0].told().dice) == (2, "5 2 1, then 4")


def test_the_odds_of_that_spend(game):
    task = karim_spends(game, 3)
    assert [(lost, chance * 16) for lost, chance in task.odds(task.pools[0])] == [
        (0, 5),
        (1, 6),
        (2, 4),
        (3, 1),
    ]


def test_risk_above_the_dice_held_is_refused_or_rolls_them_all(game):
    with pytest.raises(Objection, match="Risk 4"):
        game.throw(karim_spends(game, 4), ([1, 1, 1], [1]))
    assert "run dry" in game.throw(karim_spends(game, 4), ([1, 1, 1], [1]), anyway=True).name


def test_a_chest_pays_everyone_present(game):
    game.join("Jasmine")
    game.do(scene.mark_absent, game.join("Late"), True)
    game.join("Bandit", gms_own=True)
    game.throw(stocking.treasure_chest(game.campaign, 5, game.campaign.present), [6, 4, 4, 2, 1])
    assert [game.general(each.name).dice for each in game.campaign.active] == [6, 6, 6, 3, 3]
    assert stocking.treasure_chest(game.campaign, 16, game.campaign.present).objections()


def test_three_dice_of_water(game):
    forecast = using.forecast(game.campaign, game.stock("Iris", "Water", 3), game["Iris"])
    assert forecast.average == 6
    assert [forecast.lasts(portions) for portions in (3, 4, 5, 6)] == pytest.approx(
        [1, 7 / 8, 11 / 16, 1 / 2]
    )
    assert str(forecast) == "3 dice. About 6 portions; 3 for certain."


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_spending_odds_agree_with_icepool(game, rules):
    game.configure(**rules)
    game.amend(game.general("Karim"), dice=5)
    die = icepool.d(rules["die_sides"]).map(lambda face: int(face >= rules["success_on"]))
    for risk, wisdom in product(range(1, 6), range(4)):
        game.amend(game["Karim"], wisdom=wisdom)
        again = wisdom if rules["wisdom_rerolls"] else 0
        kept = (risk @ die).map(lambda hits, risk=risk, again=again: hits + min(again, risk - hits) @ die)
        assert kept_odds(karim_spends(game, risk).pools[0]) == [kept.probability(n) for n in range(risk + 1)]


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_forecasts_agree_with_icepool(game, rules):
    game.configure(**rules)
    lost = icepool.d(rules["die_sides"]) < rules["success_on"]
    if rules["wisdom_rerolls"] and rules["portion_rerolls"]:
        lost = lost & lost
    for held in range(1, 5):
        forecast = using.forecast(game.campaign, game.stock("Iris", f"Water {held}", held), game["Iris"])
        expected = [
            float(((portions - 1) @ lost.if_else(1, 0)).probability("<", held)) for portions in range(1, 15)
        ]
        assert [forecast.lasts(portions) for portions in range(1, 15)] == pytest.approx(
            expected, rel=1e-9, abs=1e-12
        )


def test_a_forecast_for_200_dice_is_even_at_its_middle():
    forecast = Forecast(200, Fraction(1, 2))
    assert forecast.lasts(400) == pytest.approx(0.5)
    assert forecast.bars()[0][1] > 0.98 > 0.02 > forecast.bars()[-1][1]


def test_portions_stop_at_empty(game):
    water = game.stock("Iris", "Water", 1)
    entry = game.throw(using.consume(game.campaign, water, game["Iris"], 4), [5], [2], [6], [1])
    assert entry.name == "Iris used 2 portions of Water, lost a die: Water has run dry"
    assert using.consume(game.campaign, game.the(Reservoir, "Water"), game["Iris"]).objections()


def test_everyone_uses_their_own_or_the_partys_and_the_dry_are_named(game):
    game.join("Jasmine")
    game.stock("Iris", "Water", 2)
    game.stock(None, "WATER", 1)
    before = game.campaign
    entry = game.throw(using.everyone_uses(game.campaign, "Water"), [6], [1], [1])
    assert entry.name == "Everyone used Water. Karim lost a die. The party’s WATER ran dry. Jasmine had none"
    game.undo()
    assert game.campaign == before


def test_finding_an_item_and_running_short_of_it(game):
    iris = game["Iris"].id
    game.throw(using.find_item(game.campaign, Belonging(name="Torch", owner=iris), 1), ([2], [3]))
    assert (game.owns(Belonging, "Iris"), game.general("Iris").dice) == (["Torch"], 2)
    game.throw(
        stocking.create(game.campaign, "Torch", [Share(iris, 3)], replacing=game.the(Belonging, "Torch")),
        [6, 5, 1],
    )
    assert (game.owns(Belonging, "Iris"), game.the(Reservoir, "Torch").dice) == ([], 2)


def test_no_successes_make_an_empty_reservoir(game):
    shares = [Share(each.id, stocking.attribute(each, "Wisdom")) for each in game.campaign.present]
    game.throw(stocking.create(game.campaign, "Water", shares), [4, 5, 1], [3])
    assert [each.dice for each in game.campaign.all(Reservoir) if each.name == "Water"] == [2, 0]
    with pytest.raises(Refusal, match="exists already"):
        stocking.create(game.campaign, "water", shares)


def test_payments(game):
    game.do(stocking.pay, 2, game.general("Iris"), game.general("Karim"))
    game.do(stocking.pay, 4, None, game.general("Iris"))
    game.do(stocking.pay, 1, game.general("Karim"), None)
    assert (game.general("Iris").dice, game.general("Karim").dice) == (5, 4)
    with pytest.raises(Objection, match="more than the 4 held"):
        game.do(stocking.pay, 9, game.general("Karim"), None)


def test_the_looter_alone_keeps_a_notable_enemys_dice(game):
    dagger = Belonging(name="Dagger", owner=game["Karim"].id)
    game.throw(stocking.notable_enemy(game.campaign, 2, game["Karim"], [dagger]), [6, 1])
    assert (game.general("Karim").dice, game.general("Iris").dice, game.owns(Belonging, "Karim")) == (
        4,
        3,
        ["Dagger"],
    )


def test_typed_results_must_be_possible(game):
    for throw in (Throw(4), Throw(1, 2), Throw(3, 1)):
        with pytest.raises(Refusal):
            karim_spends(game, 3).settle([throw])
    assert game.commit(karim_spends(game, 3).settle([Throw(1, 1)])).events[0].told().dice == "2 of 3"


def test_limits(game):
    with pytest.raises(Refusal, match="500"):
        Pool("", 10**9, 0, Settings(name="x"))
    with pytest.raises(Refusal, match="cannot be removed"):
        game.do(rulings.remove, game.general("Iris"))
    with pytest.raises(Refusal, match="d6 never shows 7"):
        game.configure(success_on=7)
