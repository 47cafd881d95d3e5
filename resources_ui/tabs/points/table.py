"""The fight's table: fitting it to the window, and moving about in it."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QHeaderView

from gm_tool.model.records import RESOURCES
from resources_ui import theme
from resources_ui.tabs.points import drawing
from resources_ui.tabs.points.lineup import FIRST_MOVE, Lineup, PointsCell, Rank
from resources_ui.theme import face
from resources_ui.widgets import emblems
from resources_ui.widgets.tables import Cell, TableView
from resources_ui.widgets.wings import wings

_Step = TableView.CursorAction
_SIGNS = {"+": 1, "=": 1, "-": -1, "−": -1}
_MOST_PIPS = 8  # beyond which they are squeezed, and then given as numbers


class FightTable(TableView[Rank]):
    moved_points = Signal(int)  # of the current cell, by so many
    typed = Signal(str)

    def __init__(self) -> None:
        self._ranks: Sequence[Rank] = ()
        self._fitted: object = None
        self._pressed: Cell | None = None
        self.lineup = Lineup(wings())
        super().__init__("Fight", self.lineup)
        self.lineup.setParent(self)
        self.setProperty("acts_on_typing", True)
        self.setHorizontalHeader(drawing.Headings(Qt.Orientation.Horizontal, self))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setMinimumSectionSize(1)
        self.setItemDelegate(drawing.FightDelegate(self, self.lineup))
        self.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(TableView.ScrollMode.ScrollPerPixel)

    @property
    def cell(self) -> Cell:
        index = self.currentIndex()
        return self.lineup.cell(index) if index.isValid() else Cell()

    @property
    def cells(self) -> list[Cell]:
        """Of the current row."""
        row = self.currentIndex().row()
        return [self.lineup.cell(self.lineup.index(row, at)) for at in self._filled(row)]

    def show_ranks(self, ranks: Sequence[Rank]) -> None:
        self._ranks = ranks
        self.fit()

    def go_to_name(self, id: int) -> None:
        if (row := self._row_of(id)) is not None:
            self.go_to(row, 0)

    def fit(self) -> None:
        if not self._ranks:
            return
        here, row, column = self.current, self.currentIndex().row(), self.currentIndex().column()
        widths = self._column_widths()
        self.lineup.arrange(self._ranks, len(widths) - FIRST_MOVE)
        room = self.maximumViewportSize().height() // len(self._ranks)
        height = max(theme.em(1.6), min(theme.em(2.2), room))
        tension = next(at for at, each in enumerate(self._ranks) if each.character is None)
        if self._fitted != (fitted := (widths, height, tension, len(self._ranks))):
            self._fitted = fitted
            self.verticalHeader().setDefaultSectionSize(height)
            for at, width in enumerate(widths):
                self.setColumnHidden(at, not width and at != 1)
                self.setColumnWidth(at, max(1, width))
            self.setColumnWidth(len(widths), 1)
            self.clearSpans()
            self.setSpan(tension, 1, 1, len(RESOURCES))
            for at in range(FIRST_MOVE, len(widths) - 1, 2):
                self.setSpan(tension, at, 1, self.lineup.group_span)
            self.viewport().update()
        if here and not (self.current and self.current.id == here.id and self.cell.text):
            self._follow(here.id, row, column)

    def _follow(self, id: int, row: int, column: int) -> None:
        """Where the combatant or their cell has gone, the cursor rests on a name, which spends nothing."""
        now = self._row_of(id)
        if now is None:
            self.go_to(min(row, len(self._ranks) - 1), 0)
        else:
            self.go_to(now, column if column in self._filled(now) else 0)

    def _row_of(self, id: int) -> int | None:
        return next((at for at, each in enumerate(self._ranks) if each.id == id), None)

    def _column_widths(self) -> list[int]:
        """Of all but the last column. A resource that nobody has takes no room."""
        people = [each for each in self._ranks if each.character]
        names = (
            face(bold=True).width(str(each.cells[0].text)) + theme.em(2.4) * bool(each.cells[0].aside)
            for each in people
        )
        widths = [min(theme.em(10), max([theme.em(4.8), *names]) + theme.em(1.3) + 24)]
        least = [theme.em(6)]
        for at, resource in enumerate(RESOURCES, start=1):
            cells = [cell for each in people if isinstance(cell := each.cells[at], PointsCell)]
            pips = min(_MOST_PIPS, max((cell.limit or 0 for cell in cells), default=0))
            heading = face("small", True).width(resource.title()) + emblems.icon_size(face()) + 4
            needed = bool(cells) or resource == "momentum"
            widths.append((max(heading, pips * emblems.Pips.step()) + 2 * drawing.PADDING) * needed)
            least.append((heading + drawing.PADDING + 4) * needed)
        whole = self.viewport().width() - theme.em(2.2)
        # With large text, the pips are squeezed before the features or the headings are.
        squeeze = min(1.0, 0.62 * whole / sum(widths))
        widths = [max(floor, int(width * squeeze)) for width, floor in zip(widths, least, strict=True)]
        room = max(theme.em(6), whole - sum(widths))
        wanted = sorted(drawing.chip_width(move) for each in people for move in each.moves) or [0]
        chip = max(theme.em(6.5), min(theme.em(9.5), wanted[len(wanted) * 3 // 4]))
        places = max(
            1, min(room // chip, max(len(each.moves) * (1 if each.character else 2) for each in self._ranks))
        )
        return widths + [min(room // places, max(chip, min(wanted[-1], theme.em(14))))] * places

    def _filled(self, row: int) -> list[int]:
        columns = range(self.lineup.columnCount())
        return [at for at in columns if self.lineup.cell(self.lineup.index(row, at)).text]

    def _near(self, row: int, column: int) -> QModelIndex:
        """Among the features if the column is, and otherwise not."""

        def distance(at: int) -> tuple[bool, int]:
            return (at >= FIRST_MOVE) != (column >= FIRST_MOVE), abs(at - column)

        return self.lineup.index(row, min(self._filled(row), key=distance))

    def moveCursor(self, action: TableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Empty cells are passed over."""
        here = self.currentIndex()
        if not here.isValid():
            return self.lineup.index(0, 0)
        row, column = here.row(), here.column()
        filled, page = self._filled(row), max(1, self.viewport().height() // max(1, self.rowHeight(row)))
        across = {
            _Step.MoveLeft: max((at for at in filled if at < column), default=column),
            _Step.MoveRight: min((at for at in filled if at > column), default=column),
            _Step.MoveHome: filled[0],
            _Step.MoveEnd: filled[-1],
        }
        if action in across:
            return self.lineup.index(row, across[action])
        down = {_Step.MoveUp: -1, _Step.MoveDown: 1, _Step.MovePageUp: -page, _Step.MovePageDown: page}
        return self._near(max(0, min(len(self._ranks) - 1, row + down.get(action, 0))), column)

    def paintEvent(self, event: QPaintEvent) -> None:
        drawing.rule_rows(self, self.lineup)
        super().paintEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Whoever types a phrase here must not have its Enter land on a feature."""
        if search.strip() and search.isprintable():
            self.typed.emit(search)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in _SIGNS and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if isinstance(self.cell, PointsCell):
                self.moved_points.emit(_SIGNS[event.text()])
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self.offer_at(self.below_the_cell())
        elif (index := self.indexAt(event.pos())).isValid():
            self.setCurrentIndex(index)
            self.offer_at(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        hit = self.indexAt(event.position().toPoint()).isValid()
        self._pressed = self.cell if hit and event.button() == Qt.MouseButton.LeftButton else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has acted. A second would undo a pip, or use what took a potion's place."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        at, cell, self._pressed = event.position().toPoint(), self._pressed, None
        index = self.indexAt(at)
        if cell is None or index != self.currentIndex() or cell != self.cell or index.column() == 0:
            return
        pips = drawing.pips_of(cell, self.visualRect(index)) if isinstance(cell, PointsCell) else None
        if not isinstance(cell, PointsCell) or not (pips and pips.drawn):
            self.chosen.emit()
        elif (pip := pips.at(at.x())) is not None:
            self.moved_points.emit(pip + (pip >= cell.held) - cell.held)
