from PySide6.QtCore import QObject, QSignalBlocker

from gm_tool import limits
from resources_ui.dialogs.campaign_fields import DateField
from resources_ui.dialogs.forms import Form
from resources_ui.widgets.fields import Number


class DaysAhead(QObject):
    """Two fields of a form, a number of days and a date, each of which follows the other."""

    def __init__(self, form: Form, days_name: str, date_name: str, day: int) -> None:
        super().__init__(form)
        self._calendar, self._today = form.session.campaign.calendar, form.session.campaign.today
        self._days = form.add(Number(days_name, max(0, day - self._today), 0, limits.SKIP_DAYS))
        self._date = form.add(DateField(date_name, self._calendar, self._calendar.date(day)))
        self._days.valueChanged.connect(self._follow_days)
        self._date.changed.connect(self._follow_date)

    @property
    def day(self) -> int:
        return self._calendar.day(self._date.value)

    @property
    def days(self) -> int:
        return self.day - self._today

    def _follow_days(self, days: int) -> None:
        with QSignalBlocker(self._date):
            self._date.show_date(self._calendar, self._calendar.date(self._today + days))

    def _follow_date(self) -> None:
        with QSignalBlocker(self._days):
            self._days.setValue(max(0, min(self.days, limits.SKIP_DAYS)))
