"""A key that is held goes on typing or moving, and does nothing else twice."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

_KEY = Qt.Key
_MOVING_OR_ERASING = {
    *(_KEY.Key_Left, _KEY.Key_Right, _KEY.Key_Up, _KEY.Key_Down, _KEY.Key_PageUp, _KEY.Key_PageDown),
    *(_KEY.Key_Tab, _KEY.Key_Backtab, _KEY.Key_Backspace, _KEY.Key_Delete),
}
_COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class _Guard(QObject):
    """Follows the focus: filtering the whole application would send every event through Python."""

    def __init__(self) -> None:
        super().__init__()
        self._released = 0, 0  # the last key, and when
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._released = event.key(), event.timestamp()
            return False
        # Not Space, which also presses things.
        typing = event.text().strip() and event.text().isprintable() and not event.modifiers() & _COMMANDING
        typing = typing and not watched.property("acts_on_typing")
        if typing or event.key() in _MOVING_OR_ERASING or not self._repeats(event):
            return False
        event.accept()  # which also keeps it from the shortcuts
        return True

    def _repeats(self, event: QKeyEvent) -> bool:
        """X11 repeats a key as a release and a press at one instant. When busy, Qt fails to mark some."""
        instant = event.timestamp()
        return event.isAutoRepeat() or (instant > 0 and self._released == (event.key(), instant))

    def _follow_focus(self) -> None:
        if focused := QApplication.focusWidget():
            focused.installEventFilter(self)


@cache
def _guard() -> _Guard:
    return _Guard()


def ignore_held_keys(widget: QWidget) -> None:
    """For a window or a menu, which gets keys without the focus. Whatever has the focus is covered too."""
    widget.installEventFilter(_guard())
