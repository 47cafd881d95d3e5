"""The game's own reasons for Momentum and Tension, a button each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from gm_tool.model.records import Character
from gm_tool.points import paying
from gm_tool.points.fight import MOMENTUM_REASONS, TENSION_REASONS, Reason
from resources_ui import theme
from resources_ui.session import Session
from resources_ui.widgets.layouts import STRETCH, holder, row
from resources_ui.widgets.text import Button, ElidedLabel, Label
from resources_ui.widgets.wings import wings


def in_full(reason: Reason, pool: str) -> str:
    why = reason.note[:1].lower() + reason.note[1:]
    return f"Gain {pool} for {why}" if reason.by > 0 else f"Spend {pool} {why}"


def _sign(reason: Reason) -> str:
    return "+" if reason.by > 0 else "−"


class Reasons(QWidget):
    """For the selected player, and for the GM."""

    def __init__(self, session: Session) -> None:
        super().__init__(wings())
        self._session = session
        self._player: Character | None = None
        self._whose = ElidedLabel(role="caption")
        self._momentum = {
            each: self._button(each, "Momentum", self._move_momentum) for each in MOMENTUM_REASONS
        }
        self._spend = Button("−", session.acting(paying.adjust_tension, -1), "chip", "Spend Tension")
        gain = Button("+", session.acting(paying.adjust_tension, 1), "chip", "Gain Tension")
        self._spend.relabel("−", "Spend Tension")
        gain.relabel("+", "Gain Tension")
        tension = [self._button(each, "Tension", self._move_tension) for each in TENSION_REASONS]
        self._halves = (
            holder(row(self._whose, *self._momentum.values(), STRETCH, gap=4)),
            holder(row(Label("Tension", "caption"), self._spend, gain, *tension, STRETCH, gap=4)),
        )
        self._line = row(*self._halves, on=self, grow=self._halves[0], gap=6)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_for(self, character: Character | None) -> None:
        self._player = character if character and not character.gms_own else None
        self._whose.setFixedWidth(theme.em(8.5))
        self._whose.setText(f"{self._player.name}’s Momentum" if self._player else "Momentum")
        for button in self._momentum.values():
            button.setEnabled(self._player is not None)
        self._spend.setEnabled(self._session.campaign.scene.tension > 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = sum(each.sizeHint().width() for each in self._halves) + 6 <= self.width()
        self._line.setDirection(
            QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        )

    def _button(self, reason: Reason, pool: str, move: Callable[[Reason], None]) -> Button:
        button = Button("", partial(move, reason), "chip", in_full(reason, pool))
        button.relabel(f"{_sign(reason)} {reason.word}", in_full(reason, pool))
        return button

    def _move_momentum(self, reason: Reason) -> None:
        if self._player:
            self._session.act(paying.adjust, self._player, "momentum", reason.by, reason.note)

    def _move_tension(self, reason: Reason) -> None:
        self._session.act(paying.adjust_tension, reason.by, reason.note)
