"""A brief mark on what has just changed."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QScrollArea, QTableView, QWidget

from resources_ui.theme import colour

_MILLISECONDS = 1500
_STROKE = 3


class Spotlight(QWidget):
    """A thick outline, so that colour does not stand alone. It lets clicks through, and goes by itself."""

    def __init__(self, over: QWidget, box: QRect) -> None:
        super().__init__(over)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(box)
        self.show()
        QTimer.singleShot(_MILLISECONDS, self, self.deleteLater)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("warn"), _STROKE))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 7, 7)


class _AllRound(Spotlight):
    """Follows its widget, which may not yet have been laid out for the change."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over, over.rect())
        over.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        return False


def spotlight_widgets(widgets: Sequence[QWidget]) -> None:
    """Where they cannot all be in view, the first is."""
    for widget in reversed(widgets):
        _AllRound(widget)
        outer = widget.parentWidget()
        while outer and not isinstance(outer, QScrollArea):
            outer = outer.parentWidget()
        if isinstance(outer, QScrollArea):
            outer.ensureWidgetVisible(widget, 0, 0)


def spotlight_cells(view: QAbstractItemView, cells: Sequence[QModelIndex]) -> None:
    for cell in reversed(cells):
        view.scrollTo(cell)
    for cell in cells:
        Spotlight(view.viewport(), view.visualRect(cell))


def spotlight_rows(view: QTableView, rows: Sequence[int]) -> None:
    for row in reversed(rows):
        view.scrollTo(view.model().index(row, 0))
    for row in rows:
        box = QRect(0, view.rowViewportPosition(row), view.viewport().width(), view.rowHeight(row))
        Spotlight(view.viewport(), box)
