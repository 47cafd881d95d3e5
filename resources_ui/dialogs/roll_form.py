from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.wealth.rolls import Challenge, Roll
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.roll_panel import RollPanel
from resources_ui.dialogs.secret_roll import hold_dice
from resources_ui.session import Session
from resources_ui.widgets.messages import ask


class RollForm(Form):
    """A form around one roll of the Fate dice. Once they are showing, they go only on purpose."""

    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session, title, "Settle the roll", 33)
        self.panel = RollPanel(session)
        hold_dice(self, lambda: [self.rule()])

    @property
    def roll(self) -> Roll:
        if self.panel.roll is None:
            raise Refusal("Roll the dice first.")
        return self.panel.roll

    def show_challenge(self, challenge: Challenge) -> None:
        """It offers no invoke that a purchase with dice showing counts on."""
        session = self.session
        self.panel.show_challenge(session.open_rolls.left_for(session.campaign, None), challenge)
        session.dice_moved.emit()

    def rule(self) -> Draft:
        raise NotImplementedError

    def discarding(self) -> Draft:
        raise NotImplementedError

    def reject(self) -> None:
        if self.panel.roll is None:
            super().reject()
        else:
            ask(
                self,
                "Discarding the dice is noted in the ledger.",
                {"Discard the roll": self._discard},
                "Go back",
            )

    def _discard(self) -> None:
        self.session.act(lambda _: self.discarding())
        self.accept()
