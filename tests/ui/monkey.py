"""Seeded random hands on the real widgets."""

import gc
import sys
from collections import Counter, deque
from random import Random

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSpinBox,
)

from gm_tool.copying import replace
from gm_tool.demo import demo
from gm_tool.errors import GmToolError
from gm_tool.model.records import Daily, Plan
from gm_tool.play import planning, setup
from gm_tool.reservoirs import rows
from gm_tool.storage.campaign_file import create
from gm_tool.storage.reading import load
from resources_ui import theme
from resources_ui.dialogs.print_preview import PrintDialog
from resources_ui.shell.startup import launch
from resources_ui.widgets.card_row import CardRowView
from tests.home import move_home
from tests.random_play import check_invariants
from tests.ui.driver import LEFT, MIXES, Driver, orphans

WORDS = [
    *("Odo\nLevel 3\nGear:\n• 3 torches\nPoison (secret)", "Water 4", "Mana 2/4", "drop, 3 days"),
    *("Iris", "Water", "Sword", "horse", "3 torches, rope", "Charm 2", "<b>D&D</b> 🎲", "x" * 400, " ", ""),
    *("0", "1", "5", "-2", "+ - 0 +", "5 2 1", "kept", "lost", "1 kept", "99999", "Zap: 1 Mana"),
]
PHRASES = [
    *("iris buy sword", "karim buy spear", "jasmine buy townhouse", "iris buy camel", "horse", "all water"),
    *("karim water", "chest 8", "jasmine firebolt", "iris mana -1", "iris fate -1", "+3 days", "karim"),
    *("enemy Wight: 2 Stamina; Stab: 1 Stamina", "add 4 wights", "all wights stab", "wight 2 dies"),
    *("all learn 2 Tonics: restores 1 Mana", "iris drinks a tonic"),
    *(
        "all buy sword",
        "iris buys a sword and a horse",
        "karim buys a townhouse on a loan",
        "jasmine buy sword",
    ),
    *("iris buys week's stabling", "iris buys rope", "who can afford a sword", "add a place"),
    *("iris sells fine horse", "karim stashes a spear", "iris rolls +2", "compel karim", "hand out loot"),
    *(
        "water daily",
        "travel 9 days",
        "remind in 2 days rain",
        "iris owes Marek level 3 in 2 days",
        "next month",
    ),
]
KEYS = (
    ["Return"] * 4
    + ["Tab"] * 3
    + ["Backtab", "Space", "Escape", "Up", "Down", "Left", "Right", "F2", "F7", "F8", "F9", "Delete", "4"]
)
SHORTCUTS = "ZZZYDEFGKCV123456"
# These leave the campaign behind, or restyle every widget, and would crowd out play.
RARE_COMMANDS = ("New campaign", "Open", "Close", "Quit", "Restore", "Theme", "Text size", "Rules")


def let_loose(folder, seed, steps, steps_a_campaign):
    """Each campaign has the next mix of systems. Returns how often each thing was done."""
    done = Counter()
    for number, start in enumerate(range(0, steps, steps_a_campaign)):
        with pytest.MonkeyPatch.context() as patch:
            home = folder / f"monkey {number}"
            move_home(patch, home)
            patch.setattr(PrintDialog, "_print", lambda dialog: None)
            monkey = Monkey(home, Random(f"{seed} {number}"), MIXES[number % len(MIXES)], done)
            patch.setattr(sys, "excepthook", monkey.note_error)
            try:
                monkey.play(min(steps_a_campaign, steps - start))
            except Exception as error:
                trail = "\n".join(monkey.trail)
                raise AssertionError(f"Seed {seed}, campaign {number}, after:\n{trail}") from error
            finally:
                monkey.leave()
    return done


