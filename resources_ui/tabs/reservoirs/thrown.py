from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_tool.model.campaign import Campaign
from gm_tool.reservoirs.dice import Fate, Pool, Throw
from gm_tool.reservoirs.task import Task
from resources_ui import theme
from resources_ui.theme import colour, face
from resources_ui.widgets import painting
from resources_ui.widgets.text import tooltip
from resources_ui.widgets.wings import wings

_MOST_POOLS = 16
_LARGEST = 2.4  # ems, for a die
_EDGE = 8
_LOOKS: dict[Fate, tuple[str, str, str]] = {
    "kept": ("accent", "on_accent", ""),
    "rerolled": ("", "muted", "faint"),
    "lost": ("bad_wash", "bad", "bad"),
}


class _Heap(NamedTuple):
    pool: Pool
    throw: Throw
    words: str
    ink: str


class ThrownDice(QWidget):
    """A tray of the dice that last fell: kept ones filled, re-rolled ones outlined, lost ones struck through.

    It is as tall for twelve characters as for one, so that the board keeps still.
    """

    def __init__(self) -> None:
        super().__init__(wings())
        self.heading = ""
        self._heaps: list[_Heap] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_throws(self, campaign: Campaign, task: Task | None, throws: list[Throw]) -> None:
        seats = campaign.seats if throws else {}
        inks = {each.name: theme.person(seats[each.id]) for each in campaign.party if each.id in seats}
        losing = bool(task and task.losing)
        heaps = [
            _Heap(pool, throw, _words(pool, throw, losing), inks.get(pool.label, "supply"))
            for pool, throw in zip(task.pools if task else (), throws, strict=True)
        ]
        heading = task.name if task and heaps else ""
        if (heading, heaps) != (self.heading, self._heaps):
            self.heading, self._heaps = heading, heaps
            words = "; ".join(f"{each.pool.label}: {each.words}" for each in heaps)
            self.setAccessibleName(f"{heading}. {words}")
            self.setToolTip(tooltip(words))
            self.setVisible(bool(heaps))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(_LARGEST) + 2 * face("small").height + 2 * _EDGE + 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        inside, heaps = self.rect().adjusted(_EDGE + 4, _EDGE, -_EDGE, -_EDGE), self._heaps[:_MOST_POOLS]
        title = face("title" if len(heaps) <= 4 else "normal", True)
        head = QRect(inside.topLeft(), QSize(min(theme.em(13), inside.width() // 4), inside.height()))
        room = (inside.width() - head.width() - _EDGE) // max(1, len(heaps))
        most = max((len(each.pool.fates(each.throw)) for each in heaps), default=0)
        size = max(theme.em(1.1), min(theme.em(_LARGEST), (room - _EDGE) // max(1, most) - 4))
        each = min(room, max(theme.em(8), most * (size + 4) + 2 * _EDGE))
        with QPainter(self) as painter:
            painting.rounded(painter, self.rect(), 8, "surface", "accent")
            painting.write(
                painter, head.adjusted(0, 0, -_EDGE, 0), self.heading, title, "text", painting.WRAPPED
            )
            for at, heap in enumerate(heaps):
                left = head.right() + _EDGE + at * each
                _paint_heap(painter, QRect(left, inside.top(), each - 4, inside.height()), heap, size)


def _paint_heap(painter: QPainter, box: QRect, heap: _Heap, size: int) -> None:
    """The dice that there is no room for are still counted in the words."""
    small, tall = face("small"), theme.em(_LARGEST)
    across = max(1, (box.width() + 4) // (size + 4))
    down = max(1, (tall + 2) // (size + 1))
    for index, (spots, fate) in enumerate(heap.pool.fates(heap.throw)[: across * down]):
        at = box.topLeft() + QPoint(index % across * (size + 4), index // across * (size + 1))
        paint_die(painter, QRect(at, QSize(size, size)), spots, fate, heap.pool.settings.die_sides, heap.ink)
    line = QRect(box.left(), box.top() + tall + 3, box.width(), small.height)
    painting.write(painter, line, heap.pool.label, face("small", True), heap.ink)
    painting.write(painter, line.translated(0, small.height), heap.words, small, "muted")


def _words(pool: Pool, throw: Throw, losing: bool) -> str:
    fates = ("kept", "re-rolled", "lost") if losing else ("won", "re-rolled", "missed")
    counts = zip(fates, (throw.kept, pool.rerolled(throw.successes), pool.size - throw.kept), strict=True)
    return ", ".join(f"{count} {fate}" for fate, count in counts if count)


def paint_die(
    painter: QPainter, box: QRect, spots: int | None, fate: Fate, sides: int, kept: str = "accent"
) -> None:
    fill, ink, edge = _LOOKS[fate]
    fill = kept if fate == "kept" else fill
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
