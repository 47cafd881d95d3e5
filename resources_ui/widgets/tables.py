"""Tables over plain lists. Only the rows in view are ever put into words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QMetaMethod,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPoint,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gm_tool.exchange.exporting import delimited
from gm_tool.stats import Tag
from resources_ui import keys, theme
from resources_ui.theme import colour, face
from resources_ui.widgets import emblems, painting
from resources_ui.widgets.text import ENTER, Offers, pop_up, tooltip
from resources_ui.widgets.wings import wings

T = TypeVar("T")
ModelIndex = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_WORDED = {Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole, Role.ToolTipRole}


@dataclass(frozen=True)
class Cell:
    text: str | int = ""
    emphasis: str = ""  # a part of the text
    aside: str = ""
    tag: Tag | None = None
    faded: bool = False
    ink: str = ""  # of the character whom it names

    def __str__(self) -> str:
        return " · ".join(filter(None, [str(self.text), self.tag.text if self.tag else "", self.aside]))


class ListModel(QAbstractTableModel, Generic[T]):
    def __init__(self, parent: QObject, headings: Sequence[str], word: Callable[[T], Sequence[Cell]]) -> None:
        super().__init__(parent)
        self.headings = list(headings)
        self.things: Sequence[T] = ()
        self._word = word
        self._worded: dict[int, Sequence[Cell]] = {}

    def show(self, things: Sequence[T], headings: Sequence[str] | None = None) -> None:
        """Rows are added or dropped at the end rather than reset, so the view keeps its place."""
        if headings is not None and len(headings) != len(self.headings):
            self.beginResetModel()
            self.things, self.headings, self._worded = things, list(headings), {}
            self.endResetModel()
            return
        if headings is not None and list(headings) != self.headings:
            self.headings = list(headings)
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)
        old, new = len(self.things), len(things)
        # Wording the rows in view again costs far less than painting them.
        few = old == new and len(self._worded) < 40
        if few and all(self._word(things[row]) == cells for row, cells in self._worded.items()):
            self.things = things
            return
        if new > old:
            self.beginInsertRows(ROOT, old, new - 1)
        elif new < old:
            self.beginRemoveRows(ROOT, new, old - 1)
        self.things, self._worded = things, {}
        if new > old:
            self.endInsertRows()
        elif new < old:
            self.endRemoveRows()
        if new and self.headings:
            self.dataChanged.emit(self.index(0, 0), self.index(new - 1, len(self.headings) - 1))

    def cell(self, index: ModelIndex) -> Cell:
        row = index.row()
        if row not in self._worded:
            self._worded[row] = self._word(self.things[row])
        return self._worded[row][index.column()]

    def rowCount(self, parent: ModelIndex = ROOT) -> int:
        return 0 if parent.isValid() else len(self.things)

    def columnCount(self, parent: ModelIndex = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: ModelIndex, role: int = Role.DisplayRole) -> Any:
        if role not in _WORDED or not index.isValid():
            return None
        cell = self.cell(index)
        if role == Role.EditRole:
            return cell.text
        return tooltip(str(cell)) if role == Role.ToolTipRole else str(cell)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if (
            role == Role.DisplayRole
            and orientation == Qt.Orientation.Horizontal
            and section < len(self.headings)
        ):
            return self.headings[section]
        return None

    def copied(self, indexes: list[QModelIndex]) -> list[list[str | int]]:
        rows: dict[int, list[str | int]] = {}
        for index in sorted(indexes, key=lambda index: (index.row(), index.column())):
            cell = self.cell(index)
            rows.setdefault(index.row(), []).append(cell.text if isinstance(cell.text, int) else str(cell))
        return list(rows.values())


class CellDelegate(QStyledItemDelegate):
    def __init__(self, table: "TableView[Any]") -> None:
        super().__init__(table)
        self.table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        box, state = option.rect, option.state
        if _SELECTED in state:
            painter.fillRect(box, colour("selection"))
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, colour("line"))
        if self.table.marks_cell and _FOCUSED in state:
            painting.rounded(painter, box, 4, "", "accent")
        self.paint_cell(painter, box.adjusted(8, 0, -4, -1), index)

    def paint_cell(self, painter: QPainter, box: QRect, index: ModelIndex) -> None:
        cell = self.table.rows.cell(index)
        if cell.tag:
            painting.pill_within(painter, box, cell.tag)
            return
        text, ink = " ".join(str(cell.text).split()), "muted" if cell.faded else "text"
        parts = text.partition(cell.emphasis) if cell.emphasis else (text,)
        runs = [(part, face("normal", position == 1), ink) for position, part in enumerate(parts) if part]
        if cell.aside:
            runs.append((f"  {' '.join(cell.aside.split())}", face("small"), "muted"))
        for part, font, ink in runs:
            if box.width() > 8:
                painting.write(painter, box, part, font, ink)
                box.setLeft(box.left() + font.width(part) - 1)


class TwoLines(CellDelegate):
    """The text in bold, with its aside below."""

    def paint_cell(self, painter: QPainter, box: QRect, index: ModelIndex) -> None:
        cell, name, small = self.table.rows.cell(index), face(bold=True), face("small")
        if cell.ink:
            taken = emblems.badge(painter, box, str(cell.text), "faint" if cell.faded else cell.ink)
            box.setLeft(box.left() + taken)
        top = box.top() + (box.height() - name.height - small.height) // 2
        first = QRect(box.left(), top, box.width(), name.height)
        painting.write(painter, first, str(cell.text), name, "muted" if cell.faded else "text")
        painting.write(painter, first.translated(0, name.height), cell.aside, small, "muted")


class TableView(QTableView, Generic[T]):
    """`widths` are in lines of text; a column with none takes up the slack."""

    chosen = Signal()  # by Enter or a double click
    moved = Signal()

    def __init__(
        self, name: str, model: ListModel[T], widths: Sequence[float] = (), height: float = 1.9
    ) -> None:
        self.rows = model
        self.empty_text = ""
        self.marks_cell = False
        self.offers: Callable[[], Offers] | None = None
        self._widths, self._height = widths, height
        super().__init__(wings())
        self.setAccessibleName(name)
        self.verticalHeader().hide()
        self.setModel(model)
        self.setItemDelegate(CellDelegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag(painting.LEFT))
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.doubleClicked.connect(self.chosen)
        self.fit()

    @property
    def current(self) -> T | None:
        index = self.currentIndex()
        return self.rows.things[index.row()] if index.isValid() else None

    def go_to(self, row: int, column: int | None = None) -> None:
        column = max(0, self.currentIndex().column()) if column is None else column
        self.setCurrentIndex(self.rows.index(row, column))

    def fit(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme.em(self._height))
        # With large text, the fixed columns give way before the ones that matter most.
        squeeze = min(1.0, 0.66 * self.viewport().width() / max(1, theme.em(sum(self._widths))))
        for column, width in enumerate(self._widths[: len(self.rows.headings)]):
            if width:
                heading = face("small", True).width(self.rows.headings[column]) + 18
                self.setColumnWidth(column, max(theme.em(width * squeeze), min(heading, theme.em(6))))
            else:
                self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        super().currentChanged(current, previous)
        self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            shown = [index for index in self.selectedIndexes() if not self.isColumnHidden(index.column())]
            QGuiApplication.clipboard().setText(delimited(self.rows.copied(shown), "\t"))
        elif keys.pressed(event, keys.EDIT_CELL):  # Qt's own is Return on a Mac, which here chooses
            self.edit(self.currentIndex(), QTableView.EditTrigger.EditKeyPressed, event)
        elif self.offers and event.key() in ENTER and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.offer_at(self.below_the_cell())  # a Mac has no Menu key
        elif event.key() in ENTER and self.state() != QTableView.State.EditingState:
            # A table that is only there to be read leaves Enter to its dialog.
            event.setAccepted(self.isSignalConnected(QMetaMethod.fromSignal(self.chosen)))
            self.chosen.emit()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.offer_at(event.globalPos())

    def offer_at(self, at: QPoint) -> None:
        if self.offers and (offers := self.offers()):
            pop_up(self, offers, at)

    def below_the_cell(self) -> QPoint:
        return self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.things:
            with QPainter(self.viewport()) as painter:
                painting.write(
                    painter, self.viewport().rect(), self.empty_text, face(), "muted", painting.CENTRE
                )
