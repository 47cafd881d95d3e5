from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gm_tool.words import percent
from resources_ui import theme
from resources_ui.theme import colour, face
from resources_ui.widgets import painting
from resources_ui.widgets.fitting import is_low
from resources_ui.widgets.wings import wings


class _Plot(QWidget):
    def __init__(self, name: str, height: float) -> None:
        super().__init__(wings())
        self.setAccessibleName(name)
        self._height = height

    def sizeHint(self) -> QSize:
        return QSize(theme.em(8), theme.em(self._height * (0.45 if is_low(self) else 1)))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(6), round(self.sizeHint().height() * 0.8))

    def axis(self, painter: QPainter, marks: Sequence[tuple[float, str]]) -> QRectF:
        """Draws lines at these fractions of the height, and returns the room left for the data."""
        font = face("small")
        left = max(font.width(label) for _, label in marks) + 6
        area = QRectF(left, font.height / 2, self.width() - left - 2, self.height() - font.height * 1.8)
        for share, label in marks:
            y = round(area.bottom() - share * area.height())
            painter.fillRect(left, y, round(area.width()), 1, colour("line"))
            box = QRect(0, y - font.height // 2, left - 5, font.height)
            painting.write(painter, box, label, font, "muted", painting.RIGHT)
        return area

    def caption(self, painter: QPainter, left: float, width: float, text: str, flags: int) -> None:
        font = face("small")
        box = QRect(round(left), self.height() - font.height, round(width), font.height)
        painting.write(painter, box, text, font, "muted", flags)


class Bars(_Plot):
    """The chance of each number."""

    def __init__(self, name: str, height: float = 8) -> None:
        super().__init__(name, height)
        self._bars: Sequence[tuple[int, float]] = ()

    def show_bars(self, bars: Sequence[tuple[int, float]]) -> None:
        if bars != self._bars:
            self._bars = bars
            figures = ", ".join(f"{number}: {percent(chance)}" for number, chance in bars)
            self.setAccessibleDescription(figures)
            self.setToolTip(figures)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._bars:
            return
        top = max(chance for _, chance in self._bars)
        with QPainter(self) as painter:
            area = self.axis(painter, [(share, percent(top * share)) for share in (0, 0.5, 1)])
            step = min(area.width() / len(self._bars), theme.em(3))
            every = int((face("small").width(str(self._bars[-1][0])) + 2) // step) + 1
            for index, (number, chance) in enumerate(self._bars):
                left, height = area.left() + index * step, max(1.0, area.height() * chance / top)
                painting.rounded(
                    painter, QRectF(left + 1, area.bottom() - height, step - 2, height), 2, "accent"
                )
                if index % every == 0 and index + every // 2 < len(self._bars):
                    self.caption(
                        painter, left - step * (every - 1) / 2, step * every, str(number), painting.CENTRE
                    )


class Steps(_Plot):
    """A level over the days."""

    def __init__(self, name: str) -> None:
        super().__init__(name, 5)
        self._shown: tuple[Sequence[tuple[int, int]], str] = ((), "")

    def show_steps(self, steps: Sequence[tuple[int, int]], first_date: str) -> None:
        """The last step is today's."""
        if (steps, first_date) != self._shown:
            self._shown = steps, first_date
            self.setAccessibleDescription(
                f"Since {first_date}: " + ", ".join(str(level) for _, level in steps)
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        steps, first_date = self._shown
        if not steps:
            return
        top, first = max(1, *(level for _, level in steps)), steps[0][0]
        days = max(1, steps[-1][0] - first + 1)
        with QPainter(self) as painter:
            area = self.axis(
                painter, [(level / top, str(level)) for level in range(0, top + 1, top // 7 + 1)]
            )
            points = []
            for (day, level), (until, _) in zip(steps, [*steps[1:], (first + days, 0)], strict=True):
                y = area.bottom() - area.height() * level / top
                points += [
                    QPointF(area.left() + area.width() * (each - first) / days, y) for each in (day, until)
                ]
            today = face("small").width("today")
            self.caption(painter, area.left(), area.width() - today - 6, first_date, painting.LEFT)
            self.caption(painter, area.left(), area.width(), "today", painting.RIGHT)
            painter.setPen(QPen(colour("accent"), 2))
            painter.drawPolyline(points)


Curve = tuple[str, str, Sequence[float]]  # its name, its colour and its chances


class Curves(_Plot):
    """Chances over the days, with one day marked. The second is dashed: colour never stands alone."""

    def __init__(self, name: str) -> None:
        super().__init__(name, 7.5)
        self._shown: tuple[Sequence[int], Sequence[Curve], int] = ((), (), 0)

    def show_curves(self, days: Sequence[int], curves: Sequence[Curve], marked: int) -> None:
        if (days, curves, marked) != self._shown:
            self._shown = days, curves, marked
            figures = "\n".join(
                f"{name}: "
                + ", ".join(f"{day}: {percent(chance)}" for day, chance in zip(days, chances, strict=True))
                for name, _, chances in curves
            )
            self.setAccessibleDescription(figures)
            self.setToolTip(figures)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        days, curves, marked = self._shown
        if len(days) < 2:
            return
        with QPainter(self) as painter:
            area = self.axis(painter, [(share, percent(share)) for share in (0, 0.5, 1)])
            area.adjust(theme.em(0.3), 0, -theme.em(0.6), 0)
            step, small = area.width() / (len(days) - 1), face("small")
            every = int((small.width(str(days[-1])) + 4) // max(1, step)) + 1
            for at, day in enumerate(days):
                if (at - days.index(marked)) % every == 0:
                    self.caption(
                        painter,
                        area.left() + (at - every) * step,
                        2 * every * step,
                        str(day),
                        painting.CENTRE,
                    )
            painter.fillRect(
                QRectF(area.left() + days.index(marked) * step, area.top(), 1, area.height()), colour("faint")
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (name, ink, chances) in enumerate(curves):
                painter.setPen(QPen(colour(ink), 2, Qt.PenStyle.DashLine if place else Qt.PenStyle.SolidLine))
                painter.drawPolyline(
                    [
                        QPointF(area.left() + at * step, area.bottom() - chance * area.height())
                        for at, chance in enumerate(chances)
                    ]
                )
                if len(curves) > 1:
                    # Curves fall from left to right, which most often leaves these two corners free.
                    box = area.adjusted(4, 3, 0, -2).toRect()
                    box.setTop(box.top() if place else box.bottom() - small.height)
                    box.setHeight(small.height)
                    painting.write(
                        painter,
                        box,
                        name,
                        face("small", True),
                        ink,
                        painting.RIGHT if place else painting.LEFT,
                    )
