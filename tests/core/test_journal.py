"""Undo, reverse, rulings and ledgers, which serve every rule system."""

from functools import partial

import pytest

from gm_tool.errors import Objection, Refusal
from gm_tool.model.draft import together
from gm_tool.model.records import Amounts, Aspect, Belonging, Character, Feature, Penalty
from gm_tool.play import belongings, notes, rulings, scene, setup
from gm_tool.points import rests
from gm_tool.reservoirs import stocking
from gm_tool.views.ledger_index import Filter, LedgerIndex
from gm_tool.views.outcome import moved
from gm_tool.wealth.rolls import Invoke, adjust_fate_points
from tests.game import roll


def test_undo_takes_back_the_goods_with_the_price(game):
    before = game.campaign
    game.buy("Iris", "Sword", roll(-4, Invoke(None, paid=True)), aspect="Keen")
    after = game.campaign
    game.undo()
    assert game.campaign == before
    game.redo()
    assert game.campaign == after


def test_a_stale_draft_is_refused(game):
    draft = scene.move_to(game.campaign, "Port")
    game.wait(1)
    with pytest.raises(Refusal, match="has changed"):
        game.commit(draft)


def test_a_commit_is_refused_for_an_objection_that_the_gm_has_not_seen(game):
    game.do(rests.rest, game.campaign.party, "short")
    draft = rests.rest(game.campaign, game.campaign.party, "short")
    of_iris, of_karim = draft.objections
    with pytest.raises(Objection) as raised:
        game.commit(draft, [of_iris])
    assert raised.value.rules == [of_karim]
    assert game.commit(draft, [of_iris, of_karim])


def test_an_item_that_runs_short_takes_its_raised_limit_along(game):
    staff = game.add(Belonging(name="Staff", owner=game["Iris"].id))
    game.add(Feature(name="Focus", owner=staff.owner, item=staff.id, raises=Amounts(mana=3)))
    game.amend(game["Iris"], mana=3)
    game.throw(
        stocking.create(game.campaign, "Staff", [stocking.Share(staff.owner, 1)], replacing=staff), [6]
    )
    assert game["Iris"].mana == 0


def test_an_item_takes_its_aspect_and_feature_along(game):
    game.buy("Iris", "Sword", +4, aspect="Keen")
    sword = game.the(Belonging, "Sword")
    game.add(Feature(name="Parry", owner=sword.owner, item=sword.id))
    game.do(belongings.hand_over, sword, game["Karim"], 1)
    assert [game.owns(kind, "Karim") for kind in (Belonging, Aspect, Feature)] == [
        ["Sword"],
        ["Keen"],
        ["Parry"],
    ]


def test_penalties_can_be_added_redated_and_lifted(game):
    penalty = game.add(Penalty(purse=game.purse("Iris").id, kind="drop", until=game.campaign.today + 2))
    game.amend(penalty, until=game.campaign.today + 9)
    game.wait(5)
    assert game.level("Iris") == 2
    assert (
        game.do(rulings.remove, penalty).summary
        == "GM ruling: lifted a drop on Iris’s Resources (Resources 2 → 3)"
    )


def test_history_survives_renaming_and_retiring(game):
    iris = game["Iris"].id
    game.buy("Iris", "Horse")
    game.amend(game["Iris"], name="Isolde")
    game.amend(game["Isolde"], retired=True)
    assert "Iris bought Horse, no roll" in game.ledger(iris)


def test_a_system_that_is_off_is_hidden_and_keeps_its_data(game):
    game.share("Hoard", 4)
    game.configure(systems=("points",))
    game.wait(60)
    assert game.ledger(game["Karim"].id) == ["Karim joined the campaign"]
    assert game.level("Hoard") == 4


def test_a_ledger_follows_commits_and_undos_and_finds_notes(game):
    index, iris = LedgerIndex(game), game["Iris"].id
    game.buy("Iris", "Sword", 0)
    index.follow()
    assert len(index.matching(iris, Filter("SWORD"))) == 1
    game.undo()
    horse = game.buy("Iris", "Horse")
    game.do(notes.annotate, horse, "Called Zoë", "", False)
    index.follow()
    assert [index.line(mark).event.sentence for mark in index.matching(iris, Filter())] == game.ledger(iris)[
        ::-1
    ]
    assert index.matching(iris, Filter("sword")) == []
    assert [index.line(mark).entry for mark in index.matching(iris, Filter("zoe", "purchase", 1))] == [horse]
    assert [level for _, level in index.levels(game.purse("Iris").id, 60)] == [2, 3]


@pytest.mark.parametrize(
    ("name", "cause"), [("x" * 301, "longer than 300"), ("\ud800", "broken character"), (" ", "name")]
)
def test_text_that_could_not_be_saved_is_refused(game, name, cause):
    with pytest.raises(Refusal, match=cause):
        game.do(setup.add_character, Character(name=name))


def test_each_number_that_moved_is_told_once_with_its_owner(game):
    twice = [partial(adjust_fate_points, character=game["Iris"], by=-1)] * 2
    assert moved(game.do(together, twice)) == ["Iris: Fate points 3 → 1"]
    game.buy("Iris", "Spear", quantity=3)
    gift = game.do(belongings.hand_over, game.the(Belonging, "Spear"), game["Karim"], 1)
    assert moved(gift) == ["Iris: Spear 3 → 2", "Karim: Spear 0 → 1"]
    assert moved(game.amend(game.general("Karim"), dice=5)) == ["Karim: General 3 → 5"]
