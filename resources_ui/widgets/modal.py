from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from resources_ui.widgets.cards import Card
from resources_ui.widgets.held_keys import ignore_held_keys
from resources_ui.widgets.layouts import move_focus, take_refuge
from resources_ui.widgets.text import ENTER, Button, restyle, shortened


class Modal(QDialog):
    """Enter presses the highlighted button: the one with the focus, or else the primary one.

    Qt's default button would have to be handed on each time that a stage of a roll hides it.
    """

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(shortened(title, 80))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setModal(True)
        ignore_held_keys(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        # Queued, as the focus also moves while a file picker is destroyed, when searching children crashes.
        application.focusChanged.connect(self._move_highlight, Qt.ConnectionType.QueuedConnection)

    def focusNextPrevChild(self, next: bool) -> bool:
        if take_refuge(self):
            return True
        return move_focus(self, next) if self.findChild(Card) else super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif ready := [each for each in self._primaries() if each.isVisible() and each.isEnabled()]:
            ready[0].click()

    def _primaries(self) -> list[Button]:
        buttons = self.findChildren(Button)
        return [each for each in buttons if each.property("role") == "primary" and each.window() is self]

    def _move_highlight(self) -> None:
        if self.isVisible():
            focused = self.focusWidget()
            for button in self._primaries():
                restyle(button, "tone", "plain" * (isinstance(focused, Button) and focused is not button))
