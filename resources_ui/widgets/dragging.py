"""Dragging a row of a card, by the id of what it shows, onto a part of another widget."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QDrag, QDropEvent
from PySide6.QtWidgets import QRubberBand, QWidget

from resources_ui.widgets.text import Press

_FORMAT = "application/x-gm-tool-record"
# Given a record and a point: the part of the widget that would take it, and what a drop there does.
Takes = Callable[[int, QPoint], tuple[QRect, Press] | None]


class Carried(QMimeData):
    """The id is no part of the data, as it would mean something else in another running copy."""

    def __init__(self, record: int) -> None:
        super().__init__()
        self.record = record
        self.setData(_FORMAT, b"")


def drag(source: QWidget, record: int, grip: QPoint) -> None:
    # The window is its parent, since the row may be reused or gone before the drag is over.
    carrying = QDrag(source.window())
    carrying.setMimeData(Carried(record))
    carrying.setPixmap(source.grab())
    carrying.setHotSpot(grip)
    carrying.exec(Qt.DropAction.MoveAction)


class Drops(QObject):
    """Lets a widget take drops, and frames the part that would."""

    def __init__(self, target: QWidget, takes: Takes) -> None:
        super().__init__(target)
        self._takes = takes
        self._frame = QRubberBand(QRubberBand.Shape.Rectangle, target)
        target.setAcceptDrops(True)
        target.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self._frame.hide()
        if not isinstance(event, QDropEvent) or not isinstance(carried := event.mimeData(), Carried):
            return False
        taken = self._takes(carried.record, event.position().toPoint())
        dropped = event.type() == QEvent.Type.Drop
        # Unless it is let in, nothing more is heard of a drag that came over a part that does not take it.
        event.setAccepted(bool(taken) or event.type() == QEvent.Type.DragEnter)
        self._frame.setVisible(bool(taken) and not dropped)
        if taken:
            self._frame.setGeometry(taken[0])
            self._frame.raise_()
            if dropped:
                QTimer.singleShot(0, self, taken[1])  # a dialog must not open inside the drag
        return True
