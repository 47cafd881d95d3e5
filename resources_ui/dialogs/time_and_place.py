"""Moving the date and the party."""

from gm_tool.model.records import Place, Stunt
from gm_tool.play import scene
from gm_tool.play.skip import Skip, outlook
from gm_tool.reservoirs.daily import daily_names
from resources_ui.dialogs.days_ahead import DaysAhead
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.walk_through import walk_through
from resources_ui.session import Session
from resources_ui.widgets.fields import TextField, Tick


def pass_time(
    session: Session, days: int, *, provided: bool = False, note: str = "", typing: bool | None = None
) -> None:
    """One click, unless something halts it or the table rolls its own dice."""
    typing = session.campaign.settings.real_dice if typing is None else typing
    walk_through(
        session, Skip(session.campaign, days, None if typing else session.rng, provided=provided, note=note)
    )


def next_month(session: Session) -> None:
    pass_time(session, session.campaign.days_to_next_month)


def skip_ahead(session: Session) -> None:
    form = SkipForm(session)
    form.run(lambda: outlook(session.campaign, form.when.days, provided=form.provided.isChecked()))


def move_party(session: Session) -> None:
    campaign = session.campaign
    form = Form(session, "Where is the party?")
    known = [*scene.places_visited(session.document.journal), *(stunt.place for stunt in campaign.all(Stunt))]
    known += [each.name for each in campaign.all(Place)]
    place = form.add(TextField("Place", campaign.scene.place, known=filter(None, dict.fromkeys(known))))
    if campaign.uses("wealth"):
        form.hint("A Bargain Hunter stunt for this place will be ticked by itself.")
    form.commits(lambda: scene.move_to(session.campaign, place.value))


class SkipForm(Form):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Skip ahead", "Skip", 31)
        campaign = session.campaign
        self.when = DaysAhead(self, "Days", "To", campaign.today + 1)
        self.provided = self.add(Tick("Provided for: use no daily supplies"))
        self.real_dice = self.add(Tick("Roll real dice for each day", campaign.settings.real_dice))
        for tick in (self.provided, self.real_dice):
            self.reveal(tick, bool(daily_names(campaign)))
        # Only once this dialog is gone, since the skip may open one of its own.
        self.accepted.connect(self._skip)

    def _skip(self) -> None:
        pass_time(
            self.session,
            self.when.days,
            provided=self.provided.isChecked(),
            typing=self.real_dice.isChecked(),
        )
