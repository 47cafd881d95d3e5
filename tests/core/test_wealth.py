from fractions import Fraction

import icepool
import pytest

from gm_tool.copying import replace
from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Aspect, Belonging, Cost, Penalty, Stunt
from gm_tool.play import rulings, scene
from gm_tool.play.skip import Skip
from gm_tool.wealth import advantages, buying, chart, stunts
from gm_tool.wealth.dice import FateDice, Outcome, odds
from gm_tool.wealth.rolls import Challenge, Invoke
from gm_tool.wealth.routes import Route, Verdict, open_routes
from tests.game import roll


@pytest.mark.parametrize(
    ("difficulty", "ways"),
    [(-2, [1, 4, 26, 50]), (0, [15, 16, 35, 15]), (2, [50, 16, 14, 1]), (4, [76, 4, 1, 0])],
)
def test_odds_out_of_81(difficulty, ways):
    assert [chance * 81 for chance in odds(difficulty, 1).values()] == ways


@pytest.mark.parametrize("difficulty", range(-8, 9))
def test_odds_agree_with_icepool(difficulty):
    shifts = 4 @ icepool.Die([-1, 0, 1]) + 1 - difficulty
    failure, tie, style = shifts.probability("<", 0), shifts.probability(0), shifts.probability(">=", 3)
    assert list(odds(difficulty, 1).values()) == [failure, tie, Fraction(1) - failure - tie - style, style]


@pytest.mark.parametrize(
    ("text", "total"),
    [("+2", 2), ("−3", -3), ("0", 0), ("+ - 0 +", 1), ("++00", 2), ("1, 1, -1, 0", 1), ("0000", 0)],
)
def test_typed_dice(text, total):
    assert FateDice.typed(text).total == total


@pytest.mark.parametrize("text", ["", "5", "+ + +", "six", "+++++"])
def test_typed_nonsense_is_refused(text):
    with pytest.raises(Refusal, match="four faces"):
        FateDice.typed(text)


def test_the_standard_chart_has_42_entries_with_categories():
    assert len(chart.standard_chart()) == 42
    assert all(cost.category for cost in chart.standard_chart())


def test_a_horse_needs_no_roll(game):
    game.buy("Iris", "Horse")
    assert game.owns(Belonging, "Iris") == ["Horse"]
    assert game.level("Iris") == 3


def test_a_herd_is_a_roll_at_difficulty_4(game):
    assert game.purchase("Iris", "Horse", bulk=True).challenge(game.campaign).difficulty == 4
    with pytest.raises(Refusal, match="spending roll"):
        game.buy("Iris", "Horse", bulk=True)


def test_a_tie_that_is_bought_restricts_for_a_month(game):
    game.buy("Iris", "Sword", +1)
    assert game.verdict("Iris", "Horse") is Verdict.free
    game.until(2, 9)
    with pytest.raises(Objection, match=r"restricted .* until Month 2, day 10"):
        game.buy("Iris", "Fine horse", +4)
    game.until(2, 10)
    assert game.verdict("Iris", "Fine horse") is Verdict.roll


def test_a_tie_that_is_declined_changes_nothing(game):
    assert game.decline("Iris", "Sword", +1).changes == ()


def test_a_failure_that_is_declined_restricts(game):
    game.decline("Iris", "Sword", 0)
    assert (game.level("Iris"), game.verdict("Iris", "Sword")) == (3, Verdict.restricted)
    assert game.owns(Belonging, "Iris") == []


def test_a_failure_that_is_bought_drops_for_a_month(game):
    game.buy("Iris", "Sword", 0)
    assert game.purchase("Iris", "Horse").challenge(game.campaign).difficulty == 4
    assert game.verdict("Iris", "Fine horse") is Verdict.advantage
    game.until(2, 9)
    assert game.level("Iris") == 2
    game.until(2, 10)
    assert game.level("Iris") == 3


def test_drops_stack_each_with_its_own_end(game):
    game.buy("Iris", "Sword", 0)
    game.until(1, 20)
    game.buy("Iris", "Horse", 0)
    levels = []
    for day in (9, 10, 19, 20):
        game.until(2, day)
        levels.append(game.level("Iris"))
    assert levels == [1, 2, 2, 3]


