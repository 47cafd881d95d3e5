from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from gm_tool.views.screen.dice import Cast
from gm_tool.views.screen.public import Sentence
from gm_tool.words import signed
from resources_ui.shell.player_window.part import Part, cut, sized
from resources_ui.tabs.reservoirs.thrown import paint_die
from resources_ui.widgets import painting

_MOST_CASTS, _MOST_DICE = 12, 60


class Stage(Part[Sequence[Cast]]):
    """One roll as large as it goes, or several side by side."""

    def describe(self) -> tuple[str, str]:
        return "Dice", ". ".join(map(str, self.content))

    def lay_out(self) -> None:
        room = self.panel(1.6)
        if len(self.content) == 1:
            self._alone(room, self.content[0])
        elif self.content:
            self._together(room, self.content)

    def _alone(self, room: QRect, cast: Cast) -> None:
        remarks = cast.remarks[-3:]
        unit = min(self.unit * 1.15, room.height() / (12.4 + 1.5 * len(remarks)))
        cut(room, max(0, room.height() - unit * (16.5 + 1.5 * len(remarks))) / 2)
        long = sized(unit * 1.8, True).width(str(cast.heading)) > room.width()
        cut(room, self.tell(room, cast.heading, unit * (1.3 if long else 1.8), bold=True))
        if cast.terms:
            self.write(cut(room, unit * 1.5), cast.terms, sized(unit * 1.05), "muted")
        below = unit * (3.4 + 1.5 * len(remarks))
        cut(room, unit * 0.7)
        cut(room, self._dice(room.adjusted(0, 0, 0, -round(below + unit * 0.6)), cast, unit * 7) + unit * 0.4)
        line = self.write(
            cut(room, unit * 3.4),
            cast.outcome,
            sized(unit * (2.4 if len(cast.outcome) < 13 else 1.8), True),
            _ink(cast),
        )
        self.write(line.adjusted(0, round(unit * 0.6), 0, 0), cast.working, sized(unit * 1.15), "muted")
        widest = max((sized(unit).width(remark) for remark in remarks), default=1)
        pixels = int(unit * min(1, max(0.75, 0.97 * room.width() / widest)))
        for remark in remarks:
            cut(room, self.tell(room, Sentence(remark), pixels))

    def _together(self, room: QRect, casts: Sequence[Cast]) -> None:
        if more := max(0, len(casts) - _MOST_CASTS):
            last = room.adjusted(0, room.height() - round(self.unit * 1.4), 0, 0)
            self.write(last, f"and {more:,} more", sized(self.unit * 0.9), "muted")
            room, casts = room.adjusted(0, 0, 0, -last.height()), casts[:_MOST_CASTS]
        across = 1 if len(casts) <= 3 else 2 if len(casts) <= 8 else 3
        width, height = room.width() // across, room.height() // ceil(len(casts) / across)
        unit = min(self.unit * 1.15, height / 4.4)
        for at, cast in enumerate(casts):
            left, top = room.left() + at % across * width, room.top() + at // across * height
            cell = QRect(left, top, width - round(unit), height - round(unit * 0.5))
            cut(cell, self.tell(cell, cast.heading, unit) + unit * 0.2)
            count = 4 if cast.fate_dice else len(cast.resource_dice)
            size = min(cell.height(), unit * 4)
            dice = QRect(
                cell.left(), cell.top(), min(cell.width() // 2, round(count * size * 1.15)), cell.height()
            )
            size = max(self._dice(dice, cast, size), round(unit * 1.8))
            beside = QRect(cell.left(), cell.top(), cell.width(), size).adjusted(
                dice.width() + round(unit / 2), 0, 0, 0
            )
            outcome = cast.outcome.replace("Success with", "With")
            details, font = (*cast.remarks[-1:], cast.working), sized(unit * 0.85)
            if size >= unit * 2.8 and any(details):
                self.write(cut(beside, size * 0.55), outcome, sized(unit * 1.2, True), _ink(cast))
            else:
                beside = self.write(beside, outcome, sized(unit * 1.2, True), _ink(cast))
            self.write(
                beside,
                next((each for each in details if font.width(each) <= beside.width()), ""),
                font,
                "muted",
            )

    def _dice(self, room: QRect, cast: Cast, largest: float) -> int:
        """In as few rows as leave them large. Returns the height that they take."""
        if cast.fate_dice:
            total, faces = cast.fate_dice
            dice = [partial(_fate_die, side=side) for side in faces] or [partial(_total, total=total)]
        else:
            dice = [
                partial(paint_die, spots=spots, fate=fate, sides=cast.sides)
                for spots, fate in cast.resource_dice[:_MOST_DICE]
            ]
        step, rows = max(
            (
                int(
                    min(largest * 1.15, room.width() / ceil(len(dice) / rows), room.height() / (rows - 0.13))
                ),
                -rows,
            )
            for rows in range(1, 5)
        )
        across, size = ceil(len(dice) / -rows), int(step * 0.87)
        for at, die in enumerate(dice):
            self.draw(
                QRect(room.left() + at % across * step, room.top() + at // across * step, size, size), die
            )
        return (-rows - 1) * step + size


def _ink(cast: Cast) -> str:
    return "text" if cast.tone == "plain" else cast.tone


def _fate_die(painter: QPainter, box: QRect, side: int) -> None:
    painting.rounded(painter, box, box.width() / 5, "text")
    arm, thick = box.width() * 0.44, box.width() / 10
    for width, height in {0: [], -1: [(arm, thick)], 1: [(arm, thick), (thick, arm)]}[side]:
        stroke = QRectF(-width / 2, -height / 2, width, height).translated(QRectF(box).center())
        painting.rounded(painter, stroke, thick / 4, "surface")


def _total(painter: QPainter, box: QRect, total: int) -> None:
    """Of real dice whose faces were not typed."""
    _fate_die(painter, box, 0)
    painting.write(painter, box, signed(total), sized(box.height() / 2.2, True), "surface", painting.CENTRE)
