"""Sentences as a new player reads them."""

import pytest

from gm_tool.errors import Objection
from gm_tool.model.records import Penalty
from gm_tool.play.events import PartyMoved
from gm_tool.points import paying, rests
from gm_tool.wealth.events import ChangedChart
from gm_tool.wealth.sheet import purse_stat
from gm_tool.words import in_place
from tests.game import Game
from tests.typing_in import READER

SIX = ("Iris", "Karim", "Jasmine", "Tess", "Oren", "Pell")


@pytest.fixture
def game():
    game = Game()
    for name in SIX:
        game.join(name)
    return game


def preview(game, line):
    return READER.read(game.campaign, line, None).meant.effect


@pytest.mark.parametrize(
    ("place", "where"),
    [
        ("Ives", "in Ives"),
        ("At sea", "at sea"),
        ("On the Salt Road", "on the Salt Road"),
        ("En route to Gem", "en route to Gem"),
        ("Atlantis", "in Atlantis"),
        ("On", "in On"),
        ("長安", "in 長安"),
    ],
)
def test_a_place_takes_one_preposition(place, where):
    assert in_place(place) == where
    assert ChangedChart("withdrew", "Horse", place=place).sentence == f"Horse is not sold {where}"


def test_the_party_comes_to_a_town_but_is_at_sea():
    assert PartyMoved("Ives").sentence == "The party came to Ives"
    assert PartyMoved("At sea").sentence == "The party is now at sea"


@pytest.mark.parametrize(
    ("kind", "level", "reason", "badge"),
    [
        ("restriction", 3, "Firewand", "Restricted to below level 3 until {} (cause: Firewand)"),
        ("restriction", 0, "", "Restricted: buys nothing until {}"),
        ("drop", 3, "Firewand", "↓ Down a level until {} (cause: Firewand)"),
    ],
)
def test_a_penalty_says_what_it_does_and_then_its_cause(game, kind, level, reason, badge):
    game.amend(game.purse("Iris"), level=level)
    game.add(Penalty(purse=game.purse("Iris").id, kind=kind, until=30, reason=reason))
    (tag,) = purse_stat(game.campaign, game.purse("Iris")).tags
    assert tag.text == badge.format(game.campaign.label(30))


def test_a_rule_that_stops_six_characters_is_said_once(game):
    game.do(rests.rest, game.campaign.party, "short")
    with pytest.raises(Objection) as refused:
        game.do(rests.rest, game.campaign.party, "short")
    once = (
        "Iris, Karim, Jasmine, Tess, Oren and Pell have had a short rest, "
        "and need a long one before the next."
    )
    assert str(refused.value) == preview(game, "short rest") == once
    entry = game.do(rests.rest, game.campaign.party, "short", anyway=True)
    assert entry.events[1].overruled == "Karim has had a short rest, and needs a long one before the next."


def test_a_cost_that_nobody_can_pay_is_said_once(game):
    assert preview(game, "everyone spends 2 mana") == (
        "Iris, Karim, Jasmine, Tess, Oren and Pell have too few points to pay 2 Mana. "
        "Rest or gain Momentum first."
    )


def test_advice_is_for_the_gm_and_stays_out_of_the_ledger(game):
    cause = "The cost is 2 Mana, and Iris is 1 point short."
    with pytest.raises(Objection) as refused:
        game.do(paying.adjust, game["Iris"], "mana", -2)
    assert str(refused.value) == f"{cause} Rest or gain Momentum first."
    assert game.do(paying.adjust, game["Iris"], "mana", -2, anyway=True).events[0].overruled == cause


def test_what_is_out_of_reach_says_what_could_be_done(game):
    with pytest.raises(Objection) as refused:
        game.buy("Iris", "Townhouse", 0)
    assert str(refused.value) == (
        "Two or more above the purse’s level of 2, so it is out of reach. "
        "Haggle it down, find a richer buyer, or make it an adventure."
    )


def test_what_changes_no_number_is_previewed_as_its_ledger_line(game):
    assert preview(game, "the party goes to Ives") == "The party came to Ives"


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("iris spends 9 fate points", "Iris has only 3 fate points. Accepting a compel earns one."),
        ("tension -3", "Tension cannot go below 0, and is at 0. Gain some first."),
        ("iris pays karim 7 dice", "7 dice is more than the 3 held. Give a smaller number."),
        ("tess spends 1 mana", "Tess has retired. To bring them back, edit them and set Status to In play."),
    ],
)
def test_a_refusal_at_the_table_says_what_to_do_next(game, line, refusal):
    game.amend(game["Tess"], retired=True)
    assert preview(game, line) == refusal


def test_nobody_present_says_how_to_bring_someone_back(game):
    for name in SIX:
        game.amend(game[name], absent=True)
    assert (
        preview(game, "everyone gains a fate point")
        == "Nobody is present. Mark someone here on the Party tab."
    )


@pytest.mark.parametrize(
    ("on", "line", "off"),
    [
        ("wealth", "iris spends 1 Mana", "Points"),
        ("points", "chest 5", "Reservoirs"),
        ("points", "iris buys a sword", "Wealth"),
    ],
)
def test_a_phrase_of_a_system_that_is_off_says_so(game, on, line, off):
    game.configure(systems=(on,))
    trouble = READER.read(game.campaign, line, None).trouble
    assert trouble == f"This campaign has {off} off. Turn it on in Campaign settings."


def test_a_purchase_that_leaves_everyone_out_says_why_once(game):
    told = preview(game, "everyone buys a townhouse")
    assert told.count("out of reach") == told.count("Haggle it down") == 1
