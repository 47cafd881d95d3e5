"""Fields, ticks and overrulings do what the GM meant, and no more."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QScrollArea

from gm_tool.copying import replace
from gm_tool.model.records import Aspect, Belonging, Character, Feature, Penalty, Purse, Reservoir
from gm_tool.play import rulings
from gm_tool.reservoirs.dice import Throw
from gm_tool.reservoirs.using import named
from gm_tool.storage.reading import load
from gm_tool.views.players_copy import PlayersCopy


def held(gm, who, name="Water"):
    return named(gm.campaign, gm[who].id, name).dice


def piles(gm, who):
    return {each.name: each.quantity for each in gm.campaign.owned(Belonging, gm[who].id)}


def restrict(gm, who):
    purse = gm.campaign.personal_purse(gm[who].id)
    gm.session.act(rulings.add, Penalty(purse=purse.id, kind="restriction", until=gm.campaign.today + 9))
    gm.settle()


def test_secret_lasts_until_the_purchase_ends_and_no_longer(gm):
    gm.tab("Cost Chart")
    gm.fill({"Secret": True, "Buyer": "Karim", "Search costs": "poison"}, "Other…")
    gm.fill({"Level": 0}, "Continue")
    gm.fill({"Quantity": 2, "Buyer": "Jasmine"}, "Buy in secret")
    poison = gm.the(Belonging, "Poison")
    assert (poison.secret, poison.quantity, poison.owner) == (True, 2, gm["Jasmine"].id)
    assert PlayersCopy(gm.campaign).campaign.find(poison.id) is None
    gm.quick("iris buy spear")
    assert not gm.campaign.owned(Belonging, gm["Iris"].id)[-1].secret


def test_a_secret_tick_that_was_left_on_is_shown_before_the_quick_bar_buys(gm):
    before = gm.campaign
    gm.tab("Cost Chart")
    gm.fill({"Secret": True})
    gm.quick("iris buy spear")
    assert (gm.campaign is before, gm.window.focusWidget().accessibleName()) == (True, "Buy in secret")


def test_every_option_of_a_purchase_reaches_the_records(gm):
    gm.tab("Cost Chart")
    gm.quick("iris buy poleaxe")
    gm.click("Undo")
    gm.fill({"In bulk": True, "Aspect": "Keen", "Quantity": 4})
    gm.fill({"Bargain Hunter": True, "Difficulty of this purchase": 0})
    gm.type_dice("0")
    gm.click("Buy")
    assert (piles(gm, "Iris")["Poleaxe"], gm.the(Aspect, "Keen").invokes) == (4, 1)
    gm.pick_row("Costs", "Spear")
    entries = len(gm.session.document.journal)
    gm.fill({"Used up at once": True}, "Buy")
    assert ("Spear" in piles(gm, "Iris"), len(gm.session.document.journal)) == (False, entries + 1)


def test_a_shared_purse_lends_its_free_invokes_to_a_personal_roll(gm):
    gm.session.act(rulings.amend, replace(gm.the(Purse, "Tomb Hoard"), invokes=1))
    gm.quick("iris buy sword")
    gm.type_dice("0")
    gm.click("+2 from Tomb Hoard, free", "Buy")
    assert (gm.the(Purse, "Tomb Hoard").invokes, piles(gm, "Iris")["Sword"]) == (0, 1)


@pytest.mark.parametrize("ending", ["Buy", "Walk away"])
def test_a_restriction_added_while_dice_are_showing_is_asked_about(gm, ending):
    gm.quick("iris buy sword")
    gm.type_dice("+2")
    restrict(gm, "Iris")
    before = gm.campaign
    assert "Allowed anyway" not in gm.text()
    gm.click(ending, "Cancel")
    assert (gm.campaign is before, bool(gm.session.rolling)) == (True, True)
    gm.click(ending, "Allow anyway")
    assert (gm.session.rolling, "Sword" in piles(gm, "Iris")) == ([], ending == "Buy")


def test_dice_outlive_a_purchase_that_is_refused(gm):
    gm.quick("iris buy sword")
    gm.type_dice("+2")
    restrict(gm, "Iris")
    gm.click("Buy")
    restrict(gm, "Karim")
    gm.click("Allow anyway")
    assert "has changed since" in gm.text()
    gm.click("OK", "Buy", "Allow anyway")
    assert piles(gm, "Iris")["Sword"] == 1


def test_allow_anyway_adds_a_namesake(gm):
    gm.menu("Add a character")
    gm.fill({"Name": "Iris"}, "Add")
    gm.click("Allow anyway")
    assert [each.name for each in gm.campaign.all(Character)].count("Iris") == 2


def test_allow_anyway_accepts_only_the_objection_that_was_shown(gm):
    before = gm.campaign
    gm.tab("Reservoirs")
    gm.click("Spend…")
    gm.fill({"Risk": 20}, "Roll")
    gm.fill({"Risk": 30}, "Allow anyway")
    gm.press("Return")
    assert (gm.campaign is before, "Risk 30" in gm.front.problem.text()) == (True, True)
    gm.click("Allow anyway")
    assert gm.campaign is not before


def test_in_a_group_roll_only_those_who_ask_are_rolled_for(gm):
    gm.menu("Campaign settings")
    gm.fill({"We roll real dice": True}, "Save")
    before = held(gm, "Iris"), held(gm, "Karim")
    gm.quick("all water")
    gm.fill({"Iris: dice": "5", "Karim: dice": "1"}, "Apply")
    assert gm.front.focusWidget().accessibleName() == "Jasmine: dice"
    gm.click("Roll the rest", "Apply")
    iris, karim, jasmine = gm.session.thrown[1]
    assert (iris, karim, len(jasmine.faces)) == (Throw(1, faces=(5,)), Throw(0, faces=(1,)), 1)
    assert (held(gm, "Iris"), held(gm, "Karim")) == (before[0], before[1] - 1)


def test_typed_dice_outlive_a_change_of_terms_and_impossible_ones_are_refused(gm):
    gm.menu("Create a reservoir")
    gm.fill({"Name": "Oil"}, "Type real dice")
    gm.fill({"Iris: dice": "2", "Roll for Karim": True, "Jasmine": False}, "Apply")
    assert "Iris has 3 dice, and “2” is 1 face" in gm.text()
    gm.fill({"Iris: dice": "2 kept"}, "Apply")
    assert held(gm, "Iris", "Oil") == 2


def test_a_payment_follows_the_board_and_keeps_to_its_kind(gm):
    before = held(gm, "Iris"), held(gm, "Karim"), held(gm, "Karim", "General Resource")
    gm.tab("Reservoirs").board.go_to(1, 2)
    gm.click("Payment…")
    assert gm.find("To").currentText() == "Karim’s Water"
    gm.fill({"From": "Iris’s Water"})
    assert gm.find("To").findText("Karim’s General Resource") == -1
    gm.click("Pay")
    after = held(gm, "Iris"), held(gm, "Karim"), held(gm, "Karim", "General Resource")
    assert after == (before[0] - 1, before[1] + 1, before[2])


def test_a_payment_away_from_the_board_matches_the_payers_kind_or_asks(gm):
    gm.tab("Reservoirs").board.go_to(1, 1)
    gm.tab("Party")
    gm.menu("Payment")
    assert gm.find("To").currentText() == "Iris’s General Resource"
    gm.fill({"From": "Karim’s Water"})
    assert gm.find("To").currentText() == "Iris’s Water"
    gm.fill({"From": "Karim’s Lock picks"}, "Pay")
    assert ("Choose who is paid" in gm.text(), gm.the(Reservoir, "Lock picks").dice) == (True, 3)


@pytest.mark.parametrize(
    ("fields", "refill"),
    [
        ({"Restores: Mana": 2}, "never"),
        ({"Costs: Mana": 2}, "short"),
        ({"Refilled by": "Any rest", "Restores: Mana": 2}, "short"),
    ],
)
def test_a_potion_is_not_refilled_unless_the_gm_says_so(gm, fields, refill):
    gm.tab("Points")
    gm.click_in_fight("Iris")
    gm.press("Return")
    gm.choose("Add a feature for Iris")
    gm.fill({"Name": "Draught", **fields, "Uses": 1}, "Save")
    assert gm.the(Feature, "Draught").refill == refill


def test_counted_items_join_one_pile_wherever_they_are_typed(gm):
    gm.tab("Ledgers")
    gm.click("Add belonging")
    gm.fill({"Name": "2 x torch"}, "Save")
    for form, field in (("Treasure chest", "Items"), ("Notable enemy", "Items"), ("Find an item", "Item")):
        gm.menu(form)
        gm.fill({field: "3 torches"}, "Roll")
    assert {name: count for name, count in piles(gm, "Iris").items() if "orch" in name} == {"Torch": 11}


@pytest.mark.parametrize(
    ("typed", "saved"),
    [("Session 3.5", "Session 3.5.json"), ("Ives St.", "Ives St.json"), ("a.b.JSON", "a.b.JSON")],
)
def test_a_file_name_with_a_dot_gets_its_ending(gm, tmp_path, typed, saved):
    gm.menu("Save a copy")
    gm.pick_file(tmp_path / typed)
    assert load(tmp_path / saved).campaign == gm.campaign


def test_overwriting_is_confirmed_for_the_name_with_its_ending(gm, tmp_path):
    target = tmp_path / "St. Ives.pdf"
    target.write_bytes(b"mine")
    gm.menu("Export PDF")
    gm.pick_file(tmp_path / "St. Ives")
    gm.press("Return")
    assert target.read_bytes() == b"mine"
    gm.click("Export PDF…")
    gm.pick_file(tmp_path / "St. Ives")
    gm.click("Replace it")
    assert target.read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("what", ["Party sheet", "Character ledgers"])
def test_the_gms_pdf_has_its_own_name_and_title(gm, what):
    gm.menu("Print preview and print")
    gm.fill({"Print": what})
    players = gm.front.preview.printout.title
    gm.fill({"Include secrets": True})
    assert gm.front.preview.printout.title == f"GM’s copy – {players}"
    gm.click("Export PDF…")
    assert gm.front.selectedFiles()[0].endswith(f"GM’s copy – {players}.pdf")


def in_full_view(widget):
    return widget.visibleRegion().boundingRect() == QRect(QPoint(), widget.size())


@pytest.mark.parametrize("size", [100, 150])
def test_the_purchase_panel_is_wide_enough_for_roll_anyway(gm, size):
    gm.menu(f"Text size: {size}%")
    gm.quick("karim buy horse with his own money")
    area = gm.window.tabs.page("cost_chart").panel.findChild(QScrollArea)
    assert gm.find("Roll anyway…")
    assert area.widget().width() <= area.viewport().width()
    difficulty = gm.find("Difficulty of this purchase")
    assert difficulty.fontMetrics().horizontalAdvance(difficulty.text()) <= difficulty.lineEdit().width()


@pytest.mark.parametrize("size", [100, 150])
def test_settling_an_advantage_stays_in_view_among_many_aspects(gm, size):
    gm.menu(f"Text size: {size}%")
    for number in range(8):
        gm.session.act(rulings.add, Aspect(name=f"Aspect {number}", owner=gm["Iris"].id, invokes=1))
    gm.menu("Create an advantage")
    gm.fill({"New aspect": "Old Friend"}, "Roll")
    gm.settle()
    assert in_full_view(gm.find("Settle the roll"))
    assert in_full_view(gm.find("Dice: "))
    assert gm.front.geometry().bottom() <= gm.front.screen().availableGeometry().bottom()


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("new session", "New game session"),
        ("start a new game session", "New game session"),
        ("new story", "New story"),
    ],
)
def test_a_menu_command_is_known_by_its_everyday_name(gm, line, title):
    gm.quick(line)
    assert gm.front.windowTitle() == title
