"""The words that head a reading, and the nearest form, are English that can be typed again."""

import pytest

from gm_tool.model.records import Belonging, Cost
from gm_tool.quick.grammar import commands_for
from gm_tool.wealth.chart import save_cost
from tests.awkward import awkward_table
from tests.typing_in import READER, in_a_fight, table

HEADINGS = {
    "iris buy horse": "Iris buys Horse",
    "iris and karim bought 3 spear": "Iris and Karim buy 3 Spears",
    "all buy normal food": "everyone buys Normal food",
    "all but iris water 3": "everyone except Iris uses Water x3",
    "we drink": "we drink",
    "party eats and drinks": "the party eats and drinks",
    "karim water": "Karim uses Water",
    "jasmine firebolt": "Jasmine uses Firebolt",
    "can jasmine firebolt": "can Jasmine use Firebolt",
    "iris long rest": "Iris takes a long rest",
    "iris loses her spears": "Iris uses up her Spears",
    "iris loses 1 spears": "Iris uses up Spear",
    "iris's water -1": "Iris Water -1",
    "iris gives karim 2 water": "Iris gives Karim 2 Water",
    "jasmine back to full mana": "Jasmine is at full mana",
    "iris and jasmine back to full mana": "Iris and Jasmine are at full mana",
    "how many spears does iris have": "how many Spears does Iris have",
    "how much water iris and karim": "how much Water do Iris and Karim have",
    "where are we": "where are we",
    "wait a week": "+1 week",
    "chest 1": "open a chest of 1 die",
    "4df": "roll 4 df",
    "iris rolls": "Iris rolls 4 df",
    "date": "what is the date",
    "all wight stab karim": "all Wights use Stab on Karim",
}
NEAREST = {
    "iris buys": "Iris buys ITEM",
    "iris and karim buy": "Iris and Karim buy ITEM",
    "iris gives spears": "Iris gives Spears to NAME",
    "karim takes": "Karim takes 1 portion of SUPPLY",
    "iris is": "Iris runs out of SUPPLY",
    "lower jasmine's": "lower Jasmine's fate by 1",
    "will the water": "will Water last 1 day",
    "where": "where is everyone",
}


@pytest.mark.parametrize("line", HEADINGS)
def test_a_heading_agrees_with_itself(line):
    assert READER.read(in_a_fight(), line).meant.words == HEADINGS[line]


@pytest.mark.parametrize("line", NEAREST)
def test_so_does_the_nearest_form(line):
    assert READER.read(table(), line).nearest == NEAREST[line]


def means_the_same_again(campaign, line):
    first = READER.read(campaign, line).meant
    again = READER.read(campaign, first.words).meant
    return bool(again) and (again.command, again.effect) == (first.command, first.effect)


def test_a_heading_can_be_typed_again():
    examples = [each for command in commands_for(table()) for each in command.examples]
    lines = [line for line in (*HEADINGS, *examples) if READER.read(in_a_fight(), line).meant]
    assert len(lines) > len(examples)
    assert [line for line in lines if not means_the_same_again(in_a_fight(), line)] == []


def test_a_supply_and_a_belonging_of_one_name_keep_their_own_headings():
    game = awkward_table()
    game.add(Belonging(name="Water", owner=game["Will"].id))
    assert means_the_same_again(game.campaign, "will water")


@pytest.mark.parametrize(
    ("name", "heading"), [("Ruby", "Rubies"), ("Coil of wire", "Coils of wire"), ("Hat or cap", "Hat or cap")]
)
def test_only_a_plain_name_takes_a_plural(name, heading):
    game = awkward_table()
    game.do(save_cost, Cost(name=name, level=0))
    assert READER.read(game.campaign, f"will buys 2 {name}").meant.words == f"Will buys 2 {heading}"
    assert means_the_same_again(game.campaign, f"will buys 2 {name}")
