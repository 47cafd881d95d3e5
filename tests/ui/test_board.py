"""The board of the Reservoirs tab."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_tool.copying import replace
from gm_tool.model.records import Reservoir
from gm_tool.play import rulings
from gm_tool.reservoirs.rows import use_daily
from tests.ui.driver import LEFT


def test_f2_sets_the_dice_of_a_cell_as_one_ruling(gm):
    board, entries = gm.tab("Reservoirs").board, len(gm.session.document.journal)
    board.go_to(1, 2)
    board.setFocus()
    water = board.shelves.at(board.currentIndex())
    gm.press("F2")
    assert QApplication.focusWidget().value() == water.dice
    gm.press("9")
    gm.press("Return")
    assert gm.campaign.find(water.id) == replace(water, dice=9)
    assert len(gm.session.document.journal) == entries + 1


def test_only_a_cell_that_holds_a_reservoir_can_be_edited(gm):
    board = gm.tab("Reservoirs").board
    board.go_to(1, 0)
    board.setFocus()
    gm.press("F2")
    assert QApplication.focusWidget() is board


def test_a_click_uses_a_portion_only_on_the_button(gm):
    board, entries = gm.tab("Reservoirs").board, len(gm.session.document.journal)
    cell = board.shelves.index(1, 1)
    QTest.mouseClick(board.viewport(), LEFT, pos=board.visualRect(cell).topLeft())
    assert len(gm.session.document.journal) == entries
    QTest.mouseClick(board.viewport(), LEFT, pos=board.button_box(cell).center())
    assert len(gm.session.document.journal) == entries + 1


def test_the_gms_own_character_is_never_offered_the_partys_reservoir(gm):
    gm.session.act(use_daily, "Camel fodder", None)
    board = gm.tab("Reservoirs").board
    gm.session.select(next(each.id for each in gm.campaign.active if each.gms_own))
    column = board.shelves.owners.index(None) + 1
    board.go_to(next(at for at, shelf in enumerate(board.shelves.things) if shelf.held[column]), column)
    assert "Iris is using it" in gm.text()
    dict(board.offers())["Use portions…"]()
    gm.settle()
    who = gm.find("Who uses it")
    assert [who.itemText(at) for at in range(who.count())] == [each.name for each in gm.campaign.party]
    gm.dismiss()

    for character in gm.campaign.party:
        gm.session.act(rulings.amend, replace(character, retired=True))
    gm.tab("Reservoirs").panel.show_reservoir(gm.the(Reservoir, "Camel fodder"))
    gm.click("Use a portion")
    assert "Add a player’s character first" in gm.text()
