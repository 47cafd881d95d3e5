import sys
from collections import Counter
from random import Random

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from gm_tool.model.records import Cost
from resources_ui.dialogs import price_list
from tests.core.test_finding_tables import SMALL
from tests.ui.driver import MIXES
from tests.ui.monkey import Monkey

PAGE = (
    "<h2>Boats</h2><table><tr><th>Tuote<th>Paino<th>Väärtus<tr><td>Punt<td>9<td>140</table>"
    "<h2>Nets</h2><table><tr><th>Tuote<th>Paino<th>Väärtus<tr><td>Seine<td>2<td>30</table>"
)


def test_a_pasted_page_is_mended_by_a_role_and_a_tick(gm):
    data = QMimeData()
    data.setHtml(PAGE)
    data.setText("Boats Nets")
    QGuiApplication.clipboard().setMimeData(data)
    price_list.paste_price_list(gm.session)
    QGuiApplication.clipboard().clear()
    gm.settle()
    assert "Which column of tables 1 and 2 is the price?" in gm.text()
    gm.fill({"Role of column 3": "Price"})
    assert [row[2:4] for row in gm.rows("Preview") if "Add" in row[1]] == [["Punt", "3"], ["Seine", "2"]]
    QTest.keyClick(gm.front.found.list, Qt.Key.Key_Down)
    QTest.keyClick(gm.front.found.list, Qt.Key.Key_Space)
    gm.fill({"Plain numbers are": "sp"}, "Import")
    added = [(it.name, it.level, it.category, it.price) for it in gm.campaign.all(Cost) if it.price]
    assert added == [("Punt", 2, "Boats", "140 sp")]


def test_the_last_column_of_a_wide_table_can_be_made_the_price(gm):
    stats = range(2, 30)
    price_list.import_price_list(
        gm.session, f"Name,{','.join(f'Stat {it}' for it in stats)},Väärtus\nPunt,{'1,' * len(stats)}140"
    )
    gm.settle()
    gm.fill({"Role of column 30": "Price"}, "Import")
    assert gm.the(Cost, "Punt").level == 3


def test_one_list_s_coins_are_asked_once_and_not_carried_to_the_next(gm):
    text = "Nombre,Precio\n<b>Farol,4 pp\nMula,9 po"
    price_list.import_price_list(gm.session, text)
    gm.settle()
    assert (gm.front.coins.value, gm.front.ok.isEnabled()) == ("po=?, pp=?", False)
    gm.front.coins.setText("po=1, pp=0.1")
    gm.front.coins.editingFinished.emit()
    gm.click("Import")
    assert gm.the(Cost, "<b>Farol").level == 0
    gm.tab("Cost Chart")
    assert any("4 pp" in row[0] for row in gm.rows("Costs"))
    price_list.import_price_list(gm.session, text)
    gm.settle()
    assert "coins worth: po and pp?" in gm.text()


def test_the_enter_that_ends_an_answer_shows_the_preview_and_the_next_imports(gm):
    price_list.import_price_list(gm.session, "Nombre,Precio\nFarol,4 pp\nSword,900 po")
    gm.settle()
    before = gm.campaign
    for worth in ("1", ".1"):
        QTest.keyClicks(gm.front.coins, worth)
        gm.press("Return")
    assert (gm.campaign, gm.rows("Preview")[0][1:4]) == (before, ["Change", "Sword", "3"])
    gm.press("Return")
    assert gm.the(Cost, "Farol").level == 0


def test_coins_that_a_chosen_column_brings_join_the_question(gm):
    text = "|Objet|Prix|\n|-|-|\n|Mât|3 po|\n|Vis|1 pc|\n\n|Lit|Prix bas|Prix haut|\n|-|-|-|\n|Nid|4 pa|2 po|"
    price_list.import_price_list(gm.session, text)
    gm.settle()
    gm.front.coins.setText("pc=0.01, po=1")
    gm.fill({"Role of column 2": "Price"})
    assert gm.front.coins.value == "pa=?, pc=0.01, po=1"


def test_the_coin_of_an_unticked_table_leaves_the_question(gm):
    text = "|Objet|Prix|\n|-|-|\n|Mât|3 po|\n|Vis|1 pc|\n\n|Don|Prix|\n|-|-|\n|Ruse|4 xp|"
    price_list.import_price_list(gm.session, text)
    gm.settle()
    gm.front.found.list.item(1).setCheckState(Qt.CheckState.Unchecked)
    assert gm.front.coins.value == "pc=?, po=?"


def test_an_unusable_row_is_shown_with_the_first_question(gm):
    price_list.import_price_list(gm.session, "Nombre,Precio\nFarol,4 pp\nMula,9 po\nCapa,2/6")
    gm.settle()
    assert all(words in gm.text() for words in ("coins worth: po and pp?", "Mend the unusable rows"))
    assert [row[2] for row in gm.rows("Preview")] == ["Capa"]
    gm.front.coins.setText("po=1, pp=0.1")
    gm.fill({"Skip unusable rows": True}, "Import")
    assert gm.the(Cost, "Farol").level == 0