class Monkey:
    def __init__(self, home, rng, systems, done):
        self.home, self.rng, self.done = home, rng, done
        self.trail, self.errors = deque(maxlen=15), []
        document = demo()
        document.commit(
            setup.change_settings(
                document.campaign,
                replace(document.campaign.settings, systems=systems, real_dice=rng.random() < 0.3),
            )
        )
        if "reservoirs" in systems and rng.random() < 0.5:
            document.commit(rows.use_daily(document.campaign, "Water", Daily()))
        for days, kind in enumerate(planning.kinds_in_use(document.campaign), start=1):
            plan = Plan(name=kind.title(), kind=kind, due=document.campaign.today + days, level=3, dice=1)
            document.commit(planning.save(document.campaign, plan))
        self.path = home / "campaign.json"
        home.mkdir(parents=True)
        create(self.path, document)
        self.gm = self.launch()

    def launch(self):
        window = launch(QApplication.instance(), self.path)
        window.session.rng = Random(self.rng.random())
        window.showNormal()
        window.resize(1366, 740)
        window.show_players()
        return Driver(window)

    def leave(self):
        self.close_popups()
        window = self.gm.window
        window.files.put_away()
        window.session.opened = None
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def note_error(self, kind, error, trace):
        # The program shows a refusal as a message, wherever it comes from.
        if not isinstance(error, GmToolError):
            self.errors.append(error)

    def play(self, steps):
        for step in range(steps):
            action = self.next_action()
            self.trail.append(f"{step}: {action.__name__} in {self.gm.front.windowTitle()!r}")
            self.done[action.__name__] += 1
            action()
            self.gm.settle()
            self.check()
            if not self.gm.window.isVisible():
                self.leave()
                self.gm = self.launch()
        self.reopen()

    def next_action(self):
        if QApplication.activePopupWidget():
            return self.use_popup
        if isinstance(self.gm.front, QFileDialog):
            # Nothing random is typed or clicked here, so no path leads out of the monkey's folder.
            return self.pick_file
        weights = {self.click: 30, self.key: 20, self.type: 16, self.collect: 1, self.restyle: 0.7}
        if self.gm.front is self.gm.window:
            weights |= {self.menu: 12, self.quick: 6, self.shortcut: 6, self.tab: 8, self.reopen: 0.5}
        else:
            weights |= {self.enter: 8}
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def check(self):
        if self.errors:
            raise self.errors[0]
        assert orphans() == []
        dialogs = self.gm.window.findChildren(QDialog)
        assert [each.windowTitle() for each in dialogs if each.isHidden()] == []
        if self.gm.session.opened:
            check_invariants(self.gm.campaign)

    def say(self, what):
        self.trail[-1] += f": {what!r:.60}"
        return what

    def one_of(self, kinds):
        """First the kind, so that a hundred buttons do not crowd out one table."""
        found = [[each for each in self.gm.visible(kind) if each.isEnabled()] for kind in kinds]
        widget = self.rng.choice(self.rng.choice([each for each in found if each] or [[self.gm.front]]))
        self.say(widget.accessibleName())
        return widget

    def click(self):
        widget = self.one_of([QAbstractButton] * 4 + [CardRowView, QAbstractItemView, QComboBox])
        if widget.focusPolicy() & Qt.FocusPolicy.ClickFocus:
            widget.setFocus()
        if isinstance(widget, QComboBox):
            QTest.keyClick(widget, self.rng.choice([Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_End]))
        elif isinstance(widget, QAbstractButton):
            # A button's menu has an event loop of its own, which would wait for the monkey.
            if menu := getattr(widget, "menu", lambda: None)():
                menu.popup(widget.mapToGlobal(QPoint()))
            else:
                QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        else:
            target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            at = QPoint(*(self.rng.randrange(max(1, min(side, 700))) for side in target.size().toTuple()))
            if self.rng.random() < 0.15:
                menu = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, target.mapToGlobal(at))
                QApplication.sendEvent(target, menu)
            else:
                QTest.mouseClick(target, LEFT, pos=at)

    def type(self):
        field = self.one_of([QLineEdit, QLineEdit, QSpinBox, QPlainTextEdit])
        field.setFocus()
        if isinstance(field, QSpinBox):
            field.setValue(self.say(self.rng.choice([0, 1, 2, 3, 5, 12, field.minimum()])))
        elif isinstance(field, QLineEdit | QPlainTextEdit):
            field.selectAll()
            (field.insert if isinstance(field, QLineEdit) else field.insertPlainText)(
                self.say(self.rng.choice(WORDS))
            )

    def key(self):
        key = self.say(self.rng.choice(KEYS))
        focused = self.gm.front.focusWidget()
        self.gm.press(
            "Tab" if isinstance(focused, QAbstractButton) and focused.property("role") == "menu" else key
        )

    def enter(self):
        self.gm.press("Return")

    def shortcut(self):
        self.gm.press(self.say(self.rng.choice(SHORTCUTS)), Qt.KeyboardModifier.ControlModifier)

    def quick(self):
        self.gm.quick(self.say(self.rng.choice(PHRASES)))

    def tab(self):
        self.gm.tab(self.say(self.rng.choice(self.gm.tabs)))

    def menu(self):
        names = [name for name, _, _ in self.gm.window.menus.available()]
        weights = [0.1 if name.startswith(RARE_COMMANDS) else 1 for name in names]
        self.gm.menu(
            self.say(self.rng.choices(names, weights)[0] if self.gm.session.opened else "Open the demo")
        )

    def use_popup(self):
        popup = QApplication.activePopupWidget()
        if isinstance(popup, QMenu) and (actions := popup.actions()):
            action = self.rng.choice(actions)
            self.say(action.text())
            QTest.mouseClick(popup, LEFT, pos=popup.actionGeometry(action).center())
        self.close_popups(popup)

    def close_popups(self, only=None):
        while (popup := QApplication.activePopupWidget()) and only in (None, popup):
            popup.close()

    def pick_file(self):
        if self.gm.front.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            self.gm.pick_file(self.home / f"St. Ives {self.done.total()}")
        else:
            self.gm.pick_file(self.path)

    def restyle(self):
        """In a dialog too, as when the desktop turns dark in the evening."""
        looks = [("scheme", each) for each in theme.SCHEMES] + [
            ("text_size", each) for each in theme.TEXT_SIZES
        ]
        # A collection at nearly every allocation is sure to fall inside Qt's restyling.
        thresholds = gc.get_threshold()
        gc.set_threshold(1, 1, 1000)
        try:
            setattr(self.gm.session.preferences, *self.say(self.rng.choice(looks)))
            self.gm.window.take_up_look()
        finally:
            gc.set_threshold(*thresholds)

    def collect(self):
        gc.collect()

    def reopen(self):
        if autosave := self.gm.window.files.autosave:
            autosave.flush()
            saved, document = load(self.gm.window.files.path, thorough=True), self.gm.session.document
            assert (saved.campaign, saved.journal) == (document.campaign, document.journal)
