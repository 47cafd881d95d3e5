from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gm_tool import limits
from resources_ui import dialogs
from resources_ui.session import Session
from resources_ui.widgets.fields import Number
from resources_ui.widgets.layouts import row
from resources_ui.widgets.text import ENTER, Button, Label
from resources_ui.widgets.wings import wings

_A_WEEK = 7


class Travel(QWidget):
    """The days that the forecasts are for, and the button that passes them."""

    def __init__(self, session: Session) -> None:
        super().__init__(wings())
        self._session = session
        self.button = Button("Travel", self._travel, "primary", "Passes these days, using the daily supplies")
        self.days = Number("Days of travel", _A_WEEK, 1, limits.FORECAST_DAYS)
        self.days.installEventFilter(self)
        self._lead = Label("Forecast for")
        row(self.button, self._lead, self.days, Label("days"), on=self, gap=6).setContentsMargins(0, 0, 14, 0)
        self.hide()

    def offer(self, *, journey: bool, forecast: bool) -> None:
        self.button.setVisible(journey)
        self._lead.setVisible(not journey)
        self.setVisible(journey or forecast)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            # Once the click has placed the cursor, so that typing replaces the number.
            QTimer.singleShot(0, self, self.days.selectAll)
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ENTER:
            if self.button.isVisible() and not event.isAutoRepeat():
                self.days.selectAll()
                self._travel()
            return True
        return False

    def _travel(self) -> None:
        self._session.attempt(lambda: dialogs.time_and_place.pass_time(self._session, self.days.value()))
