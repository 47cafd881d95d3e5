from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_tool.model.campaign import Campaign
from gm_tool.model.draft import Draft
from gm_tool.model.passage import Halt, PlanCame
from gm_tool.play.skip import Skip
from gm_tool.reservoirs.journey import RanDry
from gm_tool.words import listed
from resources_ui.session import Session
from resources_ui.widgets.layouts import STRETCH, column, row
from resources_ui.widgets.text import Button, Label, shortened
from resources_ui.widgets.wings import wings


class Page(QWidget):
    """What the dialog shows of the halts that are waiting."""

    changed = Signal()
    settled = Signal()
    rolled = Signal()  # so the next Enter is for its action, and must not spend another invoke

    def __init__(self, session: Session, skip: Skip, halt: Halt) -> None:
        super().__init__(wings())
        self.session, self.skip = session, skip
        self.campaign = skip.draft.campaign
        self.heading = halt.describe(self.campaign)

    @property
    def unclaimed(self) -> Campaign:
        """Without what the purchases that have dice showing count on."""
        return self.session.open_rolls.left_for(self.campaign.resuming_at(0), None)

    @property
    def action(self) -> str:
        """What Enter does. Nothing, while the page has a highlighted button of its own."""
        return "Go on"

    @property
    def begun(self) -> bool:
        """Whether it holds dice that its halts do not have yet."""
        return False

    def endings(self) -> list[Draft]:
        """What would settle the Fate dice that it shows."""
        return []

    def hand_in(self) -> None:
        """Gives its halts what has been entered, or refuses it."""

    def act(self) -> None:
        self.hand_in()
        self.skip.go_on(self.session.rng)
        self.settled.emit()

    def take_focus(self) -> bool:
        """Returns whether it has somewhere to type."""
        return False

    def settle(self, how: Callable[[Draft], object]) -> None:
        self.skip.settle(how)
        self.settled.emit()


class PlanPage(Page):
    def __init__(self, session: Session, skip: Skip, halt: PlanCame) -> None:
        super().__init__(session, skip, halt)
        notes = Label(wrap=True)
        column(notes, on=self)
        notes.say("\n".join(filter(None, ["Secret." * halt.plan.secret, halt.plan.gm_notes])))


class RanDryPage(Page):
    def __init__(self, session: Session, skip: Skip, halt: RanDry) -> None:
        super().__init__(session, skip, halt)
        layout = column(
            Label("Days without are counted. What they do is yours to say.", "muted", wrap=True), on=self
        )
        if names := halt.shareable():
            share = Button(
                f"Share out {shortened(listed(names))} and go on", lambda: self.settle(halt.share_out)
            )
            layout.addLayout(row(share, STRETCH))
