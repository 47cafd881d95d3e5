import pytest

from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Amounts, Feature
from gm_tool.play import rulings
from gm_tool.points import paying, rests
from gm_tool.points.refills import with_uses


def jasmine(game, limit=0, **points):
    game.amend(game.join("Jasmine"), limits=Amounts(mana=limit, momentum=3), **points)
    return game["Jasmine"]


def use(game, who="Jasmine", flexible_first=0, anyway=False, **cost):
    feature = game.add(Feature(name="Spell", owner=game[who].id, cost=Amounts(**cost)))
    game.do(paying.use_feature, feature, flexible_first, anyway=anyway)


def held(game):
    return game["Jasmine"].mana, game["Jasmine"].momentum


def test_momentum_makes_up_the_difference(game):
    jasmine(game, 4, mana=1, momentum=2)
    use(game, mana=2)
    assert held(game) == (0, 1)


def test_momentum_pays_for_a_resource_with_no_limit(game):
    jasmine(game, 0, momentum=1)
    use(game, mana=1)
    assert held(game) == (0, 0)


def test_a_cost_that_cannot_be_paid_in_full_spends_nothing(game):
    jasmine(game, 4, mana=1, momentum=1)
    with pytest.raises(Objection, match="1 point short"):
        use(game, mana=2, stamina=1)
    assert held(game) == (1, 1)
    use(game, mana=2, stamina=1, anyway=True)
    assert held(game) == (0, 0)


def test_gains_beyond_the_limit_are_lost(game):
    game.do(paying.adjust, jasmine(game, momentum=3), "momentum", 1)
    assert held(game) == (0, 3)


def test_one_short_rest_until_a_long_one(game):
    game.do(rests.rest, [jasmine(game, 4, momentum=0)], "short")
    assert held(game) == (4, 0)
    with pytest.raises(Objection, match="has had a short rest"):
        game.do(rests.rest, [game["Jasmine"]], "short")
    game.do(rests.rest, [game["Jasmine"]], "long")
    assert not rests.rest(game.campaign, [game["Jasmine"]], "short").objections


@pytest.mark.parametrize(("full", "mana"), [(False, 0), (True, 4)])
def test_a_new_story(game, full, mana):
    game.configure(stories_start_full=full)
    jasmine(game, 4, mana=4, momentum=3, rested=True)
    game.do(paying.adjust_tension, 5)
    game.do(rests.new_story)
    assert (held(game), game.campaign.scene.tension) == ((mana, 1), 0)
    assert (game["Jasmine"].limits.mana, game["Jasmine"].rested) == (4, False)


def test_the_player_may_pay_with_momentum_first(game):
    jasmine(game, 4, mana=4, momentum=1)
    use(game, mana=2, flexible_first=2)
    assert held(game) == (3, 0)


def test_the_four_never_pay_for_momentum(game):
    jasmine(game, 4, mana=4, momentum=0)
    with pytest.raises(Objection):
        use(game, momentum=1)


def test_the_gms_characters_pay_with_tension(game):
    assert game.join("Warden", gms_own=True).momentum == 0
    game.do(paying.adjust_tension, 3)
    use(game, "Warden", mana=2)
    assert game.campaign.scene.tension == 1
    with pytest.raises(Refusal, match="Tension cannot go below 0"):
        game.do(paying.adjust_tension, -2)


def test_raising_a_limit_gives_nothing_and_lowering_it_cuts(game):
    staff = game.add(Feature(name="Staff", owner=jasmine(game, 1, mana=1).id, raises=Amounts(mana=3)))
    assert game["Jasmine"].mana == 1
    game.do(rests.rest, [game["Jasmine"]], "long")
    assert game["Jasmine"].mana == 4
    game.do(rulings.remove, staff)
    assert game["Jasmine"].mana == 1


@pytest.mark.parametrize(("refill", "lefts"), [("short", [1, 1]), ("long", [0, 1]), ("never", [0, 0])])
def test_uses_and_their_refill(game, refill, lefts):
    flask = Feature(
        name="Flask", owner=jasmine(game, 1).id, restores=Amounts(mana=2), uses=1, uses_left=1, refill=refill
    )
    game.do(paying.use_feature, game.add(flask))
    assert game["Jasmine"].mana == 1
    with pytest.raises(Objection, match="no uses left"):
        game.do(paying.use_feature, game.the(Feature, "Flask"))
    for length, left in zip(("short", "long"), lefts, strict=True):
        game.do(rests.rest, [game["Jasmine"]], length)
        assert game.the(Feature, "Flask").uses_left == left


def test_a_new_number_of_uses_starts_full():
    wand = Feature(name="Wand", owner=1, uses=3, uses_left=1)
    assert [with_uses(wand, *given).uses_left for given in [(3,), (5,), (5, 2), (0, 2)]] == [1, 5, 2, 0]
