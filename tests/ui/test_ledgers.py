"""The Ledgers tab: a line's working, the past, and what the GM writes."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gm_tool.demo import demo
from gm_tool.model.records import Belonging, Character
from gm_tool.play import rulings, scene
from gm_tool.storage.campaign_file import create
from gm_tool.wealth.rolls import adjust_fate_points
from resources_ui.widgets.card_row import CardRowView
from resources_ui.widgets.layouts import Panel
from tests.game import the


def sheet(gm, tab):
    return [each.accessibleName() for each in gm.visible(CardRowView, tab.cards)]


def test_a_picked_purchase_shows_its_working_and_place(gm):
    gm.quick("iris buys a sword")
    gm.type_dice("+1")
    gm.click("Buy anyway")
    place = gm.campaign.scene.place
    gm.tab("Ledgers")
    gm.pick_row("History", "Bought Sword")
    working = gm.find("The picked line").toPlainText()
    assert "dice +1" in working
    assert " against " in working
    assert place in working


@pytest.mark.parametrize("way_back", [lambda gm: gm.press("Escape"), lambda gm: gm.click("Back to today")])
def test_a_picked_line_shows_the_character_as_they_stood(gm, way_back):
    tab = gm.tab("Ledgers")
    gm.session.act(scene.write, "Before the find")
    gm.session.act(rulings.add, Belonging(name="Lantern", owner=gm["Iris"].id))
    present = sheet(gm, tab)
    assert "Lantern" in present

    gm.pick_row("History", "Before the find")
    assert "Lantern" not in sheet(gm, tab)
    assert "as they stood" in gm.text()
    assert not any(each.row.offers or each.row.acts for each in gm.visible(CardRowView, tab.cards))
    assert {each.property("tone") for each in gm.visible(Panel, tab.cards)} == {"past"}

    way_back(gm)
    assert sheet(gm, tab) == present
    assert "as they stood" not in gm.text()
    assert gm.find("The picked line").toPlainText() == ""


def test_any_action_returns_to_the_present(gm):
    gm.tab("Ledgers")
    gm.pick_row("History", "Bought")
    gm.menu("Next day")
    assert "as they stood" not in gm.text()


@pytest.mark.parametrize("size", ["100%", "150%"])
def test_nothing_moves_when_a_line_is_picked(gm, size):
    gm.menu(f"Text size: {size}")
    tab = gm.tab("Ledgers")

    def places():
        gm.settle()
        widgets = [tab.history.table, *gm.visible(Panel, tab.cards)]
        return [(each.mapTo(tab, each.rect().topLeft()), each.size()) for each in widgets]

    before = places()
    gm.pick_row("History", "Bought")
    assert places() == before


@pytest.fixture
def long(start, tmp_path):
    document = demo()
    for number in range(3000):
        iris = the(document.campaign, Character, "Iris")
        document.commit(adjust_fate_points(document.campaign, iris, -1 if number % 2 else 1))
    create(tmp_path / "long.json", document)
    return start(tmp_path / "long.json")


def test_a_long_campaign_prints_its_last_game_session_unless_asked(long):
    long.menu("Print preview and print")
    long.fill({"Print": "Character ledgers"})
    assert long.find("History").currentText() == "The last game session"


def test_older_lines_arrive_in_idle_time_and_leave_the_picked_one_alone(long, qtbot):
    gm = long
    gm.session.go_to("ledgers")
    tab = gm.window.tabs.page()
    table = tab.history.table
    assert 0 < table.rows.rowCount() < 3000
    table.selectRow(3)
    picked = tab.history.mark

    qtbot.waitUntil(lambda: table.rows.rowCount() > 3000)
    assert tab.history.mark is picked
    table.selectRow(table.rows.rowCount() - 1)
    assert "Fine horse" not in " ".join(sheet(gm, tab))
    assert "as they stood" in gm.text()


def test_a_key_and_a_button_write_in_the_journal(gm):
    gm.press("J", Qt.KeyboardModifier.ControlModifier)
    gm.fill({"What happened": "A sandstorm"})
    gm.press("Return")
    gm.tab("Ledgers")
    gm.click("Write…")
    gm.fill({"What happened": "A dream", "Only for": ["Karim"]}, "Write")
    assert gm.rows("History")[0][1] == "A sandstorm"
    gm.session.select(gm["Karim"].id)
    assert [cells[1] for cells in gm.rows("History")[:2]] == ["A dream", "A sandstorm"]


def test_a_game_session_goes_by_its_own_number_everywhere(gm):
    gm.click("Game session")
    gm.fill({"Number": 40, "Title": "Salt"}, "Save")
    assert "Game session 40: Salt" in gm.text()
    gm.menu("New game session")
    assert gm.find("Number").value() == 41
    gm.click("Begin")
    gm.menu("Copy a recap")
    gm.fill({"Game session": "Game session 40"}, "Copy")
    assert "game session 40: Salt" in QApplication.clipboard().text()
    assert "game session 40" in gm.status


def test_a_line_leads_to_its_own_game_session(gm):
    table = gm.tab("Ledgers").history.table
    table.selectRow(table.rows.rowCount() - 1)
    dict(table.offers())["Edit its game session…"]()
    gm.settle()
    gm.fill({"Title": "The start"}, "Save")
    assert gm.campaign.game_session(1).title == "The start"


def test_lists_of_characters_say_who_died(gm):
    gm.menu("Edit the selected character")
    gm.fill({"Status": "Dead"}, "Save")
    assert gm.status == "Iris died"
    gm.tab("Ledgers")
    gm.click("Cancel")  # her belongings stay with her
    gm.pick_row("Characters", "Iris · Dead")
    assert gm.find("Selected character").currentText() == "Iris (dead)"
    gm.menu("Print preview and print")
    assert gm.find("Characters").item(0).text() == "Iris (dead)"
    gm.dismiss()
    gm.menu("Edit the selected character")
    gm.fill({"Status": "In play"}, "Save")
    assert gm["Iris"] in gm.campaign.party
