"""Everyone's reservoirs side by side: a row for each name, a column for each owner."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from gm_tool.copying import replace
from gm_tool.model.campaign import Campaign
from gm_tool.model.records import Reservoir
from gm_tool.play import rulings
from gm_tool.stats import Meter, Tag
from gm_tool.words import dice
from resources_ui import theme
from resources_ui.session import Session
from resources_ui.theme import face
from resources_ui.widgets import painting
from resources_ui.widgets.fields import Number
from resources_ui.widgets.tables import Cell, CellDelegate, ListModel, ModelIndex, Role, TableView
from resources_ui.widgets.text import shortened

EVERYONE = 0  # the column of "All use one"
# Qt reports the second of two quick clicks as a double click, and withholds its release.
_CLICKS = (QEvent.Type.MouseButtonRelease, QEvent.Type.MouseButtonDblClick)


@dataclass(frozen=True)
class Shelf:
    name: str
    general: bool
    held: list[Reservoir | None]  # by column


class BoardModel(ListModel[Shelf]):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent, [], _cells)
        self.session = session
        self.owners: list[int | None] = []

    def show_campaign(self, campaign: Campaign) -> None:
        owners: dict[int | None, str] = {
            each.id: each.name + " (absent)" * each.absent for each in campaign.party
        }
        if campaign.owned(Reservoir, None):
            owners[None] = "The party"
        owners |= {each.id: each.name for each in campaign.active if each.gms_own}
        self.owners = list(owners)
        columns = {owner: column for column, owner in enumerate(owners, start=1)}
        shelves: dict[str, Shelf] = {}
        for each in campaign.all(Reservoir):
            if each.owner in columns:
                empty = Shelf(each.name, each.general, [None] * (len(columns) + 1))
                shelves.setdefault(each.name.casefold(), empty).held[columns[each.owner]] = each
        renamed = [shelf.name for shelf in shelves.values()] != [shelf.name for shelf in self.things]
        self.show(list(shelves.values()), ["", *owners.values()])
        if renamed and shelves:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(shelves) - 1)

    def at(self, index: ModelIndex) -> Reservoir | None:
        return self.things[index.row()].held[index.column()] if index.isValid() else None

    def button(self, index: ModelIndex) -> str:
        shelf, reservoir = self.things[index.row()], self.at(index)
        if index.column() == EVERYONE:
            return "" if shelf.general else "All use one"
        return "" if not reservoir or not reservoir.dice else "Spend" if shelf.general else "Use"

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self.at(index) else flags

    def data(self, index: ModelIndex, role: int = Role.DisplayRole) -> Any:
        if role == Role.EditRole and (reservoir := self.at(index)):
            return reservoir.dice
        return super().data(index, role)

    def setData(self, index: ModelIndex, value: Any, role: int = Role.EditRole) -> bool:
        reservoir = self.at(index)
        if reservoir is None or value == reservoir.dice:
            return False
        self.session.act(rulings.amend, replace(reservoir, dice=value))
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical and role == Role.DisplayRole and section < len(self.things):
            return "General" if self.things[section].general else shortened(self.things[section].name, 18)
        return super().headerData(section, orientation, role)


def _cells(shelf: Shelf) -> list[Cell]:
    held = [
        Cell(dice(each.dice), aside="Secret" * each.secret) if each else Cell() for each in shelf.held[1:]
    ]
    return [Cell(shelf.name), *held]


class Board(TableView[Shelf]):
    """A click on a cell's button, like Enter or Space on the cell, is `chosen`. F2 sets its dice."""

    def __init__(self, parent: QObject, session: Session) -> None:
        self.shelves = BoardModel(parent, session)
        super().__init__("Reservoirs", self.shelves, height=4)
        self.marks_cell = True
        self.setItemDelegate(_Dice(self))
        self.setEditTriggers(TableView.EditTrigger.EditKeyPressed)
        self.setSelectionBehavior(TableView.SelectionBehavior.SelectItems)
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().show()
        self.doubleClicked.disconnect()

    def fit(self) -> None:
        super().fit()
        owners = len(self.shelves.headings) - 1
        if owners > 0:
            first = _button_width("All use one") + 14
            each = min(theme.em(20), max(theme.em(7.2), (self.viewport().width() - first) // owners))
            for column in range(owners + 1):
                self.setColumnWidth(column, each if column else first)

    def button_box(self, index: ModelIndex) -> QRect:
        """Beside the dice in a wide column, and below them in a narrow one."""
        cell, text = self.visualRect(index), self.shelves.button(index)
        box = QRect(0, 0, _button_width(text), theme.em(1) + 10)
        if index.column() == EVERYONE or cell.width() >= theme.em(14):
            box.moveCenter(QPoint(cell.right() - 8 - box.width() // 2, cell.center().y()))
        else:
            box.moveBottomLeft(cell.bottomLeft() + QPoint(8, -7))
        return box if text else QRect()


def _button_width(text: str) -> int:
    return face().width(text) + 18


class _Dice(CellDelegate):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.board = board

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: ModelIndex) -> QWidget:
        editor = Number("Dice", 0)
        editor.setParent(parent)
        return editor

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: ModelIndex
    ) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if isinstance(event, QMouseEvent) and event.type() in _CLICKS:
            on_button = self.board.button_box(index).contains(event.position().toPoint())
            pressed = on_button and event.button() == Qt.MouseButton.LeftButton
        if pressed:
            self.board.chosen.emit()
        return pressed

    def paint_cell(self, painter: QPainter, box: QRect, index: ModelIndex) -> None:
        reservoir, button = self.board.shelves.at(index), self.board.button_box(index)
        if not button.isNull():
            painting.rounded(painter, button, 6, "surface", "edge")
            painting.write(painter, button, self.board.shelves.button(index), face(), "text", painting.CENTRE)
            if button.left() > box.left():
                box.setRight(button.left() - 4)
            else:
                box.setBottom(button.top())
        if reservoir is None:
            return
        if reservoir.secret:
            corner = self.board.visualRect(index).adjusted(0, 0, -6, 0)
            corner.setTop(corner.bottom() - face("small").height - 2)
            painting.write(painter, corner, "Secret", face("small"), "muted", painting.RIGHT)
        if reservoir.dice:
            painting.MeterShape(Meter(reservoir.dice, shape="dice"), box.width()).paint(painter, box)
        else:
            painting.pill_within(painter, box, Tag("× Empty", "bad"))
