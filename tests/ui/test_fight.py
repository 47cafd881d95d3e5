"""A fight on one screen."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_tool.model.records import Belonging
from resources_ui.tabs.points.drawing import PADDING
from resources_ui.tabs.points.lineup import FIRST_MOVE
from resources_ui.widgets.emblems import Pips
from tests.ui.driver import LEFT

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
PLAYERS = {
    "Iris": ["Firebolt: 1 Mana, +3 Mana limit", "Heal: 1 Favor, restores 2 Stamina, +2 Favor limit"],
    "Karim": ["Power Attack: 2 Stamina, +4 Stamina limit"],
    "Jasmine": ["Fireball: 3 Mana, +4 Mana limit", "2 Mana potions: restores 3 Mana"],
    "Tariq": ["Volley: 2 Stamina, +3 Stamina limit"],
    "Moussa": ["Bless: 2 Favor, +5 Favor limit"],
    "Tess": ["Vanish: 1 Mana, +2 Mana limit, once per rest"],
}


def keys(gm, *names):
    for name in names:
        gm.press(name)


def write(gm, text):
    QTest.keyClicks(gm.front.focusWidget(), text)
    gm.settle()


def tab_to(gm, name):
    for _ in range(40):
        if gm.front.focusWidget() and gm.front.focusWidget().accessibleName() == name:
            return
        gm.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def under_the_cursor(gm):
    return gm.find("Fight").currentIndex().data(Qt.ItemDataRole.AccessibleTextRole)


def go_to(gm, name):
    """By arrow keys, to their first feature."""
    table = gm.find("Fight")
    table.setFocus()
    rows = [cells[0].split(" · ")[0] for cells in gm.rows("Fight")]
    steps = rows.index(name) - table.currentIndex().row()
    keys(gm, "Home", *["Down" if steps > 0 else "Up"] * abs(steps))
    while table.currentIndex().column() < FIRST_MOVE:
        keys(gm, "Right")


def key_in_the_menu(gm, *names):
    for name in names:
        QTest.keyClick(QApplication.activePopupWidget(), getattr(Qt.Key, f"Key_{name}"))
    gm.settle()


@pytest.fixture
def fight(start):
    """Six players, a boss and five minions, set up by keyboard alone."""
    gm = start()
    gm.press("N", CTRL)
    write(gm, "Barrow")
    gm.press("Return")
    for name, features in PLAYERS.items():
        gm.press("N", CTRL | SHIFT)
        write(gm, name)
        gm.press("Return")
        for line in features:
            gm.quick(f"{name} learns {line}")
    gm.quick("long rest")
    gm.press("E", CTRL | SHIFT)
    write(gm, "Ash King")
    tab_to(gm, "Mana")
    write(gm, "4")
    tab_to(gm, "Features")
    write(gm, "Roar: 2 Drive")
    gm.press("Return")
    write(gm, "fireball")
    keys(gm, "Tab", "Return")
    gm.quick("enemy Wight: 1 Stamina; Stab: 1 Stamina")
    gm.quick("add 5 wights")
    gm.quick("tension = 6")
    gm.press("5", CTRL)
    assert gm.window.focusWidget().accessibleName() == "Fight"
    return gm


def test_six_players_a_boss_and_five_minions_fight_two_rounds_by_keyboard(fight):
    gm, table = fight, fight.find("Fight")
    assert len(gm.rows("Fight")) == 13
    assert (table.verticalScrollBar().maximum(), table.horizontalScrollBar().maximum()) == (0, 0)
    assert gm.window.size().toTuple() == (1366, 740)

    def a_round():
        """Down the table, each uses their first feature."""
        go_to(gm, "Iris")
        for _ in PLAYERS:
            yield under_the_cursor(gm)
            keys(gm, "Return")
            if gm.front is not gm.window:
                keys(gm, "Down", "Return")  # which leaves the rule standing
            keys(gm, "Down")

    assert list(a_round())[2] == "Jasmine: Fireball: 3 Mana"
    assert under_the_cursor(gm) == "All Wights: Stab: 5 Stamina"
    keys(gm, "Return", "Down", "Return")
    assert (gm.status, gm["Wight 5"].stamina) == ("Ash King used Roar (Tension 6 → 4)", 0)

    go_to(gm, "Jasmine")
    assert under_the_cursor(gm) == "Jasmine: Fireball: 3 Mana, needs 1 more point"
    keys(gm, "Right", "Return", "Left", "Left", "Return")
    key_in_the_menu(gm, "Down", "Down", "Return")
    assert (gm["Jasmine"].mana, gm["Jasmine"].momentum) == (4, 2)
    assert gm.session.document.journal[-1].note == "A fantastic success"

    second = list(a_round())
    assert (second[3], second[5]) == (
        "Tariq: Volley: 1 Stamina and 1 Momentum",
        "Tess: Vanish: 1 Mana, no uses left",
    )
    assert under_the_cursor(gm) == "All Wights: Stab: 5 Stamina, needs 1 more point"
    keys(gm, "Left", "Plus", "Right", "Return")
    held = {name: dict(gm[name].held.items()) for name in PLAYERS}
    assert (held, gm.campaign.scene.tension) == (
        {
            "Iris": {"mana": 1, "favor": 2, "momentum": 1},
            "Karim": {"momentum": 1},
            "Jasmine": {"mana": 1, "momentum": 2},
            "Tariq": {},
            "Moussa": {"favor": 1, "momentum": 1},
            "Tess": {"mana": 1, "momentum": 1},
        },
        0,
    )
    assert gm.the(Belonging, "Mana potion").quantity == 1

    assert "Wight" not in gm.text(gm.tab("Party"))
    gm.quick("clear the enemies")
    gm.tab("Ledgers")
    assert len(gm.rows("Characters")) == len(PLAYERS) + 1
    gm.pick_row("Characters", "Whole campaign")
    assert any("Wight 5 used Stab" in " ".join(row) for row in gm.rows("History"))


@pytest.fixture
def table(gm):
    for line in ("enemy Wight: 2 Stamina; Stab: 1 Stamina", "add 3 wights", "jasmine mana = 3"):
        gm.quick(line)
    gm.tab("Points")
    gm.find("Fight").setFocus()
    return gm.find("Fight")


def pip(gm, words, number):
    box = gm.fight_cell(words)
    return QPoint(box.left() + PADDING + Pips.step() * (number - 1) + 4, box.center().y())


@pytest.mark.parametrize(("number", "left"), [(1, 0), (3, 2), (4, 4), (5, 5)])
def test_a_click_on_a_pip_spends_or_regains_down_to_it_and_a_double_click_once(gm, table, number, left):
    at = pip(gm, "Jasmine: Mana", number)
    QTest.mouseClick(table.viewport(), LEFT, pos=at)
    QTest.mouseDClick(table.viewport(), LEFT, pos=at)
    QTest.mouseRelease(table.viewport(), LEFT, pos=at)
    assert gm["Jasmine"].mana == left


def test_the_games_reasons_are_one_click(gm, table):
    gm.click_in_fight("Karim")
    momentum, tension = gm["Karim"].momentum, gm.campaign.scene.tension
    gm.click("Gain Momentum for a critical success", "Spend Tension on a threat ability")
    assert (gm["Karim"].momentum, gm.campaign.scene.tension) == (momentum + 1, tension - 1)
    assert [each.note for each in gm.session.document.journal[-2:]] == [
        "A critical success",
        "On a threat ability",
    ]


@pytest.mark.parametrize(("key", "text"), [(Qt.Key.Key_Minus, "-"), (Qt.Key.Key_Return, "\r")])
def test_a_held_key_acts_once(gm, table, key, text):
    go_to(gm, "Wight 1")
    if text == "-":
        keys(gm, "Left")
    for repeating in (False, True):
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text, repeating)
        QApplication.sendEvent(table, event)
    assert gm["Wight 1"].stamina == 1


def test_the_cursor_follows_its_combatant_and_never_lands_on_anothers_feature(gm, table):
    go_to(gm, "Wight 2")
    gm.quick("wight 1 dies")
    assert under_the_cursor(gm) == "Wight 2: Stab: 1 Stamina"
    gm.quick("wight 2 dies")
    assert table.currentIndex().column() == 0


def test_what_does_not_fit_is_one_menu_away(gm, table):
    for number in range(12):
        gm.quick(f"karim learns Trick {number}: free")
    go_to(gm, "Karim")
    keys(gm, "End", "Return")
    gm.choose("Trick 11")
    assert gm.status == "Karim used Trick 11"


def test_a_potion_is_used_on_another_from_its_menu(gm, table):
    gm.quick("karim learns Mana potion: restores 2 Mana")
    go_to(gm, "Karim")
    keys(gm, "End")
    gm.press("Return", SHIFT)
    gm.choose("Use one on Jasmine")
    assert (gm["Jasmine"].mana, under_the_cursor(gm)) == (5, "Karim")


def test_the_library_defines_finds_and_gives_without_closing(gm):
    gm.press("F", CTRL | SHIFT)
    write(gm, "Dodge: 1 Stamna")
    gm.press("Return")
    assert "“1 Stamna” is not understood" in gm.text()
    gm.fill({"Find or define": "Dodge: 1 Stamina", "Give to": ["Iris", "Karim"]})
    gm.press("Return")
    assert "Iris and Karim learned Dodge" in gm.text()
    write(gm, "fireb")
    gm.press("Return")
    held = {row[0]: row[2] for row in gm.rows("Features")}
    assert (held["Dodge"], held["Firebolt"]) == ("Iris and Karim", "Jasmine, Iris and Karim")
    gm.pick_row("Features", "Dodge")
    gm.click("Edit…")
    gm.fill({"Costs: Stamina": 2}, "Save")
    assert ["Dodge", "2 Stamina", "Iris and Karim"] in gm.rows("Features")


def test_a_phrase_typed_at_the_table_goes_to_the_quick_bar_and_esc_comes_back(gm, table):
    go_to(gm, "Wight 1")
    for letter in "jasmine mana -1":
        write(gm, letter)
    keys(gm, "Return", "Escape")
    assert (gm["Jasmine"].mana, gm["Wight 1"].stamina, table.hasFocus()) == (2, 2, True)
