from functools import cache

from PySide6.QtWidgets import QWidget


@cache
def wings() -> QWidget:
    """The hidden parent of every widget from its making until a layout takes it.

    Python's collector frees a widget that has no parent at any moment, even while Qt is going
    through its list of widgets, and that kills the process. One left here only wastes memory.
    """
    return QWidget()
