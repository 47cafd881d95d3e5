"""1366 by 768 at 150%, less Windows' task bar and a title bar."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QListWidget

from resources_ui.commands.table import on_toolbar
from resources_ui.preferences import Preferences
from resources_ui.shell.window import MainWindow
from resources_ui.widgets.messages import inform
from tests.ui.test_everywhere import everywhere

SCREEN, WINDOW = QSize(911, 464), QSize(911, 433)


def fits(size, room=WINDOW):
    return size.boundedTo(room) == size


def laid_out(gm):
    for _ in range(8):  # a layout's request goes up one parent at each turn
        gm.settle()


def scrolls(gm):
    laid_out(gm)
    area = gm.window.centralWidget()
    return bool(area.horizontalScrollBar().maximum() or area.verticalScrollBar().maximum())


@pytest.fixture
def small(start, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda screen: SCREEN)
    gm = start(demo=True)
    gm.window.showNormal()
    gm.window.resize(WINDOW)
    gm.settle()
    return gm


@pytest.mark.parametrize(
    ("screen", "filled"), [(SCREEN, True), (QSize(1280, 672), True), (QSize(1920, 1032), False)]
)
def test_the_first_window_fills_a_small_screen_and_leaves_room_for_its_frame(gm, monkeypatch, screen, filled):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: screen)
    window = MainWindow(Preferences())
    assert window.isMaximized() == filled
    assert fits(window.size(), screen - QSize(16, 40))
    window.deleteLater()


def test_a_window_that_was_left_on_a_larger_screen_comes_back_within_this_one(gm):
    room = gm.window.screen().availableGeometry()
    gm.window.showNormal()
    gm.window.setGeometry(300, 300, room.width() + 500, room.height() + 500)
    window = MainWindow(Preferences(geometry=bytes(gm.window.saveGeometry().data())))
    assert room.contains(window.geometry())
    window.deleteLater()


def test_every_tab_and_dialog_fits_with_no_scrolling_of_the_window(small):
    for place in everywhere(small):
        assert not scrolls(small), (place, small.window.contents.minimumSizeHint())
        assert fits(small.front.size()), place.windowTitle() or place


def test_with_the_largest_text_the_window_scrolls_rather_than_leave_the_screen(small):
    small.menu("Text size: 150%")
    scrolled = []
    for name in small.tabs:
        small.window.tabs.setCurrentIndex(small.tabs.index(name))
        scrolled.append(scrolls(small))
        assert small.window.size() == WINDOW
    assert any(scrolled)


def test_a_ledger_shows_its_history_and_its_sheet_in_turn(small):
    tab = small.tab("Ledgers")
    assert (tab.history.isVisible(), tab.cards.isVisible()) == (True, False)
    assert tab.history.table.viewport().height() >= 4 * tab.history.table.rowHeight(0)
    small.click("Sheet")
    assert (tab.history.isVisible(), tab.cards.isVisible()) == (False, True)
    small.pick_row("Characters", "Karim")
    assert tab.cards.isVisible()
    small.menu("Find")
    assert tab.history.search.hasFocus()
    small.window.resize(1366, 740)
    small.settle()
    assert (tab.history.isVisible(), tab.cards.isVisible()) == (True, True)


def test_tools_without_room_are_in_a_menu(small):
    small.menu("Text size: 130%")
    laid_out(small)
    small.tab("Reservoirs")
    laid_out(small)
    last = list(on_toolbar("reservoirs"))[-1]
    menu = small.find("Further commands").menu()
    menu.popup(small.window.pos())
    small.choose(last.name)
    assert small.front is not small.window
    small.dismiss()
    small.window.resize(2000, 900)
    laid_out(small)
    assert "Further commands" not in small.text()


def test_menus_and_lists_follow_the_text_size(gm):
    """Windows and macOS have fonts of their own for these."""
    gm.menu("Text size: 150%")
    gm.menu("Short rest")
    sizes = {each.font().pointSizeF() for each in (gm.window.menuBar(), gm.front.findChild(QListWidget))}
    assert sizes == {QApplication.font().pointSizeF()}
    gm.dismiss()


def test_a_long_message_grows_wider_rather_than_off_the_screen(small):
    inform(small.window, "A long complaint about a file. " * 60)
    small.settle()
    assert fits(QApplication.activeModalWidget().size())
    small.dismiss()
