"""Where resource dice from the table are typed: a line for each roll."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_tool.errors import Refusal
from gm_tool.reservoirs.dice import Pool, Throw
from gm_tool.reservoirs.typed_dice import typed_throw
from gm_tool.words import dice
from resources_ui import theme
from resources_ui.widgets.fields import TextField, Tick
from resources_ui.widgets.layouts import column, focus_in_view, row
from resources_ui.widgets.text import ElidedLabel, Label
from resources_ui.widgets.wings import wings


class _RollLine(QWidget):
    def __init__(self, label: str) -> None:
        super().__init__(wings())
        self.whose = ElidedLabel()
        self.whose.setFixedWidth(theme.em(7.5))
        self.first = TextField(f"{label}: dice")
        self.again = TextField(f"{label}: re-rolls", hint="Re-rolls")
        self.for_me = Tick("Roll for me")
        self.for_me.setAccessibleName(f"Roll for {label}")
        row(self.whose, self.first, self.again, self.for_me, on=self)

    def ask_for(self, pool: Pool, alone: bool) -> None:
        self.whose.setText(f"{pool.label}, {dice(pool.size)}")
        self.first.setPlaceholderText("Face, kept or lost" if pool.size == 1 else "Faces, or a count")
        self.again.setVisible(bool(pool.rerolls))
        self.for_me.setVisible(not alone or bool(pool.rerolls))

    def throw(self, pool: Pool, rng: Random) -> Throw:
        again = self.again.value if pool.rerolls else ""
        rolls = self.for_me.isChecked() and not self.for_me.isHidden()
        try:
            return typed_throw(pool, self.first.value, again, rng if rolls else None)
        except Refusal:
            field = self.again if pool.rerolls and self._first_is_sound(pool) else self.first
            focus_in_view(field)
            field.selectAll()
            raise

    def _first_is_sound(self, pool: Pool) -> bool:
        try:
            typed_throw(pool, self.first.value, rng=Random())
        except Refusal:
            return False
        return bool(self.first.value)


class RealDice(QWidget):
    """A line outlives any change of terms, so that nothing typed has to be typed again."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__(wings())
        self._lines: dict[tuple[str, int], _RollLine] = {}  # by label, and which of its namesakes
        self._asked: list[tuple[Pool, _RollLine]] = []
        self._layout = column(
            Label("Type the faces (5 2 1), or how many were kept or lost (2 kept).", "small", wrap=True),
            on=self,
            gap=4,
        )

    @property
    def begun(self) -> bool:
        return any(line.first.value for _, line in self._asked)

    def ask_for(self, pools: Sequence[Pool]) -> None:
        if list(pools) == [pool for pool, _ in self._asked]:
            return
        for _, line in self._asked:
            self._layout.removeWidget(line)
            line.hide()
        self._asked = []
        seen: Counter[str] = Counter()
        for pool in pools:
            seen[pool.label] += 1
            key = pool.label, seen[pool.label]
            if key not in self._lines:
                self._lines[key] = _RollLine(pool.label)
                self._lines[key].first.textChanged.connect(self.edited)
            line = self._lines[key]
            line.ask_for(pool, alone=len(pools) == 1)
            self._layout.addWidget(line)
            line.setVisible(bool(pool.size))
            self._asked.append((pool, line))

    def take_focus(self) -> None:
        if shown := [line for pool, line in self._asked if pool.size]:
            focus_in_view(shown[0].first)

    def roll_the_rest(self) -> None:
        for pool, line in self._asked:
            line.for_me.setChecked(not line.first.value or bool(pool.rerolls and not line.again.value))

    def throws(self, rng: Random) -> list[Throw]:
        return [line.throw(pool, rng) if pool.size else Throw(0) for pool, line in self._asked]
