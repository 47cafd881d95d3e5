from functools import cache
from random import Random

import pytest

from gm_tool.document import Document
from gm_tool.errors import Refusal
from gm_tool.model.records import Aspect, Belonging, Character, Goods, Loot
from gm_tool.play import loot, rulings
from tests.game import the
from tests.typing_in import READER, acts, each_line, moves, played, table


@cache
def stocked():
    game = Document(table())
    greedy = Aspect(name="Greedy Heart", owner=the(table(), Character, "Iris").id)
    for record in (Belonging(name="Tent", owner=None, quantity=3), greedy):
        game.commit(rulings.add(game.campaign, record))
    game.commit(loot.prepare(game.campaign, Loot(name="Sunken Vault", items=(Goods(name="Crown"),))))
    return game.campaign


@pytest.mark.parametrize(
    ("line", "moved"),
    each_line(
        {
            "Iris Spear -2, party Spear +2": "iris stashes 2 spears | stash 2 spears"
            "| stash 2 of iris's spears | iris gives 2 spears to the party | iris gives the party two spears"
            "| iris puts 2 spears in the party's belongings | iris stowed 2 spears in the stash",
            "Iris Spear -3, party Spear +3": "iris stashes all her spears",
            "Karim Tent +1, party Tent -1": "karim takes a tent from the party"
            "| karim takes a tent from the stash"
            "| the party gives karim a tent | karim takes a tent out of the party's belongings",
            "party Tent -1": "the party loses a tent | we use up a tent",
            "party Tent +2": "the party finds 2 tents | add 2 tents to the party's belongings",
            "party Rope +1": "the party finds a rope | we find a rope",
            "Iris fate +1": "compel iris | the gm compels iris | iris accepts a compel | iris is compelled"
            "| compel iris on greedy heart | compel iris's greedy heart | compel iris to steal the idol",
            "Iris fate +1, Karim fate +1": "compel iris and karim",
            "Iris fate -1": "iris refuses a compel | iris buys off the compel",
        }
    ),
)
def test_acts(line, moved):
    assert moves(stocked(), line) == moved


@pytest.mark.parametrize(
    ("line", "sale"),
    each_line(
        {
            ("Iris", "Horse", 1): "iris sells horse | iris sold her horse | sell horse | sell iris's horse"
            "| iris pawns the horse | iris sells her horse to the innkeeper",
            ("Iris", "Spear", 2): "iris sells 2 spears | sell 2 of iris's spears",
            ("Iris", "Spear", 3): "iris sells all her spears",
            ("Iris", "Tent", 1): "the party sells a tent | we sell a tent",
            ("Karim", "Tent", 2): "karim sells 2 of the party's tents | karim sells 2 tents from the stash",
        }
    ),
)
def test_a_sale_waits_for_its_confirmation(line, sale):
    step = READER.read(stocked(), line).meant.action
    assert (step.sale.seller.name, step.sale.item.name, step.sale.quantity) == sale
    with pytest.raises(Refusal, match="in the window"):
        step.finish(Random())


@pytest.mark.parametrize(
    "line", ["hand out loot", "hand out the sunken vault", "the party finds the sunken vault"]
)
def test_loot_waits_for_its_takers(line):
    step = READER.read(stocked(), line).meant.action
    with pytest.raises(Refusal, match="Choose who gets Crown"):
        step.finish(Random())


@pytest.mark.parametrize(
    ("line", "told"),
    each_line(
        {
            "The GM rolled +4": "4df | roll 4dF | roll the fate dice | gm rolls 4df",
            "The GM rolled +6": "4df+2 | gm rolls +2",
            "Iris rolled +4": "iris 4df | iris rolls | iris rolls 4df",
            "Iris rolled +6": "iris rolls +2 | iris rolls 4df + 2 | iris rolled at +2 | iris rolls stealth +2"
            "| iris rolls +2 to climb the wall",
            "Iris rolled +3 against 3: tie": "iris rolls -1 vs 3 | iris rolls -1 against difficulty 3",
        }
    ),
)
def test_plain_rolls(line, told):
    assert played(table(), line).journal[-1].name == told


def test_a_roll_falls_to_whoever_is_selected_and_keeps_what_it_was_for():
    karim = the(table(), Character, "Karim").id
    assert played(table(), "4df", karim).journal[-1].name == "Karim rolled +4"
    assert played(table(), "gm rolls +1", karim).journal[-1].name == "The GM rolled +5"
    assert played(table(), "iris rolls stealth +2").journal[-1].note == "stealth"
    assert "climb the wall" in played(table(), "iris rolls +2 to climb the wall").journal[-1].note


@pytest.mark.parametrize(
    "line",
    [
        *(
            "karim sells horse",
            "iris sells spears",
            "iris sells 4 spears",
            "all sell a spear",
            "karim stashes a tent",
        ),
        *("iris rolls 2", "iris rolls +100", "all roll +2", "5df", "compel karim on greedy heart", "compel"),
    ],
)
def test_never_a_guess(line):
    assert not acts(stocked(), line)


@pytest.mark.parametrize("line", ["what is in the stash", "party belongings", "what does the party have"])
def test_asking_what_the_party_has(line):
    assert READER.read(stocked(), line).meant.effect.endswith("party: Tent ×3")
