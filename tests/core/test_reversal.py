"""Reversing an older entry takes back what it did, and nothing else."""

from contextlib import suppress
from pathlib import Path

import pytest

from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Amounts, Aspect, Belonging, Penalty, Reservoir, Stunt
from gm_tool.play import belongings, rulings, scene
from gm_tool.play.reversal import reverse
from gm_tool.points import paying, rests
from gm_tool.reservoirs import stocking, using
from gm_tool.storage.reading import load
from gm_tool.wealth import stunts
from gm_tool.wealth.rolls import Invoke, adjust_fate_points
from gm_tool.wealth.routes import Route
from tests.game import Game, roll
from tests.random_play import check_invariants


def test_reversing_a_purchase_returns_everything_once(game):
    bought = game.buy("Iris", "Sword", roll(-4, Invoke(None, paid=True)), aspect="Keen")
    game.buy("Iris", "Spear")
    assert {"remove Sword", "remove a drop", "move Resources 2 → 3"} <= set(
        reverse(game.campaign, game.journal, bought).effects
    )
    game.reverse(bought)
    assert (game.level("Iris"), game["Iris"].fate_points) == (3, 3)
    assert (game.owns(Belonging, "Iris"), game.owns(Aspect, "Iris")) == (["Spear"], [])
    with pytest.raises(Refusal, match="reversed already"):
        game.reverse(bought)


@pytest.mark.parametrize("which", [0, 1])
def test_she_paid_twice_last_month(game, which):
    twice = [game.buy("Iris", "Sword", 0), game.buy("Iris", "Sword", 0, anyway=True)]
    game.wait(40)
    game.reverse(twice[which])
    assert game.the(Belonging, "Sword").quantity == 1


def test_reversal_is_refused_when_the_goods_are_gone(game):
    bought = game.buy("Iris", "Sword", 0)
    game.do(belongings.hand_over, game.the(Belonging, "Sword"), game["Karim"], 1)
    with pytest.raises(Refusal, match="In the way: “Iris gave Sword to Karim”"):
        game.reverse(bought)
    assert game.level("Iris") == 2


def test_counts_move_by_their_difference_and_stop_at_zero(game):
    paid = game.do(stocking.pay, 4, None, game.general("Iris"))
    spent = game.do(stocking.pay, 5, game.general("Iris"), None)
    with pytest.raises(Refusal, match=r"below zero\. In the way: “Iris paid 5 dice”"):
        game.reverse(paid)
    game.reverse(spent)
    game.reverse(paid)
    assert game.general("Iris").dice == 3


def test_passing_a_limit_needs_allowing(game):
    spent = game.do(paying.adjust, game["Iris"], "momentum", -1)
    game.do(paying.adjust, game["Iris"], "momentum", 3)
    with pytest.raises(Objection, match="Momentum goes up to 3"):
        game.reverse(spent)
    game.reverse(spent, anyway=True)
    assert game["Iris"].momentum == 4


def test_reversing_a_lowered_limit_brings_back_the_points_it_cut(game):
    game.amend(game["Iris"], limits=Amounts(mana=4), mana=4)
    lowered = game.amend(game["Iris"], limits=Amounts(mana=1))
    game.reverse(lowered)
    assert game["Iris"].mana == 4


def test_a_reversal_says_what_has_changed_since(game):
    renamed = game.amend(game.purse("Iris"), name="Dowry")
    game.amend(game.purse("Iris"), name="Estate")
    with pytest.raises(Refusal, match=r"Estate \(name\) has changed"):
        game.reverse(renamed)
    with pytest.raises(Refusal, match="only be undone"):
        game.reverse(game.wait(1))


def test_a_reversal_leaves_nothing_inconsistent(game):
    hoard = game.share("Hoard", 1)
    lowered = game.buy("Iris", "Spear", -4, route=Route(hoard.id))
    game.buy("Iris", "Plain food", -4, route=Route(hoard.id))
    game.reverse(lowered)
    assert (game.level("Hoard"), game.purse("Hoard").used_up) == (1, False)

    renamed = game.amend(game.stock("Iris", "Water", 2), name="Wine")
    game.stock("Iris", "Water", 1)
    with pytest.raises(Refusal, match=r"two reservoirs called Water\. In the way"):
        reverse(game.campaign, game.journal, renamed)

    first, _ = (game.do(stunts.raise_resources, game["Karim"].id) for _ in range(2))
    with pytest.raises(Refusal, match=r"later Increased Resources .* In the way: “Karim took"):
        reverse(game.campaign, game.journal, first)


