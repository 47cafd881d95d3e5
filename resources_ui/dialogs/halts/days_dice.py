from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QGridLayout

from gm_tool.errors import Refusal
from gm_tool.play.skip import Skip
from gm_tool.reservoirs.dice import describe_die, is_lost
from gm_tool.reservoirs.journey import DaysDice, Turn
from gm_tool.reservoirs.typed_dice import typed_portion
from resources_ui import theme
from resources_ui.dialogs.halts.page import Page
from resources_ui.session import Session
from resources_ui.widgets.fields import TextField, Tick
from resources_ui.widgets.layouts import column, focus_in_view, row
from resources_ui.widgets.text import ElidedLabel, Label, shortened


class _Die:
    """Its face is typed, or it is ticked as lost. Whichever was done last stands."""

    def __init__(self, turn: Turn) -> None:
        self.turn, (self.need, portion) = turn, turn
        which = self.need.name + f", portion {portion + 1}" * bool(portion)
        self.face = TextField(f"Face of {self.need.who}’s {which}", hint="Face")
        self.face.setFixedWidth(theme.em(3.6))
        self.lost = Tick("Lost")
        self.lost.setAccessibleName(f"{self.need.who} lost {which}")
        self.passed = False  # left blank with Enter, and so kept
        self.face.textEdited.connect(self._typed)
        self.lost.clicked.connect(self.face.clear)

    @property
    def is_entered(self) -> bool:
        return self.face.isEnabled() and bool(self.face.value or self.lost.isChecked())

    def _typed(self, text: str) -> None:
        lost = False
        with suppress(Refusal):  # it is refused when the day is handed in
            lost = is_lost(typed_portion(self.need.pool, text), self.need.pool.settings)
        self.lost.setChecked(lost)


class DaysDicePage(Page):
    """A day's real dice as one grid. `rolled_for` outlasts the day: those who leave it to the program."""

    def __init__(self, session: Session, skip: Skip, halt: DaysDice, rolled_for: set[int | None]) -> None:
        super().__init__(session, skip, halt)
        self._halt, self._rolled_for = halt, rolled_for
        self._dice: list[_Die] = []
        users = {need.owner: need.who for need, _ in halt.turns}
        names = {need.name.casefold(): need.name for need, _ in halt.turns}
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        for at, name in enumerate(names.values(), start=1):
            grid.addWidget(ElidedLabel(shortened(name, 18), "caption"), 0, at)
        for line, (owner, who) in enumerate(users.items(), start=1):
            grid.addWidget(ElidedLabel(shortened(who, 18), "strong"), line, 0)
            for at, name in enumerate(names, start=1):
                theirs = [
                    _Die(turn)
                    for turn in halt.turns
                    if (turn[0].owner, turn[0].name.casefold()) == (owner, name)
                ]
                self._dice += theirs
                grid.addLayout(column(*(row(die.face, die.lost, gap=4) for die in theirs), gap=2), line, at)
            for_me = Tick("Roll for me", owner in rolled_for)
            for_me.setAccessibleName(f"Roll for {who}")
            for_me.toggled.connect(partial(self._leave_to_the_program, owner))
            grid.addWidget(for_me, line, len(names) + 1)
        grid.setColumnStretch(len(names) + 2, 1)
        again = " A re-roll with Wisdom follows its die, as in “2 5”." * any(
            need.pool.rerolls for need, _ in halt.turns
        )
        die = describe_die(self.campaign.settings)
        hint = f"Type each face ({die}), or tick the dice that were lost; the rest are kept.{again}"
        column(Label(hint, "muted", wrap=True), grid, on=self)
        for each in self._dice:
            each.face.textEdited.connect(self.changed)
            each.lost.clicked.connect(self.changed)
        self._enable()

    @property
    def action(self) -> str:
        return "Next die" if self._wanting else "Next day"

    @property
    def begun(self) -> bool:
        return any(die.is_entered for die in self._dice)

    def act(self) -> None:
        for die in self._dice:
            die.passed |= die.face.hasFocus()
        if wanting := self._wanting:
            self._check()
            focus_in_view(wanting[0].face)
            self.changed.emit()
        else:
            super().act()

    def hand_in(self) -> None:
        """Dice whose faces are still awaited are left to be rolled."""
        self._check()
        wanting = self._wanting
        for die in self._dice:
            if die.face.isEnabled() and die.face.value:
                self._halt.thrown[die.turn] = typed_portion(die.need.pool, die.face.value)
            elif die.face.isEnabled() and die not in wanting:
                self._halt.enter(die.turn, kept=not die.lost.isChecked())

    def take_focus(self) -> bool:
        first = next((die for die in self._dice if die.face.isEnabled()), None)
        if first:
            first.face.setFocus()
        return first is not None

    @property
    def _wanting(self) -> list[_Die]:
        """Once faces are being typed, a blank is not taken for a kept die until Enter has passed it."""
        dice = [die for die in self._dice if die.face.isEnabled()]
        typing = any(die.face.value for die in dice)
        return [die for die in dice if typing and not (die.is_entered or die.passed)]

    def _check(self) -> None:
        for die in self._dice:
            if die.face.isEnabled() and die.face.value:
                try:
                    typed_portion(die.need.pool, die.face.value)
                except Refusal:
                    focus_in_view(die.face)
                    raise

    def _leave_to_the_program(self, owner: int | None, ticked: bool) -> None:
        (self._rolled_for.add if ticked else self._rolled_for.discard)(owner)
        self._enable()
        self.changed.emit()

    def _enable(self) -> None:
        """What has been entered is never rolled again."""
        for die in self._dice:
            theirs = die.need.owner not in self._rolled_for or die.is_entered
            die.face.setEnabled(theirs)
            die.lost.setEnabled(theirs)