def added(gm):
    return [(row[2], row[3], row[5]) for row in gm.rows("Preview") if "Add" in row[1]]


def test_a_row_taken_for_the_header_is_given_back_with_one_choice(gm):
    price_list.import_price_list(gm.session, "Oar,varies\nPunt,140 gp\nSeine,30 gp")
    gm.settle()
    assert "the header" in gm.rows("Preview")[0][6]
    gm.fill({"Header": "No header"})
    assert gm.rows("Preview")[0][2::4] == ["Oar", "it has “varies” for a price"]
    gm.fill({"Header": "Header in row 2: Punt"})
    assert added(gm) == [("Seine", "2", "")]


def test_lists_side_by_side_are_parted_and_joined_and_choices_below_stay_with_their_table(gm):
    boats = "|Boat|Price|Net|Dues|\n|-|-|-|-|\n|Punt|140 gp|Seine|30 gp|"
    below = "\n\n|Feat|Price|\n|-|-|\n|Luck|40 gp|\n# Food\n|Item|Price|Dear|\n|-|-|-|\n|Eel|1 gp|20 gp|"
    price_list.import_price_list(gm.session, boats + below)
    gm.settle()
    tables = gm.front.found.list
    tables.item(1).setCheckState(Qt.CheckState.Unchecked)
    tables.setCurrentRow(2)
    gm.fill({"Role of column 3": "Price", "Category of the table": "No category"})
    tables.setCurrentRow(0)
    gm.fill({"Lists side by side": "Lists start at columns 1 and 3"})
    gm.fill({"Role of column 2": "Price"})
    assert added(gm) == [("Punt", "3", "Boat"), ("Seine", "2", "Net"), ("Eel", "2", "")]
    gm.fill({"Lists side by side": "One list"})
    assert added(gm) == [("Punt", "3", "Boat"), ("Eel", "2", "")]


def test_a_role_outlasts_another_table_s_mending_and_one_passed_on_the_way_leaves_no_mark(gm):
    table = "|Ware|Price|Members|Left|\n|-|-|-|-|\n|{}|140 gp|9 gp|2|\n\n"
    price_list.import_price_list(gm.session, table.format("Punt") + table.format("Raft"))
    gm.settle()
    gm.fill({"Role of column 3": "Name"})
    gm.fill({"Role of column 3": "Price"})
    gm.fill({"Lists side by side": "Lists start at columns 1 and 3"})
    assert ("Raft", "1", "") in added(gm)
    gm.fill({"Lists side by side": "One list"})
    assert added(gm) == [("Punt", "1", ""), ("Raft", "1", "")]


def test_another_table_stays_in_view_while_a_question_is_open(gm):
    text = "# Food\n|Item|Price|\n|-|-|\n|Eel|1 gp|\n\n|Bed|Low price|High price|\n|-|-|-|\n|Cot|1 gp|2 gp|"
    price_list.import_price_list(gm.session, text)
    gm.settle()
    tables = gm.front.found.list
    assert tables.currentRow() == 1
    tables.setCurrentRow(0)
    gm.fill({"Category of the table": "No category"})
    assert tables.currentRow() == 0


def test_a_table_s_goods_go_under_any_heading_above_it_or_none(gm):
    table = "|Item|Price|\n|-|-|\n|Punt|140 gp|\n|Out of print||\n|Raft|2 gp|"
    price_list.import_price_list(gm.session, f"# Boats\n\nSee below\n\n{table}")
    gm.settle()
    assert [category for _, _, category in added(gm)] == ["See below", "Out of print"]
    assert [row[2] for row in gm.rows("Preview")] == ["Punt", "Out of print", "Raft"]
    gm.fill({"Category of the table": "No category"})
    assert gm.rows("Preview")[0][2::4] == ["Out of print", "a remark"]
    assert [category for _, _, category in added(gm)] == ["", ""]
    gm.fill({"Category of the table": "All in Boats"}, "Import")
    assert [gm.the(Cost, name).category for name in ("Punt", "Raft")] == ["Boats", "Boats"]


@pytest.mark.parametrize(
    "name", ["01-pipes-inside-semicolon-cells.csv", "03-roll-table-as-prices.md", "04-side-by-side.md"]
)
def test_the_monkey_gets_through_the_preview(qapp, tmp_path, monkeypatch, name):
    monkey = Monkey(tmp_path / "monkey", Random(name), MIXES[0], Counter())
    monkeypatch.setattr(sys, "excepthook", monkey.note_error)
    before = len(list(monkey.gm.campaign.all(Cost)))
    for _ in range(120):
        if monkey.gm.front is monkey.gm.window:
            price_list.import_price_list(monkey.gm.session, SMALL / name)
            monkey.gm.settle()
        monkey.trail.append("")
        monkey.next_action()()
        monkey.gm.settle()
        monkey.check()
    assert len(list(monkey.gm.campaign.all(Cost))) <= before + 6
    monkey.leave()
