"""The party's cards, and the arrangement of them that allows the largest text."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gm_tool.stats import Meter
from gm_tool.views.screen.party import Glance
from resources_ui import theme
from resources_ui.shell.player_window.part import Part, cut, sized
from resources_ui.widgets import emblems, painting

# In sizes of the card's text.
_LINE, _NOTE, _NAME, _PADDING = 1.5, 1.25, 2.0, 0.8
_NARROWEST, _ROOMY, _COLUMN, _POINT = 8.3, 10, 13, 2.75
_NOTES, _MOST_MARKS = 2, 8


class Arrangement(NamedTuple):
    across: int
    rows: int
    height: int  # of a card
    unit: float


def arrange(party: Sequence[Glance], width: int, height: int, gap: int, unit: float) -> Arrangement:
    """Where even small text is too large, the cards take all the room and say how much they leave out."""
    options = []
    for pixels in range(round(unit * (1.2 if len(party) <= 3 else 1)), round(unit * 0.66) - 1, -1):
        for rows in range(1, 5):
            across = ceil(len(party) / rows)
            card_width, most = (width + gap) // across - gap, (height + gap) // rows - gap
            needed = max(_height(each, card_width, pixels) for each in party)
            option = Arrangement(across, ceil(len(party) / across), min(needed, most), pixels)
            width_in_text = card_width / pixels
            faults = max(0, _NARROWEST - width_in_text), max(0, needed - most), max(0, _ROOMY - width_in_text)
            if not any(faults):
                return option
            options.append((faults, option))
    return min(options)[-1]


def _grid(glance: Glance, width: float, unit: float) -> tuple[int, int, int]:
    """The columns of counts, the points to a line, and the lines of points."""
    width -= 2 * _PADDING * unit
    points = max(1, int(width / (_POINT * unit)))
    return max(1, int(width / (_COLUMN * unit))), points, ceil(len(glance.points) / points)


def _height(glance: Glance, width: int, unit: float) -> int:
    columns, _, point_lines = _grid(glance, width, unit)
    lines = ceil(len(glance.counts) / columns) + point_lines
    notes = min(_NOTES, ceil(len(glance.notes) / columns))
    return (
        round(unit * _NAME)
        + lines * round(unit * _LINE)
        + notes * round(unit * _NOTE)
        + 2 * round(unit * _PADDING * 0.75)
    )


class PartyCard(Part[Glance]):
    def describe(self) -> tuple[str, str]:
        return self.content.name, str(self.content)

    def lay_out(self) -> None:
        glance, unit = self.content, self.unit
        room = self.panel(_PADDING)
        ink = "faint" if glance.seat is None or glance.absent else theme.person(glance.seat)
        self.draw(QRect(0, 0, self.width(), round(unit / 4)), partial(_band, ink=ink, radius=round(unit / 2)))
        name = sized(unit * 1.25, True)
        name = name if name.width(glance.name) <= room.width() else sized(unit, True)
        self.write(cut(room, unit * _NAME), glance.name, name, "muted" if glance.absent else "text")
        columns, points, point_lines = _grid(glance, self.width(), unit)
        step = round(unit * _LINE)
        lines = max(0, room.height() // step - point_lines)
        counts = list(glance.counts)
        if len(counts) > (most := lines * columns):
            counts = [*counts[: max(0, most - 1)], (f"and {len(counts) - most + 1} more", None)][:most]
        for at in range(0, len(counts), columns):
            for cell, count in zip(self._cells(cut(room, step), columns), counts[at:], strict=False):
                self._count(cell, *count)
        for at in range(0, len(glance.points), points):
            if room.height() >= step:
                self._points(cut(room, step), glance.points[at : at + points])
        for at in range(0, len(glance.notes), columns):
            if room.height() >= round(unit * _NOTE):
                for cell, note in zip(
                    self._cells(cut(room, unit * _NOTE), columns), glance.notes[at:], strict=False
                ):
                    self.write(cell, note.text, sized(unit * 0.85), note.tone)

    def _cells(self, line: QRect, count: int) -> list[QRect]:
        gap = round(self.unit * 1.5)
        width = (line.width() + gap) // count
        return [
            QRect(line.left() + at * width, line.top(), width - gap, line.height()) for at in range(count)
        ]

    def _count(self, line: QRect, name: str, meter: Meter | None) -> None:
        font = sized(self.unit)
        if meter:
            empty = meter.shape == "dice" and not meter.count
            line = self.write(
                line, f"{meter.count:,}", sized(self.unit, True), "bad" if empty else "text", right=True
            )
        if font.width(name) > line.width():
            font = sized(self.unit * 0.85)
        line = self.write(line, name, font)
        if meter:
            marks = max(meter.count, meter.limit or 0)
            step = min(round(self.unit * 0.85), line.width() // max(1, marks))
            if 0 < marks <= _MOST_MARKS and step >= self.unit * 0.5:
                line.setLeft(line.right() + 1 - marks * step)
                self.draw(line, partial(_marks, meter=meter, step=step))

    def _points(self, line: QRect, points: Sequence[tuple[str, Meter]]) -> None:
        width, font = min(line.width() // len(points), round(self.unit * 4.6)), sized(self.unit * 0.85)
        for at, (resource, meter) in enumerate(points):
            cell, size = (
                QRect(line.left() + at * width, line.top(), width, line.height()),
                emblems.icon_size(font),
            )
            self.draw(
                QRect(cell.left(), cell.top(), size, cell.height()),
                partial(emblems.icon, name=resource, font=font),
            )
            cell = self.write(
                cell.adjusted(size + 3, 0, 0, 0), str(meter.count), sized(self.unit, True), resource
            )
            cell.adjust(-round(self.unit / 4), 0, 0, 0)
            if meter.limit and font.width(limit := f"/{meter.limit}") <= cell.width():
                self.write(cell, limit, font, "muted")


def _band(painter: QPainter, box: QRect, ink: str, radius: int) -> None:
    painter.setClipRect(box)
    painting.rounded(painter, box.adjusted(0, 0, 0, 2 * radius), radius, ink)
    painter.setClipping(False)


def _marks(painter: QPainter, box: QRect, meter: Meter, step: int) -> None:
    size, ratio = step - max(2, step // 6), painter.device().devicePixelRatio()
    for at in range(box.width() // step):
        shape = "die" if meter.shape == "dice" else "pip" if at < meter.count else "ring"
        mark = painting.mark(shape, size, ratio, theme.face(), meter.counts or "accent")
        painter.drawPixmap(box.left() + at * step, box.top() + (box.height() - size) // 2, mark)
