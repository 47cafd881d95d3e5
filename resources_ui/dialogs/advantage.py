from gm_tool import limits
from gm_tool.model.draft import Draft
from gm_tool.model.records import Aspect, Character, Purse
from gm_tool.wealth import advantages
from gm_tool.wealth.advantages import Advantage
from gm_tool.wealth.rolls import Challenge
from resources_ui.dialogs.fate_dice import EndingButton
from resources_ui.dialogs.roll_form import RollForm
from resources_ui.dialogs.ruling import secret_field
from resources_ui.dialogs.secret_roll import follow_secrecy
from resources_ui.session import Session
from resources_ui.widgets.fields import Dropdown, Number, TextField, Tick
from resources_ui.widgets.layouts import STRETCH, row
from resources_ui.widgets.text import Label


def create_advantage(session: Session, character: Character) -> None:
    form = AdvantageForm(session, character)
    form.commits(form.rule)


class AdvantageForm(RollForm):
    def __init__(self, session: Session, character: Character) -> None:
        super().__init__(session, f"{character.name} creates an advantage")
        self._character = character.id
        known: list[Aspect | Purse] = [*session.campaign.owned(Aspect, character.id)]
        known += session.campaign.purses_of(character.id)
        self.name = self.add(TextField("New aspect", hint="Such as: Usurious Loan"))
        self.aspect: Dropdown[Aspect | Purse | None] = self.add(
            Dropdown("Or build on", [("Nothing: it is new", None), *((each.name, each) for each in known)])
        )
        self.permits = self.add(Tick("Permits a purchase one level higher", True))
        self.secret = follow_secrecy(self, secret_field(self))
        self.rating = Number("Skill rating", 2, -limits.LEVEL, limits.LEVEL)
        self.difficulty = Number("Difficulty", 2, -limits.LEVEL, limits.LEVEL)
        self.add_row("Skill rating", row(self.rating, Label("against difficulty"), self.difficulty, STRETCH))
        self.fields.addRow(self.panel)
        self.settle = EndingButton(self.submit)
        self.footer.insertWidget(0, self.settle)
        self.ok.hide()
        for signal in (
            self.aspect.currentIndexChanged,
            self.rating.valueChanged,
            self.difficulty.valueChanged,
        ):
            signal.connect(self._refresh)
        self.name.textChanged.connect(self._refresh)
        self.panel.rolled.connect(self._rolled)
        self._refresh()

    def rule(self) -> Draft:
        return advantages.create_advantage(self.session.campaign, self._advantage(), self.roll).draft

    def discarding(self) -> Draft:
        return advantages.discard(self.session.campaign, self._advantage(), self.roll)

    def _advantage(self) -> Advantage:
        permits, secret = self.permits.isChecked(), self.secret.isChecked()
        new = Aspect(name=self.name.value, owner=self._character, permits=permits, secret=secret)
        challenge = Challenge(self._character, self.difficulty.value(), self.rating.value())
        return Advantage(self.aspect.value or new, challenge)

    def _rolled(self) -> None:
        self._refresh()
        self.settle.setFocus()

    def _refresh(self) -> None:
        advantage, roll = self._advantage(), self.panel.roll
        for new_only in (self.name, self.permits):
            new_only.setEnabled(not advantage.aspect.id and not roll)
        for field in (self.aspect, self.secret, self.rating, self.difficulty):
            field.setEnabled(not roll)
        self.panel.setEnabled(0 < len(advantage.aspect.name) <= limits.NAME_LENGTH)
        self.show_challenge(advantage.challenge)
        if roll:
            choice = advantages.create_advantage(self.session.campaign, advantage, roll)
            self.settle.spell_out("Settle the roll", choice.consequence)
        self.settle.setVisible(roll is not None)
