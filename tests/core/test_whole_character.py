"""A character's sheet, typed or pasted."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.errors import Objection, Refusal
from gm_tool.model.records import Amounts, Aspect, Belonging, Character, Penalty, Reservoir
from gm_tool.play.whole_character import add_whole, boxes_of, name_and_rest, understand
from gm_tool.points.limits import limits_of
from gm_tool.points.potions import carried
from gm_tool.views.handout import Handout
from gm_tool.wealth.stunts import next_level_costs
from tests.game import Game

ODO = Character(name="Odo")
SHEET = {
    "Level": "4",
    "Stunts": "Financial Reserves x2\nBargain Hunter (horses)\nQuick Draw: acts first",
    "Penalties": "Drop, 12 days: bought a ship\nRestriction, 3 days",
    "Aspects": "The King's Man\nUsurious Loan (1 invoke, permits)",
    "Reservoirs": "General Resource 5\nWater 4",
    "Features": "Fireball: 3 Mana\nDeep Well: +2 Mana limit\n2 Mana potions: restores 3 Mana",
    "Points": "Mana 2 of 5\nStamina 3\nMomentum 2",
    "Belongings": "Torch x3\nThieves' tools",
}


def brought(sheet, **settings):
    game = Game(**settings)
    game.do(add_whole, ODO, sheet)
    return game


def told(game):
    players = Handout(game.campaign, game.journal, for_gm=False)
    return [each.row.text for each in players.history(game["Odo"].id)], repr(players.sheets)


def test_a_whole_sheet_is_one_entry_of_a_few_lines():
    game = brought(SHEET)
    odo = game["Odo"]
    assert [entry.summary for entry in game.journal] == ["Odo joined the campaign"]
    assert [(row.text, row.change) for row in game.rows("Odo")] == [
        ("Joined the campaign", ""),
        ("Came with Mana potion ×2, Torch ×3 and Thieves' tools", ""),
        (
            "Came with Resources at level 4, a drop, a restriction, Financial Reserves ×2, Bargain Hunter: "
            "Horses, Quick Draw, Increased Resources ×2, The King's Man and Usurious Loan",
            "",
        ),
        ("Came with 5 dice of General Resource and 4 dice of Water", ""),
        ("Came with Fireball and Deep Well", ""),
    ]
    assert (game.level("Odo"), next_level_costs(game.campaign, odo.id)) == (3, 4)
    assert [(it.until, it.reason) for it in game.campaign.all(Penalty)] == [(12, "bought a ship"), (3, "")]
    loan = game.the(Aspect, "Usurious Loan")
    assert (loan.invokes, loan.permits) == (1, True)
    assert (odo.held, limits_of(game.campaign, odo)) == (Amounts(3, 2, 0, 0, 2), Amounts(3, 5, 0, 0, 3))
    game.undo()
    assert game.campaign == Game().campaign


PASTES = {
    "bullets": lambda lines: [f"• {line}" for line in lines],
    "dashes": lambda lines: [f"  - {line}" for line in lines],
    "Word's bullets": lambda lines: [f"\uf0b7\t{line}" for line in lines],
    "numbers": lambda lines: [f"{at}. {line}" for at, line in enumerate(lines, 1)],
    "bracketed numbers": lambda lines: [f"{at})\t{line}" for at, line in enumerate(lines, 1)],
    "ticks": lambda lines: [f"- [ ] {line}" for line in lines],
    "blank lines": lambda lines: [f"\r\n \r\n{line} \r" for line in lines],
    "curly quotes": lambda lines: [f"“{line}”".replace("'", "’") for line in lines],
    "hard spaces": lambda lines: ["\ufeff" + line.replace(" ", "\u00a0 ") for line in lines],
    "bold": lambda lines: [re.sub("^([^:]+)", r"* **\1**", line) for line in lines],
    "cells": lambda lines: [re.sub(r": | x(?=\d)| (?=\d$)(?<!of )", "\t", line) + "\t" for line in lines],
    "commas": lambda lines: [f"{line}," for line in lines],
    "times": lambda lines: [re.sub(r" x(\d)", r" (×\1)", line) for line in lines],
}


@pytest.mark.parametrize("paste", PASTES)
def test_pasted_text_gives_what_clean_text_does(paste):
    pasted = {title: "\n".join(PASTES[paste](text.splitlines())) for title, text in SHEET.items()}
    assert brought(pasted).campaign == brought(SHEET).campaign


@pytest.mark.parametrize("heading", ["{}:\n", "## {}\n", "**{}**\n", "{}: "])
def test_a_sheet_with_headings_can_be_pasted_into_one_box(heading):
    whole = "\n\n".join(heading.format(title.upper()) + text for title, text in SHEET.items())
    assert brought({"Aspects": whole.replace("BELONGINGS", "Gear")}).campaign == brought(SHEET).campaign


@pytest.mark.parametrize(
    ("box", "line", "meaning"),
    [
        ("Level", "Resources 3", "Resources 3, with 1 stunt in Increased Resources"),
        ("Level", "1", "Resources 1"),
        ("Stunts", "Increased Resources x2", "Increased Resources, to level 4"),
        ("Stunts", "bargain hunter in Ives", "Bargain Hunter: +2 in Ives"),
        ("Stunts", "Reserves of Strength", "Reserves of Strength, a stunt of their own"),
        ("Penalties", "restricted", "A restriction for 30 days, until Month 2, day 1"),
        ("Penalties", "-1 for 2 weeks", "A drop for 14 days, until Month 1, day 15"),
        ("Penalties", "dropped until 1-2-10: a ship", "A drop for 39 days, until Month 2, day 10: a ship"),
        ("Penalties", "dropped until Month 2, day 10", "A drop for 39 days, until Month 2, day 10"),
        ("Penalties", "Drop (5 days left)", "A drop for 5 days, until Month 1, day 6"),
        ("Aspects", "Poor, but proud (mostly)", "Poor, but proud (mostly)"),
        ("Aspects", "On a Roll (boost)", "On a Roll: a boost and 1 free invoke"),
        ("Aspects", "Spy (2 invokes, secret)", "Spy: 2 free invokes (secret)"),
        ("Reservoirs", "3 dice of lock picks, Water: 0", "Lock picks: 3 dice; Water: 0 dice"),
        ("Reservoirs", "Water, 4 dice", "Water: 4 dice"),
        ("Features", "Fireball (3 Mana)", "Fireball: 3 Mana"),
        ("Features", "Fireball – 3 Mana", "Fireball: 3 Mana"),
        ("Points", "Favour: 1/2, Drive 3 / 3", "Favor 1 of 2; Drive 3 of 3"),
        ("Points", "Mana\t2\t4", "Mana 2 of 4"),
        ("Points", "2 Momentum", "Momentum 2 of 3"),
        ("Belongings", "3 torches, rope, 50 ft", "Torches ×3; Rope, 50 ft"),
        ("Belongings", "x3 torch", "Torch ×3"),
        ("Belongings", "3\tTorch\tSmoky", "Torch ×3, described as “Smoky”"),
        ("Belongings", "Torch (3)", "Torch ×3"),
        ("Belongings", "10 foot pole", "10 foot pole"),
        ("Belongings", "1,000 nails", "Nails ×1000"),
        ("Belongings", "Kit (needle, thread)", "Kit (needle, thread)"),
        ("Belongings", "Sword (level 3)", "Sword (level 3)"),
    ],
)
def test_what_a_line_is_taken_for(box, line, meaning):
    assert [(it.meaning, it.problem) for it in understand(Game().campaign, ODO, {box: line})] == [
        (meaning, "")
    ]


@pytest.mark.parametrize(
    ("box", "text", "cause"),
    [
        ("Level", "6", "from 0 to 5"),
        ("Level", "rich", "Give a number"),
        ("Stunts", "Bargain Hunter", "Name the goods"),
        ("Stunts", "Increased Resources x7", "never pass level 5"),
        ("Stunts", "Financial Reserves x999", "1 to 20 times"),
        ("Stunts", "Financial Reserves (secret)", "cannot be secret"),
        ("Penalties", "drop 12 dys", "how long is left"),
        ("Penalties", "drop, 0 days", "ends after today"),
        ("Penalties", "drop until Tuesday", "not a date"),
        ("Reservoirs", "Water", "its dice"),
        ("Reservoirs", "Water -2", "its dice"),
        ("Reservoirs", "Water 2\nwater 3", "line 2, “water 3”: Water is listed twice"),
        ("Features", "Fireball: 3 Mna", "not understood"),
        ("Points", "Mana 5/4", "above its limit"),
        ("Points", "Luck 3\nMana 2, Hope 1", "line 1, “Luck 3”: Give Stamina.* 1 more line cannot"),
        ("Points", "Mana 1/1\nFeatures:\nWell: +2 Mana limit", "features alone"),
        ("Belongings", "99999 nails", "from 1 to 9,999"),
        ("Belongings", "x" * 301, "longer than 300"),
        ("Belongings", "x" * (limits.SHEET_LINE + 1), "longer than 2,000"),
        ("Belongings", "Nail\n" * (limits.SHEET_LINES + 1), "more than 300 lines"),
        ("Belongings", " " * (limits.SHEET_LENGTH + 1), "longer than 100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_line_that_cannot_be_read_is_named_with_its_cause(box, text, cause):
    with pytest.raises(Refusal, match=cause):
        brought({box: text})


@given(st.lists(st.sampled_from([*' \t\n:,;()x×-/.*"3²٣', "0", "Mana", "drop", "until", "secret", "Level"])))
def test_any_text_is_read_or_refused(pieces):
    game = Game()
    for box in boxes_of(game.campaign):
        lines = understand(game.campaign, ODO, {box.title: "".join(pieces)})
        assert all(bool(line.meaning) != bool(line.problem) for line in lines)


def test_a_secret_hides_itself_and_nothing_else_until_it_is_revealed():
    sheet = {
        "Belongings": "Rope\nPoison (secret)",
        "Aspects": "Secret: Spy",
        "Reservoirs": "Bribes 3 [secret]",
        "Features": "Hex: 1 Mana (secret)",
    }
    game = brought(sheet)
    lines, sheets = told(game)
    assert lines == told(brought({"Belongings": "Rope"}))[0]
    assert not re.search("Poison|Spy|Bribes|Hex", sheets)
    game.amend(game.the(Belonging, "Poison"), secret=False)
    assert told(game)[0][1] == "Came with Rope and Poison"


def test_a_system_that_is_off_has_no_box_and_no_line_and_is_ready():
    game = brought({"Belongings": "Rope"}, systems=("points",))
    assert [box.title for box in boxes_of(game.campaign)] == ["Features", "Points", "Belongings"]
    assert game.ledger() == ["Odo joined the campaign", "Odo came with Rope"]
    assert (game.level("Odo"), game.owns(Reservoir, "Odo")) == (2, ["General Resource"])


def test_limits_from_features_start_full_under_the_house_rule():
    assert brought({"Features": "Well: +2 Mana limit"}, stories_start_full=True)["Odo"].mana == 2


def test_empty_boxes_add_a_bare_character_and_a_namesake_needs_allowing():
    game, bare = brought({"Aspects": "\n - \nNone"}), Game()
    bare.join("Odo")
    assert game.ledger() == bare.ledger()
    with pytest.raises(Objection, match="called Odo already"):
        game.do(add_whole, ODO, SHEET)
    with pytest.raises(Refusal, match="no Momentum"):
        game.do(add_whole, replace(ODO, gms_own=True), SHEET)


def test_a_pasted_sheet_fills_in_the_character_too_and_keeps_gm_notes_private():
    pasted = (
        "# Odo\nPlayer: Ana\nGear\nRope.\nWisdom 5\nLamp\nFate points\n1\nRefresh: 2\n"
        "Notes: Tall.\nShy.\nGM notes: A spy"
    )
    name, rest = name_and_rest(Game().campaign, pasted)
    game = brought({"Belongings": rest})
    odo = game[name]
    assert (odo.player, odo.wisdom, odo.fate_points, odo.refresh) == ("Ana", 5, 1, 2)
    assert (odo.notes, odo.gm_notes, game.owns(Belonging, name)) == ("Tall.\nShy.", "A spy", ["Rope", "Lamp"])
    assert name_and_rest(game.campaign, "Name: Odo\nRope") == ("Odo", "Rope")
    assert name_and_rest(game.campaign, "Gear:\nRope") == ("", "Gear:\nRope")


def test_a_word_that_is_taken_for_a_heading_does_not_vanish_unseen():
    lines = understand(Game().campaign, ODO, {"Belongings": "Rope\nStunts:\nNotes"})
    assert [line.meaning for line in lines] == ["Rope", "Nothing: “Notes” was taken for a heading"]


def test_a_potion_among_the_belongings_has_its_effect():
    game = brought({"Belongings": "2 Mana potions: restores 3 Mana\nTeapot: restores 1 faith in mankind"})
    assert [(pile.quantity, potion.restores) for pile, potion in carried(game.campaign, game["Odo"].id)] == [
        (2, Amounts(mana=3))
    ]
