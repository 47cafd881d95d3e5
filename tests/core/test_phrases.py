"""What a GM types, and what it does."""

import pytest

from gm_tool.demo import demo
from gm_tool.model.command import Answer
from gm_tool.model.records import Character
from gm_tool.wealth.shopping_steps import Shop
from tests.awkward import awkward_table
from tests.game import the
from tests.typing_in import READER, each_line, moves, played, table

AWKWARD = awkward_table().campaign

ACTS = {
    "Iris Horse +1": """iris buys a horse | Iris has just bought a horse! | buy a horse for iris
        | iris buy hrose""",
    "Iris Spear +3": "iris buy 3 spears | iris purchases three more spears | iris buy spear x3 | ir bu 3 spe",
    "Iris Spear -1, Karim Spear +1": """iris gives a spear to karim | iris gives karim a spear
        | iris hands one of her spears to karim | karim takes a spear from iris""",
    "Karim Food -2": "karim eats 2 rations | take 2 off karim's food | set food to 4 for karim",
    "Iris Fine clothes +1": "iris buys a set of fine clothes at the market",
    "Iris mana -1": "firebolt by iris | iris casts the firebolt spell to light the pyre | iris fire",
    "Iris Spear -2": "iris loses two spears | iris spears -2",
    "Karim Torches +3": "karim finds 3 torches | Karim picked up three torches.",
    "Jasmine mana -3": """jasmine casts fireball | fireball | jasmine fireball on ash king
        | Jasmine hurls a fireball at the goblin | jasmine is casting fireball
        | jasmine fireballs the ash king""",
    "Karim stamina -2": """karim uses power attack | karim spends 2 stamina | karim's stamina -2
        | karim hits the ash king with a power attack | take 2 stamina from karim | kar pow""",
    "Iris favor -1": """iris heals karim | iris is healing karim | iris favour -1
        | iris burns a point of favor""",
    "Jasmine mana -2": "jasmine firebolt x2 | jasmine casts firebolt twice | jasmine mana -2 | jas man - 2",
    "Jasmine momentum -1": "jasmine firebolt with momentum | jasmine uses momentum to cast firebolt",
    "Karim momentum +1": "karim gains momentum | give karim 1 momentum | momentum +1 for karim",
    "Iris momentum +1, Jasmine momentum +1, Karim momentum +1": "all momentum +1 | everyone gains 1 momentum",
    "tension -2": """spend 2 tension | tension -2 ambush | ash king roars | the Ash King is roaring
        | I spend two tension on an ambush | tension – 2 | ash king spends 2 tension""",
    "tension +1": """add 1 to the tension | iris gives the gm 1 tension
        | tension +1 | ten +1 | raise the tension by one | tension rises""",
    "tension -3": "tension = 3 | set tension to 3 | tension drops to 3",
    "Jasmine mana +1": "jasmine mana = 6 | give jasmine 1 mana, please | Jasmine’s mana is now 6",
    "Iris Water +1": "iris water = 5 | iris water +1 | iris finds 1 water | iris now has 5 water",
    "Iris Water -1": """iris water -1 | iris spills a die of water | iris water | Iris is drinking water.
        | have iris drink water | iris takes a sip of water | iris drank some water | iris drinks
        | irsi watr""",
    "Karim Water -2": "karim water 2 | karim drinks two portions of water | karim drinks water twice",
    "Iris Water +3, Jasmine Water +3, Karim Water +3": "all water +3 | everyone gets 3 water",
    "Jasmine mana limit +1": "jasmine mana limit +1 | jasmine's max mana = 7",
    "Jasmine mana -1, Jasmine mana limit -2": "lower jasmine's mana limit by 2",
    "Iris Water -1, Jasmine Water -1, Karim Water -1": """everyone drinks water | all water | all wat
        | water for everyone | Iris, Karim and Jasmine each drink water""",
    "Iris Water -1, Jasmine Water -1": "iris and jasmine drink water | everyone except karim drinks water",
    "Iris Water -3, Jasmine Water -3, Karim Water -3": "all water 3",
    "Iris Food -1, Iris Water -1, Jasmine Food -1, Jasmine Water -1, Karim Food -1, Karim Water -1": """
        all water food | the party eats and drinks | we drink water and eat food""",
    "Iris Water -1, Karim Water +1": "iris gives karim 1 water | karim gets 1 water from iris",
    "Karim General -2": "karim spend 2 | karim general -2 | karim gen -2 | karim spends at risk 2 on rope",
    "Iris fate +1": "iris fate +1 | iris gets a fate point | iris is given a fate point for a compel",
    "Iris fate -1": "iris spends a fate point | iris fate = 2",
    "Karim rested +1": "karim takes a short rest | karim short rest",
    "Iris rested +1, Jasmine mana +1, Jasmine rested +1, Karim rested +1": """short rest | sh rest
        | Let's take a short rest | the party has a short rest""",
    "day +1": "next day | a day goes by | +1 day",
    "day +3": "+3 days | three days pass | skip ahead 3 days | +3 d | 3 days later",
    "day +14": "+2 weeks | wait a fortnight",
    "day +25": "twenty-five days pass",
    "day +30": "next month | next mon | a month passes",
}

