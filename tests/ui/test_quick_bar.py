import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_tool.model.records import Belonging
from resources_ui.shell.suggestion_list import SuggestionList

ROOT = Path(__file__).parents[2]
CTRL = Qt.KeyboardModifier.ControlModifier


def type_(gm, text):
    gm.press("K", CTRL)
    QTest.keyClicks(gm.window.quick_bar, text)


def listed(gm):
    return [cells[0] for cells in gm.rows("Suggestions")] if gm.visible(SuggestionList) else []


def hold_enter(gm):
    for _ in range(3):
        held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r", True)
        QApplication.sendEvent(gm.front.focusWidget() or gm.front, held)
        gm.settle()


def test_with_several_readings_enter_waits_for_a_choice(gm):
    before = gm.campaign
    gm.quick("jasmine momentum 1")
    assert (gm.campaign is before, len(listed(gm))) == (True, 3)
    gm.press("Down")
    gm.press("Down")
    gm.press("Return")
    assert (gm["Jasmine"].momentum, listed(gm)) == (1, [])


def test_a_choice_does_not_outlive_the_line_that_it_was_made_for(gm):
    before = gm.campaign
    type_(gm, "tension -2")
    QTest.keyClicks(gm.window.quick_bar, " 3")
    gm.press("Return")
    assert gm.campaign is before


def test_a_line_with_no_reading_says_why_and_stays(gm):
    before = gm.campaign
    gm.quick("iris water * 2")
    assert "Understood “iris water”, but not “* 2”" in listed(gm)[0]
    assert (gm.campaign is before, gm.window.quick_bar.text()) == (True, "iris water * 2")


def test_a_question_is_answered_in_the_list(gm):
    type_(gm, "how much tension is there?")
    assert "Tension 4" in listed(gm)[0]


def test_a_long_paste_is_refused_rather_than_cut_short(gm):
    before = gm.campaign
    gm.window.quick_bar.insert("tension -1" + " " * 2000 + "not")
    gm.press("Return")
    assert gm.campaign is before


def test_tab_completes_and_up_recalls(gm):
    type_(gm, "jas fireb")
    gm.press("Tab")
    assert gm.window.quick_bar.text() == "Jasmine uses Firebolt"
    gm.press("Return")
    gm.quick("tension +1")
    seen = []
    for key in ("Up", "Up", "Up", "Down", "Down", "Up"):
        gm.press(key)
        seen.append(gm.window.quick_bar.text()[:3])
    assert seen == ["ten", "Jas", "Jas", "ten", "", "ten"]
    gm.press("Return")
    assert gm.campaign.scene.tension == 6


def test_a_held_enter_never_acts(gm):
    before = gm.campaign
    type_(gm, "tension +1")
    hold_enter(gm)
    for line in ("iris buy sword", "karim mighty leap", "next month", "new story", "iris buy camel"):
        gm.quick(line)
        front = gm.front
        hold_enter(gm)
        assert (gm.campaign is before, gm.session.rolling, gm.front) == (True, [], front), line
        gm.dismiss()


def test_examples_show_only_when_the_empty_bar_is_asked_for(gm):
    before = gm.campaign
    assert (gm.window.focusWidget(), listed(gm)) == (gm.window.quick_bar, [])
    gm.press("K", CTRL)
    assert listed(gm)[0].startswith("Iris buys Spear")
    for key in ("Return", "Down", "Return"):
        gm.press(key)
    assert (gm.campaign is before, gm.window.quick_bar.text()) == (True, "Iris buys Spear")


def test_a_purchase_with_no_roll_is_made_where_the_gm_is(gm):
    gm.quick("karim buys 2 spears")
    assert (gm.the(Belonging, "Spear").quantity, gm.window.tabs.current.title) == (3, "Party")


def test_a_typed_quantity_reaches_the_purchase_panel(gm):
    gm.quick("iris buys 2 swords")
    gm.type_dice("+2")
    gm.click("Buy")
    assert gm.the(Belonging, "Sword").quantity == 2


def test_a_cost_is_looked_up_with_no_campaign(start):
    gm = start()
    gm.quick("how much is a horse")
    assert gm.window.tabs.page("cost_chart").browser.current.name == "Horse"


def test_help_opens_on_the_phrases(gm):
    gm.press("F1")
    (manual,) = (
        each for each in QApplication.topLevelWidgets() if each.windowTitle() == "Manual, rules and shortcuts"
    )
    assert "three days pass" in manual.page.toPlainText()
    manual.close()


def test_the_real_entry_point_paints_before_it_imports_any_phrase_form_or_other_tab():
    code = """
import os, re, sys
from tests.benchmarks.probe import run_program

def report(window):
    late = r"gm_tool.(quick|.*commands)|resources_ui.(dialogs.forms|tabs.(?!party|live|editable))"
    print([name for name in sys.modules if re.match(late, name)], flush=True)
    os._exit(0)

run_program("--demo", report)
"""
    child = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60, cwd=ROOT)
    assert child.stdout == "[]\n", child.stderr
