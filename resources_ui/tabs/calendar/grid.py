"""A month as a table: a row for each week."""

from PySide6.QtCore import QObject, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView

from gm_tool.views.month import Happening, Month, MonthDay
from resources_ui import theme
from resources_ui.theme import colour, face
from resources_ui.widgets import painting
from resources_ui.widgets.tables import Cell, CellDelegate, ListModel, ModelIndex, TableView

Week = list[MonthDay | None]


def _cells(week: Week) -> list[Cell]:
    return [Cell(day.number, aside="; ".join(map(_told, day.happenings))) if day else Cell() for day in week]


def _told(happening: Happening) -> str:
    return "Secret: " * happening.secret + happening.text


class MonthGrid(TableView[Week]):
    def __init__(self, parent: QObject) -> None:
        super().__init__("Month", ListModel(parent, [], _cells))
        self.today = 0
        self.marks_cell = True
        self.setItemDelegate(_Day(self))
        self.setSelectionBehavior(TableView.SelectionBehavior.SelectItems)
        self.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_month(self, month: Month, selected: int) -> None:
        if month.today != self.today:
            self.today = month.today
            self.viewport().update()
        self.rows.show(month.weeks, month.weekdays)
        self.horizontalHeader().setVisible(any(month.weekdays))
        self.fit()
        for line, week in enumerate(month.weeks):
            for column, day in enumerate(week):
                if day and day.day == selected:
                    self.go_to(line, column)

    def at(self, index: ModelIndex) -> MonthDay | None:
        return self.rows.things[index.row()][index.column()] if index.isValid() else None

    def fit(self) -> None:
        filling = self.viewport().height() // max(1, len(self.rows.things))
        self.verticalHeader().setDefaultSectionSize(max(theme.em(3.5), min(filling, theme.em(9))))


class _Day(CellDelegate):
    def __init__(self, grid: MonthGrid) -> None:
        super().__init__(grid)
        self.grid = grid

    def paint_cell(self, painter: QPainter, box: QRect, index: ModelIndex) -> None:
        if (day := self.grid.at(index)) is None:
            return
        painter.fillRect(box.right() + 4, box.top(), 1, box.height(), colour("line"))
        small, today = face("small"), self.grid.today
        line = QRect(box.left(), box.top() + 4, box.width(), face().height + 2)
        if day.day == today:
            number = f"{day.number} · Today"
            painting.rounded(painter, line.adjusted(-4, 0, 0, 0), 5, "accent")
            painting.write(painter, line, number, face(bold=True), "on_accent")
        else:
            painting.write(
                painter, line, str(day.number), face(bold=True), "muted" if day.day < today else "text"
            )
        step = small.height + 3
        room = max(0, box.bottom() - line.bottom() - 2) // step
        if day.more or len(day.happenings) > room:
            painting.write(
                painter,
                line.adjusted(0, 0, -4, 0),
                "…",
                small,
                "on_accent" if day.day == today else "muted",
                painting.RIGHT,
            )
        line = QRect(box.left(), line.bottom() + 3, box.width(), step - 1)
        for happening in day.happenings[:room]:
            text = " ".join(_told(happening).split())
            if happening.ahead:
                tone = "warn" if happening.secret else "special"
                painting.rounded(painter, line.adjusted(-4, 0, 0, 0), 4, f"{tone}_wash")
                painting.write(painter, line, text, small, tone)
            else:
                painting.write(painter, line, text, small, "muted")
            line.translate(0, step)
