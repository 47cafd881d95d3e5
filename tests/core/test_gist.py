"""Lines that fit no phrase, and are taken at their gist or not at all."""

import pytest

from tests.typing_in import READER, acts, each_line, moves, played, table

KINDS = {
    "colour comes before or after": {
        "Iris Spear -1": "iris trips on a root and drops a spear | iris hurls a spear at the boar",
        "Karim Food +2": "karim sets snares and gathers 2 dice of food | karim finds a bramble, gains 2 food",
        "Karim stamina -1": "karim is winded, loses 1 stamina | karim wades across; he loses 1 stamina",
        "Iris Water -1": "iris loses a die of water, no roll",
        "Iris Water -2": "iris knocks over her water and loses 2 dice",
        "Iris Horse -1": "iris's horse rears and bolts",
        "Iris mana -1": "iris fails her roll and loses 1 mana",
        "Karim stamina -2": "karim wades in and power attacks the ogre",
    },
    "the voice is passive": {
        "Iris Spear -1, Karim Spear +1": "karim is handed a spear by iris",
        "Jasmine mana -2": "jasmine is drained of 2 mana",
        "Jasmine mana -3": "the gate is hit by jasmine's fireball | jasmine's fireball hits the gate",
        "Karim Silver ring +1": "karim is given a silver ring by the widow",
    },
    "a cause is the subject": {
        "Karim stamina -2": "the long swim costs karim 2 stamina",
        "Iris Food -2": "the damp rots 2 dice of iris's food",
        "tension +1": "the howling raises tension by 1 | tension creeps up a point",
    },
    "the verb is an unusual one": {
        "Iris Water -2": "iris gets through 2 portions of water",
        "Iris Water -1": "iris takes a deep pull from her water | water check for iris",
        "Iris Horse +1": "iris splurges on a horse | iris pays the drover for a horse",
        "Iris Water -1, Karim Water +1": "iris tips a die of her water into karim's flask",
        "Jasmine mana -1": "jasmine conjures a mighty firebolt | jasmine fires firebolt at iris and karim",
        "Jasmine mana +1": "iris restores 1 mana to jasmine",
    },
    "the amount is implied": {
        "Iris Spear -3, Karim Spear +3": "iris gives karim her spears",
        "Iris Spear -1": "iris's spear is gone",
        "Iris Water -2": "iris spills half her water",
        "Iris momentum -1, Karim momentum -1": "iris and karim lose their momentum",
        "Jasmine mana -2": "jasmine mana 5 -> 3 | jasmine's mana drops from 5 to 3",
    },
    "several each get one": {
        "Iris Spear -2, Jasmine Spear +1, Karim Spear +1": "iris hands karim and jasmine a spear each"
    },
    "the thing is new": {
        "Karim Shield +1": "karim gets a shield | karim spots a shield and pockets it",
        "Karim Sleeping potions +2": "karim found two sleeping potions",
    },
}
LINES = [each for meanings in KINDS.values() for each in each_line(meanings)]

NO_ACT = {
    "it is only thought of": """jasmine contemplates casting fireball | iris offers karim a spear
        | karim will gulp water | iris is about to hurl a spear | iris eyes a horse
        | the swim would cost karim 2 stamina | iris hopes to splurge on a horse""",
    "it is denied": """iris forgets to sip her water | iris couldn't hurl a spear | iris hurls a spear, jk
        | iris fails to sip water""",
    "it is done to them": "jasmine dodges a firebolt | the imp hurls a firebolt at jasmine",
    "a stranger takes part": """iris slides bob a spear | iris throws sally a spear | iris and bob gulp water
        | iris and james gulp water | bob slides iris a spear | iris swipes 2 of bob's water""",
    "it is not clear who": "she hurls a spear | iris slides a spear to them | rats gnaw 2 dice of food",
    "the number is another's": "iris hurls a spear at 2 boars | jasmine mana 4 -> 3 | iris spills half of 3",
    "the thing is another": """jasmine gulps a mana potion | iris gulps holy water
        | iris discovers a source of water | karim gets a headache""",
    "the direction is unclear": "jasmine drains 2 mana from the crystal | karim takes 2 stamina",
    "the thing is not the verb's object": """iris steals a glance at her spear | iris breaks in her spear
        | they call off the long rest | iris checks on her water | jasmine struggles with fireball""",
    "one act may be told twice": "iris sips her water, uses water",
    "it holds a second act": "iris sells a secret and hurls a spear | iris hurls a spear, karim follows suit",
    "it cannot be shared so": "iris slides karim and jasmine a spear | karim spills half his water",
}


@pytest.mark.parametrize(("line", "meaning"), LINES)
def test_it_moves_these_numbers_and_so_do_the_words_that_tab_gives(line, meaning):
    assert moves(table(), line) == meaning
    assert moves(table(), READER.read(table(), line).meant.words) == meaning


@pytest.mark.parametrize(("line", "because"), each_line(NO_ACT))
def test_nothing_is_done(line, because):
    for selected in (None, table().present[0].id):
        assert not acts(table(), line, selected), because


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("the long swim costs karim 2 stamina", "the long swim costs karim 2 stamina"),
        ("iris gulps down her water", "iris gulps down her water"),
        ("we spend 2 days in the hills", "in the hills"),
        ("a week passes quietly", "quietly"),
    ],
)
def test_the_words_that_moved_no_number_are_kept_in_the_note(line, note):
    assert played(table(), line).journal[0].note == note


def test_a_place_in_lower_case_is_known_by_its_noun():
    assert played(table(), "we are now in gull harbour").campaign.scene.place == "gull harbour"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("how many spears left on iris", "Spear 3"),
        ("how is jasmine's mana looking", "5 of 6"),
        ("what is a horse going for these days", "Level 2"),
        ("who's got a spear", "Iris: Spear 3; Karim: Spear 0"),
    ],
)
def test_a_loose_question_is_answered(line, answer):
    assert answer in READER.read(table(), line).meant.effect
