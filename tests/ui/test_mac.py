"""What macOS does differently, as far as it can be played elsewhere."""

import ast
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFileOpenEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QTableView, QWidget

import gm_tool
import resources_ui
from gm_tool.demo import demo
from gm_tool.storage.campaign_file import create
from resources_ui import keys
from resources_ui.dialogs.help import Manual
from resources_ui.shell.startup import FileOpener
from tests.ui.test_everywhere import everywhere

COMMAND, CONTROL = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.MetaModifier
TAKEN_BY_MACOS = (
    "Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Space Ctrl+Tab Ctrl+` Ctrl+Shift+Q Ctrl+? Ctrl+Alt+D Meta+Space"
)


@pytest.fixture
def mac(start, monkeypatch):
    monkeypatch.setattr(keys, "MAC", True)
    # Qt writes the symbols only on a real Mac.
    monkeypatch.setattr(keys, "_spelt", lambda it: it.toString().replace("Ctrl+", "⌘").replace("Shift+", "⇧"))
    return start(demo=True)


def test_no_hint_names_a_key_of_the_pc(mac):
    assert "⌘K" in mac.window.quick_bar.placeholderText()
    for _ in everywhere(mac):
        hints = [each.toolTip() for each in mac.visible(QWidget)]
        hints += [each.placeholderText() for each in mac.visible(QLineEdit)]
        assert keys.IN_PROSE.findall(" ".join([mac.text(), *hints])) == []


def test_nor_does_the_manual(mac):
    manual = Manual(mac.session)
    assert "Press ⌘K" in manual.page.toPlainText()
    for at in range(manual.contents.count()):
        manual.contents.setCurrentRow(at)
        assert keys.IN_PROSE.findall(manual.page.toPlainText()) == []
    manual.close()


def test_every_sentence_in_the_source_that_names_a_key_goes_through_one_place():
    bare = []
    for path in (it for top in (gm_tool, resources_ui) for it in Path(top.__file__).parent.rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        calls = (it for it in nodes if isinstance(it, ast.Call) and ast.unparse(it.func) == "keys.named")
        exempt = {part for call in calls for part in ast.walk(call)}
        exempt |= {it.value for it in nodes if isinstance(it, ast.Expr)}  # docstrings
        texts = (it.value for it in nodes if isinstance(it, ast.Constant) and it not in exempt)
        bare += [it for it in texts if isinstance(it, str) and " " in it and keys.IN_PROSE.search(it)]
    assert bare == []


def test_each_command_has_a_key_that_a_mac_has_and_leaves_to_it(mac):
    bound = [item.shortcuts() for item in mac.window.menus.items.values() if item.shortcuts()]
    assert [each[0].toString() for each in bound if not each[0].toString().startswith("Ctrl+")] == []
    every = Counter(key.toString() for each in bound for key in each)
    assert max(every.values()) == 1
    assert not {QKeySequence(each).toString() for each in TAKEN_BY_MACOS.split()} & set(every)
    mac.press("9", COMMAND)
    assert mac.session.blanked
    mac.press("F9")
    assert not mac.session.blanked


@pytest.mark.parametrize(("tab", "table"), [("Cost Chart", "Costs"), ("Reservoirs", "Reservoirs")])
@pytest.mark.parametrize("key", [("Return", COMMAND), ("F2",)], ids=["command", "fn"])
def test_a_key_edits_a_cell(mac, tab, table, key):
    mac.tab(tab)
    view, before = mac.find(table, QTableView), mac.campaign
    view.setFocus()
    view.go_to(1, 1)
    mac.press(*key)
    assert view.state() == QTableView.State.EditingState
    mac.press("Escape")
    assert mac.campaign is before


def test_the_menu_of_a_row_needs_no_menu_key(mac):
    mac.tab("Ledgers")
    mac.pick_row("History", "Second Wind")
    mac.press("Return", Qt.KeyboardModifier.ShiftModifier)
    menu = QApplication.activePopupWidget()
    assert any("Reverse" in each.text() for each in menu.actions())
    menu.close()


def test_the_player_window_fills_the_screen_by_the_macs_key(mac):
    mac.menu("Player window")
    players = mac.window.players
    assert "F11" not in players.windowTitle()
    QTest.keyClick(players, Qt.Key.Key_F, COMMAND | CONTROL)
    assert players.isFullScreen()
    players.close()


def test_only_about_and_quit_leave_their_menus(gm):
    actions = [each for menu in gm.window.menuBar().findChildren(QMenu) for each in menu.actions()]
    moved = {it.text() for it in actions if it.menuRole() != QAction.MenuRole.NoRole and not it.isSeparator()}
    assert moved == {"Quit", "About GM Tool"}


def test_the_closing_key_closes_the_manual_and_not_the_campaign(gm):
    manual = Manual(gm.session)
    manual.show()
    QTest.keySequence(manual.contents, QKeySequence(QKeySequence.StandardKey.Close))
    assert (manual.isVisible(), gm.session.opened is None) == (False, False)


def test_finder_opens_a_campaign_but_not_from_under_a_dialog(gm, tmp_path):
    path, first, opener = tmp_path / "Other.json", gm.window.files.path, FileOpener(gm.window)
    create(path, demo())

    def double_click(file):
        assert opener.eventFilter(QApplication.instance(), QFileOpenEvent(str(file)))
        gm.settle()

    double_click("resources_ui.app")
    assert gm.front is gm.window
    gm.menu("Add a character")
    double_click(path)
    assert (gm.window.files.path, "open Other.json again" in gm.text()) == (first, True)
    gm.dismiss()
    double_click(path)
    assert gm.window.files.path == path
