from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gm_tool.quick.readings import Reading, Readings
from resources_ui import keys, theme
from resources_ui.theme import face
from resources_ui.widgets import painting
from resources_ui.widgets.tables import Cell, CellDelegate, ListModel, ModelIndex, TableView
from resources_ui.widgets.text import shortened

_PADDING = 6
_LONGEST_WORDS, _LONGEST_EFFECT = 140, 400


class SuggestionList(TableView[Reading | Readings]):
    """A child of the window rather than a popup, which would take the keyboard away from the bar.

    Its rows are readings, or else the one set that has none, to say why.
    """

    def __init__(self, bar: QWidget) -> None:
        super().__init__("Suggestions", ListModel(bar, [""], _cells), (0,))
        self._bar = bar
        self.setObjectName("suggestions")
        self.setParent(bar.window())
        self.setItemDelegate(_WordsOverEffect(self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def reading(self) -> Reading | None:
        """The one that Enter takes."""
        current = self.current
        return current if isinstance(current, Reading) and not self.isHidden() else None

    def offer(self, readings: Readings) -> None:
        if not readings.found:
            self._show([readings], "")
        elif readings.meant:
            self._show(readings.found, "", 0)
        else:
            self._show(readings.found, f"{readings.doubt}: press ↓ to choose, or type more")

    def invite(self, examples: Sequence[Reading]) -> None:
        self._show(examples, keys.named("For example. F1 lists all the phrases"))

    def step(self, by: int) -> None:
        row, count = self.currentIndex().row(), len(self.rows.things)
        if count and isinstance(self.rows.things[0], Reading):
            self.go_to((row + by) % count if row >= 0 or by > 0 else count - 1)

    def _show(self, rows: Sequence[Reading | Readings], caption: str, current: int = -1) -> None:
        self.rows.show(rows, [caption])
        self.horizontalHeader().setVisible(bool(caption))
        self.setAccessibleDescription(caption)
        if current < 0:
            self.selectionModel().clear()
        else:
            self.go_to(current)
        width = min(theme.em(36), self.window().width() - 20)
        height = self.horizontalHeader().sizeHint().height() * bool(caption) + 8
        for row in range(len(rows)):
            self.setRowHeight(row, sum(_heights(self.rows.cell(self.rows.index(row, 0)), width - 24)))
            height += self.rowHeight(row)
        corner = self._bar.mapTo(self.window(), QPoint(self._bar.width(), self._bar.height() + 3))
        self.setGeometry(
            max(10, corner.x() - width),
            corner.y(),
            width,
            min(height, self.window().height() - corner.y() - 10),
        )
        self.raise_()
        self.show()


class _WordsOverEffect(CellDelegate):
    def paint_cell(self, painter: QPainter, box: QRect, index: ModelIndex) -> None:
        cell = self.table.rows.cell(index)
        above, words, effect, _ = _heights(cell, box.width())
        first = QRect(box.left(), box.top() + above, box.width(), words)
        ink = "muted" if cell.faded else "text"
        painting.write(painter, first, str(cell.text), face(bold=True), ink, painting.WRAPPED)
        second = QRect(box.left(), first.bottom() + 1, box.width(), effect)
        painting.write(painter, second, cell.aside, face("small"), ink, painting.WRAPPED)


def _heights(cell: Cell, width: int) -> tuple[int, int, int, int]:
    words = painting.wrapped_size(str(cell.text), face(bold=True), width)
    return (
        _PADDING,
        words.height(),
        painting.wrapped_size(cell.aside, face("small"), width).height(),
        _PADDING,
    )


def _cells(row: Reading | Readings) -> list[Cell]:
    if isinstance(row, Reading):
        return [
            Cell(
                shortened(row.words, _LONGEST_WORDS),
                aside=shortened(row.effect, _LONGEST_EFFECT),
                faded=row.action is None,
            )
        ]
    nearest = f"The nearest form is “{row.nearest}”. " * bool(row.nearest)
    return [
        Cell(
            shortened(row.trouble, _LONGEST_WORDS),
            aside=nearest + keys.named("F1 lists the phrases."),
            faded=True,
        )
    ]
