"""The odds bar, the four dice, and a button that spells out its consequence."""

from fractions import Fraction

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_tool.views.verdicts import OUTCOME_TONES, describe_odds
from gm_tool.wealth.dice import FateDice, Outcome
from gm_tool.words import capitalised
from resources_ui import theme
from resources_ui.theme import colour, face
from resources_ui.widgets import painting
from resources_ui.widgets.text import Button, Press, tooltip
from resources_ui.widgets.wings import wings


class OddsBar(QWidget):
    def __init__(self) -> None:
        super().__init__(wings())
        self._odds: dict[Outcome, Fraction] = {}
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_odds(self, odds: dict[Outcome, Fraction]) -> None:
        if odds != self._odds:
            self._odds = odds
            self.setAccessibleName(describe_odds(odds))
            self.setToolTip(", ".join(f"{each.value} {chance * 81} in 81" for each, chance in odds.items()))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(2.1))

    def paintEvent(self, event: QPaintEvent) -> None:
        height = theme.em(0.8)
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(0, 0, self.width(), height), height / 2, height / 2)
        with QPainter(self) as painter:
            words = QRect(0, height + 3, self.width(), self.height() - height - 3)
            painting.write(painter, words, self.accessibleName(), face("small"), "muted")
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            left = 0.0
            for outcome, chance in self._odds.items():
                width = (self.width() + 2) * float(chance)
                painter.setClipRect(QRectF(left, 0, max(0, width - 2), height))
                painter.fillPath(outline, colour(OUTCOME_TONES[outcome]))
                left += width


class FateDiceView(QWidget):
    def __init__(self) -> None:
        super().__init__(wings())
        self._dice: FateDice | None = None
        # Where the buttons beside them need the room, the dice are drawn smaller.
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_dice(self, dice: FateDice | None) -> None:
        self._dice = dice
        self.setAccessibleName(f"Dice: {dice or 'not rolled yet'}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(4 * theme.em(2.3) + 22, theme.em(2.3) + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        size, dice = max(2, min(theme.em(2.3), (self.width() - 22) // 4)), self._dice
        arm, thick = size / 2.6, size / 12
        across, down = QRectF(-arm / 2, -thick / 2, arm, thick), QRectF(-thick / 2, -arm / 2, thick, arm)
        strokes = {0: [], -1: [across], 1: [across, down]}
        with QPainter(self) as painter:
            if dice and not dice.faces:
                painting.write(painter, self.rect(), capitalised(str(dice)), face("title", True))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QPen(colour("text"), 2) if dice else QPen(colour("edge"), 1.5, Qt.PenStyle.DashLine)
            )
            for index, side in enumerate(dice.faces if dice else (0, 0, 0, 0)):
                box = QRectF(1 + index * (size + 7), (self.height() - size) // 2, size - 1, size - 1)
                painter.drawRoundedRect(box, size / 5, size / 5)
                for stroke in strokes[side]:
                    painter.fillRect(stroke.translated(box.center()), colour("text"))


class EndingButton(Button):
    def __init__(self, press: Press) -> None:
        super().__init__("", press)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def spell_out(self, title: str, consequence: str) -> None:
        self.setAccessibleName(title)
        self.setAccessibleDescription(consequence)
        self.setToolTip(tooltip(consequence))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(8), face().height + 2 * face("small").height + 22)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        title = QRect(12, 9, self.width() - 20, face().height)
        consequence, small = self.accessibleDescription(), face("small")
        size = painting.wrapped_size(consequence, small, title.width()).boundedTo(
            QSize(9999, 2 * small.height + 4)
        )
        with QPainter(self) as painter:
            painting.write(painter, title, self.accessibleName(), face(bold=True))
            below = QRect(title.left(), title.bottom() + 3, title.width(), size.height())
            painting.write(painter, below, consequence, small, "muted", painting.WRAPPED)


def spell_out_endings(
    buy: EndingButton, walk_away: EndingButton, outcome: Outcome, bought: str, left: str
) -> None:
    buy.spell_out("Buy anyway" if outcome in (Outcome.failure, Outcome.tie) else "Buy", bought)
    walk_away.spell_out("Walk away", left)