def test_a_restriction_follows_the_effective_level(game):
    game.buy("Iris", "Sword", 0)
    game.until(1, 20)
    game.buy("Iris", "Horse", +3)
    assert [game.verdict("Iris", item) for item in ("Spear", "Horse")] == [Verdict.free, Verdict.restricted]
    game.until(2, 10)
    assert [game.verdict("Iris", item) for item in ("Horse", "Sword")] == [Verdict.free, Verdict.restricted]
    game.until(2, 20)
    assert game.verdict("Iris", "Sword") is Verdict.roll


def test_two_free_invokes_make_a_success_with_style(game):
    purse = game.purse("Iris")
    game.amend(purse, invokes=2)
    dice = roll(0, Invoke(purse.id), Invoke(purse.id))
    assert game.purchase("Iris", "Sword").spending_roll.total(dice) == 5
    entry = game.buy("Iris", "Sword", dice, aspect="Keen Edge")
    assert "success with style" in entry.name
    assert (game.purse("Iris").invokes, game.the(Aspect, "Keen Edge").invokes) == (0, 1)


def test_bargain_hunter_for_horses(game):
    game.do(stunts.take_stunt, Stunt(owner=game["Iris"].id, kind="bargain", goods="horses"))
    challenge = game.purchase("Iris", "Fine horse").challenge(game.campaign)
    assert (challenge.total(roll(0)), challenge.outcome(roll(0))) == (3, Outcome.success)
    assert not game.purchase("Iris", "Sword").bargain


def test_the_ledger_settles_a_dispute(game):
    game.do(stunts.take_stunt, Stunt(owner=game["Iris"].id, kind="bargain", goods="Food"))
    game.do(scene.move_to, "Port Ammar")
    haggled = replace(game.the(Cost, "Lavish feast for two dozen"), difficulty=2)
    game.buy("Iris", haggled.name, +1, item=haggled)
    game.do(chart.save_cost, replace(haggled, level=1, difficulty=0))
    game.do(scene.move_to, "Elsewhere")
    working = "Level 3; dice +1, +1, Bargain Hunter +2 = 4 against 2 (asked 4) · Port Ammar"
    assert game.rows("Iris")[-1].notes == working


def test_the_working_has_every_invoke_and_re_roll(game, loan):
    route = Route(game.purse("Iris").id, "advantage", Invoke(loan.id))
    dice = roll(
        -4, Invoke(None, paid=True, reroll=FateDice.showing(1, 0, -1, -1)), Invoke(loan.id, paid=True)
    )
    game.buy("Iris", "Townhouse", dice, route=route)
    row = game.rows("Iris")[-1]
    assert (row.dice, row.change.count("→")) == ("total −4, then + 0 − −", 2)
    assert row.notes == (
        "Level 4, with Resources 3; Usurious Loan for the right to roll; dice −4, re-rolled with an aspect "
        "(a fate point) to −1, +1, Usurious Loan (a fate point) +2 = 2 against 2"
    )


def test_only_one_bargain_hunter_applies(game):
    game.do(stunts.take_stunt, Stunt(owner=game["Iris"].id, kind="bargain", goods="Horses"))
    game.do(stunts.take_stunt, Stunt(owner=game["Iris"].id, kind="bargain", place="Bitter Wells"))
    game.do(scene.move_to, "bitter wells")
    assert [game.purchase("Iris", item).spending_roll.rating for item in ("Sword", "Fine horse")] == [3, 3]


@pytest.fixture
def loan(game):
    return game.add(Aspect(name="Usurious Loan", owner=game["Iris"].id, invokes=1, permits=True))


def test_a_loan_buys_the_right_to_roll(game, loan):
    route = Route(game.purse("Iris").id, "advantage", Invoke(loan.id))
    assert route in open_routes(game.campaign, game["Iris"].id, 4)
    assert game.purchase("Iris", "Townhouse", route=route).spending_roll.total(roll(+2)) == 3
    assert game.buy("Iris", "Townhouse", +2, route=route).name.endswith("on a success")
    assert game.the(Aspect, "Usurious Loan").invokes == 0