AWKWARD_ACTS = {
    "Will Water -1": "will drinks water | will water",
    "Hope Water -1, Will Water -1": "will and hope drink water",
    "Will mana -1": "will uses rest | second wind | will uses his second wind",
    "Hope mana -1": "hope heals will",
    "Zoë O’Neil mana -1": "zoe eclair | Zoë O'Neil casts Éclair | set zoe oneil's mana to 3",
    "Mary Water -1": "mary water",
    "Mary Ann Water -1": "mary ann water | ann drinks water",
    "Mary Ann mana -1": "mary ann uses hit and run",
    "R2 mana -2": "r2 plan 9 x2",
    "R2 Water -2": "r2 water 2",
    "tension -1": "the queen wails at hope",
    "Hope Torch -2, Will Torch +2": "hope gives will 2 torches",
    "Hope Sword +1 +1, Will Sword +1 -1": "will gives sword +1 to hope",
    "Hope Torch +2": "hope finds 2 torches",
    "party Lamp Oil +2": "all oil +2 | the party finds 2 lamp oil",
    "party Lamp Oil -1": "will burns lamp oil",
}


@pytest.mark.parametrize(("line", "meaning"), each_line(ACTS))
def test_an_act_moves_these_numbers_and_no_others(line, meaning):
    assert moves(table(), line) == meaning


@pytest.mark.parametrize(("line", "meaning"), each_line(AWKWARD_ACTS))
def test_names_may_be_awkward(line, meaning):
    assert moves(AWKWARD, line) == meaning


@pytest.mark.parametrize(("line", "meaning"), each_line(ACTS))
def test_what_tab_completes_to_means_the_same(line, meaning):
    assert moves(table(), READER.read(table(), line).meant.words) == meaning


def test_loot_is_rolled_and_portions_may_be_kept():
    assert moves(table(), "karim loots 4", face=6) == "Karim General +4"
    assert moves(table(), "chest 8", face=6) == "Iris General +8, Jasmine General +8, Karim General +8"
    assert moves(table(), "all water 3", face=6) == ""
    assert moves(table(), "iris water -1", face=6) == "Iris Water -1"


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("place Abalone", "Abalone"),
        ("the party goes to the market", "the market"),
        ("we are now in Abalone", "Abalone"),
        ("go to Abalone, please", "Abalone"),
        ("we arrive in Three Rivers.", "Three Rivers"),
        ("the party travels to Karim's Rest", "Karim's Rest"),
        ('go to "salt and pepper"', "salt and pepper"),
    ],
)
def test_the_party_moves(line, place):
    assert played(table(), line).campaign.scene.place == place


@pytest.mark.parametrize("line", ["go to qasr dune", "we are in QASR DUNE", "the party reaches qasr dune"])
def test_a_place_with_a_market_is_known_however_it_is_typed(line):
    assert played(demo().campaign, line).campaign.scene.place == "Qasr Dune"


def test_reasons_targets_and_notes_are_kept_as_typed():
    assert played(table(), "tension -2 Ambush").journal[0].note == "Ambush"
    assert played(table(), "iris fate +1 for a fine compel").journal[0].note == "a fine compel"
    for line, kept in (
        ("jasmine fireball on ash king", "Ash King"),
        ("jasmine fireball at the Gate Guard", "the Gate Guard"),
        ("note the sandstorm took the trail", "the sandstorm took the trail"),
        ("note: iris water -1, or did she?", "iris water -1, or did she?"),
    ):
        assert kept in repr(played(table(), line).journal[0])
    assert moves(table(), "note iris water -1") == ""


def test_the_selected_character_acts_unless_only_another_can():
    iris = the(table(), Character, "Iris").id
    assert moves(table(), "water", iris) == "Iris Water -1"
    assert moves(table(), "firebolt", iris) == "Iris mana -1"
    assert moves(table(), "buy spear", iris) == "Iris Spear +1"
    assert moves(table(), "fireball", iris) == "Jasmine mana -3"
    assert moves(table(), "karim water", iris) == "Karim Water -1"


@pytest.mark.parametrize(
    ("line", "answer"),
    each_line(
        {
            "Level 2, difficulty 4": "horse | how much is a horse | what do horses cost? | hrose",
            "Iris: One above the purse’s level of 3": "iris townhouse | can iris afford a townhouse",
            "Iris: Resources, roll, 19% success": "can iris afford a sword?",
            "Iris’s Water: 4 dice": "how much water does iris have | iris's water | iris water?",
            "Jasmine: Mana 5 of 6": "how much mana has jasmine got left | what's jasmine's mana",
            "Iris: Spear 3": "how many spears does iris have",
            "Karim: Fate points 3": "how many fate points does karim have?",
            "Tension 6": "tension | what is the tension?",
            "Month 1, day 1, year 1": "what's the date | what day is it?",
            "Prayer papers (level 1)": "list worship",
            "Bitter Wells": "where are we?",
            "Fireball costs 3 Mana": "can jasmine cast fireball | jasmine fireball?",
            "Resources 3": "iris | how rich is iris",
            "Horse, Spear ×3": "what does iris have",
        }
    ),
)
def test_a_question_is_answered(line, answer):
    action = READER.read(table(), line).meant.action
    assert isinstance(action, Answer)
    assert answer in action.text


def test_the_best_route_may_be_a_shared_purse():
    game = awkward_table()
    game.share("Tomb Hoard", 5)
    assert "Hope: Tomb Hoard, no roll" in READER.read(game.campaign, "hope townhouse").meant.effect


def test_a_purchase_that_takes_a_roll_waits_for_it():
    shop = READER.read(table(), "iris buys 2 swrods").meant.action
    assert (type(shop), shop.cost.name, shop.quantity, shop.outright) == (Shop, "Sword", 2, None)
