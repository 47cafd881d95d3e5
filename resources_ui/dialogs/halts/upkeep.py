from functools import partial

from PySide6.QtWidgets import QGridLayout

from gm_tool.errors import Refusal
from gm_tool.model.draft import Draft
from gm_tool.model.records import Purse
from gm_tool.play.skip import Skip
from gm_tool.views.verdicts import OUTCOME_TONES
from gm_tool.wealth.dice import FateDice
from gm_tool.wealth.rolls import Roll
from gm_tool.wealth.upkeep import DIFFICULTY, WARNING, Upkeep, left_for, rehearsal, rehearsed
from gm_tool.words import capitalised, listed
from resources_ui import theme
from resources_ui.dialogs.halts.page import Page
from resources_ui.dialogs.roll_panel import RollPanel
from resources_ui.session import Session
from resources_ui.widgets.fields import TextField, Tick
from resources_ui.widgets.layouts import STRETCH, column, focus_in_view, holder, row
from resources_ui.widgets.text import Button, ElidedLabel, Label, restyle, shortened


class _Line:
    def __init__(self, upkeep: Upkeep, name: str) -> None:
        self.upkeep, self.name = upkeep, name
        self.rolled = False  # by the program
        self.wanting = True
        self.dice = TextField(f"{name}: dice", hint="-1, or + - 0 +")
        self.dice.setFixedWidth(theme.em(7))
        self.result = ElidedLabel()
        self.invoke = Button("Invoke", role="compact")
        self.invoke.setAccessibleName(f"Invoke for {name}")
        self.waive = Tick("Waive")
        self.waive.setAccessibleName(f"Waive {name}")


class UpkeepPage(Page):
    """A month's upkeep as one table. Dice that are typed or rolled go straight to their halts."""

    def __init__(self, session: Session, skip: Skip, table: list[Upkeep]) -> None:
        super().__init__(session, skip, table[0])
        campaign, self._table = self.campaign, table
        purses = {each.purse: campaign.get(Purse, each.purse) for each in table}
        self.heading = f"Upkeep of {listed(each.name for each in purses.values())}"
        levels = listed(f"{each.name} is at level {each.level}" for each in purses.values())
        self._lines: list[_Line] = []
        self._invoking: _Line | None = None
        grid = QGridLayout()
        for at, upkeep in enumerate(table):
            name = campaign.character(upkeep.character).name + f", {purses[upkeep.purse].name}" * (
                len(purses) > 1
            )
            self._lines.append(line := _Line(upkeep, name))
            for place, widget in enumerate(
                (ElidedLabel(shortened(name, 28), "strong"), line.dice, line.result, line.invoke, line.waive)
            ):
                grid.addWidget(widget, at, place)
            line.dice.textEdited.connect(partial(self._typed, line))
            line.waive.toggled.connect(partial(self._waived, line))
            line.invoke.press = partial(self._invoke, line)
        grid.setColumnStretch(2, 1)
        self._rest = Button("Roll the rest", self._roll_the_rest)
        self._whose, self._panel = Label(role="caption"), RollPanel(session)
        self._panel.rolled.connect(self._invoked)
        self._panel.odds.hide()  # the dice have fallen
        self._invokes = holder(column(self._whose, self._panel))
        terms = Label(f"{levels}; the difficulty is {DIFFICULTY}. {WARNING}", "muted", wrap=True)
        column(terms, grid, row(self._rest, STRETCH), self._invokes, on=self)
        self._refresh()

    @property
    def action(self) -> str:
        return "Go on" if not self._wanting else "Next player" if self._typing else "Roll"

    def act(self) -> None:
        self.hand_in()
        if not (wanting := self._wanting):
            super().act()
        elif self._typing:
            here = next((at for at, line in enumerate(self._lines) if line.dice.hasFocus()), -1)
            focus_in_view(next((line for line in self._lines[here + 1 :] if line.wanting), wanting[0]).dice)
        else:
            self._roll_the_rest()

    def hand_in(self) -> None:
        for line in self._wanting:
            if line.dice.value:
                focus_in_view(line.dice)
                FateDice.typed(line.dice.value)  # which refuses it

    def endings(self) -> list[Draft]:
        return [rehearsal(self.skip.draft, self._table)[0]]

    def take_focus(self) -> bool:
        self._lines[0].dice.setFocus()
        return True

    @property
    def _wanting(self) -> list[_Line]:
        return [line for line in self._lines if line.wanting]

    @property
    def _typing(self) -> bool:
        return self.campaign.settings.real_dice or any(
            line.dice.value and not line.rolled for line in self._lines
        )

    def _typed(self, line: _Line, text: str) -> None:
        try:
            line.upkeep.roll = Roll(FateDice.typed(text))
        except Refusal:
            line.upkeep.roll = None
        self._invoking = None
        self._refresh()

    def _waived(self, line: _Line, waived: bool) -> None:
        line.upkeep.waived = waived
        self._refresh()

    def _roll_the_rest(self) -> None:
        # One at a time, since a failure may use the purse up and spare the rest.
        while line := next((each for each in self._wanting if not each.dice.value), None):
            line.upkeep.roll, line.rolled = Roll(FateDice.rolled(self.session.rng)), True
            self._refresh()
        self.take_focus()

    def _invoke(self, line: _Line) -> None:
        self._invoking = None if line is self._invoking else line
        self._panel.clear()
        self._panel.roll = line.upkeep.roll
        self._refresh()
        focus_in_view(line.dice)

    def _invoked(self) -> None:
        if line := self._invoking:
            line.upkeep.roll = self._panel.roll
            self._refresh()
            line.dice.setFocus()

    def _refresh(self) -> None:
        for line, result in zip(self._lines, rehearsed(self.skip.draft, self._table), strict=True):
            upkeep, roll = line.upkeep, line.upkeep.roll
            line.wanting, counts = not result, bool(roll and not upkeep.waived)
            fixed = bool(roll and (line.rolled or roll.invokes))
            line.dice.setReadOnly(fixed)
            if roll and fixed:
                line.dice.setText(str(roll.dice).removeprefix("total "))
            outcome = upkeep.challenge.outcome(roll) if roll and counts else None
            line.result.setText(capitalised(f"{outcome.value}: {result}" if outcome else result))
            restyle(line.result, "tone", OUTCOME_TONES[outcome] if outcome else "")
            line.invoke.setEnabled(counts)
        self._rest.setVisible(self._typing and bool(self._wanting))
        self._invokes.setVisible(self._invoking is not None)
        if chosen := self._invoking:
            self._whose.setText(shortened(chosen.name))
            self._panel.show_challenge(
                left_for(chosen.upkeep, self.unclaimed, self._table), chosen.upkeep.challenge
            )
        self.changed.emit()
