"""A key does what the GM meant, once."""

from functools import partial

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication

from gm_tool.model.records import Aspect, Belonging, Stunt
from resources_ui.widgets.tables import TableView
from resources_ui.widgets.text import Button
from tests.ui.test_everywhere import everywhere

CTRL, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier


def repeat(gm, key, modifier=PLAIN, text=""):
    """What the keyboard sends while a key stays down."""
    for _ in range(4):
        for kind in (QEvent.Type.KeyRelease, QEvent.Type.KeyPress):
            target = QApplication.activePopupWidget() or gm.front.focusWidget() or gm.front
            QApplication.sendEvent(
                target, QKeyEvent(kind, getattr(Qt.Key, f"Key_{key}"), modifier, text, True)
            )
        gm.settle()


def highlighted(gm):
    buttons = [each for each in gm.visible(Button) if each.isEnabled()]
    filled = [each for each in buttons if each.property("role") == "primary" and not each.property("tone")]
    return {each.accessibleName() for each in buttons if each in filled or each.hasFocus()}


def test_no_shortcut_repeats(gm):
    shortcuts = [each for each in gm.window.findChildren(QAction) if each.shortcuts()]
    assert len(shortcuts) > 15
    assert [each.text() for each in shortcuts if each.autoRepeat()] == []


def test_a_held_undo_takes_back_a_typo_and_stops(gm):
    before = gm.campaign
    gm.fill({"Quick bar": "irsi"})
    gm.window.quick_bar.setFocus()
    gm.press("Z", CTRL)
    repeat(gm, "Z", CTRL)
    assert (gm.window.quick_bar.text(), gm.campaign is before) == ("", True)


def test_held_letters_and_backspace_go_on(gm):
    gm.window.quick_bar.setFocus()
    repeat(gm, "A", text="a")
    assert gm.window.quick_bar.text() == "aaaa"
    repeat(gm, "Backspace")
    assert gm.window.quick_bar.text() == ""


def test_a_held_key_presses_nothing_anywhere(gm):
    before = gm.campaign
    for place in everywhere(gm):
        front = gm.front
        stops = [each for each in gm.visible(within=place) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for stop in {type(each): each for each in stops}.values():
            stop.setFocus()
            for key in (Qt.Key.Key_Return, Qt.Key.Key_Space, Qt.Key.Key_Escape):
                held = QKeyEvent(QEvent.Type.KeyPress, key, PLAIN, "", True)
                QApplication.sendEvent(front.focusWidget(), held)
            assert (gm.front, QApplication.activePopupWidget(), gm.campaign) == (front, None, before), stop


@pytest.mark.parametrize("key", ["Return", "Space"])
def test_a_held_key_on_the_board_uses_one_portion(gm, key):
    board = gm.tab("Reservoirs").board
    board.go_to(1, 0)
    board.setFocus()
    entries = len(gm.session.document.journal)
    gm.press(key)
    repeat(gm, key)
    assert len(gm.session.document.journal) == entries + 1


def test_a_repeat_that_qt_failed_to_mark_is_known_by_its_time(gm):
    gm.tab("Points")
    button, tension = gm.find("Gain Tension"), gm.campaign.scene.tension
    button.setFocus()
    press, release = QEvent.Type.KeyPress, QEvent.Type.KeyRelease
    for kind, time in ((press, 10), (release, 670), (press, 670), (release, 700), (press, 790)):
        event = QKeyEvent(kind, Qt.Key.Key_Return, PLAIN)
        event.setTimestamp(time)
        QApplication.sendEvent(button, event)
    assert gm.campaign.scene.tension == tension + 2


def test_a_held_enter_opens_a_menu_and_chooses_nothing(gm):
    gm.find("Lock picks").setFocus()
    gm.press("Return")
    menu = QApplication.activePopupWidget()
    repeat(gm, "Return")
    assert (QApplication.activePopupWidget(), gm.front) == (menu, gm.window)
    menu.close()


def test_enter_presses_the_one_highlighted_button_of_every_dialog(gm):
    checked, pressed = 0, []
    for place in everywhere(gm):
        if gm.front is gm.window:
            continue
        for button in gm.visible(Button):
            button.press = partial(pressed.append, button.accessibleName())
        # Enter in a table chooses its row.
        first = [] if isinstance(place.focusWidget(), TableView) else [place.focusWidget()]
        for stop in (*first, *gm.visible(Button)):
            stop.setFocus()
            gm.settle()
            pressed.clear()
            lit = highlighted(gm)
            gm.press("Return")
            assert (set(pressed), len(lit) <= 1) == (lit, True), place.windowTitle()
            checked += len(lit)
    assert checked > 100


@pytest.mark.parametrize(("stunt", "kind"), [("Increased", "increased"), ("Financial", "reserves")])
def test_enter_takes_a_stunt(gm, stunt, kind):
    gm.tab("Ledgers")
    gm.pick_row("Characters", "Karim")
    gm.click("Take a stunt…")
    gm.choose(stunt)
    gm.press("Return")
    assert gm.campaign.owned(Stunt, gm["Karim"].id)[-1].kind == kind


def test_a_stray_enter_overrules_and_discards_nothing(gm):
    before = gm.campaign
    gm.quick("karim buy horse with his own money")
    gm.click("Roll anyway…")
    assert highlighted(gm) == {"Cancel"}
    gm.press("Return")
    assert not gm.session.rolling

    gm.menu("Add a character")
    gm.fill({"Name": "Iris"})
    gm.press("Return")
    gm.press("Return")
    assert gm.find("Allow anyway")
    gm.dismiss()

    gm.quick("iris buy sword")
    gm.type_dice("0")
    gm.window.close()
    gm.settle()
    gm.press("Return")
    assert (bool(gm.session.rolling), gm.campaign is before) == (True, True)


def test_enter_walks_through_an_advantage_one_stage_at_a_time(gm):
    gm.menu("Create an advantage")
    gm.fill({"New aspect": "Old Friend"}, "Type real dice")
    gm.press("2")
    gm.press("Return")
    assert highlighted(gm) == {"Settle the roll"}
    gm.press("Return")
    assert gm.the(Aspect, "Old Friend").invokes == 1


@pytest.mark.parametrize("way", ["quick bar", "chart", "other"])
def test_keys_for_another_purchase_never_settle_the_dice_that_are_showing(gm, way):
    before = gm.campaign
    gm.quick("iris buy sword")
    gm.type_dice("+1")
    if way == "quick bar":
        gm.quick("iris buy fine horse")
    elif way == "chart":
        gm.pick_row("Costs", "Spear")
    else:
        gm.click("Other…")
    for _ in range(3):
        gm.press("Return")
    assert (gm.campaign is before, gm.front, bool(gm.session.rolling)) == (True, gm.window, True)


def test_enters_after_a_purchase_buy_no_more_until_something_is_picked(gm):
    gm.tab("Cost Chart")
    gm.quick("karim buy spear")
    for _ in range(4):
        gm.press("Return")
    assert gm.the(Belonging, "Spear").quantity == 2
    gm.pick_row("Costs", "Spear")
    for _ in range(5):
        gm.press("Return")
    assert gm.the(Belonging, "Spear").quantity == 3
