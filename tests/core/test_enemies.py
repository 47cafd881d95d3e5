"""Enemies from templates, the fight as it stands, and what can be typed about both."""

import pytest

from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Amounts, Character, Feature
from gm_tool.points import enemies, fight, library, paying
from gm_tool.views.handout import Handout
from gm_tool.words import plural
from tests.game import Game, the
from tests.typing_in import READER, acts, each_line, in_a_fight, moves, played, table


@pytest.fixture
def game():
    game = Game()
    game.join("Iris")
    game.do(enemies.save, enemies.read_template(game.campaign, "wight: 2 Stamina; Stab: 1 Stamina"))
    return game


def add(game, count):
    return game.do(enemies.add, enemies.templates(game.campaign)[0], count)


def names(characters):
    return [each.name for each in characters]


def test_enemies_come_in_one_entry_full_and_numbered_on(game):
    assert add(game, 1).name == "Wight entered the fight"
    assert add(game, 10).name == "Wight 2, Wight 3, Wight 4 and 7 more entered the fight"
    assert names(game.campaign.enemies)[-3:] == ["Wight 9", "Wight 10", "Wight 11"]
    assert {each.stamina for each in game.campaign.enemies} == {2}
    with pytest.raises(Refusal, match="50 enemies at most"):
        add(game, 40)


def test_enemies_are_in_no_list_of_characters_and_unknown_to_players(game):
    add(game, 4)
    game.do(fight.make, fight.group_moves(game.campaign)[0], game["Iris"])
    for _ in range(2):
        gm, players = (Handout(game.campaign, game.journal, for_gm=each) for each in (True, False))
        assert names(game.campaign.active) == names(game.campaign.cast) == names(gm.sheets) == ["Iris"]
        assert not any(word in repr(list(players.history(None))) for word in ("Wight", "Stab"))
        assert "Wight 4 used Stab on Iris" in game.ledger()
        if game.campaign.enemies:
            game.do(enemies.clear)


def test_fight_after_fight_leaves_no_more_records(game):
    sizes = set()
    for _ in range(5):
        add(game, 4)
        game.do(enemies.clear)
        sizes.add(len(list(game.campaign.records())))
    assert (len(sizes), list(game.campaign.all(Feature))) == (1, [])


def test_reversing_last_fights_stab_leaves_this_fights_wight_alone(game):
    add(game, 2)
    stab = game.do(paying.adjust, game["Wight 1"], "stamina", -1)
    game.do(enemies.clear)
    add(game, 2)
    game.do(paying.adjust, game["Wight 1"], "stamina", -2)
    game.reverse(stab)
    assert game["Wight 1"].stamina == 0


def test_what_the_group_is_shown_to_pay_is_what_it_pays(game):
    add(game, 3)
    game.do(paying.adjust, game["Wight 2"], "stamina", -2)
    game.do(paying.adjust, game["Wight 3"], "stamina", -2)
    game.do(paying.adjust_tension, 1)
    (move,) = fight.group_moves(game.campaign)
    assert str(move) == "All Wights: Stab: 3 Stamina, needs 1 more point"
    with pytest.raises(Objection, match="Wight 3 is 1 point short"):
        game.do(fight.make, move)
    game.do(paying.adjust_tension, 1)
    (move,) = fight.group_moves(game.campaign)
    assert (move.pays, move.obstacle) == (Amounts(stamina=1, momentum=2), "")
    entry = game.do(fight.make, move)
    assert (entry.name, game.campaign.scene.tension) == ("Wight 1, Wight 2 and Wight 3 used Stab", 0)
    game.reverse(entry, only=2)
    assert (game["Wight 1"].stamina, game.campaign.scene.tension) == (1, 1)


def test_a_template_is_not_replaced_unasked(game):
    with pytest.raises(Objection, match="would replace"):
        game.do(enemies.save, enemies.read_template(game.campaign, "WIGHT: 9 Mana"))
    with pytest.raises(Refusal, match="no Momentum"):
        game.do(enemies.save, enemies.read_template(game.campaign, "Imp: 1 Momentum"))
    with pytest.raises(Refusal, match="30 features and potions at most"):
        enemies.read_template(game.campaign, "Imp; 31 tonics: restores 1 Mana")


def test_each_move_says_what_it_would_cost_now():
    found = {each.character.name: list(map(str, each.moves)) for each in fight.combatants(in_a_fight())}
    assert found["Jasmine"] == [
        "Firebolt: 1 Mana",
        "Fireball: 2 Mana and 1 Momentum",
        "Mana potion: restores 3 Mana, 2 left",
    ]
    assert found["Ash King"] == ["Roar: 2 Tension"]