def held(game, name):
    return [
        sum(each.quantity for each in game.campaign.owned(Belonging, who.id) if each.name == name)
        for who in game.campaign.party
    ]


@pytest.mark.parametrize("hers", [1, 3])
def test_a_gift_goes_back_in_the_quantity_that_moved(game, hers):
    game.buy("Iris", "Spear", quantity=hers)
    gift = game.do(belongings.hand_over, game.the(Belonging, "Spear"), game["Karim"], 1)
    game.buy("Karim", "Spear", quantity=5)
    game.reverse(gift)
    assert held(game, "Spear") == [hers, 5]


def test_goods_that_come_back_join_their_pile_or_make_it_again(game):
    game.buy("Iris", "Spear", quantity=2)
    first, second = (
        game.do(belongings.hand_over, game.campaign.owned(Belonging, game["Iris"].id)[0], game["Karim"], 1)
        for _ in range(2)
    )
    game.reverse(first)
    game.buy("Iris", "Spear")
    game.reverse(second)
    assert (held(game, "Spear"), game.owns(Belonging, "Iris")) == ([3, 0], ["Spear"])


def test_a_purchase_can_be_reversed_once_the_gift_has_been(game):
    bought = game.buy("Iris", "Sword", +4, aspect="Keen")
    game.reverse(game.do(belongings.hand_over, game.the(Belonging, "Sword"), game["Karim"], 1))
    assert [game.owns(Aspect, who) for who in ("Iris", "Karim")] == [["Keen"], []]
    game.reverse(bought)
    assert (held(game, "Sword"), game.owns(Aspect, "Iris")) == ([0, 0], [])


def test_a_count_that_has_been_refreshed_stays_and_the_preview_says_so(game):
    spent = game.do(adjust_fate_points, game["Iris"], -1)
    game.do(scene.new_session)
    effects = reverse(game.campaign, game.journal, spent).effects
    assert effects == ["leave Fate points at 3, because of “Game session 2 began”"]
    game.reverse(spent)
    assert game["Iris"].fate_points == 3


def test_a_count_that_has_been_set_by_hand_stays_unless_that_was_reversed(game):
    first, _ = (game.amend(game.purse("Iris"), level=level) for level in (1, 5))
    game.reverse(first)
    assert game.level("Iris") == 5
    first, second = (game.amend(game.purse("Karim"), level=level) for level in (1, 5))
    game.reverse(second)
    game.reverse(first)
    assert game.level("Karim") == 2


def test_a_rest_and_a_refill_are_not_added_to(game):
    game.amend(game["Iris"], limits=Amounts(mana=4), mana=4)
    water = game.stock("Iris", "Water", 3)
    spent, drunk = (
        game.do(paying.adjust, game["Iris"], "mana", -2),
        game.throw(using.consume(game.campaign, water, game["Iris"]), [1]),
    )
    game.do(rests.rest, [game["Iris"]], "long")
    game.do(stocking.refill, water, 3)
    game.reverse(spent)
    game.reverse(drunk)
    assert (game["Iris"].mana, game.the(Reservoir, "Water").dice) == (4, 5)


def test_a_stunt_that_would_make_level_6_needs_allowing(game):
    for _ in range(2):
        game.do(stunts.raise_resources, game["Iris"].id)
    removed = game.do(rulings.remove, game.campaign.owned(Stunt, game["Iris"].id)[-1])
    game.do(stunts.raise_resources, game["Iris"].id)
    with pytest.raises(Objection, match="goes up to level 5"):
        game.reverse(removed)


def test_one_upkeep_roll_is_reversed_alone(game):
    game.share("Hoard", 4)
    skip = game.until(2, 1, 0, 0)
    game.reverse(skip, only=0)
    assert (game.level("Hoard"), game.campaign.today) == (3, 30)
    assert ["(reversed)" in row.text for row in game.rows("Iris")[-3:-1]] == [True, False]
    with pytest.raises(Refusal, match="reversed already"):
        game.reverse(skip, only=0)
    with pytest.raises(Refusal, match="only with the rest"):
        game.reverse(skip, only=2)


