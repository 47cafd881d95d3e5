from collections.abc import Sequence
from itertools import groupby
from math import ceil
from operator import attrgetter

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gm_tool.views.screen.market import Ware
from resources_ui.shell.player_window.part import Part, cut, sized

_LINE, _COLUMN = 1.5, 15  # in sizes of the text
_READING_TIME = 15_000


class MarketList(Part[Sequence[Ware]]):
    """In columns. One that is too long for the screen turns its own pages, since nobody sits at this one."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, [])
        self._page, self._pages = 0, 1
        self._shown: list[Ware] = []
        self._turning = QTimer(self, interval=_READING_TIME)
        self._turning.timeout.connect(self.turn)

    def turn(self, by: int = 1) -> None:
        if self._pages > 1 and self.isVisible():
            self._page = (self._page + by) % self._pages
            self._turning.start()
            self.redraw()

    def describe(self) -> tuple[str, str]:
        told = (f"{each.name}, level {each.level}, difficulty {each.difficulty}" for each in self._shown)
        return "On sale here", "; ".join(told)

    def showEvent(self, event: QShowEvent) -> None:
        self._turning.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._turning.stop()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.turn()

    def lay_out(self) -> None:
        room = self.panel()
        title = cut(room, self.unit * 2.2)
        levels = len({ware.level for ware in self.content})
        for pixels in range(round(self.unit * 1.3), round(self.unit * 0.8) - 1, -1):
            step = round(pixels * _LINE)
            rows, across = max(2, room.height() // step), max(1, room.width() // (pixels * _COLUMN))
            if len(self.content) + levels <= (rows - 1) * across:
                break
        columns = _columns(self.content, rows)
        self._pages = max(1, ceil(len(columns) / across))
        self._page = min(self._page, self._pages - 1)
        columns = columns[self._page * across :][:across]
        self._shown = [ware for column in columns for ware in column if isinstance(ware, Ware)]
        self.setAccessibleDescription(self.describe()[1])

        title = self.write(
            title, "On sale here" if self.content else "Nothing is on sale here", sized(self.unit * 1.3, True)
        )
        key = ["The number is the difficulty"] * bool(columns) + ["★ local ware or price"] * any(
            ware.local for ware in self._shown
        )
        key += [f"page {self._page + 1} of {self._pages}"] * (self._pages > 1)
        self.write(title, " · ".join(key), sized(self.unit * 0.85), "muted", right=True)
        width = (room.width() + 2 * pixels) // max(min(2, across), len(columns))
        for at, column in enumerate(columns):
            space = QRect(room.left() + at * width, room.top(), width - 2 * pixels, room.height())
            for each in column[: space.height() // step]:
                line = cut(space, step)
                if isinstance(each, Ware):
                    line = self.write(line, str(each.difficulty), sized(pixels), "muted", right=True)
                    self.write(line, "★ " * each.local + each.name, sized(pixels))
                else:
                    self.write(line, f"Level {each}", sized(pixels, True), "warn")


def _columns(wares: Sequence[Ware], rows: int) -> list[list[Ware | int]]:
    """Each begins with its level, and none ends with one."""
    columns: list[list[Ware | int]] = []
    for level, group in groupby(wares, attrgetter("level")):
        left = list(group)
        while left:
            if not columns or rows - len(columns[-1]) < 2:
                columns.append([])
            room = rows - len(columns[-1]) - 1
            columns[-1] += [level, *left[:room]]
            del left[:room]
    return columns
