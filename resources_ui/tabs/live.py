from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from resources_ui.commands.buttons import button_for
from resources_ui.commands.party import ADD_CHARACTER, BRING_IN, COPY_IN
from resources_ui.session import Session
from resources_ui.widgets.cards import Card
from resources_ui.widgets.layouts import STRETCH, Panel, column, row
from resources_ui.widgets.spotlight import spotlight_widgets
from resources_ui.widgets.text import Label
from resources_ui.widgets.wings import wings


class Live(QWidget):
    """Follows the session: at once while it is in view, and otherwise when it is next shown."""

    needs_campaign = True

    def __init__(self, session: Session) -> None:
        super().__init__(wings())
        self.session = session
        self._stale = True
        session.changed.connect(self._changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def search_field(self) -> QLineEdit | None:
        """Where Find goes."""
        return None

    def take_focus(self) -> None:
        """When the GM has asked for this tab by its key or its name."""

    def follow_window(self) -> None:
        """Its size has changed."""

    def prepare(self) -> bool:
        """Does a little of what would otherwise slow a later action. Returns whether there was any."""
        return False

    def point_out(self, changed: Collection[int]) -> None:
        """Brings into view, and briefly marks, whatever shows these characters and records."""
        cards = (card for card in self.findChildren(Card) if card.isVisible())
        spotlight_widgets([card for card in cards if any(view.record in changed for view in card.views)])

    def catch_up(self) -> None:
        if self._stale and (self.session.opened or not self.needs_campaign):
            self._stale = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def _changed(self) -> None:
        self._stale = True
        if self.isVisible():
            self.catch_up()


class Invitation(Panel):
    """What an empty tab is for, and the button that fills it."""

    def __init__(self, session: Session, title: str, purpose: str) -> None:
        super().__init__()
        labels = Label(title, "title", wrap=True), Label(purpose, "muted", wrap=True)
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.button = button_for(session, ADD_CHARACTER, role="primary")
        others = (button_for(session, command, role="link") for command in (BRING_IN, COPY_IN))
        ways = row(STRETCH, self.button, STRETCH), row(STRETCH, *others, STRETCH)
        column(STRETCH, *labels, *ways, STRETCH, on=self, margin=24, gap=12)

    def stand_in_for(self, content: QWidget, empty: bool) -> None:
        self.setVisible(empty)
        content.setVisible(not empty)
