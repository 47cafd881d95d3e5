"""The feature library, and potions."""

from pathlib import Path

import pytest

from gm_tool.copying import replace
from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Amounts, Belonging, Feature, LibraryFeature
from gm_tool.play import belongings
from gm_tool.points import enemies, fight, library, paying, potions, shelving
from gm_tool.points.typed_features import line_of, read_feature
from gm_tool.storage.reading import load
from gm_tool.views.handout import Handout
from gm_tool.views.players_copy import PlayersCopy
from tests.game import Game, in_play, told


@pytest.fixture
def game():
    game = Game()
    for name in ("Iris", "Karim"):
        game.join(name, limits=Amounts(mana=4, momentum=3))
    return game


def give(game, line, *names):
    definition, quantity = library.meant(game.campaign, read_feature(line))
    return game.do(shelving.give, [definition], [game[name] for name in names], quantity)


def shelf(game):
    return list(map(line_of, library.features(game.campaign)))


def theirs(game, name, kind=Feature):
    return game.campaign.owned(kind, game[name].id)[0]


def test_one_entry_gives_a_feature_to_several_and_nobody_gets_it_twice(game):
    assert give(game, "Zap: 1 Mana. Sparks.", "Iris", "Karim").name == "Iris and Karim learned Zap"
    with pytest.raises(Refusal, match="Iris has Zap already"):
        give(game, "zap", "Iris")
    assert (shelf(game), theirs(game, "Karim").description) == (["Zap: 1 Mana. Sparks."], "Sparks.")


def test_a_gift_is_reversed_for_one_and_the_feature_stays_in_the_library(game):
    entry = give(game, "Zap: 1 Mana", "Iris", "Karim")
    game.reverse(entry, only=0)
    assert (game.owns(Feature, "Iris"), game.owns(Feature, "Karim")) == ([], ["Zap"])
    game.reverse(entry, only=1)
    assert shelf(game) == ["Zap: 1 Mana"]


def test_namesakes_on_other_terms_stay_apart(game):
    give(game, "Zap: 1 Mana", "Iris")
    give(game, "Zap: 2 Mana", "Karim")
    with pytest.raises(Refusal, match="more than one Zap"):
        give(game, "Zap", "Iris")
    game.do(shelving.edit, read_feature("Zap: 2 Mana"), read_feature("Zap: 3 Mana"))
    assert [theirs(game, name).cost.mana for name in ("Iris", "Karim")] == [1, 3]


def test_an_edit_reaches_every_holder_and_template_and_uses_are_each_holders_own(game):
    give(game, "Zap: 2 uses", "Iris", "Karim")
    game.do(enemies.save, enemies.read_template(game.campaign, "Imp; Zap"))
    game.do(paying.use_feature, theirs(game, "Iris"))
    before = game.campaign
    game.do(shelving.edit, read_feature("Zap: 2 uses"), read_feature("Bolt: 1 Mana, 3 uses"))
    assert [(each.name, each.uses_left) for each in game.campaign.all(Feature)] == [("Bolt", 2), ("Bolt", 3)]
    assert list(map(line_of, enemies.templates(game.campaign)[0].features)) == shelf(game)
    assert shelf(game) == ["Bolt: 1 Mana, 3 uses per rest"]
    game.undo()
    assert game.campaign == before


def test_lowering_a_raise_in_the_library_cuts_the_points(game):
    give(game, "Staff: +3 Drive limit", "Iris", "Karim")
    game.do(paying.adjust, game["Karim"], "drive", 3)
    game.do(shelving.edit, read_feature("Staff: +3 Drive limit"), read_feature("Staff: +1 Drive limit"))
    assert game["Karim"].drive == 1
    with pytest.raises(Objection, match="Iris and Karim, who would lose it"):
        game.do(shelving.remove, read_feature("Staff: +1 Drive limit"))
    game.do(shelving.remove, read_feature("Staff: +1 Drive limit"), anyway=True)
    assert (game["Karim"].drive, shelf(game)) == (0, [])


@pytest.mark.parametrize("name", ["demo", "every-record"])
def test_an_older_campaigns_features_are_in_the_library_as_they_were(name):
    campaign = load(Path(__file__).parents[1] / "fixtures/format-1" / f"{name}.json").campaign
    held = shelving.holdings(campaign)
    assert set(held) == set(library.features(campaign)) != set()
    assert sorted(each.id for all_of_one in held.values() for each in all_of_one) == list(
        campaign.table(Feature)
    )
    for terms, features in held.items():
        assert {(e.name, e.cost, e.raises, e.restores, e.uses) for e in features} == {
            (terms.name, terms.cost, terms.raises, terms.restores, terms.uses)
        }


