"""The dialog behind every roll of resource dice: its terms, its odds, and then rolled or typed dice."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QListWidget, QSpinBox

from gm_tool.errors import Refusal
from gm_tool.reservoirs.dice import Pool, describe_die
from gm_tool.reservoirs.task import Task
from gm_tool.words import capitalised, dice
from resources_ui.dialogs.forms import Form
from resources_ui.dialogs.real_dice import RealDice
from resources_ui.dialogs.secret_roll import secret_tick
from resources_ui.session import Session
from resources_ui.widgets.plots import Bars
from resources_ui.widgets.text import Button

_BARS = 16


def throw(session: Session, task: Task, typing: bool | None = None) -> None:
    """One click, unless the table rolls its own dice."""
    if task.pools and (session.campaign.settings.real_dice if typing is None else typing):
        TaskForm(session, task.name).start(lambda: task, typing=True)
    else:
        session.allowing(
            task.objections(), lambda allowed: session.settle(task, task.roll(session.rng), allowed)
        )


class TaskForm(Form):
    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session, title, "Roll", 33)
        self._typing = session.campaign.settings.real_dice

    def start(self, plan: Callable[[], Task], typing: bool = False) -> None:
        """Call once the fields that `plan` reads are in place."""
        self._plan = plan
        self._typing |= typing
        for kind, signal in (
            (QSpinBox, "valueChanged"),
            (QComboBox, "currentIndexChanged"),
            (QLineEdit, "textEdited"),
            (QAbstractButton, "toggled"),
            (QListWidget, "itemChanged"),
        ):
            for field in self.findChildren(kind):
                getattr(field, signal).connect(self.refresh)
        self.add(secret_tick(self))
        self.odds = self.hint(role="")
        self.plot = Bars("Odds", 6)
        self.real_dice = RealDice()
        self.real_dice.edited.connect(self._label_switch)
        self.fields.addRow(self.plot)
        self.fields.addRow(self.real_dice)
        self.switch = Button("", self._switch)
        self.buttons.insertWidget(0, self.switch)
        self.refresh()
        self.run(self._settle)

    def refresh(self) -> None:
        try:
            task = self._plan()
            pools, words = list(task.pools), _prospects(task)
        except Refusal as refusal:
            pools, words = [], str(refusal)
        self.odds.setText(words)
        plotted = len(pools) == 1 and pools[0].size > 1
        if plotted:
            odds = task.odds(pools[0])
            self.plot.show_bars(sorted(sorted(odds, key=lambda bar: -bar[1])[:_BARS]))
        self.switch.setVisible(bool(pools))
        self.ok.relabel("Roll" if pools and not self._typing else "Apply")
        if self._typing:
            self.real_dice.ask_for(pools)
        self._label_switch()
        self.reveal(self.plot, plotted)
        self.reveal(self.real_dice, self._typing and bool(pools))

    def _label_switch(self) -> None:
        rolling = "Roll the rest" if self.real_dice.begun else "Roll for me"
        self.switch.relabel(rolling if self._typing else "Type real dice")

    def _switch(self) -> None:
        if self._typing and self.real_dice.begun:
            self.real_dice.roll_the_rest()
        else:
            self._typing = not self._typing
            self.refresh()
        if self._typing and not self.real_dice.begun:
            self.real_dice.take_focus()
        else:
            self.ok.setFocus()

    def _settle(self) -> None:
        task, rng = self._plan(), self.session.rng
        self.object_to(task.objections())
        self.session.settle(
            task, self.real_dice.throws(rng) if self._typing else task.roll(rng), self.allowed
        )


def _prospects(task: Task) -> str:
    alike: dict[tuple[int, int], list[Pool]] = {}
    for pool in task.pools:
        alike.setdefault((pool.size, pool.rerolled(0)), []).append(pool)
    lines = []
    for (size, rerolls), pools in alike.items():
        who = (
            pools[0].label
            if len(pools) == 1
            else "Each"
            if len(alike) == 1
            else ", ".join(p.label for p in pools)
        )
        again = f", re-rolling up to {rerolls}" if rerolls else ""
        lines.append(f"{who}: {dice(size)}{again}. {capitalised(task.prospect(pools[0]))}.")
    return "\n".join([*lines, f"({describe_die(task.pools[0].settings)})"]) if lines else ""
