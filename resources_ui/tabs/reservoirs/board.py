"""Everyone's reservoirs side by side."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from gm_tool.stats import Meter, Tag
from resources_ui import dialogs, theme
from resources_ui.session import Session
from resources_ui.tabs.reservoirs.shelves import EVERYONE, BoardModel, Shelf
from resources_ui.theme import face
from resources_ui.widgets import painting
from resources_ui.widgets.fields import Number
from resources_ui.widgets.tables import CellDelegate, ModelIndex, TableView

# Qt reports the second of two quick clicks as a double click, and withholds its release.
_CLICKS = (QEvent.Type.MouseButtonRelease, QEvent.Type.MouseButtonDblClick)


class Board(TableView[Shelf]):
    """A click on a cell's button, like Enter or Space on the cell, is `chosen`. F2 sets its dice.

    A die is handed over by dragging it along its row, or with H.
    """

    def __init__(self, parent: QObject, session: Session) -> None:
        self.shelves = BoardModel(parent, session)
        super().__init__("Reservoirs", self.shelves, height=4.2)
        self.marks_cell = True
        self.setItemDelegate(_Dice(self))
        self.setEditTriggers(TableView.EditTrigger.EditKeyPressed)
        self.setSelectionBehavior(TableView.SelectionBehavior.SelectItems)
        self.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.setDragDropMode(TableView.DragDropMode.DragDrop)
        self.doubleClicked.disconnect()

    def fit(self) -> None:
        super().fit()
        owners = len(self.shelves.headings) - 1
        if owners > 0:
            names = (face(bold=True).width(shelf.name) for shelf in self.shelves.things if not shelf.general)
            first = min(theme.em(8), max(_button_width("All use one"), *names, 0)) + 16
            each = min(theme.em(20), max(theme.em(5.4), (self.viewport().width() - first) // owners))
            for column in range(owners + 1):
                self.setColumnWidth(column, each if column else first)

    def button_box(self, index: ModelIndex) -> QRect:
        """Beside the dice in a wide column, and below them in a narrow one."""
        cell, text = self.visualRect(index), self.shelves.button(index)
        box = QRect(0, 0, _button_width(text), _button_height())
        if index.column() != EVERYONE and cell.width() >= theme.em(14):
            box.moveCenter(QPoint(cell.right() - 8 - box.width() // 2, cell.center().y()))
        else:
            box.moveBottomLeft(cell.bottomLeft() + QPoint(8, -7))
        return box if text else QRect()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        held, session = self.shelves.at(self.currentIndex()), self.shelves.session
        if held and event.key() == Qt.Key.Key_H and not event.modifiers():
            session.attempt(lambda: dialogs.supplies.hand_over(session, held))
        else:
            super().keyPressEvent(event)


def _button_height() -> int:
    return theme.em(1) + 8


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
        shelves, button = self.board.shelves, self.board.button_box(index)
        cell, reservoir = shelves.cell(index), shelves.at(index)
        below = QRect(box.left(), box.bottom() - 5 - _button_height(), box.width() + 2, _button_height())
        if not button.isNull():
            painting.rounded(painter, button, 6, "surface", "edge")
            painting.write(painter, button, shelves.button(index), face(), "text", painting.CENTRE)
        if index.column() == EVERYONE:
            self._paint_name(
                painter, box if button.isNull() else QRect(box.topLeft(), below.topRight()), index
            )
            return
        if button.left() > box.left():
            box.setRight(button.left() - 4)
        elif not button.isNull():
            below.setLeft(button.right() + 5)
        if cell.tag or button.left() == box.left():
            box.setBottom(below.top())
        if cell.tag and painting.pill_size(cell.tag).width() <= below.width():
            painting.pill_within(painter, below, cell.tag)
        elif cell.tag:
            painting.write(painter, below, cell.tag.text, face("small"), cell.tag.tone)
        if reservoir is None:
            return
        if reservoir.secret:
            corner = self.board.visualRect(index).adjusted(0, 0, -6, 0)
            corner.setHeight(face("small").height)
            painting.write(painter, corner, "Secret", face("small"), "muted", painting.RIGHT)
        if reservoir.dice:
            meter = painting.MeterShape(Meter(reservoir.dice, shape="dice", counts="supply"), box.width())
            meter.paint(painter, box, shelves.inks.get(reservoir.owner, ""))
        else:
            painting.pill_within(painter, box, Tag("× Empty", "bad"))

    def _paint_name(self, painter: QPainter, box: QRect, index: ModelIndex) -> None:
        shelf, cell = self.board.shelves.things[index.row()], self.board.shelves.cell(index)
        name, small = face(bold=True), face("small")
        top = box.top() + (box.height() - name.height - small.height * bool(cell.aside)) // 2
        line = QRect(box.left(), top, box.width(), name.height)
        painting.write(painter, line, "General" if shelf.general else " ".join(shelf.name.split()), name)
        painting.write(painter, line.translated(0, name.height - 1), cell.aside, small, "muted")