def test_a_loan_does_not_get_round_a_restriction_or_reach_two_levels(game, loan):
    assert open_routes(game.campaign, game["Iris"].id, 5) == []
    game.decline("Iris", "Sword", 0)
    assert open_routes(game.campaign, game["Iris"].id, 4) == []


def test_a_fate_point_for_the_right_to_roll_is_that_aspects_one(game, loan):
    paid = Invoke(loan.id, paid=True)
    route = Route(game.purse("Iris").id, "advantage", paid)
    challenge = game.purchase("Iris", "Townhouse", route=route).spending_roll
    assert paid not in [option.invoke for option in challenge.options(game.campaign, roll(0))]
    with pytest.raises(Objection, match="only once"):
        game.buy("Iris", "Townhouse", roll(0, Invoke(loan.id, paid=True)), route=route)


def test_a_reroll_keeps_bonuses_and_declining_keeps_invokes_spent(game, loan):
    dice = roll(-4, Invoke(loan.id), Invoke(None, paid=True, reroll=FateDice(-1)))
    assert game.purchase("Iris", "Sword").spending_roll.total(dice) == 2
    game.decline("Iris", "Sword", dice)
    assert (game.the(Aspect, "Usurious Loan").invokes, game["Iris"].fate_points) == (0, 2)


def test_financial_reserves_ignore_penalties_once_a_month(game):
    game.do(stunts.take_stunt, Stunt(owner=game["Iris"].id, kind="reserves"))
    game.buy("Iris", "Fine horse", 0)
    game.decline("Iris", "Horse", 0)
    reserves = Route(game.purse("Iris").id, "reserves")
    assert game.buy("Iris", "Sword", route=reserves).name.endswith("no roll")
    assert [penalty.kind for penalty in game.campaign.all(Penalty)] == ["drop", "restriction"]
    game.until(1, 30)
    with pytest.raises(Objection, match="until Month 2, day 1"):
        game.buy("Iris", "Sword", route=reserves)
    game.until(2, 1)
    game.decline("Iris", "Townhouse", +4, route=reserves)
    assert stunts.unspent_reserves(game.campaign, game["Iris"].id) == []


def test_upkeep_of_a_shared_hoard(game):
    game.share("Hoard", 4)
    game.until(2, 1, 0, +3)
    assert game.level("Hoard") == 3
    game.until(2, 30)
    assert game.verdict("Hoard", "Sword") is Verdict.restricted
    game.until(3, 1, +4, +4)
    assert game.verdict("Hoard", "Sword") is Verdict.roll


def test_the_house_rule_limits_upkeep_to_a_level_a_month(game):
    game.configure(gentle_upkeep=True)
    game.share("Hoard", 4)
    game.until(3, 1, 0, 0, 0, 0)
    assert game.level("Hoard") == 2


def test_a_used_up_purse_owes_nothing_until_it_is_raised(game):
    game.share("Hoard", 0)
    game.until(5, 1, 0)
    assert game.verdict("Hoard", "Plain food") is Verdict.used_up
    game.amend(game.purse("Hoard"), level=1)
    assert game.verdict("Hoard", "Plain food") is Verdict.free


def test_the_absent_roll_upkeep_and_the_retired_do_not(game):
    game.share("Hoard", 4)
    game.do(scene.mark_absent, game["Iris"], True)
    game.amend(game["Karim"], retired=True)
    skip = Skip(game.campaign, 21)
    assert skip.waiting.character == game["Iris"].id
    skip.settle(skip.waiting.waive)
    game.commit(skip.draft)
    assert game.level("Hoard") == 4


def test_a_permanent_purse_at_0_is_restricted_instead(game):
    game.amend(game.purse("Iris"), level=0)
    game.buy("Iris", "Plain food", -4)
    assert [penalty.kind for penalty in game.campaign.all(Penalty)] == ["restriction"]


def test_a_group_purse_drops_for_everyone(game):
    guild = game.share("Guild", 3, "group")
    entry = game.buy("Karim", "Sword", 0, route=Route(guild.id))
    assert (game.level("Guild"), game.level("Karim")) == (2, 2)
    assert set(entry.events[-1].who) == {game["Iris"].id, game["Karim"].id}


