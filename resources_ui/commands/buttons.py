from PySide6.QtWidgets import QWidget

from resources_ui.commands.declaring import Spot, Toolbar, WindowCommand
from resources_ui.commands.table import on_toolbar
from resources_ui.session import Session
from resources_ui.widgets.layouts import row
from resources_ui.widgets.text import Button
from resources_ui.widgets.wings import wings


def button_for(session: Session, command: WindowCommand, text: str = "", role: str = "") -> Button:
    return Button(text or command.name, command.press(session), role, ", ".join(command.keys))


class Tools(QWidget):
    """The buttons of the commands that name this toolbar."""

    def __init__(self, session: Session, toolbar: Toolbar) -> None:
        super().__init__(wings())
        self._session = session
        self._buttons: dict[WindowCommand, Button] = {}
        for command in on_toolbar(toolbar):
            spot = command.button or Spot(toolbar)
            self._buttons[command] = button_for(session, command, spot.text, spot.role)
        row(*self._buttons.values(), on=self)
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        for command, button in self._buttons.items():
            button.setVisible(command.shown(self._session))
            button.setEnabled(command.applies(self._session))
