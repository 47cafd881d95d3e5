from functools import cache

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

ALONE: set[QWidget] = set()


@cache
def wings() -> QWidget:
    """The hidden parent of every widget from its making until a layout takes it.

    Python's collector frees a widget that has no parent at any moment, even while Qt is going
    through its list of widgets, and that kills the process. One left here only wastes memory.
    """
    return QWidget()


def keep_alone(window: QWidget, until: QObject) -> None:
    """Keeps a window that must have no parent from the collector, for as long as the other lives."""
    ALONE.add(window)
    window.destroyed.connect(lambda: ALONE.discard(window))
    until.destroyed.connect(window.deleteLater)
