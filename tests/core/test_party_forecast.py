from fractions import Fraction
from random import Random

import icepool
import pytest

from gm_tool.errors import Refusal
from gm_tool.model.records import Daily
from gm_tool.reservoirs import rows
from gm_tool.reservoirs.party_forecast import PartyForecast
from tests.game import Game


def party(own, shared=None, wisdom=(3, 3, 3), **settings):
    game = Game(**settings)
    for name, dice, wise in zip(("Iris", "Karim", "Jasmine"), own, wisdom, strict=True):
        game.join(name, wisdom=wise)
        if dice is not None:
            game.stock(name, "Water", dice)
    if shared is not None:
        game.stock(None, "Water", shared)
    return game


def test_the_worked_example():
    forecast = PartyForecast.of(party([4, 3, 5]).campaign, "water", 7)
    assert list(forecast.each.values()) == pytest.approx([42 / 64, 22 / 64, 57 / 64])
    assert (round(forecast.everyone, 4), round(forecast.pooled, 4), forecast.dice_needed) == (
        0.2009,
        0.7483,
        6,
    )
    assert round(PartyForecast.of(party([6, 6, 6]).campaign, "Water", 7).everyone, 4) == 0.9539
    assert str(forecast).startswith(
        "20% that all last, 75% pooled (Iris 66%, Karim 34%, Jasmine 89%). Karim is likeliest"
    )


def by_icepool(settings, wisdom, own, shared, turns):
    """Plays every portion in turn, and gives the chances for each and for all."""
    kept = icepool.d(settings.die_sides) >= settings.success_on
    state = icepool.Die([(*own, shared, 0)])
    for user in turns:
        rerolls = settings.wisdom_rerolls and settings.portion_rerolls and wisdom[user]

        def portion(state, keeps, user=user):
            state = list(state)
            source = user if state[user] else 3
            if state[source]:
                state[source] -= not keeps
            else:
                state[4] |= 1 << user
            return tuple(state)

        state = icepool.map(portion, state, kept | kept if rerolls else kept, star=False)

    def chance(mask):
        return float(Fraction(sum(n for each, n in state.items() if not each[4] & mask), state.denominator()))

    return [chance(1 << user) for user in range(3)], chance(7)


@pytest.mark.parametrize("seed", range(32))
def test_it_agrees_with_icepool(seed):
    rng = Random(seed)
    sides = rng.choice([6, 6, 10])
    rules = {
        "wisdom_rerolls": bool(seed & 1),
        "portion_rerolls": bool(seed & 2),
        "die_sides": sides,
        "success_on": rng.randint(2, sides),
    }
    own, shared = [rng.randint(0, 3) for _ in range(3)], rng.randint(1, 4) * bool(seed & 12)
    wisdom, days = rng.sample([0, 1, 3], 3), rng.randint(1, 6)
    game = party(own, shared or None, wisdom, **rules)
    terms = [Daily(portions=rng.choice([1, 1, 2]), every=rng.choice([1, 1, 2])) for _ in range(3)]
    for reservoir, daily in zip(rows.at_hand(game.campaign, "Water"), terms, strict=True):
        game.amend(reservoir, daily=daily)
    turns = [
        user
        for day in range(1, days + 1)
        for portion in range(2)
        for user, daily in enumerate(terms)
        if day % daily.every == 0 and portion < daily.portions
    ]

    def oracle(own, shared):
        return by_icepool(game.campaign.settings, wisdom, own, shared, turns)

    forecast, (each, everyone) = PartyForecast.of(game.campaign, "Water", days), oracle(own, shared)
    assert [*forecast.each.values(), forecast.everyone] == pytest.approx([*each, everyone], abs=1e-12)
    assert [chance == 1 for chance in forecast.each.values()] == [chance == 1 for chance in each]
    assert forecast.pooled == pytest.approx(oracle([0] * 3, sum(own) + shared)[1], abs=1e-12)
    needed = forecast.dice_needed
    assert oracle([needed] * 3, shared)[1] >= 0.9
    assert not needed or oracle([needed - 1] * 3, shared)[1] < 0.9


def test_the_partys_alone_needs_dice_of_its_own():
    game = party([None] * 3, 12)
    forecast = PartyForecast.of(game.campaign, "Water", 7)
    assert (round(forecast.everyone, 4), forecast.dice_needed) == (0.7483, 14)
    game.do(rows.use_daily, "Water", Daily(for_all=True))
    assert PartyForecast.of(game.campaign, "Water", 12).each == {None: 1}


def test_only_certainty_and_impossibility_read_as_such():
    forecast = PartyForecast.of(party([364, 1, 0]).campaign, "Water", 365)
    iris, karim, jasmine = forecast.each.values()
    assert 0 == jasmine == forecast.everyone < karim < iris < 1
    with pytest.raises(Refusal, match="1 to 365 days"):
        PartyForecast.of(party([1, 1, 1]).campaign, "Water", 366)