def test_kinds_in_the_plural():
    kinds = {"Harpy": "Harpies", "Witch": "Witches", "Wolf": "Wolves", "Priest of Ash": "Priests of Ash"}
    kinds |= {"Bowman": "Bowmen", "Shaman": "Shamans", "Rats": "Rats", "Monkey": "Monkeys"}
    assert {kind: plural(kind) for kind in kinds} == kinds


ACTS = {
    "Wight 1 stamina -1, Wight 2 stamina -1, Wight 3 stamina -1": """all wights stab | every wight stabs
        | the wights all stab karim | all the wights use stab on iris | the enemies stab | wights stab
        | the wights stab iris | all wights stamina -1 | all wights lose 1 stamina""",
    "Jasmine mana -1": "jasmine casts firebolt on the wights | jasmine firebolts wight 3",
    "Wight 2 stamina -1": "wight 2 stabs | wight 2 stabs iris | wight 2 stamina -1",
    "Jasmine Mana potion -1, Jasmine mana +3": """jasmine drinks a mana potion | jasmine uses mana potion
        | jasmine quaffs her potion | drink mana potion | jasmine consumes a mana potion""",
    "Iris mana +3, Jasmine Mana potion -1": """jasmine uses a mana potion on iris
        | jasmine feeds iris a mana potion""",
    "Iris Mana potion +1, Jasmine Mana potion -1": "jasmine gives iris a mana potion",
    "Jasmine Mana potion -1": "jasmine loses a mana potion",
    "Iris Mana potions +2": """iris finds 2 mana potions | give iris 2 mana potions
        | iris gets 2 mana potions""",
    "Jasmine Mana potion +1": "give jasmine a mana potion | jasmine finds a mana potion",
    "Iris Mana potion +1, Karim Mana potion +1": "give iris and karim a mana potion each",
    "Karim drive limit +2": "karim learns Grit: +2 Drive limit | give karim feature Grit: raises Drive by 2",
}


@pytest.mark.parametrize(("line", "meaning"), each_line(ACTS))
def test_a_line_moves_these_numbers(line, meaning):
    assert moves(in_a_fight(), line).replace("potions +", "potion +") == meaning.replace(
        "potions +", "potion +"
    )


LEFT = {
    "1 2 3 4 5 6 7": "add 4 wights | 4 more wights appear | add wight x4",
    "1 2 3 4": "add a wight | add another wight",
    "": "clear the enemies | clear enemies | clear the wights | clear all wights | the fight is over",
    "1 3": "clear wight 2 | wight 2 dies | wight 2 is dead | iris kills wight 2",
}


@pytest.mark.parametrize(("line", "numbers"), each_line(LEFT))
def test_a_line_leaves_these_wights(line, numbers):
    assert names(played(in_a_fight(), line).campaign.enemies) == [f"Wight {each}" for each in numbers.split()]


@pytest.mark.parametrize(
    "line",
    [
        *("wight 1 buys a horse", "wight 1 drinks water", "clear iris", "clear wight", "add wights"),
        *("wight stabs", "stab", "all wights fireball", "iris drinks a mana potion", "iris learns the truth"),
        *("jasmine drinks 3 mana potions", "define Zap: 3 mna", "add 999 wights", "enemy approaches"),
    ],
)
def test_never_a_guess(line):
    assert not acts(in_a_fight(), line)


def test_a_feature_is_defined_and_given_in_a_line():
    campaign = played(table(), "all learn Dodge: 1 Stamina. Step aside, twice.").campaign
    assert [each.description for each in campaign.all(Feature) if each.name == "Dodge"] == [
        "Step aside, twice."
    ] * 3
    campaign = played(played(campaign, "define Rally: 1 Drive").campaign, "give karim rally").campaign
    assert the(campaign, Feature, "Rally").owner == the(campaign, Character, "Karim").id
    assert [each.name for each in library.features(campaign)].count("Rally") == 1
    assert READER.read(campaign, "what does dodge do").meant.effect == "Dodge: 1 Stamina. Step aside, twice."


def test_a_feature_with_nobody_named_is_offered_for_each_enemy_who_has_it():
    assert [each.words for each in READER.read(in_a_fight(), "stab").found] == [
        f"Wight {n} uses Stab" for n in "123"
    ]


def test_one_of_the_gms_characters_can_be_copied():
    campaign = played(table(), "add 2 ash kings").campaign
    assert names(campaign.enemies) == ["Ash King 2", "Ash King 3"]
    assert (moves(campaign, "all ash kings roar"), moves(campaign, "ash king roars")) == (
        "tension -6",
        "tension -2",
    )
