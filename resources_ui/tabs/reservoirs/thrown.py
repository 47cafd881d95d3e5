from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_tool.reservoirs.dice import Fate, Pool, Throw
from gm_tool.reservoirs.task import Task
from resources_ui import theme
from resources_ui.theme import colour, face
from resources_ui.widgets import painting
from resources_ui.widgets.wings import wings

_MOST_POOLS = 12
_LOOKS: dict[Fate, tuple[str, str, str]] = {
    "kept": ("accent", "on_accent", ""),
    "rerolled": ("", "muted", "faint"),
    "lost": ("bad_wash", "bad", "bad"),
}


class ThrownDice(QWidget):
    """Dice as they fell: kept ones filled, re-rolled ones outlined, lost ones struck through."""

    def __init__(self) -> None:
        super().__init__(wings())
        self._lines: list[tuple[str, Pool, Throw]] = []
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_throws(self, task: Task | None, throws: list[Throw]) -> None:
        thrown = list(zip(task.pools if task else (), throws, strict=True))[:_MOST_POOLS]
        lines = [(_words(pool, throw, bool(task and task.losing)), pool, throw) for pool, throw in thrown]
        if lines != self._lines:
            self._lines = lines
            self.setAccessibleName("; ".join(words for words, _, _ in lines))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), sum(self._line_height(pool, throw) for _, pool, throw in self._lines))

    def paintEvent(self, event: QPaintEvent) -> None:
        size, y = theme.em(1.5), 0
        with QPainter(self) as painter:
            for words, pool, throw in self._lines:
                fates = pool.fates(throw)
                beside = len(fates) <= 2
                drawn = fates[: max(1, self.width() // (size + 4))]
                for index, (spots, fate) in enumerate(drawn):
                    paint_die(
                        painter,
                        QRect(index * (size + 4), y, size, size),
                        spots,
                        fate,
                        pool.settings.die_sides,
                    )
                at = QPoint(len(drawn) * (size + 4) + 4, y) if beside else QPoint(0, y + size - 3)
                painting.write(
                    painter, QRect(at, QSize(self.width() - at.x(), size)), words, face("small"), "muted"
                )
                y += self._line_height(pool, throw)

    def _line_height(self, pool: Pool, throw: Throw) -> int:
        return theme.em(1.5) + 4 if pool.size + pool.rerolled(throw.successes) <= 2 else theme.em(3)


def _words(pool: Pool, throw: Throw, losing: bool) -> str:
    fates = ("kept", "re-rolled", "lost") if losing else ("won", "re-rolled", "missed")
    counts = dict(
        zip(fates, (throw.kept, pool.rerolled(throw.successes), pool.size - throw.kept), strict=True)
    )
    return f"{pool.label}: " + ", ".join(f"{count} {fate}" for fate, count in counts.items() if count)


def paint_die(painter: QPainter, box: QRect, spots: int | None, fate: Fate, sides: int) -> None:
    fill, ink, edge = _LOOKS[fate]
    pipped = spots is not None and sides <= 6
    painting.die(painter, box, (spots or 0) if pipped else 0, fill, ink, edge)
    if not pipped:
        painting.write(
            painter,
            box,
            str(spots or "✓" * (fate == "kept")),
            face("small", True, max(1, round(box.height() / theme.em(1.5), 1))),
            ink,
            painting.CENTRE,
        )
    if fate == "lost":
        painter.setPen(QPen(colour("bad"), max(1.2, box.width() / 30)))
        inset = box.width() // 14
        painter.drawLine(box.bottomLeft() + QPoint(inset, -inset), box.topRight() + QPoint(-inset, inset))
