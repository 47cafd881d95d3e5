import pytest

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Belonging, Goods, Loot, Purse
from gm_tool.model.typed_items import as_typed, typed_goods
from gm_tool.play import loot
from gm_tool.views.handout import Handout
from gm_tool.views.recap import recap
from tests.game import Game, in_play, told

TOMB = Loot(
    name="Hush", items=typed_goods("3 torches, crown (5)"), hoard="Gold", level=4, dice=3, gm_notes="Psst"
)


def party():
    game = Game()
    for name in ("Iris", "Karim", "Jasmine"):
        game.join(name)
    game.add(Belonging(name="Torch", owner=game["Iris"].id))
    return game


def prepared(game, **changes):
    game.do(loot.prepare, replace(TOMB, **changes))
    return game.the(Loot, "Hush")


def hand_out(game, it, *faces):
    task = loot.hand_out(game.campaign, it, [game["Iris"], None], game.campaign.party[:2])
    return game.throw(task, *faces)


def seen(game):
    players = Handout(game.campaign, game.journal)
    return players.sheets, players.shared, list(players.history(None)), recap(players, 1)


def test_loot_is_handed_out_in_one_entry_and_reversed_whole_or_in_part():
    game = party()
    tomb = prepared(game)
    before = in_play(game)
    entry = hand_out(game, tomb, [6, 4, 1])
    assert entry.name == "Handed out “Hush”: Torches ×3, Crown and Gold (level 4); 2 dice each from the chest"
    assert [(each.name, each.owner, each.quantity, each.level) for each in game.campaign.all(Belonging)] == [
        ("Torch", game["Iris"].id, 4, None),
        ("Crown", None, 1, 5),
    ]
    assert (game.level("Gold"), game.purse("Gold").kind, len(game.purse("Gold").members)) == (
        4,
        "temporary",
        2,
    )
    assert [game.general(each.name).dice for each in game.campaign.party] == [5, 5, 3]
    assert not game.campaign.table(Loot)
    game.reverse(entry, only=1)
    assert not game.campaign.owned(Belonging, None)
    game.reverse(entry)
    assert in_play(game) == before


def test_players_learn_nothing_before_and_cannot_tell_afterwards_that_it_was_prepared():
    planned, improvised = party(), party()
    tomb = prepared(planned)
    planned.do(loot.prepare, replace(tomb, gm_notes="Trapped"))
    assert seen(planned) == seen(improvised)
    hand_out(planned, tomb, [6, 4, 1])
    hand_out(improvised, TOMB, [6, 4, 1])
    assert seen(planned)[2:] == seen(improvised)[2:]
    assert "The party found Crown" in told(planned, "Jasmine")
    assert "Hush" not in repr(seen(planned))


def test_what_belongs_to_a_system_that_is_off_is_left_out():
    game = party()
    tomb = prepared(game)
    game.configure(systems=("points",))
    assert hand_out(game, tomb).name == "Handed out “Hush”: Torches ×3 and Crown"
    assert len(game.campaign.table(Purse)) == 3


def test_what_is_refused_or_needs_allowing(monkeypatch):
    game = party()
    with pytest.raises(Refusal, match="Put something"):
        game.do(loot.prepare, Loot(name="Empty"))
    with pytest.raises(Refusal, match="who shares Gold"):
        loot.hand_out(game.campaign, TOMB, [None, None], [])
    with pytest.raises(Objection, match="up to level 6"):
        hand_out(game, replace(TOMB, level=7), [1, 1, 1])
    with pytest.raises(Refusal, match="at most 40"):
        typed_goods("a," * 41)
    monkeypatch.setattr(limits, "LOOTS", 1)
    tomb = prepared(game)
    with pytest.raises(Refusal, match="at most 1 "):
        prepared(game)
    game.do(loot.throw_out, tomb)
    with pytest.raises(Refusal, match="no longer"):
        hand_out(game, tomb, [1, 1, 1])


def test_goods_are_read_as_they_are_written():
    goods = typed_goods("2 gems (level 4)\n10 foot pole; map (torn)\n\narrow x20")
    assert goods == (
        Goods(name="Gems", quantity=2, level=4),
        Goods(name="10 foot pole"),
        Goods(name="Map (torn)"),
        Goods(name="Arrow", quantity=20),
    )
    assert typed_goods("\n".join(as_typed(each, with_level=True) for each in goods)) == goods
