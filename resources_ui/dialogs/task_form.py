"""The dialog behind every roll of resource dice: its terms, its odds, and then rolled or typed dice."""

from collections.abc import Callable
from functools import partial
from itertools import starmap

from PySide6.QtWidgets import QAbstractButton, QComboBox, QGridLayout, QLineEdit, QListWidget, QSpinBox

from gm_tool.errors import Refusal
from gm_tool.reservoirs.dice import Pool, Throw, describe_die
from gm_tool.reservoirs.task import Task
from gm_tool.words import capitalised, dice
from resources_ui.dialogs.forms import Form
from resources_ui.session import Session
from resources_ui.widgets.fields import Number
from resources_ui.widgets.layouts import holder
from resources_ui.widgets.plots import Bars
from resources_ui.widgets.text import Button, Label, shortened

_BARS = 16
_UNTYPED = -1  # so that a hasty Enter cannot record that every die was lost


def throw(session: Session, task: Task, typing: bool | None = None) -> None:
    """One click, unless the table rolls its own dice."""
    if task.pools and (session.campaign.settings.real_dice if typing is None else typing):
        TaskForm(session, task.name).start(lambda: task, typing=True)
    else:
        session.allowing(task.objections(), lambda: session.settle(task, task.roll(session.rng)))


class TaskForm(Form):
    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session, title, "Roll", 33)
        self._typing = session.campaign.settings.real_dice
        self._pools: list[Pool] = []
        self._typed: list[tuple[Number, Number]] = []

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
        self.odds = self.hint(role="")
        self.plot = Bars("Odds", 6)
        self._grid = QGridLayout()
        self._results = holder(self._grid)
        self.fields.addRow(self.plot)
        self.fields.addRow(self._results)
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
        self.switch.relabel("Roll for me" if self._typing else "Type real dice")
        self.switch.setVisible(bool(pools))
        self.ok.relabel("Roll" if pools and not self._typing else "Apply")
        if self._typing and pools != self._pools:
            self._ask_for(pools)
        self.reveal(self.plot, plotted)
        self.reveal(self._results, self._typing and bool(pools))

    def _ask_for(self, pools: list[Pool]) -> None:
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        self._pools, self._typed = pools, []
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(3, 1)
        self._grid.addWidget(Label("Successes", "caption"), 0, 1)
        if any(pool.rerolls for pool in pools):
            self._grid.addWidget(Label("Among the re-rolls", "caption"), 0, 2)
        for line, pool in enumerate(pools, start=1):
            first = Number(f"{pool.label}: successes", _UNTYPED, _UNTYPED, pool.size)
            again = Number(
                f"{pool.label}: successes among the re-rolls", _UNTYPED, _UNTYPED, pool.rerolled(0)
            )
            for number in (first, again):
                number.setSpecialValueText("?")
            first.valueChanged.connect(partial(_fit_rerolls, pool, again))
            self._grid.addWidget(Label(f"{shortened(pool.label, 20)}, {dice(pool.size)}"), line, 0)
            self._grid.addWidget(first, line, 1)
            self._grid.addWidget(again, line, 2)
            first.show()
            again.setVisible(bool(pool.rerolls))
            self._typed.append((first, again))

    def _switch(self) -> None:
        self._typing = not self._typing
        self.refresh()
        if self._typing and self._typed:
            self._typed[0][0].setFocus()
            self._typed[0][0].selectAll()

    def _settle(self) -> None:
        task = self._plan()
        self.object_to(task.objections())
        if self._typing:
            self.session.settle(task, list(starmap(self._typed_throw, self._typed[: len(task.pools)])))
        else:
            self.session.settle(task, task.roll(self.session.rng))

    def _typed_throw(self, first: Number, again: Number) -> Throw:
        for number in (first, again):
            if number.value() == _UNTYPED and number.maximum() > 0:
                number.setFocus()
                number.selectAll()
                raise Refusal(f"Type the result. {number.accessibleName()}?")
        return Throw(max(0, first.value()), max(0, again.value()))


def _fit_rerolls(pool: Pool, again: Number, successes: int) -> None:
    again.setMaximum(pool.rerolled(max(0, successes)))
    again.setEnabled(again.maximum() > 0)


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
