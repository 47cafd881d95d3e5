"""Works the real widgets as a GM would, finding them by the names that a screen reader gives."""

from itertools import combinations

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMainWindow,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)
from shiboken6 import ownedByPython

from gm_tool.model.records import SYSTEMS, Character
from resources_ui.dialogs.campaign_fields import People
from resources_ui.widgets.card_row import CardRowView
from resources_ui.widgets.wings import ALONE, wings
from tests.game import the

LEFT = Qt.MouseButton.LeftButton
MIXES = [mix for count in (1, 2, 3) for mix in combinations(SYSTEMS, count)]


def orphans():
    """Widgets that no window holds: those that the collector could free, and those never placed."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    loose = [each for each in QApplication.topLevelWidgets() if each.parent() is None and ownedByPython(each)]
    unplaced = wings().findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    held = {wings(), *ALONE}
    return [each for each in loose if each not in held and not isinstance(each, QMainWindow)] + unplaced


class Driver:
    def __init__(self, window):
        self.window, self.session = window, window.session
        self.settle()

    def __getitem__(self, name):
        return self.the(Character, name)

    @property
    def campaign(self):
        return self.session.campaign

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def tabs(self):
        return [tab.title for tab in self.window.tabs.shown]

    @property
    def status(self):
        return self.window.status.words.text()

    def the(self, kind, name):
        return the(self.campaign, kind, name)

    def settle(self):
        QApplication.processEvents()
        if self.window.players:
            self.window.players.catch_up()
        self.front.activateWindow()
        QApplication.processEvents()

    def visible(self, kind=QWidget, within=None):
        within = within or self.front
        return [
            each
            for each in within.findChildren(kind)
            if each.isVisible() and each.window() is within.window()
        ]

    def find(self, name, kind=QWidget):
        widgets = [each for each in self.visible(kind) if each.isEnabled()]
        found = [each for each in widgets if each.accessibleName() == name]
        found = found or [each for each in widgets if each.accessibleName().startswith(name)]
        assert found, f"No {name!r} among {sorted({each.accessibleName() for each in widgets})}"
        return found[0]

    def text(self, within=None):
        """Everything that can be read on the front window, tables aside."""
        labels = [each.text() for each in self.visible(QLabel, within)]
        names = [
            f"{each.accessibleName()} {each.accessibleDescription()}"
            for each in self.visible(QWidget, within)
        ]
        return "\n".join(labels + names)

    def rows(self, name):
        model = self.find(name).model()
        return [
            [model.index(row, at).data() for at in range(model.columnCount())]
            for row in range(model.rowCount())
        ]

    def click(self, *names):
        for name in names:
            widget = self.find(name)
            near_the_left = isinstance(widget, QCheckBox | CardRowView)
            QTest.mouseClick(widget, LEFT, pos=QPoint(8, 8) if near_the_left else widget.rect().center())
            self.settle()

    def field(self, name, value):
        return self.find(name, QCheckBox if isinstance(value, bool) else QWidget)

    def fill(self, values, then=None):
        for name, value in values.items():
            field = self.field(name, value)
            if isinstance(field, QCheckBox):
                if field.isChecked() != value:
                    self.click(name)
            elif isinstance(field, QComboBox):
                index = field.findText(value, Qt.MatchFlag.MatchStartsWith)
                assert index >= 0, value
                field.setCurrentIndex(index)
                field.activated.emit(index)
            elif isinstance(field, People):
                for item in map(field.item, range(field.count())):
                    if (item.checkState() == Qt.CheckState.Checked) != (item.text() in value):
                        QTest.mouseClick(field.viewport(), LEFT, pos=field.visualItemRect(item).center())
            elif isinstance(field, QSpinBox):
                field.setValue(value)
            else:
                field.selectAll()
                field.insertPlainText(value) if isinstance(field, QPlainTextEdit) else field.insert(value)
            self.settle()
        if then:
            self.click(then)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(self.front.focusWidget() or self.front, getattr(Qt.Key, f"Key_{key}"), modifier)
        self.settle()

    def tab(self, name):
        bar = self.window.tabs.tabBar()
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(self.tabs.index(name)).center())
        self.settle()
        return self.window.tabs.page()

    def menu(self, name):
        {text: run for text, _, run in self.window.menus.available()}[name]()
        self.settle()

    def choose(self, text):
        """From the menu that has popped up."""
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.text().startswith(text))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def quick(self, text):
        self.press("K", Qt.KeyboardModifier.ControlModifier)
        QTest.keyClicks(self.window.focusWidget(), text)
        self.press("Return")

    def pick_row(self, table, containing):
        view = self.find(table)
        row = next(at for at, cells in enumerate(self.rows(table)) if containing in " ".join(cells))
        view.scrollTo(view.model().index(row, 0))
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(row, 0)).center())
        self.settle()

    def fight_cell(self, words):
        table = self.find("Fight")
        rows = enumerate(self.rows("Fight"))
        found = [(row, at) for row, cells in rows for at, cell in enumerate(cells) if cell.startswith(words)]
        assert found, f"No {words!r} among {self.rows('Fight')}"
        table.scrollTo(table.model().index(*found[0]))
        return table.visualRect(table.model().index(*found[0]))

    def click_in_fight(self, *cells):
        for words in cells:
            QTest.mouseClick(self.find("Fight").viewport(), LEFT, pos=self.fight_cell(words).center())
            self.settle()

    def pick_file(self, path):
        dialog = self.front
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def type_dice(self, dice):
        if not any(each.accessibleName() == "Real dice" for each in self.visible()):
            self.click("Type real dice")
        self.fill({"Real dice": dice}, "Enter dice")

    def new_campaign(self, name, characters, **fields):
        self.click("New campaign…")
        self.fill({"Name": name, **fields}, "Start")
        for character in characters:
            self.menu("Add a character")
            self.fill({"Name": character}, "Add")

    def dismiss(self):
        while isinstance(self.front, QDialog):
            self.front.done(0)
            self.settle()
