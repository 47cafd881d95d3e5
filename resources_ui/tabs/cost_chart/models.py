"""The chart as an editable list, and as the level-by-difficulty grid."""

import re
from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any

from PySide6.QtCore import QObject, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from gm_tool import limits
from gm_tool.copying import replace
from gm_tool.model.records import HIGHEST_LEVEL, Cost
from gm_tool.stats import Tag
from gm_tool.wealth.chart import Grid, categories, save_cost
from gm_tool.wealth.places import set_price
from resources_ui import theme
from resources_ui.session import Session
from resources_ui.tabs.cost_chart.shelf import Shelf
from resources_ui.theme import face
from resources_ui.widgets import painting
from resources_ui.widgets.fields import Number, TextField
from resources_ui.widgets.tables import Cell, CellDelegate, ListModel, ModelIndex, Role, TableView

FIELDS = ("name", "category", "level", "difficulty")
_EDITS: tuple[Callable[[Cost, Any], Cost], ...] = (
    lambda cost, name: replace(cost, name=name),
    lambda cost, category: replace(cost, category=category),
    lambda cost, level: replace(cost, level=level),
    lambda cost, difficulty: replace(cost, difficulty=difficulty),
)
_MOST_IN_A_CELL = 24
_ODDS = re.compile(r" · \S+%( success)?")
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable

Badge = Callable[[Cost], Tag]


class CostList(ListModel[Cost]):
    def __init__(self, parent: QObject, shelf: Shelf, badge: Badge) -> None:
        super().__init__(parent, ["Item", "Category", "Level", "Difficulty", ""], self._cells)
        self.shelf = shelf
        self._badge = badge

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _EDITABLE if self.things[index.row()].id and index.column() < len(FIELDS) else _FIXED

    def setData(self, index: ModelIndex, value: Any, role: int = Role.EditRole) -> bool:
        """Where a place's prices are on show, it is those that change."""
        session, shown, edit = self.shelf.session, self.things[index.row()], _EDITS[index.column()]
        value, market = " ".join(value.split()) if isinstance(value, str) else value, session.market
        if edit(shown, value) == shown:
            return False
        if market.place and shown.market is None and FIELDS[index.column()] in ("level", "difficulty"):
            session.act(set_price, market.place, edit(shown, value))
        else:
            session.act(save_cost, edit(market.usual(shown), value))
        return True

    def _cells(self, cost: Cost) -> list[Cell]:
        faded = cost.hidden or self.shelf.lacks(cost)
        usual = self.shelf.market.usual(cost) if self.shelf.market else cost
        numbers = [
            Cell(value, emphasis=str(value) * (value != usually), faded=faded)
            for value, usually in ((cost.level, usual.level), (cost.difficulty, usual.difficulty))
        ]
        name = Cell(cost.name, aside=self.shelf.aside(cost), faded=faded)
        return [name, Cell(cost.category, faded=faded), *numbers, Cell(tag=self._badge(cost))]


class CostEditing(CellDelegate):
    def __init__(self, table: TableView[Cost], session: Session) -> None:
        super().__init__(table)
        self.session = session

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: ModelIndex) -> QWidget:
        editor: QWidget
        match FIELDS[index.column()]:
            case "level":
                editor = Number("Level", 0, 0, HIGHEST_LEVEL)
            case "difficulty":
                editor = Number("Difficulty", 0, -limits.LEVEL, limits.LEVEL)
            case "category":
                editor = TextField("Category", known=categories(self.session.chart))
            case _:
                editor = TextField("Name")
        editor.setParent(parent)
        return editor


class CostGrid(TableView[int]):
    """A row for each level."""

    def __init__(self, parent: QObject, badge: Badge) -> None:
        self.grid = Grid(())
        self._badge = badge
        super().__init__("Cost grid", ListModel(parent, [], self._cells))
        self.marks_cell = True
        self.setItemDelegate(_Wrapping(self))
        self.setSelectionBehavior(TableView.SelectionBehavior.SelectItems)
        self.setVerticalScrollMode(TableView.ScrollMode.ScrollPerPixel)

    @property
    def costs(self) -> list[Cost]:
        """Those in the current cell."""
        column, level = self.currentIndex().column(), self.current
        return (
            self.grid.cell(level, self.grid.difficulties[column - 1]) if level is not None and column else []
        )

    def show_costs(self, costs: Sequence[Cost]) -> None:
        self.grid = Grid(costs)
        self.rows.show(
            self.grid.levels, ["Level", *(f"Difficulty {each}" for each in self.grid.difficulties)]
        )
        self.fit()

    def fit(self) -> None:
        """Fuller columns are wider, and each row is as tall as its fullest cell."""
        if not self.rows.things:
            return
        cells = [
            [str(self.rows.cell(self.rows.index(row, column))) for row in range(len(self.rows.things))]
            for column in range(1, len(self.rows.headings))
        ]
        weights = [sqrt(max(25, *map(len, texts))) for texts in cells]
        self.setColumnWidth(0, painting.pill_size(Tag("↑ Needs an advantage")).width() + 44)
        room = self.viewport().width() - self.columnWidth(0) - theme.em(5) * len(weights)
        widths = [theme.em(5) + int(max(0, room) * weight / sum(weights)) for weight in weights]
        for column, width in enumerate(widths, start=1):
            self.setColumnWidth(column, width)
        for row, texts in enumerate(zip(*cells, strict=True)):
            sizes = (
                painting.wrapped_size(text, face(), width - 12)
                for text, width in zip(texts, widths, strict=True)
            )
            self.setRowHeight(row, max(size.height() for size in sizes) + 22)

    def _cells(self, level: int) -> list[Cell]:
        verdict = self._badge(Cost(name="", level=level))
        # The odds differ from column to column.
        cells = [Cell(level, tag=Tag(_ODDS.sub("", verdict.text), verdict.tone))]
        for difficulty in self.grid.difficulties:
            names = [cost.name for cost in self.grid.cell(level, difficulty)]
            more = [f"and {len(names) - _MOST_IN_A_CELL:,} more"] if len(names) > _MOST_IN_A_CELL else []
            cells.append(Cell("; ".join(names[:_MOST_IN_A_CELL] + more)))
        return cells


class _Wrapping(CellDelegate):
    def paint_cell(self, painter: QPainter, box: QRect, index: ModelIndex) -> None:
        cell = self.table.rows.cell(index)
        if index.column():
            painting.write(painter, box, str(cell.text), face(), "text", painting.WRAPPED)
            return
        painting.write(painter, box, str(cell.text), face("title", True))
        if cell.tag:
            painting.pill_within(painter, box.adjusted(face("title", True).height + 2, 0, 0, 0), cell.tag)
