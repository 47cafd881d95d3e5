"""What GMs put around an act, and lines that hold several."""

import pytest

from gm_tool.model.records import Amounts, Belonging, Feature
from tests.awkward import awkward_table
from tests.core.test_phrases import AWKWARD
from tests.typing_in import READER, acts, each_line, moves, played, table

KINDS = {
    "the person comes last": {
        "Karim Water -1": "roll water for karim | drink water for karim at noon",
        "Iris fate +1": "a fate point to iris",
        "Karim General -2": "risk 2 for karim | karim bribes the porter at risk 2",
    },
    "all of it": {
        "Iris Spear -3, Karim Spear +3": "iris hands karim all of her spears",
        "Iris Water -4": "iris spills all her water | iris's water runs dry | iris has no water left",
        "Iris mana -3": "iris spends all her mana | iris is out of mana",
        "Jasmine mana +1": "jasmine is back to full mana | restore jasmine's mana",
    },
    "a thing or an outsider is the subject": {
        "Iris Spear -1": "iris's spear snaps | a bandit steals iris's spear | iris is down to 2 spears",
        "Karim Food -2": "weevils eat 2 dice of karim's food",
        "Iris Spear +2": "the fletcher sells iris two spears | iris now has 5 spears",
        "Iris Horse -1": "the horse dies",
        "Karim Barbed spear +1": "karim finds a barbed spear",
        "Karim Map +1": "the hermit gives karim a map",
    },
    "a name is spaced otherwise": {
        "Karim stamina -2": "karim powerattack",
        "Jasmine mana -3": "jasmine casts fire ball",
    },
    "sleep is a long rest": {"Jasmine mana +1": "they sleep | we camp for the night | jasmine turns in"},
    "several acts": {
        "Iris Horse +1, Iris Spear +1": "iris buys a spear and a horse | iris buys a horse, then a spear",
        "Iris Spear +1, Jasmine Spear +1": "iris and jasmine each buy a spear",
        "Iris Horse -1, Iris Spear -1, Karim Horse +1, Karim Spear +1": """
            iris gives karim a spear and the horse""",
        "Karim momentum +1, Karim stamina -1": """karim spends 1 stamina and gains momentum
            | karim stamina = 3; he gains momentum | karim stamina = 3, momentum = 2""",
        "Iris Water -1, Karim Food -1": "iris drinks and karim eats",
        "Iris Water -1, tension +1": "iris drinks water, tension +1 | tension +1 and then iris drinks",
    },
}
LINES = [each for meanings in KINDS.values() for each in each_line(meanings)]

NO_ACT = {
    "a later clause is not understood": """iris buys a spear and a unicorn | iris drinks, bob eats
        | iris drinks water and karim too | iris drinks and casts fireball | iris loses a spear, no wait""",
    "a later clause is not its own act": "iris buys a spear and water | iris heals karim and he drinks",
    "one payment may be told twice": "iris casts firebolt and spends 1 mana | iris drinks, water -1",
    "it waits for something else": "iris drinks and buys a sword | iris drinks and loots 3",
    "a stranger is named": "bob gives iris a spear | silas steals iris's spear | short rest for bob",
    "it is not clear who": "they spend a fate point | iris and jasmine buy a spear | the party buys a horse",
    "a circumstance alters it": """iris drinks in 2 days | iris drinks after a long rest
        | iris loses a spear in karim's tent | iris buys a horse assuming it is cheap
        | iris drinks from the river | iris buys horse barding
        | iris loses a spear on a miss | travel 3 days to the coast""",
    "it did not happen": """iris wants to buy a horse | iris is hit with firebolt
        | iris might go and buy a horse | the thief tries to steal iris's spear""",
    "it is a figure of speech": "karim picks up the pace | they go to war | karim uses his power",
}


@pytest.mark.parametrize(("line", "meaning"), LINES)
def test_it_moves_these_numbers_in_one_entry(line, meaning):
    assert moves(table(), line) == meaning
    assert len(played(table(), line).journal) == 1
    assert moves(table(), READER.read(table(), line).meant.words) == meaning


@pytest.mark.parametrize(("line", "because"), each_line(NO_ACT))
def test_nothing_is_done(line, because):
    assert not acts(table(), line), because


@pytest.mark.parametrize(
    ("line", "meaning", "note"),
    [
        ("iris loses a spear in the marsh", "Iris Spear -1", "in the marsh"),
        ("iris breaks a spear levering the gate", "Iris Spear -1", "levering the gate"),
        ("iris buys a horse at the fair", "Iris Horse +1", "at the fair"),
        ("karim finds a brass key under the mat", "Karim Brass key +1", "under the mat"),
        ("karim drinks beside the cairn", "Karim Water -1", "beside the cairn"),
        ("after the climb karim drinks", "Karim Water -1", "after the climb"),
        ("karim greases a palm, risk 2", "Karim General -2", "greases a palm"),
        ("the gong sounds, tension +1", "tension +1", "the gong sounds"),
    ],
)
def test_a_circumstance_becomes_the_note(line, meaning, note):
    assert (moves(table(), line), played(table(), line).journal[0].note) == (meaning, note)


def test_the_partys_own_supply_needs_nobody_and_is_used_once():
    assert moves(AWKWARD, "lamp oil down to 2") == "party Lamp Oil -3"
    assert moves(AWKWARD, "the party burns lamp oil") == "party Lamp Oil -1"
    assert moves(AWKWARD, "everyone burns lamp oil") == "party Lamp Oil -5"


def test_to_eat_is_to_use_rations_where_there_is_no_food():
    game = awkward_table()
    game.stock("Will", "Rations", 3)
    assert {moves(game.campaign, line) for line in ("will eats", "will eats a ration")} == {"Will Rations -1"}


def test_a_name_is_not_cut_at_its_and():
    assert moves(AWKWARD, "mary ann uses hit and run and drinks") == "Mary Ann Water -1, Mary Ann mana -1"


@pytest.mark.parametrize(("name", "line"), [("Vanish", "will vansihes"), ("Ball Lightning", "ball lighting")])
def test_a_typo_is_forgiven_in_a_verb_and_late_in_a_name(name, line):
    game = awkward_table()
    game.add(Feature(name=name, owner=game["Will"].id, cost=Amounts(mana=2)))
    assert moves(game.campaign, line) == "Will mana -2"


def test_a_name_in_the_plural_needs_a_number():
    game = awkward_table()
    game.add(Belonging(name="Caltrops", owner=game["Will"].id, quantity=3))
    assert [acts(game.campaign, f"will loses {it}") for it in ("his caltrops", "a caltrop")] == [False, True]


def test_a_purse_that_is_named_is_no_mere_circumstance():
    game = awkward_table()
    game.share("Tomb Hoard", 5)
    shop = READER.read(game.campaign, "hope buys a horse from the tomb hoard").meant.action
    assert (shop.outright.events[0].purse.name, shop.outright.note) == ("Tomb Hoard", "")


def test_a_place_may_share_a_word_with_a_name():
    assert played(AWKWARD, "we arrive at the pale tower at dusk").campaign.scene.place == "the pale tower"


def test_a_note_drops_the_word_that_leads_into_it():
    assert played(table(), "write down that the ford is high").journal[0].name == "the ford is high"


def test_hours_change_nothing_and_say_why():
    meant = READER.read(table(), "twenty minutes go by").meant
    assert meant.command.asks
    assert "days" in meant.effect


def test_features_are_asked_about():
    assert READER.read(table(), "who knows firebolt").meant.effect == "Iris and Jasmine"
    assert READER.read(table(), "what can karim do").meant.effect == "Karim: Power Attack"