def test_one_characters_part_is_reversed_alone_and_then_the_rest(game):
    dagger = Belonging(name="Dagger", owner=game["Karim"].id)
    chest = game.throw(stocking.treasure_chest(game.campaign, 3, game.campaign.party, [dagger]), [6, 6, 1])
    game.reverse(chest, only=1)
    assert ([game.general(who).dice for who in ("Iris", "Karim")], held(game, "Dagger")) == ([5, 3], [0, 0])
    game.reverse(chest)
    assert [game.general(who).dice for who in ("Iris", "Karim")] == [3, 3]


def test_one_side_of_a_gift_is_not_a_part(game):
    game.buy("Iris", "Spear")
    with pytest.raises(Refusal, match="only with the rest"):
        game.reverse(game.do(belongings.hand_over, game.the(Belonging, "Spear"), game["Karim"], 1), only=0)


def test_a_rest_resets_a_count_even_if_that_was_full(game):
    game.amend(game["Iris"], limits=Amounts(mana=5), mana=2)
    gained = game.do(paying.adjust, game["Iris"], "mana", 3)
    game.do(rests.rest, [game["Iris"]], "long")
    game.reverse(gained)
    assert game["Iris"].mana == 5


def test_a_rest_is_reversed_without_touching_what_a_new_story_reset(game):
    game.amend(game["Iris"], limits=Amounts(mana=5))
    rest = game.do(rests.rest, [game["Iris"]], "short")
    game.do(rests.new_story)
    game.reverse(rest)
    assert (game["Iris"].mana, game["Iris"].rested) == (0, False)


def test_what_changed_hands_is_not_made_twice_when_one_side_was_reset(game):
    hers, his = game.stock("Iris", "Water", 4), game.stock("Karim", "Water", 2)
    gift = game.do(stocking.pay, 3, hers, his)
    game.do(stocking.refill, his, 1)
    with pytest.raises(Refusal, match="In the way: “Karim refilled Water"):
        game.reverse(gift)


def test_a_purchase_is_reversed_from_the_pile_that_a_reversed_gift_joined(game):
    bought = game.buy("Iris", "Spear")
    gift = game.do(belongings.hand_over, game.the(Belonging, "Spear"), game["Karim"], 1)
    game.add(Belonging(name="Spear", owner=game["Iris"].id))
    game.reverse(gift)
    game.reverse(bought)
    assert held(game, "Spear") == [1, 0]


def test_a_reversal_brings_neither_the_dead_nor_an_ended_penalty_into_play(game):
    retired = game.amend(game["Karim"], retired=True)
    game.amend(game["Karim"], dead=True)
    with pytest.raises(Refusal, match="In the way: “Karim died”"):
        game.reverse(retired)
    today = game.campaign.today
    longer = game.amend(
        game.add(Penalty(purse=game.purse("Iris").id, kind="drop", until=today + 2)), until=today + 9
    )
    game.wait(5)
    game.reverse(longer)
    assert not game.campaign.table(Penalty)


def older(name):
    game = Game()
    game.replace(load(Path(__file__).parents[1] / "fixtures" / "format-1" / name))
    return game


def test_entries_of_format_1_follow_the_same_rules():
    game = older("gifts.json")
    entries = {entry.name: entry for entry in game.journal}
    with pytest.raises(Refusal, match="In the way: “Iris gave Horse to Karim”"):
        game.reverse(entries["Iris bought Horse, no roll"])
    for name in (
        "Iris gave Spear to Karim",
        "Iris spent 1 fate point",
        "GM ruling on Iris’s Resources: level set to 1",
    ):
        game.reverse(entries[name])
    assert (held(game, "Spear"), game["Iris"].fate_points, game.level("Iris")) == ([1, 5], 3, 5)


def test_every_entry_of_format_1_is_reversed_or_refused_with_a_reason():
    game, reversed_ = older("random-play.json"), 0
    for entry in reversed(game.journal[:]):
        with suppress(Refusal):
            reversed_ += bool(game.reverse(entry, anyway=True))
            check_invariants(game.campaign)
    assert reversed_ > 200
