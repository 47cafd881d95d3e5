from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gm_tool.errors import Refusal
from gm_tool.model.campaign import Campaign
from gm_tool.views.verdicts import OUTCOME_TONES
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.wealth.open_rolls import less_last_bonus
from gm_tool.wealth.rolls import Challenge, Invoke, Roll
from gm_tool.words import capitalised, signed
from resources_ui.dialogs.fate_dice import FateDiceView, OddsBar
from resources_ui.dialogs.invoke_rows import Use, invoke_rows
from resources_ui.session import Session
from resources_ui.widgets.card_row import Act, caption
from resources_ui.widgets.cards import Card
from resources_ui.widgets.fields import TextField
from resources_ui.widgets.layouts import STRETCH, column, focus_in_view, holder, row
from resources_ui.widgets.text import ENTER, Button, ElidedLabel, Label, Offers, pop_up, restyle
from resources_ui.widgets.wings import wings


class RollPanel(QWidget):
    """Odds, then dice, then invokes. It spends nothing: its owner settles `roll`."""

    rolled = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(wings())
        self.session = session
        self.roll: Roll | None = None
        self.objections: Callable[[], list[str]] = list
        self.allowed: list[str] = []  # the objections that the GM accepted before the dice fell
        self._shown: tuple[Campaign, Challenge, Outcome | None] | None = None
        self._typing: bool | None = None  # None follows the campaign's setting
        self._rerolling: Invoke | None = None  # waits for its typed dice

        self.odds, self.dice = OddsBar(), FateDiceView()
        self.roll_button = Button("Roll", self._roll, "primary")
        self.switch = Button("Type real dice", self._switch)
        self.typed = TextField("Real dice", hint="A total, such as -1, or faces: + - 0 +")
        self.typed.returnPressed.connect(self._take_typed)
        self._typed_row = holder(row(self.typed, Button("Enter dice", self._take_typed, "primary")))
        self.problem = Label(role="small", wrap=True)
        self.outcome, self.working = Label(role="title"), ElidedLabel(role="muted")
        self._result = holder(row(self.outcome, self.working, grow=self.working))
        self.invokes = Card()
        dice_row = row(self.dice, STRETCH, self.roll_button, self.switch)
        column(self.odds, dice_row, self._typed_row, self.problem, self._result, self.invokes, on=self)
        self.problem.hide()

    def show_challenge(self, campaign: Campaign, challenge: Challenge, ruled: Outcome | None = None) -> None:
        self._shown = campaign, challenge, ruled
        roll, typing = self.roll, self.is_typing
        options = challenge.options(campaign, roll) if roll and not ruled else []
        self.odds.show_odds(challenge.odds)
        self.odds.setVisible(challenge.opposed)
        self.dice.show_dice(roll.dice if roll else None)
        self.roll_button.setVisible(not roll and not typing)
        labels = ("Type re-rolls", "Re-roll for me") if roll else ("Type real dice", "Roll for me")
        self.switch.relabel(labels[typing])
        self.switch.setVisible(not roll or bool(options))
        self._typed_row.setVisible(typing and (not roll or self._rerolling is not None))
        self._result.setVisible(roll is not None)
        rows = []
        if roll:
            outcome = ruled or challenge.outcome(roll)
            verdict = capitalised(outcome.value).replace("Success with", "With")
            self.outcome.setText(verdict if challenge.opposed else signed(challenge.total(roll)))
            restyle(self.outcome, "tone", OUTCOME_TONES[outcome] if challenge.opposed else "")
            self.working.setText(challenge.working(roll))
            rows = invoke_rows(options, self._uses(challenge, roll), self._ask_which)
        earlier = less_last_bonus(roll) if roll and not ruled else None
        back = [Act("Take back the +2", partial(self._show, earlier), role="link")] if earlier else []
        self.invokes.show_rows([caption("Invoke", *back), *rows] if rows or back else [])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in the field has entered the dice, and must not go on to press a button of the dialog.
        event.setAccepted(event.key() in ENTER)

    def clear(self) -> None:
        self.roll = self._rerolling = None
        self.typed.clear()
        self.problem.say("")

    def follow_setting(self) -> None:
        self._typing = None

    def resume(self, roll: Roll | None) -> None:
        """Another purchase's dice, or none. What was being typed was not for them."""
        self.clear()
        self.roll = roll

    def take_focus(self) -> None:
        focus_in_view(self.typed if self.is_typing else self.roll_button)

    @property
    def is_typing(self) -> bool:
        return self.session.campaign.settings.real_dice if self._typing is None else self._typing

    def _uses(self, challenge: Challenge, roll: Roll) -> list[Use]:
        raised = roll.invoking(Invoke(None))
        reached = (
            capitalised(challenge.outcome(raised).name)
            if challenge.opposed
            else signed(challenge.total(raised))
        )
        return [
            Use(f"+2 → {reached}", "+2 from", lambda invoke: self._show(roll.invoking(invoke))),
            Use("Re-roll", "Re-roll with", self._reroll),
        ]

    def _ask_which(self, name: str, offers: Offers) -> None:
        button = next(
            each
            for each in self.invokes.findChildren(Button)
            if each.isVisible() and each.accessibleName() == name
        )
        pop_up(button, offers, button.mapToGlobal(button.rect().bottomLeft()))

    def _switch(self) -> None:
        self._typing, self._rerolling = not self.is_typing, None
        self._refresh()
        if not self.roll:
            self.take_focus()

    def _roll(self) -> None:
        self._begin(lambda: FateDice.rolled(self.session.rng))

    def _begin(self, dice: Callable[[], FateDice]) -> None:
        def throw(allowed: list[str]) -> None:
            self.allowed = allowed
            self._show(Roll(dice()))

        self.session.allowing(self.objections(), throw)

    def _reroll(self, invoke: Invoke) -> None:
        if self.is_typing:
            self._rerolling = invoke
            self._refresh()
            focus_in_view(self.typed)
        elif self.roll:
            self._show(self.roll.invoking(replace(invoke, reroll=FateDice.rolled(self.session.rng))))

    def _take_typed(self) -> None:
        try:
            dice = FateDice.typed(self.typed.text())
        except Refusal as refusal:
            self.problem.say(str(refusal), "bad")
            return
        if self.roll and self._rerolling:
            self._show(self.roll.invoking(replace(self._rerolling, reroll=dice)))
        elif not self.roll:
            self._begin(lambda: dice)

    def _show(self, roll: Roll) -> None:
        self.clear()
        self.roll = roll
        self.rolled.emit()

    def _refresh(self) -> None:
        if self._shown:
            self.show_challenge(*self._shown)
