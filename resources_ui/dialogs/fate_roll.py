"""Four Fate dice for anything at all."""

from gm_tool import limits
from gm_tool.model.draft import Draft
from gm_tool.model.records import Stunt
from gm_tool.wealth import fate
from gm_tool.wealth.rolls import Challenge
from gm_tool.wealth.stunts import stunts_of
from resources_ui.dialogs.campaign_fields import by_name
from resources_ui.dialogs.roll_form import RollForm
from resources_ui.dialogs.secret_roll import secret_tick
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, OptionalNumber, TextField
from resources_ui.widgets.layouts import STRETCH, row
from resources_ui.widgets.text import Label, shortened


def roll_fate(session: Session, challenge: Challenge, note: str = "", *, at_once: bool = False) -> None:
    """`at_once` is for terms that have been typed already."""
    form = FateRollForm(session, challenge, note)
    form.commits(form.rule)
    if not at_once:
        form.rating.setFocus()
        form.rating.selectAll()
    elif session.campaign.settings.real_dice:
        form.panel.take_focus()
    else:
        form.panel.roll_button.click()


class FateRollForm(RollForm):
    def __init__(self, session: Session, challenge: Challenge, note: str) -> None:
        super().__init__(session, "Roll the Fate dice")
        campaign = session.campaign
        self.who = self.add(Dropdown("Who", [*by_name(campaign.active), ("The GM", 0)], challenge.character))
        self.rating = Number("Skill rating", challenge.rating, -limits.LEVEL, limits.LEVEL)
        against = challenge.difficulty if challenge.opposed else None
        self.difficulty = OptionalNumber("Difficulty", against, limits.LEVEL, "None")
        self.add_row("Skill rating", row(self.rating, Label("against difficulty"), self.difficulty, STRETCH))
        self.note = self.add(TextField("For", note, "Optional; the players can see it"))
        self.add(secret_tick(self))
        self.stunts = self.hint(role="small")
        self.fields.addRow(self.panel)
        for terms in (self.who.currentIndexChanged, self.rating.valueChanged, self.difficulty.valueChanged):
            terms.connect(self._refresh)
        self.panel.rolled.connect(self._rolled)
        self._refresh()

    def rule(self) -> Draft:
        return fate.settle(self.session.campaign, self._challenge(), self.roll, self.note.value)

    def discarding(self) -> Draft:
        return fate.discard(self.session.campaign, self._challenge(), self.roll)

    def _challenge(self) -> Challenge:
        return fate.plain_challenge(self.who.value, self.rating.value(), self.difficulty.number)

    def _rolled(self) -> None:
        self._refresh()
        self.ok.setFocus()

    def _refresh(self) -> None:
        """The numbers stay open after the roll, for a stunt remembered or an opponent who rolls second."""
        campaign, rolled = self.session.campaign, self.panel.roll is not None
        self.who.setEnabled(not rolled)
        self.ok.setVisible(rolled)
        stunts = stunts_of(campaign, self.who.value, "own")
        self.stunts.setText("\n".join(map(_reminder, stunts)))
        self.reveal(self.stunts, bool(stunts))
        self.show_challenge(self._challenge())


def _reminder(stunt: Stunt) -> str:
    return shortened(": ".join(filter(None, [stunt.name, stunt.notes])), 160)
