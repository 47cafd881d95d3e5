from PySide6.QtWidgets import QGridLayout

from gm_tool.play.skip import Skip
from gm_tool.reservoirs.dice import describe_die
from gm_tool.reservoirs.journey import DaysDice, Turn
from resources_ui.dialogs.halts.page import Page
from resources_ui.session import Session
from resources_ui.widgets.fields import Tick
from resources_ui.widgets.layouts import column
from resources_ui.widgets.text import ElidedLabel, Label, shortened


class DaysDicePage(Page):
    """A day's real dice as one grid. `rolled_for` outlasts the day: those who leave it to the program."""

    def __init__(self, session: Session, skip: Skip, halt: DaysDice, rolled_for: set[int | None]) -> None:
        super().__init__(session, skip, halt)
        self._halt, self._rolled_for = halt, rolled_for
        self._lost: dict[Turn, Tick] = {}
        users = {need.owner: need.who for need, _ in halt.turns}
        names = {need.name.casefold(): need.name for need, _ in halt.turns}
        grid = QGridLayout()
        grid.setHorizontalSpacing(28)
        for at, name in enumerate(names.values(), start=1):
            grid.addWidget(ElidedLabel(shortened(name, 18), "caption"), 0, at)
        for line, (owner, who) in enumerate(users.items(), start=1):
            grid.addWidget(ElidedLabel(shortened(who, 18), "strong"), line, 0)
            for at, name in enumerate(names, start=1):
                turns = [
                    turn for turn in halt.turns if (turn[0].owner, turn[0].name.casefold()) == (owner, name)
                ]
                grid.addLayout(column(*map(self._tick, turns), gap=2), line, at)
            for_me = Tick("Roll for me", owner in rolled_for)
            for_me.setAccessibleName(f"Roll for {who}")
            for_me.toggled.connect(lambda ticked, owner=owner: self._leave_to_the_program(owner, ticked))
            grid.addWidget(for_me, line, len(names) + 1)
        grid.setColumnStretch(len(names) + 2, 1)
        again = ", after any re-roll with Wisdom" * any(need.pool.rerolls for need, _ in halt.turns)
        die = describe_die(self.campaign.settings)
        column(
            Label(f"Tick each die that was lost{again}. The rest are kept ({die}).", "muted", wrap=True),
            grid,
            on=self,
        )

    @property
    def action(self) -> str:
        return "Next day"

    @property
    def begun(self) -> bool:
        return any(tick.isChecked() for tick in self._lost.values())

    def hand_in(self) -> None:
        for turn, tick in self._lost.items():
            if turn[0].owner not in self._rolled_for:
                self._halt.enter(turn, kept=not tick.isChecked())

    def _tick(self, turn: Turn) -> Tick:
        need, portion = turn
        tick = self._lost[turn] = Tick("Lost")
        tick.setAccessibleName(f"{need.who} lost {need.name}" + f", portion {portion + 1}" * bool(portion))
        tick.setEnabled(need.owner not in self._rolled_for)
        tick.toggled.connect(self.changed)
        return tick

    def _leave_to_the_program(self, owner: int | None, ticked: bool) -> None:
        (self._rolled_for.add if ticked else self._rolled_for.discard)(owner)
        for (need, _), tick in self._lost.items():
            tick.setEnabled(need.owner not in self._rolled_for)
