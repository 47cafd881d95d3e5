from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from resources_ui import keys
from resources_ui.commands.declaring import Spot, Toolbar, WindowCommand
from resources_ui.commands.table import on_toolbar
from resources_ui.session import Session
from resources_ui.widgets.layouts import STRETCH, row
from resources_ui.widgets.text import Button, MenuButton, Offers
from resources_ui.widgets.wings import wings

_GAP = 8


def button_for(session: Session, command: WindowCommand, text: str = "", role: str = "") -> Button:
    return Button(text or command.name, command.press(session), role, keys.named(", ".join(command.keys)))


class Tools(QWidget):
    """The buttons of the commands that name this toolbar. Those for which there is no room go into a menu."""

    def __init__(self, session: Session, toolbar: Toolbar) -> None:
        super().__init__(wings())
        self._session = session
        self._buttons: dict[WindowCommand, Button] = {}
        for command in on_toolbar(toolbar):
            spot = command.button or Spot(toolbar)
            self._buttons[command] = button_for(session, command, spot.text, spot.role)
        self._shown: list[WindowCommand] = []
        self._more = MenuButton("More", self._offers)
        self._more.setAccessibleName("Further commands")
        layout = row(*self._buttons.values(), self._more, STRETCH, on=self, gap=_GAP)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # Not in the middle of Qt's own laying out and showing.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._arrange)
        session.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(self._width_of(self._shown), self._more.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(self._more.sizeHint())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start()

    def _refresh(self) -> None:
        for command, button in self._buttons.items():
            button.setEnabled(command.applies(self._session))
        if self._shown != (shown := [each for each in self._buttons if each.shown(self._session)]):
            self._shown = shown
            self.updateGeometry()
        self._arrange()

    def _arrange(self) -> None:
        fitting = list(self._shown)
        if self.isVisible() and self._width_of(fitting) > self.width():
            while fitting and self._width_of(fitting) + _GAP + self._more.sizeHint().width() > self.width():
                fitting.pop()
        for command, button in self._buttons.items():
            button.setVisible(command in fitting)
        self._more.setVisible(fitting != self._shown)

    def _width_of(self, commands: list[WindowCommand]) -> int:
        return max(0, sum(self._buttons[each].sizeHint().width() + _GAP for each in commands) - _GAP)

    def _offers(self) -> Offers:
        left_out = (each for each in self._shown if self._buttons[each].isHidden())
        return [(each.name, each.press(self._session)) for each in left_out if each.applies(self._session)]