def test_increased_resources_cost_1_3_7_11_15_in_all(game):
    game.configure(starting_level=0)
    pauper, totals = game.join("Pauper").id, []
    assert game.level("Karim") == 2
    for _ in range(5):
        game.do(stunts.raise_resources, pauper)
        totals.append(sum(stunt.count for stunt in game.campaign.owned(Stunt, pauper)))
    assert (totals, game.level("Pauper")) == ([1, 3, 7, 11, 15], 5)
    with pytest.raises(Objection, match="never pass level 5"):
        game.do(stunts.raise_resources, pauper)


def test_reserves_trade_in(game):
    karim = game["Karim"].id
    assert "could buy level 3" in stunts.reserves_advice(game.campaign, karim)
    game.do(stunts.raise_resources, karim)
    assert stunts.reserves_advice(game.campaign, karim) == ""
    game.do(stunts.take_stunt, Stunt(owner=karim, kind="reserves"))
    game.do(stunts.raise_resources, karim, 1)
    assert (game.owns(Stunt, "Karim"), game.level("Karim")) == (["Increased Resources"] * 2, 4)


@pytest.mark.parametrize(("dice", "made"), [(3, [(2, False)]), (1, [(1, False)]), (0, [(1, True)]), (-1, [])])
def test_creating_a_new_advantage(game, dice, made):
    iris = game["Iris"].id
    advantage = advantages.Advantage(Aspect(name="Favour", owner=iris), Challenge(iris, 2, 2))
    game.commit(advantages.create_advantage(game.campaign, advantage, roll(dice)).draft)
    assert [(aspect.invokes, aspect.boost) for aspect in game.campaign.all(Aspect)] == made


@pytest.mark.parametrize(("dice", "invokes"), [(3, 2), (1, 1), (0, 1), (-1, 0)])
def test_an_advantage_on_a_purse(game, dice, invokes):
    advantage = advantages.Advantage(game.purse("Iris"), Challenge(game["Iris"].id, 2, 2))
    game.commit(advantages.create_advantage(game.campaign, advantage, roll(dice)).draft)
    assert game.purse("Iris").invokes == invokes


def test_a_boost_is_gone_once_invoked(game):
    boost = game.add(Aspect(name="Luck", owner=game["Iris"].id, invokes=1, boost=True))
    game.do(advantages.invoke_elsewhere, game["Iris"].id, boost.id)
    assert game.owns(Aspect, "Iris") == []


def test_a_game_session_raises_fate_points_and_never_lowers_them(game):
    game.amend(game["Iris"], fate_points=1)
    game.amend(game["Karim"], fate_points=5)
    game.do(scene.new_session)
    assert (game["Iris"].fate_points, game["Karim"].fate_points, game.campaign.scene.session) == (3, 5, 2)


def test_allowing_anyway_is_logged_as_a_ruling(game):
    entry = game.buy("Iris", "Raise a legion", +4, anyway=True, used_at_once=True)
    assert "out of reach" in entry.events[-1].overruled
    assert game.owns(Belonging, "Iris") == []


def test_a_discard_costs_nothing_and_is_logged(game, loan):
    entry = game.do(buying.discard, game.purchase("Iris", "Sword"), roll(-2, Invoke(loan.id)))
    assert (entry.changes, entry.name, entry.events[0].told().dice) == (
        (),
        "Iris discarded a roll for Sword",
        "total −2",
    )


def test_the_chart_can_be_edited_hidden_and_reset(game):
    game.do(chart.save_cost, Cost(name="Camel", level=2))
    game.do(chart.hide_cost, game.the(Cost, "Cocaine"), True)
    names = [cost.name for cost in chart.chart_of(game.campaign)]
    assert ("Camel" in names, "Cocaine" in names) == (True, False)
    with pytest.raises(Refusal, match="already"):
        game.do(chart.save_cost, Cost(name="camel", level=3))
    game.do(chart.reset_chart)
    assert [cost.name for cost in chart.chart_of(game.campaign)] == [
        cost.name for cost in chart.chart_of(None)
    ]


def test_floors_hold_even_for_the_gm(game):
    with pytest.raises(Refusal, match="Level cannot go below 0"):
        game.amend(game.purse("Iris"), level=-1)
    with pytest.raises(Refusal, match="personal purse"):
        game.do(rulings.remove, game.purse("Iris"))
