"""Moving the date and the party."""

from PySide6.QtCore import QSignalBlocker

from gm_tool import limits
from gm_tool.model.records import Stunt
from gm_tool.play import scene
from gm_tool.play.skip import Skip
from resources_ui.dialogs.campaign_fields import DateField
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.upkeep import UpkeepDialog
from resources_ui.session import Session
from resources_ui.widgets.fields import Number, TextField


def pass_time(session: Session, days: int) -> None:
    skip = Skip(session.campaign, days)
    if skip.waiting:
        UpkeepDialog(session, skip).show()
    else:
        session.commit(skip.draft)


def next_month(session: Session) -> None:
    pass_time(session, session.campaign.days_to_next_month)


def skip_ahead(session: Session) -> None:
    form = SkipForm(session)
    form.run(lambda: Skip(session.campaign, form.wanted()))


def move_party(session: Session) -> None:
    campaign = session.campaign
    form = Form(session, "Where is the party?")
    known = [*scene.places_visited(session.document.journal), *(stunt.place for stunt in campaign.all(Stunt))]
    place = form.add(TextField("Place", campaign.scene.place, known=filter(None, dict.fromkeys(known))))
    if campaign.uses("wealth"):
        form.hint("A Bargain Hunter stunt for this place will be ticked by itself.")
    form.commits(lambda: scene.move_to(session.campaign, place.value))


class SkipForm(Form):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Skip ahead", "Skip", 31)
        self._calendar, self._today = session.campaign.calendar, session.campaign.today
        self.days = self.add(Number("Days", 1, 0, limits.SKIP_DAYS))
        self.date = self.add(DateField("To", self._calendar, self._calendar.date(self._today + 1)))
        self.days.valueChanged.connect(self._follow_days)
        self.date.changed.connect(self._follow_date)
        # Only once this dialog is gone, since the skip may open one of its own.
        self.accepted.connect(self._skip)

    def wanted(self) -> int:
        return self._calendar.day(self.date.value) - self._today

    def _follow_days(self, days: int) -> None:
        with QSignalBlocker(self.date):
            self.date.show_date(self._calendar, self._calendar.date(self._today + days))

    def _follow_date(self) -> None:
        with QSignalBlocker(self.days):
            self.days.setValue(max(0, min(self.wanted(), limits.SKIP_DAYS)))

    def _skip(self) -> None:
        pass_time(self.session, self.wanted())