def test_players_know_only_what_a_public_holder_has(game):
    give(game, "Doom: 1 Mana. Unspeakable.")
    give(game, "Zap: 1 Mana. Sparks.", "Iris")
    give(game, "Hex: 1 Mana", "Karim")
    game.amend(theirs(game, "Karim"), secret=True)
    game.do(shelving.edit, read_feature("Hex: 1 Mana"), read_feature("Charm: 1 Mana"))

    def seen():
        handout = Handout(game.campaign, game.journal)
        return repr((handout.sheets, list(handout.history(None))))

    assert [
        word for word in ("Doom", "Unspeakable", "Hex", "Charm", "library", "Sparks") if word in seen()
    ] == ["Sparks"]
    game.amend(theirs(game, "Karim"), secret=False)
    assert ("Charm" in seen(), "Hex" in seen()) == (True, False)


def test_potions_stack_change_hands_and_are_gone_when_used(game):
    give(game, "2 Mana potions: restores 3 Mana", "Iris")
    give(game, "mana potion", "Iris")
    game.do(belongings.hand_over, theirs(game, "Iris", Belonging), game["Karim"], 1)
    game.do(potions.drink, theirs(game, "Karim", Belonging))
    assert (game["Karim"].mana, game.owns(Belonging, "Karim")) == (3, [])
    assert (theirs(game, "Iris", Belonging).quantity, shelf(game)) == (
        2,
        ["Mana potion: potion, restores 3 Mana"],
    )


def test_a_sheet_says_what_a_potion_does_and_players_learn_of_no_other(game):
    give(game, "Mana potion: restores 3 Mana. Tastes of tin.", "Iris")
    give(game, "Black draught: restores 1 Drive")
    game.add(Belonging(name="Black draught", owner=game["Iris"].id, secret=True))
    sections = Handout(game.campaign).sheet_of(game["Iris"].id).sections
    assert [
        (stat.title, stat.detail) for each in sections if each.key == "belongings" for stat in each.stats
    ] == [("Mana potion", "restores 3 Mana · Tastes of tin.")]
    assert [each.name for each in PlayersCopy(game.campaign).campaign.all(LibraryFeature)] == ["Mana potion"]


def test_what_is_found_under_a_potions_name_is_one_and_follows_a_rename(game):
    give(game, "Mana potion: restores 3 Mana")
    game.add(Belonging(name="mana potions", owner=game["Iris"].id, quantity=2))
    with pytest.raises(Refusal, match="give this another name"):
        give(game, "Mana potion: restores 1 Mana", "Karim")
    old = library.features(game.campaign)[0]
    game.do(shelving.edit, old, replace(old, name="Blue flask", restores=Amounts(mana=2)))
    assert game.do(potions.drink, theirs(game, "Iris", Belonging)).summary == (
        "Iris used Blue flask (Blue flask 2 → 1, Mana 0 → 2)"
    )


@pytest.mark.parametrize(
    ("mana", "warning"), [(1, ""), (2, ""), (3, "2 Mana would be wasted"), (4, "3 Mana would")]
)
def test_the_gm_is_warned_before_most_of_a_potion_is_wasted(game, mana, warning):
    give(game, "Mana potion: restores 3 Mana", "Iris")
    game.amend(game["Iris"], mana=mana)
    objections = potions.drink(game.campaign, theirs(game, "Iris", Belonging)).objections
    assert [warning in each for each in objections] == [True] * bool(warning)
    assert bool(fight.combatants(game.campaign)[0].moves[0].obstacle) == bool(warning)


def test_a_potion_used_on_another_restores_them_and_is_reversed_whole(game):
    give(game, "Mana potion: restores 3 Mana", "Iris")
    before = in_play(game)
    entry = game.do(potions.drink, theirs(game, "Iris", Belonging), game["Karim"])
    assert (game["Iris"].mana, game["Karim"].mana) == (0, 3)
    assert entry.summary == "Iris used Mana potion on Karim (Mana 0 → 3)"
    game.reverse(entry)
    assert in_play(game) == before


def test_whoever_a_secret_character_restores_still_has_the_line(game):
    give(game, "Mend: restores 2 Mana, 1 use", "Iris")
    game.amend(game["Iris"], secret=True)
    game.do(paying.use_feature, theirs(game, "Iris"), on=game["Karim"])
    assert told(game, "Karim")[-1] == "Was restored"


def test_a_waste_that_was_allowed_does_not_name_a_secret_taker(game):
    give(game, "Tonic: restores 2 Drive", "Iris")
    game.amend(game["Karim"], secret=True)
    game.do(potions.drink, theirs(game, "Iris", Belonging), game["Karim"], anyway=True)
    seen = list(Handout(game.campaign, game.journal).history(game["Iris"].id))
    assert (seen[-1].row.text, "Karim" in repr(seen)) == ("Used Tonic on someone", False)
